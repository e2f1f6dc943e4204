/// Checks a replay's expectations against the scene.
#include "run/replay/replay.h"
#include "sim/state/dump.h"
#include "sim/tick/tick.h"
#include "sim/world/objects.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct Search {
    const char *wanted;
    bool found;
    jn_scalar value;
    char similar[128]; ///< A field that may be the one that was meant.
} Search;

static void match_field(void *context, const char *path, const jn_scalar *value) {
    Search *search = context;
    // Case matters only where two fields differ in nothing else.
    if (strcmp(path, search->wanted) == 0 || (!search->found && jn_word_is(path, search->wanted))) {
        search->found = true;
        search->value = *value;
        return;
    }
    const char *const candidates[] = {search->similar, path};
    bool is_nearer = jn_nearest_word(search->wanted, candidates, 2) == path;
    if (is_nearer || (!search->similar[0] && strstr(path, search->wanted))) {
        snprintf(search->similar, sizeof search->similar, "%s", path);
    }
}

static double number_in(const jn_scalar *value) {
    if (value->kind == JN_KIND_REAL) return value->real;
    bool is_signed = value->kind == JN_KIND_SIGNED || value->kind == JN_KIND_ENUM;
    return is_signed ? (double)(int64_t)value->whole : (double)value->whole;
}

static bool holds(const char *comparison, bool equal, bool less, bool greater) {
    if (comparison[0] == '!') return !equal;
    if (equal) return strchr(comparison, '=') != NULL;
    return (comparison[0] == '<' && less) || (comparison[0] == '>' && greater);
}

static bool is_ordering(const jn_expectation *expectation) {
    return expectation->comparison[0] == '<' || expectation->comparison[0] == '>';
}

/// The value of one of an enumeration's names, or -1. Case matters only where two differ in nothing
/// else.
static int find_enum_name(const jn_type *type, const char *word) {
    int found = -1;
    for (uint32_t i = 0; i < type->count; i++) {
        if (strcmp(word, type->names[i]) == 0) return (int)i;
        if (jn_word_is(word, type->names[i])) found = (int)i;
    }
    return found;
}

/// Reads the expected word as a number of the field's kind. If it is none, it appends why.
static bool read_expected(const jn_expectation *expectation, const jn_scalar *value, double *number,
                          jn_string *problem) {
    const char *word = expectation->value;
    const char *not_numeric = jn_parse_number(word, number);
    if (value->kind == JN_KIND_BOOL) {
        if (not_numeric) *number = jn_word_is(word, "true");
        bool is_truth = not_numeric ? jn_word_is(word, "true") || jn_word_is(word, "false")
                                    : *number == 0 || *number == 1;
        if (!is_truth) jn_append(problem, "is not true or false");
        return is_truth;
    }
    if (!not_numeric) return true;
    if (value->kind != JN_KIND_ENUM) {
        jn_append(problem, "%s", not_numeric);
        return false;
    }
    *number = find_enum_name(value->type, word);
    if (*number < 0) {
        jn_append(problem, "is no %s; that has:", value->type->name);
        for (uint32_t i = 0; i < value->type->count; i++)
            jn_append(problem, "%s %s", i ? "," : "", value->type->names[i]);
    } else if (is_ordering(expectation)) {
        jn_append(problem, "can only be compared with == or !=");
    }
    return *number >= 0 && !is_ordering(expectation);
}

/// If the two cannot be compared, it appends why to `problem`, as does the next.
static bool compare_numbers(const jn_expectation *expectation, const jn_scalar *value,
                            jn_string *problem) {
    double wanted = 0;
    if (!read_expected(expectation, value, &wanted, problem)) return false;
    if (value->kind == JN_KIND_REAL && !value->is_double && fabs(wanted) < 1e38)
        wanted = (float)wanted;
    double actual = number_in(value);
    bool equal = actual == wanted || fabs(actual - wanted) <= expectation->tolerance;
    return holds(expectation->comparison, equal, (actual < wanted), (actual > wanted));
}

static bool compare_texts(const jn_scene *scene, const jn_expectation *expectation,
                          const jn_scalar *value, jn_string *problem) {
    const char *word = expectation->value;
    if (is_ordering(expectation)) {
        jn_append(problem, "can only be compared with == or !=");
        return false;
    }
    jn_scene_def def;
    bool names_a_scene = !expectation->object && jn_word_is(expectation->field, "scene");
    if (names_a_scene && !jn_find_scene_def(scene->game, word, &def)) {
        jn_append(problem, "is no scene; this game has: ");
        jn_list_scenes(scene->game, problem);
        return false;
    }
    bool equal = strlen(word) == value->size && memcmp(word, value->text, value->size) == 0;
    return holds(expectation->comparison, equal, false, false);
}

bool jn_value_meets_expectation(const jn_scene *scene, const jn_expectation *expectation,
                                const jn_scalar *value, jn_string *problem) {
    return value->kind == JN_KIND_CHAR ? compare_texts(scene, expectation, value, problem)
                                       : compare_numbers(expectation, value, problem);
}

static bool check_field(const jn_scene *scene, const jn_object_data *object,
                        const jn_expectation *expectation, jn_string *why) {
    const char *owner = object ? object->name.text : "the scene";
    Search search = {.wanted = expectation->field};
    jn_each_field(scene, object, match_field, &search);
    if (!search.found) {
        jn_append(why, "%s has no field %s", owner, expectation->field);
        if (search.similar[0]) jn_append(why, "; did you mean %s?", search.similar);
        return false;
    }
    jn_string problem = {0};
    bool met = jn_value_meets_expectation(scene, expectation, &search.value, &problem);
    if (problem.bytes.count > 0) {
        jn_append(why, "the expected value \"%s\" %s", expectation->value,
                  jn_string_text(&problem));
    } else if (!met) {
        jn_append(why, "expected %s%s%s %s %s, but it is ", object ? owner : "", object ? " " : "",
                  expectation->field, expectation->comparison, expectation->value);
        jn_append_scalar(why, &search.value);
    }
    jn_string_free(&problem);
    return met;
}

bool jn_meets_expectation(const jn_scene *scene, const jn_expectation *expectation,
                          jn_string *why) {
    const jn_object_data *object = NULL;
    if (expectation->object) {
        object = jn_living(&scene->sim, jn_find(scene, expectation->object));
        if ((object != NULL) != expectation->should_exist) {
            jn_append(why, "there is %s object named \"%s\"", object ? "still an" : "no",
                      expectation->object);
            return false;
        }
    }
    return !expectation->field || check_field(scene, object, expectation, why);
}
