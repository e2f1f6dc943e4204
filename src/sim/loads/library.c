/// The assets that a scene has asked for, sorted by handle.
#include "base/mix.h"
#include "sim/loads/assets.h"
#include "sim/world/check.h"

#include <stdlib.h>
#include <string.h>

static const char *const kind_names[] = {
    [JN_DATA_ASSET] = "a data file", [JN_SURFACE_ASSET] = "a shader function",
    [JN_MODEL_ASSET] = "a model",    [JN_IMAGE_ASSET] = "an image",
    [JN_FONT_ASSET] = "a font",      [JN_SOUND_ASSET] = "a sound",
};

static jn_asset_kind kind_of(const char *path) {
    static const struct {
        const char *ending;
        jn_asset_kind kind;
    } kinds[] = {
        {".glb", JN_MODEL_ASSET},    {".gltf", JN_MODEL_ASSET}, {".png", JN_IMAGE_ASSET},
        {".jpg", JN_IMAGE_ASSET},    {".jpeg", JN_IMAGE_ASSET}, {".ttf", JN_FONT_ASSET},
        {".otf", JN_FONT_ASSET},     {".wav", JN_SOUND_ASSET},  {".ogg", JN_SOUND_ASSET},
        {".glsl", JN_SURFACE_ASSET}, {".hdr", JN_IMAGE_ASSET},  {".webp", JN_IMAGE_ASSET},
        {".ktx2", JN_IMAGE_ASSET},   {".woff2", JN_FONT_ASSET}, {".mp3", JN_SOUND_ASSET},
    };
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < JN_LENGTH(kinds); i++) {
        if (jn_word_is(ending, kinds[i].ending)) return kinds[i].kind;
    }
    return JN_DATA_ASSET;
}

static uint64_t key_of(jn_asset asset) {
    return (uint64_t)asset.rest_ << 32 | asset.id;
}

static jn_asset handle_of(const char *name) {
    uint64_t digest = jn_scramble(jn_mix_bytes(0, name, strlen(name)));
    return (jn_asset){(uint32_t)digest | 1, (uint32_t)(digest >> 32)};
}

