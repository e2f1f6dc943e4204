/// WAV and Ogg files: every kind that is accepted, and damage of every sort.
#include "listening.h"

#include "base/mix.h"

enum { WAV_FRAMES = 100, PCM = 1, FLOATS = 3 };

typedef struct File {
    uint8_t bytes[32768];
    size_t size;
} File;

static void put(File *file, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++)
        file->bytes[file->size++] = (uint8_t)(value >> 8 * i);
}

static void put_text(File *file, const char *text) {
    while (*text)
        put(file, (uint8_t)*text++, 1);
}

static double wanted_sample(uint32_t frame, uint32_t channel) {
    return 0.9 * sin(0.1 * frame + channel);
}

static void put_sample(File *file, double sample, uint32_t encoding, uint32_t bits) {
    union {
        float narrow;
        double wide;
        uint64_t whole;
    } value = {.wide = sample};
    if (encoding == FLOATS && bits == 32) value.narrow = (float)sample;
    if (encoding == PCM) value.whole = (uint64_t)llround(ldexp(sample, (int)bits - 1));
    put(file, value.whole + (bits == 8 ? 128 : 0), bits / 8);
}

static File make_wav(uint32_t encoding, uint32_t bits, uint32_t channels, uint32_t rate,
                     bool extensible) {
    File file = {0};
    uint32_t frame_size = channels * bits / 8;
    put_text(&file, "RIFF....WAVEJUNK");
    put(&file, 3, 4); // An odd size, which is padded.
    put_text(&file, "odd fmt ");
    put(&file, extensible ? 40 : 16, 4);
    put(&file, extensible ? 0xfffe : encoding, 2);
    put(&file, channels, 2);
    put(&file, rate, 4);
    put(&file, (uint64_t)rate * frame_size, 4);
    put(&file, frame_size, 2);
    put(&file, bits, 2);
    if (extensible) {
        put(&file, 22 | bits << 16, 8);
        put(&file, 0x0010000000000000 | encoding, 8);
        put(&file, 0x719b3800aa000080, 8);
    }
    put_text(&file, "data");
    put(&file, (uint64_t)WAV_FRAMES * frame_size, 4);
    for (uint32_t i = 0; i < WAV_FRAMES * channels; i++)
        put_sample(&file, wanted_sample(i / channels, i % channels), encoding, bits);
    return file;
}

static File copy_of(const unsigned char *bytes, size_t size) {
    File file = {.size = size};
    memcpy(file.bytes, bytes, size);
    return file;
}

/// From a block of just the right size, so that a sanitizer sees any read past its end.
static jn_samples *decode(const jn_decoder *decoder, const File *file, jn_decoding *job) {
    *job = (jn_decoding){.bytes = malloc(file->size + 1), .size = file->size};
    memcpy(job->bytes, file->bytes, file->size);
    jn_samples *sound = decoder->decode(job);
    free(job->bytes);
    assert_true((sound == NULL) == (job->problem[0] != 0));
    return sound;
}

static void assert_refused(const jn_decoder *decoder, File file, const char *cause) {
    jn_decoding job;
    assert_null(decode(decoder, &file, &job));
    assert_contains(job.problem, cause);
}

TEST(every_kind_of_wav_gives_the_same_samples) {
    const uint32_t kinds[][2] = {{PCM, 8},  {PCM, 16},    {PCM, 24},
                                 {PCM, 32}, {FLOATS, 32}, {FLOATS, 64}};
    for (uint32_t i = 0; i < 4 * JN_LENGTH(kinds); i++) {
        uint32_t bits = kinds[i / 4][1];
        uint32_t channels = 1 + i % 2;
        File file = make_wav(kinds[i / 4][0], bits, channels, 8000 + i, i % 4 >= 2);
        jn_decoding job;
        jn_samples *sound = decode(&jn_wav_decoder, &file, &job);
        assert_string_equal(job.problem, "");
        assert_int_equal(sound->rate, 8000 + i);
        assert_int_equal(sound->channels, channels);
        assert_int_equal(sound->frames, WAV_FRAMES);
        for (uint32_t at = 0; at < WAV_FRAMES * channels; at++) {
            assert_near(sound->whole[at] / 32768.0, wanted_sample(at / channels, at % channels),
                        bits == 8 ? 0.004 : 0.0001);
        }
        jn_wav_decoder.destroy(sound);
    }
}

