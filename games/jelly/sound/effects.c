#include "play/play.h"
#include "sound/sound.h"

typedef struct Tone {
    jn_wave wave;
    float volume;
    float seconds;
    float frequency;
    float sweep;
    const char *notes;
} Tone;

typedef enum Pitch {
    AS_WRITTEN,
    BY_MASS,    ///< Lower for a heavier cube.
    BY_DROPS,   ///< A step up the scale for each drop that the cube holds.
    POSITIONAL, ///< As written, and heard from where it happens.
} Pitch;

#define SWEEP(wave, volume, seconds, frequency, octaves) \
    {JN_##wave##_WAVE, volume, seconds, frequency, octaves, NULL}
#define TUNE(wave, volume, beat, notes) {JN_##wave##_WAVE, volume, beat, 440, 0, notes}

/// Each sound is up to two tones at once.
static const struct {
    Pitch pitch;
    Tone layers[2];
} sounds[EVENT_KIND_COUNT] = {
    [EVENT_JUMP] = {BY_MASS,
                    {SWEEP(SINE, 0.4f, 0.17f, 270, 1.3f), SWEEP(TRIANGLE, 0.12f, 0.1f, 540, 1)}},
    [EVENT_LAND] = {BY_MASS,
                    {SWEEP(SINE, 0.45f, 0.12f, 190, -1.3f), SWEEP(NOISE, 0.08f, 0.06f, 900, -1)}},
    [EVENT_COLLECT] = {BY_DROPS,
                       {SWEEP(SINE, 0.35f, 0.08f, 262, 1),
                        TUNE(SINE, 0.3f, 0.06f, ". C5 G5 - - -")}},
    [EVENT_SHED] = {BY_DROPS, {SWEEP(SINE, 0.35f, 0.14f, 523, -1.2f)}},
    [EVENT_DROP_RETURNS] = {POSITIONAL, {SWEEP(SINE, 0.2f, 0.07f, 700, 0.8f)}},
    [EVENT_HURT] = {AS_WRITTEN,
                    {SWEEP(SAW, 0.22f, 0.32f, 330, -1.8f), SWEEP(NOISE, 0.25f, 0.16f, 2500, -2)}},
    [EVENT_BOUNCE] = {POSITIONAL,
                      {SWEEP(TRIANGLE, 0.5f, 0.42f, 130, 2.3f),
                       SWEEP(SINE, 0.3f, 0.42f, 137, 2.3f)}},
    [EVENT_LIFT] = {AS_WRITTEN,
                    {SWEEP(NOISE, 0.14f, 0.7f, 500, 2), SWEEP(SINE, 0.12f, 0.6f, 330, 1)}},
    [EVENT_CRATE_SLIDES] = {POSITIONAL, {SWEEP(NOISE, 0.3f, 0.4f, 260, -0.3f)}},
    [EVENT_CRATE_RETURNS] = {POSITIONAL, {TUNE(TRIANGLE, 0.35f, 0.08f, "G3 C4 -")}},
    [EVENT_PLATE_DOWN] = {POSITIONAL,
                          {TUNE(SQUARE, 0.12f, 0.07f, "E4 A4 -"),
                           SWEEP(SINE, 0.4f, 0.1f, 130, -1)}},
    [EVENT_PLATE_UP] = {POSITIONAL, {TUNE(SQUARE, 0.1f, 0.07f, "A4 E4 -")}},
    [EVENT_DOOR_OPENS] = {POSITIONAL,
                          {SWEEP(NOISE, 0.25f, 0.45f, 180, 1),
                           TUNE(TRIANGLE, 0.3f, 0.1f, "C4 E4 G4 -")}},
    [EVENT_DOOR_SHUTS] = {POSITIONAL,
                          {SWEEP(NOISE, 0.3f, 0.4f, 320, -1.5f),
                           SWEEP(SINE, 0.4f, 0.35f, 110, -1)}},
    [EVENT_CRACK] = {POSITIONAL, {SWEEP(NOISE, 0.35f, 0.07f, 6000, -1)}},
    [EVENT_SHATTER] = {POSITIONAL,
                       {SWEEP(NOISE, 0.3f, 0.45f, 7000, -1.5f),
                        TUNE(SINE, 0.2f, 0.05f, "B6 F#6 A6 D6 G6 C6")}},
    [EVENT_MEND] = {POSITIONAL, {TUNE(SINE, 0.15f, 0.05f, "C6 E6 G6 B6")}},
    [EVENT_TIP] = {POSITIONAL, {SWEEP(SAW, 0.14f, 0.4f, 95, 0.5f)}},
    [EVENT_CHECKPOINT] = {AS_WRITTEN, {TUNE(TRIANGLE, 0.35f, 0.08f, "G4 C5 E5 G5 - - -")}},
    [EVENT_BONUS] = {AS_WRITTEN,
                     {TUNE(TRIANGLE, 0.3f, 0.07f, "C5 E5 G5 C6 E6 G6 C7 - - - -"),
                      TUNE(SINE, 0.15f, 0.07f, ". . C5 E5 G5 C6 E6 G6 - - - -")}},
    [EVENT_RESPAWN] = {AS_WRITTEN,
                       {SWEEP(SINE, 0.3f, 0.25f, 700, -2),
                        TUNE(SINE, 0.25f, 0.09f, ". . . C4 G4 -")}},
    [EVENT_TOO_LIGHT] = {AS_WRITTEN, {TUNE(TRIANGLE, 0.4f, 0.13f, "E4 C#4 -")}},
    [EVENT_FINISH] = {AS_WRITTEN,
                      {TUNE(SQUARE, 0.14f, 0.11f, "G4 C5 E5 G5 - E5 G5 C6 - - - - -"),
                       TUNE(TRIANGLE, 0.4f, 0.11f, "C3 - G3 - C4 - G3 C4 - - - - -")}},
};

static float pitch_of(Pitch pitch, int32_t mass) {
    static const float semitones[] = {0, 2, 4, 5, 7, 9, 11, 12, 14, 16, 17, 19};
    if (pitch == BY_MASS) return jn_lerp(1.15f, 0.7f, heaviness(mass));
    if (pitch != BY_DROPS) return 1;
    return jn_pow(2, semitones[(mass < FULL_MASS ? mass : FULL_MASS) - BASE_MASS] / 12);
}

void play_event(jn_scene *scene, Event event) {
    const float earshot = 70;
    const Tone *layers = sounds[event.kind].layers;
    Pitch pitch = sounds[event.kind].pitch;
    for (const Tone *tone = layers; tone < layers + 2; tone++) {
        if (tone->volume == 0) continue;
        jn_asset sound =
            jn_tone(scene, .wave = tone->wave, .volume = tone->volume, .seconds = tone->seconds,
                    .frequency = tone->frequency, .sweep = tone->sweep, .notes = tone->notes);
        jn_play_sound(scene, .sound = sound, .pitch = pitch_of(pitch, event.mass),
                      .position = pitch == POSITIONAL ? event.position : (jn_vec3){0, 0, 0},
                      .range = pitch == POSITIONAL ? earshot : 0);
    }
}

void play_click(jn_scene *scene) {
    jn_play_sound(scene, .sound = jn_tone(scene, .frequency = 620, .sweep = 0.6f, .seconds = 0.06f,
                                          .volume = 0.3f));
}
