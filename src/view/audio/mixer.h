/// What is being heard. All of it is presentation, and it outlasts switches and restores.
#ifndef JN_VIEW_MIXER_H
#define JN_VIEW_MIXER_H

#include "ports/audio.h"
#include "ports/samples.h"
#include "sim/loads/assets.h"
#include "view/presentation/presentation.h"

enum {
    JN_MAX_SOUNDS = 48,
    JN_MAX_VOICES = 64, ///< The rest are for sounds that are dying away.
    JN_MAX_WAITING_EFFECTS = 128,
    JN_SOUND_GROUP_COUNT = JN_SOUND_INTERFACE + 1,
    JN_STREAM_FRAMES = 256,
    JN_MIX_FRAMES = 2048,
};

typedef struct jn_stereo {
    float left;
    float right;
} jn_stereo;

/// One sound being played.
typedef struct jn_voice {
    jn_asset_data *asset; ///< Holds a reference; NULL while the voice is free.
    jn_play_desc desc;
    uint64_t key; ///< Of the effect that started it.
    bool loops;
    bool claimed; ///< A Sound component has asked for it in this frame.
    bool ending;  ///< The voice fades out, and is then freed.
    bool evicted; ///< The voice was stolen, so no component may claim it.
    bool held;    ///< The voice is paused: it fades out, and keeps its position.
    float fade_seconds;
    float fade; ///< From 0 to 1.
    jn_stereo gain;
    jn_stereo wanted_gain;

    void *stream;
    jn_stream_room room;
    int16_t streamed[2 * JN_STREAM_FRAMES];
    const int16_t *unread;
    uint32_t unread_frames;
    uint32_t frames_past_end;
    jn_stereo recent[4]; ///< The four frames around the play position.
    double between;      ///< How far that position is from the second to the third.
} jn_voice;

/// An effect that has been asked for, and has not started.
typedef struct jn_waiting_effect {
    jn_asset_data *asset; ///< Holds a reference.
    jn_play_desc desc;
    uint64_t key;
    uint32_t tick;
    float waited; ///< Seconds.
} jn_waiting_effect;

typedef struct jn_mixer {
    // The rest of the engine calls through these, so that a silent game links no mixer.

    /// After each frame: follows the scene, and tops up the port's queue.
    void (*play)(jn_scene *scene, const jn_audio_port *port, double seconds);
    void (*destroy)(struct jn_mixer *mixer);

    float volumes[JN_SOUND_GROUP_COUNT];
    jn_waiting_effect waiting[JN_MAX_WAITING_EFFECTS];
    uint32_t waiting_count;
    jn_voice voices[JN_MAX_VOICES];
    float longest_frame;   ///< In seconds; it decays.
    float underrun_margin; ///< The seconds that underruns have added to the queue.
    bool was_playing;      ///< The device was running in the last frame.
    float gain_reduction;  ///< The share by which the mix is turned down, so as not to clip.
    float mix[2 * JN_MIX_FRAMES];
} jn_mixer;

/// The scene's mixer, which is made on first use, within a public call; or NULL.
jn_mixer *jn_use_mixer(jn_scene *scene);

/// Those that are playing, held or dying away.
static inline uint32_t jn_count_voices(const jn_scene *scene) {
    uint32_t count = 0;
    for (int i = 0; jn_mixer_of(scene) && i < JN_MAX_VOICES; i++)
        count += jn_mixer_of(scene)->voices[i].asset != NULL;
    return count;
}

/// Starts, steers and ends voices to match the scene. Unless it is `audible`, effects are dropped,
/// and loops wait.
void jn_update_voices(jn_scene *scene, bool audible, float seconds);

/// Takes up a free voice, with an asset that has its data. False if memory runs out.
bool jn_start_voice(jn_voice *voice, jn_asset_data *asset, bool loops);
void jn_free_voice(jn_voice *voice);
/// Adds the voice's next frames to `mix`, and frees it if that was the last of it.
void jn_mix_voice(jn_voice *voice, float *mix, uint32_t frames, uint32_t rate);

#endif
