/// What the relay does with a client that breaks the rules, while two others play.
#include "party.h"
#include "stranger.h"

#include <math.h>

typedef struct Venue {
    jn_netsim *party;
    jn_machine *first;
    const char *code;
    Stranger stranger;
} Venue;

/// The stranger is connected, and has said nothing.
static Venue open_venue(void) {
    Venue venue = {.party = jn_create_netsim(1)};
    venue.first = arrive(venue.party, .round_trip = 0.05, .is_still = true);
    arrive(venue.party, .round_trip = 0.05);
    start_match(venue.party);
    jn_run_netsim(venue.party, 1);
    venue.code = venue.first->client->link.code;
    venue.stranger = connect_stranger(&venue.party->network);
    return venue;
}

static void pass_time(Venue *venue, double seconds) {
    jn_run_netsim(venue->party, seconds);
    read_all(&venue->stranger);
}

static Venue open_venue_with_stranger_seated(void) {
    Venue venue = open_venue();
    say_hello(&venue.stranger, venue.code, 0);
    ask_for_seat(&venue.stranger, "Eve", NULL, 0);
    pass_time(&venue, 0.3);
    assert_string_equal(jn_seat_name(venue.first->run.scene, 2), "Eve");
    return venue;
}

/// The others must have played on, without losing a tick.
static void close_venue(Venue *venue) {
    assert_true(is_playing(venue->first));
    assert_agreement(venue->party);
    assert_int_equal(stats_of(venue->first)->stalled_ticks, 0);
    jn_destroy_netsim(venue->party);
}

static void assert_refused(Venue *venue, const char *reason) {
    pass_time(venue, 0.02);
    assert_contains(venue->stranger.refusal, reason);
    assert_int_equal(venue->stranger.net.state(venue->stranger.net.context), JN_LINK_CLOSED);
}

static const uint8_t hold_right[] = {0, 0xd0, 0x0f}; ///< Action 0 goes to 1000.

TEST(a_client_can_act_for_no_seat_but_its_own) {
    Venue venue = open_venue_with_stranger_seated();
    for (uint8_t player = 0; player < JN_MAX_PLAYERS; player++)
        send_change(&venue.stranger,
                    (jn_change){.player = player, .data = {hold_right, sizeof hold_right, false}});
    pass_time(&venue, 0.3);
    assert_near(jn_axis_of(venue.first->run.scene, 2, "move_x"), 1, 0);
    assert_near(jn_axis_of(venue.first->run.scene, 0, "move_x"), 0, 0);
    assert_false(jn_seat_taken(venue.first->run.scene, 3));
    close_venue(&venue);
}

TEST(a_ticket_that_is_nearly_right_takes_no_ones_seat) {
    Venue venue = open_venue();
    say_hello(&venue.stranger, venue.code, venue.first->client->link.ticket ^ 2);
    ask_for_seat(&venue.stranger, "Eve", NULL, 0);
    pass_time(&venue, 0.3);
    assert_int_equal(seat_of(venue.first), 0);
    assert_string_equal(jn_seat_name(venue.first->run.scene, 2), "Eve");
    close_venue(&venue);
}

TEST(no_one_enters_or_hears_a_room_without_its_whole_code) {
    Venue venue = open_venue();
    for (size_t i = 1; venue.code[i]; i++) {
        const char wrong_letters[] = {0, (char)(venue.code[i] ^ 1)};
        for (size_t wrong = 0; wrong < JN_LENGTH(wrong_letters); wrong++) {
            char code[JN_ROOM_CODE_SIZE];
            memcpy(code, venue.code, sizeof code);
            code[i] = wrong_letters[wrong];
            reconnect(&venue.stranger);
            say_hello(&venue.stranger, code, 0);
            assert_refused(&venue, "There is no room");
            assert_int_equal(venue.stranger.messages, 1);
        }
    }
    reconnect(&venue.stranger);
    ask_for_seat(&venue.stranger, "Eve", NULL, 0);
    assert_refused(&venue, "could not read");
    close_venue(&venue);
}

TEST(codes_are_read_as_people_type_them) {
    const char *const spellings[] = {
        "EU1-7K3M-90XD-2H1B", " eu1 7k3m 9oxd 2hlb\r\n", "EU17K3M9OXD2HIB", "EU1–7K3M–90XD–2H1B",
        "https://example.com/sumo/?quality=low&room=EU1-7K3M-90XD-2H1B&seed=2#top"};
    char code[JN_ROOM_CODE_SIZE];
    for (size_t i = 0; i < JN_LENGTH(spellings); i++) {
        assert_true(jn_read_room_code(code, spellings[i]));
        assert_string_equal(code, spellings[0]);
    }
    const char *const others[] = {"", "7K3M-90XD-2H1B", "A-7K3M-90XD-2H1U",
                                  "TOOLONGNAME-7K3M-90XD-2H1B",
                                  "https://example.com/games/sumo/index.html"};
    for (size_t i = 0; i < JN_LENGTH(others); i++)
        assert_false(jn_read_room_code(code, others[i]));
}

