/// Materials, textures, images and lights.
#include "fixture.h"

#include "assets/blocks.h"
#include "assets/model.h"

TEST(a_bare_material_has_the_defaults) {
    jn_model_data *model = decode(&(Fixture){0}, "'materials':[{}]");
    const jn_model_material *material = model->materials;
    assert_string_equal(material->name, "");
    assert_close(material->base_color.w, 1);
    assert_close(material->metallic, 1);
    assert_close(material->roughness, 1);
    assert_vec3(material->emissive, 0, 0, 0);
    assert_close(material->emissive_strength, 1);
    assert_close(material->alpha_cutoff, 0.5);
    assert_int_equal(material->alpha, JN_MODEL_OPAQUE);
    assert_false(material->unlit || material->double_sided);
    assert_int_equal(material->normal_texture.image, JN_MODEL_NONE);
    jn_model_destroy(model);
}

TEST(factors_and_extensions_are_read) {
    jn_model_data *model = decode(
        &(Fixture){0},
        "'materials':[{'alphaMode':'BLEND'},{'pbrMetallicRoughness':{'baseColorFactor':"
        "[0.1,0.2,0.3,0.4],'metallicFactor':0,'roughnessFactor':0.7},'emissiveFactor':[1,0.5,0],"
        "'alphaMode':'MASK','alphaCutoff':0.25,'doubleSided':true,'extensions':{'VENDOR_gloss':{},"
        "'KHR_materials_unlit':{},'KHR_materials_emissive_strength':{'emissiveStrength':8}}}]");
    const jn_model_material *material = &model->materials[1];
    assert_int_equal(model->materials[0].alpha, JN_MODEL_BLEND);
    assert_close(material->base_color.z, 0.3);
    assert_close(material->metallic, 0);
    assert_close(material->roughness, 0.7);
    assert_vec3(material->emissive, 1, 0.5, 0);
    assert_close(material->emissive_strength, 8);
    assert_int_equal(material->alpha, JN_MODEL_MASK);
    assert_close(material->alpha_cutoff, 0.25);
    assert_true(material->unlit && material->double_sided);
    jn_model_destroy(model);
}

TEST(an_unlit_material_is_drawn_without_its_emission) {
    Fixture fixture = {0};
    jn_model_asset model = {
        .data =
            decode(&fixture, "'materials':[{'emissiveFactor':[1,1,1]},"
                             "{'emissiveFactor':[1,1,1],'extensions':{'KHR_materials_unlit':{}}}],"
                             "'meshes':[{'primitives':[{'attributes':{},'material':0},"
                             "{'attributes':{},'material':1}]}]")};
    assert_null(jn_build_model_parts(&model, 1));
    assert_close(model.parts[0][0].material.emission.g, 1);
    assert_close(model.parts[0][1].material.emission.g, 0);
    jn_blocks_free(model.memory_);
    jn_model_destroy(model.data);
}

TEST(textures_carry_their_image_sampler_and_transform) {
    Fixture fixture = {0};
    add_view(&fixture, "\xff\xd8\xff\xe0!", 5, 0);
    jn_model_data *model = decode(
        &fixture,
        "'images':[{'bufferView':0,'mimeType':'image/png'},{'uri':'data:;base64,iVBORw0KGgo='}],"
        "'samplers':[{'magFilter':9728,'minFilter':9986,'wrapS':33648,'wrapT':33071},"
        "{'minFilter':9729},{'minFilter':9985}],"
        "'textures':[{'source':1,'sampler':0},{'source':0,'sampler':1},{'source':0,'sampler':2}],"
        "'materials':[{'normalTexture':{'index':0,'scale':2,'extensions':{'KHR_texture_transform':"
        "{'rotation':1.5707963,'scale':[2,3],'offset':[4,5],'texCoord':1}}},"
        "'occlusionTexture':{'index':1,'texCoord':1,'strength':0.5},"
        "'emissiveTexture':{'index':1,'texCoord':2},"
        "'pbrMetallicRoughness':{'metallicRoughnessTexture':{'index':2}}}]");
    assert_int_equal(model->images[0].type, JN_MODEL_JPEG);
    assert_int_equal(model->images[0].size, 5);
    assert_int_equal(model->images[0].bytes[4], '!');
    assert_int_equal(model->images[1].type, JN_MODEL_PNG);

    const jn_model_material *material = model->materials;
    const jn_model_texture *normal = &material->normal_texture;
    const jn_sampler expected = {JN_FILTER_NEAREST, JN_FILTER_NEAREST, JN_FILTER_SMOOTH,
                                 JN_WRAP_MIRROR, JN_WRAP_CLAMP};
    assert_memory_equal(&normal->sampler, &expected, sizeof expected);
    assert_int_equal(normal->image, 1);
    assert_int_equal(normal->uv_set, 1);
    assert_close(normal->u_axis.x, 0);
    assert_close(normal->u_axis.y, -2);
    assert_close(normal->v_axis.x, 3);
    assert_close(normal->offset.y, 5);
    assert_close(material->normal_scale, 2);
    assert_close(material->occlusion_strength, 0.5);
    assert_int_equal(material->occlusion_texture.uv_set, 1);
    assert_int_equal(material->occlusion_texture.sampler.between_mipmaps, JN_FILTER_NO_MIPMAPS);
    assert_int_equal(material->metallic_roughness_texture.sampler.between_mipmaps,
                     JN_FILTER_NEAREST);
    assert_int_equal(material->emissive_texture.image, JN_MODEL_NONE);
    jn_model_destroy(model);
}

