/// Faults that other rollback games have had.
#include "party.h"

#include "adapters/fake/fake.h"
#include "run/relay/room.h"
#include "view/audio/mixer.h"
#include "view/present.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/// A match that never guessed wrong, or in which nothing happened, proves nothing.
static void assert_eventful(const jn_machine *machine) {
    assert_true(stats_of(machine)->rollbacks >= 10);
    assert_true(tally_of(machine).spawns > 0);
}

TEST(a_guessed_ticks_hash_is_never_compared) {
    jn_netsim *party = jn_create_netsim(1);
    for (int i = 0; i < 3; i++)
        arrive(party, .round_trip = 0.3, .match = {.check_interval = 1, .has_no_delay = true});
    start_match(party);
    jn_run_netsim(party, 6);
    assert_agreement(party);
    assert_eventful(&party->machines[0]);
    assert_true(stats_of(&party->machines[0])->deepest >= 18);
    assert_int_equal(stats_of(&party->machines[0])->longest_delay, 0);
    jn_destroy_netsim(party);
}

TEST(a_static_counter_is_reported_within_a_second_with_its_tick_and_field) {
    jn_netsim *party = jn_create_netsim(2);
    jn_machine *sound = arrive(party, .round_trip = 0.1);
    jn_machine *faulty = arrive(party, .round_trip = 0.1);
    scene_with_static_counter = faulty->run.scene;
    start_match(party);
    replays_kept = 0;
    wait_until(party, sound->run.outcome == JN_FAILED && faulty->run.outcome == JN_FAILED);
    scene_with_static_counter = NULL;
    assert_int_in_range(jn_tick(sound->run.scene), 100, 160);
    assert_eventful(sound);
    for (const jn_machine *machine = sound; machine <= faulty; machine++) {
        assert_contains(machine->client->notice, "Desync at tick 100, between seat ");
        assert_contains(machine->client->notice, "Pitch.luck");
    }
    assert_int_equal(replays_kept, 2);
    replay_hash(sound, JN_PASSED);
    replay_hash(faulty, JN_FAILED);
    jn_destroy_netsim(party);
}

TEST(a_correction_at_the_prediction_limit_is_not_dropped) {
    jn_netsim *party = jn_create_netsim(3);
    jn_machine *stalled = arrive(party, .round_trip = 0.05, .is_still = true);
    jn_machine *other = arrive(party, .round_trip = 0.05, .is_still = true);
    start_match(party);
    jn_run_netsim(party, 2);
    stalled->link->is_stalled = true;
    press(other, "spawn");
    wait_until(party, stats_of(stalled)->stalled_ticks > 5);
    uint32_t limit = stalled->client->match.rollback.count;
    assert_int_equal(limit, jn_prediction_limit(&stalled->client->link.timing));
    assert_int_equal(tally_of(stalled).spawns, 0);
    press(other, "cheer");
    stalled->link->is_stalled = false;
    assert_agreement(party);
    assert_int_equal(tally_of(stalled).spawns, 1);
    assert_int_equal(tally_of(stalled).cheers, 1);
    assert_true(stats_of(stalled)->deepest + 6 >= limit);
    jn_destroy_netsim(party);
}

TEST(spawns_removals_joints_and_switches_on_guessed_ticks_agree) {
    jn_netsim *party = jn_create_netsim(4);
    for (int i = 0; i < SCRUM_SEATS; i++)
        arrive(party, .round_trip = 0.1 + 0.05 * i, .jitter = 0.06, .loss = 0.1);
    start_match(party);
    jn_run_netsim(party, 15);
    assert_agreement(party);
    const jn_machine *first = &party->machines[0];
    assert_eventful(first);
    Tally tally = tally_of(first);
    assert_true(tally.removals >= 3 && tally.joints >= 3 && tally.switches >= 3);
    assert_int_equal(replay_hash(first, JN_PASSED), jn_hash(first->run.scene));
    jn_destroy_netsim(party);
}

