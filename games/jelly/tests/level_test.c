/// The level format.
#include "level/level.h"

#include <cmocka.h>
#include <stdio.h>
#include <string.h>

#define TEST(name) static void name(void **unused __attribute__((unused)))
#define BEGINNING "jelly-level 1\nstart at 0 0 0\n"

static Level level;
static LevelErrors errors;

static bool read_text(const char *text) {
    memset(&level, 0, sizeof level);
    memset(&errors, 0, sizeof errors);
    return read_level(text, strlen(text), &level, &errors);
}

static void assert_mistake(int index, const char *expected) {
    char message[400];
    snprintf(message, sizeof message, "%d: %s", errors.list[index].line, errors.list[index].cause);
    if (strstr(message, expected) != message)
        fail_msg("expected \"%s\", not \"%s\"", expected, message);
}

TEST(parts_come_in_any_order_and_names_in_any_script) {
    assert_true(read_text("\xef\xbb\xbfJELLY-LEVEL 1\r\n\r\n# Notes.\r\nTitle \"Остров 島\"\r\n"
                          "Start\tAT 0 0 0\r\n  platform size 4 2.5 every 6 name паром to +1 2 3 "
                          "at -1.5 .5 2e1 # ferry\r\n"
                          "Palette FROST\nmedals 10 20.5 30\ndoor name Gate-門 at 0 0 0\n"
                          "plate opens gATE-門 mass 1 at 0 0 0\nexit mass 1 at 0 0 -5"));
    const Thing *ferry = find_thing(&level, THING_PLATFORM);
    assert_string_equal(level.title, "Остров 島");
    assert_string_equal(ferry->name, "паром");
    assert_true(ferry->at.x == -1.5f && ferry->at.y == 0.5f && ferry->at.z == 20);
    assert_true(ferry->size.y == 2.5f && ferry->to.z == 3 && ferry->every == 6);
    assert_int_equal(ferry->line, 6);
    assert_true(level.palette == PALETTE_FROST && level.medals.silver == 20.5f);
    assert_non_null(find_door(&level, find_thing(&level, THING_PLATE)->opens));
}

TEST(a_mistake_gets_its_line_and_cause) {
    const char *const cases[][2] = {
        {"", "1: a level begins with"},
        {"jelly-level 7\n", "1: this is a version 7 level"},
        {BEGINNING "iland at 0 0 0\n", "3: unknown word \"iland\"; did you mean \"island\"?"},
        {BEGINNING "island at 0 0 0\n", "3: this island needs \"size X Z\""},
        {BEGINNING "island at 0 0 0 size 4 -4\n", "3: in \"size X Z\", -4 is not from 0.5 to 200"},
        {BEGINNING "drop at 0 1,5 0\n", "3: in \"at X Y Z\", \"1,5\" has a comma"},
        {BEGINNING "drop at 0 0\n", "3: the line ends inside \"at X Y Z\""},
        {BEGINNING "drop at 0 0 0 4\n", "3: the number 4 stands where a word"},
        {BEGINNING "drop at 0 0 0 mass 2\n", "3: \"mass\" does not go with \"drop\""},
        {BEGINNING "drop at 0 0 0 at 1 1 1\n", "3: \"at\" is given twice"},
        {BEGINNING "urchin at 0 0 0 to 1 0 0\n", "3: this urchin needs \"every SECONDS\""},
        {BEGINNING "ramp at 0 0 0 to 0 5 0 width 2\n", "3: a ramp's ends"},
        {BEGINNING "sign at 0 0 0 text \"Hi\n", "3: a quote is never closed"},
        {BEGINNING "\nstart at 1 1 1\n", "4: line 2 already has the start"},
        {BEGINNING "palette dessert\n", "3: unknown word \"dessert\"; did you mean \"desert\"?"},
        {BEGINNING "medals 90 60 120\n", "3: the times go from the shortest"},
        {BEGINNING "door at 0 0 0 name \"\"\n", "3: there is nothing between the quotes"},
        {BEGINNING "door at 0 0 0 name a width 3\n", "3: a door's width must be at least 4.8"},
        {BEGINNING "gap at 0 0 0 mass 12\n", "3: a gap's mass must be below 12"},
        {BEGINNING "seesaw at 0 0 0 to 9 0 0 width 2 mass 2\n", "3: one end of a seesaw"},
        {BEGINNING "plate at 0 0 0 mass 9 opens a\n", "3: the plate needs mass 9"},
        {BEGINNING "plate at 0 0 0 mass 1 opens a\n", "3: there is no door named \"a\""},
        {BEGINNING "door at 0 0 0 name a\n", "3: no plate opens the door \"a\""},
        {BEGINNING "plate at 0 0 0 mass 1 opens a\ndoor at 0 0 0 name a\ndoor at 0 0 0 name A\n",
         "5: line 4 already has a door named \"A\""},
        {BEGINNING, "0: there is no \"exit"},
        {BEGINNING "exit at 0 0 0 mass 3\ndrop at 1 1 1\n",
         "3: the exit needs mass 3, but the cube and all 1 drops weigh 2"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_false(read_text(cases[i][0]));
        assert_mistake(0, cases[i][1]);
    }
}

TEST(every_mistake_is_reported_in_one_go) {
    assert_false(read_text(BEGINNING "dorp at 0 0 0\ndoor at 0 0 0 name north\n"
                                     "plate at 0 0 0 mass 1 opens nroth\nexit at 0 0 0 mass 2\n"));
    assert_int_equal(errors.count, 4);
    assert_mistake(0, "3: unknown word \"dorp\"; did you mean \"drop\"?");
    assert_mistake(1, "4: no plate opens");
    assert_mistake(2, "5: there is no door named \"nroth\"; did you mean \"north\"?");
    assert_mistake(3, "6: the exit needs mass 2");
}

TEST(too_many_things_are_refused) {
    static char text[40000];
    const char *const lines[] = {"drop at 0 0 0\n", "tree at 0 0 0\n"};
    const int last_lines[] = {2 + 65, 1 + 2001};
    for (int kind = 0; kind < 2; kind++) {
        int size = snprintf(text, sizeof text, BEGINNING);
        for (int i = 0; i < 2100; i++)
            size += snprintf(text + size, sizeof text - (size_t)size, "%s", lines[kind]);
        assert_false(read_text(text));
        assert_int_equal(errors.list[0].line, last_lines[kind]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_come_in_any_order_and_names_in_any_script),
        cmocka_unit_test(every_mistake_is_reported_in_one_go),
        cmocka_unit_test(a_mistake_gets_its_line_and_cause),
        cmocka_unit_test(too_many_things_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
