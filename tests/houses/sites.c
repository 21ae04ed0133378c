#include "sites.h"

#include "kit/holes.h"

#include <criterion/criterion.h>
#include <math.h>

plumb_building empty_site(void)
{
    static plumb_arena arena;
    return (plumb_building){.arena = &arena, .storey_height = 3};
}

plumb_building designed(uint32_t seed, plumb_state state)
{
    plumb_building building = empty_site();
    building.kind = seed % 3;
    building.seed = seed;
    building.state = state;
    plumb_design_house(&building);
    cr_assert_not(building.out_of_memory || building.lacks_a_hole);
    return building;
}

size_t count_pieces(const plumb_building *building, const plumb_piece_kind *kind)
{
    size_t count = 0;
    for (size_t i = 0; i < building->pieces.count; i++) {
        count += building->pieces.items[i].kind == kind;
    }
    return count;
}

plumb_mesh *mesh_of(const plumb_piece_kind *kind, plumb_form form)
{
    plumb_mesh *mesh = NULL;
    cr_assert_eq(kind->parts[0].generate(&form, &mesh, NULL), PLUMB_OK, "%s", kind->name);
    return mesh;
}

bool is_solid_at(const plumb_piece *piece, plumb_vec3 point)
{
    const plumb_vec3 size = piece->form.size;
    if (point.y < piece->position.y || point.y > piece->position.y + size.y) {
        return false;
    }
    const plumb_vec3 at = plumb_turn(plumb_vec3_sub(point, piece->position), -piece->yaw);
    bool solid = fabsf(at.x) <= 0.5f * size.x && fabsf(at.z) <= 0.5f * size.z;
    plumb_hole holes[PLUMB_MOST_HOLES];
    for (int i = solid ? plumb_piece_holes(piece, holes) : 0; i-- > 0;) {
        solid &= at.x < holes[i].low.x || at.x > holes[i].high.x || at.y < holes[i].low.y ||
                 at.y > holes[i].high.y;
    }
    return solid;
}
