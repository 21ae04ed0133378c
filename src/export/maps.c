// The standard material's textures, as PNGs with glTF's channels.
#include "export/exporting.h"
#include "image/png_bytes.h"
#include "image/texture_export.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The first level of a texture, in eight bits and in `scratch`. It has no pixels after a failure.
static plumb_image read_texture(plumb_exporting *self, const plumb_texture *texture, bool is_color)
{
    plumb_texture_size size = {0};
    void *stored = plumb_texture_export_level(texture, 0, &size);
    const size_t count = 4 * (size_t)size.width * size.height;
    uint8_t *bytes = stored ? PLUMB_NEW(&self->scratch, uint8_t, count) : NULL;
    const plumb_pixel_format format = plumb_texture_summarize(texture).format;
    for (size_t i = 0; bytes && i < count; i++) {
        if (format == PLUMB_RGBA8) {
            bytes[i] = ((const uint8_t *)stored)[i];
            continue;
        }
        const float linear = format == PLUMB_RGBA16 ? (float)((const uint16_t *)stored)[i] / 65535
                                                    : plumb_saturate(((const float *)stored)[i]);
        const float encoded = is_color && i % 4 != 3 ? plumb_linear_to_srgb(linear) : linear;
        bytes[i] = (uint8_t)lrintf(encoded * 255);
    }
    free(stored);
    plumb_export_need(self, bytes);
    return (plumb_image){size.width, size.height, PLUMB_RGBA8, bytes};
}

static const plumb_sampler *sampler_of(const plumb_material *material, const char *map)
{
    return plumb_export_param(material, map, "_texture");
}

static plumb_image read_map(plumb_exporting *self, const plumb_material *material, const char *map,
                            bool is_color)
{
    return read_texture(self, sampler_of(material, map)->texture, is_color);
}

static bool is_all(const plumb_image *image, uint8_t level)
{
    const uint8_t *bytes = image->pixels;
    for (size_t i = 0; bytes && i < 4 * (size_t)image->width * image->height; i++) {
        if (bytes[i] != (i % 4 == 3 ? 255 : level)) {
            return false;
        }
    }
    return true;
}

// Copies the channel that holds a map, stretched to the size of `to`.
static void pack_channel(const plumb_material *material, const char *map, const plumb_image *from,
                         const plumb_image *to, int to_channel)
{
    const int32_t channel = PLUMB_STANDARD(material, int32_t, map, "_texture_channel");
    const uint8_t(*texels)[4] = (const uint8_t(*)[4])from->pixels;
    uint8_t(*packed)[4] = to->pixels;
    for (size_t y = 0; y < (size_t)to->height; y++) {
        for (size_t x = 0; x < (size_t)to->width; x++) {
            const uint8_t *texel =
                texels[y * from->height / to->height * from->width + x * from->width / to->width];
            packed[y * to->width + x][to_channel] =
                channel >= 0 && channel < 4 ? texel[channel]
                                            : (uint8_t)((texel[0] + texel[1] + texel[2] + 1) / 3);
        }
    }
}

// glTF has occlusion in red, and in another map roughness in green and metalness in blue. Sets *map
// to the one whose layout the result takes.
static plumb_image pack_scalars(plumb_exporting *self, const plumb_material *material,
                                const char **map)
{
    const bool paired = strcmp(*map, "roughness") == 0;
    const plumb_image first = read_map(self, material, *map, false);
    const plumb_image metal = paired ? read_map(self, material, "metallic", false) : first;
    plumb_image packed = {first.width > metal.width ? first.width : metal.width,
                          first.height > metal.height ? first.height : metal.height, PLUMB_RGBA8,
                          NULL};
    const size_t size = 4 * (size_t)packed.width * packed.height;
    packed.pixels = first.pixels && metal.pixels ? PLUMB_NEW(&self->scratch, uint8_t, size) : NULL;
    if (plumb_export_need(self, packed.pixels)) {
        memset(packed.pixels, 255, size);
        pack_channel(material, *map, &first, &packed, paired ? 1 : 0);
        if (paired) {
            pack_channel(material, "metallic", &metal, &packed, 2);
            *map = is_all(&first, 255) ? "metallic" : *map;
        }
    }
    return packed;
}

