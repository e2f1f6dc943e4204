#include "run/net/desync.h"

#include "base/mix.h"
#include "sim/state/dump.h"
#include "sim/state/snapshot.h"

enum { FIELDS_PER_DIGEST = 64, MOST_DIGESTS = 2048, MOST_FIELD_BYTES = 16 << 10 };
static const double patience_seconds = 3;

/// Sets the scene aside, so that earlier states can be looked at. NULL if memory runs out.
static jn_snapshot *leave_present(jn_match *match) {
    return jn_create_snapshot(match->run->scene);
}

static bool go_to(jn_scene *scene, jn_snapshot *snapshot) {
    if (!jn_begin_rollback(scene, &snapshot, false)) return false;
    jn_end_rollback(scene, true);
    return true;
}

static void return_to_present(jn_scene *scene, jn_snapshot *present) {
    if (jn_begin_rollback(scene, &present, true)) jn_end_rollback(scene, true);
}

/// Runs again from a check up to that tick, with no effects. `hashes` may be NULL.
static void run_again(const jn_match *match, const jn_check *from, uint32_t last,
                      jn_writer *hashes) {
    jn_scene *scene = match->run->scene;
    jn_input inputs[JN_MAX_PLAYERS];
    uint32_t offset = from->offset;
    if (!go_to(scene, from->snapshot)) return;
    jn_copy_inputs(scene, inputs);
    for (;;) {
        if (hashes) jn_put_u64(hashes, jn_hash(scene));
        if (scene->sim.tick >= last) return;
        jn_read_logged_tick(scene, &match->link->log, &offset, scene->sim.tick + 1, inputs);
        jn_run_tick(scene, inputs);
        jn_clear_effects(scene->effects);
    }
}

static const jn_check *last_equal_check(const jn_desync *desync, const jn_match *match) {
    uint32_t interval = match->desc.check_interval;
    return desync->reported_tick >= interval
               ? jn_find_check(match, desync->reported_tick - interval)
               : NULL;
}

static void send_evidence(jn_match *match, const void *bytes, size_t size) {
    jn_writer out = jn_begin_link_message(match->link, JN_EVIDENCE);
    jn_put_raw(&out, bytes, size);
    jn_send_reliably(match->link, &out);
}

static void send_hashes(jn_desync *desync, jn_match *match) {
    jn_writer hashes = JN_WRITER(sizeof(uint64_t) * (JN_CHECKED_TICKS + 1));
    const jn_check *equal = last_equal_check(desync, match);
    jn_snapshot *present = equal ? leave_present(match) : NULL;
    if (present) {
        run_again(match, equal, desync->reported_tick, &hashes);
        return_to_present(match->run->scene, present);
    }
    jn_add_bytes(&desync->hashes, hashes.bytes, hashes.size);
    send_evidence(match, hashes.bytes, hashes.size);
}

/// Lists the fields at the first tick whose hashes differ. If none does when it is run again, as
/// after a fault that came once, they are those that the reported tick had at the time.
static void list_fields(jn_desync *desync, jn_match *match, jn_bytes theirs) {
    jn_scene *scene = match->run->scene;
    const jn_check *from = jn_find_check(match, desync->reported_tick);
    const jn_check *equal = last_equal_check(desync, match);
    jn_bytes ours = jn_bytes_of(&desync->hashes);
    for (uint32_t i = 0; equal && ours.size > 0 && ours.size == theirs.size; i++) {
        if (jn_get_u64(&ours) == jn_get_u64(&theirs)) continue;
        from = equal;
        desync->tick = equal->tick + i;
        break;
    }
    jn_snapshot *present = from ? leave_present(match) : NULL;
    if (!present) return;
    run_again(match, from, desync->tick, NULL);
    jn_append_fields(&desync->fields, scene);
    return_to_present(scene, present);
}

/// Takes the lines of the next digest.
static jn_bytes take_block(const char **text) {
    const char *start = *text;
    for (int lines = 0; **text && lines < FIELDS_PER_DIGEST; (*text)++)
        lines += **text == '\n';
    return (jn_bytes){.next = (const uint8_t *)start, .size = (size_t)(*text - start)};
}

static uint32_t digest_of(jn_bytes block) {
    return (uint32_t)jn_mix_bytes(0, block.next, block.size);
}

static void send_digests(const jn_desync *desync, jn_match *match) {
    jn_writer out = jn_begin_link_message(match->link, JN_EVIDENCE);
    const char *text = jn_string_text(&desync->fields);
    for (int i = 0; *text && i < MOST_DIGESTS; i++)
        jn_put_number(&out, digest_of(take_block(&text)));
    jn_send_reliably(match->link, &out);
}

