/// Sound: effects that play once, loops that belong to an object, and tones that need no file.
///
/// A sound is a .wav, .ogg or .mp3 asset from `jn_load`, or comes from `jn_tone`. Nothing can be
/// asked about what is playing, so no tick can depend on it. With no device, the game runs silent.
#ifndef JOUNCE_AUDIO_H
#define JOUNCE_AUDIO_H

#include <jounce/component.h>

/// Each has a volume of its own, as in a game's settings.
typedef enum jn_sound_group {
    JN_SOUND_MASTER, ///< Its volume applies to the others as well.
    JN_SOUND_EFFECTS,
    JN_SOUND_MUSIC,
    JN_SOUND_AMBIENCE,
    JN_SOUND_SPEECH,
    JN_SOUND_INTERFACE,
} jn_sound_group;

/// From 0 to 4, and 1 at first. It outlasts scene switches and is in no snapshot, so a volume that
/// the player chooses is best set from `present`.
void jn_set_volume(jn_scene *scene, jn_sound_group group, float volume);

typedef struct jn_play_desc {
    int defaults_;
    jn_asset sound;
    jn_sound_group group;
    float volume; ///< Multiplies the samples: from 0 to 4.
    float pitch;  ///< From 1/8 to 8; at 2 it is an octave higher, and twice as fast.
    /// The distance from the camera at which it has faded to nothing. At 0 it has no place, and is
    /// heard alike everywhere.
    float range;
    jn_vec3 position; ///< Its place in the world,
    jn_object object; ///< or what it follows instead, for as long as that lives.
} jn_play_desc;
#define JN_PLAY_DEFAULTS .defaults_ = 1, .group = JN_SOUND_EFFECTS, .volume = 1, .pitch = 1
jn_play_desc jn_play_defaults(void);

/// `jn_play_sound(scene, .sound = jn_load(scene, "pop.wav"))` plays it once, from any callback. It
/// plays out across a scene switch, and is dropped if it cannot be heard at about this moment.
#define jn_play_sound(scene, ...)                                                             \
    JN_WITH_OPTIONS_(jn_play_desc, jn_play_sound_with(scene, &jn_options_), JN_PLAY_DEFAULTS, \
                     __VA_ARGS__)
void jn_play_sound_with(jn_scene *scene, const jn_play_desc *desc);

/// Loops a sound, at its object, for as long as the component exists. If one goes as another with
/// the same sound comes, as in a scene switch, the sound carries on. A pause holds it, unless its
/// group is music or interface.
typedef struct jn_sound {
    jn_asset sound; ///< None is silent. This and the next four are as in `jn_play_desc`.
    jn_sound_group group;
    float volume;
    float pitch;
    float range;
    float fade; ///< The seconds that it takes to come in, and to die away.
} jn_sound;
#define JN_DEFAULTS_jn_sound \
    JN_DEFAULTS_(.group = JN_SOUND_EFFECTS, .volume = 1, .pitch = 1, .fade = 0.05f)
JN_BUILT_IN_(jn_sound);

typedef enum jn_wave {
    JN_SINE_WAVE,
    JN_TRIANGLE_WAVE,
    JN_SQUARE_WAVE,
    JN_SAW_WAVE,
    JN_NOISE_WAVE, ///< A rumble at low frequencies, and a hiss at high ones.
} jn_wave;

typedef struct jn_tone_desc {
    int defaults_;
    jn_wave wave;
    float frequency; ///< In hertz.
    /// In place of `frequency`, a tune such as "C4 Eb4 F#4 - . A4": "-" holds the note before it
    /// for another beat, and "." rests for one.
    const char *notes;
    float seconds; ///< Of the tone, or of one beat.
    float sweep;   ///< The octaves by which each note slides up; negative slides down.
    float attack;  ///< The seconds over which each note swells,
    float release; ///< and dies away; by default, all the rest of it.
    float volume;  ///< From 0 to 1.
} jn_tone_desc;
#define JN_TONE_DEFAULTS                                                                \
    .defaults_ = 1, .frequency = 440, .seconds = 0.2f, .attack = 0.005f, .release = 60, \
    .volume = 0.5f
jn_tone_desc jn_tone_defaults(void);

/// `jn_tone(scene, .wave = JN_SQUARE_WAVE, .sweep = 1)` makes a sound of up to 60 seconds. As with
/// `jn_load`, asking again gives the same asset, so vary a tone with `pitch` as it is played.
#define jn_tone(...) JN_TONE_(__VA_ARGS__, )
#define JN_TONE_(scene, ...) \
    JN_WITH_OPTIONS_(jn_tone_desc, jn_tone_with(scene, &jn_options_), JN_TONE_DEFAULTS, __VA_ARGS__)
jn_asset jn_tone_with(jn_scene *scene, const jn_tone_desc *desc);

#endif
