/// Follows the built-in glyphs' strokes, and bakes them into distance fields.
#include "view/hud/font.h"

#include <jounce/text.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ARC_STEPS = 24 };

// On the font's grid.
static const float dot_radius = 1.5f;
static const float side_margin = 4;
static const float line_top = JN_FONT_BASELINE - JN_FONT_PEN_RADIUS;
static const float accent_top = 25;
static const float field_bottom = -8;

typedef struct Pen {
    jn_stroke_follower *follow;
    void *context;
    jn_vec2 origin;
    jn_vec2 position;
    jn_vec2 farthest; ///< Rightwards and upwards.
} Pen;

static void go_to(Pen *pen, float x, float y, bool draws) {
    jn_vec2 to = {pen->origin.x + x, pen->origin.y + y};
    bool is_dot = to.x == pen->position.x && to.y == pen->position.y;
    if (draws && pen->follow) {
        pen->follow(pen->context, pen->position, to, is_dot ? dot_radius : JN_FONT_PEN_RADIUS);
    }
    pen->position = to;
    pen->farthest = (jn_vec2){jn_max(pen->farthest.x, to.x), jn_max(pen->farthest.y, to.y)};
}

static void follow_command(Pen *pen, char command, const float *numbers) {
    if (command == 'm' || command == 'l') {
        go_to(pen, numbers[0], numbers[1], command == 'l');
        return;
    }
    for (int step = 0; step <= ARC_STEPS; step++) {
        float angle = JN_DEGREES(jn_lerp(numbers[4], numbers[5], (float)step / ARC_STEPS));
        float x = numbers[0] + numbers[2] * jn_cos(angle);
        float y = numbers[1] + numbers[3] * jn_sin(angle);
        // Nudged, so that an arc which starts where the pen is does not leave a dot.
        go_to(pen, x + 1e-3f, y, step > 0 || command == 'a');
    }
}

static void draw_strokes(Pen *pen, const char *strokes) {
    jn_reader reader = {.text = strokes, .size = strlen(strokes)};
    jn_read_line(&reader);
    for (int word = 0; word < reader.word_count;) {
        char command = reader.words[word][0];
        int count = command == 'm' || command == 'l' ? 2 : 6;
        float numbers[6] = {0};
        for (int i = 0; i < count; i++) {
            double number = 0;
            jn_parse_number(reader.words[word++] + (i == 0), &number);
            numbers[i] = (float)number;
        }
        follow_command(pen, command, numbers);
    }
}

float jn_trace_built_in(uint32_t code, jn_stroke_follower *follow, void *context) {
    const float accent_gap = 3.7f;
    jn_glyph_shape shape = jn_built_in_shape(code);
    Pen pen = {.follow = follow, .context = context};
    if (shape.accent && shape.accent->place == JN_BEFORE) pen.origin.x = accent_gap;
    draw_strokes(&pen, shape.strokes);
    jn_vec2 letter = pen.farthest;
    if (shape.accent) {
        jn_accent_place place = shape.accent->place;
        pen.origin.x = place == JN_BESIDE ? letter.x : letter.x / 2;
        if (place == JN_BEFORE) pen.origin.x = 0;
        pen.origin.y = place == JN_ABOVE ? letter.y + accent_gap : 0;
        draw_strokes(&pen, shape.accent->strokes);
        if (place == JN_BESIDE) letter.x = pen.farthest.x;
    }
    // Digits are all one width, so that a changing number holds still.
    if (code >= '0' && code <= '9') return 9;
    return shape.strokes[0] ? letter.x : 2.5f;
}

float jn_built_in_advance(uint32_t code) {
    return (jn_trace_built_in(code, NULL, NULL) + JN_FONT_LETTER_GAP) / JN_FONT_LINE;
}

typedef struct Canvas {
    jn_glyph_field *field;
    jn_vec2 top_left; ///< On the grid.
    float texels;     ///< In one of its units.
} Canvas;

static jn_vec3 in_texels(const Canvas *canvas, jn_vec2 point) {
    return (jn_vec3){(point.x - canvas->top_left.x) * canvas->texels,
                     (canvas->top_left.y - point.y) * canvas->texels, 0};
}

static int texel_in(float coordinate, int size) {
    return (int)jn_clamp(coordinate, 0, (float)size - 1);
}

static void ink(void *context, jn_vec2 start, jn_vec2 end, float grid_radius) {
    const Canvas *canvas = context;
    const jn_glyph_field *field = canvas->field;
    jn_vec3 from = in_texels(canvas, start);
    jn_vec3 to = in_texels(canvas, end);
    jn_vec3 along = jn_vec3_sub(to, from);
    float squared = jn_max(jn_vec3_dot(along, along), 1e-6f);
    float radius = grid_radius * canvas->texels;
    float reach = radius + 128.0f / JN_RENDER_ATLAS_SLOPE;
    int left = texel_in(jn_min(from.x, to.x) - reach, field->width);
    int right = texel_in(jn_max(from.x, to.x) + reach, field->width);
    int bottom = texel_in(jn_max(from.y, to.y) + reach, field->height);
    for (int y = texel_in(jn_min(from.y, to.y) - reach, field->height); y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            jn_vec3 offset = jn_vec3_sub((jn_vec3){(float)x + 0.5f, (float)y + 0.5f, 0}, from);
            float part = jn_clamp(jn_vec3_dot(offset, along) / squared, 0, 1);
            float inside = radius - jn_vec3_length(jn_vec3_along(offset, along, -part));
            uint8_t value = (uint8_t)jn_clamp(128.5f + inside * JN_RENDER_ATLAS_SLOPE, 0, 255);
            uint8_t *texel = &field->texels[y * field->width + x];
            if (value > *texel) *texel = value;
        }
    }
}

bool jn_bake_built_in(uint32_t code, float texels_per_line, jn_glyph_field *field) {
    bool has_accent = jn_built_in_shape(code).accent != NULL;
    // An accent may be wider than its letter.
    float margin = has_accent ? side_margin + 3 : side_margin;
    float top = has_accent ? accent_top : line_top;
    float texels = texels_per_line / JN_FONT_LINE;
    float width = jn_trace_built_in(code, NULL, NULL) + 2 * margin;
    field->corner =
        (jn_vec2){(JN_FONT_LETTER_GAP / 2 - margin) * texels, -(top + JN_FONT_PEN_RADIUS) * texels};
    field->size = (jn_vec2){width * texels, (top - field_bottom) * texels};
    field->width = (int)ceilf(field->size.x);
    field->height = (int)ceilf(field->size.y);
    field->texels = calloc((size_t)field->width, (size_t)field->height);
    if (!field->texels) return false;
    jn_trace_built_in(code, ink, &(Canvas){field, {-margin, top}, texels});
    return true;
}
