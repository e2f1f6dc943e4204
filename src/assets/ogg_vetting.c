/// stb_vorbis checks no checksums, does not notice a missing end, and multiplies the sizes that a
/// file states without looking at them. So each file is validated here first.
#include "assets/sound.h"

#include <stdlib.h>
#include <string.h>

// Where a page's fields are.
enum { FLAGS = 5, POSITION = 6, SERIAL = 14, SEQUENCE = 18, CHECKSUM = 22, SEGMENT_COUNT = 26 };
enum { PAGE_HEADER_SIZE = 27, LAST_PAGE = 4, FULL_SEGMENT = 255 };

enum { IDENTITY_PACKET, COMMENT_PACKET, SETUP_PACKET, FIRST_AUDIO_PACKET };
enum { PACKET_HEADER_SIZE = 7, MAX_PACKET_FRAMES = 4096 };
enum { MAX_SETUP_SIZE = 1 << 17, MAX_CODEBOOK_VALUES = 1 << 18 };

typedef struct Scan {
    jn_decoding *job;
    uint32_t checksums[256];
    uint64_t packet;    ///< The index of the current packet.
    size_t packet_size; ///< The current packet's bytes so far.
    uint8_t setup[MAX_SETUP_SIZE];
    size_t setup_size;
    size_t next_bit; ///< Of `setup`.
} Scan;

static void prepare_checksums(Scan *scan) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t sum = byte << 24;
        for (int bit = 0; bit < 8; bit++)
            sum = (sum << 1) ^ (sum >> 31 ? 0x04c11db7 : 0);
        scan->checksums[byte] = sum;
    }
}

static bool has_right_checksum(const Scan *scan, const uint8_t *page, size_t size) {
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = i >= CHECKSUM && i < CHECKSUM + 4 ? 0 : page[i];
        sum = (sum << 8) ^ scan->checksums[(sum >> 24) ^ byte];
    }
    return sum == jn_little_endian(page + CHECKSUM, 4);
}

/// 0 if there is not a whole page.
static size_t size_of_page(const uint8_t *page, size_t room) {
    if (room < PAGE_HEADER_SIZE) return 0;
    size_t size = (size_t)PAGE_HEADER_SIZE + page[SEGMENT_COUNT];
    for (size_t i = 0; size <= room && i < page[SEGMENT_COUNT]; i++)
        size += page[PAGE_HEADER_SIZE + i];
    return size <= room ? size : 0;
}

static bool take_segment(Scan *scan, uint8_t *bytes, size_t size) {
    static const uint8_t no_comments[] = {0, 0, 0, 0, 0, 0, 0, 0, 1};
    if (scan->packet == IDENTITY_PACKET && (size != 30 || memcmp(bytes, "\1vorbis", 7) != 0)) {
        return jn_refuse_sound(scan->job, "this Ogg file holds something other than Vorbis, such "
                                          "as Opus; convert it to Ogg Vorbis");
    }
    if (scan->packet == COMMENT_PACKET && scan->packet_size == 0) {
        if (size < PACKET_HEADER_SIZE + sizeof no_comments) {
            return jn_refuse_sound(scan->job, "the sound is damaged: its comments are cut short");
        }
        memcpy(bytes + PACKET_HEADER_SIZE, no_comments, sizeof no_comments);
    }
    if (scan->packet == SETUP_PACKET) {
        if (scan->setup_size + size > MAX_SETUP_SIZE) {
            return jn_refuse_sound(scan->job, "the sound's setup is too large; encode it again");
        }
        memcpy(scan->setup + scan->setup_size, bytes, size);
        scan->setup_size += size;
    }
    scan->packet_size = size == FULL_SEGMENT ? scan->packet_size + size : 0;
    scan->packet += size != FULL_SEGMENT;
    return true;
}

static bool check_pages(Scan *scan, uint64_t *frames) {
    jn_decoding *job = scan->job;
    uint8_t *file = (uint8_t *)job->bytes;
    size_t at = 0;
    for (uint32_t sequence = 0;; sequence++) {
        uint8_t *page = file + at;
        size_t size = size_of_page(page, job->size - at);
        if (size == 0) return jn_refuse_sound(job, "the sound is cut short");
        if (memcmp(page, "OggS", 4) != 0 || !has_right_checksum(scan, page, size)) {
            return jn_refuse_sound(job, "the sound is damaged, in the page at byte %zu", at);
        }
        if (memcmp(page + SERIAL, file + SERIAL, 4) != 0 ||
            jn_little_endian(page + SEQUENCE, 4) != sequence) {
            return jn_refuse_sound(job, "the sound lacks a page, or has a second stream");
        }
        uint8_t *segment = page + PAGE_HEADER_SIZE + page[SEGMENT_COUNT];
        for (size_t i = 0; i < page[SEGMENT_COUNT]; i++) {
            if (!take_segment(scan, segment, page[PAGE_HEADER_SIZE + i])) return false;
            segment += page[PAGE_HEADER_SIZE + i];
        }
        at += size;
        if (!(page[FLAGS] & LAST_PAGE)) continue;
        *frames = jn_little_endian(page + POSITION, 8);
        // Anything else after the end is a tag that some other program has added.
        bool chained = job->size - at >= 4 && memcmp(file + at, "OggS", 4) == 0;
        if (!chained) return true;
        return jn_refuse_sound(job, "the file has several sounds; encode them as one");
    }
}