/// The asset's index, or the index at which to insert it.
static uint32_t place_of(const jn_asset_list *list, jn_asset asset) {
    uint32_t low = 0;
    uint32_t high = list->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (key_of(list->items[middle]->handle) < key_of(asset)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static jn_asset_data *find_in(const jn_asset_list *list, jn_asset asset) {
    uint32_t place = place_of(list, asset);
    bool found = place < list->count && key_of(list->items[place]->handle) == key_of(asset);
    return found ? list->items[place] : NULL;
}

jn_asset_data *jn_find_asset(const jn_sim *sim, jn_asset asset) {
    return asset.id ? find_in(&jn_loads_of(sim)->assets, asset) : NULL;
}

bool jn_check_asset(jn_scene *scene, const char *name, jn_asset asset, jn_asset_kind kind) {
    if (asset.id == 0) return true;
    const jn_asset_data *loaded = jn_find_asset(&scene->sim, asset);
    if (!loaded) {
        return jn_fail(scene, JN_ERR_STALE_HANDLE, "%s must come from jn_load, in this scene",
                       name);
    }
    if (loaded->kind == kind) return true;
    return jn_fail(scene, JN_ERR_BAD_VALUE, "%s must be %s, but %s is %s", name, kind_names[kind],
                   loaded->path, kind_names[loaded->kind]);
}

static jn_asset_data *create_asset(const char *name, jn_asset handle, jn_asset_kind kind) {
    size_t size = strlen(name) + 1;
    jn_asset_data *asset = calloc(1, sizeof *asset + size);
    if (!asset) return NULL;
    asset->handle = handle;
    asset->kind = kind;
    const char *slash = strrchr(name, '/');
    const char *file = slash ? slash + 1 : name;
    asset->hashed_as = kind == JN_MODEL_ASSET ? jn_mix_bytes(0, file, strlen(file)) : kind + 1;
    memcpy(asset->path, name, size);
    return asset;
}

jn_asset_data *jn_open_asset(jn_scene *scene, const char *name, jn_asset_kind kind) {
    jn_loads *loads = jn_use_subsystem(scene, &jn_loads_subsystem);
    if (!loads) return NULL;
    jn_asset_list *list = &loads->assets;
    jn_asset handle = handle_of(name);
    jn_asset_data *asset = find_in(list, handle);
    if (asset) return asset;
    if (list->count == JN_MAX_ASSETS) {
        jn_fail(scene, JN_ERR_LIMIT, "a scene may ask for %d assets", JN_MAX_ASSETS);
        return NULL;
    }
    if (JN_MAKE_ROOM(list)) {
        asset = find_in(&scene->last_scenes_assets, handle);
        if (!asset) asset = find_in(&scene->rolled_back_assets, handle);
        if (!asset) asset = create_asset(name, handle, kind);
    }
    if (!asset) {
        jn_fail_memory(scene);
        return NULL;
    }
    asset->references++;
    uint32_t place = place_of(list, handle);
    for (uint32_t i = list->count++; i > place; i--)
        list->items[i] = list->items[i - 1];
    list->items[place] = asset;
    loads->files_may_be_pending |= !asset->ended;
    return asset;
}

void jn_release_asset(jn_asset_data *asset) {
    if (!asset || --asset->references > 0) return;
    if (asset->data) asset->destroy(asset->data);
    free(asset->awaited);
    free(asset);
}

void jn_release_assets(jn_asset_list *list) {
    for (uint32_t i = 0; i < list->count; i++)
        jn_release_asset(list->items[i]);
    JN_FREE(list);
}

jn_asset_list jn_take_assets(jn_sim *sim) {
    jn_loads *loads = jn_find_subsystem(sim, &jn_loads_subsystem);
    if (!loads) return (jn_asset_list){0};
    jn_asset_list taken = loads->assets;
    loads->assets = (jn_asset_list){0};
    return taken;
}

static bool unshare_assets(void *member) {
    jn_asset_list *list = member;
    bool whole = jn_unshare_list(&list->any, sizeof(jn_asset_data *));
    for (uint32_t i = 0; i < list->count; i++)
        list->items[i]->references++;
    return whole;
}

static void release_assets(void *member) {
    jn_release_assets(member);
}

static size_t assets_bytes(const void *member) {
    return ((const jn_array *)member)->capacity * sizeof(jn_asset_data *);
}

/// `present` adds to the list too, so it is not visited.
const jn_member_ops jn_assets_ops = {jn_visit_nothing, unshare_assets, release_assets,
                                     assets_bytes};

/// Spells a path one way: with `/` between its parts, and no empty or `.` ones.
static bool tidy_path(jn_scene *scene, const char *path, char tidy[JN_MAX_PATH_BYTES + 1]) {
    size_t size = 0;
    if (path && strlen(path) > JN_MAX_PATH_BYTES) {
        return jn_fail(scene, JN_ERR_LIMIT, "a path may have %d bytes", JN_MAX_PATH_BYTES);
    }
    for (const char *next = path; next && *next;) {
        size_t length = strcspn(next, "/\\");
        if (length > 1 || (length == 1 && next[0] != '.')) {
            if (size > 0) tidy[size++] = '/';
            memcpy(tidy + size, next, length);
            size += length;
        }
        next += length + (next[length] != 0);
    }
    tidy[size] = 0;
    if (size > 0) return true;
    return jn_fail(scene, JN_ERR_BAD_VALUE, "the path is empty");
}

jn_asset jn_load(jn_scene *scene, const char *path) {
    char tidy[JN_MAX_PATH_BYTES + 1] = "";
    jn_begin_call(scene, "jn_load");
    if (!tidy_path(scene, path, tidy)) return (jn_asset){0};
    if (kind_of(tidy) == JN_DATA_ASSET) {
        jn_fail(scene, JN_ERR_BAD_VALUE,
                "%.500s is not a .glb, .gltf, .png, .jpg, .webp, .ktx2, .hdr, .ttf, .otf, .woff2, "
                ".wav, .ogg, .mp3 or .glsl file; convert it, or read it with jn_read_asset",
                tidy);
        return (jn_asset){0};
    }
    const jn_asset_data *asset = jn_open_asset(scene, tidy, kind_of(tidy));
    return asset ? asset->handle : (jn_asset){0};
}

/// Files with these endings can be loaded or read. The build keeps the bytes to read, unconverted,
/// under the path after a slash.
static bool is_readable_too(const char *ending) {
    static const char *const endings[] = {".hdr", ".webp", ".ktx2", ".woff2", ".mp3"};
    for (size_t i = 0; ending && i < JN_LENGTH(endings); i++) {
        if (jn_word_is(ending, endings[i])) return true;
    }
    return false;
}

jn_file jn_read_asset(jn_scene *scene, const char *path) {
    const jn_file nothing = {"", "", 0};
    char after_slash[JN_MAX_PATH_BYTES + 2] = "/";
    char *tidy = after_slash + 1;
    jn_begin_call(scene, "jn_read_asset");
    if (!tidy_path(scene, path, tidy)) return nothing;
    const char *ending = strrchr(tidy, '.');
    bool is_copy = is_readable_too(ending);
    if (!is_copy && (kind_of(tidy) != JN_DATA_ASSET || (ending && jn_word_is(ending, ".bin")))) {
        jn_fail(scene, JN_ERR_BAD_VALUE,
                "%.500s is not built into the program, since its ending is one for jn_load or for "
                "a model's buffers",
                tidy);
        return nothing;
    }
    jn_asset_data *asset = jn_open_asset(scene, is_copy ? after_slash : tidy, JN_DATA_ASSET);
    if (!asset || !jn_try_to_load(scene, asset)) return nothing;
    return (jn_file){asset->path + is_copy, asset->data ? asset->data : "", asset->size};
}
