#include "adapters/sdl/text_editor.h"

static bool continues_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

static uint32_t length_of(const jn_text_edit *edit) {
    return (uint32_t)SDL_strlen(edit->text);
}

/// Where the caret would be after a step back or on, by a character or by a word.
static uint32_t step(const jn_text_edit *edit, bool back, bool by_word) {
    const char *text = edit->text;
    uint32_t end = back ? 0 : length_of(edit);
    uint32_t at = edit->caret;
    while (at != end) {
        at = back ? at - 1 : at + 1;
        bool starts_word = at > 0 && text[at - 1] == ' ' && text[at] != ' ';
        if (by_word ? starts_word : !continues_character(text[at])) break;
    }
    return at;
}

/// Replaces the selection with as many characters as fit, less any control characters.
static void insert(jn_text_edit *edit, const char *text) {
    uint32_t start = SDL_min(edit->caret, edit->anchor);
    char rest[JN_TYPED_SIZE];
    size_t rest_size =
        SDL_strlcpy(rest, edit->text + SDL_max(edit->caret, edit->anchor), sizeof rest);
    while (*text) {
        const char *character = text;
        Uint32 code = SDL_StepUTF8(&text, NULL);
        uint32_t size = (uint32_t)(text - character);
        if (code < ' ' || code == 0x7f || code == SDL_INVALID_UNICODE_CODEPOINT) continue;
        if (start + size + rest_size > edit->room) break;
        SDL_memcpy(edit->text + start, character, size);
        start += size;
    }
    SDL_memcpy(edit->text + start, rest, rest_size + 1);
    edit->caret = start;
    edit->anchor = start;
}

static void copy_selection(const jn_text_edit *edit) {
    uint32_t start = SDL_min(edit->caret, edit->anchor);
    char selection[JN_TYPED_SIZE];
    SDL_strlcpy(selection, edit->text + start, SDL_max(edit->caret, edit->anchor) - start + 1);
    if (selection[0]) SDL_SetClipboardText(selection);
}

static void paste(jn_text_edit *edit) {
    char *text = SDL_GetClipboardText();
    if (text && text[0]) insert(edit, text);
    SDL_free(text);
}

static void take_shortcut(jn_text_edit *edit, const SDL_KeyboardEvent *event) {
    // In a layout of another script, the shortcuts are where a US keyboard has their letters.
    SDL_Keycode key = event->key;
    if (key > 0x7f && event->scancode >= SDL_SCANCODE_A && event->scancode <= SDL_SCANCODE_Z) {
        key = SDLK_A + (SDL_Keycode)(event->scancode - SDL_SCANCODE_A);
    }
    if (key == SDLK_A) {
        edit->anchor = 0;
        edit->caret = length_of(edit);
    }
    if (key == SDLK_C || key == SDLK_X) copy_selection(edit);
    if (key == SDLK_X) insert(edit, "");
    if (key == SDLK_V) paste(edit);
}

static void move_caret(jn_text_edit *edit, uint32_t to, bool selects) {
    edit->caret = to;
    if (!selects) edit->anchor = to;
}

static void take_key(jn_text_edit *edit, const SDL_KeyboardEvent *event) {
    // Windows reports AltGr, which types characters, as Ctrl and Alt.
    bool commands = (event->mod & (SDL_KMOD_CTRL | SDL_KMOD_GUI)) && !(event->mod & SDL_KMOD_ALT);
    bool selects = (event->mod & SDL_KMOD_SHIFT) != 0;
    bool has_selection = edit->caret != edit->anchor;
    bool back = event->key == SDLK_LEFT || event->key == SDLK_BACKSPACE;
    switch (event->key) {
    case SDLK_LEFT:
    case SDLK_RIGHT:
        if (has_selection && !selects) {
            move_caret(edit, back == (edit->caret < edit->anchor) ? edit->caret : edit->anchor,
                       false);
        } else {
            move_caret(edit, step(edit, back, commands), selects);
        }
        break;
    case SDLK_HOME:
    case SDLK_END:
        move_caret(edit, event->key == SDLK_HOME ? 0 : length_of(edit), selects);
        break;
    case SDLK_BACKSPACE:
    case SDLK_DELETE:
        if (!has_selection) edit->caret = step(edit, back, commands);
        insert(edit, "");
        break;
    case SDLK_RETURN:
    case SDLK_KP_ENTER:
    case SDLK_TAB:
        if (!event->repeat) edit->state = JN_EDIT_ENTERED; // A repeat is of the key that opened it.
        break;
    case SDLK_ESCAPE:
        edit->state = JN_EDIT_CANCELLED;
        break;
    default:
        if (commands) take_shortcut(edit, event);
    }
}

bool jn_sdl_take_text_event(jn_sdl_text_editor *editor, const SDL_Event *event) {
    jn_text_edit *edit = &editor->edit;
    if (!editor->is_open || edit->state != JN_EDITING) return false;
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
        if (!edit->composing[0]) take_key(edit, &event->key);
        return true;
    case SDL_EVENT_TEXT_EDITING:
        SDL_utf8strlcpy(edit->composing, event->edit.text, sizeof edit->composing);
        if (edit->composing[0]) insert(edit, "");
        return true;
    case SDL_EVENT_TEXT_INPUT:
        edit->composing[0] = 0;
        insert(edit, event->text.text);
        return true;
    default:
        return false;
    }
}

/// An input method puts its list of candidates beside this.
static void tell_area(SDL_Window *window, const jn_text_edit *edit) {
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window, &width, &height);
    SDL_Rect area = {(int)(edit->position.x * (float)width),
                     (int)(edit->position.y * (float)height), (int)(edit->size.x * (float)width),
                     (int)(edit->size.y * (float)height)};
    SDL_SetTextInputArea(window, &area, 0);
}

void jn_sdl_edit_text(jn_sdl_text_editor *editor, SDL_Window *window, jn_text_edit *edit) {
    jn_text_edit *own = &editor->edit;
    if (!edit) {
        if (editor->is_open) SDL_StopTextInput(window);
        editor->is_open = false;
        return;
    }
    if (!editor->is_open || own->revision != edit->revision) {
        *own = *edit;
        tell_area(window, edit);
        if (!editor->is_open) SDL_StartTextInput(window);
        editor->is_open = true;
        return;
    }
    SDL_memcpy(edit->text, own->text, sizeof edit->text);
    SDL_memcpy(edit->composing, own->composing, sizeof edit->composing);
    edit->caret = own->caret;
    edit->anchor = own->anchor;
    edit->state = own->state;
}
