/// One line of text that the window edits for a text field, with the system's keyboard, input
/// method and clipboard.
#ifndef JN_PORTS_TEXT_EDIT_H
#define JN_PORTS_TEXT_EDIT_H

#include <jounce/input.h>

typedef enum jn_edit_state { JN_EDITING, JN_EDIT_ENTERED, JN_EDIT_CANCELLED } jn_edit_state;

typedef struct jn_text_edit {
    /// The field raises this when it has set the next five members. Until it does so again they are
    /// the window's, which copies them here.
    uint32_t revision;
    char text[JN_TYPED_SIZE];
    uint32_t caret;                ///< In bytes. The selection lies between the caret
    uint32_t anchor;               ///< and the anchor.
    char composing[JN_TYPED_SIZE]; ///< What an input method is putting together, at the caret.
    jn_edit_state state;

    uint32_t room;    ///< The most bytes that the text may have.
    jn_vec2 position; ///< The text's box, in shares of the picture.
    jn_vec2 size;
    jn_color ink;
    jn_color paper;
    const char *label; ///< For screen readers.
} jn_text_edit;

#endif
