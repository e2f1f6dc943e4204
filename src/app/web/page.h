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
    uint32_t runs_started; ///< Counts a run before its setup begins.
    jn_string answer;      ///< The last string returned to a script.
} jn_page;

extern jn_page jn_the_page;

/// Fills in `outputs` and `storage`, once the main loop has been set up.
void jn_connect_page_outputs(jn_page *page);

/// Starts a run in place of the current one: of the replay, or with NULL from the player's save.
/// Returns NULL; or why it cannot be played, and the current run then goes on.
const char *jn_start_page_run(const char *replay, bool input_only);

#endif
