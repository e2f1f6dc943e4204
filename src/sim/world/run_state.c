/// How the scene's address, the input and the seats are visited.
#include "sim/world/scene.h"

/// A scene that is a file on disk hashes alike wherever that file lies.
static const char *name_for(const jn_visitor *visitor, const jn_scene_address *address) {
    return visitor->hashing ? address->def_name : address->name;
}

static void visit_address(jn_visitor *visitor, const char *name, const void *member) {
    (void)name;
    const jn_scene_address *address = member;
    jn_visit_text(visitor, "scene", name_for(visitor, address));
    jn_visit(visitor, "seed", JN_TYPE(uint32_t), &address->seed);
}

const jn_member_ops jn_address_ops = {.visit = visit_address};

static void visit_next_address(jn_visitor *visitor, const char *name, const void *member) {
    (void)name;
    const jn_scene_address *address = member;
    if (!address->name[0]) return;
    visitor->begin(visitor, "switching_to", JN_GROUP_STRUCT);
    visit_address(visitor, NULL, address);
    visitor->end(visitor);
}

const jn_member_ops jn_next_address_ops = {.visit = visit_next_address};

static void visit_input_as(jn_visitor *visitor, const jn_input *input, const char *actions_name,
                           const char *pointer_name) {
    const jn_scene *scene = visitor->scene;
    visitor->begin(visitor, actions_name, JN_GROUP_STRUCT);
    for (uint32_t i = 0; i < scene->action_count; i++) {
        float value = (float)input->actions[i] / 1000;
        jn_visit(visitor, scene->actions[i].name, JN_TYPE(float), &value);
    }
    visitor->end(visitor);
    if (!scene->game->uses_pointer || !pointer_name) return;
    jn_visit_list(visitor, pointer_name, JN_TYPE(int32_t), input->pointer,
                  JN_LENGTH(input->pointer));
}

static void visit_input(jn_visitor *visitor, const char *name, const void *member) {
    const jn_input *input = member;
    visit_input_as(visitor, input, name, "pointer");
    const jn_scene *scene = visitor->scene;
    // These groups are left out while empty, so that hashes stored without them stay valid.
    if (input->typed) {
        visitor->begin(visitor, "typed", JN_GROUP_STRUCT);
        jn_visit_text(visitor, "action", scene->actions[__builtin_ctzll(input->typed)].name);
        jn_visit_text(visitor, "text", input->text);
        visitor->end(visitor);
    }
    if (!input->cancelled) return;
    visitor->begin(visitor, "cancelled", JN_GROUP_STRUCT);
    for (uint32_t i = 0; i < scene->action_count; i++) {
        bool cancelled = input->cancelled >> i & 1;
        jn_visit(visitor, scene->actions[i].name, JN_TYPE(bool), &cancelled);
    }
    visitor->end(visitor);
}

const jn_member_ops jn_input_ops = {.visit = visit_input};

/// Nothing reads where the pointer was before, or what was cancelled or typed then.
static void visit_last_input(jn_visitor *visitor, const char *name, const void *member) {
    visit_input_as(visitor, member, name, NULL);
}

const jn_member_ops jn_last_input_ops = {.visit = visit_last_input};

const jn_field *jn_shared_field(const jn_game *game) {
    if (!game->save || !game->save->shared) return NULL;
    const jn_type *type = game->save->type;
    for (const jn_field *field = type->fields; field < type->fields + type->count; field++) {
        if (strcmp(field->name, game->save->shared) == 0) return field;
    }
    return NULL;
}

static void visit_seat(jn_visitor *visitor, const jn_seat *seat) {
    const jn_field *shared = jn_shared_field(visitor->scene->game);
    visitor->begin(visitor, NULL, JN_GROUP_STRUCT);
    jn_visit(visitor, "taken", JN_TYPE(bool), &seat->input.taken);
    jn_visit(visitor, "camera", JN_TYPE(jn_object), &seat->camera);
    if (shared) jn_visit(visitor, "shared", shared->type, seat->shared);
    if (seat->input.taken || seat->last_input.taken) {
        jn_visit_text(visitor, "name", seat->input.name);
        visit_input(visitor, "input", &seat->input);
        visit_last_input(visitor, "last_input", &seat->last_input);
    }
    visitor->end(visitor);
}

static void visit_seats(jn_visitor *visitor, const char *name, const void *member) {
    const jn_seats *seats = member;
    if (seats->count == 0) return;
    jn_visit(visitor, "online", JN_TYPE(bool), &JN_OWNER_OF(seats, jn_sim, seats)->online);
    visitor->begin(visitor, name, JN_GROUP_LIST);
    for (uint32_t i = 0; i < seats->count; i++)
        visit_seat(visitor, &seats->items[i]);
    visitor->end(visitor);
}

static bool unshare_seats(void *member) {
    return jn_unshare_list(&((jn_seats *)member)->any, sizeof(jn_seat));
}

static void release_seats(void *member) {
    JN_FREE((jn_seats *)member);
}

static size_t seats_bytes(const void *member) {
    return ((const jn_seats *)member)->any.capacity * sizeof(jn_seat);
}

const jn_member_ops jn_seats_ops = {visit_seats, unshare_seats, release_seats, seats_bytes};
