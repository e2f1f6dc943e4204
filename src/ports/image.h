/// A decoded image, as decoders make it and as frames carry it.
#ifndef JN_PORTS_IMAGE_H
#define JN_PORTS_IMAGE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct jn_image {
    uint64_t id;           ///< The same id always means the same pixels.
    const uint8_t *pixels; ///< RGBA, not premultiplied, top row first. NULL if views draw it.
    int width;
    int height;
    bool has_alpha; ///< Some pixel is not opaque.
    /// For a high-dynamic-range image, the same pixels in linear light: 9 bits each of red, green
    /// and blue from the lowest up, and 5 of a shared exponent. Else NULL.
    const uint32_t *radiance;
} jn_image;

typedef enum jn_wrap { JN_WRAP_REPEAT, JN_WRAP_CLAMP, JN_WRAP_MIRROR } jn_wrap;

typedef enum jn_filter {
    JN_FILTER_SMOOTH,
    JN_FILTER_NEAREST,
    JN_FILTER_NO_MIPMAPS, ///< For `between_mipmaps` alone.
} jn_filter;

/// All zeros is the default.
typedef struct jn_sampler {
    jn_filter magnify, minify, between_mipmaps;
    jn_wrap wrap_u, wrap_v;
} jn_sampler;

/// Magenta and black checks, which stand in for an image that could not be loaded.
static inline const jn_image *jn_placeholder_image(void) {
    enum { SIDE = 4 };
#define JN_CHECKS_ 255, 0, 255, 255, 32, 0, 32, 255, 255, 0, 255, 255, 32, 0, 32, 255
#define JN_OTHER_CHECKS_ 32, 0, 32, 255, 255, 0, 255, 255, 32, 0, 32, 255, 255, 0, 255, 255
    static const uint8_t pixels[] = {JN_CHECKS_, JN_OTHER_CHECKS_, JN_CHECKS_, JN_OTHER_CHECKS_};
#undef JN_CHECKS_
#undef JN_OTHER_CHECKS_
    static const jn_image image = {.id = 1, .pixels = pixels, .width = SIDE, .height = SIDE};
    return &image;
}

#endif
