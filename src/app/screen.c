#include "app/main_loop.h"
#include "app/options.h"

const char *jn_open_renderer(jn_main_loop *loop, const jn_options *options) {
    jn_gl_desc desc = {
        .find_function = loop->window.find_gl_function,
        .quality = options->quality,
        .low_end_device = loop->window.is_low_end(loop->window.context),
        .offscreen = options->headless,
    };
    return jn_create_gl_renderer(&desc, &loop->renderer);
}

const char *jn_open_screen(jn_main_loop *loop, const jn_options *options) {
    jn_window_desc desc = {
        .title = jn_main_game->title ? jn_main_game->title : jn_main_game->name,
        .width = options->width,
        .height = options->height,
        .offscreen = options->headless,
    };
    loop->width = options->width;
    loop->height = options->height;
    const char *problem = loop->window.open(loop->window.context, &desc);
    return problem ? problem : jn_open_renderer(loop, options);
}
