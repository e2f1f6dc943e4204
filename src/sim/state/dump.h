/// The simulation as text.
#ifndef JN_SIM_DUMP_H
#define JN_SIM_DUMP_H

#include "sim/state/visit.h"

/// What `--state` prints.
void jn_append_state_json(jn_string *out, const jn_scene *scene);
/// Quoted and escaped. Bytes that are not UTF-8 become U+FFFD.
void jn_append_json_string(jn_string *out, const char *text, size_t size);
/// As in JSON, with every bit of a real number kept.
void jn_append_scalar(jn_string *out, const jn_scalar *value);

/// Receives a value with its path, such as `RigidBody.velocity.y` or `tags[0]`.
typedef void jn_field_reader(void *context, const char *path, const jn_scalar *value);
/// Lists the fields of an object or, with NULL, of the scene itself.
void jn_each_field(const jn_scene *scene, const jn_object_data *object, jn_field_reader *read,
                   void *context);

/// Writes `object 3 "ball"`, or with NULL `the scene`.
void jn_append_owner(jn_string *out, const jn_object_data *object);
/// A line for each field: its owner, its path and its value, with tabs between.
void jn_append_fields(jn_string *out, const jn_scene *scene);
/// Says where two such lists first differ, and returns whether they do.
bool jn_append_difference(jn_string *out, const char *first, const char *second);
/// Names the first field that is NaN or infinite, and returns whether there is one.
bool jn_append_non_finite(jn_string *out, const jn_scene *scene);

#endif
