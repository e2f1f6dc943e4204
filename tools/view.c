/// Reads the arguments of `jounce view` and its model, and works out what the viewer is to show.
#include "view.h"
#include "models.h"
#include "viewer/viewer.h"

#include "sim/pose/pose.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

ViewerSettings viewer_settings;

typedef struct Request {
    const char *path;
    const char *root;
    const char *animation;
    double time;
    double yaw;
    double pitch;
    jn_options options;
} Request;

static bool report_usage_error(const char *subject, const char *problem) {
    fprintf(stderr, "jounce view: %s%s; see jounce --help\n", subject, problem);
    return false;
}

static bool read_number(const char *flag, const char *word, double low, double high,
                        double *number) {
    if (!jn_parse_number(word, number) && *number >= low && *number <= high) return true;
    fprintf(stderr, "jounce view: %s takes a number from %g to %g\n", flag, low, high);
    return false;
}

static bool is_engine_flag(const char *flag) {
    return strcmp(flag, "--screenshot") == 0 || strcmp(flag, "--size") == 0 ||
           strcmp(flag, "--quality") == 0;
}

static bool read_request(int count, char **arguments, Request *request) {
    // The flags that are passed on to the engine.
    char *engine_flags[8] = {"jounce"};
    int engine_count = 1;
    for (int i = 0; i < count; i++) {
        char *flag = arguments[i];
        if (strncmp(flag, "--", 2) != 0) {
            if (request->path) return report_usage_error("it takes one model", "");
            request->path = flag;
            continue;
        }
        if (++i == count) return report_usage_error(flag, " needs a value");
        char *value = arguments[i];
        bool fine = true;
        if (strcmp(flag, "--root") == 0) {
            request->root = value;
        } else if (strcmp(flag, "--animation") == 0) {
            request->animation = value;
        } else if (strcmp(flag, "--time") == 0) {
            fine = read_number(flag, value, 0, 1e6, &request->time);
        } else if (strcmp(flag, "--yaw") == 0) {
            fine = read_number(flag, value, -360, 360, &request->yaw);
        } else if (strcmp(flag, "--pitch") == 0) {
            fine = read_number(flag, value, -89, 89, &request->pitch);
        } else if (!is_engine_flag(flag)) {
            return report_usage_error(flag, " is not one of its options");
        } else if (engine_count + 2 > (int)JN_LENGTH(engine_flags)) {
            return report_usage_error("an option is given twice", "");
        } else {
            engine_flags[engine_count++] = flag;
            engine_flags[engine_count++] = value;
        }
        if (!fine) return false;
    }
    if (!request->path) return report_usage_error("it needs a model", "");
    jn_string problem = {0};
    bool parsed = jn_parse_options(&request->options, engine_count, engine_flags, &problem);
    if (!parsed) report_usage_error(jn_string_text(&problem), "");
    jn_string_free(&problem);
    return parsed;
}

static bool choose_clip(const Request *request, const jn_model_data *model) {
    bool still = request->options.screenshot != NULL;
    viewer_settings.clip = still || model->clip_count == 0 ? REST_POSE : 0;
    for (uint32_t i = 0; request->animation && i < model->clip_count; i++) {
        char number[16];
        snprintf(number, sizeof number, "%u", i);
        viewer_settings.clip = (int32_t)i;
        if (strcmp(request->animation, model->clips[i].name) == 0) return true;
        if (strcmp(request->animation, number) == 0) return true;
    }
    if (!request->animation) return true;
    fprintf(stderr, "%s: there is no animation \"%s\"; jounce inspect lists them\n", request->path,
            request->animation);
    return false;
}

static float lowest_point(jn_pose *pose) {
    if (viewer_settings.clip == REST_POSE) return viewer_settings.min.y;
    jn_pose_sample(pose, &pose->model->clips[viewer_settings.clip], viewer_settings.time);
    jn_pose_update(pose);
    jn_pose_extent posed = jn_pose_measure(pose, pose->model->default_scene);
    return posed.overflowed ? viewer_settings.min.y : jn_min(viewer_settings.min.y, posed.min.y);
}

static jn_outcome show(const Request *request, const Place *place, jn_pose *pose,
                       ViewerClip *clips) {
    const jn_model_data *model = pose->model;
    jn_pose_extent extent = jn_pose_measure(pose, model->default_scene);
    if (extent.overflowed) {
        fprintf(stderr, "%s: a vertex is beyond the range of a float\n", request->path);
        return JN_BAD_INPUT;
    }
    for (uint32_t i = 0; i < model->clip_count; i++)
        clips[i] = (ViewerClip){model->clips[i].name, model->clips[i].duration};
    viewer_settings = (ViewerSettings){
        .path = without_dot(place->path),
        .clips = clips,
        .clip_count = model->clip_count,
        .triangles = extent.triangles,
        .min = extent.min,
        .max = extent.max,
        .time = (float)request->time,
        .yaw = JN_DEGREES((float)request->yaw),
        .pitch = JN_DEGREES((float)request->pitch),
        .still = request->options.screenshot != NULL,
    };
    if (!choose_clip(request, model)) return JN_BAD_INPUT;
    viewer_settings.lowest = lowest_point(pose);
    return show_model(place, &request->options);
}

int view_model(int count, char **arguments) {
    Request request = {.yaw = 20, .pitch = -15};
    if (!read_request(count, arguments, &request)) return JN_BAD_INPUT;
    jn_gltf_error error;
    jn_model_data *model = load_model(request.path, request.root, &error);
    if (!model) {
        fprintf(stderr, "%s\n", error.message);
        return JN_BAD_INPUT;
    }
    Place place;
    jn_pose *pose = jn_pose_create(model);
    ViewerClip *clips = calloc(model->clip_count + 1, sizeof *clips);
    const char *problem =
        pose && clips ? find_place(request.path, request.root, &place) : "out of memory";
    if (problem) fprintf(stderr, "%s: %s\n", request.path, problem);
    jn_outcome outcome = problem ? JN_BAD_INPUT : show(&request, &place, pose, clips);
    free(clips);
    jn_pose_destroy(pose);
    jn_model_destroy(model);
    return (int)outcome;
}
