/// Typed text as ticks see it.
#include "base/utf8.h"
#include "sim/input/seats.h"
#include "sim/world/check.h"

static bool read_typed(jn_scene *scene, int seat, const char *action, char *text, size_t size) {
    if (!jn_check_seat(scene, seat)) return false;
    if (!text || size == 0) return jn_fail(scene, JN_ERR_BAD_VALUE, "text has no room");
    int index = jn_check_action(scene, action);
    const jn_input *input = jn_input_of(&scene->sim, (uint32_t)seat);
    if (index < 0 || index != jn_typed_action(input)) return false;
    memset(text, 0, size);
    jn_copy_utf8(text, size, input->text);
    return true;
}

bool jn_typed(jn_scene *scene, const char *action, char *text, size_t size) {
    jn_begin_call(scene, "jn_typed");
    return read_typed(scene, 0, action, text, size);
}

bool jn_typed_of(jn_scene *scene, int seat, const char *action, char *text, size_t size) {
    jn_begin_call(scene, "jn_typed_of");
    return read_typed(scene, seat, action, text, size);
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
