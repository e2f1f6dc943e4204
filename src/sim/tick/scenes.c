/// Making a scene, and switching it for another.
#include "base/mix.h"
#include "sim/effects/log.h"
#include "sim/input/seats.h"
#include "sim/loads/assets.h"
#include "sim/pose/pose.h"
#include "sim/state/snapshot.h"
#include "sim/tick/tick.h"
#include "sim/world/check.h"
#include "sim/world/pools.h"
#include "sim/world/read_guard.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_pattern(const jn_scene_def *def) {
    return def->name[0] == '*';
}

static bool selects(const jn_scene_def *def, const char *name) {
    if (!is_pattern(def)) return strcmp(def->name, name) == 0;
    size_t ending = strlen(def->name + 1);
    return strlen(name) > ending && jn_word_is(name + strlen(name) - ending, def->name + 1);
}

bool jn_find_scene_def(const jn_game *game, const char *name, jn_scene_def *def) {
    if (strlen(name) >= JN_SCENE_NAME_SIZE) return false;
    if (game->setup && strcmp(name, "main") == 0) {
        *def = (jn_scene_def){.name = "main", .setup = game->setup};
        return true;
    }
    for (const jn_scene_def *next = game->scenes; next && next->name; next++) {
        if (!selects(next, name)) continue;
        *def = *next;
        return true;
    }
    return false;
}

void jn_list_scenes(const jn_game *game, jn_string *list) {
    const char *separator = game->setup ? ", " : "";
    if (game->setup) jn_append(list, "main");
    for (const jn_scene_def *next = game->scenes; next && next->name; next++) {
        jn_append(list, "%s%s", separator, next->name);
        separator = ", ";
    }
}

static bool request_scene(jn_scene *scene, const char *name, uint32_t seed) {
    jn_scene_def def;
    if (!name || !jn_find_scene_def(scene->game, name, &def)) {
        jn_string known = {0};
        jn_list_scenes(scene->game, &known);
        if (!name) name = "";
        jn_fail_unknown_name(scene, name, &known, "there is no scene \"%.200s\"; this game has",
                             name);
        return false;
    }
    jn_scene_address *next = &scene->sim.next_address;
    snprintf(next->name, sizeof next->name, "%s", name);
    next->seed = seed;
    next->def_name = def.name;
    return true;
}

void jn_switch_scene(jn_scene *scene, const char *name, uint32_t seed) {
    if (jn_begin_change(scene, "jn_switch_scene")) request_scene(scene, name, seed);
}

const char *jn_scene_name(const jn_scene *scene) {
    return scene->sim.address.name;
}

uint32_t jn_scene_seed(const jn_scene *scene) {
    return scene->sim.address.seed;
}

jn_file jn_scene_file(jn_scene *scene) {
    jn_begin_call(scene, "jn_scene_file");
    if (scene->file.text) return scene->file;
    jn_fail(scene, JN_ERR_WRONG_PHASE, "only the setup of a scene that names a file can read it");
    return (jn_file){"", "", 0};
}

/// Replaces the simulation with an empty one for the next scene, keeping what outlasts a switch.
static void reset_sim(jn_scene *scene) {
    jn_sim old = scene->sim;
    jn_sim *sim = &scene->sim;
    *sim = (jn_sim){
        .tick = old.tick,
        .switches = old.switches + 1,
        .contacts_begun = old.contacts_begun,
        .input = old.input,
        .last_input = old.last_input,
        .online = old.online,
        .address = old.next_address,
        .random = jn_scramble(old.next_address.seed),
        .objects = {.item_size = sizeof(jn_object_data)},
        .gravity = {0, -9.81f, 0},
    };
    sim->carried.any = old.carried.any;
    old.carried.any = (jn_array){0};
    sim->seats.any = old.seats.any;
    old.seats.any = (jn_array){0};
    for (uint32_t i = 0; i < sim->seats.count; i++)
        sim->seats.items[i].camera = (jn_object){0};
    scene->last_scenes_assets = jn_take_assets(&old);
    jn_free_sim(&old);
    for (uint32_t i = 0; i < sim->carried.count; i++) {
        jn_clear_handles(sim->carried.items[i].type, sim->carried.items[i].items.items);
    }
}

