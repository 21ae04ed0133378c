#include "views/built_in.h"

#include <math.h>

// The distance at which the depth view is half grey, in metres.
#define HALF_GREY_DEPTH 5.0f

static plumb_vec3 as_data(plumb_painted object, plumb_vec3 value)
{
    (void)object;
    return value;
}

static plumb_vec3 as_direction(plumb_painted object, plumb_vec3 value)
{
    (void)object;
    // Rounding noise around 0 would otherwise speckle a flat face with levels 127 and 128.
    const float middle = 0.5f + 0x1p-12f;
    return plumb_vec3_add(plumb_vec3_scale(value, 0.5f), (plumb_vec3){middle, middle, middle});
}

static plumb_vec3 as_nearness(plumb_painted object, plumb_vec3 value)
{
    (void)object;
    const float grey = HALF_GREY_DEPTH / (HALF_GREY_DEPTH + value.x);
    return (plumb_vec3){grey, grey, grey};
}

static float wrapped(float x)
{
    return x == 1 ? 1 : x - floorf(x);
}

static plumb_vec3 as_coordinates(plumb_painted object, plumb_vec3 value)
{
    (void)object;
    return (plumb_vec3){wrapped(value.x), wrapped(value.y), 0};
}

// Never near black, which is the background.
static plumb_vec3 color_of_word(uint32_t word)
{
    return (plumb_vec3){0.2f + 0.8f * plumb_random(word, 0), 0.2f + 0.8f * plumb_random(word, 1),
                        0.2f + 0.8f * plumb_random(word, 2)};
}

static uint32_t word_of_name(const char *name)
{
    uint32_t word = 0;
    for (; *name; name++) {
        word = plumb_hash(word, (unsigned char)*name);
    }
    return word;
}

// Gives the palette's count if the name is not in it.
static size_t place_in(const plumb_palette *palette, const char *name)
{
    size_t place = 0;
    while (place < palette->count && strcmp(palette->names[place], name) != 0) {
        place++;
    }
    return place;
}

plumb_palette plumb_palette_of(const plumb_frame *frame)
{
    plumb_palette palette = {0};
    for (size_t i = 0; i < frame->draw_count && palette.count < PLUMB_PALETTE_SIZE; i++) {
        if (place_in(&palette, frame->draws[i].name) == palette.count) {
            palette.names[palette.count++] = frame->draws[i].name;
        }
    }
    return palette;
}

static plumb_vec3 as_object(plumb_painted object, plumb_vec3 value)
{
    (void)value;
    // Any two, and any one and black, are over 80 levels apart in some channel.
    static const plumb_vec3 colors[PLUMB_PALETTE_SIZE] = {
        {0.1f, 0.45f, 0.9f},   {1, 0.55f, 0.1f},    {0.15f, 0.7f, 0.25f}, {0.9f, 0.1f, 0.15f},
        {1, 0.95f, 0.2f},      {0.55f, 0.2f, 0.8f}, {0.2f, 0.9f, 0.9f},   {1, 0.5f, 0.8f},
        {0.95f, 0.95f, 0.95f}, {0.5f, 0.3f, 0.1f},  {0.6f, 0.95f, 0.3f},  {0.1f, 0.05f, 0.6f},
        {0.55f, 0.58f, 0.55f}, {1, 0.05f, 0.75f},   {0, 0.375f, 0.5f},    {0.58f, 0.65f, 1},
    };
    const size_t place = place_in(object.palette, object.name);
    return place < object.palette->count ? colors[place] : color_of_word(word_of_name(object.name));
}

static plumb_vec3 as_triangle(plumb_painted object, plumb_vec3 value)
{
    return color_of_word(plumb_hash(word_of_name(object.name), (uint32_t)value.x));
}

// From cold to hot, one colour for each whole number from 0 to 8.
static plumb_vec3 as_heat(plumb_painted object, plumb_vec3 value)
{
    (void)object;
    static const plumb_vec3 ramp[] = {
        {0.1f, 0.1f, 0.2f}, {0.1f, 0.3f, 0.8f}, {0, 0.7f, 0.9f},
        {0.1f, 0.7f, 0.2f}, {1, 0.9f, 0.1f},    {1, 0.55f, 0},
        {0.9f, 0.1f, 0.1f}, {1, 0.4f, 0.9f},    {1, 1, 1},
    };
    const int last = PLUMB_COUNT(ramp) - 1;
    if (!(value.x > 0) || value.x >= (float)last) {
        return ramp[value.x > 0 ? last : 0];
    }
    const int below = (int)value.x;
    const plumb_vec3 step = plumb_vec3_sub(ramp[below + 1], ramp[below]);
    return plumb_vec3_add(ramp[below], plumb_vec3_scale(step, value.x - (float)below));
}

#define STOP(label, number)                                                                        \
    {                                                                                              \
        label,                                                                                     \
        {                                                                                          \
            number, number, number                                                                 \
        }                                                                                          \
    }

static const plumb_stop no_stops[] = {{0}};
static const plumb_stop unit_stops[] = {STOP("0", 0),        STOP("0.25", 0.25f), STOP("0.5", 0.5f),
                                        STOP("0.75", 0.75f), STOP("1", 1),        {0}};
