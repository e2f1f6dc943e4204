/// What a search learns about a scene before exploring it: who the player is, what the actions do,
/// and which objects and fields are worth watching.
#ifndef JN_RUN_SEARCH_SURVEY_H
#define JN_RUN_SEARCH_SURVEY_H

#include "run/failures.h"
#include "sim/world/pools.h"

enum { JN_NO_ACTION = -1, JN_FIELD_NAME_SIZE = 96 };

/// An object that the scene had when it was surveyed.
typedef struct jn_original {
    jn_slot slot;
    uint32_t id;
    uint64_t kind; ///< As `jn_kind_of` gives.
    bool moves;    ///< Its body can be a step, a ride or an obstacle, so its pose is watched.
    bool is_pushable;
    float radius;
    jn_vec3 home;
} jn_original;

/// A whole number, a bool or an enumeration in one type of component, and what is known of it.
typedef struct jn_field_record {
    char name[JN_FIELD_NAME_SIZE];
    const jn_component *component; ///< NULL in a carried struct.
    const jn_type *owner;
    const jn_type *type;
    uint32_t offset;

    uint32_t changes; ///< How often it was seen to change in one tick,
    uint32_t streaks; ///< and how often it then changed in the next too.
    uint32_t most_values;
    bool has_fallen;
} jn_field_record;

/// One such field of one object.
typedef struct jn_watch {
    uint32_t original; ///< Unused for a carried struct.
    uint32_t field;
    int64_t initial;
    uint32_t value_count; ///< How many other values have been seen.
} jn_watch;

typedef struct jn_survey {
    char scene[JN_SCENE_NAME_SIZE];
    jn_original responder; ///< What moved most with the input. Its id is 0 if nothing did.
    uint64_t pausing;      ///< A bit for each action that paused the game or left the scene.
    int jump;

    /// Two axes that move the player over the ground; or `JN_NO_ACTION`, as for a vehicle.
    int walk[2];
    jn_vec2 to_stick[2]; ///< Gives each from a direction, as right and forward from the camera.
    float lag;           ///< The seconds that the player takes to get up to speed.
    float spacing;       ///< The width of a place, in metres.
    float floor;         ///< The height of the lowest collider.

    JN_ARRAY(jn_original) originals;
    JN_ARRAY(jn_field_record) fields;
    JN_ARRAY(jn_watch) watches;
    jn_map values; ///< Has a key for each value that each watch has had.
} jn_survey;

/// Fills in what can be read from the scene. False if memory ran out.
bool jn_begin_survey(jn_survey *survey, const jn_scene *scene);
/// Fills in the rest by trying each action, and returns the ticks run. It leaves the scene changed.
uint32_t jn_try_actions(jn_survey *survey, jn_run *run);
/// Whether some action, and perhaps a countdown, lets the player move, as at a title. It leaves the
/// scene changed, and adds the ticks run to `ticks`.
bool jn_can_be_freed(jn_survey *survey, jn_run *run, uint64_t *ticks);
void jn_free_survey(jn_survey *survey);

/// NULL once it is gone. It is also found after a restart of its scene.
const jn_object_data *jn_find_original(const jn_sim *sim, const jn_original *original);
/// Seat 0's, or else the main one; or NULL.
const jn_row *jn_find_camera(const jn_sim *sim);
/// The object named "player", or else the camera's target, or else the responder; or NULL.
const jn_object_data *jn_find_player(const jn_survey *survey, const jn_scene *scene);
/// One bit, which objects with the same name and tags share.
uint64_t jn_kind_of(const jn_object_data *object);
bool jn_has_own_component(const jn_sim *sim, const jn_object_data *object);
/// The initial value, if the object or its component is gone.
int64_t jn_read_watch(const jn_survey *survey, const jn_watch *watch, const jn_sim *sim);

/// Counts the value, if the watch has not had it before.
void jn_note_value(jn_survey *survey, uint32_t watch, int64_t value);
/// Whether the field's values tell situations apart, as those of a timer or a counter do not.
bool jn_is_situation(const jn_field_record *field);
/// Whether the watch is of an amount that goes up and down, such as health.
bool jn_is_stock(const jn_survey *survey, const jn_watch *watch);
static inline bool jn_is_amount(const jn_field_record *field) {
    return field->type->kind == JN_KIND_SIGNED || field->type->kind == JN_KIND_UNSIGNED;
}

/// Seat 0's input for the next tick, if nothing in it changes.
jn_input jn_held_input(const jn_scene *scene);
/// Gives seat 0 this input and the other seats what they had; with `record`, as recorded input.
/// Without `advance` the tick is only recorded.
void jn_play_input(jn_run *run, const jn_input *input, bool advance);
/// Puts the run back at a snapshot, whatever went wrong in it since.
bool jn_restore_run(jn_run *run, const jn_snapshot *snapshot);

#endif
