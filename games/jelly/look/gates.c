/// The looks of gates and plates.
#include "look/look.h"
#include "look/mesh_builder.h"
#include "play/machines.h"

enum { MAX_PIPS = 24, MAX_BEADS = 40 };

static const jn_quat upright = JN_IDENTITY;
static const jn_color iron = JN_RGB(0x4b4580);
static const jn_color door_color = JN_RGB(0xff6a4d);

/// Fades a gate that stands between the camera and the cube.
JN_STRUCT(SeeThrough, (float, width));

static void see_through_present(jn_scene *scene, jn_object self, const SeeThrough *gate) {
    jn_vec3 cube = jn_frame_position(scene, director_of(scene)->cube);
    jn_vec3 gap = jn_vec3_sub(jn_position(scene, self), cube);
    float behind = -jn_vec3_dot(gap, jn_steer(scene, 0, 1));
    float aside = jn_abs(jn_vec3_dot(gap, jn_steer(scene, 1, 0)));
    if (behind <= 0.5f) return;
    float clear =
        jn_max(jn_clamp(1.5f - behind, 0, 1), jn_clamp(aside - gate->width / 2 - 1, 0, 1));
    jn_restyle(scene, self, .opacity = jn_lerp(0.15f, 1, clear));
}
JN_COMPONENT(SeeThrough, .present = see_through_present);

static void add_railing(MeshBuilder *builder, float left, float right, float bottom,
                        jn_color color) {
    int bars = (int)jn_clamp((right - left) / 0.55f, 1, 200);
    for (int i = 0; i < bars; i++) {
        float x = jn_lerp(left, right, ((float)i + 0.5f) / (float)bars);
        add_bar(builder, (jn_vec3){x, bottom + 0.1f, 0}, (jn_vec3){x, GATE_HEIGHT - 0.1f, 0}, 0.11f,
                color);
    }
    const float heights[] = {bottom + 0.15f, GATE_HEIGHT - 0.6f};
    for (int i = 0; i < 2; i++) {
        add_block(builder, (jn_vec3){(left + right) / 2, heights[i], 0}, upright,
                  (jn_vec3){right - left, 0.3f, 0.26f}, color);
    }
}

static void add_post(MeshBuilder *builder, float x) {
    const Ring post[] = {{0, 0.36f, stone_color},
                         {0.5f, 0.27f, stone_color},
                         {GATE_HEIGHT - 0.2f, 0.27f, stone_color},
                         {GATE_HEIGHT, 0.38f, gold_color},
                         {GATE_HEIGHT + 0.6f, 0, gold_color}};
    ADD_LATHE(builder, ((Lathe){.origin.x = x, .scale = even(1), .sides = 8, .square = true}),
              post);
}

static void add_gate_mesh(jn_scene *scene, jn_object gate, MeshBuilder *builder, float width) {
    add_railing(builder, -width / 2, -DOORWAY_WIDTH / 2, 0, iron);
    add_railing(builder, DOORWAY_WIDTH / 2, width / 2, 0, iron);
    for (int side = -1; side <= 1; side += 2) {
        add_post(builder, (float)side * (DOORWAY_WIDTH / 2 + 0.27f));
        add_post(builder, (float)side * width / 2);
    }
    add_colored_mesh(scene, gate, finish_mesh(builder));
    jn_add(scene, gate, SeeThrough, .width = width);
}

void add_gap_visuals(jn_scene *scene, jn_object gate, const Thing *thing) {
    enum { STRIPES = 9 };
    float bottom = gap_height(thing->mass);
    MeshBuilder builder = {.scene = scene};
    add_railing(&builder, -DOORWAY_WIDTH / 2, DOORWAY_WIDTH / 2, bottom, iron);
    for (int i = 0; i < STRIPES; i++) {
        float x = (((float)i + 0.5f) / STRIPES - 0.5f) * DOORWAY_WIDTH;
        add_block(&builder, (jn_vec3){x, bottom + 0.2f, 0}, upright,
                  (jn_vec3){DOORWAY_WIDTH / STRIPES, 0.42f, GATE_DEPTH},
                  i % 2 ? ink_color : gold_color);
    }
    add_gate_mesh(scene, gate, &builder, thing->width);
    add_badge(scene, gate, (jn_vec3){0, bottom + 1.2f, 0.6f}, thing->mass, BADGE_AT_MOST);
}

/// Folds the panel up as it sinks, so that none of it shows under the ground.
JN_STRUCT(PanelLook, (jn_object, gate));

static void panel_look_present(jn_scene *scene, jn_object self, const PanelLook *look) {
    float sunk = jn_position(scene, look->gate).y - jn_frame_position(scene, self).y;
    float left = 1 - sunk / GATE_HEIGHT;
    jn_restyle(scene, self, .offset.y = sunk, .scale.y = jn_max(left, 0.015f));
}
JN_COMPONENT(PanelLook, .present = panel_look_present);

