// A judgement as Markdown. Its sentences already hold every user's name in a code span, and there
// are no tables here, since a bar would end a cell even inside one.
#include "judge/markdown.h"

#include "base/files.h"
#include "base/folders.h"
#include "judge/words.h"

#include <string.h>

enum {
    // GitHub refuses a comment of more than 65,536 characters.
    ROOM_FOR_DETAILS = 30000,
    ROOM_FOR_SHOTS = 45000,
    ROOM_FOR_LINES = 55000,
    ROOM_FOR_NOTES = 60000,
    MOST_LISTED = 12,
};

// Takes back what was added since `start`, if it overran the room.
static bool fits(plumb_words *page, size_t start, size_t room)
{
    const bool fitting = page->text.count <= room;
    page->text.count = fitting ? page->text.count : start;
    return fitting;
}

static void add_rest(plumb_words *page, const char *indent, size_t count, size_t shown)
{
    if (count > shown) {
        plumb_words_add(page, "%s- and %zu more\n", indent, count - shown);
    }
}

static void add_details(plumb_words *page, const plumb_judged_shot *shot)
{
    plumb_words_add(page, "  <details><summary>Details</summary>\n\n");
    for (size_t i = 0; i < shot->attribution->line_count; i++) {
        plumb_words_add(page, "  - %s: %s\n", shot->attribution->lines[i].label,
                        shot->attribution->lines[i].text);
    }
    for (size_t i = 0; i < shot->input_count && i < MOST_LISTED; i++) {
        plumb_words_add(page, "%s    - %s\n", i ? "" : "  - inputs:\n", shot->inputs[i].summary);
    }
    add_rest(page, "    ", shot->input_count, MOST_LISTED);
    for (size_t i = 0; i < shot->value_count && i < MOST_LISTED; i++) {
        plumb_words_add(page, "%s    - %s\n", i ? "" : "  - values that moved, first ones first:\n",
                        shot->values[i].summary);
    }
    add_rest(page, "    ", shot->value_count, MOST_LISTED);
    plumb_words_add(page, "\n  </details>\n");
}

static void add_shot(plumb_words *page, const plumb_judged_shot *shot)
{
    plumb_words_add(page, "- **%s** ", plumb_outcome_name(shot->outcome));
    plumb_words_add_name(page, shot->name);
    plumb_words_add(page, ": ");
    if (shot->outcome == PLUMB_OUTCOME_ERROR) {
        plumb_words_add_name(page, shot->headline);
    } else {
        plumb_words_add(page, "%s", shot->headline);
    }
    plumb_words_add(page, "\n");
    const size_t start = page->text.count;
    if (shot->attribution) {
        add_details(page, shot);
        fits(page, start, ROOM_FOR_DETAILS);
    }
}

static void add_shots(plumb_words *page, const plumb_judgement *judgement)
{
    static const plumb_outcome order[] = {PLUMB_OUTCOME_ERROR, PLUMB_OUTCOME_CHANGED,
                                          PLUMB_OUTCOME_RESIZED, PLUMB_OUTCOME_REMOVED,
                                          PLUMB_OUTCOME_ADDED};
    size_t shown = 0;
    for (size_t k = 0; k < PLUMB_COUNT(order); k++) {
        for (size_t i = 0; i < judgement->count; i++) {
            if (judgement->shots[i].outcome == order[k]) {
                const size_t start = page->text.count;
                add_shot(page, &judgement->shots[i]);
                shown += fits(page, start, ROOM_FOR_SHOTS);
            }
        }
    }
    add_rest(page, "", judgement->count - judgement->outcomes[PLUMB_OUTCOME_SAME], shown);
}

static void add_unrun_lines(plumb_words *page, const plumb_judgement *judgement)
{
    size_t shown = 0;
    for (size_t i = 0; i < judgement->unrun_count; i++) {
        const plumb_unrun_line *line = &judgement->unrun_lines[i];
        plumb_words_add(page, "%s", i ? "" : "\n#### Changed lines that no shot runs\n\n");
        const size_t start = page->text.count;
        plumb_words_add(page, "- line %d of ", line->line);
        plumb_words_add_name(page, line->file);
        plumb_words_add(page, ": ");
        plumb_words_add_name(page, line->text);
        plumb_words_add(page, "\n");
        shown += fits(page, start, ROOM_FOR_LINES);
    }
    add_rest(page, "", judgement->unrun_count, shown);
}

static void add_notes(plumb_words *page, const plumb_judgement *judgement)
{
    size_t shown = 0;
    for (size_t i = 0; i < judgement->note_count; i++) {
        plumb_words_add(page, "%s", i ? "" : "\n#### Notes\n\n");
        const size_t start = page->text.count;
        plumb_words_add(page, "- %s\n", judgement->notes[i]);
        shown += fits(page, start, ROOM_FOR_NOTES);
    }
    add_rest(page, "", judgement->note_count, shown);
}

plumb_status plumb_markdown_prepare(const char *path, plumb_error *err)
{
    static const char unfinished[] = "### Plumbline: the run did not finish\n";
    const char *extension = strrchr(path, '.');
    if (plumb_file_kind_of(path) == PLUMB_FILE_OTHER) {
        return PLUMB_OK;
    }
    if (extension && extension > path && extension[-1] != '/' && !strchr(extension, '/') &&
        !plumb_path_has_extension(path, ".md") && !plumb_path_has_extension(path, ".markdown") &&
        !plumb_path_has_extension(path, ".txt")) {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT,
                          "%s: the summary is Markdown; end its name in .md", path);
    }
    PLUMB_TRY(plumb_folder_make_for(path, err));
    return plumb_file_write(path, unfinished, strlen(unfinished), err);
}

plumb_status plumb_judgement_write_markdown(const plumb_judgement *judgement, const char *path,
                                            plumb_error *err)
{
    plumb_arena arena = {0};
    plumb_words page = {.arena = &arena};
    plumb_words_add(&page, "### Plumbline: %s\n\n", judgement->summary);
    add_shots(&page, judgement);
    add_unrun_lines(&page, judgement);
    add_notes(&page, judgement);
    const plumb_status status = page.failed
                                    ? PLUMB_FAIL_MEMORY(err)
                                    : plumb_file_write(path, page.text.items, page.text.count, err);
    plumb_arena_free(&arena);
    return status;
}
