#include "city/signs.h"

#include "building/kit.h"

#include <string.h>

// One picture holds every letter, so that any amount of text shares one material. The spaces keep
// neighbours out of the smaller mip levels.
static const char alphabet[] = "0 1 2 3 4 5 6 7 8 9 "
                               "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z "
                               "a b c d e f g h i j k l m n o p q r s t u v w x y z";

// The font's dots.
#define CAPITAL 7.0f
#define PITCH 6.0f
#define MARGIN 2.0f

#define PAINT_DEPTH 0.004f

static json_t *letter_material(const plumb_finish *finish, const plumb_building *building)
{
    (void)building;
    return json_pack("{ss s{s{ss ss ss si sb ss} ss sb sb sf}}", "shader", "standard", "params",
                     "albedo_texture", "text", alphabet, "background", "#ffffff00", "style",
                     "round", "scale", 6, "monospace", true, "wrap", "clamp", "transparency",
                     "blend", "vertex_color_use_as_albedo", true, "unshaded",
                     finish == &plumb_map_letter_finish, "specular", 0.0);
}

static json_t *board_material(const plumb_finish *finish, const plumb_building *building)
{
    (void)building;
    return json_pack("{ss s{sb sb sf}}", "shader", "standard", "params",
                     "vertex_color_use_as_albedo", true, "unshaded", finish == &plumb_map_finish,
                     "specular", 0.2);
}

static const plumb_finish letter_finish = {
    .name = "letters", .shared = true, .casts_no_shadow = true, .material = letter_material};
const plumb_finish plumb_map_letter_finish = {
    .name = "map_letters", .shared = true, .casts_no_shadow = true, .material = letter_material};
static const plumb_finish board_finish = {
    .name = "board", .shared = true, .material = board_material};
const plumb_finish plumb_map_finish = {
    .name = "map", .shared = true, .casts_no_shadow = true, .material = board_material};

static plumb_status generate_letter(const plumb_form *form, plumb_mesh **out, plumb_error *err)
{
    static const uint32_t indices[] = {0, 2, 1, 1, 2, 3};
    const char *found = strchr(alphabet, form->variant);
    const float left = MARGIN - 0.5f + PITCH * (float)(found ? found - alphabet : 0);
    const float width = 2 * MARGIN - 1 + PITCH * (float)(sizeof alphabet - 1);
    PLUMB_TRY(plumb_mesh_create(PLUMB_TRIANGLES, 4, PLUMB_COUNT(indices),
                                PLUMB_MESH_NORMALS | PLUMB_MESH_UVS, out, err));
    plumb_mesh *mesh = *out;
    for (int i = 0; i < 4; i++) {
        const float across = (float)(i & 1), up = (float)(i >> 1);
        mesh->positions[i] = (plumb_vec3){(across - 0.5f) * form->size.x, up * form->size.y, 0};
        mesh->normals[i] = (plumb_vec3){0, 0, 1};
        mesh->uvs[i] = (plumb_vec2){(left + PITCH * across) / width, 1 - up};
    }
    memcpy(mesh->indices, indices, sizeof indices);
    plumb_mesh_update_bounds(mesh);
    return PLUMB_OK;
}

plumb_status plumb_generate_board(const plumb_form *form, plumb_mesh **out, plumb_error *err)
{
    const plumb_vec3 high = {0.5f * form->size.x, form->size.y, 0.5f * form->size.z};
    plumb_kit kit = {0};
    plumb_kit_add_block(&kit, (plumb_block){.low = {-high.x, 0, -high.z}, .high = high});
    return plumb_kit_finish(&kit, out, err);
}

const plumb_piece_kind plumb_letter_piece = {
    "letter", PLUMB_PIECE_FITTING, {{&letter_finish, generate_letter}}, {1, 1, 1}};
const plumb_piece_kind plumb_board_piece = {
    "board", PLUMB_PIECE_FITTING, {{&board_finish, plumb_generate_board}}, {0.1f, 0.33f, 0.77f}};

static plumb_piece moved(plumb_piece piece, float right, float up, float out)
{
    piece.position =
        plumb_vec3_add(piece.position, plumb_turn((plumb_vec3){right, up, out}, piece.yaw));
    return piece;
}

void plumb_add_text(plumb_building *building, plumb_piece like, const char *text, float height)
{
    const float dot = height / CAPITAL, first = 0.5f * (1 - (float)strlen(text));
    like.kind = &plumb_letter_piece;
    like.form.size = (plumb_vec3){PITCH * dot, (CAPITAL + 2 * MARGIN) * dot, 0};
    for (size_t i = 0; text[i]; i++) {
        if (text[i] != ' ' && strchr(alphabet, text[i])) {
            like.form.variant = (unsigned char)text[i];
            plumb_add_piece(building,
                            moved(like, (first + (float)i) * PITCH * dot, -MARGIN * dot, 0));
        }
    }
}

static void add_board(plumb_building *building, plumb_piece like, plumb_vec3 size)
{
    like.kind = &plumb_board_piece;
    like.form = (plumb_form){size, 0};
    plumb_add_piece(building, like);
}

void plumb_add_plate(plumb_building *building, plumb_piece like, plumb_vec3 size, const char *text,
                     plumb_vec4 ink)
{
    add_board(building, moved(like, 0, 0, 0.5f * size.z), size);
    like.color = ink;
    plumb_add_text(building, moved(like, 0, 0.2f * size.y, size.z + PAINT_DEPTH), text,
                   0.6f * size.y);
}

void plumb_add_hospital_sign(plumb_building *building, plumb_vec3 foot, float yaw)
{
    const plumb_vec4 white = {1, 1, 1, 1}, steel = {0.25f, 0.26f, 0.28f, 1};
    const float depth = 0.08f;
    plumb_piece like = {.position = foot, .yaw = yaw, .color = steel, .room = PLUMB_OUTDOORS};
    for (int side = -1; side <= 1; side += 2) {
        add_board(building, moved(like, 0.42f * (float)side, 0, 0),
                  (plumb_vec3){0.06f, 0.6f, 0.06f});
    }
    like.color = PLUMB_HOSPITAL_BLUE;
    add_board(building, moved(like, 0, 0.6f, 0), (plumb_vec3){1.125f, 1.2f, depth});
    like.color = white;
    // The H is three bars, since the font's is too thin to read from across a street.
    for (int side = -1; side <= 1; side += 2) {
        add_board(building, moved(like, 0.22f * (float)side, 1, 0),
                  (plumb_vec3){0.15f, 0.68f, depth + 0.02f});
    }
    add_board(building, moved(like, 0, 1.27f, 0), (plumb_vec3){0.29f, 0.14f, depth + 0.02f});
    for (int face = 0; face < 2; face++) {
        like.yaw = yaw + 180 * (float)face;
        plumb_add_text(building, moved(like, 0, 0.73f, 0.5f * depth + PAINT_DEPTH), "Hospital",
                       0.15f);
    }
}
