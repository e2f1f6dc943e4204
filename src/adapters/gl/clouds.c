/// The cloud map: a tile of density and its slope, made once so that a pixel of sky costs one tap.
#include "adapters/gl/renderer.h"

#include <math.h>
#include <stdlib.h>

enum { SIZE = 384, TEXELS = SIZE * SIZE, SLOPE_SPAN = 2 };

/// A grid of round puffs, one somewhere in each cell.
typedef struct Octave {
    int cells;
    float weight;
} Octave;

static const Octave octaves[] = {{5, 1}, {11, 0.62f}, {25, 0.36f}, {53, 0.15f}};
static const float PUFF_RADIUS = 0.95f; ///< In cells.
static const float SLOPE_SCALE = 13;

/// Returns a number from 0 to 1.
static float next_random(uint32_t *state) {
    *state = *state * 1664525U + 1013904223U;
    return (float)(*state >> 8) / (float)(1 << 24);
}

/// Wraps a coordinate that is less than one tile out of range.
static inline int wrap(int coordinate) {
    if (coordinate < 0) return coordinate + SIZE;
    return coordinate < SIZE ? coordinate : coordinate - SIZE;
}

static inline int texel_at(int x, int y) {
    return wrap(y) * SIZE + wrap(x);
}

static void stamp_puff(float *layer, jn_vec2 center, float radius, float height) {
    float per_texel = 1 / radius;
    for (int y = (int)ceilf(center.y - radius); y <= (int)floorf(center.y + radius); y++) {
        float dy = ((float)y - center.y) * per_texel;
        float crest = 1 - dy * dy;
        float reach = radius * sqrtf(jn_max(crest, 0));
        float *row = &layer[texel_at(0, y)];
        for (int x = (int)ceilf(center.x - reach), last = (int)(center.x + reach); x <= last; x++) {
            float dx = ((float)x - center.x) * per_texel;
            float dome = crest - dx * dx;
            float bell = height * dome * dome;
            // Summing fourth powers joins puffs as a maximum would, but without creases.
            row[wrap(x)] += (bell * bell) * (bell * bell);
        }
    }
}

static void add_octave(float *density, float *layer, Octave octave, uint32_t *random) {
    float cell = (float)SIZE / (float)octave.cells;
    for (int row = 0; row < octave.cells; row++) {
        for (int column = 0; column < octave.cells; column++) {
            float x = ((float)column + next_random(random)) * cell;
            float y = ((float)row + next_random(random)) * cell;
            float height = jn_lerp(0.45f, 1, next_random(random));
            stamp_puff(layer, (jn_vec2){x, y}, PUFF_RADIUS * cell, height);
        }
    }
    for (int i = 0; i < TEXELS; i++) {
        density[i] += octave.weight * sqrtf(sqrtf(layer[i]));
        layer[i] = 0;
    }
}

static void fill_map(jn_vec3 *map, float *density, float *layer) {
    uint32_t random = 7;
    float total_weight = 0;
    for (size_t i = 0; i < sizeof octaves / sizeof *octaves; i++) {
        add_octave(density, layer, octaves[i], &random);
        total_weight += octaves[i].weight;
    }
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            float dx = density[texel_at(x + SLOPE_SPAN, y)] - density[texel_at(x - SLOPE_SPAN, y)];
            float dy = density[texel_at(x, y + SLOPE_SPAN)] - density[texel_at(x, y - SLOPE_SPAN)];
            jn_vec3 texel = {density[texel_at(x, y)], SLOPE_SCALE * dx, SLOPE_SCALE * dy};
            map[texel_at(x, y)] = jn_vec3_scale(texel, 1 / total_weight);
        }
    }
}

bool jn_gl_prepare_clouds(const jn_gl_renderer *renderer) {
    struct {
        jn_vec3 map[TEXELS];
        float density[TEXELS];
        float layer[TEXELS];
    } *work = calloc(1, sizeof *work);
    if (!work) return false;
    fill_map(work->map, work->density, work->layer);
    jn_gl_select_texture(renderer, JN_GL_CLOUD_TEXTURE);
    jn_gl_set_sampling(GL_LINEAR, GL_REPEAT);
    GL(TexImage2D)(GL_TEXTURE_2D, 0, GL_RGB16F, SIZE, SIZE, 0, GL_RGB, GL_FLOAT, work->map);
    free(work);
    return true;
}