static bool is_past_end(const Scan *scan) {
    return scan->next_bit > 8 * scan->setup_size;
}

/// Reads from the setup packet. Bits past its end are 0.
static uint32_t read_bits(Scan *scan, int count) {
    uint32_t value = 0;
    for (int i = 0; i < count; i++, scan->next_bit++) {
        if (scan->next_bit >= 8 * scan->setup_size) continue;
        value |= (uint32_t)(scan->setup[scan->next_bit / 8] >> scan->next_bit % 8 & 1) << i;
    }
    return value;
}

static int bits_in(uint32_t value) {
    return value ? 32 - __builtin_clz(value) : 0;
}

/// Returns whether the codeword lengths form a complete Huffman tree.
static bool read_code_lengths(Scan *scan, uint32_t entries) {
    const uint64_t whole_code = 1ULL << 32;
    uint64_t covered = 0;
    uint32_t used = 0;
    bool ordered = read_bits(scan, 1);
    if (ordered) {
        for (uint32_t length = read_bits(scan, 5) + 1; used < entries && length < 32; length++) {
            uint32_t count = read_bits(scan, bits_in(entries - used));
            covered += count * (whole_code >> length);
            used += count;
        }
        if (used != entries) return false;
    } else {
        bool sparse = read_bits(scan, 1);
        for (uint32_t i = 0; i < entries && !is_past_end(scan); i++) {
            if (sparse && !read_bits(scan, 1)) continue;
            covered += whole_code >> (read_bits(scan, 5) + 1);
            used++;
        }
    }
    return covered == whole_code || used <= 1;
}

/// The greatest whole number whose power of `dimensions` is at most `entries`.
static uint32_t integer_root(uint32_t entries, uint32_t dimensions) {
    for (uint32_t root = 1; dimensions > 1; root++) {
        uint64_t power = 1;
        for (uint32_t i = 0; i < dimensions && power <= entries; i++)
            power *= root + 1;
        if (power > entries) return root;
    }
    return entries;
}

/// As in section 3.2.1 of the Vorbis I specification.
static bool read_codebook(Scan *scan) {
    enum { SYNC = 0x564342, NO_LOOKUP = 0, LATTICE = 1, RANGE_BITS = 64 };
    if (read_bits(scan, 24) != SYNC) return false;
    uint32_t dimensions = read_bits(scan, 16);
    uint32_t entries = read_bits(scan, 24);
    uint64_t values = (uint64_t)dimensions * entries;
    if (values == 0 || values > MAX_CODEBOOK_VALUES || !read_code_lengths(scan, entries)) {
        return false;
    }
    uint32_t lookup = read_bits(scan, 4);
    if (lookup == NO_LOOKUP) return true;
    scan->next_bit += RANGE_BITS;
    size_t value_bits = read_bits(scan, 4) + 1;
    if (lookup == LATTICE) values = integer_root(entries, dimensions);
    scan->next_bit += 1 + value_bits * (size_t)values;
    return true;
}

static bool check_codebooks(Scan *scan) {
    scan->next_bit = (size_t)8 * PACKET_HEADER_SIZE;
    for (uint32_t left = read_bits(scan, 8) + 1; left > 0; left--) {
        if (read_codebook(scan) && !is_past_end(scan)) continue;
        return jn_refuse_sound(scan->job, "the sound is damaged: it has an impossible codebook");
    }
    return true;
}

static bool check_length(const Scan *scan, uint64_t frames) {
    bool possible = scan->packet >= FIRST_AUDIO_PACKET &&
                    frames <= (scan->packet - FIRST_AUDIO_PACKET) * MAX_PACKET_FRAMES;
    if (possible) return true;
    return jn_refuse_sound(scan->job, "the sound is not as long as it says");
}

static bool check_stream(Scan *scan, uint64_t *frames) {
    if (!check_pages(scan, frames)) return false;
    if (!check_codebooks(scan)) return false;
    return check_length(scan, *frames);
}

bool jn_vet_ogg(jn_decoding *job, uint64_t *frames) {
    if (job->size < 4 || memcmp(job->bytes, "OggS", 4) != 0) {
        return jn_refuse_sound(job, "this is not an Ogg file; convert it to Ogg Vorbis");
    }
    Scan *scan = calloc(1, sizeof *scan);
    if (!scan) return jn_refuse_sound(job, "there is not enough memory");
    scan->job = job;
    prepare_checksums(scan);
    bool valid = check_stream(scan, frames);
    free(scan);
    return valid;
}
