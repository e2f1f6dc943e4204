/// What the game's main file, the karts, the course and the HUD share.
#ifndef RACE_H
#define RACE_H

#include "rules/match.h"
#include "rules/records.h"
#include <jounce.h>

/// Wheels ride on the ground. Karts and trees are obstacles, which never block the camera.
enum { GROUND_LAYER = 1, OBSTACLE_LAYER = 2 };

/// Each seat has the kart of the same index.
JN_STRUCT(Director, (Match, match), (jn_object, karts, RACERS));
JN_DECLARE_COMPONENT(Director);

/// `pace` is its share of the top speed while the computer drives, and `lane` how far right of the
/// middle that steers. Once the computer has had a turn it is `assisted`, and sets no records.
/// `set_record` says that its time has gone into the table.
JN_STRUCT(Racer, (char, name, NAME_SIZE), (jn_color, color), (int32_t, seat), (bool, is_player),
          (bool, assisted), (bool, set_record), (float, pace), (float, lane), (jn_object, track),
          (Progress, progress), (int32_t, place), (Turbo, turbo), (Marshal, marshal),
          (jn_object, tyres, 2));
JN_DECLARE_COMPONENT(Racer);

/// Returns the object that has the track's path.
jn_object build_course(jn_scene *scene);
jn_vec3 beside(jn_path_point point, float right);
/// The angle by which the track turns right in the 24 m after this distance.
float bend_after(jn_scene *scene, jn_object track, float distance);

/// Seat 0 is at the back of the grid.
jn_object spawn_kart(jn_scene *scene, jn_object track, int seat);
/// Hands the kart to its seat's player, or to the computer if there is none.
void choose_driver(jn_scene *scene, Racer *racer, Phase phase);
Controls autopilot(jn_scene *scene, jn_object kart);
/// Returns the camera.
jn_object follow_with_camera(jn_scene *scene, jn_object kart);

void report_stride(jn_scene *scene, jn_object kart, Stride stride);
void play_jingle(jn_scene *scene, const char *notes);
void draw_seat(jn_scene *scene, int seat);
void draw_hud(jn_scene *scene, jn_object self, const Director *director);

#endif
