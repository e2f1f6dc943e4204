/// Edits a text field's line in an `<input>` that lies over it. library/text_editor.js is the rest.
#ifndef JN_ADAPTERS_WEB_TEXT_EDITOR_H
#define JN_ADAPTERS_WEB_TEXT_EDITOR_H

#include "ports/text_edit.h"

/// As `edit_text` in `jn_window_port`. The caret and the selection stay in the browser.
void jn_web_edit_text(jn_text_edit *edit);

#endif
