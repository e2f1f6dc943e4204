/// Connects play to look and sound, which play does not know of.
#include "level/level.h"
#include "look/look.h"
#include "play/play.h"
#include "sound/sound.h"

JN_STRUCT(Hud, (float, title_seconds));

static void click_for_menus(jn_scene *scene, jn_object self, Hud *hud) {
    (void)self, (void)hud;
    // A slider's click is how the player hears the volume that they have set.
    bool used =
        jn_pressed(scene, "menu") || jn_pressed(scene, "level") || jn_axis(scene, "effects") != 0;
    if (used && flow_of(scene)->menus.page != PAGE_NONE) play_click(scene);
}

/// Runs after the Director, which the game lists first, so it sees all of the tick's play.
static void react_to_play(jn_scene *scene, jn_object self, Hud *hud) {
    (void)hud;
    const Director *director = jn_get(scene, self, Director);
    jn_set_color(scene, director->cube, cube_color(director->drops.mass));
    JN_EACH (scene, Stray, drop) {
        if (!jn_has(scene, drop, jn_mesh)) add_drop_visuals(scene, drop);
    }

    const EventQueue *queue = jn_get(scene, self, EventQueue);
    if (!queue) return;
    for (int i = 0; i < queue->count; i++) {
        play_event(scene, queue->events[i]);
        splash(scene, queue->events[i]);
    }
    jn_remove(scene, self, EventQueue);
}

static void hud_present(jn_scene *scene, jn_object self, const Hud *hud) {
    (void)self;
    draw_hud(scene, hud->title_seconds);
}

JN_COMPONENT(Hud, .update = click_for_menus, .late_update = react_to_play, .present = hud_present,
             .while_paused = true, .needs = {&Flow_component});

void add_feedback(jn_scene *scene, jn_object director) {
    jn_add(scene, director, Hud, .title_seconds = 2.5f);
    style_hud(scene);
}
