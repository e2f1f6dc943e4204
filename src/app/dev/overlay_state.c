/// Carries the overlay's state from one build to the next.
#include "app/dev/overlay.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// The text is these numbers, each with a space after it, and then the selection's name.
enum { PAUSED, SLOWDOWN, OPEN, WIREFRAMES, TREE_ROW, FIELDS_ROW, ID, SLOT, NUMBER_COUNT };

void jn_write_overlay_state(const jn_devtools *tools, char text[JN_OVERLAY_STATE_SIZE]) {
    const jn_main_loop *loop = tools->loop;
    const jn_object_data *object = jn_living(&loop->run->scene->sim, tools->selected);
    snprintf(text, JN_OVERLAY_STATE_SIZE, "%d %d %d %d %d %d %u %u %s", loop->paused,
             (int)(1 / loop->speed), tools->open, tools->wireframes, tools->tree.first_row,
             tools->fields.first_row, tools->selected.id, tools->selected.slot_,
             object ? object->name.text : "");
}

/// An edit that spawns more or fewer objects changes their numbers, so the name counts for more.
static jn_object find_selection(jn_scene *scene, jn_object handle, const char *name) {
    const jn_sim *sim = &scene->sim;
    for (jn_slot slot = sim->oldest; slot; slot = jn_object_at(sim, slot)->newer) {
        const jn_object_data *object = jn_object_at(sim, slot);
        if (object->handle.id == handle.id && strcmp(object->name.text, name) == 0) {
            return object->handle;
        }
    }
    jn_object namesake = name[0] ? jn_find(scene, name) : (jn_object){0};
    return namesake.id ? namesake : handle;
}

void jn_read_overlay_state(jn_devtools *tools, const char *text) {
    uint32_t numbers[NUMBER_COUNT];
    for (int i = 0; i < NUMBER_COUNT; i++) {
        char *end;
        numbers[i] = (uint32_t)strtoul(text, &end, 10);
        if (end == text || *end != ' ') return;
        text = end + 1;
    }
    jn_main_loop *loop = tools->loop;
    loop->paused = numbers[PAUSED] != 0;
    loop->speed = 1 / jn_max((float)numbers[SLOWDOWN], 1);
    tools->open = numbers[OPEN] != 0;
    tools->wireframes = numbers[WIREFRAMES] != 0;
    tools->tree.first_row = (int)numbers[TREE_ROW];
    tools->fields.first_row = (int)numbers[FIELDS_ROW];
    tools->selected =
        find_selection(loop->run->scene, (jn_object){numbers[ID], numbers[SLOT]}, text);
}

/// The tick and the overlay's state follow this, to the end of the line.
static const char moment_comment[] = "\n# overlay ";

void jn_note_moment(jn_devtools *tools) {
    jn_run *run = tools->loop->run;
    if (!tools->open && !tools->loop->paused && !tools->wireframes) return;
    char state[JN_OVERLAY_STATE_SIZE];
    jn_write_overlay_state(tools, state);
    jn_string line = {0};
    jn_append(&line, "%s%u ", moment_comment, jn_tick(run->scene));
    // A name may hold what a replay's line may not, so it ends at the first such character.
    for (const char *next = state; *next >= ' ' && *next <= '~'; next++)
        jn_append_bytes(&line, next, 1);
    jn_append(&line, "\n");
    if (!line.failed) {
        jn_record_ahead(&run->recording, jn_string_text(&line), line.bytes.count,
                        run->recorded_ticks);
    }
    jn_string_free(&line);
}

void jn_resume_moment(jn_devtools *tools) {
    const jn_replay *replay = &tools->loop->run->replay;
    const char *comment = strstr(replay->text, moment_comment); // Its file ends in a zero.
    if (!comment) {
        jn_fast_forward(tools->loop, replay->last_tick);
        return;
    }
    char *rest = NULL;
    unsigned long tick = strtoul(comment + strlen(moment_comment), &rest, 10);
    char state[JN_OVERLAY_STATE_SIZE];
    rest += strspn(rest, " ");
    snprintf(state, sizeof state, "%.*s", (int)strcspn(rest, "\r\n"), rest);
    jn_fast_forward(tools->loop, tick < replay->last_tick ? (uint32_t)tick : replay->last_tick);
    jn_make_replay_the_future(&tools->timeline);
    jn_read_overlay_state(tools, state);
}
