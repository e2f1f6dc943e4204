/// The text of a save: what survives it, what it accepts, and what it says about the rest.
#include "support.h"

#include "base/mix.h"
#include "run/save/format.h"

#include <stdlib.h>

JN_ENUM(Medal, NO_MEDAL, SILVER, GOLD);
JN_STRUCT(Level, (float, time), (Medal, medal), (int16_t, ghost, 5000), (char, by, 8));
JN_STRUCT(Everything, (bool, seen), (int8_t, tiny), (uint64_t, huge), (int64_t, debt), (char, end),
          (double, wide, 200), (float, narrow, 500), (jn_vec3, home), (jn_color, paint, 2),
          (char, name, 256), (Level, levels, 6));
static const jn_game everything = {
    .name = "all", .scenes = JN_SCENES({.name = "one"}), .save = JN_SAVE(Everything)};

JN_STRUCT(Lap, (float, time), (Medal, medal));
JN_STRUCT(Small, (int16_t, coins), (float, volume), (bool, seen), (char, name, 6), (Lap, laps, 3),
          (uint8_t, keys, 4));
static const Small first_run = {.volume = 1};
static const jn_game small = {.name = "small",
                              .scenes = JN_SCENES({.name = "one"}),
                              .save = JN_SAVE(Small, .version = 3, .defaults = &first_run)};

#define HEADER "jounce-save 1\ngame small\nversion 3\n"

/// Version 1 of the format, which every later release must read.
static const char sample[] = HEADER "coins -12\n"
                                    "volume 0.1\n"
                                    "seen true\n"
                                    "name \"Zo\xc3\xab%22\"\n"
                                    "laps[0].time 31.5 1e-10 0\n"
                                    "laps[0].medal GOLD SILVER NO_MEDAL\n"
                                    "keys[0] 7*4\n"
                                    "end\n";

/// Starts from one text, and saves straight away.
static void assert_becomes(const char *text, const char *expected) {
    jn_scene *scene = start_fake(&small, .save = text);
    assert_string_equal(jn_saving(scene).notice, "");
    jn_write_save(scene);
    assert_string_equal(jn_test_save_text(scene), expected);
    finish(scene);
}

TEST(the_sample_opens_and_is_written_back_as_it_was) {
    jn_scene *scene = start_fake(&small, .save = sample);
    const Small *saved = jn_saved(scene, Small);
    assert_true(saved->coins == -12 && saved->volume == 0.1f && saved->seen);
    assert_string_equal(saved->name, "Zo\xc3\xab\"");
    assert_true(saved->laps[1].time == 1e-10f && saved->laps[1].medal == SILVER);
    assert_int_equal(saved->keys[3], 7);
    finish(scene);
    assert_becomes(sample, sample);
}

TEST(a_person_can_edit_one) {
    assert_becomes("\xef\xbb\xbfJounce-Save\t1\r\n# Mine.\r\n\r\nGAME Small\r\nVersion 3\r\n"
                   "  Keys[2] 7 +7.0\r\nkeys[0]\t7*2 # Both.\r\nSEEN True\rVOLUME .10\r\n"
                   "Laps[1].Medal silver\r\nlaps[0].medal 2\r\nlaps[0].time 31.5 1E-10\r\n"
                   "name \xe2\x80\x9cZo\xc3\xab%22\xe2\x80\x9d\r\ncoins \xe2\x88\x92"
                   "12\r\nEND",
                   sample);
}

TEST(fields_may_come_and_go_and_arrays_may_change_size) {
    assert_becomes(HEADER "hat.size[3] 1 2  # From a later build.\r\n"
                          "keys[0] 1 2 3 4 5 6\nkeys[9] 1*99999999999\n"
                          "coins[0] 8 9\n"
                          "name \"abcd\xc3\xab\"\n"
                          "laps.time 2\nlaps[0].wind 4 5\nlaps[7].time 1\n"
                          "end\n",
                   HEADER "coins 8\nvolume 1\nseen false\nname \"abcd\"\n"
                          "laps[0].time 2 0 0\nlaps[0].medal NO_MEDAL NO_MEDAL NO_MEDAL\n"
                          "keys[0] 1 2 3 4\n"
                          "hat.size[3] 1 2  # From a later build.\nlaps[0].wind 4 5\n"
                          "end\n");
}

static void assert_damaged(const char *text, const char *cause) {
    jn_scene *scene = start_fake(&small, .save = text);
    assert_contains(jn_saving(scene).notice, cause);
    assert_memory_equal(jn_saved(scene, Small), &first_run, sizeof first_run);
    finish(scene);
}