static void drop_a_player_at(uint32_t tick, bool says_goodbye) {
    jn_netsim *party = jn_create_netsim(tick);
    jn_machine *first = arrive(party, .round_trip = 0.04);
    arrive(party, .round_trip = 0.2, .loss = 0.1, .is_still = true);
    jn_machine *leaver = arrive(party, .round_trip = 0.1);
    jn_machine *spectator = arrive(party, .round_trip = 0.15, .watches = true);
    start_match(party);
    wait_until(party, is_playing(leaver) && jn_tick(leaver->run.scene) >= tick);
    jn_member_of_room *member = leaver->link->peer->member;
    if (!says_goodbye) {
        jn_cut_link(leaver->link);
        member->linked -= JN_SEAT_TIMEOUT - 0.2; // Most of the wait for a reload is skipped.
    }
    jn_stop_machine(leaver);
    jn_run_netsim(party, 0.3);
    assert_agreement(party);
    assert_false(jn_seat_taken(first->run.scene, 2));
    assert_true(jn_seat_taken(first->run.scene, 1));
    assert_true(tally_of(first).left_tick > 0);
    assert_int_equal(tally_of(spectator).left_tick, tally_of(first).left_tick);
    assert_int_equal(seat_of(spectator), -1);
    jn_destroy_netsim(party);
}

TEST(all_drop_a_leaver_on_the_same_tick) {
    for (uint32_t tick = 0; tick < 20; tick++) {
        drop_a_player_at(tick, true);
        drop_a_player_at(tick, false);
    }
}

/// What the first machine's speakers have been asked for.
static struct {
    jn_fake_audio audio;
    uint32_t starts;
} heard;

static void listen_to_first(jn_netsim *party, jn_machine *machine) {
    if (machine != party->machines) return;
    jn_scene *scene = machine->run.scene;
    jn_presentation_of(scene)->live = true;
    jn_present(scene, &(jn_frame_request){320, 200, JN_DT, .blend = 1});
    if (!jn_mixer_of(scene)) return;
    heard.starts += jn_mixer_of(scene)->waiting_count;
    jn_audio_port port = jn_fake_audio_port(&heard.audio);
    jn_mixer_of(scene)->play(scene, &port, JN_DT);
}

static jn_netsim *create_audible_party(void) {
    jn_netsim *party = jn_create_netsim(5);
    party->after_frame = listen_to_first;
    heard.audio = (jn_fake_audio){.rate = 8000};
    heard.starts = 0;
    return party;
}

static void destroy_audible_party(jn_netsim *party) {
    jn_destroy_netsim(party);
    free(heard.audio.samples);
}

/// NULL if there is none, and it fails if there are two.
static const jn_voice *only_voice(const jn_machine *machine, bool loops) {
    const jn_voice *found = NULL;
    for (int i = 0; i < JN_MAX_VOICES; i++) {
        const jn_voice *voice = &jn_mixer_of(machine->run.scene)->voices[i];
        if (!voice->asset || voice->loops != loops) continue;
        assert_null(found);
        found = voice;
    }
    return found;
}

TEST(each_confirmed_sound_starts_once_and_the_music_is_the_confirmed_one) {
    jn_netsim *party = create_audible_party();
    jn_machine *listener =
        arrive(party, .round_trip = 0.15, .jitter = 0.08, .loss = 0.25, .is_still = true);
    jn_machine *other = arrive(party, .round_trip = 0.1, .loss = 0.1, .is_still = true);
    start_match(party);
    jn_run_netsim(party, 1);
    for (int i = 0; i < 40; i++) {
        press(i % 2 ? listener : other, "cheer");
        press(i % 3 ? listener : other, "tune");
        hold(other, "move_x", i / 40.0);
        listener->link->is_stalled = i % 4 == 1; // So that this press lands later than was guessed.
        jn_run_netsim(party, 0.15);
        listener->link->is_stalled = false;
        jn_run_netsim(party, 0.5);
    }
    assert_agreement(party);
    jn_run_netsim(party, 3);
    assert_true(stats_of(listener)->rollbacks >= 40);
    assert_int_equal(tally_of(listener).cheers, 40);
    assert_int_equal(heard.starts, 40);
    assert_int_equal(tally_of(listener).tunes, 40);
    assert_int_equal(only_voice(listener, true)->desc.sound.id,
                     tune_sound(listener->run.scene, 40).id);
    destroy_audible_party(party);
}

