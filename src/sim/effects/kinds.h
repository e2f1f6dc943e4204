/// The kinds of effect, each with the data that it carries.
#ifndef JN_SIM_KINDS_H
#define JN_SIM_KINDS_H

#include "sim/effects/log.h"

/// A `jn_play_desc`, with the sound as the effect's asset.
extern const jn_performer jn_sound_effect;

typedef struct jn_volume_request {
    jn_sound_group group;
    float volume;
} jn_volume_request;
extern const jn_performer jn_volume_effect;

typedef struct jn_burst_request {
    jn_burst_desc desc;
    jn_vec3 gravity;
    float time;        ///< On the scene's clock.
    uint32_t switches; ///< Says which scene of the run that is.
} jn_burst_request;
extern const jn_performer jn_burst_effect;

typedef struct jn_decal_request {
    jn_decal_desc desc;
    jn_transform pose; ///< Of its box, relative to its object if it has one.
    float time;        ///< This and the next are as a burst's.
    uint32_t switches;
} jn_decal_request;
extern const jn_performer jn_decal_effect;

typedef struct jn_trail_request {
    jn_trail_desc desc;
    jn_object object;
    uint32_t switches;
} jn_trail_request;
extern const jn_performer jn_trail_effect;

/// The game's saved struct; or online, `JN_SHARED_SAVE_SIZE` bytes for each seat.
extern const jn_performer jn_save_effect;

/// A `jn_theme`.
extern const jn_performer jn_theme_effect;

typedef struct jn_bindings_request {
    uint32_t action;
    jn_action bindings;
} jn_bindings_request;
extern const jn_performer jn_bindings_effect;

typedef struct jn_player_bindings_request {
    uint32_t player;
    jn_bindings_request change;
} jn_player_bindings_request;
extern const jn_performer jn_player_bindings_effect;

/// The numbers that a tick has passed to `jn_keep_bindings`, as that call left them.
typedef struct jn_saved_bindings_report {
    uint64_t digest_before; ///< Of the numbers as the call found them.
    uint32_t action;        ///< The one that carries changes into ticks.
    uint32_t count;
    uint32_t saved_offset; ///< Of the numbers in the game's saved struct, or `UINT32_MAX`.
    uint32_t items[];
} jn_saved_bindings_report;
extern const jn_performer jn_saved_bindings_effect;

enum { JN_TOUCH_LABEL_SIZE = 32 };

typedef struct jn_touch_label_request {
    uint32_t action;
    bool omitted;
    char text[JN_TOUCH_LABEL_SIZE];
} jn_touch_label_request;
extern const jn_performer jn_touch_label_effect;

#endif