static void run_setup(jn_scene *scene, const jn_scene_def *def) {
    const char *path = is_pattern(def) ? scene->sim.address.name : def->file;
    jn_file_contents contents = {.problem = "this program cannot read files"};
    if (path) {
        const jn_files_port *files = &scene->host.files;
        jn_file_place place = is_pattern(def) ? JN_ON_DISK : JN_IN_ASSETS;
        if (files->read)
            contents = files->read(files->context, place, path, JN_MAX_SCENE_FILE_BYTES);
        if (!contents.bytes) {
            jn_reject_file(scene, path, 0, "%s", contents.problem);
            return;
        }
    }
    scene->file = (jn_file){path, contents.bytes, contents.size};
    if (def->setup) def->setup(scene);
    scene->file = (jn_file){0};
    free(contents.bytes);
}

static void enter_next_scene(jn_scene *scene) {
    reset_sim(scene);
    if (scene->host.before_setup) scene->host.before_setup(scene);
    scene->phase = JN_PHASE_SETUP;
    scene->running = (jn_object){0};
    jn_begin_call(scene, "JN_GAME");
    for (const jn_component *const *next = scene->game->components; next && *next; next++) {
        uint32_t index;
        if (*next != &jn_transform_component) jn_open_pool(scene, *next, &index);
    }
    jn_scene_def def;
    if (jn_find_scene_def(scene->game, scene->sim.address.name, &def)) run_setup(scene, &def);
    jn_run_starts_and_removals(scene);
    jn_release_assets(&scene->last_scenes_assets);
    scene->phase = JN_PHASE_IDLE;
}

void jn_finish_switch(jn_scene *scene) {
    jn_sim *sim = &scene->sim;
    for (jn_slot slot = sim->oldest; slot; slot = jn_object_at(sim, slot)->newer) {
        if (jn_object_at(sim, slot)->alive) jn_destroy(scene, jn_object_at(sim, slot)->handle);
    }
    jn_run_starts_and_removals(scene);
    enter_next_scene(scene);
}

static const char *first_scene_name(const jn_game *game) {
    return !game->setup && game->scenes ? game->scenes[0].name : "main";
}

bool jn_open_scene(jn_scene *scene, const jn_game *game, const jn_host *host) {
    scene->game = game;
    scene->host = *host;
    scene->effects = calloc(1, sizeof *scene->effects);
    scene->poses = calloc(1, sizeof *scene->poses);
    jn_begin_call(scene, game->name ? game->name : "JN_GAME");
    if (!scene->effects || !scene->poses) return jn_fail_memory(scene);
    return jn_register_actions(scene) && jn_open_seats(scene);
}

bool jn_enter_first_scene(jn_scene *scene, const char *name, uint32_t seed) {
    if (!request_scene(scene, name ? name : first_scene_name(scene->game), seed)) return false;
    enter_next_scene(scene);
    return !scene->broken;
}

void jn_forget_run(jn_scene *scene) {
    jn_sim *sim = &scene->sim;
    sim->tick = 0;
    sim->online = false;
    sim->input = sim->last_input = (jn_input){0};
    for (uint32_t i = 0; i < sim->seats.count; i++)
        sim->seats.items[i] = (jn_seat){0};
    while (sim->carried.count > (scene->game->save ? 1U : 0U))
        jn_array_free(&sim->carried.items[--sim->carried.count].items);
    jn_clear_effects(scene->effects);
    scene->broken = false;
    scene->restores++;
}

void jn_close_scene(jn_scene *scene) {
    if (scene->effects) jn_free_effects(scene->effects);
    if (scene->poses) jn_free_pose_blender(scene->poses);
    free(scene->effects);
    free(scene->poses);
    jn_free_sim(&scene->sim);
    jn_free_read_guard(&scene->read_guard);
    for (uint32_t i = 0; i < scene->opaque_types.count; i++)
        free(scene->opaque_types.items[i]);
    JN_FREE(&scene->opaque_types);
}
