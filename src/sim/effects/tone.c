/// The tone generator.
#include "base/mix.h"
#include "ports/samples.h"
#include "sim/loads/assets.h"
#include "sim/world/check.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

JN_DESCRIBE_ENUM_(jn_wave, JN_SINE_WAVE, JN_TRIANGLE_WAVE, JN_SQUARE_WAVE, JN_SAW_WAVE,
                  JN_NOISE_WAVE);

enum { RATE = 48000, MAX_SECONDS = 60, MAX_FREQUENCY = 20000, NOISE_STEPS_PER_CYCLE = 4 };

static const char spaces[] = " \t\r\n";

typedef struct Note {
    float frequency; ///< 0 for a rest.
    uint32_t beats;
} Note;

/// Reads a word such as "F#4".
static bool parse_pitch(const char *word, size_t size, float *frequency) {
    static const int semitones_above_a[] = {0, 2, -9, -7, -5, -4, -2};
    int letter = (word[0] | 0x20) - 'a';
    int octave = word[size - 1] - '0';
    int accidental = size == 3 ? (word[1] == '#') - (word[1] == 'b') : 0;
    if (letter < 0 || letter > 6 || octave < 0 || octave > 8) return false;
    if (size != 2 && accidental == 0) return false;
    int semitones = 12 * (octave - 4) + semitones_above_a[letter] + accidental;
    *frequency = 440 * jn_pow(2, (float)semitones / 12);
    return true;
}

/// Reads a note and its holds, and moves past them. False at the end, or at a word that is none.
static bool read_note(const char **next, Note *note) {
    *next += strspn(*next, spaces);
    size_t size = strcspn(*next, spaces);
    *note = (Note){.beats = 1};
    bool is_rest = size == 1 && **next == '.';
    if (size == 0 || (!is_rest && !parse_pitch(*next, size, &note->frequency))) return false;
    for (*next += size;; ++*next, note->beats++) {
        *next += strspn(*next, spaces);
        if (**next != '-' || strcspn(*next, spaces) != 1) return true;
    }
}

/// Returns 0 after an error.
static uint32_t count_beats(jn_scene *scene, const char *notes) {
    if (!notes) return 1;
    uint32_t beats = 0;
    for (Note note; read_note(&notes, &note);)
        beats += note.beats;
    if (beats > 0 && !*notes) return beats;
    jn_fail(scene, JN_ERR_BAD_VALUE, "\"%.*s\" is not a note such as C4, F#3 or Bb5",
            (int)strcspn(notes, spaces), notes);
    return 0;
}

/// PolyBLEP: smooths the wave's jump at phase 0, so that its overtones do not alias.
static float soften_jump(float phase, float step) {
    float after = 1 - phase / step;
    float before = 1 - (1 - phase) / step;
    if (after > 0) return -after * after;
    return before > 0 ? before * before : 0;
}

static float noise_at(uint64_t index) {
    return 2 * jn_next_fraction(&index) - 1;
}

static float noise(double cycles) {
    double steps = cycles * NOISE_STEPS_PER_CYCLE;
    uint64_t index = (uint64_t)steps;
    return jn_lerp(noise_at(index), noise_at(index + 1), (float)(steps - (double)index));
}

/// `step` is the share of a cycle from one sample to the next.
static float wave_at(jn_wave wave, double cycles, float step) {
    float phase = (float)(cycles - (double)(uint64_t)cycles);
    float opposite = phase < 0.5f ? phase + 0.5f : phase - 0.5f;
    switch (wave) {
    case JN_SINE_WAVE:
        return jn_sin(2 * JN_PI * phase);
    case JN_TRIANGLE_WAVE:
        return 1 - 4 * jn_abs(phase - 0.5f);
    case JN_SQUARE_WAVE:
        return (phase < 0.5f ? 1.0f : -1.0f) + soften_jump(phase, step) -
               soften_jump(opposite, step);
    case JN_SAW_WAVE:
        return 2 * phase - 1 - soften_jump(phase, step);
    default:
        return noise(cycles);
    }
}

/// A tone is synthesised as it plays, so that a long tune costs nothing until it is heard.
typedef struct Tone {
    jn_samples samples;
    jn_tone_desc desc;
    uint32_t beat_frames;
    char notes[];
} Tone;

typedef struct ToneStream {
    const Tone *tone;
    const char *next_note;
    uint32_t played; ///< Frames of the whole tone so far.
    uint32_t frame;  ///< Frames of the current note so far.
    uint32_t frames; ///< The current note's length.
    double cycles;
    double step; ///< 0 for a rest.
    double slide;
} ToneStream;

static void begin_note(ToneStream *playing) {
    const Tone *tone = playing->tone;
    Note note = {tone->desc.frequency, 1};
    if (tone->notes[0]) read_note(&playing->next_note, &note);
    playing->frame = 0;
    playing->frames = note.beats * tone->beat_frames;
    playing->cycles = 0;
    playing->step = (double)note.frequency / RATE;
    playing->slide = 1 + (double)(tone->desc.sweep * jn_log(2)) / playing->frames;
}

