// A model is decoded, animated, made into a collider and drawn, as a game would.
#include "fuzz.h"

#include <jounce/test.h>

#include "adapters/files/files.h"
#include "assets/model.h"
#include "sim/world/scene.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const jn_decoder_choice decoders[] = {{".glb", &jn_model_decoder}, {0}};
    static const jn_scene_def scenes[] = {{.name = "empty"}, {0}};
    static const jn_game game = {.name = "fuzz", .scenes = scenes};
    const jn_bundled_file files[] = {{"model.glb", bytes, size}, {0}};
    const jn_bundle bundle = {"", files, decoders};
    jn_scene *scene = jn_test_start(&game, .physics = jn_fake_physics, .quiet = true);
    scene->host.files = jn_bundle_files(&bundle);

    jn_asset asset = jn_load(scene, "model.glb");
    jn_object object = jn_spawn(scene);
    jn_add(scene, object, jn_model, .asset = asset);
    jn_add(scene, object, jn_animator, .clip = "0", .time = 0.3f);
    jn_add(scene, jn_spawn(scene, .parent = object), jn_attachment, .bone = "head");
    jn_add_collider(scene, object, .shape = JN_HULL, .geometry = jn_model_geometry(scene, asset));
    jn_test_advance(scene, JN_DT);
    jn_play_clip(scene, object, .clip = "1");
    jn_test_advance(scene, JN_DT);
    jn_test_draw(scene);
    jn_test_stop(scene);
    return 0;
}
