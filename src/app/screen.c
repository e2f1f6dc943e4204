#include "app/main_loop.h"
#include "app/options.h"

const char *jn_open_renderer(jn_player *player, const jn_options *options) {
    jn_gl_desc desc = {
        .find_function = player->window.find_gl_function,
        .quality = options->quality,
        .modest_device = player->window.is_modest(player->window.context),
        .offscreen = options->headless,
    };
    return jn_create_gl_renderer(&desc, &player->renderer);
}

const char *jn_open_screen(jn_player *player, const jn_options *options) {
    jn_window_desc desc = {
        .title = jn_main_game->title ? jn_main_game->title : jn_main_game->name,
        .width = options->width,
        .height = options->height,
        .offscreen = options->headless,
    };
    player->width = options->width;
    player->height = options->height;
    const char *problem = player->window.open(player->window.context, &desc);
    return problem ? problem : jn_open_renderer(player, options);
}
