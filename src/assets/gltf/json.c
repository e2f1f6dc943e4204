/// Builds the tree from jsmn's tokens. jsmn does not check punctuation or numbers, so this does.
#include "assets/gltf/decoder.h"

#define JSMN_STATIC
#define JSMN_STRICT
#define JSMN_PARENT_LINKS
#include <jsmn.h>

#include <string.h>

static const char ends_early[] = "the JSON ends too soon; the file may be truncated";

typedef struct Parser {
    jn_gltf *gltf;
    const char *text;
    size_t size;
    size_t offset;
    const jsmntok_t *next_token;
    const jsmntok_t *tokens_end;
} Parser;

static bool fail_at(const Parser *parser, size_t offset, const char *cause) {
    size_t line = 1;
    for (size_t i = 0; i < offset && i < parser->size; i++)
        line += parser->text[i] == '\n';
    return jn_gltf_fail(parser->gltf, NULL, "line %zu: %s", line, cause);
}

static bool is_one_of(char letter, const char *letters) {
    return letter && strchr(letters, letter);
}

/// The offset of the last byte of the string or bare word at `start`, where jsmn would end it.
static size_t find_scalar_end(const Parser *parser, size_t start) {
    const char *text = parser->text;
    size_t next = start + 1;
    if (text[start] == '"') {
        while (next < parser->size && text[next] != '"')
            next += text[next] == '\\' ? 2 : 1;
        return next;
    }
    while (next < parser->size && !is_one_of(text[next], " \t\r\n,]}"))
        next++;
    return next - 1;
}

/// Also limits nesting, which must come first: jsmn takes time that grows with its square.
static bool count_tokens(const Parser *parser, uint32_t *count) {
    int depth = 0;
    for (size_t i = 0; i < parser->size; i++) {
        char letter = parser->text[i];
        if (is_one_of(letter, " \t\r\n,:")) continue;
        if (letter == '}' || letter == ']') {
            if (--depth < 0) return fail_at(parser, i, "this bracket closes nothing");
            continue;
        }
        if (++*count > JN_GLTF_MAX_JSON_TOKENS) {
            return fail_at(parser, i, "the JSON has more than 4000000 keys and values");
        }
        if (letter != '{' && letter != '[') {
            i = find_scalar_end(parser, i);
        } else if (++depth > JN_GLTF_MAX_JSON_DEPTH) {
            return fail_at(parser, i, "the JSON is nested more than 64 deep");
        }
    }
    return true;
}

static void skip_space(Parser *parser) {
    while (parser->offset < parser->size && is_one_of(parser->text[parser->offset], " \t\r\n"))
        parser->offset++;
}

static bool expect(Parser *parser, char mark, const char *cause) {
    skip_space(parser);
    if (parser->offset == parser->size || parser->text[parser->offset] != mark) {
        return fail_at(parser, parser->offset, cause);
    }
    parser->offset++;
    return true;
}

/// NULL if something else comes before the next token.
static const jsmntok_t *take_token(Parser *parser) {
    skip_space(parser);
    if (parser->next_token == parser->tokens_end) return NULL;
    const jsmntok_t *token = parser->next_token++;
    size_t quote = token->type == JSMN_STRING;
    if ((size_t)token->start != parser->offset + quote) return NULL;
    bool opens = token->type == JSMN_OBJECT || token->type == JSMN_ARRAY;
    parser->offset = opens ? parser->offset + 1 : (size_t)token->end + quote;
    return token;
}

static bool read_string(Parser *parser, const jsmntok_t *token, const char **string) {
    const char *inside = parser->text + token->start;
    size_t size = (size_t)(token->end - token->start);
    char *text = jn_gltf_scratch(parser->gltf, NULL, jn_json_unescape(inside, size, NULL) + 1, 1);
    if (!text) return false;
    jn_json_unescape(inside, size, text);
    *string = text;
    return true;
}

static bool word_equals(const char *word, size_t size, const char *expected) {
    return size == strlen(expected) && memcmp(word, expected, size) == 0;
}

