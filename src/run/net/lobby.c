/// The ready-made lobby. Besides the public API it has one privilege: to cover the game's own HUD.
#include "run/net/client.h"
#include "view/ui/widgets.h"

static const jn_color faint = JN_RGB(0xa9b8cf);
static const jn_color good = JN_RGB(0x52d68a);
static const jn_color warning = JN_RGB(0xffc933);
static const float menu_width = 540;
static const float wide_menu_width = 900;
static const float seat_row_height = 32;
static const float notice_seconds = 15;

/// So that the game's own menus take no keys or clicks meanwhile.
static void begin_dialog(jn_scene *scene, const char *title, float width) {
    jn_hud *hud = jn_hud_of(scene);
    hud->quads.count = hud->glyphs.count = 0;
    jn_string_truncate(&hud->text, 0);
    if (hud->widgets) hud->widgets->drawn.count = 0;
    jn_draw_panel(scene, .size = hud->size, .rounding = 0, .color = {0, 0, 0}, .opacity = 0.35f);
    jn_begin_menu(scene, .title = title, .width = width, .opacity = 0.97f);
}

static void draw_line(jn_scene *scene, const char *text, jn_color color) {
    jn_draw_text(scene, .text = text, .anchor = JN_TOP, .size = 26, .color = color, .outline = 0);
}

static void draw_name_field(jn_scene *scene, jn_presence *presence) {
    jn_text_field(scene, presence->name, sizeof presence->name, .label = "Your name",
                  .detail = "Optional");
}

static void draw_seat(jn_scene *scene, const jn_room *room, const jn_room_seat *seat, jn_rect row) {
    jn_hud *hud = jn_hud_of(scene);
    const char *status = room->state == JN_WAITING && seat->ready ? "Ready" : "";
    if (seat->away) status = "Away";
    float right = row.size.x;
    const struct {
        const char *text;
        float from, to, align;
        jn_color color;
    } cells[] = {
        {jn_format(scene, seat->local ? "%s (you)" : "%s", seat->name), 14, right - 200, 0,
         hud->theme.text},
        {status, right - 190, right - 110, 0, seat->away ? warning : good},
        {jn_format(scene, "%d ms", seat->ping), right - 106, right - 14, 1, faint},
    };
    jn_add_quad(scene, jn_rounded(jn_rect_around(jn_rect_center(row), row.size.x, row.size.y + 6),
                                  10, hud->theme.widget, 0.45f));
    for (size_t i = 0; i < JN_LENGTH(cells); i++) {
        jn_rect box = {{row.position.x + cells[i].from, row.position.y},
                       {cells[i].to - cells[i].from, row.size.y}};
        jn_add_label(scene, (jn_label){cells[i].text, box, cells[i].align, 27, cells[i].color, 1});
    }
}

static bool is_upright(jn_scene *scene) {
    return jn_hud_size(scene).x < jn_hud_size(scene).y;
}

/// Side by side where a long list would shrink the menu to fit a wide picture.
static int count_columns(jn_scene *scene, const jn_room *room) {
    const int most_in_one_column = 5;
    int count = 0;
    for (int i = 0; i < JN_MAX_PLAYERS; i++)
        count += room->seats[i].name != NULL;
    return count > most_in_one_column && !is_upright(scene) ? 2 : 1;
}

static void draw_seats(jn_scene *scene, const jn_room *room, int columns) {
    jn_hud *hud = jn_hud_of(scene);
    float step = (hud->rows.width + JN_ROW_GAP) / (float)columns;
    jn_vec2 size = {step - JN_ROW_GAP, seat_row_height};
    jn_rect cell = {0};
    for (int i = 0, count = 0; i < JN_MAX_PLAYERS; i++) {
        if (!room->seats[i].name) continue;
        if (count++ % columns == 0) cell = jn_place(hud, JN_TOP_LEFT, (jn_vec2){0, 0}, size);
        draw_seat(scene, room, &room->seats[i], cell);
        cell.position.x += step;
    }
}

static bool has_local_seat(const jn_room *room) {
    for (int i = 0; i < JN_MAX_PLAYERS; i++) {
        if (room->seats[i].local) return true;
    }
    return false;
}

static void draw_room(jn_scene *scene, jn_client *client, const jn_room *room) {
    int columns = count_columns(scene, room);
    begin_dialog(scene, NULL, columns > 1 ? wide_menu_width : menu_width);
    draw_line(scene, "Room", faint);
    jn_draw_text(scene, .text = room->code, .anchor = JN_TOP, .position.y = -12, .size = 52,
                 .outline = 0);
    if (client->link.net.copy_invitation) {
        const char *label = client->link.net.remember_room ? "Copy the link" : "Copy the code";
        if (jn_button(scene, .label = client->lobby.copied_seconds > 0 ? "Copied" : label,
                      .size.y = 52)) {
            jn_copy_invitation(scene);
            client->lobby.copied_seconds = 2;
        }
    }
    draw_seats(scene, room, columns);
    if (room->spectators > 0)
        draw_line(scene, jn_format(scene, "%d watching", room->spectators), faint);
    if (room->notice[0]) draw_line(scene, room->notice, warning);
}

static void draw_entrance(jn_scene *scene, jn_client *client, jn_presence *presence) {
    struct jn_lobby *lobby = &client->lobby;
    begin_dialog(scene, "Play online", menu_width);
    draw_name_field(scene, presence);
    if (jn_button(scene, .label = "Make a room", .focused = true)) jn_join_room(scene, "new");
    draw_line(scene, "or join with a friend's code or link", faint);
    bool is_entered = jn_text_field(scene, lobby->typed_code, sizeof lobby->typed_code,
                                    .label = "Room code", .detail = "A-7K3M-9QXD-2HVB");
    bool is_pressed =
        jn_button(scene, .label = "Join", .columns = 2, .disabled = !lobby->typed_code[0]);
    if ((is_entered || is_pressed) && lobby->typed_code[0]) jn_join_room(scene, lobby->typed_code);
    if (jn_button(scene, .label = "Back", .columns = 2, .back = true)) client->shows_menu = false;
    jn_end_menu(scene);
}

