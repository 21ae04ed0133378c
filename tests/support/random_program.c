#include "support/random_program.h"

#include "plumbline/maths.h"
#include "plumbline/status.h"

#include <criterion/criterion.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// Every function has the variables v0 to v3, an array, and a counter for each depth of loop.
enum {
    VARIABLES = 4,
    ARRAY = 23,
    FUNCTIONS = 3,
    DEPTH = 3,
    UNIFORM = 3,
    MAX_NODES = 1 << 14
};

typedef enum node_kind {
    NUMBER,
    THE_UNIFORM,
    VARIABLE,
    COUNTER,
    ELEMENT,
    SUM,
    PRODUCT,
    MIXED,
    CHOICE,
    SLOPE,
    ASSIGN,
    STORE,
    CALL,
    IF,
    FOR,
    DO,
    SWITCH,
    BREAK,
    CONTINUE,
    RETURN,
    DISCARD,
} node_kind;

typedef struct node {
    node_kind kind;
    uint32_t n;
    const struct node *a, *b, *c, *next;
} node;

struct random_program {
    uint32_t seed, draws;
    bool quad_effects;
    int function;
    const node *bodies[FUNCTIONS];
    node nodes[MAX_NODES];
    size_t node_count, length;
    char code[1 << 18];
};

// A short array clamps some indices, and a long one is kept in memory.
static int array_length(const random_program *p)
{
    return p->seed % 3 == 0 ? 200 : ARRAY - 3;
}

static uint32_t draw(random_program *p, uint32_t count)
{
    return plumb_hash(p->seed, p->draws++) % count;
}

PLUMB_PRINTF(2, 3) static void print(random_program *p, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    p->length += vsnprintf(p->code + p->length, sizeof p->code - p->length, format, arguments);
    va_end(arguments);
    if (p->length >= sizeof p->code || p->node_count + 8 >= MAX_NODES) {
        cr_assert_fail("the program is too long");
    }
}

// ---- Making a tree and its text together

static const node *make_value(random_program *p, int height, int loops);

static const node *make_between(random_program *p, const char *before, int height, int loops,
                                const char *after)
{
    print(p, "%s", before);
    const node *value = make_value(p, height, loops);
    print(p, "%s", after);
    return value;
}

static const node *make_value(random_program *p, int height, int loops)
{
    static const char *const operators[] = {[SUM] = " + ", [PRODUCT] = " * ", [MIXED] = " ^ "};
    node *e = &p->nodes[p->node_count++];
    e->kind = draw(p, height == 0 ? ELEMENT : SLOPE + p->quad_effects);
    if (e->kind == NUMBER || (e->kind == COUNTER && loops == 0)) {
        *e = (node){.kind = NUMBER, .n = draw(p, 9)};
        print(p, "%uu", e->n);
    } else if (e->kind == THE_UNIFORM) {
        print(p, "three");
    } else if (e->kind == VARIABLE || e->kind == COUNTER) {
        e->n = draw(p, e->kind == VARIABLE ? VARIABLES : loops);
        print(p, "%c%u", e->kind == VARIABLE ? 'v' : 'i', e->n);
    } else if (e->kind == ELEMENT) {
        e->a = make_between(p, "array[", height - 1, loops, " % (20u + three)]");
    } else if (e->kind == SLOPE) {
        e->a = make_between(p, "uint(fwidth(float(", height - 1, loops, " & 255u)))");
    } else if (e->kind == CHOICE) {
        e->a = make_between(p, "(", height - 1, loops, " % 3u == 0u");
        e->b = make_between(p, " ? ", height - 1, loops, "");
        e->c = make_between(p, " : ", height - 1, loops, ")");
    } else {
        e->a = make_between(p, "(", height - 1, loops, operators[e->kind]);
        e->b = make_between(p, "", height - 1, loops, ")");
    }
    return e;
}

typedef struct nesting {
    int depth, loops;
    bool in_case; // where Godot allows few jumps
} nesting;

static const node *make_list(random_program *p, nesting at);

