/// A safe with a long combination, which a search opens by the hint in `progress`.
#include <jounce.h>

enum { DIGITS = 60 };

/// A wrong press loses all the digits so far.
JN_STRUCT(Safe, (int32_t, right), (bool, open));

static void safe_update(jn_scene *scene, jn_object self, Safe *safe) {
    (void)self;
    bool wants_jump = safe->right * safe->right % 7 < 3;
    if (jn_pressed(scene, wants_jump ? "fire" : "jump")) {
        safe->right = 0;
    } else if (jn_pressed(scene, wants_jump ? "jump" : "fire")) {
        safe->right++;
    }
    safe->open |= safe->right == DIGITS;
}
JN_COMPONENT(Safe, .update = safe_update);

static void setup(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene, .name = "safe"), Safe);
}

JN_GAME(frozen_safe, .setup = setup, .progress = "safe Safe.right");
