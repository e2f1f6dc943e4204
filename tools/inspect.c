/// Says what a model holds, and how large it is at rest or in a pose.
#include "model_files.h"
#include "models.h"

#include "sim/pose/pose.h"

#include <jounce/text.h>

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { FINE = 0, TROUBLE = 2 };

typedef struct Request {
    const char *path;
    const char *root;
    const char *animation;
    const char *time;
    bool json;
    double clip;
    double seconds;
} Request;

static bool report_usage_error(const char *subject, const char *problem) {
    fprintf(stderr, "jounce inspect: %s %s; see jounce --help\n", subject, problem);
    return false;
}

static const char **option_value(Request *request, const char *word) {
    if (strcmp(word, "--animation") == 0) return &request->animation;
    if (strcmp(word, "--time") == 0) return &request->time;
    return strcmp(word, "--root") == 0 ? &request->root : NULL;
}

static bool read_moment(Request *request) {
    if (!request->animation && !request->time) return true;
    if (!request->animation || !request->time) {
        return report_usage_error("--animation and --time", "must come together");
    }
    bool is_number = !jn_parse_number(request->animation, &request->clip);
    if (!is_number || request->clip < 0 || floor(request->clip) != request->clip) {
        return report_usage_error("--animation", "takes an index, from 0");
    }
    if (jn_parse_number(request->time, &request->seconds) || fabs(request->seconds) > FLT_MAX) {
        return report_usage_error("--time", "takes a number of seconds");
    }
    return true;
}

static bool read_request(int count, char **arguments, Request *request) {
    for (int i = 0; i < count; i++) {
        const char *word = arguments[i];
        const char **value = option_value(request, word);
        if (value) {
            if (++i == count) return report_usage_error(word, "needs a value");
            *value = arguments[i];
        } else if (strcmp(word, "--json") == 0) {
            request->json = true;
        } else if (word[0] == '-') {
            return report_usage_error(word, "is not an option");
        } else if (request->path) {
            return report_usage_error(word, "is a second model");
        } else {
            request->path = word;
        }
    }
    if (!request->path) return report_usage_error("MODEL", "is missing");
    return read_moment(request);
}

static void print_quoted(const char *text) {
    putchar('"');
    for (; *text; text++) {
        unsigned char letter = (unsigned char)*text;
        if (letter < ' ' || letter == 0x7f) {
            printf("\\u%04x", letter);
            continue;
        }
        if (letter == '"' || letter == '\\') putchar('\\');
        putchar(letter);
    }
    putchar('"');
}

static void print_vector(const char *before, jn_vec3 vector) {
    // Adding zero turns -0 into 0.
    printf("%s[%.7g, %.7g, %.7g]", before, vector.x + 0.0, vector.y + 0.0, vector.z + 0.0);
}

static void print_required_extensions(const jn_model_data *model) {
    for (uint32_t i = 0; i < model->required_extension_count; i++) {
        if (i > 0) printf(", ");
        print_quoted(model->required_extensions[i]);
    }
}

static void print_json(const jn_model_data *model, const jn_pose_extent *extent) {
    printf("{\n  \"triangles\": %u,\n", extent->triangles);
    print_vector("  \"bounds\": {\"min\": ", extent->min);
    print_vector(", \"max\": ", extent->max);
    printf("},\n  \"animations\": [");
    for (uint32_t i = 0; i < model->clip_count; i++) {
        printf("%s\n    {\"name\": ", i > 0 ? "," : "");
        print_quoted(model->clips[i].name);
        printf(", \"duration\": %.7g}", model->clips[i].duration);
    }
    printf("%s],\n  \"requires\": [", model->clip_count > 0 ? "\n  " : "");
    print_required_extensions(model);
    printf("]\n}\n");
}

static void print_extras(const jn_model_node *node) {
    for (uint32_t i = 0; i < node->extra_count; i++) {
        printf(i > 0 ? ", " : "  {");
        print_quoted(node->extras[i].key);
        printf(": ");
        if (node->extras[i].text[0]) {
            print_quoted(node->extras[i].text);
        } else {
            printf("%.7g", node->extras[i].number);
        }
    }
    if (node->extra_count > 0) putchar('}');
}

