// A game for testing `jounce mcp`: two seats, a button, a text field, the pointer, and faults on
// request.
#include <jounce.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SPEED 6

static const jn_action actions[] = {
    {.name = "move_x", .controls = {JN_KEY_D}, .negative = {JN_KEY_A}},
    {.name = "jump", .controls = {JN_KEY_SPACE}},
    {.name = "mark", .controls = {JN_MOUSE_LEFT}},
    {.name = "bell"},
    {.name = "title"},
    {.name = "fault"},
    {.name = NULL},
};

JN_STRUCT(Runner, (int32_t, seat), (int32_t, jumps), (int32_t, bells), (float, mark_x),
          (char, title, 32));

/// A fault is typed, so that no search or monkey comes upon it.
static void misbehave(jn_scene *scene) {
    char fault[16];
    if (!jn_typed(scene, "fault", fault, sizeof fault)) return;
    if (strcmp(fault, "crash") == 0) abort();
    if (strcmp(fault, "misuse") == 0) jn_spawn(scene, .parent = {.id = 999});
    for (int i = 0; strcmp(fault, "chatter") == 0 && i < 20000; i++)
        printf("line %d \x1e of chatter\n", i);
    volatile bool hangs = strcmp(fault, "hang") == 0;
    while (hangs) {
    }
}

static void runner_update(jn_scene *scene, jn_object self, Runner *runner) {
    int seat = runner->seat;
    jn_vec3 position = jn_position(scene, self);
    position.x += SPEED * JN_DT * jn_axis_of(scene, seat, "move_x");
    jn_set_position(scene, self, position);
    runner->jumps += jn_pressed_of(scene, seat, "jump");
    runner->bells += jn_pressed_of(scene, seat, "bell");
    jn_typed_of(scene, seat, "title", runner->title, sizeof runner->title);
    if (jn_pressed_of(scene, seat, "mark"))
        runner->mark_x = jn_pointer_ray_of(scene, seat).direction.x;
    if (seat == 0) misbehave(scene);
}

static void runner_present(jn_scene *scene, jn_object self, const Runner *runner) {
    (void)self;
    if (runner->seat != 0) return;
    jn_draw_text(scene, .text = jn_format(scene, "Jumps %d", runner->jumps), .anchor = JN_BOTTOM);
    jn_begin_panel(scene, .size = {440, 180});
    Runner shown = *runner;
    jn_text_field(scene, shown.title, sizeof shown.title, .label = "Title", .action = "title",
                  .position = {20, 20});
    jn_button(scene, .label = "Ring", .action = "bell", .position = {20, 98});
    jn_end_panel(scene);
}
JN_COMPONENT(Runner, .update = runner_update, .present = runner_present);

static void setup(jn_scene *scene) {
    for (int seat = 0; seat < 2; seat++) {
        jn_object runner = jn_spawn(scene, .name = seat == 0 ? "player" : "rival",
                                    .position = {0, 0, -3 * (float)seat});
        jn_add(scene, runner, jn_mesh, .color = {1 - (float)seat, 0, (float)seat}, .unlit = true);
        jn_add(scene, runner, Runner, .seat = seat);
    }
    for (int i = 0; i < 100; i++) {
        jn_object post = jn_spawn(scene, .tags = "post", .position = {2 * (float)i, -2, -6});
        jn_add_box(scene, post, .color = {1, 1, 1});
    }
}

JN_GAME(lab, .setup = setup, .actions = actions, .players = 2, .uses_pointer = true);
