// Seeded faults, each mixed with the honest differences of a picture that Godot really drew.
#include "gpu/judging.h"
#include "support/effort.h"
#include "support/pixels.h"
#include "support/scratch.h"

#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <math.h>
#include <string.h>

// Which pixel of the capture a pixel shows, and how one of its channels changes.
typedef struct place {
    int x, y;
} place;
typedef place pixel_move(int x, int y, const plumb_image *picture);
typedef double level_change(double level, int x, int y, int channel);

typedef struct fault {
    const char *scene, *shot;
    const char *set;                // a change to the scene
    const char *shader, *from, *to; // or to the shader of its material `set`
    pixel_move *move;               // or to the capture
    level_change *change;
    const char *words; // that the verdict must have
} fault;

#define MOVE(name, ...)                                                                            \
    static place name(int x, int y, const plumb_image *picture)                                    \
    {                                                                                              \
        (void)picture;                                                                             \
        return (place){__VA_ARGS__};                                                               \
    }
#define CHANGE(name, result)                                                                       \
    static double name(double level, int x, int y, int channel)                                    \
    {                                                                                              \
        (void)x, (void)y, (void)channel;                                                           \
        return result;                                                                             \
    }

static double to_light(double level)
{
    return decode_srgb(level / 255);
}

static double to_level(double light)
{
    return 255 * encode_srgb(light);
}

static bool in_square(int x, int y, int left, int top, int size)
{
    return x >= left && x < left + size && y >= top && y < top + size;
}

MOVE(shift_right, x - (x > 0), y)
MOVE(shift_up, x, y + (y < picture->height - 1))
MOVE(flip_rows, x, picture->height - 1 - y)
MOVE(mirror, picture->width - 1 - x, y)
MOVE(halve_size, x - x % 2, y - y % 2)
CHANGE(blot, level + 12 * in_square(x, y, 150, 40, 5))
CHANGE(speck, level + 3 * in_square(x, y, 200, 30, 1))
CHANGE(undo_srgb, 255 * to_light(level))
CHANGE(repeat_srgb, to_level(level / 255))
CHANGE(gamma_2_2, 255 * pow(to_light(level), 1 / 2.2))
CHANGE(dim_light, to_level(0.9 * to_light(level)))
CHANGE(dim_levels, 0.98 * level)
CHANGE(lift_green, level + (channel == 1 && (x + y) % 2))
CHANGE(lift_square, level + in_square(x, y, 160, 32, 32))
CHANGE(lift_distance, level + 2 * (y > 105 && y < 135))
CHANGE(six_bits, (int)level & ~3)

#define ROOM "standard/room", "linear"

// clang-format off
static const fault faults[] = {
    {"truth/sconce", .set = "lights.0.energy=1.52", .words = "object \"room\" (material \"wall\")"},
    {"truth/sconce", .set = "lights.0.attenuation=1.9"},
    {ROOM, .set = "lights.0.energy=1.485"},
    {ROOM, .set = "lights.0.range=4.8"},
    {ROOM, .set = "lights.0.color=#ffd0a4"},
    {ROOM, .set = "lights.0.position=[-1.01, 2, -1.5]"},
    {ROOM, .set = "lights.1.angle=34.8"},
    {ROOM, .set = "lights.1.specular=0.4"},
    {ROOM, .set = "environment.ambient_energy=0.11"},
    {ROOM, .set = "environment.exposure=0.408"},
    {ROOM, .set = "materials.ball.params.roughness=0.42", .words = "object \"ball\""},
    {ROOM, .set = "materials.ball.params.metallic=0.03", .words = "object \"ball\""},
    {ROOM, .set = "materials.ball.params.albedo=#e26040", .words = "object \"ball\""},
    {ROOM, .set = "objects.1.position=[-0.298, 0.7, -0.6]"},
    {ROOM, .set = "camera.fov=75.05"},
    {ROOM, .set = "msaa=4"},
    {"standard/room", "filmic", .set = "environment.white=4.3"},
    {"building/room", "declining", .set = "materials.house.params.wear_mid=0.44"},
    {"building/room", "declining", .set = "materials.house.params.wear_soft=0.08"},
    {"truth/alpha", .set = "materials.glass.params.albedo=#f989b284", .words = "glass"},
    {"truth/ground", .set = "lights.0.energy=0.755"},
    {"textures/filters", "linear", .set = "materials.it.params.uv1_offset=[0.001, 0]"},
    {"textures/filters", "linear-mipmap-anisotropic",
     .set = "materials.it.params.texture_filter=linear_mipmap"},
    {"textures/filters", "linear-mipmap-anisotropic", .set = "materials.it.params.albedo=#fdfdfd"},
    {"environment/fog", "default", .set = "environment.fog.density=0.011"},
    {"shadows/lamps", "crowd", .set = "lights.0.shadow=false"},
    {"truth/shader-batch-facing", .set = "it", CAPTURES "/truth/batch-facing.gdshader",
     "vec3(outside,", "vec3(faces(MODEL_MATRIX, CAMERA_POSITION_WORLD),", .words = "panes"},
    {"building/panes", "outside", .set = "pane", PLUMB_SOURCE_DIR "/ref/window/window.gdshader",
     "= pane_outside;",
     "= step(0.0, dot(MODEL_MATRIX[2].xyz, CAMERA_POSITION_WORLD - MODEL_MATRIX[3].xyz));"},
    {"truth/shader-cells", .set = "it", CAPTURES "/truth/cells.gdshader", "2.0 * edge", "1.8 * edge"},
    {ROOM, .move = shift_right, .words = "offset by one pixel: shifted 1 right and 0 down"},
    {ROOM, .move = shift_up, .words = "offset by one pixel: shifted 0 right and -1 down"},
    {ROOM, .move = flip_rows, .words = "upside down"},
    {ROOM, .move = mirror, .words = "mirrored"},
    {ROOM, .move = halve_size},
    {ROOM, .change = blot, .words = "25 unexplained pixels in 5x5 at (150, 40)"},
    {ROOM, .change = speck, .words = "1 unexplained pixel in 1x1 at (200, 30)"},
    {ROOM, .change = undo_srgb, .words = "missing its sRGB"},
    {ROOM, .change = repeat_srgb, .words = "double sRGB"},
    {ROOM, .change = gamma_2_2},
    {ROOM, .change = dim_light, .words = "uniform gain: its linear light is 0."},
    {"standard/room", "bright", .change = dim_levels, .words = "uniform gain: its levels are 0.9"},
    {ROOM, .change = lift_green},
    {ROOM, .change = lift_square},
    {ROOM, .change = six_bits},
    {"truth/ground", .change = lift_distance},
};
// clang-format on

