/// The shapes of the built-in font; font.h explains the notation.
#include "base/array.h"
#include "view/hud/font.h"

#define GLYPH(character) [(character) - ' ']

static const char *const ascii[] = {
    GLYPH(' ') = "",
    GLYPH('!') = "m0 14 l0 5 m0 0 l0 0",
    GLYPH('"') = "m0 14 l0 10 m4 14 l4 10",
    GLYPH('#') = "m4 14 l2 0 m9 14 l7 0 m1 10 l11 10 m0 4 l10 4",
    GLYPH('$') = "o4 10 4 3 30 270 a4 4 4 3 90 -150 m4 15 l4 -1",
    GLYPH('%') = "o2.5 11 2.5 3 0 360 o10.5 3 2.5 3 0 360 m11 14 l2 0",
    GLYPH('&') = "m11 0 a5 11 3 3 215 -40 a4.5 4 4.5 4 130 320 l11 6",
    GLYPH('\'') = "m0 14 l0 10",
    GLYPH('(') = "o8 6 8 11 125 235",
    GLYPH(')') = "o-4.6 6 8 11 55 -55",
    GLYPH('*') = "m3.5 14 l3.5 7 m0 12.5 l7 8.5 m7 12.5 l0 8.5",
    GLYPH('+') = "m0 6 l8 6 m4 10 l4 2",
    GLYPH(',') = "m1 0.5 l0 -2.5",
    GLYPH('-') = "m0 6 l6 6",
    GLYPH('.') = "m0 0 l0 0",
    GLYPH('/') = "m0 -1 l7 15",
    GLYPH('0') = "o4.5 7 4.5 7 0 360",
    GLYPH('1') = "m1.5 11 l5.5 14 l5.5 0",
    GLYPH('2') = "o4.5 10 4 4 165 -35 l0.5 0 l9 0",
    GLYPH('3') = "o4.3 10.7 3.8 3.3 155 -90 a4.3 3.7 4.3 3.7 90 -155",
    GLYPH('4') = "m7 0 l7 14 l0 4 l9 4",
    GLYPH('5') = "m8 14 l2 14 a4.2 4.4 4.5 4.4 130 -145",
    GLYPH('6') = "o4.5 4.4 4.5 4.4 0 360 m0.6 6.6 l6 14",
    GLYPH('7') = "m0 14 l9 14 l3 0",
    GLYPH('8') = "o4.5 10.8 3.6 3.2 0 360 o4.5 3.8 4.4 3.8 0 360",
    GLYPH('9') = "o4.5 9.6 4.5 4.4 0 360 m8.4 7.4 l3 0",
    GLYPH(':') = "m0 8 l0 8 m0 1 l0 1",
    GLYPH(';') = "m1 8 l1 8 m1 0.5 l0 -2.5",
    GLYPH('<') = "m7 10.5 l0 6 l7 1.5",
    GLYPH('=') = "m0 8.5 l8 8.5 m0 3.5 l8 3.5",
    GLYPH('>') = "m0 10.5 l7 6 l0 1.5",
    GLYPH('?') = "o3.8 10.6 3.8 3.4 165 -70 l3.8 6 l3.8 4.8 m3.8 0 l3.8 0",
    GLYPH('@') = "o7 6 2.8 3.2 0 360 m9.8 9 a12 5 2.2 2.4 180 350 a7 6 7.2 7.8 0 300",
    GLYPH('A') = "m0 0 l5.5 14 l11 0 m2 4.2 l9 4.2",
    GLYPH('B') =
        "m0 7.4 l4.8 7.4 a4.8 10.7 3.5 3.3 -90 90 l0 14 l0 0 l5.2 0 a5.2 3.7 3.9 3.7 -90 90",
    GLYPH('C') = "o6.7 7 6.7 7 48 312",
    GLYPH('D') = "m0 0 l0 14 l4 14 a4 7 6.5 7 90 -90 l0 0",
    GLYPH('E') = "m8 14 l0 14 l0 0 l8 0 m0 7.2 l7 7.2",
    GLYPH('F') = "m8 14 l0 14 l0 0 m0 7 l7 7",
    GLYPH('G') = "o6.7 7 6.7 7 50 318 l11.7 6.5 l7.2 6.5",
    GLYPH('H') = "m0 0 l0 14 m10 0 l10 14 m0 7.2 l10 7.2",
    GLYPH('I') = "m0 0 l0 14",
    GLYPH('J') = "m7 14 a3.4 3.8 3.6 3.8 0 -160",
    GLYPH('K') = "m0 0 l0 14 m8.6 14 l0 5.6 m3 8.2 l9.2 0",
    GLYPH('L') = "m0 14 l0 0 l7.6 0",
    GLYPH('M') = "m0 0 l0.6 14 l6.5 3 l12.4 14 l13 0",
    GLYPH('N') = "m0 0 l0 14 l10 0 l10 14",
    GLYPH('O') = "o6.5 7 6.5 7 0 360",
    GLYPH('P') = "m0 0 l0 14 l4.6 14 a4.6 9.8 4.2 4.2 90 -90 l0 5.6",
    GLYPH('Q') = "o6.5 7 6.5 7 0 360 m8 4 l13 -1",
    GLYPH('R') = "m0 0 l0 14 l4.6 14 a4.6 10 4 4 90 -90 l0 6 m4.6 6 l9 0",
    GLYPH('S') = "o4.6 10.6 4.2 3.4 30 255 a4.5 3.6 4.5 3.6 75 -155",
    GLYPH('T') = "m0 14 l10 14 m5 14 l5 0",
    GLYPH('U') = "m0 14 a5 5 5 5 180 360 l10 14",
    GLYPH('V') = "m0 14 l5.5 0 l11 14",
    GLYPH('W') = "m0 14 l3.8 0 l8 12.5 l12.2 0 l16 14",
    GLYPH('X') = "m0 0 l10 14 m0 14 l10 0",
    GLYPH('Y') = "m0 14 l5 6.4 l10 14 m5 6.4 l5 0",
    GLYPH('Z') = "m0.4 14 l9.4 14 l0 0 l9.6 0",
    GLYPH('[') = "m3.5 15 l0 15 l0 -3 l3.5 -3",
    GLYPH('\\') = "m0 15 l7 -1",
    GLYPH(']') = "m0 15 l3.5 15 l3.5 -3 l0 -3",
    GLYPH('^') = "m0 9 l3.5 14 l7 9",
    GLYPH('_') = "m0 -3 l8 -3",
    GLYPH('`') = "m0 15 l2 13",
    GLYPH('a') = "o4.4 5 4.4 5 0 360 m8.8 10 l8.8 0",
    GLYPH('b') = "m0 14.6 l0 0 o4.4 5 4.4 5 0 360",
    GLYPH('c') = "o4.6 5 4.6 5 50 310",
    GLYPH('d') = "m8.8 14.6 l8.8 0 o4.4 5 4.4 5 0 360",
    GLYPH('e') = "m0.2 5.2 l8.8 5.2 a4.4 5 4.4 5 5 315",
    GLYPH('f') = "m2 0 a5.2 11.6 3.2 3 180 70 m0 9.4 l5.6 9.4",
    GLYPH('g') = "o4.4 5.2 4.4 4.8 0 360 m8.8 10 a4.5 -0.4 4.3 3.8 0 -145",
    GLYPH('h') = "m0 14.6 l0 0 o4 6 4 4 180 0 l8 0",
    GLYPH('i') = "m0 0 l0 9.6 m0 14 l0 14",
    GLYPH('j') = "m2.6 9.6 a0 -1.6 2.6 2.6 0 -90 m2.6 14 l2.6 14",
    GLYPH('k') = "m0 14.6 l0 0 m7 10 l0 4 m2.8 6 l7.4 0",
    GLYPH('l') = "m0 14.6 a2.2 2.2 2.2 2.2 180 270",
    GLYPH('m') = "m0 10 l0 0 o3.3 6.6 3.3 3.4 180 0 l6.6 0 o9.9 6.6 3.3 3.4 180 0 l13.2 0",
    GLYPH('n') = "m0 10 l0 0 o4 6 4 4 180 0 l8 0",
    GLYPH('o') = "o4.6 5 4.6 5 0 360",
    GLYPH('p') = "m0 10 l0 -4.2 o4.4 5 4.4 5 0 360",
    GLYPH('q') = "m8.8 10 l8.8 -4.2 o4.4 5 4.4 5 0 360",
    GLYPH('r') = "m0 10 l0 0 o4.2 5.6 4.2 4.4 180 75",
    GLYPH('s') = "o3.6 7.5 3.3 2.5 35 255 a3.5 2.6 3.5 2.6 75 -150",
    GLYPH('t') = "m2 13 a4.6 2.6 2.6 2.6 180 295 m0 9.6 l5.6 9.6",
    GLYPH('u') = "m0 10 a4 4 4 4 180 360 m8 10 l8 0",
    GLYPH('v') = "m0 10 l4.2 0 l8.4 10",
    GLYPH('w') = "m0 10 l3.2 0 l6.6 9 l10 0 l13.2 10",
    GLYPH('x') = "m0 0 l8 10 m0 10 l8 0",
    GLYPH('y') = "m0 10 l4.3 0.2 m8.4 10 l2.6 -4.2",
    GLYPH('z') = "m0.3 10 l7.3 10 l0 0 l7.6 0",
    GLYPH('{') = "m4.5 15 l2.4 14 l2.4 8 l0 6 l2.4 4 l2.4 -2 l4.5 -3",
    GLYPH('|') = "m0 15 l0 -3",
    GLYPH('}') = "m0 15 l2.1 14 l2.1 8 l4.5 6 l2.1 4 l2.1 -2 l0 -3",
    GLYPH('~') = "o2.2 5.6 2.2 1.6 170 20 a6.4 6.8 2.2 1.6 200 350",
};

