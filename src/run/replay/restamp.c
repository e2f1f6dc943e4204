#include "run/replay/restamp.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool is_line_break(char letter) {
    return letter == '\n' || letter == '\r';
}

/// Where the reader's current line begins.
static size_t line_start(const jn_reader *reader) {
    size_t at = reader->offset;
    while (at > 0 && is_line_break(reader->text[at - 1]))
        at--;
    while (at > 0 && !is_line_break(reader->text[at - 1]))
        at--;
    return at;
}

static const char *line_break_of(const jn_replay *replay) {
    const char *first = memchr(replay->text, '\n', replay->size);
    return first && first > replay->text && first[-1] == '\r' ? "\r\n" : "\n";
}

static void copy_up_to(jn_restamper *restamper, const jn_replay *replay, size_t offset) {
    jn_append_bytes(&restamper->text, replay->text + restamper->copied, offset - restamper->copied);
    restamper->copied = offset;
}

/// Replaces the last word of the current line, and keeps any comment after it.
static void replace_last_word(jn_restamper *restamper, const jn_replay *replay,
                              const jn_reader *reader, const char *replacement) {
    size_t at = line_start(reader);
    size_t size = 0;
    for (int i = 0; i < reader->word_count; i++) {
        at += size;
        size = strlen(reader->words[i]);
        while (at + size <= reader->offset &&
               memcmp(replay->text + at, reader->words[i], size) != 0) {
            at++;
        }
        if (at + size > reader->offset) return;
    }
    copy_up_to(restamper, replay, at);
    jn_append(&restamper->text, "%s", replacement);
    restamper->copied += size;
}

void jn_restamp_header(jn_restamper *restamper, const jn_replay *replay, const char *build) {
    jn_reader reader = {.text = replay->text, .size = replay->body.offset};
    while (jn_read_line(&reader)) {
        if (jn_word_is(reader.words[0], "build")) {
            replace_last_word(restamper, replay, &reader, build);
            return;
        }
    }
    copy_up_to(restamper, replay, replay->body.offset);
    jn_append(&restamper->text, "build %s%s", build, line_break_of(replay));
}

void jn_restamp_entry(jn_restamper *restamper, const jn_replay *replay, const jn_scene *scene,
                      const jn_entry *entry, const jn_reader *reader) {
    if (entry->kind != JN_ENTRY_HASH && entry->kind != JN_ENTRY_END) return;
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, jn_hash(scene));
    if (entry->kind == JN_ENTRY_HASH) {
        replace_last_word(restamper, replay, reader, hash);
        restamper->hashed_by = entry->tick + 1;
        return;
    }
    if (restamper->hashed_by != entry->tick + 1) {
        copy_up_to(restamper, replay, line_start(reader));
        jn_append(&restamper->text, "%u hash %s%s", entry->tick, hash, line_break_of(replay));
    }
    copy_up_to(restamper, replay, replay->size);
}
