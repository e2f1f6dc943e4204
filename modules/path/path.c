/// A path is kept as samples of its spline, close enough for the chords between them to serve.
#include <jounce.h>

#include <math.h>

enum { SAMPLES_PER_SPAN = 24, MOST_POINTS = 100000 };
static const float FARTHEST = 1e6f;
static const float LEAST_SPAN = 1e-3f;

JN_STRUCT(Sample, (jn_vec3, position), (jn_vec3, direction), (float, distance));

static void path_on_remove(jn_scene *scene, jn_object self, jn_path *path) {
    (void)self;
    if (path->samples_.id) jn_destroy_buffer(scene, path->samples_);
}
JN_COMPONENT(jn_path, .on_remove = path_on_remove);

typedef struct Points {
    const jn_vec3 *items;
    int count;
    bool closed;
} Points;

/// An open path's ends go straight on.
static jn_vec3 point_numbered(Points points, int index) {
    int last = points.count - 1;
    if (points.closed) return points.items[(index + points.count) % points.count];
    if (index < 0) return jn_vec3_lerp(points.items[1], points.items[0], 2);
    if (index > last) return jn_vec3_lerp(points.items[last - 1], points.items[last], 2);
    return points.items[index];
}

/// The curve's velocity at a point, where each span lasts the square root of its length.
static jn_vec3 velocity_at(Points points, int index) {
    jn_vec3 here = point_numbered(points, index);
    jn_vec3 in = jn_vec3_sub(here, point_numbered(points, index - 1));
    jn_vec3 out = jn_vec3_sub(point_numbered(points, index + 1), here);
    float before = jn_sqrt(jn_vec3_length(in));
    float after = jn_sqrt(jn_vec3_length(out));
    jn_vec3 sum = jn_vec3_along(jn_vec3_scale(in, after / before), out, before / after);
    return jn_vec3_scale(sum, 1 / (before + after));
}

/// `part` goes from 0 to 1 along the span that starts at that point.
static Sample sample_span(Points points, int index, float part) {
    jn_vec3 start = point_numbered(points, index);
    jn_vec3 chord = jn_vec3_sub(point_numbered(points, index + 1), start);
    float duration = jn_sqrt(jn_vec3_length(chord));
    jn_vec3 leaving = jn_vec3_scale(velocity_at(points, index), duration);
    jn_vec3 arriving = jn_vec3_scale(velocity_at(points, index + 1), duration);
    // The cubic's coefficients, from the highest.
    jn_vec3 cubic = jn_vec3_along(jn_vec3_add(leaving, arriving), chord, -2);
    jn_vec3 square = jn_vec3_sub(jn_vec3_sub(chord, leaving), cubic);
    jn_vec3 mean_slope = jn_vec3_along(leaving, jn_vec3_along(square, cubic, part), part);
    jn_vec3 slope = jn_vec3_along(leaving, jn_vec3_along(square, cubic, 1.5f * part), 2 * part);
    // Where a path doubles back on itself, it has no slope.
    if (jn_vec3_length(slope) < 1e-4f * jn_vec3_length(chord)) slope = chord;
    return (Sample){jn_vec3_along(start, mean_slope, part), jn_vec3_normalize(slope), 0};
}

static bool is_in_range(jn_vec3 point) {
    return fabsf(point.x) <= FARTHEST && fabsf(point.y) <= FARTHEST && fabsf(point.z) <= FARTHEST;
}

static bool check_points(jn_scene *scene, const jn_vec3 *points, uint32_t count, bool closed) {
    const char *call = "jn_set_path";
    if (!points || count < 2 || count > MOST_POINTS) {
        return jn_refuse(scene, JN_ERR_BAD_VALUE, call, "a path takes 2 to %d points, not %u",
                         MOST_POINTS, points ? count : 0);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t next = (i + 1) % count;
        if (!is_in_range(points[i])) {
            return jn_refuse(scene, JN_ERR_BAD_VALUE, call,
                             "point %u must be within 1,000 km of the origin", i);
        }
        if ((next > 0 || closed) && jn_vec3_distance(points[i], points[next]) < LEAST_SPAN) {
            return jn_refuse(scene, JN_ERR_BAD_VALUE, call,
                             "points %u and %u are in the same place; leave one out", i, next);
        }
    }
    return true;
}

