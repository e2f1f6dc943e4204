/// How simulation state is declared. `JN_STATE` makes a struct and a table of its members from one
/// list, and copying, freeing, measuring, hashing and dumping all follow that table. So no member
/// can be added without saying what it is to each of them.
#ifndef JN_SIM_STATE_H
#define JN_SIM_STATE_H

#include "base/map.h"
#include "sim/world/visitor.h"

/// Declares `typedef struct Name` and `JN_TABLE(Name)`, from 1 to 32 of the members below:
///
///     JN_STATE(Wind, JN_HASHED(jn_vec3, velocity), JN_HASHED_LIST(jn_object, sails));
#define JN_STATE(Name, ...)                                                                      \
    typedef struct Name {                                                                        \
        JN_MAP_(JN_STATE_MEMBER_, Name, __VA_ARGS__)                                             \
    } Name;                                                                                      \
    static const jn_member jn_members_of_##Name[] = {JN_MAP_(JN_STATE_ROW_, Name, __VA_ARGS__)}; \
    JN_MAYBE_UNUSED_ static const jn_state_table jn_table_of_##Name = {                          \
        sizeof(Name), JN_LENGTH(jn_members_of_##Name), jn_members_of_##Name}
#define JN_TABLE(Name) (&jn_table_of_##Name)

// clang-format off
/// A value that later ticks depend on, of a type that has a field table.
#define JN_HASHED(Type, name) JN_HASHED_AS(#name, Type, name)
/// The same, under another name in dumps.
#define JN_HASHED_AS(label, Type, name) (Type, name, label, .type = JN_TYPE(Type))
/// A `JN_ARRAY` of such values.
#define JN_HASHED_LIST(Type, name) \
    (JN_ARRAY(Type), name, #name, .type = JN_TYPE(Type), .item_size = sizeof(Type))
/// A value that is copied, and neither hashed nor dumped: one that follows from hashed state, as an
/// index does, or that no tick's result depends on.
#define JN_DERIVED(Type, name) (Type, name, #name, .type = NULL)
#define JN_DERIVED_LIST(Type, name) (JN_ARRAY(Type), name, #name, .item_size = sizeof(Type))
#define JN_DERIVED_MAP(name) JN_CUSTOM(jn_map, name, jn_derived_map_ops)
/// A built-in component's public struct, which comes first and has a field table of its own.
#define JN_PUBLIC(Type) JN_DERIVED(Type, fields)
/// Any other member, with its `jn_member_ops`.
#define JN_CUSTOM(Type, name, functions) (Type, name, #name, .ops = &(functions))

#define JN_STATE_MEMBER_(Owner, member) JN_STATE_DECLARE_ member
#define JN_STATE_DECLARE_(Type, name, ...) Type name;
#define JN_STATE_ROW_(Owner, member) JN_APPLY_(JN_STATE_ROW_OF_, Owner, JN_UNWRAP_ member)
#define JN_STATE_ROW_OF_(Owner, Type, member, label, ...) \
    {.name = label, .offset = offsetof(Owner, member), __VA_ARGS__},
// clang-format on

/// The struct of which `pointer` is the named member.
#define JN_OWNER_OF(pointer, Type, member) \
    ((const Type *)((const char *)(pointer) - offsetof(Type, member)))

/// For a member that owns memory, or is not visited as it is stored.
typedef struct jn_member_ops {
    void (*visit)(jn_visitor *visitor, const char *name, const void *member);
    // A member that owns memory has all of these, and any other has none.
    /// Turns a bytewise copy into one that shares nothing. Even on failure it can be released.
    bool (*unshare)(void *member);
    void (*release)(void *member);
    /// About how much memory a copy takes, beyond the member's own size.
    size_t (*heap_bytes)(const void *member);
} jn_member_ops;

typedef struct jn_member {
    const char *name;
    uint32_t offset;
    uint32_t item_size;  ///< Of a list; else 0.
    const jn_type *type; ///< Of a hashed value, or of a hashed list's items.
    const jn_member_ops *ops;
} jn_member;

typedef struct jn_state_table {
    uint32_t size;
    uint32_t count;
    const jn_member *members;
} jn_state_table;

extern const jn_member_ops jn_derived_map_ops;
/// The `visit` of a member that is derived, but owns memory.
void jn_visit_nothing(jn_visitor *visitor, const char *name, const void *member);

// As the four functions of `jn_member_ops`, for each member of a struct.
void jn_visit_state(jn_visitor *visitor, const jn_state_table *table, const void *state);
bool jn_unshare_state(const jn_state_table *table, void *state);
void jn_release_state(const jn_state_table *table, void *state);
size_t jn_state_heap_bytes(const jn_state_table *table, const void *state);

/// The table from its first member that owns memory to its last, which is all that the last three
/// functions need. If that leaves no members, a bytewise copy is a whole one.
jn_state_table jn_trim_to_memory(const jn_state_table *table);
/// As `unshare`, for an array. The copy keeps the capacity, since some lists rely on spare room.
bool jn_unshare_list(jn_array *list, size_t item_size);

#endif
