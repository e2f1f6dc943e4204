#include "rules/trail.h"

#include "rules/tuning.h"

#include <string.h>

static const char digits[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";
enum { BASE = 64, AXIS_LETTERS = 3, AXIS_ZERO = BASE * BASE * BASE / 2 };
enum { MOST_STEPS = TRAIL_PAGES * TRAIL_PAGE_STEPS };
static const float centimetres = 100;

static char *write_axis(char *letters, float metres) {
    int32_t number =
        (int32_t)jn_clamp(metres * centimetres + AXIS_ZERO + 0.5f, 0, 2 * AXIS_ZERO - 1);
    for (int i = AXIS_LETTERS; i-- > 0; number /= BASE)
        letters[i] = digits[number % BASE];
    return letters + AXIS_LETTERS;
}

static size_t place_in_page(int32_t step) {
    return (size_t)(step % TRAIL_PAGE_STEPS) * TRAIL_STEP_LETTERS;
}

void extend_trail(Trail *trail, Footprint footprint) {
    int32_t step = trail->step_count;
    if (step >= MOST_STEPS) return;
    char *letters = trail->pages[step / TRAIL_PAGE_STEPS].steps + place_in_page(step);
    letters = write_axis(letters, footprint.position.x);
    letters = write_axis(letters, footprint.position.y);
    letters = write_axis(letters, footprint.position.z);
    *letters = digits[footprint.mass < BASE ? footprint.mass : BASE - 1];
    trail->step_count++;
}

/// A player may have edited the save, so any other letter counts as 0.
static int32_t read_number(const char *letters, int count) {
    int32_t number = 0;
    for (int i = 0; i < count; i++) {
        const char *digit = memchr(digits, letters[i], BASE);
        number = number * BASE + (digit ? (int32_t)(digit - digits) : 0);
    }
    return number;
}

static Footprint read_step(const Trail *trail, int32_t step) {
    const char *letters = trail->pages[step / TRAIL_PAGE_STEPS].steps + place_in_page(step);
    float axes[3];
    for (int i = 0; i < 3; i++, letters += AXIS_LETTERS)
        axes[i] = (float)(read_number(letters, AXIS_LETTERS) - AXIS_ZERO) / centimetres;
    return (Footprint){{axes[0], axes[1], axes[2]}, read_number(letters, 1)};
}

static bool is_respawn(jn_vec3 from, jn_vec3 to) {
    return jn_vec3_distance(from, to) > GHOST_LONGEST_STEP;
}

Footprint follow_trail(const Trail *trail, float ticks) {
    int32_t last = (trail->step_count < MOST_STEPS ? trail->step_count : MOST_STEPS) - 1;
    float steps = jn_max(ticks, 0) / TRAIL_STEP_TICKS;
    if (last < 0 || steps >= (float)last) return (Footprint){0};
    int32_t step = (int32_t)steps;
    Footprint from = read_step(trail, step);
    jn_vec3 to = read_step(trail, step + 1).position;
    if (is_respawn(from.position, to)) return from;

    jn_vec3 before = read_step(trail, step > 0 ? step - 1 : 0).position;
    jn_vec3 after = read_step(trail, step + 2 <= last ? step + 2 : last).position;
    if (is_respawn(before, from.position)) before = from.position;
    if (is_respawn(to, after)) after = to;
    // A Catmull-Rom curve: the straight way, bowed by how the pace differs at each end.
    float part = steps - (float)step;
    jn_vec3 stride = jn_vec3_sub(to, from.position);
    jn_vec3 leaving = jn_vec3_sub(jn_vec3_scale(jn_vec3_sub(to, before), 0.5f), stride);
    jn_vec3 arriving = jn_vec3_sub(stride, jn_vec3_scale(jn_vec3_sub(after, from.position), 0.5f));
    jn_vec3 straight = jn_vec3_along(from.position, stride, part);
    from.position =
        jn_vec3_along(straight, jn_vec3_lerp(leaving, arriving, part), part * (1 - part));
    return from;
}
