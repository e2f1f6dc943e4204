/// A track is one layer of an Animator: the clip that is playing, and those that it is fading from.
#ifndef JN_SIM_TRACK_H
#define JN_SIM_TRACK_H

#include "sim/pose/models.h"

#include <math.h>

/// The options of `jn_play_clip` that `jn_animator` has no field for.
typedef struct jn_playback_options {
    char mask[JN_MODEL_NAME_SIZE];
    char root[JN_MODEL_NAME_SIZE];
    char partner[JN_MODEL_NAME_SIZE]; ///< In a blend, the clip that has `share` of the pose.
    float share;
    float strength; ///< Over the layers below.
    uint64_t blend; ///< A digest of the blend's clips; 0 if it is one clip.
} jn_playback_options;

/// A clip or a blend, and how far it has taken over from those before it.
///
/// Its position is `play.time` for a clip, and `phase` for a blend.
typedef struct jn_playback {
    jn_animator play;
    float weight;
    float fade;
    float last_step; ///< How far its position moved in the last tick, before wrapping.
    float last_position;
    float phase; ///< From 0 to 1.
    jn_playback_options options;
    bool reported; ///< An unknown name has been reported.
} jn_playback;

typedef struct jn_track {
    jn_playback current;
    JN_ARRAY(jn_playback) fading; ///< Oldest first.
    /// Empty, or a still pose that stands for what no longer fits in `fading`, and lies under it.
    JN_ARRAY(float) frozen;
} jn_track;

static inline jn_playback jn_plain_playback(jn_animator play) {
    return (jn_playback){.play = play, .weight = 1, .options.strength = 1};
}

static inline float jn_playback_position(const jn_playback *playback) {
    return playback->options.blend ? playback->phase : playback->play.time;
}

static inline float jn_playback_period(const jn_playback *playback) {
    return playback->options.blend ? 1 : playback->play.duration;
}

/// The seconds of one of its clips that a position stands for.
static inline float jn_playback_seconds(const jn_playback *playback, const jn_model_clip *clip,
                                        float position) {
    return playback->options.blend ? position * clip->duration : position;
}

static inline float jn_wrap_time(float time, float period) {
    return period > 0 ? time - period * floorf(time / period) : 0;
}

// track.c

/// Moves on by a tick. `model` is NULL if it failed to load; clips then take no time, so that
/// nothing waits for one.
void jn_advance_track(jn_track *track, const jn_model_data *model);
/// Whether another cross-fade has to freeze or drop the oldest.
bool jn_is_track_full(const jn_track *track);
/// Makes room by putting the oldest clip into the still pose, which leaves the track's pose as it
/// is. `below` is as for `jn_sample_track`. False if memory runs out.
bool jn_freeze_oldest(jn_track *track, const jn_model_data *model, const jn_pose *below,
                      jn_pose_blender *blender);
void jn_drop_oldest(jn_track *track);
/// Sets the blender's pose to the track's, over `below`, which is NULL for the rest pose.
bool jn_sample_track(const jn_track *track, const jn_model_data *model, const jn_pose *below,
                     float ticks_ago, jn_pose_blender *blender);
/// How far a clip has carried a node at some time, across the ground, in the model's space.
jn_vec3 jn_root_travel(const jn_model_data *model, const jn_model_clip *clip, uint32_t node,
                       float seconds);

// track_state.c

/// For the Animator's first track, for its list of further ones, and for its `watched`.
extern const jn_member_ops jn_base_track_ops, jn_tracks_ops, jn_watched_ops;
const jn_type *jn_animator_type(void);
/// Frees what is fading, and leaves the current clip.
void jn_free_track(jn_track *track);

// clang-format off
JN_STATE(jn_animator_state,
    JN_CUSTOM(jn_track, base, jn_base_track_ops), // Starts with the public struct.
    JN_CUSTOM(JN_ARRAY(jn_track), layers, jn_tracks_ops), // From layer 1.
    // A tick has asked how the clips last moved, which is hashed from then on.
    JN_CUSTOM(bool, watched, jn_watched_ops),
    JN_DERIVED(uint32_t, advanced_tick)); // For frames.
// clang-format on

static inline const jn_track *jn_track_at(const jn_animator_state *animator, uint32_t layer) {
    return layer ? &animator->layers.items[layer - 1] : &animator->base;
}

#endif
