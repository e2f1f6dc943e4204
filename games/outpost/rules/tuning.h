/// The numbers that shape the play, in metres and seconds.
#ifndef TUNING_H
#define TUNING_H

#define FULL_HEALTH 100
#define BOLT_DAMAGE 10
#define MEDKIT_HEALTH 40
#define SAFE_TICKS 24 // Invulnerability after a hit.

#define WAVES 5              // The first is the troopers that stand in the level.
#define TROOPERS_PER_WAVE 2  // Times the wave's number, plus one.
#define MOST_TROOPERS 7      // At once.
#define BREAK_TICKS 150      // Before a wave.
#define ARRIVAL_TICKS 50     // Between troopers.
#define SCOUT_EVERY 3        // One trooper in this many is a scout.
#define HEAVY_EVERY 5        // One in this many is a heavy,
#define FIRST_HEAVY_WAVE 3   // from this wave on.
#define KILL_POINTS 100      // Doubled by a headshot or a blast.
#define POINTS_PER_HEALTH 10 // On winning.

#define RELOAD_TICKS 9
#define SHOT_HEAT 24 // One unit cools in each tick.
#define MOST_HEAT 200
#define VENT_RATE 3 // An overheated blaster cools this much faster, and cannot fire until cold.
#define HEADSHOT_DAMAGE 3 // Any other hit does 1.
#define AIM_ASSIST 0.25f  // A shot that misses by less than this still hits.
#define BLAST_RADIUS 5.0f
#define BLAST_DAMAGE 12

#define GRAVITY 16.0f
#define RUN_SPEED 6.5f
#define ACCELERATION 50.0f
#define JUMP_HEIGHT 1.3f
#define LOOK_RATE 0.035f // Radians for ten pixels, or for a tick of the stick.

#define BOLT_SPEED 13.0f
#define WARNING_SECONDS 0.5f // A trooper's muzzle glows for this long before it fires.
#define FIRST_WAVE_REST 2.5f // Times the usual rest between shots, while the player learns.
#define CORPSE_SECONDS 5.0f

#endif