TEST(a_wav_is_played_at_its_own_rate) {
    Room *room = open_room(&empty_game);
    File file = make_wav(PCM, 24, 2, 8000, true);
    room->files[2] = (jn_bundled_file){"beep.WAV", file.bytes, file.size};
    jn_play_sound(room->scene, .sound = jn_load(room->scene, "beep.WAV"));
    Heard heard = listen(room, 0.1);
    // Six frames come out for each that goes in. The first and last few slide from silence.
    for (uint32_t i = 2; i < WAV_FRAMES - 2; i++) {
        assert_near(sample_of(heard, (size_t)6 * i), wanted_sample(i, LEFT), 0.001);
        assert_near(sample_of(right_of(heard), (size_t)6 * i), wanted_sample(i, RIGHT), 0.001);
    }
    close_room(room);
}

TEST(a_wav_that_cannot_be_played_says_why) {
    assert_refused(&jn_wav_decoder, copy_of(short_ogg, short_size), "not a WAV file");
    assert_refused(&jn_wav_decoder, make_wav(2, 16, 1, RATE, false), "convert it to 16-bit PCM");
    assert_refused(&jn_wav_decoder, make_wav(PCM, 16, 6, RATE, true), "has 6 channels");
    assert_refused(&jn_wav_decoder, make_wav(PCM, 16, 0, RATE, false), "has 0 channels");
    assert_refused(&jn_wav_decoder, make_wav(PCM, 16, 1, 0, false), "rate is 0 Hz");
    File file = make_wav(PCM, 16, 2, RATE, false);
    while (--file.size >= 12)
        assert_refused(&jn_wav_decoder, file, "cut short");
}

static size_t page_size(const File *file, size_t at) {
    size_t size = 27 + (size_t)file->bytes[at + 26];
    for (size_t i = 0; i < file->bytes[at + 26]; i++)
        size += file->bytes[at + 27 + i];
    return size;
}

/// Renews the checksums, so that damage gets past them. Returns where the last page starts.
static size_t seal(File *file) {
    size_t last = 0;
    for (size_t at = 0; at + 27 <= file->size && at + page_size(file, at) <= file->size;) {
        size_t end = at + page_size(file, at);
        uint32_t sum = 0;
        memset(file->bytes + at + 22, 0, 4);
        for (size_t i = at; i < end; i++) {
            sum ^= (uint32_t)file->bytes[i] << 24;
            for (int bit = 0; bit < 8; bit++)
                sum = (sum << 1) ^ (sum >> 31 ? 0x04c11db7 : 0);
        }
        memcpy(file->bytes + at + 22, &sum, 4);
        last = at;
        at = end;
    }
    return last;
}

static File ogg_with(size_t at, uint8_t byte) {
    File file = copy_of(short_ogg, short_size);
    file.bytes[at] = byte;
    seal(&file);
    return file;
}

TEST(an_ogg_that_cannot_be_played_says_why) {
    File file = copy_of(short_ogg, short_size);
    size_t last_page = seal(&file);
    assert_refused(&jn_ogg_decoder, make_wav(PCM, 16, 1, RATE, false), "not an Ogg file");
    assert_refused(&jn_ogg_decoder, ogg_with(29, 'O'), "something other than Vorbis");
    assert_refused(&jn_ogg_decoder, ogg_with(last_page + 7, 0x7f), "not as long as it says");
    assert_refused(&jn_ogg_decoder, ogg_with(last_page + 12, 1), "not as long as it says");
    assert_refused(&jn_ogg_decoder, ogg_with(last_page + 18, 9), "lacks a page");
    assert_refused(&jn_ogg_decoder, ogg_with(43, 1), "the sound's rate");

    put_text(&file, "OggS");
    assert_refused(&jn_ogg_decoder, file, "several sounds");
    for (file.size = short_size - 1; file.size > 40; file.size -= 37)
        assert_refused(&jn_ogg_decoder, file, "cut short");
    file.size = short_size;
    file.bytes[short_size - 5] ^= 1;
    assert_refused(&jn_ogg_decoder, file, "damaged, in the page at byte");
}

