/// The functions of online.h. A test's scene has no client, and stays offline.
#include "run/net/client.h"
#include "sim/world/check.h"

static jn_client *begin_room_call(jn_scene *scene, const char *call) {
    return jn_begin_presenting(scene, call) ? jn_session_of(scene)->client : NULL;
}

jn_room jn_room_status(jn_scene *scene) {
    const jn_client *client = begin_room_call(scene, "jn_room_status");
    if (!client) return (jn_room){.code = "", .notice = ""};
    const jn_relay_link *link = &client->link;
    bool is_in_room = client->state == JN_WAITING || client->state == JN_PLAYING;
    jn_room room = {
        .state = client->state,
        .has_relay = link->relay != NULL,
        .code = is_in_room ? link->code : "",
        .notice = is_in_room && link->phase != JN_LINKED ? "Reconnecting…" : client->notice,
        .pause_pressed = client->pause_pressed,
        .presence = client->presence,
        .spectators = (int)link->spectators,
        .ping = (int)jn_clamp((float)link->timing.round_trip * 1000, 0, 9999),
        .input_delay = (int)link->timing.delay,
    };
    for (uint32_t i = 0; i < scene->seat_count; i++) {
        const jn_roster_seat *seat = &link->seats[i];
        if (!seat->taken) continue;
        room.seats[i] = (jn_room_seat){
            .name = seat->name[0] ? jn_format(scene, "%s", seat->name)
                                  : jn_format(scene, "Player %u", i + 1),
            .local = seat->flags & JN_SEAT_IS_YOURS,
            .ready = seat->flags & JN_SEAT_IS_READY,
            .away = seat->flags & JN_SEAT_IS_AWAY,
            .ping = (int)seat->round_trip_ms,
        };
    }
    return room;
}

void jn_join_room(jn_scene *scene, const char *code) {
    jn_client *client = begin_room_call(scene, "jn_join_room");
    if (!client) return;
    if (!code) {
        jn_fail(scene, JN_ERR_BAD_VALUE, "the code is NULL; \"new\" makes a room");
    } else if (client->state == JN_OFFLINE) {
        jn_request_room(client, code);
    }
}

void jn_leave_room(jn_scene *scene) {
    jn_client *client = begin_room_call(scene, "jn_leave_room");
    if (client) client->wants_to_leave = client->state != JN_OFFLINE;
}

void jn_set_presence(jn_scene *scene, jn_presence presence) {
    jn_client *client = begin_room_call(scene, "jn_set_presence");
    if (!client) return;
    jn_keep_typable(presence.name, sizeof presence.name);
    client->presence = presence;
}

void jn_copy_invitation(jn_scene *scene) {
    const jn_client *client = begin_room_call(scene, "jn_copy_invitation");
    if (!client || client->link.phase == JN_UNLINKED || !client->link.net.copy_invitation) return;
    client->link.net.copy_invitation(client->link.net.context, client->link.code);
}

void jn_save_match(jn_scene *scene) {
    const jn_client *client = begin_room_call(scene, "jn_save_match");
    if (client && client->is_in_match && client->desc.keep_replay)
        client->desc.keep_replay(client->desc.run, true);
}
