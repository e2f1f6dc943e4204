/// Every number that shapes the play, in metres and seconds.
#ifndef TUNING_H
#define TUNING_H

#define HEARTS 5
#define WAVES 7
#define FIRST_WAVE_SLIMES 4
#define MORE_SLIMES_PER_WAVE 3
#define SLIME_POINTS 10 // Times the number that one spin has struck so far.
#define HEART_POINTS 100
#define SAFE_TICKS 70 // Invulnerability after a hit.

#define RUN_SPEED 5.5f
#define SPIN_INTERVAL 0.75f
#define BLADE_REACH 0.75f // Around the middle of the sword.

#define SPAWN_RADIUS 7.5f
#define SLIME_SPEED 3.0f
#define SLIME_ACCELERATION 12.0f
#define SLIME_RADIUS 0.45f
#define BITE_REACH 0.55f // From a slime's surface to the middle of the knight.
#define GIANT_EVERY 5    // One slime in this many is a giant, which splits when struck.
#define GIANT_SIZE 1.9f
#define GIANT_PIECES 3    // Fewer than GIANT_EVERY, or a piece is a giant too.
#define DAZE_SECONDS 0.6f // A new slime can neither hurt nor be struck for this long.
#define KNOCKBACK_SPEED 8.0f

#endif