TEST(nodes_carry_lights) {
    jn_model_data *model = decode(
        &(Fixture){0}, "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'directional'},"
                       "{'type':'point'},{'type':'spot','color':[1,0,0.5],'intensity':40,'range':9,"
                       "'spot':{'innerConeAngle':0.2}}]}},"
                       "'nodes':[{},{'extensions':{'KHR_lights_punctual':{'light':2}}}]");
    assert_int_equal(model->lights[0].type, JN_MODEL_DIRECTIONAL_LIGHT);
    assert_int_equal(model->lights[1].type, JN_MODEL_POINT_LIGHT);
    assert_int_equal(model->nodes[0].light, JN_MODEL_NONE);
    const jn_model_light *spot = &model->lights[model->nodes[1].light];
    assert_int_equal(spot->type, JN_MODEL_SPOT_LIGHT);
    assert_vec3(spot->color, 1, 0, 0.5);
    assert_close(spot->intensity, 40);
    assert_close(spot->range, 9);
    assert_close(spot->inner_angle, 0.2);
    assert_close(spot->outer_angle, 0.785398);
    jn_model_destroy(model);
}

/// Decodes a sun and a lamp from that generator, and checks what becomes of their intensities.
static void expect_intensities(const char *generator, double sun, double lamp, double divisor) {
    Text json = {0};
    append(&json,
           "{'asset':{'version':'2.0','generator':%s},'extensions':{'KHR_lights_punctual':"
           "{'lights':[{'type':'directional','intensity':%g},{'type':'point','intensity':%g}]}}}",
           generator, sun, lamp);
    jn_gltf_error error;
    jn_model_data *model = try_decode(json.bytes, json.size, &error);
    assert_string_equal(error.message, "");
    assert_close(model->lights[0].intensity, sun / divisor);
    assert_close(model->lights[1].intensity, lamp / divisor);
    jn_model_destroy(model);
}

TEST(blenders_lumens_become_its_watts_again) {
    const char *blender = "'Khronos glTF Blender I/O v4.2.57'";
    // A sun of strength 1 and a lamp of 1000 W, as "Standard" and as "Unitless" export them.
    expect_intensities(blender, 683, 54351.4, 683);
    expect_intensities(blender, 1, 79.5775, 1);
    // One bright light gives the mode away for a dim one.
    expect_intensities(blender, 683, 54, 683);
    expect_intensities(blender, 7, 543, 683);
    expect_intensities("'Another tool'", 683, 54351, 1);
    expect_intensities("7", 683, 54351, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bare_material_has_the_defaults),
        cmocka_unit_test(factors_and_extensions_are_read),
        cmocka_unit_test(an_unlit_material_is_drawn_without_its_emission),
        cmocka_unit_test(textures_carry_their_image_sampler_and_transform),
        cmocka_unit_test(nodes_carry_lights),
        cmocka_unit_test(blenders_lumens_become_its_watts_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
