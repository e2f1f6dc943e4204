/// What the game's play and its looks share.
#ifndef SUMO_H
#define SUMO_H

#include "rules/moves.h"
#include <jounce.h>

JN_ENUM(Phase, WAITING, COUNTDOWN, FIGHTING, DECIDED, CROWNED);
/// The first `seats` have had a jelly in this round. `winner` is a seat, or -1.
JN_STRUCT(Director, (Phase, phase), (jn_timer, timer), (int32_t, seats), (int32_t, rings),
          (float, age), (int32_t, winner));
JN_STRUCT(Match, (int32_t, rounds), (int32_t, wins, JN_MAX_PLAYERS));
JN_STRUCT(Jelly, (int32_t, seat), (Stance, stance));
JN_STRUCT(Tile, (float, falls_at), (int32_t, ring));
JN_DECLARE_COMPONENT(Director);
JN_DECLARE_COMPONENT(Jelly);

static inline Director *director_of(jn_scene *scene) {
    return jn_get(scene, jn_find_with(scene, Director), Director);
}

jn_color color_of(int seat);
jn_geometry create_hexagon(jn_scene *scene);
void add_scenery(jn_scene *scene);
void draw_jelly(jn_scene *scene, jn_object self, const Jelly *jelly);
void draw_tile(jn_scene *scene, jn_object self, const Tile *tile);
void draw_round(jn_scene *scene, jn_object self, const Director *director);

#endif
