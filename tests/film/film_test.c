// The film command, and checks along a film.
#include "film/scenes.h"
#include "plumbline/film.h"
#include "scene/context.h"
#include "support/pixels.h"

#include <stdint.h>
#include <zlib.h>

enum {
    WIDTH = 24,
    HEIGHT = 16,
    FRAMES = 6,
};

// A square slides along, and rests for the last two frames. Its `level` goes 0.1, 0.2, 0.3, 0.8.
static void write_scene(const char *checks)
{
    scratch_write("level.gdshader",
                  "shader_type spatial; render_mode unshaded;\n"
                  "uniform float grey;\n"
                  "void fragment() { float level = grey; ALBEDO = vec3(level); }");
    scratch_write_json(
        "a.scene.json",
        format_text("{'size': [24, 16], 'camera': {'position': [0, 0, 2], 'ortho_size': 4},"
                    " 'materials': {'m': 'level.gdshader'},"
                    " 'objects': [{'name': 'tile', 'mesh': 'quad', 'material': 'm', "
                    "'position': [0, 0, 0]}],"
                    " 'film': {'frames': 6, 'fps': 12.5, 'tracks': {"
                    "  'objects.tile.position': [[0, [-2, -1, 0]], [0.32, [2, 1, 0]]],"
                    "  'materials.m.params.grey': [[0, 0.1], [0.16, 0.3], [0.24, 0.8]]}},"
                    " 'checks': [%s]}",
                    checks));
}

// An APNG reader from the specification, with nothing of the writer's or of libpng.
typedef struct player {
    uint8_t canvas[HEIGHT][WIDTH][3];
    uint32_t sequence, frames, region[4]; // width, height, x, y
    uint8_t data[8192];
    size_t size;
} player;

static uint32_t word_at(const uint8_t *at)
{
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

static void expect_canvas_is(const player *self, const char *name)
{
    plumb_image *image = open_image(scratch_path(name));
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
        cr_assert_arr_eq(self->canvas[i / WIDTH][i % WIDTH], (uint8_t *)image->pixels + 4 * i, 3,
                         "%s, pixel %zu", name, i);
    }
    plumb_image_destroy(image);
}

static void show_frame(player *self)
{
    uint8_t rows[HEIGHT * (1 + 3 * WIDTH)];
    const size_t stride = 1 + (size_t)3 * self->region[0];
    uLongf size = sizeof rows;
    cr_assert_eq(uncompress(rows, &size, self->data, self->size), Z_OK);
    cr_assert_eq(size, stride * self->region[1]);
    for (size_t y = 0; y < self->region[1]; y++) {
        uint8_t *row = rows + y * stride;
        cr_assert(row[0] == 0 || row[0] == 2, "this reader knows the filters None and Up");
        for (size_t i = 1; row[0] == 2 && y > 0 && i < stride; i++) {
            row[i] = (uint8_t)(row[i] + (row - stride)[i]);
        }
        memcpy(self->canvas[self->region[3] + y][self->region[2]], row + 1, stride - 1);
    }
    self->size = 0;
    expect_canvas_is(self, format_text("out/frame-%05u.png", self->frames - 1));
}

static void read_control(player *self, const uint8_t *data)
{
    for (size_t i = 0; i < 4; i++) {
        self->region[i] = word_at(data + 4 * i);
    }
    cr_assert(self->region[0] > 0 && self->region[0] + self->region[2] <= WIDTH);
    cr_assert(self->region[1] > 0 && self->region[1] + self->region[3] <= HEIGHT);
    cr_assert(self->frames > 0 || (self->region[0] == WIDTH && self->region[1] == HEIGHT));
    cr_expect_eq((data[16] << 8 | data[17]) * 12.5, data[18] << 8 | data[19]);
    cr_expect(data[20] == 0 && data[21] == 0, "it neither disposes nor blends");
    self->frames++;
}

static void read_chunk(player *self, const char *type, const uint8_t *data, size_t size)
{
    if (type[0] == 'f') {
        cr_assert_eq(word_at(data), self->sequence++);
        data += 4;
        size -= 4;
    }
    if (strcmp(type + 2, "AT") == 0) {
        cr_assert_eq(type[0] == 'I', self->frames == 1);
        memcpy(self->data + self->size, data, size);
        self->size += size;
    } else if (self->size > 0) {
        show_frame(self);
    }
    if (strcmp(type, "fcTL") == 0) {
        cr_assert_eq(size, 22);
        read_control(self, data);
    }
    if (strcmp(type, "acTL") == 0) {
        cr_expect(size == 8 && word_at(data) == FRAMES && word_at(data + 4) == 0);
    }
}

