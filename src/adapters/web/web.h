/// The page's canvas, keyboard, mouse, touch screen and gamepads, through the browser's own APIs.
///
/// The page calls back into these functions, which the program must export. Those that return a
/// string return NULL, or the cause of failure.
///
///     const char *jn_web_start_run(void);               // Either this,
///     const char *jn_web_play_replay(const char *text); // or for ?replay= this,
///     void jn_web_begin_playing(void);                  // and then this, which calls `run`.
///     void jn_web_crashed(void);                        // After a trap; no frame follows.
///     void jn_web_save_replay(void);                    // The player has asked for one.
#ifndef JN_ADAPTERS_WEB_H
#define JN_ADAPTERS_WEB_H

#include "ports/window.h"

/// Its `run` keeps a copy of the listener. The canvas fills the page, whatever size is asked for.
jn_window_port jn_web_window(void);

/// Tells the page that the window is open, and that it may call in once `main` has returned.
void jn_web_hand_over(void);
/// Saves the text as a file on the player's machine.
void jn_web_offer_download(const char *name, const char *text);
/// Shows the message on the page, as plain text.
void jn_web_show_error(const char *message);
/// Sends the message to the console. A development page shows it too.
void jn_web_log_error(const char *message);
/// Writes the loading screen's title over the canvas, in the browser's fonts; 0 hides it.
void jn_web_show_title(const char *title, float opacity);
/// No frames run while the GL context is lost. The callback comes before the next one, and must
/// replace the renderer; destroying the old one is harmless.
void jn_web_on_context_restored(void (*callback)(void));

#endif
