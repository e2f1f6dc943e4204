#include "run/net/client.h"

#include "sim/effects/saving.h"
#include "sim/world/plain_copy.h"
#include "view/controls/players.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void destroy_client(jn_client *client) {
    jn_scene *scene = client->desc.run->scene;
    if (client->is_in_match) jn_end_match(&client->match);
    jn_close_link(&client->link, "");
    jn_free_desync(&client->desync);
    if (client->link.net.destroy) client->link.net.destroy(client->link.net.context);
    free(scene->own_save);
    free(client);
}

static const char *choose_relay(const jn_client_desc *desc) {
    const jn_net_port *net = &desc->net;
    if (!net->connect) return NULL;
    if (desc->relay) return desc->relay;
    const char *beside_page = net->default_relay ? net->default_relay(net->context) : "";
    return beside_page[0] ? beside_page : desc->run->scene->game->relay;
}

jn_client *jn_create_client(const jn_client_desc *desc) {
    jn_client *client = calloc(1, sizeof *client);
    if (!client) return NULL;
    jn_scene *scene = desc->run->scene;
    client->desc = *desc;
    client->presence = desc->presence;
    client->home = scene->sim.address;
    jn_relay_link *link = &client->link;
    link->net = desc->net;
    link->relay = choose_relay(desc);
    link->seat_count = scene->seat_count;
    link->new_room = client->home;
    link->has_seed = desc->has_seed;
    const char *build = desc->run->desc.build;
    snprintf(link->game, sizeof link->game, "%.80s %.64s", scene->game->name, build ? build : "");

    jn_session_of(scene)->client = client;
    jn_session_of(scene)->destroy_client = destroy_client;
    jn_presentation_of(scene)->draw_lobby = jn_draw_lobby;
    if (desc->room) jn_request_room(client, desc->room);
    return client;
}

static void set_notice(jn_client *client, const char *notice) {
    jn_copy_utf8(client->notice, sizeof client->notice, notice);
    client->lobby.notice_seconds = 0;
}

static void keep_replay(const jn_client *client) {
    if (client->is_in_match && client->desc.keep_replay)
        client->desc.keep_replay(client->desc.run, false);
}

static void report_desync(jn_client *client) {
    if (client->desync.stage != JN_DESYNC_EXPLAINED || client->has_reported_desync) return;
    client->has_reported_desync = true;
    jn_string message = {0};
    jn_append(&message, "%s", jn_string_text(&client->desync.explanation));
    set_notice(client, jn_string_text(&message));
    jn_fail_run(client->desc.run, JN_FAILED, &message);
    if (client->desync.is_party) keep_replay(client);
}

static void remember_room(const jn_client *client, bool is_in_it) {
    const jn_relay_link *link = &client->link;
    char ticket[sizeof "0123456789abcdef"] = "";
    if (is_in_it) snprintf(ticket, sizeof ticket, "%016" PRIx64, link->ticket);
    if (link->net.remember_room)
        link->net.remember_room(link->net.context, is_in_it ? link->code : "", ticket);
}

static uint64_t recall_ticket(const jn_relay_link *link, const char *code) {
    uint8_t bytes[sizeof(uint64_t)] = {0};
    if (link->net.recall_ticket)
        jn_read_hex(link->net.recall_ticket(link->net.context, code), bytes, sizeof bytes);
    uint64_t ticket = 0;
    for (size_t i = 0; i < sizeof bytes; i++)
        ticket = ticket << 8 | bytes[i];
    return ticket;
}

static void disconnect(jn_client *client, const char *reason, jn_outcome outcome) {
    if (client->is_in_match) jn_time_out_desync(&client->desync, &client->match, true);
    report_desync(client);
    set_notice(client, reason);
    client->state = JN_DISCONNECTED;
    client->wants_to_join = false;
    jn_close_link(&client->link, "");
    if (client->desc.room && !client->desc.outlives_room) {
        jn_string message = {0};
        jn_append(&message, "%s", client->notice);
        jn_fail_run(client->desc.run, outcome, &message);
    }
    keep_replay(client);
}

void jn_request_room(jn_client *client, const char *code) {
    bool is_new = jn_word_is(code, "new");
    client->wanted_code[0] = 0;
    if (!client->link.relay) {
        disconnect(client,
                   client->link.net.connect ? "This game names no relay; give it one with --relay."
                                            : "This build of the game has no network.",
                   JN_BAD_INPUT);
    } else if (!is_new && !jn_read_room_code(client->wanted_code, code)) {
        disconnect(client, "That is not a room's code, which looks like A-7K3M-9QXD-2HVB.",
                   JN_BAD_INPUT);
    } else {
        set_notice(client, "");
        client->state = JN_CONNECTING;
        client->wants_to_join = true;
    }
}

static void leave(jn_client *client) {
    if (client->state == JN_PLAYING && client->desc.keeps_matches) keep_replay(client);
    // Whoever never got in goes back to where the code is typed.
    if (client->is_in_match || client->state == JN_WAITING) client->shows_menu = false;
    jn_close_link(&client->link, "");
    remember_room(client, false);
    if (client->is_in_match) jn_return_offline(client);
    jn_free_desync(&client->desync);
    set_notice(client, "");
    client->state = JN_OFFLINE;
    client->desc.room = NULL;
    client->presence.ready = client->desc.presence.ready;
    client->has_reported_desync = client->wants_to_leave = client->wants_to_join = false;
}