static const struct {
    uint32_t code;
    const char *strokes;
} symbols[] = {
    {U'\u00a0', ""},
    {U'¡', "m0 10 l0 10 m0 5 l0 -4"},
    {U'«', "m4 9.5 l0 5.5 l4 1.5 m9 9.5 l5 5.5 l9 1.5"},
    {U'°', "o2.6 11.6 2.6 2.6 0 360"},
    {U'·', "m0 6 l0 6"},
    {U'»', "m0 9.5 l4 5.5 l0 1.5 m5 9.5 l9 5.5 l5 1.5"},
    {U'¿', "o3.8 -0.6 3.8 3.4 345 110 l3.8 4 l3.8 5.2 m3.8 10 l3.8 10"},
    {U'Æ', "m0 0 l7.5 14 l15 14 m8 14 l8 0 l15 0 m8 7.2 l14 7.2 m2.4 4.2 l8 4.2"},
    {U'×', "m0 2.5 l7 9.5 m0 9.5 l7 2.5"},
    {U'Ø', "o6.5 7 6.5 7 0 360 m0.5 -0.5 l12.5 14.5"},
    {U'ß', "m0 0 a3.7 11 3.7 3.5 180 -80 a4.4 3.8 4.2 3.8 90 -100"},
    {U'æ', "o3.8 5 3.8 5 0 360 m7.6 10 l7.6 0 m7.8 5.2 l15.2 5.2 a11.4 5 3.8 5 5 315"},
    {U'ø', "o4.6 5 4.6 5 0 360 m0 -0.5 l9.2 10.5"},
    {U'ı', "m0 0 l0 9.6"},
    {U'Ł', "m2 14 l2 0 l9.6 0 m0 5.5 l5.6 9"},
    {U'ł', "m2.4 14.6 l2.4 0 m0 5.6 l4.8 9"},
    {U'Œ', "m15 14 a6.5 7 6.5 7 90 270 l15 0 m8 14 l8 0 m8 7.2 l14 7.2"},
    {U'œ', "o4 5 4 5 0 360 m8.2 5.2 l16 5.2 a12 5 4 5 5 315"},
    {U'–', "m0 6 l9 6"},
    {U'—', "m0 6 l16 6"},
    {U'‘', "m1 14.5 l0 11"},
    {U'’', "m1 14.5 l0 11"},
    {U'“', "m1 14.5 l0 11 m5 14.5 l4 11"},
    {U'”', "m1 14.5 l0 11 m5 14.5 l4 11"},
    {U'•', "o1 6 1 1 0 360"},
    {U'…', "m0 0 l0 0 m5 0 l5 0 m10 0 l10 0"},
    {U'‹', "m5 12 l0 7 l5 2"},
    {U'›', "m0 12 l5 7 l0 2"},
    {U'€', "o8 7 6 7 55 305 m0 8.8 l7.5 8.8 m0 5.2 l7 5.2"},
    {U'←', "m13 7 l0 7 m5 12 l0 7 l5 2"},
    {U'↑', "m5 0 l5 14 m0 9 l5 14 l10 9"},
    {U'→', "m0 7 l13 7 m8 12 l13 7 l8 2"},
    {U'↓', "m5 14 l5 0 m0 5 l5 0 l10 5"},
    {U'★', "m7 14 l11.3 0.6 l0 8.9 l14 8.9 l2.7 0.6 l7 14 l7 6.6 l1.5 8.4 m12.5 8.4 l7 6.6 "
           "l3.5 1.7 m7 6.6 l10.5 1.7"},
    {U'☆', "m7 14 l9.1 9.5 l14 8.9 l10.4 5.5 l11.3 0.6 l7 3 l2.7 0.6 l3.6 5.5 l0 8.9 l4.9 9.5 "
           "l7 14"},
    {U'♥', "m6.5 0.5 a3.3 9.8 3.3 3.3 220 10 a9.7 9.8 3.3 3.3 170 -40 l6.5 0.5 l6.5 9 "
           "m6.5 3 a3.3 9.8 1.1 1.1 220 0 l6.5 6 a9.7 9.8 1.1 1.1 180 -40 l6.5 3"},
    {U'✓', "m0 6 l4 1.5 l11 12.5"},
};

