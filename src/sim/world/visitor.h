/// One walk over the simulation serves the hash, the dumps and expectations, so that they can never
/// disagree about what the state is. This is the part that walks field tables.
#ifndef JN_SIM_VISITOR_H
#define JN_SIM_VISITOR_H

#include <jounce/error.h>

typedef enum jn_group {
    JN_GROUP_STRUCT,
    JN_GROUP_LIST,
    JN_GROUP_VECTOR, ///< Named parts, which JSON shows as a list.
} jn_group;

typedef struct jn_scalar {
    /// BOOL, SIGNED, UNSIGNED and OBJECT use `whole`; ENUM too, and `text` if the value has a name.
    /// REAL uses `real`, and CHAR is a string in `text`.
    jn_type_kind kind;
    uint64_t whole;
    double real;
    bool is_double;
    const char *text;
    size_t size;
    // Where the value was read from; NULL for a string.
    const jn_type *type;
    const void *data;
} jn_scalar;

/// Items of a list have no name.
typedef struct jn_visitor {
    void (*begin)(struct jn_visitor *visitor, const char *name, jn_group group);
    void (*end)(struct jn_visitor *visitor);
    void (*scalar)(struct jn_visitor *visitor, const char *name, const jn_scalar *value);
    /// Optional: takes a whole list at once, in place of each of its values.
    void (*items)(struct jn_visitor *visitor, const jn_type *type, const void *items,
                  uint32_t count);
    /// Leaves out what is only looks, or only says where a file lies.
    bool hashing;
    const jn_scene *scene; ///< Set by the walk.
} jn_visitor;

/// For a type that has no fields.
jn_scalar jn_read_scalar(const jn_type *type, const void *data);

void jn_visit(jn_visitor *visitor, const char *name, const jn_type *type, const void *data);
/// A struct's fields, with no group around them. `skipped` has a bit for each field to leave out.
void jn_visit_fields(jn_visitor *visitor, const jn_type *type, const void *data, uint32_t skipped);
/// Begins a group whose name is state, such as a component's. The hash ignores other names.
void jn_begin_named_group(jn_visitor *visitor, const char *name, jn_group group);
void jn_visit_list(jn_visitor *visitor, const char *name, const jn_type *type, const void *items,
                   uint32_t count);
void jn_visit_text(jn_visitor *visitor, const char *name, const char *text);

/// Whether the type's values mean something in one scene only, as a timer's do too.
bool jn_is_handle(const jn_type *type);
/// Zeroes the fields of such types.
void jn_clear_handles(const jn_type *type, void *data);

#endif
