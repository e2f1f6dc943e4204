/// How the game looks. Nothing here affects how it plays.
#ifndef JELLY_LOOK_H
#define JELLY_LOOK_H

#include <jounce.h>

#include "play/announce.h"
#include "play/layout.h"

#define TURF_DEPTH 0.5f
#define SLAB_DEPTH 0.5f

extern const jn_color drop_color;
extern const jn_color flag_color;
extern const jn_color gold_color;
extern const jn_color stone_color;
extern const jn_color ink_color;
/// The colours of a machine that works at the cube's mass, and of one that would give way.
extern const jn_color go_color;
extern const jn_color warning_color;
jn_color cube_color(int32_t mass);

/// Each gives an object its meshes, and any component that animates them.
void add_cube_visuals(jn_scene *scene, jn_object cube);
void add_drop_visuals(jn_scene *scene, jn_object drop);
void add_island_visuals(jn_scene *scene, jn_object island, jn_vec2 size);
void add_platform_visuals(jn_scene *scene, jn_object platform, jn_vec2 size, bool moves);
void add_crate_visuals(jn_scene *scene, jn_object crate, const Thing *thing);
void add_urchin_visuals(jn_scene *scene, jn_object urchin);
void add_checkpoint_visuals(jn_scene *scene, jn_object checkpoint);
void add_exit_visuals(jn_scene *scene, jn_object exit, int32_t mass);
void add_bonus_visuals(jn_scene *scene, jn_object bonus);
void add_sign_visuals(jn_scene *scene, jn_object sign, const char *text);
void add_pad_visuals(jn_scene *scene, jn_object pad);
void add_fan_visuals(jn_scene *scene, jn_object fan, const Thing *thing);
void add_brittle_visuals(jn_scene *scene, jn_object floor, const Thing *thing);
void add_seesaw_visuals(jn_scene *scene, jn_object plank, const Thing *thing);
void add_plate_visuals(jn_scene *scene, jn_object plate, const Thing *thing, jn_object door);
void add_door_visuals(jn_scene *scene, jn_object gate, jn_object panel, const Thing *thing);
void add_gap_visuals(jn_scene *scene, jn_object gate, const Thing *thing);

JN_ENUM(BadgeKind, BADGE_AT_LEAST, BADGE_AT_MOST, BADGE_GIVES_WAY);
/// A tag such as "6+" or "1-3", which faces the camera and lights up while the cube's mass fits.
void add_badge(jn_scene *scene, jn_object parent, jn_vec3 position, int32_t mass, BadgeKind kind);
/// A badge's icon and text with no background, upright, facing +Z and half a metre high.
jn_geometry model_label(jn_scene *scene, int32_t mass, BadgeKind kind);
/// Gives the object a mesh of vertex-coloured triangles.
void add_colored_mesh(jn_scene *scene, jn_object object, jn_geometry geometry);

/// The sky, the sun, and all that stands still, as one mesh. Call it before adding any visuals.
void spawn_scenery(jn_scene *scene, const Level *level);
/// Has the next frame show a burst of droplets, for the kinds of event that have one.
void splash(jn_scene *scene, Event event);
/// For `present`: whether the player asks for reduced motion, in the settings or in the system.
bool is_calm(jn_scene *scene);

/// Geometry that all objects of a kind share.
JN_STRUCT(Wardrobe, (jn_geometry, drop), (jn_geometry, urchin), (jn_geometry, crate),
          (jn_geometry, flag), (jn_geometry, star), (jn_geometry, blades), (PaletteName, palette));
JN_DECLARE_COMPONENT(Wardrobe);
Wardrobe make_shared_geometry(jn_scene *scene);
const Wardrobe *shared_geometry(jn_scene *scene);

JN_STRUCT(Sign, (char, text, LEVEL_TEXT_SIZE));
JN_DECLARE_COMPONENT(Sign);

/// Sets the menus' theme and the touch buttons' labels.
void style_hud(jn_scene *scene);
/// The mass meter, hints and menus. The level's title shows for `title_seconds`.
void draw_hud(jn_scene *scene, float title_seconds);
/// Draws the open menu, if any.
void draw_menu(jn_scene *scene);
/// The player's best run of this level.
void spawn_ghost(jn_scene *scene);
/// False if the player wants none, or this level's best run was too long to be kept whole.
bool has_ghost(jn_scene *scene);
/// Petals, leaves, snow or fireflies around the cube, and what shows splashes.
void spawn_weather(jn_scene *scene, jn_object cube, PaletteName palette);
/// Formats a time as "1:02.5". The text lasts until the end of the frame.
const char *clock_text(jn_scene *scene, int32_t ticks);

/// A damped spring, for a view.
typedef struct Spring {
    float value;
    float speed;
} Spring;
void step_spring(Spring *spring, float target, float stiffness, float damping, float seconds);
/// Moves towards `target`, covering most of the way in `lag` seconds.
float ease(float value, float target, float lag, float seconds);

#endif
