#include "scene/drawn.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_RECENT_PIXELS = 1 << 24
};

bool plumb_pointer_set_add(plumb_arena *arena, plumb_pointer_set *set, const void *item)
{
    for (size_t i = 0; i < set->count; i++) {
        if (set->items[i] == item) {
            return true;
        }
    }
    const void **added = PLUMB_APPEND(arena, set);
    if (added) {
        *added = item;
    }
    return added;
}

static bool join_sets(plumb_arena *arena, plumb_pointer_set *to, const plumb_pointer_set *from)
{
    bool whole = true;
    for (size_t i = 0; i < from->count && whole; i++) {
        whole = plumb_pointer_set_add(arena, to, from->items[i]);
    }
    return whole;
}

bool plumb_origins_join(plumb_arena *arena, plumb_origins *to, const plumb_origins *from)
{
    return join_sets(arena, &to->ports, &from->ports) &&
           join_sets(arena, &to->scenes, &from->scenes);
}

plumb_status plumb_drawing_create(plumb_image *image, plumb_drawing **out, plumb_error *err)
{
    *out = malloc(sizeof **out);
    if (!*out) {
        plumb_image_destroy(image);
        return PLUMB_FAIL_MEMORY(err);
    }
    **out = (plumb_drawing){.image = image, .holders = 1};
    return PLUMB_OK;
}

plumb_drawing *plumb_drawing_hold(plumb_drawing *drawing)
{
    drawing->holders++;
    return drawing;
}

void plumb_drawing_let_go(plumb_drawing *drawing)
{
    if (drawing && --drawing->holders == 0) {
        plumb_image_destroy(drawing->image);
        plumb_arena_free(&drawing->arena);
        free(drawing->key);
        free(drawing);
    }
}

plumb_drawing *plumb_reel_find(const plumb_reel *reel, int frame)
{
    plumb_drawing *drawing = reel->frames[(size_t)frame % PLUMB_COUNT(reel->frames)];
    return drawing && drawing->frame == frame ? drawing : NULL;
}

void plumb_reel_add(plumb_reel *reel, int frame, plumb_drawing *drawing)
{
    plumb_drawing **slot = &reel->frames[(size_t)frame % PLUMB_COUNT(reel->frames)];
    plumb_drawing_let_go(*slot);
    drawing->frame = frame;
    *slot = drawing;
}

static void destroy_reel(void *item)
{
    plumb_reel *reel = item;
    for (size_t i = 0; i < PLUMB_COUNT(reel->frames); i++) {
        plumb_drawing_let_go(reel->frames[i]);
    }
    free(reel);
}

plumb_status plumb_drawings_reel(plumb_drawings *drawings, const char *key, plumb_reel **out,
                                 plumb_error *err)
{
    *out = plumb_cache_find(&drawings->reels, key, strlen(key));
    if (*out) {
        return PLUMB_OK;
    }
    drawings->reels.destroy = destroy_reel;
    *out = calloc(1, sizeof **out);
    return *out ? plumb_cache_add(&drawings->reels, key, strlen(key), *out, err)
                : PLUMB_FAIL_MEMORY(err);
}

static void move_to_front(plumb_drawing **recent, size_t place)
{
    plumb_drawing *moved = recent[place];
    for (; place > 0; place--) {
        recent[place] = recent[place - 1];
    }
    recent[0] = moved;
}

plumb_drawing *plumb_drawings_find(plumb_drawings *drawings, const char *key)
{
    for (size_t i = 0; i < PLUMB_RECENT_DRAWINGS && drawings->recent[i]; i++) {
        if (strcmp(drawings->recent[i]->key, key) == 0) {
            move_to_front(drawings->recent, i);
            return drawings->recent[0];
        }
    }
    return NULL;
}

static void forget_from(plumb_drawings *drawings, size_t place)
{
    for (; place < PLUMB_RECENT_DRAWINGS; place++) {
        plumb_drawing_let_go(drawings->recent[place]);
        drawings->recent[place] = NULL;
    }
}

void plumb_drawings_add(plumb_drawings *drawings, char *key, plumb_drawing *drawing)
{
    size_t kept = 0;
    for (size_t pixels = 0; kept + 1 < PLUMB_RECENT_DRAWINGS && drawings->recent[kept]; kept++) {
        const plumb_image *image = drawings->recent[kept]->image;
        pixels += (size_t)image->width * image->height;
        if (pixels > MOST_RECENT_PIXELS) {
            break;
        }
    }
    forget_from(drawings, kept);
    drawing->key = key;
    drawings->recent[kept] = plumb_drawing_hold(drawing);
    move_to_front(drawings->recent, kept);
}

void plumb_drawings_free(plumb_drawings *drawings)
{
    forget_from(drawings, 0);
    plumb_cache_free(&drawings->reels);
}
