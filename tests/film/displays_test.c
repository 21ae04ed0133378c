// Text, scenes and previous frames as textures.
#include "film/scenes.h"
#include "plumbline/film.h"

// The scene's picture is `image` itself. `more` holds further members, each after a comma.
static const char *showing(const char *image, const char *more)
{
    scratch_write("copy.gdshader", "shader_type canvas_item;");
    return format_text("{'size': [4, 4], 'materials': {'copy': 'copy.gdshader'},"
                       " 'passes': [{'material': 'copy', 'image': %s}] %s}",
                       image, more);
}

static const plumb_image *lettering(const char *members)
{
    const plumb_shot *shot = load_shot(showing(format_text("{%s}", members), ""), NULL);
    return shot->displays.list.items[0].drawing->image;
}

static const char *dots_of(const plumb_image *image, int y)
{
    char *row = format_text("%*s", image->width, "");
    for (int x = 0; x < image->width; x++) {
        row[x] = pixel_at(image, x, y)[0] ? '#' : '.';
    }
    return row;
}

static int red_of(const char *scene, const plumb_shot_options *options)
{
    return pixel_at(render_shot(load_shot(scene, options)), 1, 1)[0];
}

Test(text, is_laid_out_in_dots)
{
    const plumb_image *image = lettering("'text': 'LT\\r\\nL', 'scale': 1, 'align': 'right'");
    cr_assert_eq(image->height, 2 + 7 + 3 + 7 + 2);
    cr_expect_str_eq(dots_of(image, 2), "..#....#####..");
    cr_expect_str_eq(dots_of(image, 8), "..####...#....");
    cr_expect_str_eq(dots_of(image, 18), "........####..");
}

Test(text, takes_the_greatest_scale_that_fits_its_size)
{
    const plumb_image *image = lettering("'text': 'L', 'size': [20, 40], 'valign': 'top'");
    cr_expect_str_eq(dots_of(image, 17), "......########......");
}

Test(text, keeps_its_margin)
{
    const plumb_image *image = lettering("'text': 'L', 'scale': 1, 'margin': 5");
    cr_expect_str_eq(dots_of(image, 11), ".....####.....");
}

Test(text, keeps_its_colour_where_it_is_clear)
{
    const plumb_image *image =
        lettering("'text': 12, 'color': '#ff8000', 'background': '#00000000'");
    cr_expect_arr_eq(pixel_at(image, 0, 0), "\xff\x80\x00\x00", 4);
}

Test(text, discs_and_strokes_cover_their_areas)
{
    // A hyphen is four dots in a row.
    const double pi = 3.14159265, wanted[] = {4, 4 * pi * 0.46 * 0.46, 3 * 1.12 + pi * 0.56 * 0.56};
    for (int style = 0; style < 3; style++) {
        const plumb_image *image = lettering(format_text("'text': '-', 'scale': 16, 'style': '%s'",
                                                         plumb_letter_style_names[style]));
        double area = 0;
        for (int i = 0; i < image->width * image->height; i++) {
            area += pixel_at(image, i, 0)[0] / 255.0 / (16 * 16);
        }
        cr_expect_float_eq(area, wanted[style], 0.03);
    }
}

Test(text, mistakes_are_named)
{
    expect_refusal(showing("{'text': 'Café'}", ""), NULL, "lacks é");
    expect_refusal(showing("{'text': 'a\\tb'}", ""), NULL, "lacks tabs");
    expect_refusal(showing("{'text': 'LL', 'size': [12, 99]}", ""), NULL, "needs 13x11 pixels");
    expect_refusal(showing("{'text': 'L', 'colour': '#ffffff'}", ""), NULL, "\"color\"");
    expect_refusal("{'environment': {'sky': {'panorama': {'text': 'L'}}}}", NULL, "a sky takes");
}

Test(shown_scene, has_the_pixels_that_the_scene_has_alone)
{
    static const char inner[] = "{'size': [4, 4], 'environment': {'background': '#400000'},"
                                " 'shots': {'b': {'environment.background': '#800000'}}}";
    scratch_write_json("sub/inner.scene.json", inner);
    cr_expect_eq(red_of(showing(format_text("{'scene': %s}", inner), ""), NULL), 0x40);
    cr_expect_eq(red_of(showing("{'scene': 'sub/inner.scene.json', 'shot': 'b'}", ""), NULL), 0x80);
    cr_expect_eq(red_of(showing("{'scene': 'sub/inner.scene.json', 'shot': 'b',"
                                " 'set': {'environment.background': '#c00000'}}",
                                ""),
                        NULL),
                 0xc0);
}

Test(shown_scene, is_drawn_once_for_all_the_shots_that_show_it)
{
    scratch_write_json("inner.scene.json", showing("'test_card'", ""));
    const char *scene = showing("{'scene': 'inner.scene.json'}", "");
    const plumb_shot *shot = load_shot(scene, NULL);
    const size_t files = shot->files.count;
    plumb_drawing *first = plumb_drawing_hold(shot->displays.list.items[0].drawing);
    shot = load_shot(scene, WITH_SETS("camera.fov=20"));
    cr_expect_eq(shot->displays.list.items[0].drawing, first);
    cr_expect_eq(shot->files.count, files);
    plumb_drawing_let_go(first);
}

