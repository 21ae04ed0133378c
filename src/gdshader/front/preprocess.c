// Drops comments, follows directives and includes, and collects the lines that remain.
#include "gdshader/front/preprocess.h"

#include "assets/godot_path.h"
#include "base/files.h"

#include <string.h>

// One #if with its #elif and #else.
typedef struct branch {
    gd_place place;
    bool taken, has_else;
} branch;

typedef struct source_file {
    gd_preprocessor *preprocessor;
    gd_context *context;
    char *rest; // NULL after the last line
    gd_place place;
    int lines_read;
    PLUMB_LIST(branch) branches;
    bool skipping;
    size_t skipped_depth; // #if blocks open within the skipped text
    size_t unexpanded;    // the first line of the result that this file has yet to expand
} source_file;

static void preprocess_file(gd_preprocessor *preprocessor, const char *path, const char *text);

typedef struct stripper {
    const char *in;
    char *out;
    int line;
    int unmatched_line; // of a /* or */ with no partner, or 0
} stripper;

static void skip_block_comment(stripper *text)
{
    const char *close = strstr(text->in + 2, "*/");
    const char *end = close ? close + 2 : text->in + strlen(text->in);
    text->unmatched_line = close ? text->unmatched_line : text->line;
    for (; text->in < end; text->in++) {
        if (*text->in == '\n') {
            *text->out++ = '\n';
            text->line++;
        }
    }
}

// Keeps every line break. A comment leaves no space behind.
static char *strip_comments(const source_file *file, const char *source)
{
    char *result = GD_NEW(file->context, char, strlen(source) + 1);
    stripper text = {source, result, 1, 0};
    for (bool quoted = false; *text.in;) {
        const char c = text.in[0], next = text.in[1];
        if (!quoted && c == '/' && next == '/') {
            text.in += strcspn(text.in, "\n");
        } else if (!quoted && c == '/' && next == '*') {
            skip_block_comment(&text);
        } else if (c == '\r' && next == '\n') {
            text.in++;
        } else {
            text.unmatched_line =
                !quoted && c == '*' && next == '/' ? text.line : text.unmatched_line;
            quoted ^= c == '"';
            text.line += c == '\n';
            *text.out++ = *text.in++;
        }
    }
    // When its preprocessor fails, Godot compiles the text as it is, which only directives spoil.
    if (text.unmatched_line > 0 && (file->preprocessor->include_depth > 0 || strchr(result, '#'))) {
        GD_FAIL(file->context, ((gd_place){file->place.file, text.unmatched_line}),
                "'/*' or '*/' has no partner");
    }
    return result;
}

// Cuts the next line out of the text. A backslash at the end continues a directive.
static const char *next_line(source_file *file)
{
    char *line = file->rest;
    const bool is_directive = *gd_skip_spaces(line) == '#';
    char *in = line, *out = line;
    file->place.line = ++file->lines_read;
    while (*in && *in != '\n') {
        if (is_directive && in[0] == '\\' && in[1] == '\n') {
            in += 2;
            file->lines_read++;
        } else {
            *out++ = *in++;
        }
    }
    file->rest = *in ? in + 1 : NULL;
    *out = '\0';
    return line;
}

static void expect_line_end(const source_file *file, const char *rest, const char *directive)
{
    if (*gd_skip_spaces(rest)) {
        GD_FAIL(file->context, file->place, "unexpected '%.20s' after #%s", gd_skip_spaces(rest),
                directive);
    }
}

static gd_name *sole_name(const source_file *file, const char *rest, const char *directive)
{
    gd_name *name = plumb_gd_directive_word(file->context, &rest);
    if (!name) {
        GD_FAIL(file->context, file->place, "expected a name after #%s", directive);
    }
    expect_line_end(file, rest, directive);
    return name;
}

static void begin_variant(source_file *file, bool compiled)
{
    GD_PUSH(file->context, &file->preprocessor->variants, ((gd_variant){file->place, compiled}));
    file->skipping = !compiled;
}

