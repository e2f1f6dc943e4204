/// What the game's main file, the karts, the course and the HUD share.
#ifndef RACE_H
#define RACE_H

#include "rules/match.h"
#include "rules/records.h"
#include <jounce.h>

/// Wheels ride on the ground. Karts and trees are obstacles, which never block the camera.
enum { GROUND_LAYER = 1, OBSTACLE_LAYER = 2 };

/// `record_time` is that of the table's row that this race has set, or 0.
JN_STRUCT(Director, (Match, match), (jn_object, player), (int32_t, record_time));
JN_DECLARE_COMPONENT(Director);

/// `pace` is its share of the top speed, and `lane` how far right of the middle the computer
/// steers.
JN_STRUCT(Racer, (char, name, NAME_SIZE), (jn_color, color), (bool, is_player), (float, pace),
          (float, lane), (jn_object, track), (Progress, progress), (int32_t, place), (Turbo, turbo),
          (Marshal, marshal), (jn_object, tyres, 2));
JN_DECLARE_COMPONENT(Racer);

/// Returns the object that has the track's path.
jn_object build_course(jn_scene *scene);
jn_vec3 beside(jn_path_point point, float right);
/// The angle by which the track turns right in the 24 m after this distance.
float bend_after(jn_scene *scene, jn_object track, float distance);

/// Slot 0 is at the front of the grid.
jn_object spawn_kart(jn_scene *scene, jn_object track, int slot, bool is_player);
Controls autopilot(jn_scene *scene, jn_object kart);
void follow_with_camera(jn_scene *scene, jn_object kart);

void report_stride(jn_scene *scene, jn_object kart, Stride stride);
void draw_hud(jn_scene *scene, jn_object self, const Director *director);

#endif
