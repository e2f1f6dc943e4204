/// `jn_sim`: everything that a tick can depend on. A snapshot is a copy of it, and the hash a
/// digest.
#ifndef JN_SIM_SIM_H
#define JN_SIM_SIM_H

#include <jounce.h>

#include "sim/world/limits.h"
#include "sim/world/state.h"

/// An object's place in `jn_sim.objects`. Slot 0 is never used, and so means none.
typedef uint32_t jn_slot;

typedef struct jn_name_text {
    char text[JN_NAME_SIZE];
} jn_name_text;

// In object_state.c.
extern const jn_member_ops jn_name_ops, jn_tag_bits_ops, jn_slot_ops, jn_placed_tick_ops,
    jn_world_transform_ops, jn_components_ops, jn_objects_ops, jn_destroyed_ops;

// clang-format off
JN_STATE(jn_object_data,
    JN_CUSTOM(jn_name_text, name, jn_name_ops),
    JN_CUSTOM(uint64_t, tags, jn_tag_bits_ops),
    JN_HASHED_AS("id", jn_object, handle), // All zero while the slot is free.
    JN_DERIVED(bool, alive),
    JN_DERIVED(bool, has_body),
    JN_DERIVED(bool, moves_freely),   // Physics, and not its parent, decides where the object goes.
    JN_DERIVED(uint32_t, moved_tick), // The last tick that moved it; `previous` is from before that.
    JN_CUSTOM(uint32_t, placed_tick, jn_placed_tick_ops), // The last that spawned or teleported it.
    JN_HASHED_AS("teleports", uint32_t, placements),
    JN_CUSTOM(jn_slot, parent, jn_slot_ops),
    JN_DERIVED(jn_slot, first_child),
    JN_DERIVED(jn_transform, previous), // For frames to interpolate from.
    JN_CUSTOM(jn_transform, world, jn_world_transform_ops),
    JN_CUSTOM(jn_transform, local, jn_components_ops), // Visited as the first of its components.
    JN_CUSTOM(jn_slot, previous_sibling, jn_slot_ops),
    JN_DERIVED(jn_slot, next_sibling),
    JN_DERIVED(jn_slot, last_child),
    JN_DERIVED(jn_slot, first_living_child),
    JN_DERIVED(jn_slot, older),
    JN_DERIVED(jn_slot, newer), // While the slot is free, the next free slot.
    // The living objects of one name form a ring, in order of age.
    JN_DERIVED(jn_slot, older_namesake),
    JN_DERIVED(jn_slot, newer_namesake));
// clang-format on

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
    const jn_state_table *state; ///< Of a built-in that has private state; else NULL.
    uint32_t looks;              ///< A bit for each public field that the hash leaves out.
    jn_chunks rows;
    JN_ARRAY(uint32_t) row_of_slot; ///< One more than the row's index; 0 for none.
    uint32_t first_present;         ///< Every row before this one has ended.
    uint32_t freed_rows;
    uint32_t last_serial;
} jn_pool;

/// In the order in which their callbacks run.
typedef struct jn_pools {
    uint32_t count;
    jn_pool *items[JN_MAX_COMPONENT_TYPES];
} jn_pools;

typedef struct jn_row_ref {
    uint32_t pool;
    uint32_t row;
} jn_row_ref;

typedef JN_ARRAY(jn_row_ref) jn_row_refs;

typedef struct jn_tag {
    char text[JN_NAME_SIZE];
    /// Oldest first. Up to half of them have since lost the tag or been destroyed.
    JN_ARRAY(jn_object) objects;
    uint32_t stale_count;
    uint32_t first_current; ///< Every entry before this one is stale.
} jn_tag;

typedef struct jn_tags {
    uint32_t count;
    jn_tag items[JN_MAX_TAGS];
} jn_tags;

/// A buffer, or a carried struct.
typedef struct jn_typed_array {
    uint32_t id; ///< 0 while the slot is free.
    const jn_type *type;
    jn_array items;
} jn_typed_array;

typedef JN_ARRAY(jn_typed_array) jn_typed_arrays;

/// One seat's input for one tick, as whole numbers so that it survives a text file.
typedef struct jn_input {
    int16_t actions[JN_MAX_ACTIONS]; ///< In thousandths.
    int32_t pointer[6];              ///< Origin in thousandths, then direction in millionths.
    uint64_t cancelled; ///< A bit for each action whose press is cut short in this tick alone.
    uint64_t typed;     ///< The bit of the one action that gets `text` in this tick alone, or 0.
    char text[JN_TYPED_SIZE]; ///< Padded with zeroes.

    // Only in a game of several players. An empty seat's input is all zeroes.
    char name[JN_PLAYER_NAME_SIZE];      ///< Padded with zeroes.
    uint8_t shared[JN_SHARED_SAVE_SIZE]; ///< Read in the tick in which the seat is taken.
    bool taken;
} jn_input;

