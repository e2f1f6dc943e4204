/// Every number that shapes the play, in metres and seconds.
#ifndef TUNING_H
#define TUNING_H

#define RACERS 4
#define LAPS 3
#define COUNTDOWN_SECONDS 3
#define GRACE_SECONDS 20   // For the other players to finish in, after the first has.
#define RESULTS_SECONDS 10 // Online, until the next race.
#define RECORD_ROWS 3
#define NAME_SIZE 16 // In bytes, with the closing zero.

#define GRAVITY 15.0f
#define TOP_SPEED 25.0f
#define ACCELERATION 13.0f
#define GRIP 2.6f        // In gravities of cornering.
#define GRASS_SPEED 0.5f // As a share of the top speed.
#define CATCH_UP 0.002f  // The share that a rival gains for each metre that it trails a player by,
#define MOST_CATCH_UP 0.08f // up to this; or loses, when it leads.

#define DRIFT_SPEED 9.0f         // The slowest that a kart can drift at.
#define DRIFT_ACCELERATION 24.0f // It makes up for what the slide scrubs off.
#define WIDE_DRIFT_GRIP 0.4f
#define TIGHT_DRIFT_GRIP 4.0f
#define CHARGE_SECONDS 0.6f // Of drifting, for each level of turbo.
#define TURBO_LEVELS 2
#define BOOST_SECONDS 0.6f // For each level.
#define PAD_SECONDS 0.9f
#define BOOST_SPEED 1.32f // As a multiple of the top speed.
#define BOOST_ACCELERATION 30.0f

#define ROAD_HALF_WIDTH 7.0f
#define COURSE_HALF_WIDTH 16.0f // Beyond this a kart is off course.
#define LONGEST_STRIDE 12.0f    // More progress than this in one tick is a short cut.
#define RESCUE_SECONDS 1.8f

#endif
