// What the scripts in tools/completion offer, from the tables that the arguments are parsed with.
#include "cli.h"

#include <string.h>

typedef struct typing {
    const plumb_call *call;
    const char *const *words; // those before the one that is being typed
    size_t count;
    const char *current;
    size_t current_length;
    json_t *offers; // each word's description
    bool failed;
} typing;

static void offer(typing *self, const char *word, size_t length, const char *description)
{
    if (length >= self->current_length && strncmp(word, self->current, self->current_length) == 0) {
        self->failed |=
            json_object_setn_new(self->offers, word, length, plumb_json_text(description)) != 0;
    }
}

// Offers the next word of the command's name if that is what is being typed. Returns whether the
// whole name has been typed.
static bool follow_name(typing *self, const plumb_command *command)
{
    const char *name = command->name;
    for (size_t i = 0; *name; i++) {
        const size_t length = strcspn(name, " ");
        if (i == self->count) {
            offer(self, name, length, name[length] ? "" : command->summary);
            return false;
        }
        if (strlen(self->words[i]) != length || strncmp(self->words[i], name, length) != 0) {
            return false;
        }
        name += length + (name[length] == ' ');
    }
    return true;
}

static void offer_options(typing *self, const plumb_option *const *options)
{
    for (; options && *options; options++) {
        offer(self, (*options)->name, strlen((*options)->name), (*options)->help);
    }
}

static void offer_isas(typing *self)
{
    for (plumb_isa isa = PLUMB_ISA_BASELINE; isa < PLUMB_ISA_COUNT; isa++) {
        if (plumb_isa_available(isa)) {
            offer(self, plumb_isa_name(isa), strlen(plumb_isa_name(isa)), "");
        }
    }
}

// A shell puts an offer on the command line as it is, and a scene file may be a stranger's.
static bool is_plain_word(const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.+-";
    return !word[strspn(word, plain)];
}

static void offer_shots(typing *self, const char *path)
{
    plumb_scene *scene = NULL;
    if (strstr(path, ".json") && plumb_scene_open(path, &scene, NULL) == PLUMB_OK) {
        for (size_t i = 0; i < plumb_scene_shot_count(scene); i++) {
            const char *name = plumb_scene_shot_name(scene, i);
            if (is_plain_word(name)) {
                offer(self, name, strlen(name), "");
            }
        }
    }
    plumb_scene_destroy(scene);
}

static void offer_arguments(typing *self, const plumb_command *command)
{
    const char *previous = self->words[self->count - 1];
    if (strcmp(previous, plumb_option_isa.name) == 0) {
        offer_isas(self);
    } else if (strcmp(previous, plumb_option_shot.name) == 0) {
        for (size_t i = 1; i < self->count; i++) {
            offer_shots(self, self->words[i]);
        }
    } else if (self->current[0] == '-') {
        offer_options(self, command->options);
        offer_options(self, cli_common_options);
    }
}

static void find_offers(typing *self)
{
    if (self->count == 0 && self->current[0] == '-') {
        offer_options(self, (const plumb_option *const[]){&cli_help, &cli_version, NULL});
    }
    for (size_t i = 0; plumb_registry_command(self->call->registry, i); i++) {
        const plumb_command *command = plumb_registry_command(self->call->registry, i);
        if (follow_name(self, command)) {
            offer_arguments(self, command);
        }
    }
}

static plumb_status run(plumb_call *call, plumb_error *err)
{
    typing self = {.call = call};
    self.words = plumb_call_values(call, NULL, &self.count);
    self.current = self.words[--self.count];
    self.current_length = strlen(self.current) - 1;
    if (self.current[self.current_length] != '|') {
        return PLUMB_FAIL(err, PLUMB_ERROR_INPUT, "the last word must end in |, for the cursor");
    }
    if (self.count > 0 && strcmp(self.words[0], "help") == 0) {
        self.words++, self.count--;
    }
    self.offers = json_object();
    find_offers(&self);
    for (void *at = json_object_iter(self.offers); at;
         at = json_object_iter_next(self.offers, at)) {
        const char *description = json_string_value(json_object_iter_value(at));
        call->say(call, "%s%s%s\n", json_object_iter_key(at), *description ? "\t" : "",
                  description);
    }
    plumb_status status = self.failed ? PLUMB_FAIL_MEMORY(err) : PLUMB_OK;
    if (status == PLUMB_OK && call->json) {
        status = cli_json_merge(call->json, json_pack("{sO}", "offers", self.offers), err);
    }
    json_decref(self.offers);
    return status;
}

const plumb_command cli_complete = {
    .name = "complete",
    .operands = "WORD...",
    .operand_count = 1,
    .last_operand_repeats = true,
    .summary = "list what may be typed next, for a shell",
    .details =
        "The words are those after \"plumbline\", and the last ends in | for the cursor, as in\n"
        "plumbline complete -- test '--sh|'. Prints each offer, a tab and its description.",
    .options = (const plumb_option *const[]){NULL},
    .run = run,
};
