// An attribution in words.
#include "judge/blame.h"
#include "judge/words.h"

enum {
    MOST_NAMED = 8,
    MOST_IN_A_SENTENCE = 3,
};

static void add_sight(plumb_words *words, const plumb_share *object)
{
    if (object->through) {
        plumb_words_add(words, ", seen through ");
        plumb_words_add_name(words, object->through);
    }
    if (object->opening) {
        plumb_words_add(words, "%s an opening in ", object->through ? " and" : ", seen through");
        plumb_words_add_name(words, object->opening);
    }
}

static void add_where(plumb_words *words, const plumb_attribution *all)
{
    const plumb_shares *objects = &all->objects;
    if (objects->changed == 1) {
        plumb_words_add(words, all->pixels == 1 ? "on " : "all on ");
        plumb_words_add_name(words, objects->items[0].name);
        add_sight(words, &objects->items[0]);
        return;
    }
    const size_t named = objects->changed > MOST_IN_A_SENTENCE ? 2 : objects->changed;
    size_t rest = all->pixels;
    for (size_t i = 0; i < named; i++) {
        plumb_words_add(words, "%s%zu on ", plumb_words_joint(i, objects->changed),
                        objects->items[i].pixels);
        plumb_words_add_name(words, objects->items[i].name);
        rest -= objects->items[i].pixels;
    }
    if (rest > 0) {
        plumb_words_add(words, " and %zu on %zu other objects", rest, objects->changed - named);
    }
}

static void add_changed(plumb_words *words, const plumb_shares *shares, bool are_roles)
{
    for (size_t i = 0; i < shares->changed && i < MOST_NAMED; i++) {
        plumb_words_add(words, "%s%s", i ? ", " : "", are_roles ? shares->items[i].name : "");
        if (!are_roles) {
            plumb_words_add_name(words, shares->items[i].name);
        }
        plumb_words_add(words, " (%zu of %zu", shares->items[i].pixels, shares->items[i].visible);
        add_sight(words, &shares->items[i]);
        plumb_words_add(words, ")");
    }
    if (shares->changed > MOST_NAMED) {
        plumb_words_add(words, " and %zu more", shares->changed - MOST_NAMED);
    }
}

void plumb_add_untouched_objects(plumb_words *words, const plumb_shares *objects, size_t most)
{
    const size_t count = objects->count - objects->changed;
    const size_t named = count > most ? most - 1 : count;
    for (size_t i = 0; i < named; i++) {
        plumb_words_add(words, "%s", plumb_words_joint(i, count));
        plumb_words_add_name(words, objects->items[objects->changed + i].name);
    }
    if (named < count) {
        plumb_words_add(words, " and %zu other objects", count - named);
    }
}

void plumb_add_untouched_roles(plumb_words *words, const plumb_shares *roles)
{
    const size_t count = roles->count - roles->changed;
    for (size_t i = 0; i < count; i++) {
        plumb_words_add(words, "%s%s%s%s", i ? "" : "role", i || count == 1 ? "" : "s",
                        i ? plumb_words_joint(i, count) : " ",
                        roles->items[roles->changed + i].name);
    }
}

static void add_untouched(plumb_words *words, const plumb_attribution *all)
{
    plumb_add_untouched_objects(words, &all->objects, MOST_NAMED);
    if (words->text.count > 0 && all->roles.count > all->roles.changed) {
        plumb_words_add(words, "; ");
    }
    plumb_add_untouched_roles(words, &all->roles);
}

static void add_patches(plumb_words *words, const plumb_attribution *all)
{
    for (size_t i = 0; i < all->patch_count; i++) {
        const plumb_region box = all->patches[i].box;
        plumb_words_add(words, "%s%dx%d at (%d, %d)", i ? ", " : "", box.width, box.height, box.x,
                        box.y);
    }
}

// "%f" would follow the locale.
static void add_flip(plumb_words *words, double flip)
{
    const long millionths = (long)(flip * 1e6 + 0.5);
    plumb_words_add(words, "%ld.%06ld", millionths / 1000000, millionths % 1000000);
}

plumb_status plumb_attribution_word(plumb_arena *arena, plumb_attribution *attribution,
                                    plumb_error *err)
{
    static const char *const labels[] = {"objects",   "materials", "roles",
                                         "untouched", "regions",   "FLIP"};
    plumb_words where = {.arena = arena};
    plumb_words lines[] = {where, where, where, where, where, where};
    add_where(&where, attribution);
    add_changed(&lines[0], &attribution->objects, false);
    add_changed(&lines[1], &attribution->materials, false);
    add_changed(&lines[2], &attribution->roles, true);
    add_untouched(&lines[3], attribution);
    add_patches(&lines[4], attribution);
    add_flip(&lines[5], attribution->flip);
    attribution->where = plumb_words_text(&where);
    bool whole = !where.failed;
    for (size_t i = 0; i < PLUMB_COUNT(labels); i++) {
        whole = whole && !lines[i].failed;
        if (lines[i].text.count > 0) {
            attribution->lines[attribution->line_count++] =
                (struct plumb_attribution_line){labels[i], plumb_words_text(&lines[i])};
        }
    }
    return whole ? PLUMB_OK : PLUMB_FAIL_MEMORY(err);
}