static const char *seeded_shader(const fault *seeded)
{
    const char *text = read_test_file(seeded->shader, NULL), *at = strstr(text, seeded->from);
    cr_assert(at, "%s lacks %s", seeded->shader, seeded->from);
    scratch_copy("pane.gdshaderinc", PLUMB_SOURCE_DIR "/ref/window/pane.gdshaderinc");
    const char *changed =
        format_text("%.*s%s%s", (int)(at - text), text, seeded->to, at + strlen(seeded->from));
    return format_text("materials.%s.shader=%s", seeded->set,
                       scratch_write("seeded.gdshader", changed));
}

static const plumb_image *seeded_picture(const fault *seeded, const plumb_image *capture)
{
    const plumb_image *picture = editable_picture(capture);
    for (int i = 0; i < capture->width * capture->height; i++) {
        const int x = i % capture->width, y = i / capture->width;
        const place from = seeded->move ? seeded->move(x, y, capture) : (place){x, y};
        for (int channel = 0; channel < 3; channel++) {
            const double level = pixel_at(capture, from.x, from.y)[channel];
            const double changed = seeded->change ? seeded->change(level, x, y, channel) : level;
            pixel_at(picture, x, y)[channel] = (uint8_t)fmin(round(changed), 255);
        }
    }
    return picture;
}

ParameterizedTestParameters(faults, every_seeded_fault_fails)
{
    static size_t rows[PLUMB_COUNT(faults)];
    size_t count = 0;
    for (size_t i = 0; i < PLUMB_COUNT(faults); i++) {
        // Each slip that a verdict names has code of its own.
        if (i % SWEEP_THINNING == 0 || faults[i].words) {
            rows[count++] = i;
        }
    }
    return cr_make_param_array(size_t, rows, count);
}

ParameterizedTest(const size_t *row, faults, every_seeded_fault_fails)
{
    const fault *seeded = &faults[*row];
    const char *stem = format_text(CAPTURES "/%s", seeded->scene);
    const char *name = seeded->shot ? format_text("%s.%s", stem, seeded->shot) : stem;
    plumb_image *capture = open_image(format_text("%s.godot.png", name));
    const char *set = seeded->shader ? seeded_shader(seeded) : seeded->set;
    const plumb_shot_options options = {
        .shot = seeded->shot, .sets = &set, .set_count = set != NULL};
    const plumb_gpu_comparison *found = judge_picture(format_text("%s.scene.json", stem), &options,
                                                      seeded_picture(seeded, capture));
    const char *message = found->message.message;
    cr_log_info("row %zu: %s", *row, message);
    cr_expect(found->verdict == PLUMB_VERDICT_UNEXPLAINED || found->verdict == PLUMB_VERDICT_BIASED,
              "row %zu was missed: %s", *row, message);
    cr_expect(!seeded->words || strstr(message, seeded->words), "row %zu: %s", *row, message);
    plumb_image_destroy(capture);
}
