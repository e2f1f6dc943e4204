/// Every number that decides how Jelly Cube plays. Times that end in TICKS are sixtieths of a
/// second.
#ifndef JELLY_TUNING_H
#define JELLY_TUNING_H

// Mass, in drops. The cube itself weighs one, and never less.
#define BASE_MASS 1
#define FULL_MASS 12 // From here on, more mass changes nothing but the number.
#define MAX_DROPS 64
#define DROPS_SHED_PER_HIT 3

// What mass does, from the lightest cube to a full one.
#define EARLY_DROP_BONUS 0.5f // How much more the first drop changes than the average one.
#define LIGHT_SIZE 0.8f
#define HEAVY_SIZE 1.5f
#define LIGHT_JUMP_HEIGHT 2.8f
#define HEAVY_JUMP_HEIGHT 1.85f
#define LIGHT_RUN_SPEED 6.6f
#define HEAVY_RUN_SPEED 5.9f

// Running and jumping.
#define GRAVITY 30.0f
#define GROUND_ACCELERATION 60.0f
#define AIR_ACCELERATION 34.0f
#define FALL_GRAVITY_SCALE 1.3f
#define SHORT_HOP_GRAVITY_SCALE 2.8f // While rising with the button let go.
#define MAX_FALL_SPEED 26.0f
#define COYOTE_TICKS 7      // A jump still works this long after leaving the ground.
#define JUMP_BUFFER_TICKS 8 // A press this long before landing still jumps.
#define STEP_HEIGHT 0.36f
#define BODY_WIDTH \
    0.9f // The collider's width over the mesh's, which turns and the collider does not.
#define SPAWN_HEIGHT 0.02f // The cube spawns this far above the ground.
#define LANDING_TICKS 8    // A shorter time in the air gives no landing event.

// Being hit.
#define KNOCKBACK_SPEED 5.0f
#define KNOCKBACK_LIFT 8.5f
#define STUN_TICKS 18
#define SAFE_TICKS 100

// Shed drops.
#define DROP_RADIUS 0.26f
#define DROP_REACH 0.6f
#define DROP_HOVER 0.7f
#define DROP_MASS 0.3f
#define DROP_BOUNCE 0.5f
#define DROP_DAMPING 0.9f
#define SCATTER_SPEED 3.6f
#define SCATTER_LIFT 10.0f
#define DROP_GRACE_SECONDS 0.9f // Before a drop can be collected again.
#define DROP_LIFE_SECONDS 10.0f // Before an uncollected drop goes to the checkpoint.
#define RETURN_RING_RADIUS 1.3f
#define RETURN_GRACE_SECONDS 0.2f
#define RETURN_LEAVE_RADIUS 1.8f // An uncalled drop waits until the cube has been this far off.
#define HOMING_REACH 4.0f        // Called drops fly to a cube this near.
#define HOMING_SPEED 10.0f

// Shedding on purpose.
#define SHED_DELAY_TICKS 16 // Before a held button repeats,
#define SHED_REPEAT_TICKS 7 // and between repeats.
#define SHED_SPEED 4.4f
#define SHED_LIFT 6.0f
#define SHED_SPREAD 0.45f

// The level's things.
#define SHUTTLE_LINGER 0.5f // From 0 to 1.
#define ISLAND_DEPTH 2.2f
#define TRUNK_WIDTH 0.6f
#define TRUNK_HEIGHT 4.0f
#define BONUS_REACH 0.8f
#define BONUS_HOVER 1.0f
#define URCHIN_RADIUS 0.55f
#define URCHIN_HOVER 0.75f
#define SPIKE_HEIGHT 0.45f
#define SPIKE_HITBOX_INSET 0.3f // The hitbox is this much smaller than the mesh.
#define CROWN_HEIGHT 3.1f
#define CROWN_RADIUS 1.2f
#define CHECKPOINT_REACH 2.6f
#define EXIT_REACH 1.0f
#define EXIT_HEIGHT 1.5f
#define SIGN_REACH 4.5f