/// As a tree, with each node's number and its position in its parent.
static void print_nodes(const jn_model_data *model) {
    enum { DEEPEST_SHOWN = 32 };
    printf("Nodes       %u\n", model->node_count);
    for (uint32_t i = 0; i < model->node_count; i++) {
        const jn_model_node *node = &model->nodes[model->order[i]];
        int depth = 0;
        for (int32_t above = node->parent; above != JN_MODEL_NONE && depth < DEEPEST_SHOWN; depth++)
            above = model->nodes[above].parent;
        printf("  %3u  %*s", model->order[i], 2 * depth, "");
        print_quoted(node->name);
        printf("%s%s%s", node->is_joint ? " bone" : "", node->mesh != JN_MODEL_NONE ? " mesh" : "",
               node->light != JN_MODEL_NONE ? " light" : "");
        print_vector(" at ", node->rest.translation);
        print_extras(node);
        putchar('\n');
    }
}

static void print_summary(const jn_model_data *model, const jn_pose_extent *extent) {
    printf("Triangles   %u\n", extent->triangles);
    print_vector("Size        ", jn_vec3_sub(extent->max, extent->min));
    print_vector("\nBounds      ", extent->min);
    print_vector(" to ", extent->max);
    printf("\nContents    scenes %u, nodes %u, meshes %u, materials %u, images %u, skins %u, "
           "lights %u\n",
           model->scene_count, model->node_count, model->mesh_count, model->material_count,
           model->image_count, model->skin_count, model->light_count);
    if (model->required_extension_count > 0) {
        printf("Requires    ");
        print_required_extensions(model);
        putchar('\n');
    }
    printf("Animations  %u\n", model->clip_count);
    for (uint32_t i = 0; i < model->clip_count; i++) {
        printf("  %3u  %7.3f s  ", i, model->clips[i].duration);
        print_quoted(model->clips[i].name);
        putchar('\n');
    }
    print_nodes(model);
}

static void warn_of_images(const char *path, const jn_model_data *model) {
    for (uint32_t i = 0; i < model->image_count; i++) {
        const jn_model_image *image = &model->images[i];
        if (image->problem) {
            fprintf(stderr, "%s: images[%u]: warning: cannot read \"%s\": %s\n", path, i,
                    image->path, image->problem);
        } else if (image->type == JN_MODEL_UNKNOWN_IMAGE) {
            fprintf(stderr, "%s: images[%u]: warning: it is neither PNG nor JPEG\n", path, i);
        }
    }
}

static bool measure(const Request *request, const jn_model_data *model, jn_pose_extent *extent) {
    if (request->animation && request->clip >= model->clip_count) {
        fprintf(stderr, "%s: there is no animation %s; the model has %u\n", request->path,
                request->animation, model->clip_count);
        return false;
    }
    jn_pose *pose = jn_pose_create(model);
    if (!pose) {
        fprintf(stderr, "%s: there is not enough memory\n", request->path);
        return false;
    }
    if (request->animation) {
        jn_pose_sample(pose, &model->clips[(uint32_t)request->clip], (float)request->seconds);
        jn_pose_update(pose);
    }
    *extent = jn_pose_measure(pose, model->default_scene);
    jn_pose_destroy(pose);
    if (extent->overflowed) {
        fprintf(stderr, "%s: scenes[%d]: its transforms put a vertex beyond the range of a float\n",
                request->path, model->default_scene);
    }
    return !extent->overflowed;
}

int inspect_model(int count, char **arguments) {
    Request request = {0};
    if (!read_request(count, arguments, &request)) return TROUBLE;
    jn_gltf_error error;
    jn_model_data *model = load_model(request.path, request.root, &error);
    if (!model) {
        fprintf(stderr, "%s\n", error.message);
        return TROUBLE;
    }
    warn_of_images(request.path, model);
    jn_pose_extent extent;
    bool measured = measure(&request, model, &extent);
    if (measured && request.json) print_json(model, &extent);
    if (measured && !request.json) print_summary(model, &extent);
    jn_model_destroy(model);
    return measured ? FINE : TROUBLE;
}
