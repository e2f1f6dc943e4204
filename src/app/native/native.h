/// The parts of a game that runs from a command line.
#ifndef JN_APP_NATIVE_H
#define JN_APP_NATIVE_H

#include "app/options.h"
#include "ports/window.h"

/// From now on, a crash first leaves the run's replay in a file. So do SIGINT, SIGTERM and SIGHUP,
/// with --record, and on Windows Ctrl-C, Ctrl-Break and a console that closes. The guard borrows
/// `run` and the options' paths.
void jn_guard_against_signals(const jn_run *run, const jn_options *options);
/// Has those three signals ask the window to close, until this is called with NULL.
void jn_quit_window_on_signal(const jn_window_port *window);
void jn_stop_guarding(void);

// These three are safe in a signal handler, and report on standard error.
/// Replaces the file whole or not at all, and returns which.
bool jn_write_run_so_far(const jn_run *run, const char *path);
/// Writes the run so far to a new file such as jelly-failure-1.replay.
void jn_leave_replay(const jn_run *run, bool failed);
/// Prints "EVENT in or after tick N".
void jn_report_tick(const jn_run *run, const char *event);

/// These two fail the run if they cannot draw. A build with no screen links `no_screen.c`.
void jn_play_in_window(jn_run *run, const jn_options *options);
void jn_save_screenshot(jn_run *run, const jn_options *options);
/// Writes the last frame that was drawn as a PNG. Returns NULL, or the cause of failure.
struct jn_main_loop;
const char *jn_save_picture(const struct jn_main_loop *loop, const char *path);
void jn_close_screen(struct jn_main_loop *loop);

/// For --remote: answers requests until standard input ends. A shipped game only refuses.
void jn_serve_requests(jn_run *run, const jn_options *options);
/// For --remote: in a tick, prints whose callback is running. It is safe in a signal handler.
void jn_report_callback(const jn_run *run);

#endif