// Crates.
#define CRATE_SIZE 1.5f
#define CRATE_BODY_MASS 4.0f // All crates slide alike, once the cube is heavy enough.
#define CRATE_SPEED 3.0f
#define PUSH_FORCE 200.0f
#define CRATE_RETURN_DISTANCE 32.0f // A crate this far from the cube respawns.
#define CRATE_HOME_RADIUS 0.5f
#define CRATE_SPAWN_HEIGHT 2.0f
#define CRATE_FLIGHT_SPEED 4.5f // Horizontal, after a pad.
#define CRATE_FLIGHT_SECONDS 0.95f

// Plates, doors and gaps.
#define PLATE_RADIUS 1.7f
#define PLATE_SLACK 0.4f // What is this far above a plate still stands on it.
#define PLATE_DROP_RING 1.15f
#define PLATE_LEAVE_RADIUS 3.2f // Drops left on a plate wait until the cube has been this far off.
#define PLATE_HOLD_SECONDS 0.2f
#define GATE_WIDTH 12.0f
#define GATE_HEIGHT 4.6f
#define GATE_DEPTH 0.4f
#define DOORWAY_WIDTH 3.8f
#define DOORWAY_DEPTH 1.6f
#define DOOR_SECONDS 0.45f
#define GAP_CLEARANCE 0.035f

// Brittle floors.
#define BRITTLE_DEPTH 0.4f
#define CRACK_TICKS 9
#define MEND_TICKS 180
#define MEND_CLEARANCE 1.0f // A floor mends once the cube is this far to one side.

// Pads and fans.
#define PAD_RADIUS 1.1f
#define PAD_HEIGHT 0.4f
#define FAN_RADIUS 1.8f
#define FAN_HEADROOM 1.5f // The draught reaches this far above where the cube hovers.
#define FAN_SPEED 7.5f
#define FAN_ACCELERATION 55.0f
#define FAN_SPRING 4.0f // The speed for each metre that is left to rise.
#define GLIDE_TICKS 32  // After leaving a draught.
#define GLIDE_GRAVITY_SCALE 0.25f

// See-saws.
#define SEESAW_DEPTH 0.3f
#define SEESAW_BODY_MASS 4.0f
#define SEESAW_DAMPING 2.5f
#define SEESAW_BRAKE 30000.0f
#define SEESAW_LANDING_SPEED 6.0f // A heavy cube lands on a see-saw this hard.
#define SEESAW_LOOSE_TICKS 24     // A see-saw swings this long after the cube has jumped,
#define SEESAW_RETURN_TICKS 120   // and starts back this long after the cube has left.
#define SEESAW_RETURN_SPEED 0.7f
#define SEESAW_MAX_SLOPE 0.7f // Rise over run.

// The watchdog.
#define FALL_DEPTH 9.0f // Below the level's lowest ground.
#define STUCK_TICKS 20

// The camera.
#define CAMERA_DISTANCE 10.5f
#define CAMERA_FOV 1.0f
#define CAMERA_AIM_HEIGHT 1.3f
#define CAMERA_LAG 0.1f
#define CAMERA_JUMP_LAG 0.25f
#define CAMERA_MAX_TRAIL 1.8f // Metres by which it may trail a fast rise or fall.
#define CAMERA_PITCH (-0.38f)
#define CAMERA_MIN_PITCH (-1.25f)
#define CAMERA_MAX_PITCH (-0.05f)
#define CAMERA_TURN_SPEED 2.4f
#define TITLE_CAMERA_DISTANCE 5.5f
#define TITLE_CAMERA_PITCH (-0.12f)
#define TITLE_CAMERA_ASIDE (-1.0f)

#define RESULTS_DELAY_TICKS 75  // So that a last jump cannot press a button of the results.
#define GHOST_LONGEST_STEP 4.0f // Anything longer was a respawn.

#endif
