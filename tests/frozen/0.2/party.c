/// Written against 0.2: a game that notes all that a replay of format 2 can say. stored/ has two.
#include <jounce.h>

#include <string.h>

enum { SEATS = 3 };

JN_STRUCT(Outfit, (int32_t, hat));
JN_STRUCT(Wardrobe, (Outfit, outfit), (int32_t, visits));
JN_STRUCT(Rounds, (int32_t, count));
JN_STRUCT(Guest, (bool, taken), (char, name, JN_PLAYER_NAME_SIZE), (int32_t, hat), (int32_t, jumps),
          (int32_t, cancels), (float, move), (jn_vec3, aim), (char, said, 16));
JN_STRUCT(Guests, (bool, online), (Guest, seats, SEATS));

static void guests_update(jn_scene *scene, jn_object self, Guests *guests) {
    (void)self;
    guests->online = jn_online(scene);
    for (int seat = 0; seat < SEATS; seat++) {
        Guest *guest = &guests->seats[seat];
        guest->taken = jn_seat_taken(scene, seat);
        if (!guest->taken) continue;
        strncpy(guest->name, jn_seat_name(scene, seat), sizeof guest->name - 1);
        guest->hat = jn_shared_save(scene, seat, Outfit)->hat;
        guest->jumps += jn_pressed_of(scene, seat, "jump");
        guest->cancels += jn_cancelled_of(scene, seat, "jump");
        guest->move = jn_axis_of(scene, seat, "move_x");
        guest->aim = jn_pointer_ray_of(scene, seat).origin;
        jn_typed_of(scene, seat, "fire", guest->said, sizeof guest->said);
    }
}
JN_COMPONENT(Guests, .update = guests_update);

static void setup(jn_scene *scene) {
    jn_carried(scene, Rounds)->count++;
    jn_add(scene, jn_spawn(scene, .name = "guests"), Guests);
}

JN_GAME(party, .setup = setup, .players = SEATS, .uses_pointer = true,
        .save = JN_SAVE(Wardrobe, .shared = "outfit"));
