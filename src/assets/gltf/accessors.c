// Typed views of buffers, and their conversion to floats.
#include "assets/gltf/reader.h"

#include <math.h>
#include <string.h>

// 0 for a type that glTF lacks.
static size_t component_bytes(uint32_t component)
{
    switch (component) {
    case GLTF_BYTE:
    case GLTF_UNSIGNED_BYTE:
        return 1;
    case GLTF_SHORT:
    case GLTF_UNSIGNED_SHORT:
        return 2;
    case GLTF_UNSIGNED_INT:
    case GLTF_FLOAT:
        return 4;
    default:
        return 0;
    }
}

static size_t element_bytes(const gltf_accessor *accessor)
{
    return accessor->components * component_bytes(accessor->component);
}

static gltf_component read_component(gltf_value owner)
{
    const gltf_value value = plumb_gltf_required(owner, "componentType");
    const uint32_t component = plumb_gltf_whole(value, GLTF_FLOAT);
    if (component_bytes(component) == 0) {
        GLTF_INVALID(&value, "%u is no component type", component);
        return GLTF_FLOAT;
    }
    return (gltf_component)component;
}

static void expect_unsigned(const gltf_value *where, gltf_component component)
{
    if (component != GLTF_UNSIGNED_BYTE && component != GLTF_UNSIGNED_SHORT &&
        component != GLTF_UNSIGNED_INT) {
        GLTF_INVALID(where, "indices must be unsigned integers");
    }
}

// Sets the data and stride from the `bufferView` and `byteOffset` of `owner`.
static void locate(gltf_reader *reader, gltf_value owner, gltf_accessor *accessor)
{
    const gltf_value view =
        plumb_gltf_lookup(reader, plumb_gltf_required(owner, "bufferView"), "bufferViews");
    const plumb_bytes bytes = plumb_gltf_read_view(reader, view);
    const size_t offset = plumb_gltf_whole(plumb_gltf_member(owner, "byteOffset"), 0);
    const size_t size = element_bytes(accessor);
    const gltf_value stride = plumb_gltf_member(view, "byteStride");
    accessor->stride_bytes = plumb_gltf_whole(stride, (uint32_t)size);
    if (accessor->stride_bytes < size || accessor->stride_bytes > 252) {
        GLTF_INVALID(&stride, "expected from %zu, the size of an element, to 252", size);
    }
    const size_t end = offset + (accessor->count - 1) * accessor->stride_bytes + size;
    if (end > bytes.size) {
        GLTF_INVALID(&owner, "it ends at byte %zu of a buffer view of %zu", end, bytes.size);
    }
    accessor->data = plumb_gltf_failed(&owner) ? NULL : bytes.data + offset;
}

static uint32_t read_count(gltf_value owner, uint32_t limit)
{
    const gltf_value value = plumb_gltf_required(owner, "count");
    const uint32_t count = plumb_gltf_whole(value, 1);
    if (count == 0) {
        GLTF_INVALID(&value, "expected at least 1");
    } else if (count > limit) {
        plumb_gltf_fail(&value, PLUMB_ERROR_LIMIT, "%u is past the limit of %u", count, limit);
    }
    return plumb_gltf_failed(&value) ? 1 : count;
}

// Points the accessor at a copy of its elements with the sparse values written in.
static void apply_sparse(gltf_reader *reader, gltf_value sparse, gltf_accessor *accessor)
{
    const gltf_value where = plumb_gltf_required(sparse, "indices");
    const uint32_t count = read_count(sparse, accessor->count);
    gltf_accessor indices = {.count = count, .components = 1, .component = read_component(where)};
    gltf_accessor values = *accessor;
    values.count = count;
    expect_unsigned(&where, indices.component);
    locate(reader, where, &indices);
    locate(reader, plumb_gltf_required(sparse, "values"), &values);
    const size_t size = element_bytes(accessor);
    reader->sparse_bytes += accessor->count * size;
    if (reader->sparse_bytes > GLTF_MAX_SPARSE_BYTES) {
        plumb_gltf_fail(&sparse, PLUMB_ERROR_LIMIT,
                        "spread out, the sparse accessors are past the limit of %zu MiB",
                        GLTF_MAX_SPARSE_BYTES >> 20);
        return;
    }
    if (!accessor->data || !indices.data || !values.data) {
        return;
    }
    char *dense = GLTF_SCRATCH(reader, char, accessor->count *size);
    // With no stride, they are the zeros of an accessor that has no buffer view.
    for (uint32_t i = 0; dense && accessor->stride_bytes > 0 && i < accessor->count; i++) {
        memcpy(dense + i * size, accessor->data + i * accessor->stride_bytes, size);
    }
    for (uint32_t i = 0; dense && i < count; i++) {
        const uint32_t index = plumb_gltf_index_at(&indices, i);
        if (index >= accessor->count) {
            GLTF_INVALID(&where, "index %u is past the accessor's %u elements", index,
                         accessor->count);
            return;
        }
        memcpy(dense + index * size, values.data + i * values.stride_bytes, size);
    }
    accessor->data = dense;
    accessor->stride_bytes = size;
}