TEST(a_message_that_is_too_large_or_too_frequent_is_refused_at_once) {
    static uint8_t large[JN_MAX_MESSAGE_BYTES + 1] = {JN_EVIDENCE};
    Venue venue = open_venue_with_stranger_seated();
    send_bytes(&venue.stranger, large, sizeof large);
    assert_refused(&venue, "A message may have 20480 bytes.");
    const size_t sizes[] = {1, JN_MAX_MESSAGE_BYTES};
    const int counts[] = {JN_MAX_MESSAGES_PER_SECOND + 10, 8};
    for (size_t i = 0; i < JN_LENGTH(sizes); i++) {
        reconnect(&venue.stranger);
        say_hello(&venue.stranger, venue.code, 0);
        for (int sent = 0; sent < counts[i]; sent++)
            send_bytes(&venue.stranger, large, sizes[i]);
        assert_refused(&venue, "A client may send 300 messages and 128 KiB a second.");
    }
    close_venue(&venue);
}

TEST(a_client_that_says_nothing_or_speaks_another_version_is_told_so) {
    Venue venue = open_venue();
    pass_time(&venue, JN_HELLO_TIMEOUT);
    assert_refused(&venue, "named no room in time");
    reconnect(&venue.stranger);
    send_bytes(&venue.stranger, (const uint8_t[]){JN_HELLO, 9}, 2);
    assert_refused(&venue, "version 9 of the protocol, and the relay version 1");
    close_venue(&venue);
}

TEST(a_flood_of_changes_reaches_the_others_no_faster_than_the_limit) {
    uint8_t wasteful[JN_MAX_CHANGE_BYTES] = {0};
    Venue venue = open_venue_with_stranger_seated();
    const jn_input_log *log = &venue.first->client->link.log;
    uint32_t before = jn_input_log_end(log);
    for (int i = 0; i < 1000; i++) {
        send_change(&venue.stranger, (jn_change){.data = {wasteful, sizeof wasteful, false}});
        pass_time(&venue, 0.01);
    }
    assert_string_equal(venue.stranger.refusal, "");
    assert_int_in_range(jn_input_log_end(log) - before, 5 * JN_MAX_LOGGED_BYTES_PER_SECOND,
                        13 * JN_MAX_LOGGED_BYTES_PER_SECOND);
    close_venue(&venue);
}

TEST(a_change_for_the_far_future_holds_up_only_its_sender) {
    Venue venue = open_venue_with_stranger_seated();
    send_change(&venue.stranger,
                (jn_change){.tick = UINT32_MAX, .data = {hold_right, sizeof hold_right, false}});
    hold(venue.first, "move_y", 1);
    pass_time(&venue, 0.5);
    assert_near(jn_axis_of(venue.party->machines[1].run.scene, 0, "move_y"), 1, 0);
    assert_near(jn_axis_of(venue.first->run.scene, 2, "move_x"), 0, 0);
    close_venue(&venue);
}

TEST(names_stay_text_and_a_shared_save_holds_only_what_its_type_allows) {
    const char *const names[][2] = {{"<b>%s%n</b> \\ \"#\"", "<b>%s%n</b> \\ \"#\""},
                                    {"Eve\n9 end", "Eve"},
                                    {"Eve\x1b[2J", "Eve"},
                                    {"Eve\xff\xfe", "Eve"}};
    Badge badge = {.cheers = 7, .size = NAN};
    for (size_t i = 0; i < JN_LENGTH(names); i++) {
        Venue venue = open_venue();
        say_hello(&venue.stranger, venue.code, 0);
        ask_for_seat(&venue.stranger, names[i][0], &badge, sizeof badge);
        pass_time(&venue, 0.3);
        assert_agreement(venue.party);
        jn_scene *scene = venue.first->run.scene;
        assert_string_equal(jn_seat_name(scene, 2), names[i][1]);
        assert_string_equal(venue.first->client->link.seats[2].name, names[i][1]);
        assert_int_equal(jn_shared_save(scene, 2, Badge)->cheers, 7);
        assert_near(jn_shared_save(scene, 2, Badge)->size, 0, 0);
        assert_int_equal(replay_hash(venue.first, JN_PASSED), jn_hash(scene));
        jn_destroy_netsim(venue.party);
    }
}

TEST(one_client_cannot_choose_what_newcomers_are_told) {
    Venue venue = open_venue_with_stranger_seated();
    jn_writer out = JN_WRITER(100);
    jn_put_byte(&out, JN_CHECKPOINT);
    jn_put_number(&out, confirmed_of(venue.first));
    jn_put_number(&out, 0);
    jn_put_text(&out, "endless");
    send_bytes(&venue.stranger, out.bytes, out.size);
    pass_time(&venue, 0.3);
    jn_machine *newcomer = arrive(venue.party, .round_trip = 0.05);
    wait_until(venue.party, is_playing(newcomer));
    assert_int_equal(newcomer->client->link.start.tick, 0);
    close_venue(&venue);
}

