// A level of Jelly Cube is read and checked.
#include "fuzz.h"

#include "level/level.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static Level level;
    memset(&level, 0, sizeof level);
    LevelErrors errors = {0};
    char *text = as_text(bytes, size);
    bool accepted = read_level(text, size, &level, &errors);
    free(text);
    if (accepted != (errors.count == 0)) abort();
    if (accepted && (!find_thing(&level, THING_START) || !find_thing(&level, THING_EXIT))) abort();
    return 0;
}
