/// Jelly Cube, played for a long time. $JOUNCE_MINUTES sets how long.
#include "allocator.h"
#include "play/play.h"
#include "session.h"

#include <malloc.h>
#include <stdlib.h>

enum { MINUTE = 60 * JN_TICKS_PER_SECOND };

static void fetch(jn_scene *scene, jn_object drop) {
    if (drop.id) jn_teleport(scene, jn_find(scene, "player"), jn_position(scene, drop));
}

/// Runs in a small circle, jumping, shedding drops and picking them up again.
static void romp(Session *session, int ticks) {
    jn_scene *scene = session->run.scene;
    for (int i = 0; i < ticks; i++) {
        uint32_t tick = jn_tick(scene);
        float angle = (float)(tick % 90) * 2 * JN_PI / 90;
        jn_test_hold(scene, "move_x", jn_cos(angle));
        jn_test_hold(scene, "move_y", jn_sin(angle));
        jn_test_hold(scene, "jump", tick % 180 < 10 ? 1.0f : 0.0f);
        jn_test_hold(scene, "shed", tick % 360 == 100 ? 1.0f : 0.0f);
        if (tick % 360 == 0) jn_teleport(scene, jn_find(scene, "player"), (jn_vec3){0, 1, -2.5f});
        if (tick % 360 == 300) fetch(scene, jn_find_with(scene, Stray));
        show_frames(session, 1, 1);
    }
}

TEST(steady_play_allocates_nothing) {
    Session session;
    assert_true(open_session(&session, (jn_run_desc){.scene = "level-1"}));
    jn_scene *scene = session.run.scene;
    fetch(scene, jn_find(scene, "drop"));
    romp(&session, MINUTE / 2);
    size_t allocations = allocator.count;
    uint32_t spawned = scene->sim.last_id;
    uint64_t contacts = scene->sim.contacts_begun;
    romp(&session, MINUTE / 2);
    assert_true(allocations > 0 && session.run.recording.spooled > 0);
    assert_true(scene->sim.last_id > spawned && scene->sim.contacts_begun > contacts);
    assert_int_equal(allocator.count - allocations, 0);
    assert_string_equal(jn_string_text(&session.run.first_failure), "");
    close_session(&session);
}

TEST(a_monkey_leaves_the_heap_flat) {
#ifdef __clang__
    if (__has_feature(address_sanitizer)) skip(); // Its heap is not the C library's.
#endif
    const char *setting = getenv("JOUNCE_MINUTES");
    int minutes = setting ? (int)strtol(setting, NULL, 10) : 20;
    Session session;
    assert_true(open_session(&session, (jn_run_desc){.scene = "level-1", .monkey = true}));
    // The first save makes room for itself in the log of effects, and a monkey's may come late.
    jn_write_save(session.run.scene);
    size_t peaks[2] = {0};
    for (int second = 0; second < 60 * minutes; second++) {
        for (int tick = 1; tick < JN_TICKS_PER_SECOND; tick++)
            jn_advance_main_loop(&session.loop);
        show_frames(&session, 1, 1);
        size_t heap = mallinfo2().uordblks + mallinfo2().hblkhd;
        size_t *peak = &peaks[second >= 30 * minutes];
        if (heap > *peak) *peak = heap;
    }
    const jn_scene *scene = session.run.scene;
    print_message("%u ticks and %u scenes. Peak heap: %zu in the first half, %zu in the second.\n",
                  jn_tick(scene), scene->sim.switches, peaks[0], peaks[1]);
    assert_true(peaks[1] < peaks[0] + peaks[0] / 50);
    assert_string_equal(jn_string_text(&session.run.first_failure), "");
    close_session(&session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steady_play_allocates_nothing),
        cmocka_unit_test(a_monkey_leaves_the_heap_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
