/// The desktop's text editor, on SDL's events and clipboard.
#include "../unit/support.h"

#include "adapters/sdl/text_editor.h"

typedef struct Desk {
    SDL_Window *window;
    jn_sdl_text_editor editor;
    jn_text_edit edit;
} Desk;

static void open_desk(Desk *desk, uint32_t room) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    assert_true(SDL_Init(SDL_INIT_VIDEO));
    *desk = (Desk){.window = SDL_CreateWindow("", 64, 64, 0),
                   .edit = {.revision = 1, .text = "old", .caret = 3, .room = room}};
    jn_sdl_edit_text(&desk->editor, desk->window, &desk->edit);
    assert_true(SDL_TextInputActive(desk->window));
}

static void close_desk(Desk *desk) {
    jn_sdl_edit_text(&desk->editor, desk->window, NULL);
    assert_false(SDL_TextInputActive(desk->window));
    assert_false(jn_sdl_take_text_event(&desk->editor, &(SDL_Event){.type = SDL_EVENT_KEY_DOWN}));
    SDL_Quit();
}

/// Returns the text after the event.
static const char *deliver(Desk *desk, const SDL_Event *event) {
    assert_true(jn_sdl_take_text_event(&desk->editor, event));
    jn_sdl_edit_text(&desk->editor, desk->window, &desk->edit);
    return desk->edit.text;
}

static const char *type(Desk *desk, const char *text) {
    return deliver(desk, &(SDL_Event){.text = {.type = SDL_EVENT_TEXT_INPUT, .text = text}});
}

static const char *press(Desk *desk, SDL_Keycode key, SDL_Keymod mod) {
    return deliver(desk, &(SDL_Event){.key = {.type = SDL_EVENT_KEY_DOWN, .key = key, .mod = mod}});
}

TEST(keys_select_cut_and_paste_whole_characters_within_the_room) {
    Desk desk;
    open_desk(&desk, 12);
    assert_string_equal(type(&desk, "да 猫"), "да 猫");
    press(&desk, SDLK_LEFT, SDL_KMOD_LSHIFT);
    assert_string_equal(press(&desk, SDLK_X, SDL_KMOD_LCTRL), "да ");
    press(&desk, SDLK_HOME, 0);
    assert_string_equal(press(&desk, SDLK_V, SDL_KMOD_LCTRL), "猫да ");
    assert_string_equal(press(&desk, SDLK_DELETE, 0), "猫а ");
    SDL_SetClipboardText("1\r\n2ёёё");
    assert_string_equal(press(&desk, SDLK_V, SDL_KMOD_LCTRL), "猫12ёёа ");
    assert_string_equal(press(&desk, SDLK_BACKSPACE, 0), "猫12ёа ");
    assert_string_equal(press(&desk, SDLK_BACKSPACE, SDL_KMOD_LCTRL), "а ");
    press(&desk, SDLK_A, SDL_KMOD_LCTRL);
    assert_string_equal(press(&desk, SDLK_DELETE, 0), "");
    press(&desk, SDLK_ESCAPE, 0);
    assert_int_equal(desk.edit.state, JN_EDIT_CANCELLED);
    close_desk(&desk);
}

TEST(an_input_method_has_the_keys_until_it_commits) {
    Desk desk;
    open_desk(&desk, 12);
    deliver(&desk, &(SDL_Event){.edit = {.type = SDL_EVENT_TEXT_EDITING, .text = "ねこ"}});
    assert_string_equal(press(&desk, SDLK_RETURN, 0), "");
    assert_string_equal(desk.edit.composing, "ねこ");
    assert_int_equal(desk.edit.state, JN_EDITING);
    assert_string_equal(type(&desk, "猫"), "猫");
    press(&desk, SDLK_RETURN, 0);
    assert_int_equal(desk.edit.state, JN_EDIT_ENTERED);
    close_desk(&desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_select_cut_and_paste_whole_characters_within_the_room),
        cmocka_unit_test(an_input_method_has_the_keys_until_it_commits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
