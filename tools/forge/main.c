#include "forge.h"

#include "adapters/files/files.h"

#include <stdio.h>
#include <stdlib.h>

void save_file(const char *path, const void *bytes, size_t size) {
    const char *problem = jn_write_file(path, bytes, size);
    if (!problem) return;
    fprintf(stderr, "%s: %s; run this from the project's root\n", path, problem);
    exit(2);
}

int main(void) {
    make_arena_assets();
    make_example_assets();
    make_effect_assets();
    make_jelly_assets();
    make_outpost_assets();
    make_rally_assets();
    make_rig_assets();
    make_test_assets();
    return 0;
}
