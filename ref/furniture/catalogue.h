// Every model.
#ifndef PLUMB_REF_FURNITURE_CATALOGUE_H
#define PLUMB_REF_FURNITURE_CATALOGUE_H

#include "furniture/model.h"

// clang-format off
#define PLUMB_EACH_MODEL(X) \
    X(armchair) X(barrel) X(bed) X(bin) X(bookcase) X(books) X(camera) X(candlestick) X(carpet) \
    X(chair) X(closet) X(coat_stand) X(coffee_table) X(computer) X(couch) X(counter) X(crate) \
    X(cubicle) X(desk) X(dresser) X(drill_press) X(drip_stand) X(dumpster) X(engine) \
    X(extinguisher) X(filing_cabinet) X(fireplace) X(fish_tank) X(floor_lamp) X(fountain) \
    X(handrail) X(hospital_bed) X(hutch) X(kitchen_sink) X(lathe) X(lift_buttons) X(light_switch) \
    X(long_clock) X(mantel_clock) X(microwave) X(mirror) X(nightstand) X(office_chair) X(outlet) \
    X(path) X(piano) X(picture) X(plant) X(quilted_bed) X(range) X(refrigerator) X(rug) X(sacks) \
    X(shelves) X(shower_tub) X(side_table) X(single_bed) X(sink) X(stool) X(stove) X(table) \
    X(table_lamp) X(tall_table) X(toilet) X(tool_rack) X(towel_rail) X(trunk) X(tub) X(tv) \
    X(tv_table) X(vase) X(vent) X(wall_cupboard) X(wall_tv) X(workbench)
// clang-format on

#define PLUMB_DECLARE_MODEL(name) extern const plumb_furniture_model plumb_model_##name;
PLUMB_EACH_MODEL(PLUMB_DECLARE_MODEL)

// In the order of plumb_model_names; it ends at NULL.
extern const plumb_furniture_model *const plumb_models[];

#endif
