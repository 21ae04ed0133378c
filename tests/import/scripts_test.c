// The scripts that run in Godot name keys that the C names too. These hold the two together.
#include "scene/keys.h"
#include "support/scratch.h"

#include <criterion/criterion.h>
#include <string.h>

#define ADD_ON PLUMB_SOURCE_DIR "/addons/plumbline/"
#define BACK_END PLUMB_SOURCE_DIR "/src/gpu/godot/project/"

// The text of a file from `start` up to `end`.
static const char *passage(const char *path, const char *start, const char *end)
{
    const char *from = strstr(read_test_file(path, NULL), start);
    const char *to = from ? strstr(from, end) : NULL;
    cr_assert_not_null(to, "%s lacks %s", path, start);
    return format_text("%.*s", (int)(to - from), from);
}

static const char *quoted_list(const char *const *keys)
{
    const char *text = "";
    for (; *keys; keys++) {
        text = format_text("%s \"%s\"", text, *keys);
    }
    return text;
}

// Each string that follows `mark` in `part` is a string in `whole`.
static void expect_strings_in(const char *part, const char *mark, const char *whole)
{
    const char *opening = format_text("%s\"", mark);
    int count = 0;
    for (const char *at = part; (at = strstr(at, opening)); count++) {
        at += strlen(opening);
        const int length = (int)strcspn(at, "\"");
        const char *name = format_text("\"%.*s\"", length, at);
        cr_expect(length == 0 || strstr(whole, name), "%s is not in:\n%s", name, whole);
        at += length + 1;
    }
    cr_expect_gt(count, 0);
}

static void expect_same_strings(const char *a, const char *b)
{
    expect_strings_in(a, "", b);
    expect_strings_in(b, "", a);
}

Test(scripts, a_decal_has_the_keys_of_the_loader)
{
    expect_same_strings(quoted_list(plumb_decal_keys),
                        format_text("%s%s", passage(ADD_ON "setting.gd", "const DECAL_KEYS", "\n]"),
                                    passage(BACK_END "decals.gd", "const OTHER_KEYS", "\n}")));
}

Test(scripts, so_does_fog)
{
    const char *keys = quoted_list(plumb_fog_keys);
    expect_same_strings(keys,
                        format_text("%s \"enabled\" \"mode\" \"density\"",
                                    passage(ADD_ON "environment.gd", "const FOG_KEYS", "\n]")));
    expect_same_strings(
        keys, format_text("%s \"enabled\" \"mode\" \"light_color\"",
                          passage(BACK_END "environment.gd", "const FOG_NUMBERS", "\n]")));
}

Test(scripts, the_add_on_writes_the_properties_that_a_tres_file_may_have)
{
    const char *read =
        passage(PLUMB_SOURCE_DIR "/src/assets/tres/standard.c", "properties[]", "\n};");
    const char *written = passage(ADD_ON "standard.gd", "const WRITTEN", "\n}");
    const char *renamed = passage(ADD_ON "standard.gd", "const RENAMED", "\n}");
    expect_strings_in(written, "", read);
    expect_strings_in(renamed, "", read);
    expect_strings_in(read, ".key = ", written);
    expect_strings_in(read, ".needs = ", written);
    expect_strings_in(read, ".param = ", renamed);
}
