// A model's table, as one variant has it: which solids, how many copies, and in what colours.
#include "furniture/model.h"

// Each has the old ones, then the modern.
static const uint32_t woods[2][4] = {{0x6e3f28, 0x7d5433, 0x5c3a2a, 0x8a5f38},
                                     {0xa87c4f, 0x8a5a38, 0x6a4a36, 0xb8946a}};
static const uint32_t cloths[2][8] = {
    {0x8a2f32, 0x3f6248, 0x3b5078, 0xa67c38, 0x74384f, 0x9a5234, 0x38646a, 0x7c3a2e},
    {0x44679a, 0xb06a3a, 0x3d4148, 0x4f8490, 0x5f7fae, 0x8a8478, 0x934444, 0x66805a}};
static const uint32_t accents[8] = {0x9c3a34, 0xc59a48, 0x34507c, 0x4e7450,
                                    0xb8766a, 0x6c4068, 0xcfc2a0, 0x5a3828};

static const uint32_t fixed_paints[PAINT_COUNT] = {
    [PAINT_WHITE] = 0xeeeeea,   [PAINT_LINEN] = 0xe2dccb,     [PAINT_CREAM] = 0xdcc9a0,
    [PAINT_BLACK] = 0x1a1a1c,   [PAINT_IRON] = 0x3a3c40,      [PAINT_STEEL] = 0xaab0b6,
    [PAINT_GREY] = 0x848a92,    [PAINT_GOLD] = 0xc09a44,      [PAINT_STONE] = 0xbdb6a8,
    [PAINT_BRICK] = 0x8a4632,   [PAINT_CLAY] = 0xb4663e,      [PAINT_DEAL] = 0xb48f5c,
    [PAINT_SACKING] = 0x9a7f55, [PAINT_RED] = 0xb82420,       [PAINT_ORANGE] = 0xf07c1c,
    [PAINT_GREEN] = 0x3f7a45,   [PAINT_ENAMEL] = 0x2f5644,    [PAINT_BLUE] = 0x2f5cae,
    [PAINT_SKY] = 0xa4c4d6,     [PAINT_PINK_TILE] = 0xdfa4a2, [PAINT_BROWN_TILE] = 0x96683f,
    [PAINT_WATER] = 0x4aa4c8,   [PAINT_FLAME] = 0xffd860,     [PAINT_EMBER] = 0xf2701c,
    [PAINT_WEAVE] = 0x96503c,   [PAINT_QUILT] = 0xbfa08c,     [PAINT_SCREEN] = 0x4f86b8,
};

static uint32_t paint_code(plumb_solid_paint paint, int32_t variant, uint32_t luck)
{
    const int modern = variant & PLUMB_STYLE_MODERN;
    switch (paint) {
    case PAINT_WOOD:
    case PAINT_DARK_WOOD:
    case PAINT_PALE_WOOD:
        return woods[modern][plumb_style_field(variant, PLUMB_STYLE_WOOD)];
    case PAINT_CLOTH:
    case PAINT_PALE_CLOTH:
        return cloths[modern][plumb_style_field(variant, PLUMB_STYLE_CLOTH)];
    case PAINT_ACCENT:
        return accents[plumb_style_field(variant, PLUMB_STYLE_ACCENT)];
    case PAINT_MIXED:
        return accents[luck % 8];
    case PAINT_LEAF:
        return plumb_style_field(variant, PLUMB_STYLE_STATE) >= PLUMB_DECAYED ? 0x6f5a30 : 0x42803a;
    case PAINT_METAL:
        return fixed_paints[modern ? PAINT_STEEL : PAINT_GOLD];
    default:
        return fixed_paints[paint];
    }
}

static float paint_strength(plumb_solid_paint paint)
{
    if (paint == PAINT_DARK_WOOD) {
        return 0.55f;
    }
    return paint == PAINT_PALE_WOOD || paint == PAINT_PALE_CLOTH ? 1.35f : 1;
}

static plumb_vec4 paint_color(plumb_solid_paint paint, int32_t variant, uint32_t luck, float shade)
{
    static const float dust_by_state[] = {0, 0.15f, 0.45f, 0.65f};
    static const plumb_vec3 dust = {0.06f, 0.05f, 0.035f};
    const float dusty = dust_by_state[plumb_style_field(variant, PLUMB_STYLE_STATE)];
    const uint32_t code = paint_code(paint, variant, luck);
    const plumb_vec3 fresh = {plumb_srgb_to_linear((float)(code >> 16) / 255),
                              plumb_srgb_to_linear((float)(code >> 8 & 255) / 255),
                              plumb_srgb_to_linear((float)(code & 255) / 255)};
    const plumb_vec3 color =
        plumb_vec3_add(plumb_vec3_scale(fresh, paint_strength(paint) * shade * (1 - dusty)),
                       plumb_vec3_scale(dust, dusty));
    return (plumb_vec4){color.x, color.y, color.z, paint == PAINT_WATER ? 0.45f : 1};
}

