#include "app/dev/photo.h"

#include "app/dev/overlay.h"
#include "sim/loads/assets.h"
#include "sim/world/check.h"
#include "sim/world/objects.h"
#include "view/hud/hud.h"
#include "view/present.h"

/// This many frames are made and not drawn before a picture, so that cameras and particles are
/// where a player would see them.
enum { WARM_UP_TICKS = 2 * JN_TICKS_PER_SECOND };

/// Half the free camera's view a metre ahead, across the picture's shorter side.
static const float half_view = 0.5f;

bool jn_read_photo(jn_photo *photo, const char *const *words, int count) {
    double numbers[12];
    if (count != JN_LENGTH(numbers)) return false;
    for (int i = 0; i < count; i++) {
        bool is_whole = i == 0 || i == 8;
        if (jn_parse_number(words[i], &numbers[i])) return false;
        if (numbers[i] > UINT32_MAX || numbers[i] < (is_whole ? 0 : -1e9)) return false;
    }
    *photo = (jn_photo){
        .tick = (uint32_t)numbers[0],
        .has_colliders = numbers[1] != 0,
        .has_hud = numbers[2] != 0,
        .has_caption = numbers[3] != 0,
        .distance = (float)numbers[4],
        .yaw = (float)numbers[5],
        .pitch = (float)numbers[6],
        .orthographic = numbers[7] != 0,
        .subject = (uint32_t)numbers[8],
        .target = {(float)numbers[9], (float)numbers[10], (float)numbers[11]},
    };
    return true;
}

/// None if it is not alive.
static jn_object find_subject(const jn_sim *sim, uint32_t id) {
    for (jn_slot slot = sim->oldest; slot; slot = jn_object_at(sim, slot)->newer) {
        jn_object handle = jn_object_at(sim, slot)->handle;
        if (handle.id == id && jn_living(sim, handle)) return handle;
    }
    return (jn_object){0};
}

static jn_render_camera place_camera(const jn_main_loop *loop, const jn_photo *photo) {
    jn_scene *scene = loop->run->scene;
    jn_object subject = find_subject(&scene->sim, photo->subject);
    jn_vec3 target = subject.id ? jn_position(scene, subject) : photo->target;
    jn_quat rotation = jn_quat_euler(photo->yaw, photo->pitch, 0);
    float half = photo->orthographic ? half_view * photo->distance : half_view;
    float shorter = jn_min((float)loop->width, (float)loop->height);
    return (jn_render_camera){
        .position = jn_vec3_add(target, jn_quat_rotate(rotation, (jn_vec3){0, 0, photo->distance})),
        .rotation = rotation,
        .orthographic = photo->orthographic,
        .half_view = {half * (float)loop->width / shorter, half * (float)loop->height / shorter},
        .near_clip = photo->distance / 100,
        .far_clip = jn_max(1000, 4 * photo->distance),
    };
}

/// At the bottom left, and of the same size in pixels in a picture of any size.
static void draw_caption(jn_scene *scene) {
    jn_hud *hud = jn_hud_of(scene);
    float pixel = 1 / jn_hud_scale(jn_stage_of(scene));
    jn_rect box = {{0, hud->size.y - 24 * pixel}, {88 * pixel, 24 * pixel}};
    jn_add_quad(scene, jn_rounded(box, 0, (jn_color){0, 0, 0}, 0.75f));
    jn_asset games_font = hud->theme.font;
    hud->theme.font = (jn_asset){0};
    const char *text = jn_format(scene, "tick %u", jn_tick(scene));
    jn_add_label(scene, (jn_label){text, box, 0.5f, 20 * pixel, {1, 1, 1}, 1});
    hud->theme.font = games_font;
}

static void draw_over(jn_scene *scene, void *context) {
    const jn_photo *photo = context;
    if (!photo->has_hud) {
        jn_hud_of(scene)->quads.count = 0;
        jn_hud_of(scene)->glyphs.count = 0;
    }
    if (photo->has_colliders) jn_draw_wireframes(scene, find_subject(&scene->sim, photo->subject));
    if (photo->has_caption) draw_caption(scene);
}

static void draw(jn_main_loop *loop, jn_photo photo) {
    jn_scene *scene = loop->run->scene;
    jn_render_camera camera = place_camera(loop, &photo);
    jn_stage_of(scene)->free_camera = photo.distance > 0 ? &camera : NULL;
    jn_frame_request request = {loop->width, loop->height, .blend = 1, .draw_over = draw_over,
                                .context = &photo};
    jn_frame frame = *jn_present(scene, &request);
    if (photo.distance > 0) frame.sky.fog_distance = 0; // It would hide a level seen from afar.
    jn_render_complaint complaint = loop->renderer.draw(loop->renderer.context, &frame);
    jn_stage_of(scene)->free_camera = NULL;
    if (complaint.path)
        jn_reject_asset(scene, complaint.path, complaint.line, "%s", complaint.cause);
}

static void present_unseen(const jn_main_loop *loop, float seconds) {
    jn_scene *scene = loop->run->scene;
    jn_present(scene, &(jn_frame_request){loop->width, loop->height, seconds, .blend = 1});
}

void jn_take_photo(jn_main_loop *loop, const jn_photo *photo, void (*on_progress)(void *context),
                   void *context) {
    jn_run *run = loop->run;
    jn_scene *scene = run->scene;
    present_unseen(loop, 0); // A frame may ask for files of its own.
    jn_load_all_files(scene);
    while (jn_tick(scene) < photo->tick && jn_is_replaying(run) && !scene->broken) {
        bool is_shown = photo->tick - jn_tick(scene) <= WARM_UP_TICKS;
        jn_presentation_of(scene)->live = is_shown;
        jn_advance_run(run);
        if (is_shown) present_unseen(loop, JN_DT);
        jn_load_all_files(scene);
        if (on_progress) on_progress(context);
    }
    draw(loop, *photo);
}
