/// Every number that shapes the play, in metres, seconds and kilograms.
#ifndef TUNING_H
#define TUNING_H

#define CHARGES 3
#define WINNING_PERCENT 75
#define BRICK_POINTS 10
#define SPARE_CHARGE_POINTS 500
#define SETTLE_TICKS 270 // A match ends only once nothing has happened for this long.

#define PICK_SLACK 0.5f // A pointer that misses everything by less than this still picks.
#define FUSE_SECONDS 0.6f
#define KEG_FUSE_SECONDS 0.25f
#define BLAST_RADIUS 2.6f
#define BLAST_IMPULSE 11.0f // At the blast's centre. A brick weighs 1 kg.

#define TOWER_RADIUS 1.45f
#define BRICKS_PER_RING 8
#define BRICK_HEIGHT 0.6f
#define KEG_CHANCE 0.02f
#define SEA_LEVEL (-2.5f)

#define CHAIN_LINKS 8
#define LINK_MASS 15.0f
#define WRECKER_MASS 300.0f

#endif