static int16_t next_sample(ToneStream *playing) {
    const jn_tone_desc *desc = &playing->tone->desc;
    float since = (float)playing->frame++;
    float frames = (float)playing->frames;
    if (playing->step == 0) return 0;
    float attack = jn_min(desc->attack * RATE, frames);
    float release = jn_min(desc->release * RATE, frames - attack);
    float swell = since < attack ? since / attack : 1;
    float decay = frames - since < release ? (frames - since) / release : 1;
    double highest = (double)MAX_FREQUENCY / RATE;
    double step = playing->step < highest ? playing->step : highest;
    float wave = wave_at(desc->wave, playing->cycles, (float)step);
    playing->cycles += step;
    playing->step *= playing->slide;
    return jn_quantize_sample(wave * desc->volume * swell * decay * decay);
}

static uint32_t read_stream(void *stream, int16_t *samples, uint32_t most_frames) {
    ToneStream *playing = stream;
    uint32_t left = playing->tone->samples.frames - playing->played;
    uint32_t count = left < most_frames ? left : most_frames;
    for (uint32_t i = 0; i < count; i++) {
        if (playing->frame == playing->frames) begin_note(playing);
        samples[i] = next_sample(playing);
    }
    playing->played += count;
    return count;
}

static void rewind_stream(void *stream) {
    ToneStream *playing = stream;
    *playing = (ToneStream){.tone = playing->tone, .next_note = playing->tone->notes};
}

static void *open_stream(const jn_samples *sound, jn_stream_room *room) {
    _Static_assert(sizeof(ToneStream) <= sizeof *room, "a performance fits in its voice");
    ToneStream *playing = (ToneStream *)room;
    playing->tone = (const Tone *)sound;
    rewind_stream(playing);
    return playing;
}

/// The result is one allocation, for `free`; NULL on failure.
static Tone *create_tone(const jn_tone_desc *desc, uint32_t beats) {
    static const jn_streaming streaming = {open_stream, read_stream, rewind_stream, NULL};
    size_t size = desc->notes ? strlen(desc->notes) : 0;
    Tone *tone = calloc(1, sizeof *tone + size + 1);
    if (!tone) return NULL;
    tone->desc = *desc;
    tone->desc.notes = NULL;
    tone->beat_frames = (uint32_t)((double)desc->seconds * RATE + 0.5);
    tone->samples = (jn_samples){RATE, 1, beats * tone->beat_frames, NULL, &streaming};
    if (size > 0) memcpy(tone->notes, desc->notes, size);
    return tone;
}

static bool check_tone(jn_scene *scene, const jn_tone_desc *desc) {
    return jn_check_defaults(scene, desc ? desc->defaults_ : 0, "jn_tone_defaults") && desc &&
           jn_check_choice(scene, "wave", (int)desc->wave, JN_TYPE(jn_wave)) &&
           jn_check_range(scene, "frequency", desc->frequency, 1, MAX_FREQUENCY) &&
           jn_check_range(scene, "seconds", desc->seconds, 0.001f, MAX_SECONDS) &&
           jn_check_range(scene, "sweep", desc->sweep, -10, 10) &&
           jn_check_range(scene, "attack", desc->attack, 0, MAX_SECONDS) &&
           jn_check_range(scene, "release", desc->release, 0, MAX_SECONDS) &&
           jn_check_range(scene, "volume", desc->volume, 0, 1);
}

static uint64_t digest_of(const jn_tone_desc *desc) {
    const float numbers[] = {desc->frequency, desc->seconds, desc->sweep,
                             desc->attack,    desc->release, desc->volume};
    uint64_t digest = desc->wave;
    for (size_t i = 0; i < JN_LENGTH(numbers); i++) {
        // Processors disagree about the sign of a zero, so that does not count.
        uint32_t bits = 0;
        if (numbers[i] != 0) memcpy(&bits, &numbers[i], sizeof bits);
        digest = jn_mix(digest, bits);
    }
    return desc->notes ? jn_mix_bytes(digest, desc->notes, strlen(desc->notes)) : digest;
}

jn_tone_desc jn_tone_defaults(void) {
    return (jn_tone_desc){JN_TONE_DEFAULTS};
}

jn_asset jn_tone_with(jn_scene *scene, const jn_tone_desc *desc) {
    jn_begin_call(scene, "jn_tone");
    uint32_t beats = check_tone(scene, desc) ? count_beats(scene, desc->notes) : 0;
    if (beats == 0) return (jn_asset){0};
    if ((float)beats * desc->seconds > MAX_SECONDS) {
        jn_fail(scene, JN_ERR_LIMIT, "a tone may last %d seconds", MAX_SECONDS);
        return (jn_asset){0};
    }
    char name[32];
    uint64_t digest = digest_of(desc);
    snprintf(name, sizeof name, "tone %016" PRIx64, digest);
    jn_asset_data *asset = jn_open_asset(scene, name, JN_SOUND_ASSET);
    if (!asset) return (jn_asset){0};
    if (asset->ended) return asset->handle;
    asset->ended = true;
    asset->digest = digest;
    asset->data = create_tone(desc, beats);
    asset->destroy = free;
    asset->faulty = !asset->data;
    if (asset->faulty) jn_fail_memory(scene);
    return asset->handle;
}
