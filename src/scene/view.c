// The debug view that a shot shows.
#include "scene/loading.h"

#include <string.h>

const char *plumb_read_view_key(plumb_loading *loading, const plumb_node *node)
{
    if (!json_is_number(node->json)) {
        return plumb_read_string(node, NULL);
    }
    const int number = (int)plumb_read_integer(node, 0, INT32_MAX, 0);
    return plumb_node_need(node, plumb_arena_format(&loading->shot->arena, "%d", number));
}

void plumb_load_view(plumb_loading *loading)
{
    const plumb_node *node = PLUMB_AT(loading->root, "view");
    const char *key = plumb_read_view_key(loading, node);
    plumb_shot *shot = loading->shot;
    if (key && strcmp(key, "0") != 0 &&
        plumb_debug_view_find(&shot->frame, key, &shot->view, &node->source->cause) != PLUMB_OK) {
        plumb_node_check(node, PLUMB_ERROR_INPUT);
    }
}
