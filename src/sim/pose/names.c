/// Finds a model's nodes and clips by name, and explains a name that is not there.
#include "sim/pose/models.h"
#include "sim/world/check.h"

int32_t jn_numbered_name(const char *name, uint32_t count) {
    size_t digits = strspn(name, "0123456789");
    if (digits == 0 || digits > 9 || name[digits]) return JN_MODEL_NONE;
    uint32_t number = 0;
    for (; *name; name++)
        number = 10 * number + (uint32_t)(*name - '0');
    return number < count ? (int32_t)number : JN_MODEL_NONE;
}

int32_t jn_node_named(const jn_model_data *model, const char *name) {
    for (uint32_t i = 0; i < model->node_count; i++) {
        if (strcmp(model->nodes[i].name, name) == 0) return (int32_t)i;
    }
    return JN_MODEL_NONE;
}

const jn_model_clip *jn_clip_named(const jn_model_data *model, const char *name) {
    for (uint32_t i = 0; name[0] && i < model->clip_count; i++) {
        if (strcmp(model->clips[i].name, name) == 0) return &model->clips[i];
    }
    int32_t number = jn_numbered_name(name, model->clip_count);
    return number == JN_MODEL_NONE ? NULL : &model->clips[number];
}

static int lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool contains(const char *text, const char *part) {
    for (; *text; text++) {
        size_t same = 0;
        while (part[same] && lower_case(text[same]) == lower_case(part[same]))
            same++;
        if (!part[same]) return true;
    }
    return false;
}

typedef const char *NameAt(const jn_model_data *model, uint32_t index);

/// A likely misspelling; or else the shortest name that holds `name`, as "Running_A" holds "run".
static const char *nearest_name(const jn_model_data *model, NameAt *name_at, uint32_t count,
                                const char *name) {
    const char *misspelt = NULL;
    const char *longer = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const char *each = name_at(model, i);
        if (!each[0]) continue;
        const char *const rivals[] = {misspelt ? misspelt : each, each};
        misspelt = jn_nearest_word(name, rivals, 2);
        if (contains(each, name) && (!longer || strlen(each) < strlen(longer))) longer = each;
    }
    return misspelt ? misspelt : longer;
}

static void report_unknown(jn_scene *scene, const jn_asset_data *asset, const char *kind,
                           const char *name, NameAt *name_at, uint32_t count) {
    enum { MOST_BYTES = 300 };
    const jn_model_data *model = jn_model_data_of(asset);
    jn_string known = {0};
    uint32_t listed = 0;
    for (; listed < count && known.bytes.count < MOST_BYTES; listed++) {
        const char *each = name_at(model, listed);
        jn_append(&known, "%s%.95s", listed ? ", " : "", each);
        if (!each[0]) jn_append(&known, "%u", listed);
    }
    if (listed < count) jn_append(&known, " and %u more", count - listed);
    const char *nearest = nearest_name(model, name_at, count, name);
    if (nearest) jn_append(&known, "; did you mean \"%.95s\"?", nearest);
    jn_fail(scene, JN_ERR_UNKNOWN_NAME, "%.200s has no %s \"%.95s\"; it has: %s", asset->path, kind,
            name, count ? jn_string_text(&known) : "none");
    jn_string_free(&known);
}

static const char *node_name(const jn_model_data *model, uint32_t index) {
    return model->nodes[index].name;
}

static const char *clip_name(const jn_model_data *model, uint32_t index) {
    return model->clips[index].name;
}

void jn_report_unknown_node(jn_scene *scene, const jn_asset_data *asset, const char *kind,
                            const char *name) {
    report_unknown(scene, asset, kind, name, node_name, jn_model_data_of(asset)->node_count);
}

void jn_report_unknown_clip(jn_scene *scene, const jn_asset_data *asset, const char *name) {
    report_unknown(scene, asset, "clip", name, clip_name, jn_model_data_of(asset)->clip_count);
}
