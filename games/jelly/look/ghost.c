/// The ghost of the player's best run.
#include "look/look.h"
#include "play/play.h"

JN_STRUCT(Ghost, (float, nearest));

bool has_ghost(jn_scene *scene) {
    const Profile *profile = jn_saved(scene, Profile);
    return profile->settings.ghost &&
           profile->records[flow_of(scene)->level].ticks <= TRAIL_MOST_TICKS;
}

static void ghost_present(jn_scene *scene, jn_object self, const Ghost *ghost) {
    const Profile *profile = jn_saved(scene, Profile);
    const Director *director = director_of(scene);
    const Trail *trail = &profile->ghosts[flow_of(scene)->level];
    float ticks = jn_frame_time(scene) * JN_TICKS_PER_SECOND;
    Footprint now = follow_trail(trail, ticks);
    if (now.mass == 0 || !has_ghost(scene) || director->progress.finished) {
        jn_restyle(scene, self, .opacity = 0);
        return;
    }
    float *yaw = jn_view(scene, float);
    jn_vec3 stride =
        jn_vec3_sub(now.position, follow_trail(trail, ticks - TRAIL_STEP_TICKS).position);
    if (jn_abs(stride.x) + jn_abs(stride.z) > 0.1f) *yaw = jn_atan2(-stride.x, -stride.z);

    // The ghost fades near the cube, so that the player cannot confuse the two.
    float apart = jn_vec3_distance(now.position, jn_frame_position(scene, director->cube));
    float size = cube_size(now.mass);
    jn_restyle(scene, self, .offset = now.position, .rotation = jn_quat_euler(*yaw, 0, 0),
               .scale = {size, size, size},
               .opacity = jn_clamp(apart / ghost->nearest - 0.3f, 0, 1));
}
JN_COMPONENT(Ghost, .present = ghost_present);

void spawn_ghost(jn_scene *scene) {
    if (flow_of(scene)->level == NO_LEVEL) return;
    jn_object ghost = jn_spawn(scene, .name = "ghost");
    jn_add(scene, ghost, jn_mesh, .rounding = 0.2f, .color = JN_RGB(0xf2ecff), .opacity = 0.45f,
           .roughness = 0.2f, .glow = 0.5f, .jelly = true, .casts_shadow = false);
    jn_add(scene, ghost, Ghost, .nearest = 1.5f);
}
