/// Typed text as ticks see it.
#include "base/utf8.h"
#include "sim/input/actions.h"
#include "sim/world/check.h"

bool jn_typed(jn_scene *scene, const char *action, char *text, size_t size) {
    jn_begin_call(scene, "jn_typed");
    if (!text || size == 0) return jn_fail(scene, JN_ERR_BAD_VALUE, "text has no room");
    int index = jn_check_action(scene, action);
    if (index < 0 || index != jn_typed_action(&scene->sim.input)) return false;
    memset(text, 0, size);
    jn_copy_utf8(text, size, scene->sim.input.text);
    return true;
}

void jn_set_typed(jn_input *input, int action, const char *text) {
    jn_clear_typed(input);
    input->typed = 1ULL << action;
    jn_copy_utf8(input->text, sizeof input->text, text);
}

void jn_clear_typed(jn_input *input) {
    input->typed = 0;
    memset(input->text, 0, sizeof input->text);
}

int jn_typed_action(const jn_input *input) {
    return input->typed ? __builtin_ctzll(input->typed) : -1;
}