static void draw_waiting_room(jn_scene *scene, jn_client *client, const jn_room *room,
                              jn_presence *presence) {
    draw_room(scene, client, room);
    draw_name_field(scene, presence);
    jn_toggle(scene, &presence->ready, .label = "Ready", .focused = true,
              .disabled = presence->watches);
    draw_line(scene, "The match starts when everyone is ready.\nOthers can still join later.",
              faint);
    jn_toggle(scene, &presence->watches, .label = "Only watch", .columns = 2);
    if (jn_button(scene, .label = "Leave", .columns = 2)) jn_leave_room(scene);
    jn_end_menu(scene);
}

static void draw_match_menu(jn_scene *scene, jn_client *client, const jn_room *room,
                            jn_presence *presence) {
    draw_room(scene, client, room);
    draw_name_field(scene, presence);
    if (jn_button(scene, .label = "Resume", .columns = 2, .back = true, .focused = true))
        client->shows_menu = false;
    jn_toggle(scene, &presence->watches, .label = "Only watch", .columns = 2);
    if (jn_button(scene, .label = "Save the replay", .columns = 2)) jn_save_match(scene);
    if (jn_button(scene, .label = "Leave", .columns = 2)) jn_leave_room(scene);
    jn_end_menu(scene);
}

static void draw_wait(jn_scene *scene, const char *title) {
    begin_dialog(scene, title, menu_width);
    if (jn_button(scene, .label = "Cancel", .back = true)) jn_leave_room(scene);
    jn_end_menu(scene);
}

static void draw_disconnection(jn_scene *scene, const jn_client *client, const jn_room *room) {
    begin_dialog(scene, client->is_in_match ? "Disconnected" : "Could not join", menu_width);
    draw_line(scene, room->notice, warning);
    if (client->is_in_match && jn_button(scene, .label = "Save the replay")) jn_save_match(scene);
    if (jn_button(scene, .label = "Back", .back = true, .focused = true)) jn_leave_room(scene);
    jn_end_menu(scene);
}

/// An upright picture is a phone's, where a button needs to be larger and has the room.
static jn_vec2 fit_to_picture(jn_scene *scene, float width, float height) {
    float scale = is_upright(scene) ? 1.3f : 1;
    return (jn_vec2){width * scale, height * scale};
}

/// Beside a menu of the game's, keys and pads can reach it too.
static void draw_online_button(jn_scene *scene, jn_client *client) {
    const jn_widgets *widgets = jn_hud_of(scene)->widgets;
    bool has_menu = false;
    for (uint32_t i = 0; widgets && i < widgets->drawn.count; i++)
        has_menu |= widgets->drawn.items[i].focusable;
    // An upright picture has its touch controls, and often a menu, along the bottom.
    bool is_on_top = is_upright(scene);
    client->shows_menu =
        jn_button(scene, .label = "Play online", .anchor = is_on_top ? JN_TOP : JN_BOTTOM,
                  .position.y = is_on_top ? 14 : -14, .size = fit_to_picture(scene, 180, 54),
                  .pointer_only = !has_menu);
}

static void draw_match_status(jn_scene *scene, jn_client *client, const jn_room *room) {
    bool plays = has_local_seat(room);
    client->shows_menu = jn_button(
        scene, .label = plays ? "Room" : "Watching",
        .detail = jn_format(scene, "%d ms", room->ping), .anchor = JN_TOP, .position.y = 6,
        .size = fit_to_picture(scene, plays ? 190 : 250, 46), .pointer_only = true);
    if (!room->notice[0] ||
        (client->link.phase == JN_LINKED && client->lobby.notice_seconds > notice_seconds))
        return;
    jn_draw_text(scene, .text = room->notice, .anchor = JN_TOP, .position.y = 150, .size = 28,
                 .width = 680, .color = warning, .outline = 1);
}

void jn_draw_lobby(jn_scene *scene) {
    jn_client *client = jn_session_of(scene)->client;
    jn_room room = jn_room_status(scene);
    jn_presence presence = room.presence;
    client->lobby.copied_seconds -= jn_frame_seconds(scene);
    client->lobby.notice_seconds += jn_frame_seconds(scene);
    if (room.pause_pressed) client->shows_menu = !client->shows_menu;
    bool is_far_behind = client->match.ticks_behind > JN_TICKS_PER_SECOND;

    if (room.state == JN_OFFLINE && client->shows_menu) {
        draw_entrance(scene, client, &presence);
    } else if (room.state == JN_OFFLINE) {
        if (room.has_relay && !jn_is_replaying(client->desc.run)) draw_online_button(scene, client);
    } else if (room.state == JN_CONNECTING) {
        draw_wait(scene, "Connecting…");
    } else if (room.state == JN_DISCONNECTED) {
        draw_disconnection(scene, client, &room);
    } else if (room.state == JN_WAITING && client->link.starts == 0) {
        draw_waiting_room(scene, client, &room, &presence);
    } else if (room.state == JN_WAITING || is_far_behind) {
        draw_wait(scene, "Catching up…");
    } else if (client->shows_menu) {
        draw_match_menu(scene, client, &room, &presence);
    } else {
        draw_match_status(scene, client, &room);
    }
    jn_set_presence(scene, presence);
}