static const plumb_stop pair_stops[] = {{"x = 1", {1, 0, 0}}, {"y = 1", {0, 1, 0}}, {0}};
static const plumb_stop vector_stops[] = {
    {"x = 1", {1, 0, 0}}, {"y = 1", {0, 1, 0}}, {"z = 1", {0, 0, 1}}, {0}};
static const plumb_stop uv_stops[] = {{"u = 1", {1, 0, 0}}, {"v = 1", {0, 1, 0}}, {0}};
static const plumb_stop direction_stops[] = {{"+X", {1, 0, 0}},
                                             {"-X", {-1, 0, 0}},
                                             {"+Y", {0, 1, 0}},
                                             {"-Y", {0, -1, 0}},
                                             {"+Z", {0, 0, 1}},
                                             {"-Z", {0, 0, -1}},
                                             {0}};
static const plumb_stop depth_stops[] = {STOP("0 m", 0),   STOP("1.25 m", 1.25f), STOP("5 m", 5),
                                         STOP("20 m", 20), STOP("80 m", 80),      {0}};
static const plumb_stop heat_stops[] = {STOP("0", 0),  STOP("1", 1), STOP("2", 2), STOP("3", 3),
                                        STOP("4", 4),  STOP("5", 5), STOP("6", 6), STOP("7", 7),
                                        STOP("8+", 8), {0}};

#define INFO(text, count, words)                                                                   \
    .info = {.name = (text), .key = (text), .doc = (words), .components = (count)}

static const plumb_built_in table[] = {
    {INFO("albedo", 3, "the surface's colour before lighting"), .read = plumb_read_albedo,
     .is_color = true, .stops = no_stops},
    {INFO("normal", 3, "the normal that is lit, in world space"), .read = plumb_read_normal,
     .paint = as_direction, .stops = direction_stops},
    {INFO("depth", 1, "metres ahead of the camera"), .read = plumb_read_depth,
     .reads = PLUMB_READS_FRAGCOORD, .paint = as_nearness, .stops = depth_stops,
     .continuous = true},
    {INFO("uv", 2, "UV as fragment() gets it"), .read = plumb_read_uv, .reads = PLUMB_READS_UV,
     .paint = as_coordinates, .stops = uv_stops},
    {INFO("uv2", 2, "UV2 as fragment() gets it"), .read = plumb_read_uv2, .reads = PLUMB_READS_UV2,
     .paint = as_coordinates, .stops = uv_stops},
    {INFO("object", 1, "which object is seen"), .read = plumb_read_part, .paint = as_object},
    {INFO("triangle", 1, "which triangle of its mesh is seen"), .read = plumb_read_triangle,
     .paint = as_triangle, .stops = no_stops},
    {INFO("mip", 1, "the mip level of the first texture that the shader reads"),
     .read = plumb_read_watched, .watches_mip = true, .paint = as_heat, .stops = heat_stops,
     .continuous = true},
    {INFO("overdraw", 1, "how many faces cover the pixel, hidden or not"),
     .measure = plumb_measure_overdraw, .paint = as_heat, .stops = heat_stops},
    {INFO("light_count", 1, "how many lights have the point in their range and cone"),
     .read = plumb_read_light_count, .paint = as_heat, .stops = heat_stops},
    {INFO(PLUMB_LIGHT_PREFIX "0", 3, "what one light adds, in linear light"),
     .measure = plumb_measure_light, .is_color = true, .stops = no_stops},
    {INFO("decal_count", 1, "how many decals have the point in their box"),
     .read = plumb_read_decal_count, .paint = as_heat, .stops = heat_stops},
    {INFO("decal_cover", 1, "the opacity of all the decals on the point"),
     .read = plumb_read_decal_cover, .paint = as_data, .stops = unit_stops, .continuous = true},
    {INFO("leak", 3, "what lights with no shadow add where one would stop them"),
     .measure = plumb_measure_leak, .is_color = true, .stops = no_stops},
    {INFO("linear", 3, "the picture before exposure, tonemapping and passes"),
     .measure = plumb_measure_color, .is_color = true, .stops = no_stops},
    {INFO("brightness", 1, "the luma of the finished picture"), .measure = plumb_measure_brightness,
     .paint = as_data, .stops = unit_stops, .continuous = true},
};

const plumb_built_in *plumb_built_in_at(size_t index)
{
    return index < PLUMB_COUNT(table) ? &table[index] : NULL;
}

const plumb_value_info *plumb_built_in_value(size_t index)
{
    return index < PLUMB_COUNT(table) ? &table[index].info : NULL;
}

const plumb_built_in *plumb_own_value_style(int components)
{
    static const plumb_built_in styles[] = {
        {.read = plumb_read_watched, .paint = as_data, .stops = unit_stops, .continuous = true},
        {.read = plumb_read_watched, .paint = as_data, .stops = pair_stops},
        {.read = plumb_read_watched, .paint = as_data, .stops = vector_stops},
    };
    return &styles[components < 3 ? components - 1 : 2];
}
