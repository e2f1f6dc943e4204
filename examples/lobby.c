// A lobby of the game's own, in place of the engine's. It needs a relay, which `jounce run` has.
#include <jounce.h>

JN_STRUCT(Pawn, (int32_t, seat));

static void pawn_update(jn_scene *scene, jn_object self, Pawn *pawn) {
    jn_vec3 way = {jn_axis_of(scene, pawn->seat, "move_x"), 0,
                   -jn_axis_of(scene, pawn->seat, "move_y")};
    jn_vec3 place = jn_vec3_add(jn_position(scene, self), jn_vec3_scale(way, 5 * JN_DT));
    float height = jn_seat_taken(scene, pawn->seat) ? 0.5f : -0.4f;
    jn_set_position(scene, self,
                    (jn_vec3){jn_clamp(place.x, -4, 4), jn_lerp(place.y, height, 0.2f),
                              jn_clamp(place.z, -3, 3)});
}
JN_COMPONENT(Pawn, .update = pawn_update);

static void draw_entrance(jn_scene *scene, const jn_room *room) {
    if (!room->has_relay) {
        jn_draw_text(scene, .text = "There is no relay to play through.", .size = 26);
        return;
    }
    char code[64] = "";
    if (jn_button(scene, .label = "Host", .pointer_only = true)) jn_join_room(scene, "new");
    if (jn_text_field(scene, code, sizeof code, .label = "Join", .pointer_only = true) && code[0])
        jn_join_room(scene, code);
}

static void draw_room(jn_scene *scene, const jn_room *room) {
    for (int i = 0; i < JN_MAX_PLAYERS; i++) {
        const jn_room_seat *seat = &room->seats[i];
        if (seat->name)
            jn_draw_text(scene, .text = jn_format(scene, "%s, %d ms", seat->name, seat->ping),
                         .size = 26);
    }
    if (jn_button(scene, .label = room->code, .pointer_only = true)) jn_copy_invitation(scene);
    jn_presence presence = room->presence;
    if (room->state == JN_WAITING) jn_toggle(scene, &presence.ready, .label = "Ready");
    jn_set_presence(scene, presence);
}

static void draw_lobby(jn_scene *scene) {
    jn_room room = jn_room_status(scene);
    jn_begin_menu(scene, .anchor = JN_TOP_LEFT, .position = {20, 20}, .width = 340);
    if (room.notice[0]) jn_draw_text(scene, .text = room.notice, .size = 26);
    if (room.state == JN_OFFLINE) draw_entrance(scene, &room);
    if (room.state == JN_WAITING || room.state == JN_PLAYING) draw_room(scene, &room);
    if (jn_online(scene) && jn_button(scene, .label = "Save the replay", .pointer_only = true))
        jn_save_match(scene);
    if (room.state != JN_OFFLINE && jn_button(scene, .label = "Leave", .pointer_only = true))
        jn_leave_room(scene);
    jn_end_menu(scene);
    if (jn_last_device(scene) == JN_KEYBOARD)
        jn_draw_text(scene, .text = "WASD to move", .anchor = JN_BOTTOM, .position.y = -20);
}

static void setup(jn_scene *scene) {
    static const jn_color colors[] = {JN_RGB(0x4a8dff), JN_RGB(0xff8a3d), JN_RGB(0xe2589c),
                                      JN_RGB(0x9a6bff)};
    jn_add(scene, jn_spawn(scene, .position.y = -0.5f), jn_mesh, .size = {10, 1, 8},
           .rounding = 0.2f, .color = JN_RGB(0x8fd18a));
    for (int seat = 0; seat < 4; seat++) {
        jn_object pawn = jn_spawn(scene, .position = {(float)seat * 2 - 3, 0.5f, 0});
        jn_add(scene, pawn, jn_mesh, .shape = JN_SPHERE, .color = colors[seat]);
        jn_add(scene, pawn, Pawn, .seat = seat);
    }
}

JN_GAME(lobby, .setup = setup, .players = 4, .draw_lobby = draw_lobby);
