// Radiance HDR files: whole, cut short and damaged.
#include "support.h"

#include "assets/image.h"

#include <stdlib.h>

#define HEADER "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n"

/// A row of eight pixels as runs, and the same written out. Red is 4, and green rises by 1/32.
static const char two_rows[] = HEADER "-Y 2 +X 8\n"
                                      "\2\2\0\10\210\200\10\0\1\2\3\4\5\6\7\210\0\210\203"
                                      "\200\0\0\203\200\1\0\203\200\2\0\203\200\3\0\203"
                                      "\200\4\0\203\200\5\0\203\200\6\0\203\200\7\0\203";
enum { SIZE = sizeof two_rows - 1 };

static jn_decoding job;

static jn_image *decode(const char *bytes, size_t size) {
    job = (jn_decoding){.bytes = memcpy(malloc(size + 1), bytes, size), .size = size};
    jn_image *image = jn_hdr_decoder.decode(&job);
    free(job.bytes);
    assert_true(image || job.problem[0]);
    return image;
}

static double channel(uint32_t packed, int index) {
    return (packed >> 9 * index & 511) * (double)(1U << (packed >> 27)) / (1 << 24);
}

TEST(runs_and_plain_rows_give_the_same_light) {
    jn_image *image = decode(two_rows, SIZE);
    assert_int_equal(image->width * image->height, 16);
    for (int i = 0; i < 16; i++) {
        assert_near(channel(image->radiance[i], 0), 4, 0);
        assert_near(channel(image->radiance[i], 1), i % 8 / 32.0, 0);
    }
    assert_int_equal(image->pixels[0], 255);
    jn_hdr_decoder.destroy(image);
}

TEST(every_cut_is_refused_and_no_changed_byte_does_harm) {
    for (size_t size = 0; size < SIZE; size++)
        assert_null(decode(two_rows, size));
    for (size_t i = 0; i < (size_t)SIZE * 256; i++) {
        char changed[SIZE];
        memcpy(changed, two_rows, SIZE);
        changed[i / 256] = (char)(i % 256);
        jn_image *image = decode(changed, SIZE);
        if (image) jn_hdr_decoder.destroy(image);
    }
}

TEST(headers_are_read_or_their_faults_named) {
    const char *const cases[][2] = {
        {"#?RGBE\r\nEXPOSURE=1\r\n\r\n-Y 1  +X 1\r\nabcd", ""},
        {"\x89PNG", "not a Radiance HDR"},
        {HEADER "+Y 1 +X 1\nabcd", "-Y HEIGHT +X WIDTH"},
        {HEADER "-Y 99999999999999999999 +X 1\nabcd", "larger than 8192 x 4096"},
        {"#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\nabcd", "XYZ"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        jn_image *image = decode(cases[i][0], strlen(cases[i][0]));
        assert_int_equal(image != NULL, i == 0);
        assert_contains(job.problem, cases[i][1]);
        if (image) jn_hdr_decoder.destroy(image);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_and_plain_rows_give_the_same_light),
        cmocka_unit_test(every_cut_is_refused_and_no_changed_byte_does_harm),
        cmocka_unit_test(headers_are_read_or_their_faults_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