typedef struct jn_seat {
    jn_input input;
    jn_input last_input;
    jn_object camera;
    _Alignas(8) uint8_t shared[JN_SHARED_SAVE_SIZE]; ///< See `jn_shared_save`.
} jn_seat;

/// Empty in a game of one player.
typedef JN_ARRAY(jn_seat) jn_seats;

typedef struct jn_scene_address {
    char name[JN_SCENE_NAME_SIZE];
    uint32_t seed;
    const char *def_name; ///< Of its `jn_scene_def`: the same name, or a pattern such as "*.level".
} jn_scene_address;

/// Counts the changes to a block of object slots, so that a frame can skip what has not changed.
typedef struct jn_block_changes {
    uint32_t looks;
    uint32_t poses; ///< Of a position or a rotation alone.
} jn_block_changes;

/// The subsystems that the scene has used, sorted by name; see `subsystem.h`.
typedef struct jn_subsystems {
    uint32_t count;
    struct jn_attached {
        const struct jn_subsystem *subsystem;
        void *state;
    } items[JN_MAX_SUBSYSTEMS];
} jn_subsystems;

extern const jn_member_ops jn_address_ops, jn_next_address_ops, jn_input_ops, jn_seats_ops,
    jn_last_input_ops;                                     // run_state.c
extern const jn_member_ops jn_carried_ops, jn_buffers_ops; // buffers.c
extern const jn_member_ops jn_pools_ops, jn_row_refs_ops;  // pool_state.c
extern const jn_member_ops jn_tags_ops;                    // tags.c
extern const jn_member_ops jn_subsystems_ops;              // subsystem.c

// clang-format off
JN_STATE(jn_sim,
    // A scene starts with the same hash however it was reached, so these three are not hashed. A
    // hash is always stated along with its tick.
    JN_DERIVED(uint32_t, tick),
    JN_DERIVED(uint32_t, switches),
    JN_DERIVED(uint64_t, contacts_begun),

    JN_CUSTOM(jn_scene_address, address, jn_address_ops),
    JN_CUSTOM(jn_scene_address, next_address, jn_next_address_ops), // Unnamed if no switch is due.
    JN_HASHED(uint32_t, clock), // Ticks played in this scene, without pauses.
    JN_HASHED_AS("paused", bool, pause_wanted),
    JN_HASHED_AS("was_paused", bool, paused),
    JN_HASHED(uint64_t, random),
    JN_HASHED_AS("spawned", uint32_t, last_id),
    JN_HASHED(jn_vec3, gravity),
    JN_CUSTOM(jn_input, input, jn_input_ops),
    JN_CUSTOM(jn_input, last_input, jn_last_input_ops),
    JN_DERIVED(bool, online), // Visited with the seats.
    JN_CUSTOM(jn_seats, seats, jn_seats_ops),

    JN_CUSTOM(jn_typed_arrays, carried, jn_carried_ops), // In a game that saves, that comes first.
    JN_CUSTOM(jn_typed_arrays, buffers, jn_buffers_ops),
    JN_HASHED_AS("buffers_created", uint32_t, last_buffer_id),
    JN_DERIVED(uint32_t, first_free_buffer), // No slot before this one is free.
    JN_CUSTOM(jn_subsystems, subsystems, jn_subsystems_ops),

    JN_CUSTOM(jn_pools, pools, jn_pools_ops),
    JN_DERIVED(uint32_t, row_count),
    JN_CUSTOM(jn_row_refs, starting, jn_row_refs_ops),
    JN_CUSTOM(jn_row_refs, ending, jn_row_refs_ops), // Always has room for every row.

    JN_CUSTOM(jn_tags, tags, jn_tags_ops),
    JN_DERIVED_MAP(names), // From a name's digest to the slot of its oldest living object.
    JN_DERIVED_LIST(jn_block_changes, changes),
    JN_DERIVED(jn_slot, oldest),
    JN_DERIVED(jn_slot, newest),
    JN_DERIVED(jn_slot, free_slot),
    JN_CUSTOM(JN_ARRAY(jn_slot), destroyed, jn_destroyed_ops), // Always has room for every object.
    JN_CUSTOM(jn_chunks, objects, jn_objects_ops));
// clang-format on

/// About how much memory a snapshot takes.
static inline size_t jn_sim_bytes(const jn_sim *sim) {
    return sizeof *sim + jn_state_heap_bytes(JN_TABLE(jn_sim), sim);
}

/// A handle's `slot_` also tells which scene of the run it is from.
static inline uint32_t jn_stamp_slot(const jn_sim *sim, uint32_t slot) {
    return slot | (sim->switches << JN_SLOT_BITS);
}

static inline uint32_t jn_slot_in(uint32_t stamped) {
    return stamped & ((1U << JN_SLOT_BITS) - 1);
}

#endif