TEST(a_sound_whose_press_never_arrived_fades) {
    jn_netsim *party = create_audible_party();
    jn_machine *listener = arrive(party, .round_trip = 0.05, .is_still = true);
    start_match(party);
    jn_run_netsim(party, 2);
    listener->link->is_stalled = true;
    press(listener, "cheer");
    press(listener, "tune");
    wait_until(party, heard.starts == 1);
    assert_false(only_voice(listener, false)->ending);
    jn_cut_link(listener->link);
    listener->link->is_stalled = false;
    wait_until(party, tally_of(listener).cheers == 0);
    const jn_voice *voice = only_voice(listener, false);
    assert_true(voice && voice->ending && voice->fade > 0);
    jn_run_netsim(party, 3);
    assert_int_equal(heard.starts, 1);
    assert_int_equal(only_voice(listener, true)->desc.sound.id,
                     tune_sound(listener->run.scene, 0).id);
    destroy_audible_party(party);
}

static double mean_depth_since(const jn_machine *machine, jn_match_stats then) {
    const jn_match_stats *now = stats_of(machine);
    assert_true(now->rollbacks - then.rollbacks > 100);
    return (double)(now->rolled_back - then.rolled_back) / (now->rollbacks - then.rollbacks);
}

TEST(clocks_that_drift_apart_still_share_the_rollbacks) {
    jn_netsim *party = jn_create_netsim(6);
    jn_machine *slow =
        arrive(party, .round_trip = 0.1, .clock_rate = 0.9975, .has_fake_physics = true);
    jn_machine *fast =
        arrive(party, .round_trip = 0.1, .clock_rate = 1.0025, .has_fake_physics = true);
    start_match(party);
    jn_run_netsim(party, 9 * 60);
    jn_match_stats before[] = {*stats_of(slow), *stats_of(fast)};
    jn_run_netsim(party, 60);
    assert_near(mean_depth_since(slow, before[0]), mean_depth_since(fast, before[1]), 1);
    assert_near(jn_tick(slow->run.scene), jn_tick(fast->run.scene), 2);
    assert_int_equal(stats_of(slow)->stalled_ticks + stats_of(fast)->stalled_ticks, 0);
    assert_agreement(party);
    jn_destroy_netsim(party);
}

TEST(a_hidden_tab_stalls_no_one_and_catches_up) {
    jn_netsim *party = jn_create_netsim(7);
    jn_machine *first = arrive(party, .round_trip = 0.08);
    jn_machine *second = arrive(party, .round_trip = 0.08);
    jn_machine *hidden = arrive(party, .round_trip = 0.08, .is_still = true);
    start_match(party);
    hold(hidden, "move_x", 1);
    jn_run_netsim(party, 2);
    assert_near(jn_axis_of(first->run.scene, 2, "move_x"), 1, 0);
    uint32_t tick = jn_tick(first->run.scene);
    hidden->is_hidden = true;
    jn_run_netsim(party, 60);
    assert_near(jn_tick(first->run.scene) - tick, 3600, 2);
    assert_int_equal(stats_of(first)->stalled_ticks + stats_of(second)->stalled_ticks, 0);
    assert_true(first->client->link.seats[2].flags & JN_SEAT_IS_AWAY);
    assert_near(jn_axis_of(first->run.scene, 2, "move_x"), 0, 0);

    hidden->is_hidden = false;
    jn_run_netsim(party, 1.5);
    assert_near(jn_tick(hidden->run.scene), jn_tick(first->run.scene), 3);
    assert_int_equal(seat_of(hidden), 2);
    assert_near(jn_axis_of(first->run.scene, 2, "move_x"), 1, 0);
    assert_agreement(party);
    assert_eventful(first);
    jn_destroy_netsim(party);
}

