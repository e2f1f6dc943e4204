/// What the `jounce` command runs for `inspect` and `view`, natively or as wasm.
#include "models.h"

#include <stdio.h>
#include <string.h>

int main(int count, char **arguments) {
    const char *command = count > 1 ? arguments[1] : "";
    if (strcmp(command, "inspect") == 0) return inspect_model(count - 2, arguments + 2);
    if (strcmp(command, "view") == 0) return view_model(count - 2, arguments + 2);
    fputs("This program is run by jounce inspect and jounce view.\n", stderr);
    return 2;
}
