/// A game that says how its save merges, as written for 0.2. Never edit this to make a change pass.
#include "purse.h"

#include <jounce/test.h>

#include <cmocka.h>
#include <string.h>

static void merge(void *merged, const void *base, const void *ours, const void *theirs) {
    int32_t gained = ((const Purse *)ours)->coins - ((const Purse *)base)->coins;
    ((Purse *)merged)->coins = ((const Purse *)theirs)->coins + gained;
}

static void setup(jn_scene *scene) {
    jn_saved(scene, Purse)->coins += 5;
    jn_write_save(scene);
}

static const jn_game game = {
    .name = "purse", .setup = setup, .save = JN_SAVE(Purse, .merge = merge)};

static void with_no_other_copy_its_gain_is_stored_once(void **state) {
    (void)state;
    jn_scene *scene =
        jn_test_start(&game, .save = "jounce-save 1\ngame purse\nversion 0\ncoins 10\nend\n");
    assert_non_null(strstr(jn_test_save_text(scene), "\ncoins 15\n"));
    jn_test_stop(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_other_copy_its_gain_is_stored_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
