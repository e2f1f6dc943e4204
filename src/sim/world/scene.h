/// A scene's insides. Everything that a tick can depend on is in `jn_sim`.
#ifndef JN_SIM_SCENE_H
#define JN_SIM_SCENE_H

#include <jounce.h>

#include "base/array.h"
#include "base/tally.h"
#include "ports/files.h"
#include "ports/physics.h"
#include "ports/storage.h"
#include "sim/world/limits.h"

/// An object's place in `jn_sim.objects`. Slot 0 is never used, and so means none.
typedef uint32_t jn_slot;

typedef struct jn_object_data {
    jn_object handle; ///< All zero while the slot is free.
    bool alive;
    bool has_body;
    uint32_t moved_tick;  ///< The last tick that moved it; `previous` is from before that tick.
    uint32_t placed_tick; ///< The last tick that spawned or teleported it.
    uint32_t placements;  ///< How often it has been.
    jn_slot parent;
    jn_slot first_child;
    jn_transform local;
    jn_transform world;
    jn_transform previous;
    jn_slot last_child;
    jn_slot previous_sibling;
    jn_slot next_sibling;
    jn_slot older;
    jn_slot newer; ///< While the slot is free, the next free slot.
    uint64_t tags;
    char name[JN_NAME_SIZE];
} jn_object_data;

/// Precedes each component's data.
typedef struct jn_row {
    _Alignas(8) jn_object owner; ///< All zero once the component has been freed.
    bool started;
    bool ending; ///< It or its object was removed, and it awaits `on_remove`.
} jn_row;

/// All the components of one type, in the order in which they were added.
typedef struct jn_pool {
    const jn_component *component;
    jn_component_desc desc;
    jn_chunks rows;
    JN_ARRAY(uint32_t) row_of_slot; ///< One more than the row's index; 0 for none.
    uint32_t freed_rows;
    jn_array views; ///< Presentation: one for each row, and never copied.
    uint32_t view_size;
} jn_pool;

typedef struct jn_row_ref {
    uint32_t pool;
    uint32_t row;
} jn_row_ref;

/// A buffer, or a carried struct.
typedef struct jn_typed_array {
    uint32_t id; ///< 0 while the slot is free.
    const jn_type *type;
    jn_array items;
} jn_typed_array;

/// One tick's input, as whole numbers so that it survives a text file.
typedef struct jn_input {
    int16_t actions[JN_MAX_ACTIONS]; ///< In thousandths.
    int32_t pointer[6];              ///< Origin in thousandths, then direction in millionths.
} jn_input;

typedef struct jn_scene_address {
    char name[JN_SCENE_NAME_SIZE];
    uint32_t seed;
} jn_scene_address;

typedef JN_ARRAY(struct jn_asset_data *) jn_asset_list;

/// Something that must happen before the next tick. Any part may be left zero.
typedef struct jn_load_job {
    struct jn_asset_data *asset; ///< The job waits for this.
    void (*apply)(jn_scene *scene, const struct jn_load_job *job);
    jn_load_step *step; ///< A game's own load.
    jn_object owner;
} jn_load_job;

/// None of this is hashed.
typedef struct jn_loads {
    jn_asset_list assets;
    bool files_may_be_pending;
    JN_ARRAY(jn_load_job) jobs;
    uint32_t next_job;
    bool mid_way; ///< Jobs have run since the last tick, so the state is that of no tick.
    uint32_t own_total;
    uint32_t own_done;
    float own_progress; ///< Of the game's own load that is running, as is the next.
    uint32_t slices;
} jn_loads;

typedef struct jn_sim {
    // These outlast a scene switch.
    uint32_t tick;
    uint32_t switches;
    jn_input input;
    jn_input last_input;
    JN_ARRAY(jn_typed_array) carried; ///< In a game that saves, the first is its saved struct.

    jn_scene_address address;
    jn_scene_address next_address; ///< Its name is empty unless a switch is due.
    uint32_t clock;                ///< Ticks played in this scene, without pauses.
    bool pause_wanted;
    bool paused;
    uint64_t random;

    jn_chunks objects;
    uint32_t last_id;
    jn_slot oldest;
    jn_slot newest;
    jn_slot free_slot;
    JN_ARRAY(jn_slot) destroyed; ///< Always has room for every object.
    struct jn_tag_name {
        char text[JN_NAME_SIZE];
    } tags[JN_MAX_TAGS];
    uint32_t tag_count;

    jn_pool *pools[JN_MAX_COMPONENT_TYPES];
    uint32_t pool_count;
    uint32_t row_count;
    JN_ARRAY(jn_row_ref) starting;
    JN_ARRAY(jn_row_ref) ending; ///< Always has room for every row.

    JN_ARRAY(jn_typed_array) buffers;
    uint32_t last_buffer_id;
    uint32_t first_free_buffer; ///< No slot before this one is free.
    JN_ARRAY(struct jn_shared_geometry *) geometries;
    jn_loads loads;

    jn_physics_world *world; ///< Made along with the first body.
    jn_vec3 gravity;
    JN_ARRAY(jn_object) dirty; ///< Bodies with state that lasts until the next step.
    jn_tally touching;         ///< Touching colliders, for each pair of objects.
} jn_sim;

