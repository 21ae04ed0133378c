#include "recolor/fabrics.h"

#include "plumbline/json.h"
#include "recolor/bake.h"
#include "world/building.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 96,
    SECTIONS = 3,
    SCHEMES = 4,
    TEXTURE_ITSELF = PLUMB_RECOLOR_MAP_COUNT,
};

typedef struct thread {
    uint8_t section; // 0 if it keeps its colour
    uint32_t color;
    int light; // levels added to each channel
} thread;

typedef struct fabric {
    thread (*weave)(int x, int y);
    const char *schemes[SCHEMES][SECTIONS]; // a building's seed chooses one
} fabric;

// What a bake would choose, or a little more, so that a material is made without one.
#define KEPT_COLOR 0xd9c9a4
static const int delta_range[3] = {30, 9, 9};

// A field with a medallion, inside a border. Each section has figures of another hue.
static thread weave_rug(int x, int y)
{
    const int across = abs(2 * x + 1 - SIDE) / 2, along = abs(2 * y + 1 - SIDE) / 2;
    const int edge = SIDE / 2 - 1 - (across > along ? across : along);
    const int diamond = across + along;
    const int motif = abs(across % 8 - 4) + abs(along % 8 - 4);
    const int light = (x + y) % 2 * 6 - 3;
    if (edge < 2 || edge == 13 || edge == 14) {
        return (thread){0, 0xd9c9a3, light};
    }
    if (edge < 13) {
        const int link = abs(plumb_lesser(across, along) % 12 - 6) + abs(edge - 7);
        return (thread){2, link == 3 || link == 4 || link == 0 ? 0x4f8a88 : 0x27385c, light};
    }
    if (diamond < 24 && diamond != 20 && diamond != 21) {
        return (thread){3, diamond % 8 < 2 || motif < 2 ? 0xb8622c : 0xcf9f48, light};
    }
    const uint32_t figure = motif < 2 ? 0xc8673a : 0x6a2240;
    return (thread){1, motif < 2 || motif > 6 ? figure : 0x96302c, light};
}

// Pinwheels of dotted and striped cloth between plain bands, puffed up between their seams.
static thread weave_quilt(int x, int y)
{
    const int u = x % 24, v = y % 24;
    const int seam = plumb_lesser(plumb_lesser(u, 23 - u), plumb_lesser(v, 23 - v));
    const int light = 3 * plumb_lesser(seam, 6) - 12;
    if (seam < 3) {
        return (thread){3, seam == 0 && (x + y) % 4 < 2 ? 0xc9b08c : 0xefe4cc, light};
    }
    const int a = 2 * u - 23, b = 2 * v - 23;
    if ((a * b > 0) == (abs(a) > abs(b))) {
        return (thread){1, x % 3 == 1 && y % 3 == 1 ? 0xe8b08a : 0xbf5f5c, light};
    }
    return (thread){2, (x + y) % 5 == 0 ? 0x8fb58c : 0x5b8a94, light};
}

static const fabric rug = {weave_rug,
                           {{"#96302c", "#27385c", "#cf9f48"},
                            {"#2f4a73", "#7d2b2b", "#d2b27a"},
                            {"#3d6347", "#5e2f26", "#c9a45a"},
                            {"#a8642e", "#3a3f38", "#dcc08a"}}};
static const fabric quilt = {weave_quilt,
                             {{"#bf5f5c", "#5b8a94", "#e6dbc3"},
                              {"#d1a044", "#62824f", "#e6dbc3"},
                              {"#4f6fa3", "#a9bfd1", "#ece6d8"},
                              {"#8a5a86", "#d19a8c", "#e0d6c8"}}};

// ---- Pictures

static void paint(const fabric *cloth, plumb_image *image, uint8_t *labels)
{
    uint8_t(*texels)[4] = image->pixels;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const thread woven = cloth->weave(i % SIDE, i / SIDE);
        for (int c = 0; c < 3; c++) {
            const int fleck = (int)(plumb_hash((uint32_t)c, (uint32_t)i) % 9) - 4;
            texels[i][c] =
                (uint8_t)((int)(woven.color >> (16 - 8 * c) & 255) + woven.light + fleck);
        }
        texels[i][3] = 255;
        labels[i] = woven.section;
    }
}

