/// Images that views draw into.
#include "base/mix.h"
#include "sim/loads/assets.h"
#include "sim/world/check.h"
#include "view/stage/stage.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_NAME = 64 };

static bool batches_show(jn_render_batches batches, const jn_image *image) {
    for (uint32_t i = 0; i < batches.count; i++) {
        const jn_render_material *material = batches.items[i].material;
        if (batches.items[i].paint.image == image) return true;
        for (int kind = 0; material && kind < JN_MAP_KINDS; kind++) {
            if (material->maps[kind].image == image) return true;
        }
    }
    return false;
}

static bool is_shown(const jn_stage *stage, const jn_image *image) {
    for (uint32_t i = 0; i < stage->frame.hud.quad_count; i++) {
        if (stage->frame.hud.quads[i].image == image) return true;
    }
    for (uint32_t i = 0; i < stage->world.views.count; i++) {
        const jn_render_view *view = &stage->world.views.items[i];
        if (batches_show(view->opaque, image) || batches_show(view->transparent, image) ||
            batches_show(view->decals, image)) {
            return true;
        }
    }
    return false;
}

jn_asset jn_render_texture(jn_scene *scene, const char *name, int width, int height) {
    jn_begin_call(scene, "jn_render_texture");
    if (!jn_check_range(scene, "width", (float)width, 1, JN_MAX_RENDER_TEXTURE_SIDE) ||
        !jn_check_range(scene, "height", (float)height, 1, JN_MAX_RENDER_TEXTURE_SIDE)) {
        return (jn_asset){0};
    }
    if (!name || strlen(name) > LONGEST_NAME) {
        jn_fail(scene, JN_ERR_BAD_VALUE, "it needs a name, of at most %d bytes", LONGEST_NAME);
        return (jn_asset){0};
    }
    char title[LONGEST_NAME + 48];
    (void)snprintf(title, sizeof title, "the render texture \"%s\" (%d x %d)", name, width, height);
    jn_asset_data *asset = jn_open_asset(scene, title, JN_IMAGE_ASSET);
    if (!asset) return (jn_asset){0};
    if (asset->data) return asset->handle;

    jn_render_target *target = malloc(sizeof *target);
    asset->ended = true;
    asset->faulty = !target;
    if (!target) {
        jn_fail_memory(scene);
        return (jn_asset){0};
    }
    asset->digest = jn_scramble(jn_mix_bytes(0, title, strlen(title)));
    *target = (jn_render_target){
        {.id = asset->digest, .width = width, .height = height}, &jn_texture_technique, is_shown};
    asset->data = target;
    asset->destroy = free;
    asset->is_render_texture = true;
    return asset->handle;
}