/// What the composition root lends to a scene. Any part may be left zero.
typedef struct jn_host {
    const jn_physics_port *physics;
    jn_files_port files;
    void *context;
    void (*on_error)(void *context, jn_error error);
    jn_storage_port storage;
    jn_file replay_header; ///< If it has text, the saved data comes from there instead.
} jn_host;

typedef enum jn_phase {
    JN_PHASE_IDLE, ///< No callback is running.
    JN_PHASE_SETUP,
    JN_PHASE_TICK,
    JN_PHASE_PRESENT,
} jn_phase;

enum { JN_MESSAGE_SIZE = 1024 };

typedef struct jn_errors {
    const char *call;              ///< The public function now running,
    const jn_object_data *subject; ///< and the object that it is about, if any.
    uint32_t count;
    jn_error_code untaken;
    char message[JN_MESSAGE_SIZE];
} jn_errors;

struct jn_scene {
    const jn_game *game;
    const jn_action *actions;
    uint32_t action_count;
    jn_host host;
    jn_sim sim;

    jn_phase phase;
    jn_file file;
    bool broken; ///< The scene's file was refused, so the run cannot go on.
    /// Someone is watching these ticks for the first time, so their sounds, particles and saves are
    /// carried out. It is false while seeking, fast-forwarding or running headless.
    bool live;
    jn_asset_list last_scenes_assets; ///< Kept until the new scene's setup has had its pick.
    jn_errors errors;
    uint64_t contacts_begun;
    JN_ARRAY(jn_physics_touch) events;
    struct jn_controls *controls;
    struct jn_stage *stage;
    struct jn_mixer *mixer; ///< NULL until the game first makes a sound.
    struct jn_saves *saves; ///< NULL in a game that saves nothing.
};

/// Whether to queue a sound or a save. The first setup runs before anyone can say that it is live.
static inline bool jn_wants_effects(const jn_scene *scene) {
    return scene->live || (scene->sim.tick == 0 && scene->phase == JN_PHASE_SETUP);
}

/// Sets up the named scene, or with NULL the first. On failure it reports why, and returns NULL.
jn_scene *jn_create_scene(const jn_game *game, const jn_host *host, const char *name,
                          uint32_t seed);
void jn_destroy_scene(jn_scene *scene);
/// Finds the scene that a name selects.
bool jn_find_scene_def(const jn_game *game, const char *name, jn_scene_def *def);
/// Appends the game's scene names, with commas between.
void jn_list_scenes(const jn_game *game, jn_string *list);
/// Carries out the switch that `jn_switch_scene` asked for.
void jn_finish_switch(jn_scene *scene);

/// First finishes whatever holds the tick, which in a browser must have arrived.
void jn_run_tick(jn_scene *scene, const jn_input *input);
/// Starts what is new and frees what was destroyed, until nothing is left of either.
void jn_run_starts_and_removals(jn_scene *scene);

/// Appends a struct of zeroes to `jn_sim.carried`, within a call that has begun; NULL on failure.
void *jn_add_carried(jn_scene *scene, const jn_type *type);
/// Each source file has its own copy of a field table, so types are told apart by name and size.
bool jn_same_type(const jn_type *a, const jn_type *b);

/// `copy` is overwritten; on failure it is left empty.
bool jn_copy_sim(jn_sim *copy, const jn_sim *sim, const jn_physics_port *physics);
void jn_free_sim(jn_sim *sim, const jn_physics_port *physics);

/// A handle's `slot_` also tells which scene of the run it is from.
static inline uint32_t jn_stamp_slot(const jn_sim *sim, uint32_t slot) {
    return slot | (sim->switches << JN_SLOT_BITS);
}

static inline uint32_t jn_slot_in(uint32_t stamped) {
    return stamped & ((1U << JN_SLOT_BITS) - 1);
}

#endif