static plumb_status make_picture(const fabric *cloth, int map, plumb_image **out, plumb_error *err)
{
    PLUMB_TRY(plumb_image_create(SIDE, SIDE, PLUMB_RGBA8, out, err));
    uint8_t labels[SIDE * SIDE];
    paint(cloth, *out, labels);
    if (map == TEXTURE_ITSELF) {
        return PLUMB_OK;
    }
    plumb_recoloring baked = {.section_count = SECTIONS, .kept_color = KEPT_COLOR};
    memcpy(baked.delta_range, delta_range, sizeof delta_range);
    const plumb_status status = plumb_bake_labelled(*out, labels, &baked, err);
    plumb_image_destroy(*out);
    *out = NULL;
    if (status == PLUMB_OK) {
        *out = baked.maps[map];
        baked.maps[map] = NULL;
    }
    plumb_recoloring_release(&baked);
    return status;
}

#define PICTURE(cloth, suffix, map, text)                                                          \
    static plumb_status make_##cloth##suffix(int layer, plumb_image **out, plumb_error *err)       \
    {                                                                                              \
        (void)layer;                                                                               \
        return make_picture(&(cloth), map, out, err);                                              \
    }                                                                                              \
    static const plumb_picture cloth##suffix##_picture = {#cloth #suffix, text, 1,                 \
                                                          make_##cloth##suffix};

#define PICTURES(cloth)                                                                            \
    PICTURE(cloth, , TEXTURE_ITSELF, "A " #cloth)                                                  \
    PICTURE(cloth, _sections, PLUMB_MAP_SECTIONS, "The " #cloth "'s sections")                     \
    PICTURE(cloth, _delta, PLUMB_MAP_DELTA, "The " #cloth "'s delta map")                          \
    PICTURE(cloth, _delta_fine, PLUMB_MAP_DELTA_FINE, "The " #cloth "'s fine delta map")

PICTURES(rug)
PICTURES(quilt)

plumb_status plumb_register_fabrics(plumb_registry *registry, plumb_error *err)
{
    static const plumb_picture *const pictures[] = {
        &rug_picture,   &rug_sections_picture,   &rug_delta_picture,   &rug_delta_fine_picture,
        &quilt_picture, &quilt_sections_picture, &quilt_delta_picture, &quilt_delta_fine_picture};
    for (size_t i = 0; i < PLUMB_COUNT(pictures); i++) {
        PLUMB_TRY(plumb_registry_add_picture(registry, pictures[i], err));
    }
    return PLUMB_OK;
}

// ---- Finishes

const json_t *plumb_read_fabric_colors(const plumb_node *node)
{
    plumb_read_object(node, (const char *const[]){"rug", "quilt", NULL});
    PLUMB_EACH_KEY (node, name) {
        const plumb_node *list = PLUMB_AT(node, name);
        if (plumb_read_list(list) > SECTIONS) {
            plumb_node_expected(list, "at most three colours");
        }
        for (size_t i = 0; i < json_array_size(list->json); i++) {
            if (!json_is_null(json_array_get(list->json, i))) {
                plumb_read_color(PLUMB_ITEM(list, i), false, (plumb_vec4){0});
            }
        }
    }
    return node->json;
}

static json_t *section_color(const plumb_finish *finish, const plumb_building *building,
                             size_t section)
{
    const fabric *cloth = finish->context;
    const json_t *chosen = json_array_get(json_object_get(building->colors, finish->name), section);
    const uint32_t scheme = plumb_hash(building->seed, (uint32_t)finish->name[0]) % SCHEMES;
    return chosen && !json_is_null(chosen) ? json_deep_copy(chosen)
                                           : json_string(cloth->schemes[scheme][section]);
}

static json_t *material(const plumb_finish *finish, const plumb_building *building)
{
    return json_pack(
        "{ss s{so so so so s[fff] ss+ ss+ ss+}}", "shader", "recolor", "params", "color_1",
        section_color(finish, building, 0), "color_2", section_color(finish, building, 1),
        "color_3", section_color(finish, building, 2), "kept_color",
        json_sprintf("#%06x", KEPT_COLOR), "delta_range", delta_range[0] / 100.0,
        delta_range[1] / 100.0, delta_range[2] / 100.0, "sections", finish->name, "_sections",
        "delta", finish->name, "_delta", "delta_fine", finish->name, "_delta_fine");
}

const plumb_finish plumb_rug_finish = {.name = "rug", .material = material, .context = &rug};
const plumb_finish plumb_quilt_finish = {.name = "quilt", .material = material, .context = &quilt};