/// Vorbis packs numbers from the lowest bit up.
static void put_bits(uint8_t *bytes, size_t *bit, uint32_t value, uint32_t count) {
    for (uint32_t i = 0; i < count; i++, ++*bit) {
        bytes[*bit / 8] &= (uint8_t)~(1U << *bit % 8);
        bytes[*bit / 8] |= (uint8_t)((value >> i & 1) << *bit % 8);
    }
}

TEST(a_codebook_whose_size_overflows_is_refused_before_stb_writes_past_it) {
    // Dimensions, entries, one run of 15-bit codes, and a table whose size in an int is negative.
    const uint32_t fields[][2] = {{65535, 16}, {32768, 24}, {1, 1}, {14, 5}, {32768, 16}, {2, 4}};
    File file = copy_of(short_ogg, short_size);
    size_t sync = 0;
    while (memcmp(file.bytes + sync, "BCV", 3) != 0)
        sync++;
    size_t bit = 8 * (sync + 3);
    for (size_t i = 0; i < JN_LENGTH(fields); i++)
        put_bits(file.bytes, &bit, fields[i][0], fields[i][1]);
    seal(&file);
    assert_refused(&jn_ogg_decoder, file, "impossible codebook");
}

static void play_through(const jn_samples *sound) {
    if (sound->whole) return;
    int16_t samples[2 * JN_STREAM_FRAMES];
    void *stream = sound->streaming->open(sound, &(jn_stream_room){0});
    for (int i = 0; i < 200; i++)
        sound->streaming->read(stream, samples, JN_STREAM_FRAMES);
    sound->streaming->rewind(stream);
    sound->streaming->close(stream);
}

/// Changes a few of the first `span` bytes in each round. JOUNCE_MUTATIONS multiplies the rounds.
static void mutate(const jn_decoder *decoder, File original, uint32_t span, long rounds) {
    const char *factor = getenv("JOUNCE_MUTATIONS");
    if (factor) rounds *= strtol(factor, NULL, 10);
    long refused = 0;
    for (long round = 0; round < rounds; round++) {
        uint64_t random = jn_scramble((uint64_t)round);
        File file = original;
        for (uint32_t left = 1 + jn_next_random(&random) % 3; left > 0; left--) {
            uint8_t *byte = &file.bytes[jn_next_random(&random) % span];
            uint32_t change = jn_next_random(&random);
            *byte = (uint8_t)(change & 256 ? change : *byte ^ 1U << change % 8);
        }
        if (decoder == &jn_ogg_decoder) seal(&file);
        jn_decoding job;
        jn_samples *sound = decode(decoder, &file, &job);
        refused += !sound;
        if (!sound) continue;
        play_through(sound);
        decoder->destroy(sound);
    }
    assert_true(refused > 0 && refused < rounds);
}

TEST(random_damage_is_refused_or_harmless) {
    mutate(&jn_wav_decoder, make_wav(FLOATS, 32, 2, RATE, true), 120, 5000);
    mutate(&jn_wav_decoder, make_wav(PCM, 24, 1, RATE, false), 60, 5000);
    mutate(&jn_ogg_decoder, copy_of(short_ogg, short_size), short_size, 400);
    mutate(&jn_ogg_decoder, copy_of(long_ogg, long_size), 5000, 200);
}

TEST(a_broken_file_is_named_and_the_game_goes_on_in_silence) {
    Room *room = open_room(&empty_game);
    room->files[0].size -= 100;
    jn_asset sound = jn_load(room->scene, "short.ogg");
    jn_add(room->scene, jn_spawn(room->scene), jn_sound, .sound = sound);
    jn_play_sound(room->scene, .sound = sound);
    assert_near(level_of(listen(room, 0.2)), 0, 0);
    assert_string_equal(jn_take_error(room->scene).message,
                        "JN_ERR_BAD_ASSET: short.ogg: the sound is cut short");
    assert_false(room->screen->run.halted);
    jn_string_free(&room->screen->run.first_failure);
    close_room(room);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_wav_gives_the_same_samples),
        cmocka_unit_test(a_wav_is_played_at_its_own_rate),
        cmocka_unit_test(a_wav_that_cannot_be_played_says_why),
        cmocka_unit_test(an_ogg_that_cannot_be_played_says_why),
        cmocka_unit_test(a_codebook_whose_size_overflows_is_refused_before_stb_writes_past_it),
        cmocka_unit_test(random_damage_is_refused_or_harmless),
        cmocka_unit_test(a_broken_file_is_named_and_the_game_goes_on_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
