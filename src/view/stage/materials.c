/// From a Mesh's fields to the material of its batch.
#include "base/mix.h"
#include "sim/loads/assets.h"
#include "view/stage/stage.h"

const jn_image *jn_image_of(const jn_sim *sim, jn_asset image) {
    const jn_asset_data *asset = jn_find_asset(sim, image);
    if (!asset || !asset->ended) return NULL;
    return asset->data ? asset->data : jn_placeholder_image();
}

jn_render_function jn_function_of(const jn_sim *sim, jn_asset surface) {
    const jn_asset_data *asset = jn_find_asset(sim, surface);
    if (!asset || !asset->ended) return (jn_render_function){0};
    return (jn_render_function){asset->digest, asset->path, asset->data};
}

static jn_render_map map_of(const jn_sim *sim, jn_asset image, bool pixelated) {
    return (jn_render_map){
        .image = jn_image_of(sim, image),
        .sampler.magnify = pixelated ? JN_FILTER_NEAREST : JN_FILTER_SMOOTH,
        .u_axis = {1, 0},
        .v_axis = {0, 1},
        .strength = 1,
    };
}

static jn_render_material make_material(const jn_sim *sim, const jn_material_key *key) {
    jn_render_material material = {
        .maps[JN_COLOR_MAP] = map_of(sim, key->texture, key->pixelated),
        .maps[JN_NORMAL_MAP] = map_of(sim, key->normal_map, key->pixelated),
        .function = jn_function_of(sim, key->surface),
        .vertex_function = jn_function_of(sim, key->vertex),
        .cutoff = 0.5f,
        .jelly = key->jelly,
        .unlit = key->unlit,
        .two_sided = key->two_sided,
    };
    const jn_image *texture = material.maps[JN_COLOR_MAP].image;
    if (texture && texture->has_alpha) material.alpha = JN_ALPHA_BLENDS;
    if (key->cut_out) material.alpha = JN_ALPHA_CUTS;
    return material;
}

bool jn_material_of_mesh(jn_scene *scene, const jn_mesh *mesh,
                         const jn_render_material **material) {
    jn_world_stage *world = &jn_stage_of(scene)->world;
    jn_material_key key = {
        mesh->texture, mesh->normal_map, mesh->surface, mesh->vertex,    mesh->pixelated,
        mesh->cut_out, mesh->jelly,      mesh->unlit,   mesh->two_sided, {0}};
    uint64_t words[sizeof key / sizeof(uint64_t)];
    memcpy(words, &key, sizeof words);
    uint64_t digest = 0;
    for (size_t i = 0; i < JN_LENGTH(words); i++)
        digest = jn_mix_quickly(digest, words[i]);
    uint32_t known = jn_map_get(&world->material_by_digest, digest);
    if (known && memcmp(&world->materials.items[known - 1].key, &key, sizeof key) == 0) {
        *material = world->materials.items[known - 1].material;
        return true;
    }
    jn_render_material *made = jn_scratch(jn_stage_of(scene), sizeof *made);
    if (!made) return false;
    *made = make_material(&scene->sim, &key);
    *material = made;
    if (!JN_PUSH(&world->materials, (jn_known_material){key, made})) return false;
    return jn_map_set(&world->material_by_digest, digest, world->materials.count);
}
