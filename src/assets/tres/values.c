// Godot's values as shader parameters.
#include "assets/tres/resource.h"
#include "plumbline/json.h"

// Takes the numbers from `first` on.
typedef json_t *(*converter)(const json_t *numbers, size_t first, size_t count);

static json_t *take_every(const json_t *numbers, size_t first, size_t count, size_t step)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        list = plumb_json_append(list, json_incref(json_array_get(numbers, first + i * step)));
    }
    return list;
}

static json_t *as_vector(const json_t *numbers, size_t first, size_t count)
{
    return take_every(numbers, first, count, 1);
}

static json_t *as_scalar(const json_t *numbers, size_t first, size_t count)
{
    (void)count;
    return json_incref(json_array_get(numbers, first));
}

static json_t *as_color(const json_t *numbers, size_t first, size_t count)
{
    return json_pack("{so}", "color", as_vector(numbers, first, count));
}

// A Transform2D or a Projection, which are written by column.
static json_t *as_columns(const json_t *numbers, size_t first, size_t count)
{
    const size_t rows = count == 6 ? 2 : 4;
    return json_pack("[oooo*]", as_vector(numbers, first, rows),
                     as_vector(numbers, first + rows, rows),
                     as_vector(numbers, first + 2 * rows, rows),
                     rows == 4 ? as_vector(numbers, first + 3 * rows, rows) : NULL);
}

// A Basis is written by row; a Transform3D adds its origin.
static json_t *as_transposed(const json_t *numbers, size_t first, size_t count)
{
    return json_pack("[oooo*]", take_every(numbers, first, 3, 3),
                     take_every(numbers, first + 1, 3, 3), take_every(numbers, first + 2, 3, 3),
                     count == 12 ? as_vector(numbers, first + 9, 3) : NULL);
}

typedef struct variant_type {
    const char *name;
    size_t numbers; // in one value, or in one element if it is packed
    converter convert;
    bool packed;
} variant_type;

static const variant_type types[] = {
    {"Vector2", 2, as_vector, false},
    {"Vector2i", 2, as_vector, false},
    {"Vector3", 3, as_vector, false},
    {"Vector3i", 3, as_vector, false},
    {"Vector4", 4, as_vector, false},
    {"Vector4i", 4, as_vector, false},
    {"Rect2", 4, as_vector, false},
    {"Rect2i", 4, as_vector, false},
    {"Plane", 4, as_vector, false},
    {"Quaternion", 4, as_vector, false},
    {"Color", 4, as_color, false},
    {"Transform2D", 6, as_columns, false},
    {"Projection", 16, as_columns, false},
    {"Basis", 9, as_transposed, false},
    {"Transform3D", 12, as_transposed, false},
    {"PackedInt32Array", 1, as_scalar, true},
    {"PackedInt64Array", 1, as_scalar, true},
    {"PackedFloat32Array", 1, as_scalar, true},
    {"PackedFloat64Array", 1, as_scalar, true},
    {"PackedVector2Array", 2, as_vector, true},
    {"PackedVector3Array", 3, as_vector, true},
    {"PackedVector4Array", 4, as_vector, true},
    {"PackedColorArray", 4, as_color, true},
};

static plumb_status convert_call(const variant_type *type, const json_t *numbers, json_t **out,
                                 plumb_error *err)
{
    const size_t count = json_array_size(numbers);
    if (!plumb_all_floats(numbers) ||
        (type->packed ? count % type->numbers : count != type->numbers)) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "a %s takes %s%zu finite numbers", type->name,
                          type->packed ? "groups of " : "", type->numbers);
    }
    *out = type->packed ? json_array() : type->convert(numbers, 0, count);
    for (size_t first = 0; type->packed && first < count; first += type->numbers) {
        if (json_array_append_new(*out, type->convert(numbers, first, type->numbers)) != 0) {
            return PLUMB_FAIL_MEMORY(err);
        }
    }
    return *out ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

static plumb_status convert_list(const json_t *list, json_t **out, plumb_error *err)
{
    *out = json_array();
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *item = NULL;
        PLUMB_TRY(plumb_param_from_variant(json_array_get(list, i), &item, err));
        if (json_array_append_new(*out, item) != 0) {
            return PLUMB_FAIL_MEMORY(err);
        }
    }
    return *out ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}

static plumb_status convert(json_t *value, json_t **out, plumb_error *err)
{
    if (json_is_number(value) || json_is_boolean(value) || json_is_null(value)) {
        *out = json_incref(value);
        return PLUMB_OK;
    }
    if (json_is_array(value)) {
        return convert_list(value, out, err);
    }
    for (size_t i = 0; i < PLUMB_COUNT(types); i++) {
        const json_t *numbers = plumb_call_args(value, types[i].name);
        if (numbers) {
            return convert_call(&types[i], numbers, out, err);
        }
    }
    const char *name = plumb_call_name(value);
    return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "%s cannot be a uniform's value",
                      name[0] ? name : "a string or a dictionary");
}

plumb_status plumb_param_from_variant(json_t *value, json_t **out, plumb_error *err)
{
    *out = NULL;
    const plumb_status status = convert(value, out, err);
    if (status != PLUMB_OK) {
        json_decref(*out);
        *out = NULL;
    }
    return status;
}
