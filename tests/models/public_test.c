/// Holds the models in the folder $JOUNCE_GLTF_DIR against the expected.json beside them.
/// They are read from CONVERTED_DIR, where convert_public.sh has put them as a game's build would.
#include "fixture.h"

#include "assets/gltf/decoder.h"
#include "model_files.h"

#include <stdio.h>
#include <stdlib.h>

enum { SKIPPED = 77, MAX_EXPECTED_BYTES = 1 << 22 };

static const double tolerance = 1e-4;

typedef struct Tally {
    int matched, poses;
    double worst;
} Tally;

static double coordinate(const jn_json *box, const char *corner, int axis) {
    return jn_json_member(box, corner)->items[axis].number;
}

static void check_bounds(Tally *tally, const char *name, const jn_pose *pose, const jn_json *box) {
    jn_pose_extent extent = jn_pose_measure(pose, pose->model->default_scene);
    assert_false(extent.overflowed);
    const double min[] = {extent.min.x, extent.min.y, extent.min.z};
    const double max[] = {extent.max.x, extent.max.y, extent.max.z};
    double diagonal = 0;
    double error = 0;
    for (int axis = 0; axis < 3; axis++) {
        diagonal = hypot(diagonal, coordinate(box, "max", axis) - coordinate(box, "min", axis));
        error = fmax(error, fabs(min[axis] - coordinate(box, "min", axis)));
        error = fmax(error, fabs(max[axis] - coordinate(box, "max", axis)));
    }
    if (error > tolerance * diagonal) {
        fail_msg("%s: %s is off by %g of its diagonal", name, box->key, error / diagonal);
    }
    tally->worst = fmax(tally->worst, error / diagonal);
    tally->poses++;
}

static void check_model(Tally *tally, const jn_model_data *model, const jn_json *entry) {
    const jn_json *requirements = jn_json_member(entry, "requires");
    assert_int_equal(model->required_extension_count, requirements->count);
    for (uint32_t i = 0; i < requirements->count; i++)
        assert_string_equal(model->required_extensions[i], requirements->items[i].text);
    for (uint32_t i = 0; i < model->image_count; i++)
        assert_int_not_equal(model->images[i].type, JN_MODEL_UNKNOWN_IMAGE);

    jn_pose *pose = jn_pose_create(model);
    assert_int_equal(jn_pose_measure(pose, model->default_scene).triangles,
                     (uint32_t)jn_json_member(entry, "triangles")->number);
    check_bounds(tally, entry->key, pose, jn_json_member(entry, "bounds"));
    const jn_json *animations = jn_json_member(entry, "animations");
    assert_int_equal(model->clip_count, animations->count);
    for (uint32_t i = 0; i < animations->count; i++) {
        const jn_json *animation = &animations->items[i];
        const jn_model_clip *clip = &model->clips[i];
        assert_string_equal(clip->name, jn_json_member(animation, "name")->text);
        assert_close(clip->duration, jn_json_member(animation, "duration")->number);
        jn_pose_reset(pose);
        jn_pose_sample(pose, clip, 0.4f * clip->duration);
        jn_pose_update(pose);
        check_bounds(tally, entry->key, pose, jn_json_member(animation, "bounds_at_40_percent"));
    }
    jn_pose_destroy(pose);
}

static void check_entry(Tally *tally, const jn_json *entry) {
    print_message("%s\n", entry->key);
    char path[TEXT_SIZE];
    snprintf(path, sizeof path, "%s/%s", CONVERTED_DIR, entry->key);
    jn_gltf_error error;
    jn_model_data *model = load_model(path, NULL, &error);
    if (model) {
        check_model(tally, model, entry);
        tally->matched++;
    } else {
        fail_msg("%s", error.message);
    }
    jn_model_destroy(model);
}

static jn_gltf_bytes read_answers(const char *path) {
    static uint8_t bytes[MAX_EXPECTED_BYTES];
    FILE *file = fopen(path, "rb");
    if (!file) return (jn_gltf_bytes){0};
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return (jn_gltf_bytes){bytes, size};
}

TEST(every_model_matches_at_rest_and_posed) {
    Tally tally = {0};
    char path[TEXT_SIZE];
    snprintf(path, sizeof path, "%s/expected.json", (const char *)*state);
    jn_gltf_bytes text = read_answers(path);
    if (text.size == 0) fail_msg("cannot read %s", path);
    jn_gltf_error error = {0};
    jn_gltf reader = {.source = &(jn_gltf_source){.path = path},
                      .error = &error,
                      .memory_limit = JN_GLTF_DEFAULT_MEMORY_BYTES};
    const jn_json *entries = jn_gltf_parse_json(&reader, text);
    assert_string_equal(error.message, "");
    for (uint32_t i = 0; i < entries->count; i++)
        check_entry(&tally, &entries->items[i]);
    jn_blocks_free(reader.scratch);
    print_message("%d matched, in %d poses, within %.2g of their diagonals\n", tally.matched,
                  tally.poses, tally.worst);
    assert_true(tally.matched > 0);
}

int main(void) {
    char *folder = getenv("JOUNCE_GLTF_DIR");
    if (!folder || !folder[0]) {
        puts("Skipped: set JOUNCE_GLTF_DIR to a folder of models with an expected.json.");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(every_model_matches_at_rest_and_posed, folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
