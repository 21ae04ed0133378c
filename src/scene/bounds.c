#include "scene/bounds.h"

static void add_point(plumb_bounds *bounds, plumb_vec3 point)
{
    if (!bounds->filled) {
        *bounds = (plumb_bounds){true, point, point};
    }
    bounds->low = plumb_vec3_lesser(point, bounds->low);
    bounds->high = plumb_vec3_greater(point, bounds->high);
}

void plumb_bounds_add_box(plumb_bounds *bounds, const plumb_bounds *box,
                          const plumb_mat4 *transform)
{
    for (int i = 0; box->filled && i < 8; i++) {
        const plumb_vec3 corner = {i & 1 ? box->high.x : box->low.x,
                                   i & 2 ? box->high.y : box->low.y,
                                   i & 4 ? box->high.z : box->low.z};
        add_point(bounds, plumb_mat4_point(transform, corner));
    }
}

void plumb_bounds_add_mesh(plumb_bounds *bounds, const plumb_mesh *mesh,
                           const plumb_instance *instances, size_t instance_count)
{
    if (!instances) {
        add_point(bounds, mesh->low);
        add_point(bounds, mesh->high);
        return;
    }
    const plumb_bounds box = {true, mesh->low, mesh->high};
    for (size_t i = 0; i < instance_count; i++) {
        plumb_bounds_add_box(bounds, &box, &instances[i].transform);
    }
}

plumb_vec3 plumb_bounds_center(const plumb_bounds *bounds)
{
    return plumb_vec3_scale(plumb_vec3_add(bounds->low, bounds->high), 0.5f);
}

plumb_vec3 plumb_bounds_extent(const plumb_bounds *bounds)
{
    return plumb_vec3_scale(plumb_vec3_sub(bounds->high, bounds->low), 0.5f);
}