static gltf_accessor load_accessor(gltf_reader *reader, gltf_value json)
{
    // Nothing that is drawn comes in MAT2 or MAT3, whose columns would be padded.
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", NULL};
    static const int components[] = {1, 2, 3, 4, 16};
    static const char zeros[16 * sizeof(float)] = {0};
    const bool stored = plumb_gltf_member(json, "bufferView").json;
    gltf_accessor accessor = {.data = zeros};
    accessor.count =
        read_count(json, stored ? PLUMB_MAX_MESH_ELEMENTS : GLTF_MAX_UNSTORED_ELEMENTS);
    accessor.components = components[plumb_gltf_choice(plumb_gltf_required(json, "type"), types)];
    accessor.component = read_component(json);
    accessor.normalized = plumb_gltf_bool(plumb_gltf_member(json, "normalized"), false);
    if (stored) {
        locate(reader, json, &accessor);
    }
    const gltf_value sparse = plumb_gltf_member(json, "sparse");
    if (sparse.json) {
        apply_sparse(reader, sparse, &accessor);
    }
    return accessor;
}

const gltf_accessor *plumb_gltf_accessor(gltf_reader *reader, gltf_value reference, int least,
                                         int most)
{
    const gltf_value json = plumb_gltf_lookup(reader, reference, "accessors");
    if (!json.json) {
        return NULL;
    }
    gltf_accessor *accessor = &reader->accessors[plumb_gltf_index(&json)];
    if (!accessor->data) {
        *accessor = load_accessor(reader, json);
    }
    if (accessor->components < least || accessor->components > most) {
        GLTF_INVALID(&reference, "accessors[%zu] has %d components in each element; expected %d",
                     plumb_gltf_index(&json), accessor->components, most);
    }
    return plumb_gltf_failed(&json) ? NULL : accessor;
}

const gltf_accessor *plumb_gltf_index_accessor(gltf_reader *reader, gltf_value reference)
{
    const gltf_accessor *accessor = plumb_gltf_accessor(reader, reference, 1, 1);
    if (accessor) {
        expect_unsigned(&reference, accessor->component);
    }
    return plumb_gltf_failed(&reference) ? NULL : accessor;
}

static float component_at(const gltf_accessor *accessor, const char *element, int index)
{
    const size_t size = component_bytes(accessor->component);
    const uint32_t bits = plumb_gltf_unsigned_at(element + index * size, accessor->component);
    float value = (float)bits;
    float largest = 1.0f;
    switch (accessor->component) {
    case GLTF_BYTE:
        value = (int8_t)bits;
        largest = INT8_MAX;
        break;
    case GLTF_SHORT:
        value = (int16_t)bits;
        largest = INT16_MAX;
        break;
    case GLTF_UNSIGNED_BYTE:
        largest = UINT8_MAX;
        break;
    case GLTF_UNSIGNED_SHORT:
        largest = UINT16_MAX;
        break;
    default:
        break;
    }
    if (!accessor->normalized) {
        return value;
    }
    return value < -largest ? -1.0f : value / largest;
}

// Returns whether every component is finite.
static bool convert_element(const gltf_accessor *accessor, uint32_t index, char *out)
{
    const char *element = accessor->data + index * accessor->stride_bytes;
    bool finite = true;
    for (int i = 0; i < accessor->components; i++) {
        float value;
        if (accessor->component == GLTF_FLOAT) {
            memcpy(&value, element + i * sizeof value, sizeof value);
        } else {
            value = component_at(accessor, element, i);
        }
        finite &= isfinite(value) != 0;
        memcpy(out + i * sizeof value, &value, sizeof value);
    }
    return finite;
}

int plumb_gltf_read_floats(gltf_reader *reader, gltf_value reference,
                           const gltf_selection *selection, gltf_destination to)
{
    const gltf_accessor *shared = plumb_gltf_accessor(reader, reference, to.least, to.most);
    if (!shared || !shared->data || !to.array) {
        return 0;
    }
    const gltf_accessor accessor = *shared; // a copy, which the loop's stores cannot alias
    if (accessor.count < selection->available) {
        GLTF_INVALID(&reference, "its accessor has %u elements; expected %u", accessor.count,
                     selection->available);
        return 0;
    }
    for (uint32_t i = 0; i < selection->count; i++) {
        const uint32_t index = selection->picks ? selection->picks[i] : i;
        if (!convert_element(&accessor, index, (char *)to.array + i * to.stride_bytes)) {
            GLTF_INVALID(&reference, "element %u is infinite or not a number", index);
            return 0;
        }
    }
    return accessor.components;
}
