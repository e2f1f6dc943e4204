/// The developer overlay. A shipped build links `dev/absent.c` instead, where there is none.
#ifndef JN_APP_DEVTOOLS_H
#define JN_APP_DEVTOOLS_H

#include "app/main_loop.h"

typedef struct jn_devtools jn_devtools;

/// NULL in a shipped build. The other functions are then never called, but for the next.
jn_devtools *jn_create_devtools(jn_main_loop *loop);
void jn_destroy_devtools(jn_devtools *tools);

/// Runs one tick, keeping what rewinding needs.
void jn_advance_devtools(jn_devtools *tools);
/// Returns whether the overlay used the control, which the game then does not get.
bool jn_devtools_take(jn_devtools *tools, jn_control control, float value);
/// As a run ends: if the overlay is in use, adds a comment to the recording with its state and the
/// tick on show.
void jn_note_moment(jn_devtools *tools);
/// Runs a resumed replay up to the tick of that comment, or else to its end.
void jn_resume_moment(jn_devtools *tools);
/// A frame's `draw_over`, with the tools as its context.
void jn_draw_devtools(jn_scene *scene, void *context);

#endif
