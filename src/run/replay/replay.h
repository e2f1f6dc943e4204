/// Replay files; docs/replays.md describes the format. A replay is played straight from its text,
/// so playing takes no memory that grows with its length.
#ifndef JN_RUN_REPLAY_H
#define JN_RUN_REPLAY_H

#include "sim/world/scene.h"

enum {
    JN_REPLAY_VERSION = 2, ///< It adds seats, so a game of one player still writes 1.
    JN_MAX_REPLAY_BYTES = 256 << 20,
    JN_MAX_REPLAY_TICKS = 100000000,
    JN_BUILD_SIZE = 64,
};

/// Where a line starts, and how many come before it.
typedef struct jn_replay_mark {
    size_t offset;
    int line;
} jn_replay_mark;

/// It borrows `path` and `text`.
typedef struct jn_replay {
    const char *path;
    const char *text;
    size_t size;

    char build[JN_BUILD_SIZE]; ///< Empty if not stated, as is the scene.
    jn_scene_address start;
    uint32_t players; ///< How many seats are taken before the body's first line.
    bool online;
    uint32_t first_tick; ///< The scene is set up at the end of this one.
    jn_replay_mark body;
    uint32_t last_tick;
} jn_replay;

typedef enum jn_entry_kind {
    JN_ENTRY_INPUT,
    JN_ENTRY_CANCEL,
    JN_ENTRY_TEXT,
    JN_ENTRY_POINTER,
    JN_ENTRY_JOIN,
    JN_ENTRY_LEAVE,
    JN_ENTRY_HASH,
    JN_ENTRY_EXPECT,
    JN_ENTRY_END,
} jn_entry_kind;

/// Whether such a line is part of its tick's input, and not a check of the outcome.
static inline bool jn_entry_is_input(jn_entry_kind kind) {
    return kind <= JN_ENTRY_LEAVE;
}

/// "OBJECT FIELD COMPARISON VALUE", "OBJECT exists" or "OBJECT gone".
typedef struct jn_expectation {
    const char *object; ///< NULL for the scene itself.
    const char *field;  ///< NULL to ask only whether it exists.
    bool should_exist;
    const char *comparison;
    const char *value;
    double tolerance; ///< Negative if not stated.
} jn_expectation;

/// One line after the header. Its strings last until the reader reads on.
typedef struct jn_entry {
    uint32_t tick;
    jn_entry_kind kind;
    uint32_t seat;
    int action;
    int16_t value;
    const char *text;   ///< What is typed, or the name of who joins.
    const char *shared; ///< The hexadecimal digits of their shared save, or NULL.
    int32_t pointer[6];
    uint64_t hash;
    jn_expectation expectation;
} jn_entry;

/// These two check the file. On failure they append "path:line: cause" to `problem`. The header
/// says which scene to make, and that scene knows the actions that the body may name.
bool jn_open_replay(jn_replay *replay, const jn_game *game, jn_string *problem);
bool jn_check_replay_body(jn_replay *replay, const jn_scene *scene, jn_string *problem);
/// Parses the reader's current line. On failure it appends the cause alone.
bool jn_parse_entry(const jn_reader *reader, const jn_scene *scene, jn_entry *entry,
                    jn_string *cause);

/// A place in a body that has been checked.
typedef struct jn_replay_cursor {
    jn_replay_mark mark;
    uint32_t next_tick; ///< No line before this tick remains.
} jn_replay_cursor;

typedef void jn_entry_reader(void *context, const jn_entry *entry, const jn_reader *reader);
/// Passes each entry up to `tick` to `read`, which may be NULL, and moves the cursor past them.
void jn_read_entries(const jn_replay *replay, jn_replay_cursor *cursor, const jn_scene *scene,
                     uint32_t tick, jn_entry_reader *read, void *context);
/// As `jn_read_entries`, applying each line of input to its seat's.
void jn_read_inputs(const jn_replay *replay, jn_replay_cursor *cursor, const jn_scene *scene,
                    uint32_t tick, jn_input *inputs);
/// Fills in each seat's input for the scene's next tick. The cursor stays, since that tick's checks
/// are still to come.
void jn_replay_inputs(const jn_replay *replay, jn_replay_cursor cursor, const jn_scene *scene,
                      jn_input *inputs);

/// Reads a whole number from 0 to `limit`.
bool jn_read_whole(const char *word, uint32_t limit, uint32_t *whole);
/// Reads pairs of hexadecimal digits into up to `room` bytes, or with NULL only checks them.
bool jn_read_hex(const char *word, uint8_t *bytes, size_t room);

/// On failure it appends what was expected and what was found.
bool jn_meets_expectation(const jn_scene *scene, const jn_expectation *expectation, jn_string *why);
/// The same for a field that has been read. It appends only why the two cannot be compared.
bool jn_value_meets_expectation(const jn_scene *scene, const jn_expectation *expectation,
                                const jn_scalar *value, jn_string *problem);

void jn_write_replay_header(jn_string *out, const jn_game *game, const char *build,
                            const jn_scene_address *start);
/// Writes how a seat's input for that tick differs from its last.
void jn_write_seat_input(jn_string *out, const jn_scene *scene, uint32_t tick, uint32_t seat,
                         const jn_input *last, const jn_input *input);
void jn_write_hex(jn_string *out, const uint8_t *bytes, size_t size);
void jn_write_hash(jn_string *out, uint32_t tick, uint64_t hash);

#endif
