/// Coming and going, saves, delay, and what becomes of a match.
#include "party.h"

#include "adapters/fake/fake.h"

TEST(a_late_joiner_plays_on_from_the_last_switch_and_has_a_replay_from_there) {
    jn_netsim *party = jn_create_netsim(1);
    jn_machine *first = arrive(party, .round_trip = 0.06, .name = "Zoë \"Z\"");
    arrive(party, .round_trip = 0.1, .loss = 0.05);
    start_match(party);
    jn_run_netsim(party, 20);
    jn_machine *late = arrive(party, .round_trip = 0.08);
    wait_until(party, is_playing(late));
    assert_int_in_range(late->client->link.start.tick, 900, 1200);
    jn_run_netsim(party, 5);
    assert_agreement(party);
    assert_int_equal(seat_of(late), 2);
    assert_string_equal(jn_seat_name(late->run.scene, 0), "Zoë \"Z\"");
    assert_true(tally_of(late).switches >= 5);
    assert_int_equal(replay_hash(late, JN_PASSED), jn_hash(first->run.scene));
    jn_destroy_netsim(party);
}

TEST(one_can_join_at_any_moment_around_a_switch) {
    jn_netsim *party = jn_create_netsim(2);
    arrive(party, .round_trip = 0.1, .jitter = 0.04, .loss = 0.1);
    arrive(party, .round_trip = 0.2, .loss = 0.1);
    start_match(party);
    wait_until(party, tally_of(party->machines).switches == 1);
    jn_run_netsim(party, 2.8);
    for (int i = 0; i < 16; i++)
        arrive(party, .round_trip = 0.03, .loss = 0.1, .watches = i > 1);
    jn_run_netsim(party, 1);
    assert_agreement(party);
    assert_true(party->machines[2].client->link.start.tick <
                party->machines[17].client->link.start.tick);
    assert_int_equal(party->machines[0].client->link.spectators, 14);
    jn_destroy_netsim(party);
}

TEST(the_relays_log_stays_short_in_a_game_that_switches_scenes) {
    jn_netsim *party = jn_create_netsim(3);
    for (int i = 0; i < SCRUM_SEATS; i++)
        arrive(party, .round_trip = 0.02, .has_fake_physics = true);
    start_match(party);
    while (jn_input_log_end(&party->machines[0].client->link.log) < 24000)
        jn_run_netsim(party, 1);
    assert_true(jn_measure_relay(party->network.relay).log_bytes < 8000);
    jn_destroy_netsim(party);
}

TEST(a_full_room_has_newcomers_watch_until_a_seat_is_free) {
    jn_netsim *party = jn_create_netsim(4);
    jn_machine *first = arrive(party, .round_trip = 0.05);
    jn_machine *sofa = arrive(party, .round_trip = 0.05, .players = 3);
    start_match(party);
    jn_machine *waiting = arrive(party, .round_trip = 0.05);
    jn_run_netsim(party, 2);
    assert_int_equal(jn_presentation_of(sofa->run.scene)->local_seats[2], 3);
    assert_true(is_playing(waiting));
    assert_int_equal(seat_of(waiting), -1);
    first->client->presence.watches = true;
    jn_run_netsim(party, 1);
    assert_int_equal(seat_of(waiting), 0);
    assert_int_equal(seat_of(first), -1);
    assert_agreement(party);
    assert_true(tally_of(first).left_tick > 0);
    jn_destroy_netsim(party);
}

TEST(a_match_waits_for_everyone_but_not_for_ever) {
    jn_netsim *party = jn_create_netsim(5);
    jn_machine *first = arrive(party, .is_still = true);
    jn_machine *second = arrive(party, .is_still = true);
    jn_machine *idler = arrive(party, .is_still = true);
    jn_run_netsim(party, 1);
    first->client->presence.ready = true;
    jn_run_netsim(party, 2 * JN_READY_TIMEOUT);
    second->client->presence.ready = true;
    jn_run_netsim(party, JN_READY_TIMEOUT - 1);
    assert_false(is_playing(first));
    jn_run_netsim(party, 2);
    assert_true(is_playing(first) && is_playing(idler));
    jn_destroy_netsim(party);
}

static jn_fake_storage storage_with(int cheers, int secret) {
    jn_string text = {0};
    jn_append(&text, "jounce-save 1\ngame scrum\nversion 0\nbadge.cheers %d\nsecret %d\nend\n",
              cheers, secret);
    return (jn_fake_storage){.text = text.bytes.items};
}

