/// A game that parts its machines, since each tick from the 50th reads a static variable.
#include <jounce.h>

JN_STRUCT(Dealer, (uint32_t, card));

static void dealer_update(jn_scene *scene, jn_object self, Dealer *dealer) {
    (void)self;
    static uint32_t dealt;
    if (jn_tick(scene) >= 50) dealer->card = ++dealt;
}
JN_COMPONENT(Dealer, .update = dealer_update);

static void setup(jn_scene *scene) {
    jn_add(scene, jn_spawn(scene, .name = "table"), Dealer);
}

JN_GAME(leaky, .setup = setup, .players = 2);
