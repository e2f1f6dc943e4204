/// --remote: a headless game that `jounce mcp` drives through standard input and output. The
/// protocol is private to one release, and command/assistant/game-process.mjs is its other end.
///
/// A request is a line of words, then any further lines, and then a zero byte. Its answer is a line
/// that has the byte 0x1e and then a JSON object. A line with only that byte says that ticks are
/// still running. Any other output is the game's own.
///
///     status                   Every answer has the tick, the hash and any errors; this has no
///     more step                     Plays the lines of a replay's body that follow, up to their
///     "end".
///                              It stops early once one of the lines "0 expect ..." holds.
///     resume TICK              Plays the --resume file that far, and keeps the rest as `rewind`
///     does rewind TICK              Goes back, and keeps the later ticks until one is played click
///     SEAT [LABEL | X Y] With a place in shares of the picture type SEAT LABEL TEXT about, hud,
///     state, recording fields [NAME | id ID]    Of an object, or of the scene draw Each line that
///     follows is a file's name and a `jn_photo`
#ifndef JN_APP_REMOTE_H
#define JN_APP_REMOTE_H

#include "app/options.h"
#include "run/timeline.h"

typedef struct jn_remote {
    jn_run *run;
    const jn_options *options;
    jn_timeline timeline;
    jn_reader request; ///< Has read the first line.
    jn_string answer;  ///< Members of a JSON object, each with a comma before it.
    jn_string errors;  ///< What the run has reported since the last answer, a line for each.
    int64_t last_heartbeat;
} jn_remote;

/// Adds a member to the answer, and frees the text.
void jn_answer_with_text(jn_remote *remote, const char *name, jn_string *text);
/// Says why the request cannot be carried out.
void jn_refuse_request(jn_remote *remote, const char *format, ...) JN_PRINTF_(2);
/// Reads one of the first line's words as a whole number, or refuses the request.
bool jn_read_request_number(jn_remote *remote, int word, uint32_t limit, uint32_t *number);
/// Call it between ticks. About once a second, it says that the game is not hung.
void jn_send_heartbeat(jn_remote *remote);
/// Makes a frame of the default size, and does not draw it.
void jn_present_unseen(jn_scene *scene);

// The requests.
void jn_remote_step(jn_remote *remote);
void jn_remote_resume(jn_remote *remote);
void jn_remote_rewind(jn_remote *remote);
void jn_remote_click(jn_remote *remote);
void jn_remote_type(jn_remote *remote);
void jn_remote_about(jn_remote *remote);
void jn_remote_hud(jn_remote *remote);
void jn_remote_state(jn_remote *remote);
void jn_remote_fields(jn_remote *remote);
void jn_remote_recording(jn_remote *remote);
void jn_remote_draw(jn_remote *remote);

#endif
