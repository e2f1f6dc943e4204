#include "app/main_loop.h"
#include "app/options.h"

const char *jn_open_renderer(jn_main_loop *loop, const jn_options *options) {
    uint32_t traits = loop->window.traits(loop->window.context);
    loop->favors_smoothness = !options->headless && !(traits & JN_DEVICE_IS_AUTOMATED);
    loop->adapts = options->quality == JN_QUALITY_AUTO;
    jn_gl_desc desc = {
        .find_function = loop->window.find_gl_function,
        .quality = options->quality,
        .low_end_device = traits & (JN_DEVICE_IS_MOBILE | JN_DEVICE_IS_AUTOMATED),
        .software = traits & JN_DEVICE_HAS_NO_GPU,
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