TEST(a_false_hash_stops_no_one) {
    Venue venue = open_venue_with_stranger_seated();
    jn_writer out = JN_WRITER(20);
    jn_put_byte(&out, JN_HASH);
    jn_put_number(&out, JN_CHECK_INTERVAL);
    jn_put_u64(&out, 1);
    send_bytes(&venue.stranger, out.bytes, out.size);
    uint32_t tick = confirmed_of(venue.first);
    pass_time(&venue, 5);
    assert_contains(venue.first->client->notice, "and seat 2.");
    assert_near(confirmed_of(venue.first) - tick, 300, 3);
    assert_int_equal(stats_of(venue.first)->stalled_ticks, 0);
    jn_destroy_netsim(venue.party);
}

TEST(a_room_takes_so_many_machines) {
    Venue venue = open_venue();
    for (int members = 2; members < JN_MAX_MEMBERS; members++) {
        Stranger member = connect_stranger(&venue.party->network);
        say_hello(&member, venue.code, 0);
    }
    pass_time(&venue, 0.1);
    say_hello(&venue.stranger, venue.code, 0);
    assert_refused(&venue, "The room is full: 32 machines are in it.");
    close_venue(&venue);
}

static uint32_t count_rooms(const jn_network *network) {
    return jn_measure_relay(network->relay).rooms;
}

TEST(a_relay_takes_so_many_rooms_and_abandoned_ones_make_way) {
    jn_netsim *party = jn_create_netsim(1);
    Stranger hosts[JN_MAX_SIMULATED_ROOMS + 1];
    for (size_t i = 0; i < JN_LENGTH(hosts); i++) {
        hosts[i] = connect_stranger(&party->network);
        say_hello(&hosts[i], "", 0);
    }
    Stranger *last = &hosts[JN_MAX_SIMULATED_ROOMS];
    jn_run_netsim(party, 0.02);
    read_all(last);
    assert_contains(last->refusal, "The relay is full: it has 8 rooms.");
    jn_cut_link(hosts[0].link);
    reconnect(last);
    say_hello(last, "", 0);
    jn_run_netsim(party, 0.02);
    read_all(last);
    assert_string_equal(last->refusal, "");
    assert_int_equal(count_rooms(&party->network), JN_MAX_SIMULATED_ROOMS);

    for (size_t i = 0; i < JN_LENGTH(hosts); i++)
        jn_cut_link(hosts[i].link);
    jn_run_network(&party->network, JN_EMPTY_ROOM_TIMEOUT + 1);
    assert_int_equal(count_rooms(&party->network), 0);
    jn_destroy_netsim(party);
}

TEST(a_log_that_reaches_its_limit_is_cut_and_newcomers_are_told_why) {
    uint8_t wasteful[JN_MAX_CHANGE_BYTES] = {0};
    jn_netsim *party = jn_create_netsim(1);
    jn_network *network = &party->network;
    Stranger host = connect_stranger(network);
    say_hello(&host, "", 0);
    ask_for_seat(&host, "", NULL, 0);
    uint32_t longest = 0;
    while (host.log_end < JN_MAX_LOG_BYTES + 100000) {
        send_change(&host, (jn_change){.data = {wasteful, sizeof wasteful, false}});
        jn_run_network(network, 0.08);
        jn_run_network(network, 0.001);
        read_all(&host);
        assert_string_equal(host.refusal, "");
        uint32_t size = jn_measure_relay(network->relay).log_bytes;
        if (size > longest) longest = size;
    }
    assert_int_in_range(longest, JN_MAX_LOG_BYTES - 1000, JN_MAX_LOG_BYTES);
    Stranger newcomer = connect_stranger(network);
    say_hello(&newcomer, host.code, 0);
    jn_run_netsim(party, 0.02);
    read_all(&newcomer);
    assert_contains(newcomer.refusal, "gone on for too long to be joined");

    jn_run_network(network, JN_ROOM_LIFETIME);
    jn_run_network(network, 0.001);
    read_all(&host);
    assert_string_equal(host.refusal, "A room may last for a day.");
    jn_destroy_netsim(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_can_act_for_no_seat_but_its_own),
        cmocka_unit_test(a_ticket_that_is_nearly_right_takes_no_ones_seat),
        cmocka_unit_test(no_one_enters_or_hears_a_room_without_its_whole_code),
        cmocka_unit_test(codes_are_read_as_people_type_them),
        cmocka_unit_test(a_message_that_is_too_large_or_too_frequent_is_refused_at_once),
        cmocka_unit_test(a_client_that_says_nothing_or_speaks_another_version_is_told_so),
        cmocka_unit_test(a_flood_of_changes_reaches_the_others_no_faster_than_the_limit),
        cmocka_unit_test(a_change_for_the_far_future_holds_up_only_its_sender),
        cmocka_unit_test(names_stay_text_and_a_shared_save_holds_only_what_its_type_allows),
        cmocka_unit_test(one_client_cannot_choose_what_newcomers_are_told),
        cmocka_unit_test(a_false_hash_stops_no_one),
        cmocka_unit_test(a_room_takes_so_many_machines),
        cmocka_unit_test(a_relay_takes_so_many_rooms_and_abandoned_ones_make_way),
        cmocka_unit_test(a_log_that_reaches_its_limit_is_cut_and_newcomers_are_told_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