static bool read_word(Parser *parser, const jsmntok_t *token, jn_json *value) {
    const char *word = parser->text + token->start;
    size_t size = (size_t)(token->end - token->start);
    if (word_equals(word, size, "null")) return true;
    if (word_equals(word, size, "true") || word_equals(word, size, "false")) {
        value->kind = JN_JSON_BOOLEAN;
        value->truth = word[0] == 't';
        return true;
    }
    value->kind = JN_JSON_NUMBER;
    if (jn_json_read_number(word, size, &value->number)) return true;
    return fail_at(parser, parser->offset, "expected a JSON number, true, false or null");
}

static bool read_key(Parser *parser, jn_json *member) {
    const jsmntok_t *token = take_token(parser);
    if (!token || token->type != JSMN_STRING) {
        return fail_at(parser, parser->offset, "expected a key in quotes");
    }
    if (!read_string(parser, token, &member->key)) return false;
    return expect(parser, ':', "expected a colon");
}

static bool read_value(Parser *parser, jn_json *value);

static bool read_items(Parser *parser, const jsmntok_t *token, jn_json *value) {
    bool is_object = token->type == JSMN_OBJECT;
    value->kind = is_object ? JN_JSON_OBJECT : JN_JSON_ARRAY;
    value->count = (uint32_t)token->size;
    jn_json *items = jn_gltf_scratch(parser->gltf, NULL, value->count, sizeof *items);
    if (!items) return false;
    value->items = items;
    for (uint32_t i = 0; i < value->count; i++) {
        items[i].parent = value;
        if (i > 0 && !expect(parser, ',', "expected a comma")) return false;
        if (is_object && !read_key(parser, &items[i])) return false;
        if (!read_value(parser, &items[i])) return false;
    }
    return expect(parser, is_object ? '}' : ']', "a comma is missing, or there is one too many");
}

static bool read_value(Parser *parser, jn_json *value) {
    const jsmntok_t *token = take_token(parser);
    if (!token) return fail_at(parser, parser->offset, "expected a value");
    if (token->type == JSMN_PRIMITIVE) return read_word(parser, token, value);
    if (token->type != JSMN_STRING) return read_items(parser, token, value);
    value->kind = JN_JSON_STRING;
    return read_string(parser, token, &value->text);
}

static bool tokenise(Parser *parser) {
    uint32_t capacity = 0;
    if (!count_tokens(parser, &capacity)) return false;
    jsmntok_t *tokens = jn_gltf_scratch(parser->gltf, NULL, capacity, sizeof *tokens);
    if (!tokens) return false;
    jsmn_parser jsmn;
    jsmn_init(&jsmn);
    int count = jsmn_parse(&jsmn, parser->text, parser->size, tokens, capacity);
    if (count == JSMN_ERROR_PART) return fail_at(parser, jsmn.pos, ends_early);
    if (count < 0) return fail_at(parser, jsmn.pos, "this is not valid JSON");
    parser->next_token = tokens;
    parser->tokens_end = tokens + count;
    return true;
}

const jn_json *jn_gltf_parse_json(jn_gltf *gltf, jn_gltf_bytes text) {
    Parser parser = {.gltf = gltf, .text = (const char *)text.bytes, .size = text.size};
    if (!expect(&parser, '{', "this is not glTF, which is a JSON object or a GLB")) return NULL;
    parser.offset = 0;
    jn_json *root = jn_gltf_scratch(gltf, NULL, 1, sizeof *root);
    if (!root) return NULL;
    if (!tokenise(&parser)) return NULL;
    if (!read_value(&parser, root)) return NULL;
    skip_space(&parser);
    if (parser.offset == parser.size) return root;
    fail_at(&parser, parser.offset, "there is more text after the JSON's end");
    return NULL;
}

const jn_json *jn_json_member(const jn_json *object, const char *key) {
    if (!object || object->kind != JN_JSON_OBJECT) return NULL;
    // Of members with the same key, glTF takes the last.
    for (uint32_t i = object->count; i-- > 0;) {
        const jn_json *member = &object->items[i];
        if (strcmp(member->key, key) == 0) return member->kind == JN_JSON_NULL ? NULL : member;
    }
    return NULL;
}
