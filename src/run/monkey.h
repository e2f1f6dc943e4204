/// Plays at random, from a seed of its own.
#ifndef JN_RUN_MONKEY_H
#define JN_RUN_MONKEY_H

#include "sim/world/scene.h"

typedef struct jn_monkey {
    uint64_t random;
    uint16_t waits[JN_MAX_ACTIONS + 1]; ///< Ticks until each action changes; then the pointer.
    bool has_paused;
    bool browses;    ///< It is trying the menus in this pause, or did in the last.
    double distance; ///< Moved by characters, or in a scene with none, by dynamic bodies.
} jn_monkey;

jn_monkey jn_make_monkey(uint32_t seed, uint32_t seat);
/// Changes an input that holds what the last one held.
void jn_monkey_input(jn_monkey *monkey, const jn_scene *scene, jn_input *input);
/// Adds the last tick's movement to `distance`.
void jn_monkey_observe(jn_monkey *monkey, const jn_scene *scene);

#endif