static void make_compound(random_program *p, node *s, nesting at)
{
    const nesting inner = {at.depth + 1, at.loops + (s->kind == FOR || s->kind == DO),
                           at.in_case || s->kind == SWITCH};
    if (s->kind == IF) {
        s->a = make_between(p, "if (", 1, at.loops, " % 3u == 0u) {\n");
        s->b = make_list(p, inner);
        print(p, "} else {\n");
        s->c = draw(p, 2) ? make_list(p, inner) : NULL;
    } else if (s->kind == FOR) {
        print(p, "for (uint i%d = 0u; i%d < ", at.loops, at.loops);
        s->a = make_between(p, "", 1, at.loops, " % 5u");
        print(p, "; i%d++) {\n", at.loops);
        s->b = make_list(p, inner);
    } else if (s->kind == DO) {
        print(p, "{ uint i%d = 0u; do {\n", at.loops);
        s->b = make_list(p, inner);
        print(p, "} while (++i%d < ", at.loops);
        s->a = make_between(p, "", 1, at.loops, " % 5u);");
    } else {
        s->a = make_between(p, "switch (", 1, at.loops, " % 3u) { case 0u:\n");
        s->b = make_list(p, inner);
        print(p, "case 1u:\n");
        s->c = make_list(p, inner);
        print(p, "break;");
    }
    s->n = at.loops;
    print(p, "}\n");
}

static bool is_allowed(const random_program *p, node_kind kind, nesting at)
{
    const bool jumps = kind >= BREAK && kind <= RETURN;
    return !(kind == CALL && p->function == 0) &&
           !(kind >= IF && kind <= SWITCH && at.depth == DEPTH) && !(jumps && at.in_case) &&
           !((kind == BREAK || kind == CONTINUE) && at.loops == 0);
}

static node *make_statement(random_program *p, nesting at)
{
    static const char *const jumps[] = {
        [BREAK] = "break", [CONTINUE] = "continue", [RETURN] = "return v1", [DISCARD] = "discard"};
    node *s = &p->nodes[p->node_count++];
    s->kind = ASSIGN + draw(p, DISCARD + p->quad_effects - ASSIGN);
    s->kind = is_allowed(p, s->kind, at) ? s->kind : ASSIGN;
    if (s->kind == ASSIGN) {
        s->n = draw(p, VARIABLES);
        print(p, "v%u = ", s->n);
        s->a = make_between(p, "", 2, at.loops, ";\n");
    } else if (s->kind == STORE) {
        s->a = make_between(p, "array[", 1, at.loops, " % (20u + three)] += ");
        s->b = make_between(p, "", 1, at.loops, ";\n");
    } else if (s->kind == CALL) {
        s->n = draw(p, p->function);
        print(p, "v2 = f%u(v0, v3);\n", s->n);
    } else if (s->kind <= SWITCH) {
        make_compound(p, s, at);
    } else {
        s->a = make_between(p, "if (", 1, at.loops,
                            s->kind == DISCARD ? " % 17u == 9u)" : " % 4u == 1u)");
        print(p, " { v3++; %s; }\n", jumps[s->kind]);
    }
    return s;
}

static const node *make_list(random_program *p, nesting at)
{
    node *first = make_statement(p, at);
    node *last = first;
    for (uint32_t more = draw(p, 3) + (at.depth == 0 ? 2 : 0); more > 0; more--) {
        node *added = make_statement(p, at);
        last->next = added;
        last = added;
    }
    return first;
}

random_program *make_random_program(uint32_t seed, bool quad_effects)
{
    random_program *p = calloc(1, sizeof *p);
    cr_assert_not_null(p);
    p->seed = seed;
    p->quad_effects = quad_effects;
    print(p, "uniform uint three = %du;\n", UNIFORM);
    for (; p->function < FUNCTIONS; p->function++) {
        print(p, "uint f%d(inout uint v0, uint v1) { uint v2 = v0 + v1, v3 = 1u; uint array[%d];\n",
              p->function, array_length(p));
        p->bodies[p->function] = make_list(p, (nesting){0});
        print(p, "return v1 + 3u * v2 + 5u * v3 + array[v0 %% 23u] + array[1]; }\n");
    }
    print(p,
          "void fragment() { uint v = uint(UV.x); uint w = f%d(v, v / 3u); uint r = (w + 7u * v) "
          "%% 65521u; }\n",
          FUNCTIONS - 1);
    return p;
}