bool jn_set_path(jn_scene *scene, jn_object object, const jn_vec3 *points, uint32_t count,
                 bool closed) {
    if (!check_points(scene, points, count, closed)) return false;
    jn_path *path = jn_has(scene, object, jn_path) ? jn_get(scene, object, jn_path)
                                                   : jn_add(scene, object, jn_path);
    if (!path) return false;
    if (!path->samples_.id) path->samples_ = jn_create_buffer(scene, Sample);
    int spans = (int)count - (closed ? 0 : 1);
    int last = spans * SAMPLES_PER_SPAN;
    if (!path->samples_.id || !jn_resize_buffer(scene, path->samples_, (uint32_t)last + 1))
        return false;

    Sample *samples = jn_buffer_items(scene, path->samples_, Sample);
    double length = 0;
    for (int i = 0; i <= last; i++) {
        int span = i < last ? i / SAMPLES_PER_SPAN : spans - 1;
        float part = (float)(i - span * SAMPLES_PER_SPAN) / SAMPLES_PER_SPAN;
        samples[i] = sample_span((Points){points, (int)count, closed}, span, part);
        if (i > 0) length += jn_vec3_distance(samples[i - 1].position, samples[i].position);
        samples[i].distance = (float)length;
    }
    path->length = (float)length;
    path->closed = closed;
    return true;
}

typedef struct Curve {
    const Sample *samples;
    uint32_t count; ///< 0 after an error.
    bool closed;
} Curve;

static Curve curve_of(jn_scene *scene, const char *call, jn_object object) {
    const jn_path *path = jn_has(scene, object, jn_path) ? jn_get(scene, object, jn_path) : NULL;
    if (!path || !path->samples_.id || jn_buffer_count(scene, path->samples_) == 0) {
        jn_refuse(scene, JN_ERR_MISSING_COMPONENT, call,
                  "object %u has no path; give it one with jn_set_path", object.id);
        return (Curve){0};
    }
    return (Curve){jn_buffer_items(scene, path->samples_, Sample),
                   jn_buffer_count(scene, path->samples_), path->closed};
}

static jn_path_point between(const Sample *from, float part) {
    const Sample *to = from + 1;
    jn_vec3 direction = jn_vec3_normalize(jn_vec3_lerp(from->direction, to->direction, part));
    if (jn_vec3_length(direction) == 0) direction = to->direction;
    return (jn_path_point){jn_vec3_lerp(from->position, to->position, part), direction,
                           jn_lerp(from->distance, to->distance, part)};
}

jn_path_point jn_path_at(jn_scene *scene, jn_object path, float distance) {
    Curve curve = curve_of(scene, "jn_path_at", path);
    if (curve.count == 0) return (jn_path_point){0};
    if (!isfinite(distance)) {
        jn_refuse(scene, JN_ERR_NOT_FINITE, "jn_path_at", "distance is not finite");
        return (jn_path_point){0};
    }
    float length = curve.samples[curve.count - 1].distance;
    if (curve.closed) distance = fmodf(distance, length);
    if (curve.closed && distance < 0) distance += length;

    uint32_t low = 0;
    for (uint32_t high = curve.count - 1; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        if (curve.samples[middle].distance <= distance) {
            low = middle;
        } else {
            high = middle;
        }
    }
    const Sample *from = &curve.samples[low];
    float span = from[1].distance - from->distance;
    return between(from, span > 0 ? jn_clamp((distance - from->distance) / span, 0, 1) : 0);
}

jn_path_point jn_path_nearest(jn_scene *scene, jn_object path, jn_vec3 point) {
    Curve curve = curve_of(scene, "jn_path_nearest", path);
    if (curve.count == 0) return (jn_path_point){0};
    if (!is_in_range(point)) {
        jn_refuse(scene, JN_ERR_BAD_VALUE, "jn_path_nearest",
                  "the point must be within 1,000 km of the origin");
        return (jn_path_point){0};
    }
    const Sample *best = curve.samples;
    float best_part = 0;
    float least = INFINITY;
    for (const Sample *from = curve.samples; from + 1 < curve.samples + curve.count; from++) {
        jn_vec3 chord = jn_vec3_sub(from[1].position, from->position);
        jn_vec3 offset = jn_vec3_sub(point, from->position);
        float square = jn_vec3_dot(chord, chord);
        float part = square > 0 ? jn_clamp(jn_vec3_dot(offset, chord) / square, 0, 1) : 0;
        jn_vec3 gap = jn_vec3_along(offset, chord, -part);
        if (jn_vec3_dot(gap, gap) >= least) continue;
        least = jn_vec3_dot(gap, gap);
        best = from;
        best_part = part;
    }
    return between(best, best_part);
}