static void open_branch(source_file *file, bool taken)
{
    if (file->branches.count == GD_MAX_NESTING) {
        GD_FAIL_LIMIT(file->context, file->place, "#if nests more than %d deep", GD_MAX_NESTING);
    }
    GD_PUSH(file->context, &file->branches, ((branch){file->place, taken, false}));
    begin_variant(file, taken);
}

static branch *current_branch(const source_file *file, const char *directive)
{
    if (file->branches.count == 0) {
        GD_FAIL(file->context, file->place, "#%s has no #if", directive);
    }
    return &file->branches.items[file->branches.count - 1];
}

static void continue_branch(source_file *file, const char *directive, bool holds)
{
    branch *open = current_branch(file, directive);
    if (open->has_else) {
        GD_FAIL(file->context, file->place, "#%s follows #else", directive);
    }
    begin_variant(file, holds && !open->taken);
    open->taken |= holds;
}

static void run_if(source_file *file, const char *rest)
{
    open_branch(file, plumb_gd_condition(file->preprocessor, rest, file->place));
}

static void run_ifdef(source_file *file, const char *rest)
{
    open_branch(file, sole_name(file, rest, "ifdef")->macro != NULL);
}

static void run_ifndef(source_file *file, const char *rest)
{
    open_branch(file, sole_name(file, rest, "ifndef")->macro == NULL);
}

static void run_elif(source_file *file, const char *rest)
{
    continue_branch(file, "elif", plumb_gd_condition(file->preprocessor, rest, file->place));
}

static void run_else(source_file *file, const char *rest)
{
    expect_line_end(file, rest, "else");
    continue_branch(file, "else", true);
    current_branch(file, "else")->has_else = true;
}

static void run_endif(source_file *file, const char *rest)
{
    expect_line_end(file, rest, "endif");
    current_branch(file, "endif");
    file->branches.count--;
    file->skipping = false;
}

static void run_define(source_file *file, const char *rest)
{
    plumb_gd_define_macro(file->preprocessor, rest, file->place);
}

static void run_undef(source_file *file, const char *rest)
{
    gd_name *name = sole_name(file, rest, "undef");
    if (name->macro && name->macro->is_builtin) {
        GD_FAIL(file->context, file->place, "'%s' is built in and stays defined", name->text);
    }
    name->macro = NULL;
}

static void run_error(source_file *file, const char *rest)
{
    GD_FAIL(file->context, file->place, "#error %s", gd_skip_spaces(rest));
}

static void run_pragma(source_file *file, const char *rest)
{
    if (strcmp(sole_name(file, rest, "pragma")->text, "disable_preprocessor") != 0) {
        GD_FAIL(file->context, file->place, "the only #pragma is disable_preprocessor");
    }
    file->preprocessor->disabled = true;
}

// Passes on the failure of a file operation, placed at the directive.
static void check_file(const source_file *file, plumb_status status)
{
    if (status != PLUMB_OK) {
        plumb_error_prefix(file->context->err, "%s:%d", file->place.file, file->place.line);
        plumb_gd_abandon(file->context, status);
    }
}

static const char *resolve_include(const source_file *file, const char *written)
{
    gd_context *context = file->context;
    const char *path = NULL;
    check_file(file,
               plumb_path_resolve(context->arena, file->place.file, written, &path, context->err));
    if (!plumb_path_has_extension(path, ".gdshaderinc")) {
        GD_FAIL(context, file->place, "cannot include '%s': only .gdshaderinc files", written);
    }
    return path;
}