TEST(damage_is_told_with_its_line_and_cause) {
    assert_damaged("", "save:1: the save is empty");
    assert_damaged("hello\n", "save:1: expected a line such as \"jounce-save 1\"");
    assert_damaged("jounce-save 1\ngame big\n", "save:2: expected the line \"game small\"");
    assert_damaged(HEADER "coins 5\n", "save:4: the save is cut short");
    assert_damaged(HEADER "coins 5\nvolume 0,5\nend", "save:5: volume: \"0,5\" has a comma");
    assert_damaged(HEADER "coins 32768\nend", "\"32768\" is out of range");
    assert_damaged(HEADER "coins 1.5\nend", "is not a whole number");
    assert_damaged(HEADER "coins 1 000\nend", "coins takes one value");
    assert_damaged(HEADER "coins\nend", "coins has no value");
    assert_damaged(HEADER "keys[0] -1\nend", "is out of range");
    assert_damaged(HEADER "keys[0] 1*\nend", "is not a repeat");
    assert_damaged(HEADER "keys[0] 1 2\nkeys[1] 3\nend", "save:5: keys[1] is given twice");
    assert_damaged(HEADER "keys[ 1\nend", "is not a field");
    assert_damaged(HEADER "volume 1e39\nend", "is out of range");
    assert_damaged(HEADER "seen 2\nend", "is not true or false");
    assert_damaged(HEADER "laps[0].medal TIN\nend", "is not one of its names");
    assert_damaged(HEADER "name a b\nend", "put quotes");
    assert_damaged(HEADER "name \xff\nend", "save:4: the text is not UTF-8");
    assert_damaged(HEADER "end\ncoins 1", "there is more after");
}

static void fill_at_random(void *data, size_t size, uint64_t *random) {
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)data)[i] = (uint8_t)jn_next_random(random);
}

static void make_wild(Everything *all, uint64_t seed) {
    *all = (Everything){true, INT8_MIN, UINT64_MAX, INT64_MIN, (char)200, .home = {1, -2, 0.3f}};
    fill_at_random(all->wide, sizeof all->wide, &seed);
    fill_at_random(all->narrow, sizeof all->narrow, &seed);
    for (size_t i = 0; i < JN_LENGTH(all->narrow); i++) {
        if (isnan(all->narrow[i])) all->narrow[i] = NAN;
        if (isnan(all->wide[i % 200])) all->wide[i % 200] = NAN;
    }
    memcpy(all->narrow, (float[]){-0.0f, INFINITY, -INFINITY, 1e-45f, 3.4028235e38f}, 20);
    all->wide[0] = 0.1;
    all->paint[1].g = 0.5f;
    for (size_t i = 0; i + 1 < sizeof all->name; i++)
        all->name[i] = (char)(1 + (i + seed) % 255);
    for (int i = 0; i < 6; i++) {
        fill_at_random(all->levels[i].ghost, sizeof(int16_t) * 1000 * (size_t)i, &seed);
        all->levels[i].medal = (Medal)(i - 1);
    }
}

TEST(every_value_comes_back_to_the_bit) {
    for (uint64_t seed = 1; seed <= 10; seed++) {
        jn_scene *first = start_fake(&everything);
        make_wild(jn_saved(first, Everything), seed);
        jn_write_save(first);
        const char *text = jn_test_save_text(first);
        assert_contains(text, "\nwide[0] 0.1 ");
        assert_contains(text, "\nlevels[0].ghost[0] 0*5000\n");
        assert_true(strlen(text) < 140000);

        jn_scene *second = start_fake(&everything, .save = text);
        assert_string_equal(jn_saving(second).notice, "");
        assert_true(jn_hash(first) == jn_hash(second));
        assert_true(signbit(jn_saved(second, Everything)->narrow[0]));
        jn_saved(second, Everything)->levels[5].ghost[4999] ^= 1;
        assert_true(jn_hash(first) != jn_hash(second));
        finish(first);
        finish(second);
    }
}

TEST(random_damage_is_refused_or_harmless) {
    const char *factor = getenv("JOUNCE_MUTATIONS");
    long rounds = 5000 * (factor ? strtol(factor, NULL, 10) : 1);
    long refused = 0;
    for (long round = 0; round < rounds; round++) {
        const char marks[] = "[].*%\"\\#\n\r -019e\xc3";
        uint64_t random = jn_scramble((uint64_t)round);
        char text[sizeof sample];
        memcpy(text, sample, sizeof sample);
        for (uint32_t left = 1 + jn_next_random(&random) % 3; left > 0; left--) {
            size_t at = jn_next_random(&random) % (sizeof sample - 1);
            text[at] = marks[jn_next_random(&random) % sizeof marks];
        }
        jn_scene *scene = start_fake(&small, .save = text);
        bool opened = jn_saving(scene).notice[0] == 0;
        refused += !opened;
        jn_write_save(scene);
        if (opened) assert_becomes(jn_test_save_text(scene), jn_test_save_text(scene));
        finish(scene);
    }
    assert_true(refused > 0 && refused < rounds);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_opens_and_is_written_back_as_it_was),
        cmocka_unit_test(a_person_can_edit_one),
        cmocka_unit_test(fields_may_come_and_go_and_arrays_may_change_size),
        cmocka_unit_test(damage_is_told_with_its_line_and_cause),
        cmocka_unit_test(every_value_comes_back_to_the_bit),
        cmocka_unit_test(random_damage_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
