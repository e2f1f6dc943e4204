#include "island.h"

#include <math.h>
#include <stdlib.h>

static const float ROW_SPACING = TILE_SPACING * 0.8660254f;

Island island_for(int jellies, uint32_t seed) {
    return (Island){.seed = seed, .rings = 3 + (jellies > 5) + (jellies > 10)};
}

/// The tile of that row which is nearest to the point.
static Tile tile_in_row(jn_vec3 point, float row) {
    return (Tile){(int)roundf(point.x / TILE_SPACING - row / 2), (int)row};
}

Tile tile_at(jn_vec3 point) {
    Tile behind = tile_in_row(point, floorf(point.z / ROW_SPACING));
    Tile ahead = tile_in_row(point, (float)behind.row + 1);
    float distance = jn_vec3_distance(point, tile_centre(behind));
    return distance < jn_vec3_distance(point, tile_centre(ahead)) ? behind : ahead;
}

jn_vec3 tile_centre(Tile tile) {
    float row = (float)tile.row;
    return (jn_vec3){TILE_SPACING * ((float)tile.column + row / 2), 0, ROW_SPACING * row};
}

int tile_ring(Tile tile) {
    return (abs(tile.column) + abs(tile.row) + abs(tile.column + tile.row)) / 2;
}

/// From 0 to 1, and always the same for one tile of one island.
static float luck_of(Island island, Tile tile) {
    uint32_t bits = island.seed * 7919 + (uint32_t)(tile.column * 64 + tile.row);
    for (int i = 0; i < 3; i++)
        bits = (bits ^ (bits >> 15)) * 2654435761U + 1;
    return (float)(bits >> 16) / 65536;
}

float seconds_left(Island island, Tile tile) {
    int ring = tile_ring(tile);
    if (ring > island.rings) return 0;
    // The coast goes first, ring by ring, and a few unlucky tiles leave holes ahead of it.
    float luck = ring == 0 ? 0.5f : luck_of(island, tile);
    float turn = (float)(island.rings - ring) + luck;
    if (luck < 0.14f) turn *= 0.45f;
    return CALM_SECONDS + CRUMBLE_SECONDS * turn / ((float)island.rings + 0.5f) - island.age;
}

bool has_footing(Island island, jn_vec3 point) {
    static const jn_vec3 toes[] = {{0, 0, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    for (int i = 0; i < 5; i++) {
        if (seconds_left(island, tile_at(jn_vec3_along(point, toes[i], TOEHOLD))) > 0) return true;
    }
    return false;
}

jn_vec3 refuge_near(Island island, jn_vec3 point) {
    static const Tile steps[] = {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}};
    Tile here = tile_at(point);
    Tile best = here;
    for (int i = 0; i < 6; i++) {
        Tile next = {here.column + steps[i].column, here.row + steps[i].row};
        if (seconds_left(island, next) > seconds_left(island, best)) best = next;
    }
    return tile_centre(best);
}
