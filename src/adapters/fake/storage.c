#include "adapters/fake/fake.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char no_memory[] = "there is not enough memory";

static const char *find_text(const jn_fake_storage *storage, const char *ending) {
    if (!ending[0]) return storage->text;
    return strcmp(ending, storage->backup_ending) == 0 ? storage->backup : NULL;
}

static jn_file_contents read_save(void *context, const char *ending, size_t limit) {
    const char *text = find_text(context, ending);
    if (!text) return (jn_file_contents){0};
    size_t size = strlen(text);
    if (size > limit) return (jn_file_contents){.problem = "it is too large"};
    char *copy = strdup(text);
    return (jn_file_contents){.bytes = copy, .size = size, .problem = copy ? NULL : no_memory};
}

static const char *write_save(void *context, const char *ending, const char *text, size_t size) {
    jn_fake_storage *storage = context;
    if (storage->refusal) {
        storage->refused++;
        return storage->refusal;
    }
    char *copy = strndup(text, size);
    if (!copy) return no_memory;
    if (ending[0]) {
        free(storage->backup);
        storage->backup = copy;
        snprintf(storage->backup_ending, sizeof storage->backup_ending, "%s", ending);
        return NULL;
    }
    free(storage->text);
    storage->text = copy;
    storage->writes++;
    return NULL;
}

jn_storage_port jn_fake_storage_port(jn_fake_storage *storage) {
    return (jn_storage_port){
        .context = storage, .place = "save", .read = read_save, .write = write_save};
}

void jn_empty_fake_storage(jn_fake_storage *storage) {
    free(storage->text);
    free(storage->backup);
    *storage = (jn_fake_storage){0};
}
