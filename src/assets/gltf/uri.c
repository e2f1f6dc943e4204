/// Fetches what a URI holds, or the file below the root that it points to.
#include "assets/gltf/decoder.h"

#include <stdlib.h>
#include <string.h>

/// Returns the decoded size, which is at most `text`'s length. A stray `%` stands for itself.
static size_t decode_percents(const char *text, uint8_t *output) {
    size_t size = 0;
    while (*text) {
        if (text[0] == '%' && jn_hex_digit(text[1]) >= 0 && jn_hex_digit(text[2]) >= 0) {
            output[size++] = (uint8_t)(jn_hex_digit(text[1]) * 16 + jn_hex_digit(text[2]));
            text += 3;
        } else {
            output[size++] = (uint8_t)*text++;
        }
    }
    return size;
}

static int base64_digit(uint8_t letter) {
    if (letter >= 'A' && letter <= 'Z') return letter - 'A';
    if (letter >= 'a' && letter <= 'z') return letter - 'a' + 26;
    if (letter >= '0' && letter <= '9') return letter - '0' + 52;
    if (letter == '+') return 62;
    return letter == '/' ? 63 : -1;
}

static bool decode_base64_in_place(uint8_t *bytes, size_t *size) {
    size_t letters = *size;
    while (letters > 0 && bytes[letters - 1] == '=')
        letters--;
    uint32_t bits = 0;
    int bit_count = 0;
    *size = 0;
    for (size_t i = 0; i < letters; i++) {
        int digit = base64_digit(bytes[i]);
        if (digit < 0) return false;
        bits = (bits << 6) | (uint32_t)digit;
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        bytes[(*size)++] = (uint8_t)(bits >> bit_count);
    }
    return letters % 4 != 1;
}

static jn_gltf_bytes read_data_uri(jn_gltf *gltf, const jn_json *uri, jn_gltf_allocator *allocate) {
    static const char marker[] = ";base64,";
    const char *comma = strchr(uri->text, ',');
    if (!comma) {
        jn_gltf_fail(gltf, uri, "the data URI has no comma before its data");
        return (jn_gltf_bytes){0};
    }
    uint8_t *bytes = allocate(gltf, uri, strlen(comma + 1), 1);
    if (!bytes) return (jn_gltf_bytes){0};
    size_t size = decode_percents(comma + 1, bytes);
    const char *found = strstr(uri->text, marker);
    if (found && found < comma && !decode_base64_in_place(bytes, &size)) {
        jn_gltf_fail(gltf, uri, "the data URI is not valid base64");
    }
    return (jn_gltf_bytes){bytes, size};
}

typedef struct Path {
    char text[JN_GLTF_MAX_PATH_BYTES + 1];
    size_t size;
} Path;

/// Follows a relative path. Returns NULL, or why it may not be followed.
static const char *append_relative(Path *path, const char *relative) {
    while (*relative) {
        // Exporters on Windows write backslashes.
        size_t size = strcspn(relative, "/\\");
        if (size == 2 && strncmp(relative, "..", 2) == 0) {
            if (path->size == 0) return "leads outside the root folder";
            const char *slash = strrchr(path->text, '/');
            path->size = slash ? (size_t)(slash - path->text) : 0;
        } else if (size > 1 || (size == 1 && relative[0] != '.')) {
            if (path->size + 1 + size > JN_GLTF_MAX_PATH_BYTES) return "is too long";
            if (path->size > 0) path->text[path->size++] = '/';
            memcpy(path->text + path->size, relative, size);
            path->size += size;
        }
        path->text[path->size] = 0;
        relative += size;
        relative += strspn(relative, "/\\");
    }
    return NULL;
}

/// Decodes before it checks, so that no encoding can hide a separator or a dot.
static const char *resolve(Path *path, const char *model_path, const char *uri) {
    char decoded[3 * JN_GLTF_MAX_PATH_BYTES + 1] = {0};
    if (strlen(uri) >= sizeof decoded) return "is too long";
    size_t size = decode_percents(uri, (uint8_t *)decoded);
    for (size_t i = 0; i < size; i++) {
        if ((unsigned char)decoded[i] < ' ') return "has a control character";
    }
    if (decoded[0] == '/' || decoded[0] == '\\') return "is absolute; make it relative";
    if (strchr(decoded, ':')) return "has a scheme or a drive; make it a relative path";

    const char *problem = append_relative(path, model_path);
    if (!problem) problem = append_relative(path, "..");
    if (!problem) problem = append_relative(path, decoded);
    if (!problem && (size == 0 || path->size == 0)) problem = "names no file";
    return problem;
}

static jn_gltf_resource read_external(jn_gltf *gltf, const jn_json *uri, const char *path,
                                      jn_gltf_allocator *allocate) {
    const jn_gltf_source *source = gltf->source;
    jn_gltf_resource resource = {.path = jn_gltf_keep_text(gltf, uri, path)};
    jn_gltf_file file = {.problem = "there are no other files here"};
    if (source->read) file = source->read(source->context, path, JN_GLTF_MAX_FILE_BYTES);
    if (!file.bytes) {
        resource.problem = jn_gltf_keep_text(gltf, uri, file.problem ? file.problem : "no cause");
        return resource;
    }
    uint8_t *copy = allocate(gltf, uri, file.size, 1);
    if (copy) resource.data = (jn_gltf_bytes){memcpy(copy, file.bytes, file.size), file.size};
    free(file.bytes);
    return resource;
}

jn_gltf_resource jn_gltf_fetch(jn_gltf *gltf, const jn_json *uri, jn_gltf_allocator *allocate) {
    if (strncmp(uri->text, "data:", 5) == 0) {
        return (jn_gltf_resource){.data = read_data_uri(gltf, uri, allocate)};
    }
    Path path = {0};
    const char *problem = resolve(&path, gltf->source->path, uri->text);
    if (problem) jn_gltf_fail(gltf, uri, "\"%.200s\" %s", uri->text, problem);
    if (++gltf->files_read > JN_GLTF_MAX_EXTERNAL_FILES) {
        jn_gltf_fail(gltf, uri, "the model names more than %d files", JN_GLTF_MAX_EXTERNAL_FILES);
    }
    return gltf->failed ? (jn_gltf_resource){0} : read_external(gltf, uri, path.text, allocate);
}
