/// Works the HUD as a player with a mouse would, for tests and for --remote. The actions that
/// result wait in the controls for the next ticks.
#ifndef JN_RUN_SCRIPTED_MOUSE_H
#define JN_RUN_SCRIPTED_MOUSE_H

#include <jounce/error.h>

typedef struct jn_scripted_mouse {
    jn_scene *scene;
    void (*draw)(jn_scene *scene); ///< Makes a frame, which is when widgets notice the mouse.
    const char *call;              ///< The name by which errors go.
} jn_scripted_mouse;

// Each is a public call, and returns false after an error. Positions are in the HUD's units.

bool jn_move_mouse(const jn_scripted_mouse *mouse, jn_vec2 position);
bool jn_hover_over(const jn_scripted_mouse *mouse, const char *label);
/// With no label, it clicks where the mouse is.
bool jn_click_on(const jn_scripted_mouse *mouse, const char *label);
void jn_turn_wheel(const jn_scripted_mouse *mouse, float notches);
/// Replaces a text field's text, and presses Enter.
bool jn_type_into(const jn_scripted_mouse *mouse, const char *label, const char *text);

#endif
