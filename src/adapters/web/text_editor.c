#include "adapters/web/text_editor.h"

// In library/text_editor.js.
void jn_web_open_editor(uint32_t revision, const char *text, uint32_t room, const char *label);
void jn_web_place_editor(float x, float y, float width, float height, uint32_t ink, uint32_t paper);
jn_edit_state jn_web_read_editor(char *text, size_t size);
void jn_web_close_editor(void);

_Static_assert(JN_EDIT_ENTERED == 1 && JN_EDIT_CANCELLED == 2,
               "library/text_editor.js must agree with jn_edit_state");

static uint32_t byte_of(float channel) {
    return (uint32_t)(jn_clamp(channel, 0, 1) * 255.99f);
}

static uint32_t pack(jn_color color) {
    return byte_of(color.r) << 16 | byte_of(color.g) << 8 | byte_of(color.b);
}

void jn_web_edit_text(jn_text_edit *edit) {
    if (!edit) {
        jn_web_close_editor();
        return;
    }
    jn_web_open_editor(edit->revision, edit->text, edit->room, edit->label);
    jn_web_place_editor(edit->position.x, edit->position.y, edit->size.x, edit->size.y,
                        pack(edit->ink), pack(edit->paper));
    edit->state = jn_web_read_editor(edit->text, sizeof edit->text);
    edit->caret = 0;
    edit->anchor = 0;
}
