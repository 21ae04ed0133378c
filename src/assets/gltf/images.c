// Decoding the images that the scene's materials use. This is most of the time that a textured
// model takes to load, so large images are decoded side by side.
#include "assets/gltf/reader.h"

#include "base/pool.h"
#include "plumbline/text.h"

#include <string.h>

// An image smaller than this is decoded in less time than a thread takes to start.
enum {
    LARGE_IMAGE_BYTES = 16 << 10
};

typedef struct encoded_image {
    plumb_bytes bytes; // empty if the image is not used
    const char *name;
    plumb_image **out;
} encoded_image;

void plumb_gltf_want_image(gltf_reader *reader, gltf_value reference, const plumb_image **out)
{
    const gltf_value image = plumb_gltf_lookup(reader, reference, "images");
    gltf_image_use *use =
        image.json
            ? plumb_gltf_allocated(&image, PLUMB_APPEND(&reader->scratch, &reader->image_uses))
            : NULL;
    if (use) {
        *use = (gltf_image_use){plumb_gltf_index(&image), out};
    }
}

static encoded_image read_image(gltf_reader *reader, size_t index)
{
    const gltf_value image = plumb_gltf_item(plumb_gltf_member(reader->root, "images"), index);
    const gltf_value view =
        plumb_gltf_lookup(reader, plumb_gltf_member(image, "bufferView"), "bufferViews");
    encoded_image encoded = {.out = &reader->model->images[index]};
    encoded.bytes = view.json ? plumb_gltf_read_view(reader, view)
                              : plumb_gltf_read_uri(reader, plumb_gltf_required(image, "uri"));
    const char *uri = plumb_gltf_string(plumb_gltf_member(image, "uri"), "data:");
    const bool embedded = plumb_after_prefix(uri, "data:");
    encoded.name =
        plumb_gltf_allocated(&image, plumb_arena_format(&reader->scratch, "images[%zu]%s%s", index,
                                                        embedded ? "" : ": ", embedded ? "" : uri));
    return encoded;
}

static plumb_status decode_image(void *context, int worker, size_t index, plumb_error *err)
{
    (void)worker;
    const encoded_image *image = (const encoded_image *)context + index;
    return image->out ? plumb_image_decode(image->bytes.data, image->bytes.size, image->name,
                                           image->out, err)
                      : PLUMB_OK;
}

static plumb_status decode_all(encoded_image *images, size_t count, plumb_error *err)
{
    const int processors = plumb_processor_count();
    int threads = 0;
    for (size_t i = 0; i < count && threads < processors; i++) {
        threads += images[i].bytes.size >= LARGE_IMAGE_BYTES;
    }
    plumb_pool *pool = NULL;
    PLUMB_TRY(plumb_pool_create(threads > 0 ? threads : 1, &pool, err));
    const plumb_status status = plumb_pool_run(pool, count, decode_image, images, err);
    plumb_pool_destroy(pool);
    return status;
}

void plumb_gltf_decode_images(gltf_reader *reader)
{
    const gltf_image_use *uses = reader->image_uses.items;
    const size_t use_count = reader->image_uses.count;
    const size_t image_count = reader->model->image_count;
    encoded_image *images = use_count ? GLTF_SCRATCH(reader, encoded_image, image_count) : NULL;
    for (size_t i = 0; images && i < use_count; i++) {
        if (!images[uses[i].image].out) {
            images[uses[i].image] = read_image(reader, uses[i].image);
        }
    }
    if (!images || plumb_gltf_failed(&reader->root)) {
        return;
    }
    plumb_error err;
    plumb_gltf_check(&reader->root, decode_all(images, image_count, &err), &err);
    for (size_t i = 0; i < use_count; i++) {
        *uses[i].out = reader->model->images[uses[i].image];
    }
}
