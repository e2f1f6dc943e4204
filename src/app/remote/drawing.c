/// The request for pictures, which it takes along the --resume file.
#include "adapters/sdl/sdl.h"
#include "app/dev/photo.h"
#include "app/native/native.h"
#include "app/remote/remote.h"

static void on_progress(void *remote) {
    jn_send_heartbeat(remote);
}

static const char *take_photos(jn_remote *remote, jn_main_loop *loop) {
    jn_reader *lines = &remote->request;
    while (jn_read_line(lines)) {
        jn_photo photo;
        if (!jn_read_photo(&photo, &lines->words[1], lines->word_count - 1))
            return "a line does not describe a picture";
        jn_take_photo(loop, &photo, on_progress, remote);
        const char *problem = jn_save_picture(loop, lines->words[0]);
        if (problem) return problem;
    }
    return lines->problem;
}

void jn_remote_draw(jn_remote *remote) {
    jn_main_loop loop = {.window = jn_sdl_window(), .run = remote->run};
    const char *problem = jn_open_screen(&loop, remote->options);
    if (!problem) problem = take_photos(remote, &loop);
    if (problem) jn_refuse_request(remote, "no picture could be drawn: %s", problem);
    jn_close_screen(&loop);
}