// A file is included once, however often it is named.
static void include_file(const source_file *file, const char *path)
{
    gd_context *context = file->context;
    gd_preprocessor *preprocessor = file->preprocessor;
    const char *absolute = plumb_path_absolute(context->arena, path);
    const char *identity = absolute ? absolute : path;
    gd_name *entry = plumb_gd_name(context, identity, strlen(identity));
    if (entry->is_open) {
        GD_FAIL(context, file->place, "'%s' includes itself", path);
    }
    if (entry->is_included) {
        return;
    }
    if (preprocessor->include_depth == GD_MAX_INCLUDE_DEPTH) {
        GD_FAIL(context, file->place, "includes nest more than %d deep", GD_MAX_INCLUDE_DEPTH);
    }
    plumb_bytes text;
    check_file(file, plumb_file_read_text(context->arena, path, &text, context->err));
    entry->is_included = entry->is_open = true;
    preprocessor->include_depth++;
    preprocess_file(preprocessor, path, text.data);
    preprocessor->include_depth--;
    entry->is_open = false;
}

static void run_include(source_file *file, const char *rest)
{
    const char *open = strchr(rest, '"');
    const char *close = open ? strchr(open + 1, '"') : NULL;
    if (!close) {
        GD_FAIL(file->context, file->place, "expected a path in double quotes after #include");
    }
    expect_line_end(file, close + 1, "include");
    if (file->preprocessor->lines.count == 0) {
        GD_FAIL(file->context, file->place, "shader_type must come before any #include");
    }
    char *written = plumb_gd_copy(file->context, open + 1, (size_t)(close - open - 1));
    for (char *slash = strchr(written, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    include_file(file, resolve_include(file, written));
}

typedef enum directive_role {
    ACTS,
    OPENS,
    CONTINUES,
    CLOSES
} directive_role;

typedef struct directive {
    const char *name;
    void (*run)(source_file *file, const char *rest);
    directive_role role;
} directive;

static const directive directives[] = {
    {"if", run_if, OPENS},          {"ifdef", run_ifdef, OPENS},   {"ifndef", run_ifndef, OPENS},
    {"elif", run_elif, CONTINUES},  {"else", run_else, CONTINUES}, {"endif", run_endif, CLOSES},
    {"define", run_define, ACTS},   {"undef", run_undef, ACTS},    {"error", run_error, ACTS},
    {"include", run_include, ACTS}, {"pragma", run_pragma, ACTS},
};

static const directive *find_directive(const gd_name *name)
{
    for (size_t i = 0; i < PLUMB_COUNT(directives); i++) {
        if (strcmp(directives[i].name, name->text) == 0) {
            return &directives[i];
        }
    }
    return NULL;
}

// `rest` follows the '#'.
static void run_directive(source_file *file, const char *rest)
{
    const gd_name *name = gd_is_space(*rest) ? NULL : plumb_gd_directive_word(file->context, &rest);
    if (!name) {
        GD_FAIL(file->context, file->place,
                "expected a directive straight after '#', and a space after that");
    }
    const directive *found = find_directive(name);
    if (!found) {
        plumb_suggestion suggestion = {.typed = name->text};
        for (size_t i = 0; i < PLUMB_COUNT(directives); i++) {
            plumb_suggestion_consider(&suggestion, directives[i].name);
        }
        GD_FAIL(file->context, file->place, "unknown directive '#%s'%s", name->text,
                plumb_gd_advice(file->context, &suggestion));
    }
    found->run(file, rest);
}

static void skip_line(source_file *file, const char *line)
{
    for (const char *hash = strchr(line, '#'); hash; hash = strchr(hash + 1, '#')) {
        const char *rest = hash + 1;
        const gd_name *name = plumb_gd_directive_word(file->context, &rest);
        if (!name) {
            GD_FAIL(file->context, file->place,
                    "Godot cannot skip a branch of #if that holds '##' or a stray '#'");
        }
        const directive *found = find_directive(name);
        const directive_role role = found ? found->role : ACTS;
        const bool may_continue = role == CONTINUES && !current_branch(file, "if")->has_else;
        if (file->skipped_depth == 0 && (may_continue || role == CLOSES)) {
            run_directive(file, hash + 1);
            return;
        }
        file->skipped_depth += role == OPENS;
        file->skipped_depth -= role == CLOSES;
    }
}

// Godot expands at the end of each line that is no directive, and takes in all text since the last
// such line. So the text of an include also gets the macros defined directly below it.
static void expand_new_lines(source_file *file)
{
    gd_preprocessor *preprocessor = file->preprocessor;
    for (; file->unexpanded < preprocessor->lines.count; file->unexpanded++) {
        gd_line *line = &preprocessor->lines.items[file->unexpanded];
        if (preprocessor->disabled || line->definitions == preprocessor->definitions) {
            continue;
        }
        const size_t before = line->definitions > 0 ? strlen(line->text) : 0;
        plumb_gd_count_rewriting(preprocessor, before, line->place);
        line->text = plumb_gd_expand_macros(preprocessor, line->text, line->place);
        line->definitions = preprocessor->definitions;
        preprocessor->bytes_expanded += strlen(line->text) - before;
        if (preprocessor->bytes_expanded > GD_MAX_SOURCE_BYTES) {
            GD_FAIL_LIMIT(file->context, line->place, "the macros expand to more than %d MiB",
                          GD_MAX_SOURCE_BYTES >> 20);
        }
    }
}

static void process_line(source_file *file, const char *line)
{
    if (file->skipping) {
        skip_line(file, line);
    } else if (*line == '#' && !file->preprocessor->disabled) {
        file->preprocessor->has_directives = true;
        run_directive(file, line + 1);
    } else {
        if (*line) {
            GD_PUSH(file->context, &file->preprocessor->lines, ((gd_line){line, file->place, 0}));
        }
        expand_new_lines(file);
    }
}

static void preprocess_file(gd_preprocessor *preprocessor, const char *path, const char *text)
{
    gd_context *context = preprocessor->context;
    source_file file = {.preprocessor = preprocessor,
                        .context = context,
                        .place = {path, 1},
                        .unexpanded = preprocessor->lines.count};
    GD_PUSH(context, &preprocessor->files, path);
    preprocessor->bytes_read += strlen(text);
    if (preprocessor->bytes_read > GD_MAX_SOURCE_BYTES) {
        GD_FAIL_LIMIT(context, file.place, "the shader and its includes exceed %d MiB",
                      GD_MAX_SOURCE_BYTES >> 20);
    }
    for (file.rest = strip_comments(&file, text); file.rest;) {
        process_line(&file, gd_skip_spaces(next_line(&file)));
    }
    if (file.branches.count > 0 && !preprocessor->disabled) {
        GD_FAIL(context, current_branch(&file, "if")->place, "#if has no #endif");
    }
    expand_new_lines(&file);
}

static void predefine(gd_preprocessor *preprocessor, const char *list, gd_place place,
                      bool is_builtin)
{
    for (list = gd_skip_spaces(list); *list; list = gd_skip_spaces(list)) {
        const size_t length = strcspn(list, " ");
        char *definition = plumb_gd_copy(preprocessor->context, list, length);
        char *equals = strchr(definition, '=');
        if (equals) {
            *equals = ' ';
        }
        plumb_gd_define_macro(preprocessor, definition, place)->is_builtin = is_builtin;
        list += length;
    }
}

void plumb_gd_preprocess(gd_preprocessor *preprocessor, const gd_source *source)
{
    gd_context *context = preprocessor->context;
    const gd_place top = {plumb_gd_copy(context, source->path, strlen(source->path)), 1};
    predefine(preprocessor,
              "RENDERER_COMPATIBILITY=0 RENDERER_MOBILE=1 RENDERER_FORWARD_PLUS=2 "
              "CURRENT_RENDERER=2",
              top, true);
    predefine(preprocessor, source->macros ? source->macros : "", top, false);

    const char *text = source->text;
    if (!text) {
        plumb_bytes bytes;
        const plumb_status status =
            plumb_file_read_text(context->arena, source->path, &bytes, context->err);
        if (status != PLUMB_OK) {
            plumb_gd_abandon(context, status);
        }
        text = bytes.data;
    }
    preprocess_file(preprocessor, top.file, text);
}
