// Menus: buttons and sliders that reach the game as actions, and settings that never do.
#include <jounce.h>

static const jn_action actions[] = {
    {"move_x", {JN_KEY_D, JN_KEY_RIGHT, JN_PAD_LEFT_X}, {JN_KEY_A, JN_KEY_LEFT}},
    {.name = "hop", .controls = {JN_KEY_SPACE, JN_PAD_SOUTH}},
    {.name = "pause", .controls = {JN_KEY_ESCAPE, JN_PAD_START}},
    {.name = "away", .controls = {JN_FOCUS_LOST}},
    // These have no controls, since only widgets send them.
    {.name = "page"},
    {.name = "size"},
    {.name = "flavour"},
    {.name = "bindings"},
    {.name = NULL},
};

enum { TITLE = 1, SETTINGS, PLAYING };

JN_STRUCT(Toy, (int32_t, page), (float, size), (int32_t, flavour), (int32_t, hops), (float, rise),
          (uint32_t, keys, 16));

static void play(jn_scene *scene, jn_object self, Toy *toy) {
    jn_vec3 position = jn_position(scene, self);
    if (jn_pressed(scene, "hop") && position.y == 0) {
        toy->rise = 9;
        toy->hops++;
    }
    position.x = jn_clamp(position.x + jn_axis(scene, "move_x") * 6 * JN_DT, -4, 4);
    position.y = jn_max(position.y + toy->rise * JN_DT, 0);
    toy->rise = position.y > 0 ? toy->rise - 25 * JN_DT : 0;
    jn_set_position(scene, self, position);
}

static void toy_update(jn_scene *scene, jn_object self, Toy *toy) {
    // A game with a save keeps these numbers there, and saves when this returns true.
    jn_keep_bindings(scene, "bindings", toy->keys, 16);
    if (toy->page == PLAYING) {
        play(scene, self, toy);
        if (jn_pressed(scene, "pause") || jn_pressed(scene, "away")) toy->page = TITLE;
        return;
    }
    // A monkey or a replay may send anything, so every value is clamped.
    if (jn_pressed(scene, "page")) toy->page = (int)jn_clamp(jn_axis(scene, "page"), 1, PLAYING);
    toy->size = jn_clamp(toy->size + jn_axis(scene, "size"), 1, 3);
    toy->flavour = (int)jn_clamp((float)toy->flavour + jn_axis(scene, "flavour"), 0, 2);
}

// Menus stand beside the toy, or on an upright phone in the middle.
static jn_anchor side_of(jn_scene *scene) {
    return jn_hud_size(scene).x > 1000 ? JN_LEFT : JN_CENTER;
}

static jn_vec2 inset_of(jn_scene *scene) {
    return (jn_vec2){side_of(scene) == JN_LEFT ? 48 : 0, 0};
}

static void draw_title(jn_scene *scene) {
    jn_begin_menu(scene, .anchor = side_of(scene), .position = inset_of(scene), .width = 440);
    jn_draw_image(scene, .image = jn_load(scene, "badge.png"), .anchor = JN_TOP, .size.y = 150);
    jn_draw_text(scene, .text = "Crème de gelée", .anchor = JN_TOP, .size = 52);
    jn_draw_text(scene, .text = "★ ★ ☆", .anchor = JN_TOP, .color = JN_RGB(0xffc933));
    jn_button(scene, .label = "Play", .action = "page", .value = PLAYING, .position.y = 16);
    jn_button(scene, .label = "Settings", .action = "page", .value = SETTINGS);
    jn_end_menu(scene);
}

static void draw_settings(jn_scene *scene, const Toy *toy, bool *still) {
    jn_begin_menu(scene, .title = "Settings", .anchor = side_of(scene),
                  .position = inset_of(scene));
    float size = toy->size;
    jn_slider(scene, &size, .label = "Size", .action = "size", .min = 1, .max = 3, .step = 0.1f,
              .detail = jn_format(scene, "%.1f×", size));
    int flavour = toy->flavour;
    jn_choice(scene, &flavour, .label = "Flavour", .action = "flavour",
              .options = "Lime|Cherry|Plum");

    // The rest are presentation, so they send nothing.
    jn_toggle(scene, still, .label = "Reduced motion");
    bool full = jn_fullscreen(scene);
    if (jn_toggle(scene, &full, .label = "Fullscreen", .disabled = !jn_fullscreen_allowed(scene))) {
        jn_set_fullscreen(scene, full);
    }
    jn_rebinder(scene, .label = "Left", .action = "move_x", .negative = true, .columns = 2);
    jn_rebinder(scene, .label = "Right", .action = "move_x", .columns = 2);
    jn_rebinder(scene, .label = "Hop", .action = "hop");
    if (jn_button(scene, .label = "Reset keys", .columns = 2)) jn_reset_bindings(scene);
    jn_button(scene, .label = "Back", .action = "page", .value = TITLE, .back = true, .columns = 2);
    jn_end_menu(scene);
}

static void draw_hints(jn_scene *scene, const Toy *toy) {
    jn_draw_text(scene, .text = jn_format(scene, "Hops × %d", toy->hops), .position = {24, 20});
    jn_place_touch_button(scene, .action = "hop", .position = {-50, -70}, .size = 180);
    if (jn_last_device(scene) == JN_TOUCH) return;
    const char *hint = jn_format(scene, "%s to move, %s to hop", jn_action_label(scene, "move_x"),
                                 jn_action_label(scene, "hop"));
    jn_draw_text(scene, .text = hint, .anchor = JN_BOTTOM, .position = {0, -24});
}

static void toy_present(jn_scene *scene, jn_object self, const Toy *toy) {
    static const jn_color flavours[] = {JN_RGB(0x52d68a), JN_RGB(0xf0506e), JN_RGB(0x9b6bff)};
    bool *still = jn_view(scene, bool);
    float size = toy->size;
    bool is_calm = *still || jn_prefers_reduced_motion(scene);
    float stretch = is_calm ? 1 : 1 + 0.06f * jn_sin(5 * jn_frame_time(scene));
    jn_restyle(scene, self, .scale = {size / stretch, size * stretch, size / stretch},
               .offset.y = size * stretch / 2, .tint = flavours[toy->flavour], .tint_amount = 1);

    if (toy->page == TITLE) draw_title(scene);
    if (toy->page == SETTINGS) draw_settings(scene, toy, still);
    if (toy->page == PLAYING) draw_hints(scene, toy);
}
JN_COMPONENT(Toy, .update = toy_update, .present = toy_present);

static void setup(jn_scene *scene) {
    jn_load(scene, "badge.png");
    jn_wait_for_loads(scene);
    jn_set_touch_label(scene, "hop", "Hop!");

    jn_object ground = jn_spawn(scene, .position = {0, -0.5f, 0});
    jn_add(scene, ground, jn_mesh, .size = {12, 1, 6}, .rounding = 0.4f, .color = JN_RGB(0xf3e3c3));
    jn_object toy = jn_spawn(scene, .name = "player", .position = {2.5f, 0, 0});
    jn_add(scene, toy, jn_mesh, .rounding = 0.2f);
    jn_add(scene, toy, Toy, .page = TITLE, .size = 2);
}

JN_GAME(menu, .setup = setup, .actions = actions);
