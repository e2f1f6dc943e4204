/// The C side of command/page/browser/photos.js. No other page links it.
#include "app/dev/photo.h"
#include "app/web/page.h"

#include <emscripten.h>

/// Takes a `jn_photo` as text. Returns NULL, or the cause of failure.
EMSCRIPTEN_KEEPALIVE const char *jn_web_take_photo(const char *text) {
    jn_reader line = {.text = text, .size = strlen(text)};
    jn_photo photo;
    if (!jn_read_line(&line) || !jn_read_photo(&photo, line.words, line.word_count))
        return "that does not describe a picture";
    jn_take_photo(&jn_the_page.loop, &photo, NULL, NULL);
    return NULL;
}
