/// Holds a replay's expectations against the scene.
#include "run/replay/replay.h"
#include "sim/state/dump.h"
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
    if (search->similar[0]) return;
    if (strstr(path, search->wanted) || jn_nearest_word(search->wanted, &path, 1)) {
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

/// Returns NULL and sets `*met`, or says why the two cannot be compared.
static const char *compare(const jn_expectation *expectation, const jn_scalar *value, bool *met) {
    const char *word = expectation->value;
    const char *comparison = expectation->comparison;
    double wanted = 0;
    const char *not_numeric = jn_parse_number(word, &wanted);
    if (value->kind == JN_KIND_BOOL && not_numeric) {
        if (!jn_word_is(word, "true") && !jn_word_is(word, "false")) return "is not true or false";
        wanted = jn_word_is(word, "true");
    } else if (value->kind == JN_KIND_CHAR || (value->text && not_numeric)) {
        if (comparison[0] == '<' || comparison[0] == '>')
            return "can only be compared with == or !=";
        bool equal = value->kind == JN_KIND_ENUM ? jn_word_is(value->text, word)
                                                 : strlen(word) == value->size &&
                                                       memcmp(word, value->text, value->size) == 0;
        *met = holds(comparison, equal, false, false);
        return NULL;
    } else if (not_numeric) {
        return not_numeric;
    }
    if (value->kind == JN_KIND_REAL && !value->is_double && fabs(wanted) < 1e38)
        wanted = (float)wanted;
    double actual = number_in(value);
    bool equal = actual == wanted || fabs(actual - wanted) <= expectation->tolerance;
    *met = holds(comparison, equal, (actual < wanted), (actual > wanted));
    return NULL;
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
    bool met = false;
    const char *problem = compare(expectation, &search.value, &met);
    if (problem) {
        jn_append(why, "the expected value \"%s\" %s", expectation->value, problem);
    } else if (!met) {
        jn_append(why, "expected %s%s%s %s %s, but it is ", object ? owner : "", object ? " " : "",
                  expectation->field, expectation->comparison, expectation->value);
        jn_append_scalar(why, &search.value);
    }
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