static void join(jn_client *client) {
    if (client->desc.fetch_assets && !client->desc.fetch_assets()) return;
    client->wants_to_join = false;
    client->entered_starts = 0;
    jn_open_link(&client->link, client->wanted_code,
                 recall_ticket(&client->link, client->wanted_code));
}

static void put_player(jn_writer *out, const jn_client *client, uint32_t player) {
    const jn_scene *scene = client->desc.run->scene;
    const jn_field *shared = jn_shared_field(scene->game);
    jn_input guest = {0};
    jn_fill_seat(scene, &guest, player, "");
    if (shared && player == 0) {
        const char *save = scene->own_save ? scene->own_save : jn_saved_struct(scene);
        jn_copy_plain(shared->type, guest.shared, save + shared->offset);
    }
    jn_put_number(out, player);
    jn_put_text(out, player == 0 ? client->presence.name : "");
    jn_put_blob(out, guest.shared, shared ? shared->type->size : 0);
}

/// Tells the relay who is at this machine, if that has changed.
static void tell_players(jn_client *client) {
    const jn_scene *scene = client->desc.run->scene;
    uint32_t players = client->presence.watches ? 0 : jn_presentation_of(scene)->players->present;
    bool is_new_link = client->told_links != client->link.links;
    if (!is_new_link && players == client->told_players &&
        memcmp(&client->presence, &client->told_presence, sizeof client->presence) == 0) {
        return;
    }
    client->told_links = client->link.links;
    client->told_players = players;
    client->told_presence = client->presence;
    jn_writer out = jn_begin_link_message(&client->link, JN_PLAYERS);
    jn_put_number(&out, client->presence.ready);
    for (int count = 0; players && count < JN_MAX_PLAYERS_OF_A_MEMBER;
         count++, players &= players - 1)
        put_player(&out, client, (uint32_t)__builtin_ctz(players));
    jn_send_reliably(&client->link, &out);
    if (!is_new_link) return;
    client->match.known_seats = 0;
    remember_room(client, true);
    if (client->state != JN_CONNECTING) return;
    client->state = JN_WAITING;
    if (!client->wanted_code[0] && client->desc.announce_room)
        client->desc.announce_room(client->link.code);
}

static void find_local_seats(jn_client *client) {
    int8_t *local_seats = jn_presentation_of(client->desc.run->scene)->local_seats;
    memset(local_seats, -1, JN_MAX_PLAYERS);
    for (uint32_t seat = 0; seat < client->link.seat_count; seat++) {
        const jn_roster_seat *entry = &client->link.seats[seat];
        if (entry->flags & JN_SEAT_IS_YOURS) local_seats[entry->player] = (int8_t)seat;
    }
}

static void read_message(void *context, jn_message_kind kind, jn_bytes in) {
    jn_client *client = context;
    if (client->state != JN_PLAYING || client->entered_starts != client->link.starts) return;
    // An answer is written where the message lies.
    jn_byte_array copy = {0};
    if (jn_add_bytes(&copy, in.next, in.size))
        jn_read_desync_message(&client->desync, &client->match, kind, jn_bytes_of(&copy));
    JN_FREE(&copy);
}

static void enter_match(jn_client *client) {
    client->entered_starts = client->link.starts;
    jn_string problem = {0};
    jn_string reason = {0};
    if (jn_enter_match(client, &problem)) {
        client->state = JN_PLAYING;
        client->shows_menu = false;
    } else {
        jn_append(&reason, "The match cannot be joined: %s.", jn_string_text(&problem));
        disconnect(client, jn_string_text(&reason), JN_BAD_INPUT);
    }
    jn_string_free(&problem);
    jn_string_free(&reason);
}

static void play(jn_client *client, double seconds) {
    find_local_seats(client);
    jn_advance_match(&client->match, seconds);
    client->pause_pressed = client->match.pause_pressed;
    client->match.pause_pressed = false;
    jn_time_out_desync(&client->desync, &client->match, false);
    report_desync(client);
}

/// While no tick takes them, presses would pile up. Players can still join and leave.
static void discard_input(jn_scene *scene) {
    jn_input unused[JN_MAX_PLAYERS];
    jn_latch_inputs(scene, unused);
}

bool jn_update_client(jn_client *client, double seconds) {
    jn_relay_link *link = &client->link;
    client->pause_pressed = false;
    if (client->wants_to_leave) leave(client);
    if (client->wants_to_join) join(client);
    if (link->phase != JN_UNLINKED) {
        jn_poll_link(link, read_message, client);
        if (link->phase == JN_UNLINKED)
            disconnect(client, link->reason, client->is_in_match ? JN_FAILED : JN_BAD_INPUT);
    }
    if (link->phase == JN_LINKED) tell_players(client);
    if (link->starts != client->entered_starts && link->log.is_confirmed) enter_match(client);

    if (client->state == JN_PLAYING && link->starts == client->entered_starts) {
        play(client, seconds);
        return true;
    }
    if (client->state == JN_OFFLINE && !client->shows_menu) return false;
    jn_send_input(link);
    discard_input(client->desc.run->scene);
    return true;
}

bool jn_is_client_done(const jn_client *client) {
    bool is_inquiring = client->desync.stage != JN_IN_SYNC && !client->has_reported_desync;
    bool is_at_end =
        client->state == JN_PLAYING && client->match.confirmed.tick >= client->desc.match.last_tick;
    return client->state == JN_DISCONNECTED || (is_at_end && !is_inquiring);
}
