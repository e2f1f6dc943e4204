#include "assets/image.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// The largest allocation that stb may make, whatever sizes a file states.
static const size_t largest_block = (size_t)JN_IMAGE_MAX_PIXELS * 9;

static void *resize_block(void *block, size_t size) {
    return size <= largest_block ? realloc(block, size ? size : 1) : NULL;
}

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_HDR
#define STBI_NO_SIMD
#define STBI_FAILURE_USERMSG
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MALLOC(size) resize_block(NULL, size)
#define STBI_REALLOC(block, size) resize_block(block, size)
#define STBI_FREE(block) free(block)
#include <stb_image.h>

static bool starts_with(const uint8_t *bytes, size_t size, const char *mark) {
    return size >= strlen(mark) && memcmp(bytes, mark, strlen(mark)) == 0;
}

static bool has_alpha(const uint8_t *pixels, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (pixels[4 * i + 3] != 255) return true;
    }
    return false;
}

static bool refuse(char problem[JN_PROBLEM_SIZE], const char *cause) {
    snprintf(problem, JN_PROBLEM_SIZE, "%s", cause);
    return false;
}

static bool refuse_damage(char problem[JN_PROBLEM_SIZE]) {
    // stb does not always say that it was an allocation that failed.
    if (errno == ENOMEM) return refuse(problem, "there is not enough memory");
    const char *reason = stbi_failure_reason();
    snprintf(problem, JN_PROBLEM_SIZE, "the image is damaged or cut short (%s)",
             reason ? reason : "no cause given");
    return false;
}

bool jn_decode_image(const void *bytes, size_t size, size_t most_pixels, jn_image *image,
                     char problem[JN_PROBLEM_SIZE]) {
    if (size > JN_IMAGE_MAX_FILE_BYTES) return refuse(problem, "the image's file is too large");
    if (!starts_with(bytes, size, "\x89PNG") && !starts_with(bytes, size, "\xff\xd8\xff")) {
        return refuse(problem, "this is neither a PNG nor a JPEG image; convert it to one");
    }
    int width = 0;
    int height = 0;
    errno = 0;
    if (!stbi_info_from_memory(bytes, (int)size, &width, &height, NULL)) {
        return refuse_damage(problem);
    }
    if (width > JN_IMAGE_MAX_SIDE || height > JN_IMAGE_MAX_SIDE ||
        (size_t)width * (size_t)height > most_pixels) {
        snprintf(problem, JN_PROBLEM_SIZE,
                 "the image is %d x %d, but the limit is %d on a side, and there is room for %zu "
                 "pixels; make it smaller",
                 width, height, JN_IMAGE_MAX_SIDE, most_pixels);
        return false;
    }
    uint8_t *pixels = stbi_load_from_memory(bytes, (int)size, &width, &height, NULL, 4);
    if (!pixels) return refuse_damage(problem);
    *image = (jn_image){.pixels = pixels,
                        .width = width,
                        .height = height,
                        .has_alpha = has_alpha(pixels, (size_t)width * (size_t)height)};
    return true;
}

void jn_free_image(const jn_image *image) {
    free((void *)image->pixels);
}

static void *decode(jn_decoding *job) {
    jn_image *image = malloc(sizeof *image);
    if (!image) refuse(job->problem, "there is not enough memory");
    if (!image ||
        !jn_decode_image(job->bytes, job->size, JN_IMAGE_MAX_PIXELS, image, job->problem)) {
        free(image);
        return NULL;
    }
    image->id = job->id;
    return image;
}

static void destroy(void *image) {
    jn_free_image(image);
    free(image);
}

const jn_decoder jn_image_decoder = {JN_IMAGE_MAX_FILE_BYTES, decode, destroy};
