/// Every number that shapes the play, in metres and seconds.
#ifndef TUNING_H
#define TUNING_H

#define MOST_JELLIES 16
#define FEWEST_JELLIES 4
#define SPARE_BOTS 2 // Where there is room, so that whoever joins finds a jelly.
#define WINNING_ROUNDS 3
#define MOST_ROUNDS 7 // After these, whoever leads is the champion.
#define COUNTDOWN_SECONDS 2
#define CHEER_SECONDS 2.5f
#define PODIUM_SECONDS 7

#define TILE_SPACING 1.9f
#define CALM_SECONDS 4.0f     // Before the first tile falls.
#define CRUMBLE_SECONDS 24.0f // From then until the middle one does.
#define WARNING_SECONDS 1.6f
#define HURRY 4 // How many times as fast the island crumbles once only bots are left.
#define SEA_LEVEL (-2.6f)
#define GRAVITY 26.0f

#define JELLY_RADIUS 0.68f
#define TOEHOLD 0.25f // How far past an edge a jelly's middle can be.
#define WALK_SPEED 4.8f
#define CHARGING_SPEED 1.6f
#define TURN_SPEED 13.0f // In radians.
#define GRIP 30.0f       // The acceleration of a jelly that is in control,
#define SKID_GRIP 48.0f  // that has missed with a dash,
#define REEL_GRIP 21.0f  // and that has been hit.

#define CHARGE_SECONDS 0.7f
#define WEAKEST_DASH 8.0f
#define STRONGEST_DASH 14.0f
#define DASH_SECONDS 0.2f
#define DASH_WEIGHT 1.5f // As a multiple of a jelly's own.
#define SKID_SECONDS 0.45f
#define BOUNCE 0.7f
#define HARD_HIT 6.0f       // A jelly whose speed changes by this much reels,
#define REEL_SECONDS 0.045f // for this long for each metre per second.
#define BLAME_SECONDS 0.6f  // After a jelly is back in control, a fall is still its shover's.
#define FREEZE_TICKS 4      // Both jellies hang still after a hard hit, which gives it weight.

#endif