/// From U+00C0 on, each character's letter and the sign for its accent; a space if it has none.
static const char accented_letters[] =
    "AAAAAA CEEEEIIII NOOOOO  UUUUY  aaaaaa ceeeeiiii nooooo  uuuuy y"
    "AaAaAaCcCcCcCcDd  EeEeEeEeEeGgGgGgGgHh  IiIiIiIiI   JjKk LlLlLl "
    "   NnNnNn   OoOoOo  RrRrRrSsSsSsSsTtTt  UuUuUuUuUuUuWwYyYZzZzZz ";
static const char accent_signs[] =
    "`'^~:o ,`'^:`'^: ~`'^~:  `'^:'  `'^~:o ,`'^:`'^: ~`'^~:  `'^:' :"
    "--uu;;''^^..vvv>  --uu..;;vv^^uu..,'^^  ~~--uu;;.   ^^,, '',,>> "
    "   '',,vv   --uu==  '',,vv''^^,,vv,,v>  ~~--uuoo==;;^^^^:''..vv ";

static const jn_accent accents[] = {
    {'`', JN_ABOVE, "m-1.5 2 l1 0"},
    {'\'', JN_ABOVE, "m-1 0 l1.5 2"},
    {'^', JN_ABOVE, "m-2.6 0 l0 2.2 l2.6 0"},
    {'~', JN_ABOVE, "m-3.2 0.2 l-1.3 1.5 l1.3 0.2 l3.2 1.5"},
    {':', JN_ABOVE, "m-2.3 0.4 l-2.3 0.4 m2.3 0.4 l2.3 0.4"},
    {'o', JN_ABOVE, "o0 1.4 1.9 1.9 0 360"},
    {'-', JN_ABOVE, "m-2.8 0.3 l2.8 0.3"},
    {'u', JN_ABOVE, "o0 2.2 2.7 2.2 190 350"},
    {'.', JN_ABOVE, "m0 0.4 l0 0.4"},
    {'v', JN_ABOVE, "m-2.6 2.2 l0 0 l2.6 2.2"},
    {'=', JN_ABOVE, "m-2.6 0 l-1.2 2.2 m1.4 0 l2.8 2.2"},
    {'*', JN_ABOVE, "m-3 0.4 l-3 0.4 m3 0.4 l3 0.4 m-0.3 1.4 l0.9 4"},
    {'<', JN_BEFORE, "m0.8 15 l0 12"},
    {',', JN_BELOW, "m0 -0.5 l1 -2.8 l-1.2 -4.2"},
    {';', JN_BESIDE, "m-1 0 l-2.4 -2.8 l-0.4 -4"},
    {'>', JN_BESIDE, "m3.6 15 l3 12"},
};

