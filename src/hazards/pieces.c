// Lists a shader's lines or branches, each with whether its mark is set.
#include "hazards/flow.h"
#include "plumbline/hazards.h"
#include "scene/context.h"

#include <stdlib.h>

typedef struct lister {
    const plumb_traced_shader *shader;
    bool branches;
    plumb_arena *arena;
    plumb_code_pieces *pieces;
    size_t first; // of this shader's pieces
    bool out_of_memory;
} lister;

static int ordinal_of(const lister *self, const plumb_code_piece *piece)
{
    for (size_t i = self->pieces->count; i > self->first; i--) {
        const plumb_code_piece *other = &self->pieces->items[i - 1];
        if (other->place.line < piece->place.line) {
            break;
        }
        if (other->place.line == piece->place.line && strcmp(other->kind, piece->kind) == 0 &&
            strcmp(other->place.file, piece->place.file) == 0) {
            return other->ordinal + 1;
        }
    }
    return 0;
}

static void add(lister *self, const char *kind, gd_place place, bool reached, bool runs)
{
    if (self->branches != (kind != NULL)) {
        return;
    }
    plumb_code_piece piece = {.kind = kind, .place = place, .reached = reached, .runs = runs};
    piece.of_port = self->shader->is_original;
    piece.ordinal = kind ? ordinal_of(self, &piece) : 0;
    plumb_code_piece *added = PLUMB_APPEND(self->arena, self->pieces);
    self->out_of_memory |= !added;
    if (added) {
        *added = piece;
    }
}

static void add_line(lister *self, gd_place place, bool runs)
{
    add(self, NULL, place, true, runs);
}

static bool statement_runs(const lister *self, const gd_stmt *stmt)
{
    return plumb_has_bit(self->shader->marks, (size_t)gd_mark_of_statement(stmt));
}

static void list_expr(lister *self, const gd_expr *expr, bool runs)
{
    if (!expr) {
        return;
    }
    add_line(self, expr->place, runs);
    for (int i = 0; i < expr->operand_count; i++) {
        const gd_expr *operand = expr->operands[i];
        bool operand_runs = runs;
        if (expr->kind == GD_EXPR_SELECT && i > 0) {
            const int mark = gd_mark_of_arm(self->shader->layout->shader, operand);
            operand_runs = plumb_has_bit(self->shader->marks, (size_t)mark);
            add(self, i == 1 ? "ternary_true" : "ternary_false", operand->place, runs,
                operand_runs);
        }
        list_expr(self, operand, operand_runs);
    }
}

static void list_statements(lister *self, const gd_stmt *first);

// A branch with no statement in it has nothing to run.
static void list_branch(lister *self, const char *kind, gd_place place, bool reached,
                        const gd_stmt *body)
{
    if (body) {
        add(self, kind, place, reached, statement_runs(self, body));
        list_statements(self, body);
    }
}

static void list_statement(lister *self, const gd_stmt *stmt, bool runs)
{
    if (stmt->kind != GD_STMT_BLOCK) {
        add_line(self, stmt->place, runs);
    }
    for (const gd_stmt *init = stmt->init; init; init = init->next) {
        list_statement(self, init, runs);
    }
    list_expr(self, stmt->kind == GD_STMT_DECLARE ? stmt->variable->initial : stmt->expr, runs);
    list_expr(self, stmt->step, stmt->body ? statement_runs(self, stmt->body) : runs);
    if (stmt->kind == GD_STMT_BLOCK) {
        list_statements(self, stmt->body);
    } else if (stmt->kind == GD_STMT_SWITCH) {
        for (const gd_stmt *one = stmt->body; one; one = one->next) {
            add_line(self, one->place, one->body ? statement_runs(self, one->body) : runs);
            list_branch(self, "case", one->place, runs, one->body);
        }
    } else {
        list_branch(self, stmt->kind == GD_STMT_IF ? "if" : "loop", stmt->place, runs, stmt->body);
    }
    if (stmt->otherwise) {
        list_branch(self, "else", stmt->otherwise->place, runs, stmt->otherwise);
    }
}

