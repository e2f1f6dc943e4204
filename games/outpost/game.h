/// What the game's files share.
#ifndef GAME_H
#define GAME_H

#include "models.h"
#include "rules/match.h"
#include <jounce.h>

/// Collider layers. Only the player meets what is unseen: fences and triggers.
enum { SCENERY = 1, PLAYER = 2, TROOPERS = 4, UNSEEN = 8 };
enum { BODY_COLLIDER, HEAD_COLLIDER }; ///< A trooper's.

static const jn_color cyan = JN_RGB(0x5fe8ff);
static const jn_color gold = JN_RGB(0xffc94a);
static const jn_color red = JN_RGB(0xff4438);

// The game's main file

const Match *current_match(jn_scene *scene);
/// Tells the rules what happened, carries out their effects, and returns those.
Outcome report(jn_scene *scene, Event event);

// level.c

void load_level(jn_scene *scene);
/// Sets off the object soon, if it is a barrel.
void ignite(jn_scene *scene, jn_object object);

// player.c

void spawn_player(jn_scene *scene, jn_vec3 place);

// trooper.c

void spawn_trooper(jn_scene *scene, jn_vec3 place, Rank rank);
/// `blow` is the velocity of its ragdoll, if it dies. Returns whether it did.
bool hurt_trooper(jn_scene *scene, jn_object self, int32_t damage, jn_vec3 blow);

#endif