Test(film, the_animation_plays_the_numbered_frames)
{
    write_scene("");
    expect_said(run_plumbline("film a.scene.json -o out --json"), 0, "\"frames\": 6");
    size_t size = 0;
    const uint8_t *file = (const uint8_t *)read_test_file(scratch_path("out/film.png"), &size);
    cr_assert_arr_eq(file, "\x89PNG\r\n\x1a\n", 8);
    player self = {0};
    const char *order = "";
    for (const uint8_t *at = file + 8; at < file + size; at += word_at(at) + 12) {
        const char *type = format_text("%.4s", (const char *)at + 4);
        cr_assert_eq(crc32(0, at + 4, word_at(at) + 4), word_at(at + 8 + word_at(at)));
        read_chunk(&self, type, at + 8, word_at(at));
        order = format_text("%s%s ", order, type);
    }
    cr_expect_str_eq(order, "IHDR acTL fcTL IDAT fcTL fdAT fcTL fdAT fcTL fdAT fcTL fdAT fcTL fdAT "
                            "IEND ");
    cr_expect(self.region[0] == 1 && self.region[1] == 1, "a frame that repeats costs one pixel");
}

Test(film, a_frame_drawn_alone_is_that_frame_of_the_film)
{
    write_scene("");
    expect_said(run_plumbline("film a.scene.json -o out/"), 0, "out/film.png: 6 frames");
    expect_said(run_plumbline("render a.scene.json --frame 3 -o alone.png"), 0, "");
    expect_said(run_plumbline("diff alone.png out/frame-00003.png"), 0, "");
    expect_said(run_plumbline("diff alone.png out/frame-00004.png"), 1, "");
    expect_said(run_plumbline("stats a.scene.json --frame 1 --value level"), 0, "0.2");
}

Test(film, a_failure_part_way_keeps_the_old_animation)
{
    write_scene("");
    scratch_write("old.png", "old");
    expect_said(run_plumbline("film a.scene.json -o old.png "
                              "--set 'film.tracks={\"camera.fov\": [[0, 10], [0.32, -10]]}'"),
                2, "frame 2: ");
    cr_expect_str_eq(read_test_file(scratch_path("old.png"), NULL), "old");
    cr_expect_str_eq(run_shell("ls -A | grep tmp").out, "");
}

Test(film, a_frame_that_cannot_load_leaves_an_earlier_film_whole)
{
    write_scene("");
    expect_said(run_plumbline("film a.scene.json -o out"), 0, "6 frames");
    run_shell("cp -r out kept");
    expect_said(run_plumbline("film a.scene.json -o out "
                              "--set 'film.tracks={\"camera.fov\": [[0, 10], [0.32, -10]]}'"),
                2, "frame 2: ");
    cr_expect_eq(run_shell("diff -r out kept").status, 0);
}

Test(film, spares_a_picture_that_only_a_later_frame_reads)
{
    write_scene("");
    expect_said(run_plumbline("film a.scene.json -o out"), 0, "6 frames");
    run_shell("cp -r out kept");
    expect_said(run_plumbline(
                    "film a.scene.json -o out --set materials.tv=display --set "
                    "'film.tracks={\"materials.tv.params.picture\": {\"interpolation\": "
                    "\"step\", \"keys\": [[0, \"test_card\"], [0.25, \"out/frame-00001.png\"]]}}'"),
                2, "is an input of frame 4");
    cr_expect_eq(run_shell("diff -r out kept").status, 0);
}

Test(film, a_private_file_that_is_replaced_stays_private)
{
    write_scene("");
    run_shell("touch old.png && chmod 600 old.png");
    expect_said(run_plumbline("film a.scene.json -o old.png"), 0, "6 frames");
    cr_expect_str_eq(run_shell("stat -c %a old.png").out, "600\n");
}

