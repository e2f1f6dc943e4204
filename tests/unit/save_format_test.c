/// The text of a save: what survives it, what it accepts, and what it says about the rest.
#include "support.h"

#include "base/mix.h"
#include "run/save/format.h"

#include <stdio.h>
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

static Small read_damaged(const char *text, const char *cause) {
    jn_scene *scene = start_fake(&small, .save = text);
    assert_contains(jn_saving(scene).notice, cause);
    assert_contains(jn_saving(scene).notice, "kept as save.damaged-1");
    Small saved;
    memcpy(&saved, jn_saved(scene, Small), sizeof saved);
    finish(scene);
    return saved;
}

static void assert_nothing_is_read(const char *text, const char *cause) {
    Small saved = read_damaged(text, cause);
    assert_memory_equal(&saved, &first_run, sizeof first_run);
}

TEST(what_is_no_save_of_this_game_gives_nothing) {
    assert_nothing_is_read("", "save:1: the save is empty");
    assert_nothing_is_read("hello\nthere\ncoins 5\n", "save:1: expected a line such as");
    assert_nothing_is_read("jounce-save 1\ngame big\nversion 3\ncoins 5\nend\n",
                           "save:2: expected the line \"game small\"");
    assert_nothing_is_read("\xff\xfejounce", "save:1: the text is UTF-16");
}

/// The line, which is the fifth, gives no value, and those around it give theirs.
static void assert_costs_itself(const char *line, const char *cause) {
    char text[2 * JN_LINE_SIZE];
    snprintf(text, sizeof text, HEADER "keys[3] 9\n%s\nlaps[2].time 4\nend\n", line);
    Small saved = read_damaged(text, cause);
    read_damaged(text, "save:5: ");
    static const Small expected = {.volume = 1, .keys[3] = 9, .laps[2].time = 4};
    assert_memory_equal(&saved, &expected, sizeof expected);
}

TEST(a_damaged_line_costs_only_itself_and_is_told_with_its_cause) {
    assert_costs_itself("volume 0,5", "volume: \"0,5\" has a comma");
    assert_costs_itself("coins 1 000", "coins takes one value");
    assert_costs_itself("coins", "coins has no value");
    assert_costs_itself("keys[0] 1* 2", "is not a repeat");
    assert_costs_itself("keys[3] 3", "keys[3] is given twice");
    assert_costs_itself("keys[ 1", "is not a field");
    assert_costs_itself("name a b", "put quotes");
    assert_costs_itself("name \xff", "the text is not UTF-8");
    assert_costs_itself("name \"open", "a quote is never closed");
    assert_costs_itself("coins \x01 5", "a control character");
    char long_line[JN_LINE_SIZE + 10] = {0};
    memset(long_line, 'x', sizeof long_line - 1);
    assert_costs_itself(long_line, "longer than 1024 bytes");
    assert_int_equal(read_damaged(HEADER "end\ncoins 1", "there is more after").coins, 1);
}

TEST(so_does_a_field_whose_type_has_changed) {
    assert_costs_itself("volume true", "is not a number");
    assert_costs_itself("volume 1e39", "is out of range");
    assert_costs_itself("coins 32768", "\"32768\" is out of range");
    assert_costs_itself("coins 1.5", "is not a whole number");
    assert_costs_itself("coins GOLD", "is not a number");
    assert_costs_itself("coins \"Zoe\"", "is not a number");
    assert_costs_itself("keys[0] -1", "is out of range");
    assert_costs_itself("seen 2", "is not true or false");
    assert_costs_itself("name[0] 1 2 3", "takes one value");
    assert_costs_itself("laps[0].medal TIN", "is not one of its names");
}

TEST(a_bad_value_leaves_the_rest_of_its_list_in_place) {
    Small saved = read_damaged(HEADER "keys[0] 1 999*2 4\nlaps[0].medal GOLD TIN SILVER\nend\n",
                               "save:4: keys[0]: \"999\" is out of range");
    assert_memory_equal(saved.keys, ((uint8_t[]){1, 0, 0, 4}), 4);
    assert_true(saved.laps[0].medal == GOLD && saved.laps[1].medal == NO_MEDAL);
    assert_int_equal(saved.laps[2].medal, SILVER);
}

TEST(any_one_line_of_the_header_may_be_damaged_or_missing) {
    const char *const headers[] = {
        "jounce-s@ve 1\ngame small\nversion 3\n",     "game small\nversion 3\n",
        "jounce-save 1\ng\xffme small\nversion 3\n",  "jounce-save 1\ngane small\nversion 3\n",
        "jounce-save 1\ngame small\nversion three\n", "jounce-save 1\ngame small\n"};
    for (size_t i = 0; i < JN_LENGTH(headers); i++) {
        char text[128];
        snprintf(text, sizeof text, "%scoins 99\nend\n", headers[i]);
        assert_int_equal(read_damaged(text, "is damaged").coins, 99);
    }
}

TEST(a_save_that_is_cut_anywhere_gives_its_whole_values_and_no_part_of_one) {
    const char whole[] = HEADER "coins 1234\nkeys[0] 11 22 33\nname \"abc\"\nend";
    for (size_t size = 1; size < strlen(whole); size++) {
        char text[sizeof whole] = {0};
        memcpy(text, whole, size);
        Small saved = read_damaged(text, "is damaged");
        assert_int_equal(saved.coins, strstr(text, "1234\n") ? 1234 : 0);
        assert_int_equal(saved.keys[2], strstr(text, "33\n") ? 33 : 0);
        assert_int_equal(saved.keys[0], strstr(text, "11 2") ? 11 : 0);
        assert_string_equal(saved.name, strstr(text, "\"abc\"\n") ? "abc" : "");
    }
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

TEST(after_random_damage_what_is_written_is_a_good_save) {
    const char *factor = getenv("JOUNCE_MUTATIONS");
    long rounds = 5000 * (factor ? strtol(factor, NULL, 10) : 1);
    long damaged = 0;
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
        damaged += jn_saving(scene).notice[0] != 0;
        bool too_new = jn_saving(scene).failing;
        jn_write_save(scene);
        if (!too_new) assert_becomes(jn_test_save_text(scene), jn_test_save_text(scene));
        finish(scene);
    }
    assert_true(damaged > 0 && damaged < rounds);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_opens_and_is_written_back_as_it_was),
        cmocka_unit_test(a_person_can_edit_one),
        cmocka_unit_test(fields_may_come_and_go_and_arrays_may_change_size),
        cmocka_unit_test(what_is_no_save_of_this_game_gives_nothing),
        cmocka_unit_test(a_damaged_line_costs_only_itself_and_is_told_with_its_cause),
        cmocka_unit_test(so_does_a_field_whose_type_has_changed),
        cmocka_unit_test(a_bad_value_leaves_the_rest_of_its_list_in_place),
        cmocka_unit_test(any_one_line_of_the_header_may_be_damaged_or_missing),
        cmocka_unit_test(a_save_that_is_cut_anywhere_gives_its_whole_values_and_no_part_of_one),
        cmocka_unit_test(every_value_comes_back_to_the_bit),
        cmocka_unit_test(after_random_damage_what_is_written_is_a_good_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
