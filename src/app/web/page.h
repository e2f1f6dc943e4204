/// A game in a browser. A page holds one, and the page's scripts call in from outside, so this is
/// the one piece of global state.
#ifndef JN_APP_PAGE_H
#define JN_APP_PAGE_H

#include "app/main_loop.h"
#include "app/options.h"
#include "app/outputs.h"

typedef struct jn_page {
    jn_options options;
    jn_main_loop loop;
    jn_outputs outputs;
    jn_storage_port storage;
    jn_run *run;
    char *replay_text;
    jn_string answer; ///< The last string returned to a script.
} jn_page;

extern jn_page jn_the_page;

/// Fills in `outputs` and `storage`, once the main loop has been set up.
void jn_connect_page_outputs(jn_page *page);

/// Starts the replay in place of the current run. Returns NULL; or why it cannot be played, and
/// the current run then goes on.
const char *jn_web_play_replay(const char *text);

#endif
