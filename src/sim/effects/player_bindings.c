/// Apart from settings.c, so that a game of one player does not link its performer.
#include "sim/effects/kinds.h"
#include "sim/input/seats.h"
#include "sim/world/check.h"

void jn_set_bindings_of(jn_scene *scene, int player, jn_action bindings) {
    jn_begin_call(scene, "jn_set_bindings_of");
    int index = jn_check_seat(scene, player) ? jn_check_action(scene, bindings.name) : -1;
    if (index < 0 || !jn_check_controls(scene, &bindings)) return;
    jn_player_bindings_request request = {(uint32_t)player, {(uint32_t)index, bindings}};
    jn_log_effect(scene, &jn_player_bindings_effect, NULL, &request, sizeof request);
}