Test(shown_scene, follows_the_outer_clock_unless_it_names_a_frame)
{
    scratch_write_json("inner.scene.json",
                       "{'size': [4, 4], 'film': {'frames': 11, 'fps': 10, 'tracks':"
                       " {'environment.background': [[0, '#000000'], [1, '#c80000']]}}}");
    const char *film = ", 'film': {'frames': 9, 'fps': 4}";
    cr_expect_eq(red_of(showing("{'scene': 'inner.scene.json'}", film), AT_FRAME(3)), 150);
    cr_expect_eq(
        red_of(showing("{'scene': 'inner.scene.json', 'set': {'frame': 1}}", film), AT_FRAME(3)),
        20);

    scratch_write(
        "time.gdshader",
        "shader_type canvas_item; void fragment() { COLOR = vec4(vec3(TIME / 255.0), 1); }");
    cr_expect_eq(red_of(showing("{'scene': {'size': [4, 4], 'time': 7, 'materials':"
                                " {'t': 'time.gdshader'}, 'passes': [{'material': 't'}]}}",
                                format_text("%s, 'time': 100", film)),
                        AT_FRAME(8)),
                 109);
}

Test(shown_scene, cycles_and_depths_are_refused)
{
    scratch_write_json("a.scene.json", showing("{'scene': 'b.scene.json'}", ""));
    scratch_write_json("b.scene.json", showing("{'scene': './a.scene.json'}", ""));
    expect_file_refusal(scratch_path("a.scene.json"), NULL, "shows itself without end");

    const char *scene = "{'size': [4, 4]}";
    for (int depth = 1; depth <= 4; depth++) {
        scene = showing(format_text("{'scene': %s}", scene), "");
        load_shot(scene, NULL);
    }
    expect_refusal(showing(format_text("{'scene': %s}", scene), ""), NULL, "at most 4 deep");
    expect_refusal(showing("{'scene': {'camera': {'fov': 0}}}", ""), NULL,
                   "passes.0.image: in its scene: camera.fov: ");
    expect_refusal(showing("{'scene': 'absent.json'}", ""), NULL, "absent.json");
}

Test(shown_scene, a_scene_that_multiplies_itself_is_refused_quickly)
{
    scratch_write_json("0.json", "{'size': [1, 1]}");
    for (int depth = 1; depth <= 4; depth++) {
        const char *passes = "";
        for (int i = 0; i < 40; i++) {
            passes = format_text("%s%s{'material': 'c', 'image': {'scene': '%d.json',"
                                 " 'set': {'time': %d}}}",
                                 passes, i ? "," : "", depth - 1, i);
        }
        scratch_write_json(
            format_text("%d.json", depth),
            format_text("{'size': [1, 1], 'materials': {'c': 'copy.gdshader'}, 'passes': [%s]}",
                        passes));
    }
    showing("", "");
    expect_file_refusal(scratch_path("4.json"), NULL, "at most 256 others");
}

// Each frame adds `rise` levels of red to the one before.
static const char *counter(const char *more)
{
    scratch_write("count.gdshader",
                  "shader_type canvas_item; uniform float rise = 1.0;\n"
                  "void fragment() { COLOR = vec4(COLOR.rgb + rise / 255.0, 1); }");
    return format_text("{'size': [4, 4], 'materials': {'c': 'count.gdshader'},"
                       " 'passes': [{'material': 'c', 'image': 'previous_frame'}] %s}",
                       more);
}

Test(previous_frame, is_replayed_from_frame_0_in_any_order)
{
    const char *scene = counter(", 'film': {'frames': 200}");
    const int frames[] = {0, 199, 7, 8, 198, 1, 7};
    for (size_t i = 0; i < PLUMB_COUNT(frames); i++) {
        cr_expect_eq(red_of(scene, AT_FRAME(frames[i])), frames[i] + 1);
    }
    cr_expect_eq(red_of(scene, WITH_SETS("frame=7", "materials.c.params.rise=2")), 16);
    cr_expect_eq(red_of(counter(""), NULL), 1);
}

Test(previous_frame, of_a_shown_scene_remembers_what_the_outer_tracks_did)
{
    const char *scene = showing(format_text("{'scene': %s}", counter("")),
                                ", 'film': {'frames': 9, 'fps': 1, 'tracks':"
                                " {'passes.0.image.set': {'interpolation': 'step', 'keys': ["
                                "  [0, {'materials.c.params.rise': 10}], [3, {}]]}}}");
    cr_expect_eq(red_of(scene, AT_FRAME(5)), 3 * 10 + 3);
    cr_expect_eq(red_of(scene, AT_FRAME(1)), 2 * 10);
}

Test(previous_frame, is_blank_after_a_frame_that_did_not_show_the_scene)
{
    const char *scene =
        showing("'test_card'", format_text(", 'film': {'frames': 9, 'fps': 1, 'tracks':"
                                           " {'passes.0.image': {'interpolation': 'step', 'keys':"
                                           " [[0, 'test_card'], [3, {'scene': %s}]]}}}",
                                           counter("")));
    cr_expect_eq(red_of(scene, AT_FRAME(5)), 3);
}

static int loads;

static void *count_load(plumb_making *making, const plumb_node *scene)
{
    (void)making;
    (void)scene;
    loads++;
    return NULL;
}

Test(previous_frame, costs_a_film_a_fixed_number_of_loads_a_frame)
{
    static const char *const keys[] = {"counted", NULL};
    static const plumb_generator counted = {.keys = keys, .generate = count_load};
    cr_assert_eq(plumb_registry_add_generator(test_registry(), &counted, NULL), PLUMB_OK);
    const plumb_shot *shot =
        load_shot(showing(format_text("{'scene': %s}", counter(", 'counted': 1")),
                          ", 'film': {'frames': 100}"),
                  NULL);
    cr_assert_eq(plumb_film_write(test_context(), shot, &(plumb_film_options){0}, NULL, NULL),
                 PLUMB_OK);
    cr_expect(loads >= 100 && loads <= 2 * 100, "%d loads", loads);
}
