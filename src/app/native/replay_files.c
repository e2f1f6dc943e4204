/// Writes the run so far as a replay. This may run inside a signal handler, so it neither allocates
/// nor prints through stdio.
#include "adapters/files/draft.h"
#include "app/native/native.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { MAX_NUMBERED_FILES = 10000, LINE_SIZE = 256 };

typedef struct Line {
    char text[LINE_SIZE];
    size_t size;
} Line;

static void add_text(Line *line, const char *text) {
    while (*text && line->size < LINE_SIZE - 1)
        line->text[line->size++] = *text++;
    line->text[line->size] = 0;
}

static void add_number(Line *line, uint32_t number) {
    if (number >= 10) add_number(line, number / 10);
    add_text(line, (char[]){(char)('0' + number % 10), 0});
}

static void say(const char *first, const char *second) {
    const char *const parts[] = {first, second, "\n"};
    for (size_t i = 0; i < JN_LENGTH(parts); i++) {
        if (write(STDERR_FILENO, parts[i], strlen(parts[i])) < 0) return;
    }
}

void jn_report_tick(const jn_run *run, const char *event) {
    Line tick = {0};
    add_text(&tick, " in or after tick ");
    add_number(&tick, run->recorded_ticks);
    say(event, tick.text);
}

static void append_piece(void *draft, const char *bytes, size_t size) {
    jn_append_to_draft(draft, bytes, size);
}

bool jn_write_run_so_far(const jn_run *run, const char *path) {
    const jn_recording *recording = &run->recording;
    Line ending = {0};
    add_number(&ending, recording->playable_ticks);
    add_text(&ending, " end\n");

    jn_draft draft;
    jn_begin_draft(&draft, path);
    if (!jn_read_playable_text(recording, append_piece, &draft)) draft.error = EIO;
    jn_append_to_draft(&draft, ending.text, ending.size);
    bool written = jn_commit_draft(&draft) == 0;
    say(written ? "The run so far is in " : "The run so far could not be written to ", path);
    if (recording->cut_short) say("The recording is cut short, since ", recording->cut_short);
    return written;
}

void jn_leave_replay(const jn_run *run, bool failed) {
    if (jn_recording_size(&run->recording) == 0) return;
    Line path = {0};
    int file = -1;
    for (uint32_t number = 1; file < 0 && number <= MAX_NUMBERED_FILES; number++) {
        path = (Line){0};
        add_text(&path, run->desc.game->name);
        add_text(&path, failed ? "-failure-" : "-");
        add_number(&path, number);
        add_text(&path, ".replay");
        file = open(path.text, O_WRONLY | O_CREAT | O_EXCL, 0666);
        if (file < 0 && errno != EEXIST) break;
    }
    if (file < 0) {
        say("The run so far could not be written to ", path.text);
        return;
    }
    close(file); // The empty file only reserves the name.
    if (!jn_write_run_so_far(run, path.text)) unlink(path.text);
}