TEST(a_reload_takes_back_its_own_seat_and_a_second_tab_gets_another) {
    jn_netsim *party = jn_create_netsim(8);
    jn_machine *first = arrive(party, .round_trip = 0.05);
    jn_machine *before = arrive(party, .round_trip = 0.05, .name = "Ada");
    start_match(party);
    jn_run_netsim(party, 8);
    char ticket[17];
    snprintf(ticket, sizeof ticket, "%016" PRIx64, before->client->link.ticket);
    jn_cut_link(before->link);
    jn_stop_machine(before);
    jn_run_netsim(party, 3);
    jn_machine *second_tab = arrive(party, .round_trip = 0.05);
    jn_machine *after = arrive(party, .round_trip = 0.05, .ticket = ticket);
    jn_run_netsim(party, 2);
    assert_int_equal(seat_of(after), 1);
    assert_int_equal(seat_of(second_tab), 2);
    assert_agreement(party);
    assert_string_equal(jn_seat_name(after->run.scene, 1), "Ada");
    assert_int_equal(tally_of(first).left_tick, 0);
    assert_eventful(first);
    jn_destroy_netsim(party);
}

TEST(the_match_goes_on_over_the_websocket_when_udp_is_blocked) {
    jn_netsim *party = jn_create_netsim(9);
    jn_machine *later = arrive(party, .round_trip = 0.08, .loss = 0.02, .is_still = true);
    jn_machine *always = arrive(party, .round_trip = 0.08, .loss = 0.02, .blocks_datagrams = true);
    start_match(party);
    jn_run_netsim(party, 3);
    assert_true(later->client->link.now < later->client->link.datagrams_until);
    later->link->blocks_datagrams = true;
    hold(later, "move_y", -1);
    jn_run_netsim(party, 4);
    assert_true(is_playing(later) && is_playing(always));
    assert_near(jn_axis_of(always->run.scene, 0, "move_y"), -1, 0);
    assert_agreement(party);
    assert_eventful(later);
    jn_destroy_netsim(party);
}

TEST(the_relay_refuses_a_second_build_and_says_why) {
    jn_netsim *party = jn_create_netsim(10);
    jn_machine *first = arrive(party, .build = "1.0+aaa");
    jn_machine *second = arrive(party, .build = "1.0+bbb");
    assert_int_equal(second->client->state, JN_DISCONNECTED);
    assert_string_equal(
        second->client->notice,
        "That room plays scrum 1.0+aaa, and this is scrum 1.0+bbb. Everyone needs the same build.");
    assert_int_equal(second->run.outcome, JN_BAD_INPUT);
    assert_int_equal(first->client->state, JN_WAITING);
    jn_destroy_netsim(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_guessed_ticks_hash_is_never_compared),
        cmocka_unit_test(a_static_counter_is_reported_within_a_second_with_its_tick_and_field),
        cmocka_unit_test(a_correction_at_the_prediction_limit_is_not_dropped),
        cmocka_unit_test(spawns_removals_joints_and_switches_on_guessed_ticks_agree),
        cmocka_unit_test(all_drop_a_leaver_on_the_same_tick),
        cmocka_unit_test(each_confirmed_sound_starts_once_and_the_music_is_the_confirmed_one),
        cmocka_unit_test(a_sound_whose_press_never_arrived_fades),
        cmocka_unit_test(clocks_that_drift_apart_still_share_the_rollbacks),
        cmocka_unit_test(a_hidden_tab_stalls_no_one_and_catches_up),
        cmocka_unit_test(a_reload_takes_back_its_own_seat_and_a_second_tab_gets_another),
        cmocka_unit_test(the_match_goes_on_over_the_websocket_when_udp_is_blocked),
        cmocka_unit_test(the_relay_refuses_a_second_build_and_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
