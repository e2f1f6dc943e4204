/// What the game's flow and its looks share.
#ifndef SUMO_H
#define SUMO_H

#include "rules/match.h"
#include <jounce.h>

JN_ENUM(Phase, WAITING, COUNTDOWN, FIGHTING, DECIDED, PODIUM);
/// `timer` ends the phase. `winner` is a seat, once the round or the match has one.
JN_STRUCT(Director, (Phase, phase), (jn_timer, timer), (int32_t, winner), (Bout, bout));
JN_DECLARE_COMPONENT(Director);

jn_color color_of(int seat);
void spawn_body(jn_scene *scene, int seat, const Jelly *jelly);
/// Gives the director's object the island's mesh, and adds the sea, the sky and the camera.
void build_scenery(jn_scene *scene, jn_object director, Island island);
void draw_round(jn_scene *scene, jn_object self, const Director *director);

#endif