static bool is_shown(const plumb_solid *solid, int32_t variant)
{
    const bool gone_out = solid->paint >= PAINT_FLAME &&
                          plumb_style_field(variant, PLUMB_STYLE_STATE) >= PLUMB_DECAYED;
    const bool drained = solid->shape == SOLID_POOL && !(variant & PLUMB_STYLE_WATER);
    return plumb_era_suits(solid->era, variant) && (variant & solid->when) == solid->when &&
           !(variant & solid->unless) && !gone_out && !drained;
}

static int copies_along(const plumb_solid *solid, int axis)
{
    return solid->copies[axis] ? solid->copies[axis] : 1;
}

static int copies_of(const plumb_solid *solid)
{
    return copies_along(solid, 0) * copies_along(solid, 1) * copies_along(solid, 2);
}

static plumb_lump copy_solid(const plumb_solid *solid, int32_t variant, int copy, uint32_t luck)
{
    const int row = copies_along(solid, 0), stack = copies_along(solid, 1);
    const int place[3] = {copy % row, copy / row % stack, copy / row / stack};
    const plumb_vec3 shift = {solid->step[0] * (float)place[0], solid->step[1] * (float)place[1],
                              solid->step[2] * (float)place[2]};
    const float *span = solid->span;
    float height = span[3] - span[2];
    if (solid->shape == SOLID_BOOK) {
        height *= 0.65f + 0.35f * plumb_random(luck, 1);
    } else if (solid->shape == SOLID_POOL) {
        height *= (float)plumb_style_field(variant, PLUMB_STYLE_WATER) / 3;
    }
    // Tiles, bricks and planks differ a little.
    const float shade = copies_of(solid) > 1 ? 0.85f + 0.15f * plumb_random(luck, 2) : 1;
    return (plumb_lump){
        .shape = solid->shape,
        .axis = solid->axis,
        .low = plumb_vec3_add((plumb_vec3){span[0], span[2], span[4]}, shift),
        .high = plumb_vec3_add((plumb_vec3){span[1], span[2] + height, span[5]}, shift),
        .color = paint_color(solid->paint, variant, luck, shade),
        .part = solid->paint >= PAINT_QUILT,
    };
}

static void reflect(float *low, float *high, float sum)
{
    const float old_low = *low;
    *low = sum - *high;
    *high = sum - old_low;
}

void plumb_model_visit(const plumb_furniture_model *model, int32_t variant,
                       void (*visit)(void *context, const plumb_lump *lump), void *context)
{
    for (uint32_t i = 0; i < model->solid_count; i++) {
        const plumb_solid *solid = &model->solids[i];
        const uint32_t seed = plumb_hash((uint32_t)variant & PLUMB_STYLE_ACCENT, i);
        const int copies = is_shown(solid, variant) ? copies_of(solid) : 0;
        for (int copy = 0; copy < copies; copy++) {
            plumb_lump lump = copy_solid(solid, variant, copy, plumb_hash(seed, (uint32_t)copy));
            for (int z = 0; z <= solid->mirror_z; z++) {
                for (int x = 0; x <= solid->mirror_x; x++) {
                    visit(context, &lump);
                    if (solid->mirror_x) {
                        reflect(&lump.low.x, &lump.high.x, 0);
                    }
                }
                reflect(&lump.low.z, &lump.high.z, (float)model->depth);
            }
        }
    }
}

static int32_t fields_of(const plumb_solid *solid)
{
    static const int32_t of_paint[PAINT_COUNT] = {
        [PAINT_WOOD] = PLUMB_STYLE_WOOD,        [PAINT_DARK_WOOD] = PLUMB_STYLE_WOOD,
        [PAINT_PALE_WOOD] = PLUMB_STYLE_WOOD,   [PAINT_CLOTH] = PLUMB_STYLE_CLOTH,
        [PAINT_PALE_CLOTH] = PLUMB_STYLE_CLOTH, [PAINT_ACCENT] = PLUMB_STYLE_ACCENT,
        [PAINT_MIXED] = PLUMB_STYLE_ACCENT,
    };
    return of_paint[solid->paint] | solid->when | solid->unless |
           (solid->shape == SOLID_POOL ? PLUMB_STYLE_WATER : 0);
}

int32_t plumb_model_variant(const plumb_furniture_model *model, int32_t variant)
{
    int32_t used = PLUMB_STYLE_MODERN | PLUMB_STYLE_STATE | PLUMB_STYLE_OVERTURNED;
    for (size_t i = 0; i < model->solid_count; i++) {
        used |= fields_of(&model->solids[i]);
    }
    return variant & used;
}