Test(film, never_writes_over_a_picture_that_it_reads)
{
    static const char *const cases[][2] = {{"out/frame-00003.png", "./out/"},
                                           {"out/film.png", "out/../out/film.png"}};
    write_scene("");
    expect_said(run_plumbline("film a.scene.json -o out"), 0, "6 frames");
    run_shell("cp -r out kept");
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        expect_said(run_plumbline("film a.scene.json --set 'materials.tv={\"shader\": \"display\","
                                  " \"params\": {\"picture\": \"%s\"}}' --size 9x9 -o %s",
                                  cases[i][0], cases[i][1]),
                    2, "is an input");
        cr_expect_eq(run_shell("diff -r out kept").status, 0);
    }
}

Test(film, leaves_nothing_in_the_context_for_each_frame)
{
    const plumb_shot *shot = load_shot(
        "{'size': [8, 8], 'objects': [{'mesh': 'box', 'material': {'shader': 'display',"
        " 'params': {'picture': {'text': ''}}}}], 'film': {'frames': 20, 'fps': 1, 'tracks':"
        " {'objects.0.mesh.size': [[0, [1, 1, 1]], [20, [2, 2, 2]]],"
        "  'objects.0.material.params.picture.text': [[0, 'a'], [5, 'b'], [9, 'c']]}}}",
        NULL);
    const plumb_assets *assets = &test_context()->assets;
    const size_t kept = assets->shapes.made.count + assets->textures.made.count;
    cr_assert_eq(plumb_film_write(test_context(), shot, &(plumb_film_options){0}, NULL, NULL),
                 PLUMB_OK);
    cr_expect_eq(assets->shapes.made.count + assets->textures.made.count, kept);
}

Test(film, mistakes_are_named)
{
    write_scene("");
    expect_said(run_plumbline("film a.scene.json -o out --set film=null"), 2, "has no \"film\"");
    expect_said(run_plumbline("film a.scene.json -o out.mp4"), 2, ".png");
    expect_said(run_plumbline("film a.scene.json -o out --frame 2"), 2, "render draws one");
    expect_said(run_plumbline("render a.scene.json -o a.png --frame 1x"), 2, "--frame 1x");
    expect_said(run_plumbline("test . --frame 1"), 2, "shots");
    expect_said(run_plumbline("film a.scene.json -o out"), 0, "");
    expect_said(run_plumbline("film a.scene.json -o out --set film.frames=4"), 2, "longer film");
}

Test(film_checks, the_film_command_holds_every_frame_to_a_plain_check)
{
    write_scene("{'value': 'level', 'max': 0.25}");
    expect_said(run_plumbline("stats a.scene.json --checks"), 0, "ok");
    expect_said(run_plumbline("film a.scene.json -o a.png"), 1, "frame 2: level is 0.3");
    cr_expect(scratch_has("a.png"));
}

Test(film_checks, test_runs_them_over_the_frames_that_they_name)
{
    static const struct {
        const char *bounds;
        int status;
        const char *wanted;
    } cases[] = {
        {"'max': 0.5, 'frames': 'all'", 1, "frame 3: level is 0.8"},
        {"'max': 0.5, 'frames': [0, 2]", 0, ""},
        {"'min': 0.5, 'frames': [3, null]", 0, ""},
        {"'change': {'mean': 0.2}", 1, "frame 3: the mean of level went from 0.3 to 0.8"},
        {"'change': {'max': 0.2}, 'by': 'object'", 1, "frame 3: object tile: the max of level"},
        {"'change': {'mean': 0.11}, 'frames': [0, 2]", 0, ""},
        {"'change': {'mean': 0.51, 'pixels': 0}", 0, ""},
        {"'change': {'mean': 1}, 'frames': [2, 2]", 1, "no two frames"},
    };
    write_scene("");
    expect_said(run_plumbline("approve ."), 0, "");
    for (size_t i = 0; i < PLUMB_COUNT(cases); i++) {
        write_scene(format_text("{'value': 'level', %s}", cases[i].bounds));
        expect_said(run_plumbline("test ."), cases[i].status, cases[i].wanted);
    }
    write_scene("{'value': 'level', 'change': {'mean': 1}}");
    expect_said(run_plumbline("stats a.scene.json --checks"), 0, "change is 0.5, at frame 3");
    expect_said(run_plumbline("stats a.scene.json --checks --set film=null"), 2,
                "need a scene with");
}
