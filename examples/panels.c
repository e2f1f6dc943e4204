// Panels: a scrolling list, picture buttons, tooltips, a typed name, and save slots.
#include <jounce.h>

static const jn_action actions[] = {
    {.name = "spin", .controls = {JN_MOUSE_LEFT, JN_PAD_WEST}},
    {.name = "zoom", .controls = {JN_MOUSE_WHEEL}},
    {.name = "name"},
    {.name = "paint"},
    {.name = "grow"},
    {.name = "slot"},
    {.name = NULL},
};

static const struct {
    const char *name;
    jn_color color;
} paints[] = {
    {"Lime", JN_RGB(0x52d68a)},      {"Вишня", JN_RGB(0xf0506e)},
    {"Δαμάσκηνο", JN_RGB(0x9b6bff)}, {"Mandarine", JN_RGB(0xff9a3d)},
    {"Чорниця", JN_RGB(0x4f7dff)},   {"Λεμόνι", JN_RGB(0xffe14d)},
    {"Mint", JN_RGB(0x9ff0d8)},      {"Liquorice", JN_RGB(0x34303f)},
};
enum { PAINT_COUNT = sizeof paints / sizeof *paints };

JN_STRUCT(Pet, (char, name, 32), (int32_t, paint), (float, size));
JN_STRUCT(Kennel, (int32_t, slot), (Pet, pets, 3));
static const Kennel first_kennel = {.pets = {{"Wobble", 0, 2}, {"", 1, 2}, {"", 2, 2}}};

static Pet *chosen_pet(jn_scene *scene) {
    Kennel *kennel = jn_saved(scene, Kennel);
    return &kennel->pets[(uint32_t)kennel->slot % 3];
}

/// Returns whether the pet has changed.
static bool groom(jn_scene *scene, Pet *pet) {
    bool renamed = jn_typed(scene, "name", pet->name, sizeof pet->name);
    bool painted = jn_pressed(scene, "paint");
    if (painted) pet->paint = (int)jn_clamp(jn_axis(scene, "paint"), 1, PAINT_COUNT) - 1;
    // The wheel gets here only while the pointer is on no panel.
    float growth = jn_axis(scene, "zoom") + jn_axis(scene, "grow");
    pet->size = jn_clamp(pet->size + 0.2f * growth, 1, 3);
    return renamed || painted || growth != 0;
}

JN_STRUCT(Stand, (float, angle), (float, speed));

static void stand_update(jn_scene *scene, jn_object self, Stand *stand) {
    if (groom(scene, chosen_pet(scene))) jn_write_save(scene);
    if (jn_pressed(scene, "slot")) {
        Kennel *kennel = jn_saved(scene, Kennel);
        kennel->slot = (int32_t)(((uint32_t)kennel->slot + 1) % 3);
        jn_write_save(scene);
    }
    stand->speed = jn_pressed(scene, "spin") ? 12 : 0.98f * stand->speed;
    stand->angle += stand->speed * JN_DT;
    if (stand->angle > 2 * JN_PI) stand->angle -= 2 * JN_PI;
    jn_set_rotation(scene, self, jn_quat_axis_angle((jn_vec3){0, 1, 0}, stand->angle));
}

/// `pet` is a copy, for the text field to change.
static void draw_tools(jn_scene *scene, Pet pet, float angle) {
    jn_begin_panel(scene, .position = {24, 24}, .size = {440, 210}, .color = JN_RGB(0x14233c),
                   .rounding = 32);
    jn_text_field(scene, pet.name, sizeof pet.name, .label = "Name", .action = "name",
                  .detail = "Type one", .position = {20, 20});
    jn_button(scene, .label = "Feed", .image = jn_load(scene, "badge.png"), .action = "grow",
              .tooltip = "Makes it bigger", .position = {20, 98}, .size = {92, 92});
    jn_button(scene, .label = "Diet", .action = "grow", .value = -1, .tooltip = "Makes it smaller",
              .position = {124, 98}, .size = {92, 92});
    jn_button(scene, .label = "Slot", .action = "slot", .position = {228, 98}, .size = {92, 92},
              .detail = jn_format(scene, "%d of 3",
                                  (int)(chosen_pet(scene) - jn_saved(scene, Kennel)->pets) + 1));
    jn_draw_image(scene, .image = jn_load(scene, "badge.png"), .anchor = JN_BOTTOM_RIGHT,
                  .position = {-24, -28}, .size.y = 76, .angle = angle);
    jn_end_panel(scene);
}

static void draw_paints(jn_scene *scene) {
    jn_begin_menu(scene, .title = "Paint", .anchor = JN_BOTTOM_LEFT, .position = {24, -24},
                  .width = 384);
    jn_begin_panel(scene, .size.y = 200, .opacity = 0);
    for (int i = 0; i < PAINT_COUNT; i++)
        jn_button(scene, .label = paints[i].name, .action = "paint", .value = (float)i + 1);
    jn_end_panel(scene);
    jn_end_menu(scene);
}

static void draw_crosshair(jn_scene *scene) {
    jn_vec2 at = jn_pointer_position(scene);
    jn_draw_hud_line(scene, .from = {at.x - 12, at.y - 12}, .to = {at.x + 12, at.y + 12});
    jn_draw_hud_line(scene, .from = {at.x - 12, at.y + 12}, .to = {at.x + 12, at.y - 12});
}

static void stand_present(jn_scene *scene, jn_object self, const Stand *stand) {
    const Pet *pet = chosen_pet(scene);
    jn_restyle(scene, self, .scale = {pet->size, pet->size, pet->size}, .offset.y = pet->size / 2,
               .tint = paints[(uint32_t)pet->paint % PAINT_COUNT].color, .tint_amount = 1);
    bool upright = jn_hud_size(scene).x < 1000;
    jn_draw_text(scene, .text = pet->name, .anchor = JN_TOP_RIGHT,
                 .position = {-32, upright ? 260 : 28}, .size = 56);
    if (jn_last_device(scene) == JN_KEYBOARD) {
        jn_draw_text(scene, .text = "Click to spin, wheel to grow", .anchor = JN_TOP_RIGHT,
                     .position = {-32, upright ? 320 : 88}, .size = 26);
        draw_crosshair(scene);
    }
    draw_tools(scene, *pet, stand->angle);
    draw_paints(scene);
}
JN_COMPONENT(Stand, .update = stand_update, .present = stand_present);

static void setup(jn_scene *scene) {
    jn_load(scene, "badge.png");
    jn_wait_for_loads(scene);
    jn_object ground = jn_spawn(scene, .position = {1.5f, -0.5f, 0});
    jn_add(scene, ground, jn_mesh, .size = {6, 1, 6}, .rounding = 0.4f, .color = JN_RGB(0xf3e3c3));
    jn_object pet = jn_spawn(scene, .name = "pet", .position = {1.5f, 0, 0});
    jn_add(scene, pet, jn_mesh, .rounding = 0.2f);
    jn_add(scene, pet, Stand, .speed = 1);
}

JN_GAME(panels, .setup = setup, .actions = actions,
        .save = JN_SAVE(Kennel, .defaults = &first_kennel, .slots = "pets"));
