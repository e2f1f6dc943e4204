/// What the engine's decoders make of the fonts and sounds that the build has converted.
#include "../unit/support.h"

#include "adapters/files/files.h"
#include "assets/font.h"
#include "assets/sound.h"

#include <math.h>
#include <stdlib.h>

static void *decode(const jn_decoder *decoder, const char *path) {
    jn_files_port files = jn_disk_files(&jn_game_bundle);
    jn_file_contents file = files.read(files.context, JN_IN_ASSETS, path, decoder->max_file_bytes);
    assert_non_null(file.bytes);
    jn_decoding job = {.path = path, .bytes = file.bytes, .size = file.size};
    void *data = decoder->decode(&job);
    free(job.bytes);
    assert_string_equal(job.problem, "");
    return data;
}

/// The letter is a ring around (0.4, 0.4) em, with radii of 0.2 and 0.4 em.
static void check_ring(const char *path) {
    const float texels_per_em = 200;
    jn_font *font = decode(&jn_font_decoder, path);
    uint32_t glyph = font->find(font, 'O');
    assert_true(fabsf(font->advance(font, glyph) - 0.9f) < 1e-6f);
    jn_glyph_field field;
    assert_true(font->bake(font, glyph, texels_per_em, 4, &field));
    assert_int_in_range(field.width, 160, 172);
    for (int i = 0; i < field.width * field.height; i++) {
        int row = i / field.width;
        float x = (field.corner.x + (float)(i % field.width) + 0.5f) / texels_per_em - 0.4f;
        float y = (field.corner.y + (float)row + 0.5f) / texels_per_em + 0.4f;
        float depth = 0.1f - fabsf(hypotf(x, y) - 0.3f);
        if (fabsf(depth) > 0.002f) assert_int_equal(field.texels[i] >= 128, depth > 0);
    }
    free(field.texels);
    jn_font_decoder.destroy(font);
}

TEST(cubic_outlines_keep_their_shape) {
    check_ring("ring.otf");
    check_ring("ring.woff2");
}

/// Counts the rises through zero in a quarter of a second.
static int hertz_of(const jn_samples *sound, uint32_t channel) {
    int rises = 0;
    for (size_t frame = sound->rate / 8; frame < 3 * sound->rate / 8; frame++) {
        const int16_t *sample = &sound->whole[frame * sound->channels + channel];
        rises += sample[0] < 0 && sample[sound->channels] >= 0;
    }
    return 4 * rises;
}

static void check_tones(const char *path, uint32_t rate, uint32_t channels) {
    jn_samples *sound = decode(&jn_ogg_decoder, path);
    assert_int_equal(sound->rate, rate);
    assert_int_equal(sound->channels, channels);
    assert_int_in_range(sound->frames, rate / 2, rate / 2 + 3 * 1152);
    for (uint32_t channel = 0; channel < channels; channel++)
        assert_int_in_range(hertz_of(sound, channel), (440 << channel) - 4, (440 << channel) + 4);
    jn_ogg_decoder.destroy(sound);
}

TEST(an_mp3_keeps_its_channels_pitch_and_length) {
    check_tones("mono.mp3", 22050, 1);
    check_tones("stereo.mp3", 44100, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cubic_outlines_keep_their_shape),
        cmocka_unit_test(an_mp3_keeps_its_channels_pitch_and_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
