/// Several players, at one screen or online. Give `JN_GAME` the option `.players`, and read each
/// seat's input. Seats count from 0, and the calls that take none mean seat 0.
#ifndef JOUNCE_PLAYERS_H
#define JOUNCE_PLAYERS_H

#include <jounce/input.h>

#define JN_MAX_PLAYERS 16
/// The most bytes that a player's name has, with its terminator.
#define JN_PLAYER_NAME_SIZE 32

/// Whether someone has the seat in this tick. Players come and go at any time, and keep their seats
/// across scenes. An empty seat's actions are all 0.
bool jn_seat_taken(jn_scene *scene, int seat);
/// As the player typed it, or such as "Player 2"; "" for an empty seat. It lasts for this tick.
const char *jn_seat_name(jn_scene *scene, int seat);
/// Whether the run is an online match, or the replay of one.
bool jn_online(const jn_scene *scene);

// As those of input.h, for one seat.

float jn_axis_of(jn_scene *scene, int seat, const char *action);
bool jn_held_of(jn_scene *scene, int seat, const char *action);
bool jn_pressed_of(jn_scene *scene, int seat, const char *action);
bool jn_released_of(jn_scene *scene, int seat, const char *action);
bool jn_cancelled_of(jn_scene *scene, int seat, const char *action);
bool jn_typed_of(jn_scene *scene, int seat, const char *action, char *text, size_t size);
jn_ray jn_pointer_ray_of(jn_scene *scene, int seat);

/// Gives the seat an object's Camera for the rest of the scene, or with no object takes it away.
/// Each machine shows the cameras of its own seats, and splits the screen if it has several. A
/// seat's camera is never the main one, which is for seats without their own.
void jn_set_camera_of(jn_scene *scene, int seat, jn_object camera);
/// As `jn_steer`, by the seat's camera.
jn_vec3 jn_steer_by(jn_scene *scene, int seat, float right, float forward);

/// A pointer to the part of that player's save which `JN_SAVE` names as `.shared`, borrowed until
/// the callback returns. Ticks may change it, and `jn_write_save` stores each player's own on their
/// machine. A second player at one screen starts from the defaults, and is not saved.
#define jn_shared_save(scene, seat, Type) ((Type *)jn_shared_save_data(scene, seat, JN_TYPE(Type)))
void *jn_shared_save_data(jn_scene *scene, int seat, const jn_type *type);

/// As `jn_set_bindings`, for one of the players at this machine. They count from 0, and offline
/// each has the seat of their number. Keys that are given to a later player are theirs while they
/// play, and one that player 0 does not use has them join.
void jn_set_bindings_of(jn_scene *scene, int player, jn_action bindings);

/// For `present`: whether the seat's player is at this machine.
bool jn_seat_is_local(jn_scene *scene, int seat);

#endif