static void go_live(jn_netsim *party, jn_machine *machine) {
    (void)party;
    jn_presentation_of(machine->run.scene)->live = true;
    scrum.save->engine_->flush(machine->run.scene);
}

TEST(each_machine_shares_only_part_of_its_save_and_stores_only_its_own) {
    jn_fake_storage storages[] = {storage_with(10, 111), storage_with(20, 222)};
    jn_netsim *party = jn_create_netsim(6);
    party->after_frame = go_live;
    jn_machine *first = arrive(party, .round_trip = 0.1, .is_still = true,
                               .storage = jn_fake_storage_port(&storages[0]));
    jn_machine *second = arrive(party, .round_trip = 0.1, .is_still = true,
                                .storage = jn_fake_storage_port(&storages[1]));
    start_match(party);
    jn_run_netsim(party, 1);
    press(second, "cheer");
    wait_until(party, tally_of(second).cheers == 1);
    assert_int_equal(storages[1].writes, 0); // That tick is only a guess so far.
    assert_agreement(party);
    assert_int_equal(jn_shared_save(first->run.scene, 1, Badge)->cheers, 21);
    assert_int_equal(jn_saved(first->run.scene, Locker)->secret, 0);
    assert_contains(storages[0].text, "badge.cheers 10\n");
    assert_contains(storages[1].text, "badge.cheers 21\n");
    assert_contains(storages[1].text, "secret 222\n");
    assert_int_equal(replay_hash(first, JN_PASSED), jn_hash(second->run.scene));

    second->client->wants_to_leave = true;
    wait_until(party, second->client->state == JN_OFFLINE);
    assert_false(jn_online(second->run.scene));
    assert_int_equal(jn_saved(second->run.scene, Locker)->secret, 222);
    assert_int_equal(jn_shared_save(second->run.scene, 0, Badge)->cheers, 21);
    for (int tick = 0; tick < 90; tick++)
        jn_advance_run(&second->run);
    assert_int_equal(replay_hash(second, JN_PASSED), jn_hash(second->run.scene));
    jn_destroy_netsim(party);
    jn_empty_fake_storage(&storages[0]);
    jn_empty_fake_storage(&storages[1]);
}

TEST(no_press_is_lost_or_merged_on_a_bad_link_and_pause_reaches_no_tick) {
    jn_netsim *party = jn_create_netsim(7);
    jn_machine *tapper =
        arrive(party, .round_trip = 0.3, .jitter = 0.2, .loss = 0.25, .is_still = true);
    arrive(party, .round_trip = 0.05, .is_still = true);
    start_match(party);
    jn_run_netsim(party, 2);
    for (int i = 0; i < 100; i++) {
        press(tapper, "cheer");
        press(tapper, "pause");
        jn_run_netsim(party, 0.05);
    }
    jn_run_netsim(party, 2);
    assert_agreement(party);
    assert_int_equal(tally_of(tapper).cheers, 100);
    assert_int_equal(tally_of(tapper).pauses, 0);
    jn_destroy_netsim(party);
}

static uint32_t delay_of(const jn_machine *machine) {
    return machine->client->link.timing.delay;
}

TEST(input_delay_follows_the_link_and_the_cost_of_a_tick) {
    jn_netsim *party = jn_create_netsim(8);
    jn_machine *near = arrive(party, .round_trip = 0.002);
    jn_machine *usual = arrive(party, .round_trip = 0.1, .jitter = 0.02, .loss = 0.02);
    jn_machine *heavy = arrive(party, .round_trip = 0.1, .match.tick_cost = 0.004);
    start_match(party);
    jn_run_netsim(party, 5);
    assert_int_equal(delay_of(near), 0);
    assert_int_in_range(stats_of(usual)->longest_delay, 1, 2);
    assert_int_equal(stats_of(usual)->stalled_ticks, 0);
    assert_int_in_range(delay_of(heavy), 6, 8);
    assert_true(stats_of(heavy)->deepest <= 4 && stats_of(usual)->deepest >= 6);

    near->link->round_trip = 0.4;
    jn_run_netsim(party, 8);
    assert_int_in_range(delay_of(near), 10, 15);
    near->link->round_trip = 0.002;
    jn_run_netsim(party, 8);
    assert_int_in_range(delay_of(near), 0, 1);
    assert_agreement(party);
    jn_destroy_netsim(party);
}

