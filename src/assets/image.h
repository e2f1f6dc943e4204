/// Decodes PNG, JPEG and Radiance HDR.
#ifndef JN_ASSETS_IMAGE_H
#define JN_ASSETS_IMAGE_H

#include "ports/files.h"
#include "ports/image.h"

enum {
    JN_IMAGE_MAX_FILE_BYTES = 64 << 20,
    JN_IMAGE_MAX_SIDE = 8192,
    JN_IMAGE_MAX_PIXELS = JN_IMAGE_MAX_SIDE * JN_IMAGE_MAX_SIDE / 2,
};

/// Fills in all of `image` but its id, unless it has more than `most_pixels`. On failure it writes
/// the cause to `problem`.
bool jn_decode_image(const void *bytes, size_t size, size_t most_pixels, jn_image *image,
                     char problem[JN_PROBLEM_SIZE]);
void jn_free_image(const jn_image *image);

/// Each makes a `jn_image`.
extern const jn_decoder jn_image_decoder, jn_hdr_decoder;

#endif
