#include "run/search/goal.h"

#include "run/replay/fields.h"
#include "sim/world/objects.h"

#include <math.h>
#include <stdio.h>

static bool parse_hints(jn_goal *goal, const char *text, jn_string *problem) {
    jn_reader *reader = &goal->hint_reader;
    *reader = (jn_reader){.text = text, .size = strlen(text)};
    if (!jn_read_line(reader) || reader->word_count % 2 || reader->word_count > 2 * JN_MAX_HINTS) {
        jn_append(problem, "the game's .progress must be 1 to %d pairs of OBJECT FIELD",
                  JN_MAX_HINTS);
        return false;
    }
    for (int i = 0; i < reader->word_count; i += 2) {
        goal->hints[goal->hint_count++] =
            (jn_expectation){.object = reader->words[i], .field = reader->words[i + 1]};
    }
    return true;
}

/// Refuses a field that its object lacks, and a value that the field cannot have. An object that is
/// missing may be spawned later, so that is no mistake.
static bool can_ever_hold(const jn_scene *scene, const jn_expectation *expectation,
                          jn_string *problem) {
    if (!expectation->field) return true;
    if (expectation->object && !jn_find(scene, expectation->object).id) return true;
    jn_scalar value;
    if (jn_read_field(scene, expectation, &value)) {
        jn_string mistake = {0};
        if (expectation->value) jn_value_meets_expectation(scene, expectation, &value, &mistake);
        bool is_comparable = mistake.bytes.count == 0;
        jn_string_free(&mistake);
        if (!is_comparable) jn_meets_expectation(scene, expectation, problem);
        return is_comparable;
    }
    // A component, a carried struct or a list's item may be added later too.
    char first_name[JN_NAME_SIZE];
    snprintf(first_name, sizeof first_name, "%.*s", (int)strcspn(expectation->field, "."),
             expectation->field);
    bool has_group = false;
    for (uint32_t i = 0; i < scene->sim.pools.count; i++)
        has_group |= jn_word_is(first_name, scene->sim.pools.items[i]->desc.type->name);
    bool may_come = expectation->object ? !has_group && first_name[0] >= 'A' && first_name[0] <= 'Z'
                                        : jn_word_is(first_name, "carried");
    if (may_come || strchr(expectation->field, '[')) return true;
    jn_expectation named = *expectation;
    named.should_exist = true;
    jn_meets_expectation(scene, &named, problem);
    return false;
}

bool jn_parse_goal(jn_goal *goal, const char *text, const jn_scene *scene, jn_string *problem) {
    jn_append(&goal->line, "0 expect %s", text);
    goal->reader = (jn_reader){.text = jn_string_text(&goal->line), .size = goal->line.bytes.count};
    if (strcspn(text, "\r\n") < strlen(text) || !jn_read_line(&goal->reader)) {
        jn_append(problem, "%s",
                  goal->reader.problem ? goal->reader.problem : "it must be one line");
        return false;
    }
    jn_entry entry;
    if (!jn_parse_entry(&goal->reader, scene, &entry, problem)) return false;
    goal->expectation = entry.expectation;
    if (!can_ever_hold(scene, &goal->expectation, problem)) return false;
    if (scene->game->progress && !parse_hints(goal, scene->game->progress, problem)) return false;
    for (uint32_t i = 0; i < goal->hint_count; i++) {
        if (can_ever_hold(scene, &goal->hints[i], problem)) continue;
        jn_append(problem, " (in the game's .progress)");
        return false;
    }
    return true;
}

void jn_free_goal(jn_goal *goal) {
    jn_string_free(&goal->line);
}

const char *jn_goal_text(const jn_goal *goal) {
    return jn_string_text(&goal->line) + strlen("0 expect ");
}

bool jn_is_at_goal(const jn_goal *goal, const jn_scene *scene) {
    return jn_holds(scene, &goal->expectation);
}

static bool read_number(const jn_scene *scene, const jn_expectation *name, double *number) {
    jn_scalar value;
    if (!name->field || !jn_read_field(scene, name, &value)) return false;
    *number = value.kind == JN_KIND_REAL ? value.real : (double)(int64_t)value.whole;
    bool is_amount = value.kind == JN_KIND_REAL || value.kind == JN_KIND_SIGNED ||
                     value.kind == JN_KIND_UNSIGNED;
    return (is_amount || !name->value) && fabs(*number) < 1e30;
}

float jn_merit_of(const jn_goal *goal, const jn_scene *scene) {
    double merit = 0;
    double number;
    double wanted;
    for (uint32_t i = 0; i < goal->hint_count; i++) {
        if (read_number(scene, &goal->hints[i], &number)) merit += number;
    }
    const jn_expectation *expectation = &goal->expectation;
    if (read_number(scene, expectation, &number) && expectation->comparison[0] != '!' &&
        !jn_parse_number(expectation->value, &wanted) && fabs(wanted) < 1e30) {
        merit -= fabs(number - wanted);
    }
    return (float)floor(merit);
}
