/// Decodes Radiance HDR images. The pinned stb_image never returns from a file that is cut short.
#include "assets/image.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_HEADER_BYTES = 65536 };

typedef struct Reader {
    const uint8_t *next;
    const uint8_t *end;
} Reader;

/// Returns NULL, or what is wrong.
static const char *read_header(Reader *reader, int *width, int *height) {
    const uint8_t *start = reader->next;
    if (reader->end - start < 2 || memcmp(start, "#?", 2) != 0) {
        return "this is not a Radiance HDR image; convert it to one";
    }
    for (bool was_empty = false; reader->next - start < MOST_HEADER_BYTES;) {
        const uint8_t *end = memchr(reader->next, '\n', (size_t)(reader->end - reader->next));
        if (!end) break;
        char line[64];
        (void)snprintf(line, sizeof line, "%.*s", (int)(end - reader->next), reader->next);
        reader->next = end + 1;
        if (strstr(line, "FORMAT=32-bit_rle_xyze")) return "the image is in XYZ; save it in RGB";
        if (!was_empty) {
            was_empty = line[strspn(line, " \r")] == 0;
            continue;
        }
        char *rest = line;
        long rows = strncmp(rest, "-Y", 2) == 0 ? strtol(rest + 2, &rest, 10) : 0;
        rest += strspn(rest, " ");
        long columns = strncmp(rest, "+X", 2) == 0 ? strtol(rest + 2, NULL, 10) : 0;
        if (rows < 1 || columns < 1) return "the image's size must be given as -Y HEIGHT +X WIDTH";
        if (rows > JN_IMAGE_MAX_SIDE / 2 || columns > JN_IMAGE_MAX_SIDE) {
            return "the image is larger than 8192 x 4096; make it smaller";
        }
        *width = (int)columns;
        *height = (int)rows;
        return NULL;
    }
    return "the image is damaged or cut short (its header does not end)";
}

/// One channel of a row, as runs of one value and runs of several.
static bool read_runs(Reader *reader, uint8_t *channel, int width) {
    for (int x = 0; x < width;) {
        if (reader->end - reader->next < 2) return false;
        int count = *reader->next++;
        bool repeats = count > 128;
        if (repeats) count -= 128;
        int size = repeats ? 1 : count;
        if (count == 0 || count > width - x || size > reader->end - reader->next) return false;
        for (int i = 0; i < count; i++, x++)
            channel[4 * (size_t)x] = reader->next[repeats ? 0 : i];
        reader->next += size;
    }
    return true;
}

/// Reads red, green, blue and an exponent for each pixel.
static bool read_row(Reader *reader, uint8_t *row, int width) {
    const uint8_t mark[] = {2, 2, (uint8_t)(width >> 8), (uint8_t)width};
    size_t left = (size_t)(reader->end - reader->next);
    if (left >= sizeof mark && memcmp(reader->next, mark, sizeof mark) == 0) {
        reader->next += sizeof mark;
        for (int channel = 0; channel < 4; channel++) {
            if (!read_runs(reader, row + channel, width)) return false;
        }
        return true;
    }
    size_t size = 4 * (size_t)width;
    if (left < size) return false;
    memcpy(row, reader->next, size);
    reader->next += size;
    return true;
}

/// Returns the pixel's `radiance`, and turns the pixel itself into plain sRGB, roughly.
static uint32_t convert(uint8_t *pixel) {
    // A file's value is `mantissa * 2^(e - 136)`, and ours `mantissa * 2^(e - 24)` with 9 bits.
    int exponent = pixel[3] - 113;
    uint32_t packed = (uint32_t)(exponent < 0 ? 0 : exponent > 31 ? 31 : exponent) << 27;
    for (int channel = 0; channel < 3; channel++) {
        uint32_t mantissa = 2U * pixel[channel];
        if (exponent < 0) mantissa = exponent > -9 ? mantissa >> -exponent : 0;
        packed |= mantissa << (9 * channel);
        float light = ldexpf(pixel[channel], pixel[3] - 136);
        pixel[channel] = (uint8_t)(light < 1 ? 255 * sqrtf(light) : 255);
    }
    pixel[3] = 255;
    return packed;
}

static void *refuse(jn_decoding *job, const char *cause) {
    (void)snprintf(job->problem, JN_PROBLEM_SIZE, "%s", cause);
    return NULL;
}

/// The image, its radiance and its pixels are one block.
static void *decode(jn_decoding *job) {
    Reader reader = {(const uint8_t *)job->bytes, (const uint8_t *)job->bytes + job->size};
    int width = 0;
    int height = 0;
    const char *problem = read_header(&reader, &width, &height);
    if (problem) return refuse(job, problem);
    size_t count = (size_t)width * (size_t)height;
    jn_image *image = malloc(sizeof *image + 8 * count);
    if (!image) return refuse(job, "there is not enough memory");
    uint32_t *radiance = (uint32_t *)(image + 1);
    uint8_t *pixels = (uint8_t *)(radiance + count);
    for (size_t first = 0; first < count; first += (size_t)width) {
        if (!read_row(&reader, pixels + 4 * first, width)) {
            free(image);
            return refuse(job, "the image is damaged or cut short (a row does not add up)");
        }
        for (size_t i = first; i < first + (size_t)width; i++)
            radiance[i] = convert(pixels + 4 * i);
    }
    *image = (jn_image){job->id, pixels, width, height, .radiance = radiance};
    return image;
}

const jn_decoder jn_hdr_decoder = {JN_IMAGE_MAX_FILE_BYTES, decode, free};