static int add_sampler(plumb_exporting *self, const plumb_material *material, const char *map)
{
    enum {
        NEAREST = 9728,
        NEAREST_MIPMAP_LINEAR = 9986,
    };
    static const int wraps[] = {
        [PLUMB_WRAP_REPEAT] = 10497, [PLUMB_WRAP_CLAMP] = 33071, [PLUMB_WRAP_MIRROR] = 33648};
    const plumb_sampler_state state = sampler_of(material, map)->state;
    // Of Godot's filters, the even ones are nearest, and the first two have no mipmaps.
    const int32_t filter = PLUMB_STANDARD(material, int32_t, "texture_filter", "");
    const bool repeats = PLUMB_STANDARD(material, int32_t, "texture_repeat", "") != 0;
    const int linear = filter % 2 == 1 && state.magnify == PLUMB_FILTER_LINEAR;
    const bool mipmaps = filter >= 2 && state.mip != PLUMB_MIP_NONE;
    return plumb_export_add_once(
        self, "samplers",
        json_pack("{si si si si}", "magFilter", NEAREST + linear, "minFilter",
                  (mipmaps ? NEAREST_MIPMAP_LINEAR : NEAREST) + linear, "wrapS",
                  wraps[repeats ? state.wrap[0] : PLUMB_WRAP_CLAMP], "wrapT",
                  wraps[repeats ? state.wrap[1] : PLUMB_WRAP_CLAMP]));
}

static int add_texture(plumb_exporting *self, const plumb_image *image, int sampler)
{
    size_t size = 0;
    unsigned char *png = plumb_png_encode(image, &size);
    const int view = plumb_export_need(self, png) ? plumb_export_view(self, png, size, 0, 0) : 0;
    free(png);
    const int source = plumb_export_add_once(
        self, "images", json_pack("{si ss}", "bufferView", view, "mimeType", "image/png"));
    return plumb_export_add_once(self, "textures",
                                 json_pack("{si si}", "source", source, "sampler", sampler));
}

static void set_transform(plumb_exporting *self, const plumb_material *material, const char *map,
                          bool on_uv2, json_t *reference)
{
    const plumb_vec2 scale = PLUMB_STANDARD(material, plumb_vec2, on_uv2 ? "uv2" : "uv1", "_scale");
    const plumb_vec2 shift =
        PLUMB_STANDARD(material, plumb_vec2, on_uv2 ? "uv2" : "uv1", "_offset");
    const plumb_mat3 first = {{{scale.x, 0, 0}, {0, scale.y, 0}, {shift.x, shift.y, 1}}};
    const plumb_mat3 whole =
        plumb_mat3_mul(plumb_export_param(material, map, "_uv_transform"), &first);
    const plumb_vec3 u = whole.columns[0], v = whole.columns[1], offset = whole.columns[2];
    if (u.x == 1 && u.y == 0 && v.x == 0 && v.y == 1 && offset.x == 0 && offset.y == 0) {
        return;
    }
    const float angle = u.y == 0 ? 0 : plumb_atan2(-u.y, u.x);
    const float sine = plumb_sin(angle), cosine = plumb_cos(angle);
    plumb_export_set(self, reference, "extensions",
                     json_pack("{s{s[ff] sf s[ff]}}", "KHR_texture_transform", "offset",
                               (double)offset.x, (double)offset.y, "rotation", (double)angle,
                               "scale", (double)(u.x * cosine - u.y * sine),
                               (double)(v.x * sine + v.y * cosine)));
    plumb_export_use_extension(self, "KHR_texture_transform");
}

json_t *plumb_export_map(plumb_exporting *self, const plumb_draw *draw, const char *map)
{
    const plumb_material *material = &self->shot->frame.materials[draw->material];
    const bool is_scalar = plumb_export_param(material, map, "_texture_channel") != NULL;
    const plumb_image image = is_scalar ? pack_scalars(self, material, &map)
                                        : read_map(self, material, map, strcmp(map, "normal") != 0);
    if (is_all(&image, strcmp(map, "emission") == 0 ? 0 : 255) || self->status != PLUMB_OK) {
        return NULL;
    }
    const bool on_uv2 = PLUMB_STANDARD(material, int32_t, map, "_on_uv2") != 0;
    if (!(on_uv2 ? draw->mesh->uv2s : draw->mesh->uvs)) {
        plumb_export_lose(self, draw, "a map is left out, as it has no UVs for it");
        return NULL;
    }
    const int texture = add_texture(self, &image, add_sampler(self, material, map));
    json_t *reference = json_pack("{si si}", "index", texture, "texCoord", on_uv2);
    set_transform(self, material, map, on_uv2, reference);
    plumb_export_need(self, reference);
    return reference;
}