static void list_statements(lister *self, const gd_stmt *first)
{
    for (const gd_stmt *stmt = first; stmt; stmt = stmt->next) {
        const bool runs = statement_runs(self, stmt);
        list_statement(self, stmt, runs);
        // No shot could run what follows a bare jump.
        if (stmt->next && stmt->kind < GD_STMT_BREAK) {
            add(self, "after_jump", stmt->next->place, runs, statement_runs(self, stmt->next));
        }
    }
}

static void list_shader(lister *self)
{
    const gd_shader *tree = self->shader->layout->shader;
    self->first = self->pieces->count;
    for (size_t i = 0; i < tree->function_count; i++) {
        const gd_function *function = tree->functions[i];
        if (function->body) {
            add_line(self, function->place, statement_runs(self, function->body));
        }
        list_branch(self, "function", function->place, true, function->body);
    }
    // Only a port's parameters can choose between the variants of a shader.
    self->first = self->pieces->count;
    for (size_t i = 0; self->shader->is_original && i < tree->variant_count; i++) {
        add(self, "variant", tree->variants[i].place, true, tree->variants[i].compiled);
    }
}

plumb_status plumb_shot_pieces(plumb_context *context, const plumb_shot *shot, bool branches,
                               plumb_arena *arena, plumb_code_pieces *out, plumb_error *err)
{
    plumb_traced_frame traced;
    const gd_trace wish = {.purpose = GD_TRACE_FLOW};
    plumb_status status = plumb_trace_shot(context, shot, &wish, &traced, err);
    if (status == PLUMB_OK && traced.shaders.count > 0) {
        status = plumb_follow_flow(&traced, err);
    }
    lister self = {.branches = branches, .arena = arena, .pieces = out};
    for (size_t i = 0; status == PLUMB_OK && i < traced.shaders.count; i++) {
        self.shader = traced.shaders.items[i];
        list_shader(&self);
    }
    plumb_traced_frame_release(&traced);
    return self.out_of_memory ? PLUMB_FAIL_MEMORY(err) : plumb_shot_blame(shot, status, err);
}

static int compare_pieces(const void *left, const void *right)
{
    const plumb_code_piece *a = left;
    const plumb_code_piece *b = right;
    int order = a->place.file == b->place.file ? 0 : strcmp(a->place.file, b->place.file);
    order = order ? order : a->place.line - b->place.line;
    order = order ? order : a->ordinal - b->ordinal;
    return order || !a->kind ? order : strcmp(a->kind, b->kind);
}

void plumb_code_pieces_merge(plumb_code_pieces *pieces)
{
    if (pieces->count == 0) {
        return;
    }
    qsort(pieces->items, pieces->count, sizeof *pieces->items, compare_pieces);
    plumb_code_piece *last = pieces->items;
    for (const plumb_code_piece *each = last + 1; each < pieces->items + pieces->count; each++) {
        if (compare_pieces(last, each) != 0) {
            *++last = *each;
        }
        last->reached |= each->reached;
        last->runs |= each->runs;
    }
    pieces->count = (size_t)(last + 1 - pieces->items);
}

static plumb_status copy_lines(const plumb_code_pieces *pieces, plumb_code_lines **out,
                               plumb_error *err)
{
    plumb_code_lines *lines = malloc(sizeof *lines + pieces->count * sizeof *lines->lines);
    if (!lines) {
        return PLUMB_FAIL_MEMORY(err);
    }
    lines->count = pieces->count;
    for (size_t i = 0; i < pieces->count; i++) {
        const plumb_code_piece *piece = &pieces->items[i];
        lines->lines[i] = (plumb_code_line){piece->place.file, piece->place.line, piece->runs};
    }
    *out = lines;
    return PLUMB_OK;
}

plumb_status plumb_shot_lines(plumb_context *context, const plumb_shot *shot,
                              plumb_code_lines **out, plumb_error *err)
{
    *out = NULL;
    plumb_arena arena = {0};
    plumb_code_pieces pieces = {0};
    plumb_status status = plumb_shot_pieces(context, shot, false, &arena, &pieces, err);
    if (status == PLUMB_OK) {
        plumb_code_pieces_merge(&pieces);
        status = copy_lines(&pieces, out, err);
    }
    plumb_arena_free(&arena);
    return status;
}
