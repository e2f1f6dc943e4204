#include "assets/font/field.h"

#include <math.h>
#include <stdlib.h>

/// Curves are flattened into segments of about this many texels.
static const float segment_length = 2;
/// Far more than any real glyph has, and a bound on the time to bake a glyph.
enum { MAX_SEGMENTS = 16384 };
/// Winding numbers are sampled this often per texel on each axis; odd, to sample its centre.
enum { SAMPLES = 5, STEPS_PER_SEGMENT = 8 };

typedef struct Canvas {
    jn_glyph_field *field;
    float reach;
    int16_t *windings; ///< The winding number of each sample; non-zero is inside.
    float *squared_distances;
} Canvas;

typedef void SegmentVisitor(const Canvas *canvas, jn_vec2 from, jn_vec2 to);

static float distance_between(jn_vec2 from, jn_vec2 to) {
    return sqrtf((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
}

static float quadratic_at(float from, float control, float to, float part) {
    if (part == 1) return to; // Exactly, so that contours close.
    return jn_lerp(jn_lerp(from, control, part), jn_lerp(control, to, part), part);
}

static void flatten_curves(const Canvas *canvas, const jn_curve *curves, size_t count,
                           SegmentVisitor *visit) {
    jn_vec2 corner = canvas->field->corner;
    int segments_left = MAX_SEGMENTS;
    for (const jn_curve *curve = curves; curve < curves + count; curve++) {
        float length = distance_between(curve->from, curve->control) +
                       distance_between(curve->control, curve->to);
        int segments = (int)jn_min(length / segment_length, JN_GLYPH_MAX_SIDE) + 1;
        jn_vec2 from = {curve->from.x - corner.x, curve->from.y - corner.y};
        for (int i = 1; i <= segments && segments_left > 0; i++, segments_left--) {
            float part = (float)i / (float)segments;
            jn_vec2 to = {
                quadratic_at(curve->from.x, curve->control.x, curve->to.x, part) - corner.x,
                quadratic_at(curve->from.y, curve->control.y, curve->to.y, part) - corner.y};
            visit(canvas, from, to);
            from = to;
        }
    }
}

/// The first texel whose centre is at or past the coordinate; `size` if there is none.
static int first_texel_from(float coordinate, int size) {
    return (int)jn_clamp(ceilf(coordinate - 0.5f), 0, (float)size);
}

static jn_vec2 point_along(jn_vec2 from, jn_vec2 to, float part) {
    return (jn_vec2){jn_lerp(from.x, to.x, part), jn_lerp(from.y, to.y, part)};
}

/// Records where the segment crosses each row of samples, for the rows to be summed afterwards.
static void add_winding_crossings(const Canvas *canvas, jn_vec2 from, jn_vec2 to) {
    int width = canvas->field->width * SAMPLES;
    int height = canvas->field->height * SAMPLES;
    if (from.y == to.y) return;
    int end = first_texel_from(jn_max(from.y, to.y) * SAMPLES, height);
    for (int y = first_texel_from(jn_min(from.y, to.y) * SAMPLES, height); y < end; y++) {
        float part = jn_clamp((((float)y + 0.5f) / SAMPLES - from.y) / (to.y - from.y), 0, 1);
        int x = first_texel_from(jn_lerp(from.x, to.x, part) * SAMPLES, width);
        if (x < width) canvas->windings[y * width + x] += to.y > from.y ? 1 : -1;
    }
}

/// Whether the four samples around the point are all inside.
static bool is_inside_glyph(const Canvas *canvas, jn_vec2 point) {
    int width = canvas->field->width * SAMPLES;
    int height = canvas->field->height * SAMPLES;
    int x = first_texel_from(point.x * SAMPLES, width);
    int y = first_texel_from(point.y * SAMPLES, height);
    if (x == 0 || y == 0 || x == width || y == height) return false;
    const int16_t *sample = &canvas->windings[y * width + x];
    return sample[0] && sample[-1] && sample[-width] && sample[-width - 1];
}

/// Cuts off the ends that lie within another contour. False if nothing is left.
static bool trim_overlap(const Canvas *canvas, jn_vec2 *from, jn_vec2 *to) {
    const float step = 1.0f / STEPS_PER_SEGMENT;
    float start = 0;
    float end = 1;
    while (start < end && is_inside_glyph(canvas, point_along(*from, *to, start + step / 2)))
        start += step;
    while (start < end && is_inside_glyph(canvas, point_along(*from, *to, end - step / 2)))
        end -= step;
    jn_vec2 first = point_along(*from, *to, start);
    *to = point_along(*from, *to, end);
    *from = first;
    return start < end;
}

static void measure_distances(const Canvas *canvas, jn_vec2 from, jn_vec2 to) {
    const jn_glyph_field *field = canvas->field;
    if (!trim_overlap(canvas, &from, &to)) return;
    jn_vec2 along = {to.x - from.x, to.y - from.y};
    float inverse = 1 / jn_max(along.x * along.x + along.y * along.y, 1e-9f);
    // Segments are longer only in a clipped glyph, where covering one end is enough.
    float reach = canvas->reach + jn_min(distance_between(from, to), 2 * segment_length);
    int left = first_texel_from(from.x - reach, field->width);
    int right = first_texel_from(from.x + reach, field->width);
    int bottom = first_texel_from(from.y + reach, field->height);
    for (int y = first_texel_from(from.y - reach, field->height); y < bottom; y++) {
        for (int x = left; x < right; x++) {
            jn_vec2 offset = {(float)x + 0.5f - from.x, (float)y + 0.5f - from.y};
            float part = jn_clamp((offset.x * along.x + offset.y * along.y) * inverse, 0, 1);
            jn_vec2 gap = {offset.x - along.x * part, offset.y - along.y * part};
            float *nearest = &canvas->squared_distances[y * field->width + x];
            *nearest = jn_min(*nearest, gap.x * gap.x + gap.y * gap.y);
        }
    }
}

static void set_field_bounds(const jn_curve *curves, size_t count, float margin,
                             jn_glyph_field *field) {
    jn_vec2 low = curves[0].from;
    jn_vec2 high = low;
    for (size_t i = 0; i < 2 * count; i++) {
        jn_vec2 point = i % 2 ? curves[i / 2].control : curves[i / 2].to;
        low = (jn_vec2){jn_min(low.x, point.x), jn_min(low.y, point.y)};
        high = (jn_vec2){jn_max(high.x, point.x), jn_max(high.y, point.y)};
    }
    field->corner = (jn_vec2){floorf(low.x) - margin, floorf(low.y) - margin};
    field->size = (jn_vec2){jn_min(ceilf(high.x) + margin - field->corner.x, JN_GLYPH_MAX_SIDE),
                            jn_min(ceilf(high.y) + margin - field->corner.y, JN_GLYPH_MAX_SIDE)};
    field->width = (int)field->size.x;
    field->height = (int)field->size.y;
}

static void accumulate_windings(const Canvas *canvas) {
    int width = canvas->field->width * SAMPLES;
    int16_t *sample = canvas->windings;
    for (int y = 0; y < canvas->field->height * SAMPLES; y++) {
        int winding = 0;
        for (int x = 0; x < width; x++, sample++) {
            winding += *sample;
            *sample = (int16_t)winding;
        }
    }
}

static void fill_field(const Canvas *canvas, const jn_curve *curves, size_t count) {
    const jn_glyph_field *field = canvas->field;
    int area = field->width * field->height;
    flatten_curves(canvas, curves, count, add_winding_crossings);
    accumulate_windings(canvas);
    for (int i = 0; i < area; i++)
        canvas->squared_distances[i] = JN_GLYPH_MAX_SIDE;
    flatten_curves(canvas, curves, count, measure_distances);
    for (int i = 0; i < area; i++) {
        int x = i % field->width * SAMPLES + SAMPLES / 2;
        int y = i / field->width * SAMPLES + SAMPLES / 2;
        bool inside = canvas->windings[y * field->width * SAMPLES + x] != 0;
        float steps = sqrtf(canvas->squared_distances[i]) * JN_RENDER_ATLAS_SLOPE;
        field->texels[i] = (uint8_t)jn_clamp(128.5f + (inside ? steps : -steps), 0, 255);
    }
}

bool jn_bake_curves(const jn_curve *curves, size_t count, int margin, jn_glyph_field *field) {
    *field = (jn_glyph_field){0};
    if (count == 0) return true;
    set_field_bounds(curves, count, (float)margin, field);
    size_t area = (size_t)field->width * (size_t)field->height;
    Canvas canvas = {field, (float)margin,
                     calloc(area * SAMPLES * SAMPLES, sizeof *canvas.windings),
                     calloc(area, sizeof *canvas.squared_distances)};
    if (canvas.windings && canvas.squared_distances) field->texels = malloc(area);
    if (field->texels) fill_field(&canvas, curves, count);
    free(canvas.windings);
    free(canvas.squared_distances);
    return field->texels != NULL;
}