static const jn_accent *find_accent(char sign) {
    for (size_t i = 0; i < JN_LENGTH(accents); i++) {
        if (accents[i].sign == sign) return &accents[i];
    }
    return NULL;
}

static const char missing_box[] = "m0 0 l0 13 l8 13 l8 0 l0 0";

bool jn_has_built_in(uint32_t code) {
    return jn_built_in_shape(code).strokes != missing_box;
}

jn_glyph_shape jn_built_in_shape(uint32_t code) {
    const uint32_t first_accented = 0xc0;
    if (code >= ' ' && code <= '~') return (jn_glyph_shape){ascii[code - ' '], NULL};
    for (size_t i = 0; i < JN_LENGTH(symbols); i++) {
        if (symbols[i].code == code) return (jn_glyph_shape){symbols[i].strokes, NULL};
    }
    const char *strokes = jn_greek_cyrillic_strokes(code);
    if (strokes) return (jn_glyph_shape){strokes, NULL};
    char sign = ' ';
    uint32_t base = jn_greek_cyrillic_base(code, &sign);
    if (base) return (jn_glyph_shape){jn_built_in_shape(base).strokes, find_accent(sign)};

    uint32_t index = code - first_accented;
    if (index >= strlen(accented_letters) || accented_letters[index] == ' ') {
        return (jn_glyph_shape){missing_box, NULL};
    }
    const jn_accent *accent = find_accent(accent_signs[index]);
    bool loses_dot = accented_letters[index] == 'i' && accent->place == JN_ABOVE;
    return (jn_glyph_shape){loses_dot ? "m0 0 l0 9.6" : ascii[accented_letters[index] - ' '],
                            accent};
}
