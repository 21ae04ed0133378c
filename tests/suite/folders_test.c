#include "base/folders.h"
#include "support/scratch.h"

#include <criterion/criterion.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *listing(const char *name, bool deep)
{
    plumb_arena arena = {0};
    plumb_path_list files;
    plumb_error err;
    const bool listed =
        plumb_folder_list(&arena, scratch_path(name), deep, &files, &err) == PLUMB_OK;
    const char *text = listed ? "" : format_text("error: %s", err.message);
    for (size_t i = 0; listed && i < files.count; i++) {
        text = format_text("%s%s ", text, files.items[i]);
    }
    plumb_arena_free(&arena);
    return text;
}

static void link_to(const char *target, const char *name)
{
    cr_assert(symlink(target, scratch_path(name)) == 0);
}

Test(folders, files_come_in_byte_order_hidden_ones_too)
{
    scratch_write("top/b", "");
    scratch_write("top/a/z", "");
    scratch_write("top/.hidden/C", "");
    cr_expect_str_eq(listing("top", true), ".hidden/C a/z b ");
    cr_expect_str_eq(listing("top/", false), "b ");
}

Test(folders, loops_and_second_ways_in_add_nothing)
{
    scratch_write("top/real/file", "");
    scratch_write("neighbour", "");
    link_to(".", "top/self");
    link_to("..", "top/real/up");
    link_to("..", "top/above");
    link_to("real", "top/alias");
    cr_expect_str_eq(listing("top", true), "real/file ");
}

Test(folders, a_folder_outside_is_entered_once)
{
    scratch_write("outside/inner/one", "");
    scratch_write("outside/two", "");
    link_to("../outside/inner", "top/a");
    link_to("../outside", "top/b");
    link_to("../outside", "top/c");
    link_to("../top", "outside/back");
    cr_expect_str_eq(listing("top", true), "a/one b/two ");
}

Test(folders, a_link_that_leads_nowhere_is_listed)
{
    link_to("nothing", "top/dangling");
    link_to("knot", "top/knot");
    cr_expect_str_eq(listing("top", true), "dangling knot ");
}

Test(folders, an_unreadable_folder_is_an_error)
{
    const uid_t user = geteuid(), nobody = 65534;
    scratch_write("top/locked/file", "");
    const char *locked = scratch_path("top/locked");
    cr_assert(chmod(scratch_folder(), 0755) == 0 && chmod(scratch_path("top"), 0755) == 0);
    // Without the right to read it, and without the right to look up what it lists.
    for (mode_t mode = 0; mode <= 0444; mode += 0444) {
        cr_assert(chmod(locked, mode) == 0);
        // Root may read anything.
        if (user == 0 && seteuid(nobody) != 0) {
            cr_skip_test("this process cannot stop being root");
        }
        const char *text = listing("top", true);
        cr_assert(seteuid(user) == 0 && chmod(locked, 0755) == 0);
        cr_expect(strstr(text, "error: ") && strstr(text, "top/locked/"), "%s", text);
    }
}