void add_door_visuals(jn_scene *scene, jn_object gate, jn_object panel, const Thing *thing) {
    MeshBuilder builder = {.scene = scene};
    add_gate_mesh(scene, gate, &builder, thing->width);
    const float half = DOORWAY_WIDTH / 2;
    add_railing(&builder, -half, half, 0, door_color);
    add_block(&builder, (jn_vec3){0, 0.9f, 0}, upright, (jn_vec3){DOORWAY_WIDTH, 1.8f, 0.2f},
              door_color);
    for (int i = 0; i < 2; i++) {
        jn_vec3 tip = {0, 0.45f + 0.55f * (float)i, 0};
        add_bar(&builder, offset(tip, -0.7f, 0.45f, 0), tip, 0.24f, stone_color);
        add_bar(&builder, offset(tip, 0.7f, 0.45f, 0), tip, 0.24f, stone_color);
    }
    add_colored_mesh(scene, panel, finish_mesh(&builder));
    jn_add(scene, panel, PanelLook, .gate = gate);
}

/// The children of `pips` show the load, and those of `beads` lead to the door and show the time.
JN_STRUCT(PlateLook, (jn_object, button), (jn_object, pips), (jn_object, beads),
          (int32_t, pip_count), (int32_t, bead_count));

static void light_up(jn_scene *scene, jn_object row, int lit, jn_color color) {
    jn_object lamp = jn_first_child(scene, row);
    for (int i = 0; i < lit && lamp.id; i++, lamp = jn_next_sibling(scene, lamp))
        jn_restyle(scene, lamp, .tint = color, .tint_amount = 1, .glow = 0.7f, .scale = even(1.3f));
}

static void plate_look_present(jn_scene *scene, jn_object self, const PlateLook *look) {
    const Plate *plate = jn_get(scene, self, Plate);
    bool down = plate->state.ticks_left > 0;
    jn_restyle(scene, look->button, .offset.y = down ? -0.08f : 0, .tint = go_color,
               .tint_amount = down ? 1 : 0);
    light_up(scene, look->pips, plate->state.load * look->pip_count / plate->mass, drop_color);
    light_up(scene, look->beads, plate->state.ticks_left * look->bead_count / plate->hold_ticks,
             go_color);
}
JN_COMPONENT(PlateLook, .present = plate_look_present, .needs = {&Plate_component});

static void add_lamp(jn_scene *scene, jn_object row, jn_vec3 position, jn_color color) {
    jn_add(scene, jn_spawn(scene, .parent = row, .position = position), jn_mesh, .shape = JN_SPHERE,
           .radius = 0.12f, .color = color, .roughness = 0.3f, .casts_shadow = false);
}

void add_plate_visuals(jn_scene *scene, jn_object plate, const Thing *thing, jn_object door) {
    jn_add(scene, plate, jn_mesh, .shape = JN_CYLINDER, .radius = PLATE_RADIUS + 0.2f,
           .height = 0.08f, .color = iron);
    PlateLook look = {.pip_count = thing->mass < MAX_PIPS ? thing->mass : MAX_PIPS};
    look.button = jn_spawn(scene, .parent = plate);
    jn_add(scene, look.button, jn_mesh, .shape = JN_CYLINDER, .radius = PLATE_RADIUS - 0.25f,
           .height = 0.28f, .color = door_color, .roughness = 0.35f);

    look.pips = jn_spawn(scene, .parent = plate);
    for (int i = 0; i < look.pip_count; i++) {
        float angle = 2 * JN_PI * (float)i / (float)look.pip_count;
        add_lamp(scene, look.pips,
                 (jn_vec3){PLATE_RADIUS * jn_sin(angle), 0.1f, PLATE_RADIUS * jn_cos(angle)},
                 stone_color);
    }

    // The beads are listed from the door back, so the light runs out towards the door.
    jn_vec3 to_door = jn_vec3_sub(jn_position(scene, door), thing->at);
    jn_vec3 rim = jn_vec3_scale(jn_vec3_normalize(to_door), PLATE_RADIUS);
    look.beads = jn_spawn(scene, .parent = plate, .position.y = 0.08f);
    look.bead_count = (int32_t)jn_clamp(jn_vec3_distance(rim, to_door) / 0.8f, 1, MAX_BEADS);
    for (int i = 0; i < look.bead_count; i++) {
        add_lamp(scene, look.beads, jn_vec3_lerp(to_door, rim, (float)i / (float)look.bead_count),
                 door_color);
    }
    jn_add_component(scene, plate, &PlateLook_component, &look);
    add_badge(scene, plate, (jn_vec3){-PLATE_RADIUS - 0.4f, 1.3f, -PLATE_RADIUS / 2}, thing->mass,
              BADGE_AT_LEAST);
}
