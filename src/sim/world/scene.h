/// A scene's insides. Everything that a tick can depend on is in `jn_sim`.
#ifndef JN_SIM_SCENE_H
#define JN_SIM_SCENE_H

#include <jounce.h>

#include "base/array.h"
#include "base/map.h"
#include "ports/files.h"
#include "ports/physics.h"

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
    uint32_t serial;             ///< Tells this component from one that its object had before.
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
    uint32_t last_serial;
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

typedef JN_ARRAY(jn_typed_array) jn_typed_arrays;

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

enum { JN_BLOCK_SLOTS = 64 };

/// Counts the changes to a block of object slots, so that a frame can skip what has not changed.
typedef struct jn_block_changes {
    uint32_t looks;
    uint32_t poses; ///< Of a position or a rotation alone.
} jn_block_changes;

typedef struct jn_sim {
    // These outlast a scene switch.
    uint32_t tick;
    uint32_t switches;
    uint64_t contacts_begun;
    jn_input input;
    jn_input last_input;
    jn_typed_arrays carried; ///< In a game that saves, the first is its saved struct.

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
    JN_ARRAY(jn_block_changes) changes;
    struct jn_tag_name {
        char text[JN_NAME_SIZE];
    } tags[JN_MAX_TAGS];
    uint32_t tag_count;

    jn_pool *pools[JN_MAX_COMPONENT_TYPES];
    uint32_t pool_count;
    uint32_t row_count;
    JN_ARRAY(jn_row_ref) starting;
    JN_ARRAY(jn_row_ref) ending; ///< Always has room for every row.

    jn_typed_arrays buffers;
    uint32_t last_buffer_id;
    uint32_t first_free_buffer; ///< No slot before this one is free.
    JN_ARRAY(struct jn_shared_geometry *) geometries;
    jn_loads loads;

    jn_physics_world *world; ///< Made along with the first body.
    jn_vec3 gravity;
    JN_ARRAY(jn_object) dirty; ///< Bodies with state that lasts until the next step.
    jn_map touching;           ///< Touching colliders, for each pair of objects.
} jn_sim;

/// All that a simulation knows of the program around it. Any part may be left zero.
typedef struct jn_host {
    const jn_physics_port *physics;
    jn_files_port files;
    void *context;
    void (*on_error)(void *context, jn_error error);
    /// Empties the log of effects. Never called from a tick, whose effects wait until it has ended.
    void (*perform_effects)(jn_scene *scene);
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

/// What `present` has been given a pointer to; see `read_guard.h`.
typedef struct jn_guarded {
    void *data;
    size_t size;
    size_t backup; ///< An offset into `jn_read_guard.backups`.
    const char *type_name;
} jn_guarded;

typedef struct jn_read_guard {
    bool disabled; ///< As in a shipped game.
    JN_ARRAY(jn_guarded) guarded;
    JN_ARRAY(char) backups;
    jn_map large;              ///< The addresses of the large ones.
    jn_typed_arrays stand_ins; ///< Zeroes, for carried structs that no tick has made yet.
} jn_read_guard;

/// The simulation's part of the public handle. No snapshot holds anything here but `sim`.
struct jn_scene {
    const jn_game *game;
    const jn_action *actions;
    uint32_t action_count;
    jn_host host;
    jn_sim sim;

    jn_phase phase;
    jn_object running; ///< The object whose callback is running, or last ran; none in `setup`.
    jn_file file;
    bool broken; ///< The scene's file was refused, so the run cannot go on.
    struct jn_effect_log *effects;
    jn_errors errors;
    jn_read_guard read_guard;
    /// Loaded assets that `sim` has let go of, kept for as long as it may ask for them again.
    jn_asset_list spare_assets;

    // For presentation to read.
    uint32_t restores;     ///< After a restore, nothing that was shown before still holds.
    uint32_t rollbacks;    ///< After a rollback, `jn_sim.changes` cannot be trusted.
    uint64_t actions_read; ///< A bit for each action that the game has read.

    // Working space, in which nothing lasts from one use to the next.
    JN_ARRAY(jn_physics_touch) events;
    struct jn_pose_blender *poses;
};

/// Runs `start` for what is new and `on_remove` for what was removed, until neither is left, and
/// frees the removed.
void jn_run_starts_and_removals(jn_scene *scene);

/// Appends a struct of zeroes to `jn_sim.carried`, within a call that has begun; NULL on failure.
void *jn_add_carried(jn_scene *scene, const jn_type *type);
/// Each source file has its own copy of a field table, so types are told apart by name and size.
bool jn_same_type(const jn_type *a, const jn_type *b);

/// A handle's `slot_` also tells which scene of the run it is from.
static inline uint32_t jn_stamp_slot(const jn_sim *sim, uint32_t slot) {
    return slot | (sim->switches << JN_SLOT_BITS);
}

static inline uint32_t jn_slot_in(uint32_t stamped) {
    return stamped & ((1U << JN_SLOT_BITS) - 1);
}

#endif