TEST(a_link_that_drops_is_made_again_and_the_match_goes_on) {
    jn_netsim *party = jn_create_netsim(9);
    jn_machine *first = arrive(party, .round_trip = 0.05);
    jn_machine *flaky = arrive(party, .round_trip = 0.1, .loss = 0.05);
    start_match(party);
    for (int i = 0; i < 6; i++) {
        jn_run_netsim(party, 1.7);
        jn_cut_link(flaky->link);
    }
    jn_run_netsim(party, 2);
    assert_true(is_playing(flaky));
    assert_int_equal(flaky->client->restarts, 1);
    assert_agreement(party);
    assert_int_equal(tally_of(first).left_tick, 0);
    assert_int_equal(replay_hash(flaky, JN_PASSED), jn_hash(first->run.scene));
    jn_destroy_netsim(party);
}

TEST(a_seat_is_kept_for_a_while_after_its_link_is_lost) {
    jn_netsim *party = jn_create_netsim(12);
    jn_machine *first = arrive(party, .is_still = true);
    jn_machine *lost = arrive(party, .is_still = true);
    start_match(party);
    jn_cut_link(lost->link);
    jn_stop_machine(lost);
    jn_run_netsim(party, JN_SEAT_TIMEOUT - 1);
    assert_true(jn_seat_taken(first->run.scene, 1));
    jn_run_netsim(party, 2);
    assert_false(jn_seat_taken(first->run.scene, 1));
    jn_destroy_netsim(party);
}

static void lose_the_relay(bool closes_sockets) {
    jn_netsim *party = jn_create_netsim(10);
    jn_machine *first = arrive(party, .round_trip = 0.05);
    jn_machine *second = arrive(party, .round_trip = 0.2);
    start_match(party);
    jn_run_netsim(party, 3);
    replays_kept = 0;
    if (closes_sockets) jn_stop_simulated_relay(&party->network);
    first->link->is_stalled = second->link->is_stalled = true;
    wait_until(party,
               first->client->state == JN_DISCONNECTED && second->client->state == JN_DISCONNECTED);
    assert_contains(second->client->notice, "The link was lost to the relay at ws://netsim");
    assert_int_equal(replays_kept, 2);
    assert_true(confirmed_of(second) > 120);
    replay_hash(second, JN_PASSED);
    jn_destroy_netsim(party);
}

TEST(when_the_relay_dies_players_are_told_and_keep_their_replay) {
    lose_the_relay(true);
    lose_the_relay(false);
}

TEST(a_room_cannot_have_a_machine_read_one_of_its_files) {
    jn_netsim *party = jn_create_netsim(11);
    jn_machine *host = jn_add_machine(
        party, &(jn_run_desc){.game = &scrum, .physics = jn_real_physics()},
        (jn_client_desc){.room = "new", .presence.ready = true, .match.last_tick = UINT32_MAX},
        &(jn_simulated_link){0});
    if (!host) abort();
    host->client->link.new_room = (jn_scene_address){.name = "/home/someone/diary.pitch"};
    wait_until(party, host->client->state == JN_DISCONNECTED);
    assert_contains(host->client->notice, "a scene that is a file");
    jn_destroy_netsim(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_late_joiner_plays_on_from_the_last_switch_and_has_a_replay_from_there),
        cmocka_unit_test(one_can_join_at_any_moment_around_a_switch),
        cmocka_unit_test(the_relays_log_stays_short_in_a_game_that_switches_scenes),
        cmocka_unit_test(a_full_room_has_newcomers_watch_until_a_seat_is_free),
        cmocka_unit_test(a_match_waits_for_everyone_but_not_for_ever),
        cmocka_unit_test(each_machine_shares_only_part_of_its_save_and_stores_only_its_own),
        cmocka_unit_test(no_press_is_lost_or_merged_on_a_bad_link_and_pause_reaches_no_tick),
        cmocka_unit_test(input_delay_follows_the_link_and_the_cost_of_a_tick),
        cmocka_unit_test(a_link_that_drops_is_made_again_and_the_match_goes_on),
        cmocka_unit_test(a_seat_is_kept_for_a_while_after_its_link_is_lost),
        cmocka_unit_test(when_the_relay_dies_players_are_told_and_keep_their_replay),
        cmocka_unit_test(a_room_cannot_have_a_machine_read_one_of_its_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