const char *random_program_code(const random_program *program)
{
    return program->code;
}

// ---- Running the tree, one input at a time

typedef struct frame {
    const random_program *program;
    uint32_t v[VARIABLES], array[ARRAY], counters[DEPTH];
} frame;

static uint32_t *element(frame *f, uint32_t index)
{
    const uint32_t last = array_length(f->program) - 1;
    return &f->array[index % ARRAY < last ? index % ARRAY : last];
}

static uint32_t value_of(frame *f, const node *e)
{
    switch (e->kind) {
    case THE_UNIFORM:
        return UNIFORM;
    case VARIABLE:
        return f->v[e->n];
    case COUNTER:
        return f->counters[e->n];
    case ELEMENT:
        return *element(f, value_of(f, e->a));
    case SUM:
        return value_of(f, e->a) + value_of(f, e->b);
    case PRODUCT:
        return value_of(f, e->a) * value_of(f, e->b);
    case MIXED:
        return value_of(f, e->a) ^ value_of(f, e->b);
    case CHOICE:
        return value_of(f, value_of(f, e->a) % 3 == 0 ? e->b : e->c);
    default:
        return e->n;
    }
}

static uint32_t call(const random_program *program, uint32_t function, uint32_t *v0, uint32_t v1);

// Each of these gives the jump that ended it, or ASSIGN.
static node_kind run_list(frame *f, const node *s);

static node_kind run_loop(frame *f, const node *s)
{
    uint32_t *counter = &f->counters[s->n];
    for (*counter = 0; (s->kind == DO && *counter == 0) || *counter < value_of(f, s->a) % 5;
         ++*counter) {
        const node_kind jump = run_list(f, s->b);
        if (jump == BREAK || jump == RETURN) {
            return jump == RETURN ? RETURN : ASSIGN;
        }
    }
    return ASSIGN;
}

static node_kind run_statement(frame *f, const node *s)
{
    if (s->kind == FOR || s->kind == DO) {
        return run_loop(f, s);
    }
    const uint32_t a = s->a ? value_of(f, s->a) : 0;
    if (s->kind == ASSIGN) {
        f->v[s->n] = a;
    } else if (s->kind == STORE) {
        *element(f, a) += value_of(f, s->b);
    } else if (s->kind == CALL) {
        f->v[2] = call(f->program, s->n, &f->v[0], f->v[3]);
    } else if (s->kind == IF) {
        return run_list(f, a % 3 == 0 ? s->b : s->c);
    } else if (s->kind == SWITCH) {
        run_list(f, a % 3 == 0 ? s->b : NULL);
        run_list(f, a % 3 <= 1 ? s->c : NULL);
    } else if (a % 4 == 1) {
        f->v[3]++;
        return s->kind;
    }
    return ASSIGN;
}

static node_kind run_list(frame *f, const node *s)
{
    node_kind jump = ASSIGN;
    for (; s && jump == ASSIGN; s = s->next) {
        jump = run_statement(f, s);
    }
    return jump;
}

static uint32_t call(const random_program *program, uint32_t function, uint32_t *v0, uint32_t v1)
{
    frame f = {.program = program, .v = {*v0, v1, *v0 + v1, 1}};
    const bool returned = run_list(&f, program->bodies[function]) == RETURN;
    *v0 = f.v[0];
    return f.v[1] + (returned ? 0 : 3 * f.v[2] + 5 * f.v[3] + *element(&f, f.v[0]) + f.array[1]);
}

float random_program_answer(const random_program *program, int input)
{
    uint32_t v = input;
    const uint32_t w = call(program, FUNCTIONS - 1, &v, v / 3);
    return (float)((w + 7 * v) % 65521);
}
