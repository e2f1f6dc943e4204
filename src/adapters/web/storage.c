/// The C half of the browser's storage; library/storage.js is the other.
#include "adapters/web/storage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Each writes the cause of a failure to `problem`, and otherwise leaves it alone.
/// Returns a text for `free`, or NULL.
char *jn_web_read_item(const char *key, const char *ending, char *problem, size_t problem_size);
void jn_web_write_item(const char *key, const char *ending, const char *text, size_t size,
                       char *problem, size_t problem_size);

bool jn_web_is_storage_ephemeral(void);

static char *fresh_problem(jn_web_storage *storage) {
    storage->problem[0] = 0;
    return storage->problem;
}

static const char *problem_of(const jn_web_storage *storage) {
    return storage->problem[0] ? storage->problem : NULL;
}

jn_file_contents jn_web_read_save(jn_web_storage *storage, const char *ending, size_t limit) {
    char *text = jn_web_read_item(storage->key, ending, fresh_problem(storage), JN_PROBLEM_SIZE);
    if (!text) return (jn_file_contents){.problem = problem_of(storage)};
    if (strlen(text) <= limit) return (jn_file_contents){.bytes = text, .size = strlen(text)};
    free(text);
    return (jn_file_contents){.problem = "it is too large"};
}

const char *jn_web_write_save(jn_web_storage *storage, const char *ending, const char *text,
                              size_t size) {
    jn_web_write_item(storage->key, ending, text, size, fresh_problem(storage), JN_PROBLEM_SIZE);
    return problem_of(storage);
}

void jn_web_open_storage(jn_web_storage *storage, const char *game) {
    snprintf(storage->key, sizeof storage->key, "jounce/%s/save", game);
    if (!jn_web_is_storage_ephemeral()) return;
    storage->warning =
        "Saves may not last: this browser forgets them when a game is inside another "
        "site's page. To keep them, open the game in a tab of its own.";
}