/// Leaves only those fields, and sends them.
static void send_differing_block(jn_desync *desync, jn_match *match, jn_bytes theirs) {
    const char *text = jn_string_text(&desync->fields);
    jn_bytes block = take_block(&text);
    while (theirs.size > 0 && jn_get_number(&theirs) == digest_of(block))
        block = take_block(&text);
    jn_string kept = {0};
    jn_append_bytes(&kept, (const char *)block.next,
                    block.size < MOST_FIELD_BYTES ? block.size : MOST_FIELD_BYTES);
    jn_string_free(&desync->fields);
    desync->fields = kept;
    send_evidence(match, jn_string_text(&kept), kept.bytes.count);
}

static void append_party(jn_string *out, const jn_desync *desync, const jn_match *match,
                         int index) {
    uint32_t seat = desync->seats[index];
    if (seat == 0 || seat > match->run->scene->seat_count) {
        jn_append(out, "a spectator");
    } else {
        jn_append(out, "seat %u", seat - 1);
    }
    if (desync->is_party && desync->is_first == (index == 0)) jn_append(out, " (this machine)");
}

/// Another machine's text may hold anything, and goes to a terminal.
static void append_printable(jn_string *out, jn_bytes text) {
    for (size_t at = 0; at < text.size;) {
        jn_rune rune = jn_decode_utf8((const char *)text.next + at, text.size - at);
        bool is_kept = jn_is_typable(rune.code) || rune.code == '\t' || rune.code == '\n';
        jn_append_bytes(out, is_kept ? (const char *)text.next + at : "?", is_kept ? rune.size : 1);
        at += rune.size;
    }
}

static void explain(jn_desync *desync, jn_match *match, jn_bytes their_fields) {
    jn_string *out = &desync->explanation;
    jn_append(out, "Desync at tick %u, between ", desync->tick);
    append_party(out, desync, match, 0);
    jn_append(out, " and ");
    append_party(out, desync, match, 1);
    jn_string theirs = {0};
    append_printable(&theirs, their_fields);
    const char *lists[] = {jn_string_text(&desync->fields), jn_string_text(&theirs)};
    if (lists[0][0] && lists[1][0] && strcmp(lists[0], lists[1]) != 0) {
        jn_append(out, ": ");
        jn_append_difference(out, lists[!desync->is_first], lists[desync->is_first]);
    }
    jn_append(out, ".");
    jn_string_free(&theirs);
    desync->stage = JN_DESYNC_EXPLAINED;
    match->keeps_checks = false;
}

static void begin_inquiry(jn_desync *desync, jn_match *match, jn_bytes in) {
    desync->tick = desync->reported_tick = jn_get_number(&in);
    uint32_t role = jn_get_number(&in);
    desync->is_party = role > 0;
    desync->is_first = role == 1;
    desync->seats[0] = jn_get_number(&in);
    desync->seats[1] = jn_get_number(&in);
    if (!desync->is_party) {
        explain(desync, match, (jn_bytes){0});
        return;
    }
    desync->deadline = match->link->now + patience_seconds;
    desync->stage = JN_AWAITING_HASHES;
    match->keeps_checks = true;
    send_hashes(desync, match);
}

void jn_read_desync_message(jn_desync *desync, jn_match *match, jn_message_kind kind, jn_bytes in) {
    if (kind == JN_DESYNC && desync->stage == JN_IN_SYNC) begin_inquiry(desync, match, in);
    if (kind != JN_EVIDENCE) return;
    if (desync->stage == JN_AWAITING_HASHES) {
        list_fields(desync, match, in);
        send_digests(desync, match);
        desync->stage = JN_AWAITING_DIGESTS;
    } else if (desync->stage == JN_AWAITING_DIGESTS) {
        send_differing_block(desync, match, in);
        desync->stage = JN_AWAITING_FIELDS;
    } else if (desync->stage == JN_AWAITING_FIELDS) {
        explain(desync, match, in);
    }
}

void jn_time_out_desync(jn_desync *desync, jn_match *match, bool is_last) {
    bool is_open = desync->stage != JN_IN_SYNC && desync->stage != JN_DESYNC_EXPLAINED;
    if (is_open && (is_last || match->link->now > desync->deadline))
        explain(desync, match, (jn_bytes){0});
}

void jn_free_desync(jn_desync *desync) {
    JN_FREE(&desync->hashes);
    jn_string_free(&desync->fields);
    jn_string_free(&desync->explanation);
    *desync = (jn_desync){0};
}
