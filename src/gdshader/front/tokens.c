// The parser's view of the tokens.
#include "gdshader/front/parser.h"

gd_token plumb_gd_advance(gd_parser *parser)
{
    const gd_token taken = parser->token;
    parser->previous = taken.place;
    parser->token = plumb_gd_next_token(&parser->lexer);
    return taken;
}

gd_token plumb_gd_peek(const gd_parser *parser)
{
    gd_lexer ahead = parser->lexer;
    return plumb_gd_next_token(&ahead);
}

static _Noreturn void fail_expected_at(gd_parser *parser, gd_place place, const char *wanted)
{
    if (parser->token.kind == GD_TOKEN_END) {
        GD_REJECT(parser, place, "expected %s, but the shader ends", wanted);
    }
    GD_REJECT(parser, place, "expected %s before '%.80s'", wanted, parser->token.text);
}

void plumb_gd_fail_expected(gd_parser *parser, const char *wanted)
{
    fail_expected_at(parser, parser->token.place, wanted);
}

void plumb_gd_expect(gd_parser *parser, const char *text)
{
    if (!gd_accept(parser, text)) {
        // A forgotten semicolon belongs to the line above.
        fail_expected_at(parser, *text == ';' ? parser->previous : parser->token.place,
                         GD_FORMAT(parser->context, "'%s'", text));
    }
}

gd_token plumb_gd_expect_name(gd_parser *parser)
{
    if (parser->token.name && !gd_at_name(parser)) {
        GD_REJECT(parser, parser->token.place, "expected a name, but '%s' is a reserved word",
                  parser->token.text);
    }
    if (!parser->token.name) {
        plumb_gd_fail_expected(parser, "a name");
    }
    return plumb_gd_advance(parser);
}

void plumb_gd_descend(gd_parser *parser)
{
    if (++parser->depth > GD_MAX_NESTING) {
        GD_FAIL_LIMIT(parser->context, parser->token.place,
                      "statements and brackets nest more than %d deep", GD_MAX_NESTING);
    }
}
