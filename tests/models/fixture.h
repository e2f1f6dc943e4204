/// Writes small models in memory. JSON is written with 'single quotes', which become double ones.
#ifndef JOUNCE_TESTS_MODELS_FIXTURE_H
#define JOUNCE_TESTS_MODELS_FIXTURE_H

#include "assets/gltf.h"
#include "sim/pose/pose.h"

#include <jounce/macros.h>

#include <cmocka.h>
#include <math.h>
#include <string.h>

#define TEST(name) static void name(JN_MAYBE_UNUSED_ void **state)
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define assert_close(actual, expected) assert_double_equal(actual, expected, 1e-5)
#define assert_vec3(actual, ex, ey, ez) \
    do {                                \
        jn_vec3 found_ = (actual);      \
        assert_close(found_.x, ex);     \
        assert_close(found_.y, ey);     \
        assert_close(found_.z, ez);     \
    } while (0)

enum { BYTE = 5120, UBYTE, SHORT, USHORT, UINT = 5125, FLOAT };
enum { TEXT_SIZE = 8192 };

/// Views and accessors are numbered in the order in which they are added.
typedef struct Fixture {
    char views[TEXT_SIZE];
    char accessors[TEXT_SIZE];
    uint8_t buffer[TEXT_SIZE];
    size_t buffer_size;
    int view_count;
} Fixture;

/// Starts as all zeros and only grows, so it always ends in one.
typedef struct Text {
    char bytes[2 * TEXT_SIZE];
    size_t size;
} Text;

void append(Text *text, const char *format, ...) JN_PRINTF_(2);
/// Replaces the first `old`, which must be there.
void replace(Text *text, const char *old, const char *replacement);

void add_view(Fixture *fixture, const void *bytes, size_t size, int stride);
void add_accessor(Fixture *fixture, const char *json);
/// A view and an accessor of all of it.
void add_array(Fixture *fixture, int component_type, bool normalized, const char *shape,
               const void *bytes, size_t size);

#define VALUES(Type, ...) (const Type[]){__VA_ARGS__}, sizeof((const Type[]){__VA_ARGS__})
#define add_floats(fixture, shape, ...) \
    add_array(fixture, FLOAT, false, shape, VALUES(float, __VA_ARGS__))

/// The fixture's JSON, followed by the top-level members in `body`.
Text to_json(const Fixture *fixture, const char *body);
Text to_glb(const Fixture *fixture, const Text *json);

/// Decodes an exact copy on the heap, so that a sanitizer sees any read past its end.
jn_model_data *try_decode(const void *bytes, size_t size, jn_gltf_error *error);
/// As a GLB, which must be accepted.
jn_model_data *decode(const Fixture *fixture, const char *body);

/// Adds the data of a model that has some of everything, and returns its JSON.
Text write_full_model(Fixture *fixture);

void assert_says(const jn_gltf_error *error, const char *expected);

#endif
