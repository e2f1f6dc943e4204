/// Every number that shapes the play, in metres and seconds.
#ifndef TUNING_H
#define TUNING_H

#define COUNTDOWN_SECONDS 2
#define CHEER_SECONDS 3
#define TILE_SPACING 1.9f
#define CALM_SECONDS 4.0f     // Before the first tile falls.
#define CRUMBLE_SECONDS 20.0f // From then until only the middle one is left.
#define WARNING_SECONDS 1.6f
#define SEA_LEVEL (-2.6f)
#define JELLY_RADIUS 0.68f
#define WALK_SPEED 4.8f
#define GRIP 28.0f // The acceleration of any jelly that is not dashing.
#define CHARGE_SECONDS 0.7f
#define WEAKEST_DASH 7.0f
#define STRONGEST_DASH 13.0f
#define DASH_SECONDS 0.16f

#endif
