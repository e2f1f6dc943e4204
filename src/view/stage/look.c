/// Puts the Look and the Panorama into a frame. Each one overwrites any that is older.
#include "sim/looks/look.h"

#include "sim/loads/assets.h"
#include "sim/world/check.h"
#include "view/stage/stage.h"

/// NULL while it loads, if it failed, and if it has the wrong shape, which is reported.
static const jn_image *grading_of(jn_scene *scene, jn_asset grading) {
    const jn_asset_data *asset = jn_find_asset(&scene->sim, grading);
    const jn_image *image = asset ? asset->data : NULL;
    if (!image || (image->height > 1 && image->width == image->height * image->height))
        return image;
    jn_reject_asset(
        scene, asset->path, 0,
        "a grading image is N squares of N pixels, such as 256 x 16, but this is %d x %d",
        image->width, image->height);
    return NULL;
}

static void present_look(jn_scene *scene, jn_object self, const void *data) {
    (void)self;
    const float log_of_two = 0.69314718f;
    const jn_look *look = data;
    jn_frame *frame = &jn_stage_of(scene)->frame;
    frame->look = (jn_render_look){
        .exposure = jn_exp(look->exposure * log_of_two),
        .occlusion = look->occlusion,
        .bloom = look->bloom,
        .contrast = look->contrast,
        .saturation = look->saturation,
        .vignette = look->vignette,
        .tint = look->tint,
        .custom = look->custom,
        .grading = grading_of(scene, look->grading),
        .effect = jn_function_of(&scene->sim, look->effect),
    };
    bool is_tinted = look->tint.r != 1 || look->tint.g != 1 || look->tint.b != 1;
    bool needs_pass = look->contrast != 1 || look->saturation != 1 || look->vignette > 0 ||
                      is_tinted || frame->look.grading || frame->look.effect.source;
    frame->techniques.look = needs_pass ? &jn_look_technique : NULL;
}

const jn_presenter jn_look_presenter = {.present = present_look};

static void present_panorama(jn_scene *scene, jn_object self, const void *data) {
    (void)self;
    const jn_panorama *panorama = data;
    jn_frame *frame = &jn_stage_of(scene)->frame;
    frame->sky.panorama = jn_image_of(&scene->sim, panorama->image);
    frame->sky.yaw = panorama->yaw;
    frame->sky.brightness = panorama->brightness;
    frame->sky.light = 1 + panorama->light_boost;
    frame->techniques.panorama = frame->sky.panorama ? &jn_panorama_technique : NULL;
}

const jn_presenter jn_panorama_presenter = {.present = present_panorama};
