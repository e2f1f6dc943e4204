#include "moves.h"

Step take_step(Stance stance, jn_vec3 velocity, Controls controls) {
    stance.dash = jn_max(stance.dash - JN_DT, 0);
    if (stance.dash > 0) return (Step){stance, velocity, .dashed = false};
    if (jn_vec3_length(controls.move) > 0.2f) stance.facing = jn_vec3_normalize(controls.move);
    if (stance.charge > 0 && !controls.dash) {
        float speed = jn_lerp(WEAKEST_DASH, STRONGEST_DASH, stance.charge);
        Stance dashing = {.facing = stance.facing, .dash = DASH_SECONDS};
        return (Step){dashing, jn_vec3_scale(stance.facing, speed), .dashed = true};
    }
    if (controls.dash) stance.charge = jn_min(stance.charge + JN_DT / CHARGE_SECONDS, 1);
    jn_vec3 wish = jn_vec3_scale(controls.move, controls.dash ? WALK_SPEED / 3 : WALK_SPEED);
    wish.y = velocity.y;
    return (Step){stance, jn_vec3_approach(velocity, wish, GRIP * JN_DT), .dashed = false};
}

// A bot remembers nothing, so it can take over any jelly on any tick.
Controls bot_controls(Stance stance, jn_vec3 self, jn_vec3 rival, float room, float temper) {
    jn_vec3 inward = {-self.x, 0, -self.z};
    jn_vec3 aim = jn_vec3_normalize((jn_vec3){rival.x - self.x, 0, rival.z - self.z});
    if (jn_vec3_length(inward) > room) return (Controls){jn_vec3_normalize(inward), false};
    if (stance.charge > 0)
        return (Controls){jn_vec3_scale(aim, 0.3f), stance.charge < 0.55f * temper};
    if (temper > 0) return (Controls){aim, temper > 0.4f && jn_vec3_distance(self, rival) < 3};
    return (Controls){jn_vec3_scale((jn_vec3){-aim.z, 0, aim.x}, 0.7f), false};
}
