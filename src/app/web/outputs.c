/// Gives a page its speakers, its storage and its text editor, at no cost to a game without them.
#include "adapters/web/audio.h"
#include "adapters/web/storage.h"
#include "adapters/web/text_editor.h"
#include "app/web/page.h"
#include "run/save/saves.h"
#include "view/audio/mixer.h"

// These are NULL unless the game itself brings them in. A function whose address is taken is never
// dropped from wasm, so each of those below asks for itself; the optimiser then drops what it would
// have called, JavaScript and all.
#pragma weak jn_use_mixer
#pragma weak jn_save_engine_
#pragma weak jn_text_field_with

static bool has_sound(void) {
    return &jn_use_mixer != NULL;
}

static bool has_saves(void) {
    return &jn_save_engine_ != NULL;
}

static jn_audio_status poll_audio(void *context, double seconds) {
    (void)context;
    if (!has_sound()) return (jn_audio_status){0};
    uint32_t rate = jn_web_poll_audio(seconds);
    return (jn_audio_status){rate, jn_web_queued_audio()};
}

static void queue_audio(void *context, const float *samples, uint32_t frames) {
    (void)context;
    if (has_sound()) jn_web_queue_audio(samples, frames);
}

static jn_file_contents read_save(void *storage, const char *ending, size_t limit) {
    return has_saves() ? jn_web_read_save(storage, ending, limit) : (jn_file_contents){0};
}

static const char *write_save(void *storage, const char *ending, const char *text, size_t size) {
    return has_saves() ? jn_web_write_save(storage, ending, text, size) : NULL;
}

static void show_notice(const char *notice) {
    if (has_saves()) jn_web_show_notice(notice);
}

static void edit_text(void *context, jn_text_edit *edit) {
    (void)context;
    if (&jn_text_field_with != NULL) jn_web_edit_text(edit);
}

void jn_connect_page_outputs(jn_page *page) {
    static jn_web_storage storage;
    if (has_sound()) jn_web_open_audio();
    if (has_saves()) jn_web_open_storage(&storage, jn_main_game->name);
    page->storage = (jn_storage_port){.context = &storage,
                                      .place = storage.key,
                                      .read = read_save,
                                      .write = write_save,
                                      .warning = storage.warning};
    page->outputs = (jn_outputs){.audio = {.poll = poll_audio, .queue = queue_audio},
                                 .show_notice = show_notice};
    page->loop.window.edit_text = edit_text;
    jn_attach_outputs(&page->loop, &page->outputs);
}
