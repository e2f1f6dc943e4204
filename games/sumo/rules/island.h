/// An island of hexagons. Its seed decides when each falls, so it has no state to keep.
#ifndef ISLAND_H
#define ISLAND_H

#include "tuning.h"
#include <jounce/value.h>

/// `age` is the seconds for which it has been crumbling.
JN_STRUCT(Island, (uint32_t, seed), (int32_t, rings), (float, age));

/// Axial coordinates: the middle tile is (0, 0), and `column` runs along X.
typedef struct Tile {
    int column, row;
} Tile;

Island island_for(int jellies, uint32_t seed);
Tile tile_at(jn_vec3 point);
jn_vec3 tile_centre(Tile tile);
/// How many steps the tile is from the middle.
int tile_ring(Tile tile);
/// The seconds until the tile falls: 0 or less if it is gone, or was never there.
float seconds_left(Island island, Tile tile);
/// Whether a jelly can stand here.
bool has_footing(Island island, jn_vec3 point);
/// The middle of the tile that lasts longest, of the one at `point` and its six neighbours.
jn_vec3 refuge_near(Island island, jn_vec3 point);

#endif
