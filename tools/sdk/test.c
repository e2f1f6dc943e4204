/// `jounce test`: builds the game, and has CTest run what it declares.
#include "../commands.h"
#include "arguments.h"
#include "project.h"
#include "toolbox.h"

#include <unistd.h>

static bool passes(Platform platform) {
    Project project = open_project(platform);
    // As wasm only the replays run, and they need no page.
    build(&project, platform == WEB ? project.game : "all");
    const char *cores = format("%ld", sysconf(_SC_NPROCESSORS_ONLN));
    const char *wanted = platform == WEB ? format("^%s\\.replay\\.", project.game) : ".";
    return run_program(COMMAND(need_tool("ctest"), "--test-dir", project.build, "--parallel", cores,
                               "--tests-regex", wanted, "--output-on-failure", "--no-tests=error"),
                       NULL) == 0;
}

int test_game(int count, char **arguments) {
    bool web = false;
    read_arguments(count, arguments, OPTIONS({"--web", .given = &web}), NULL);
    if (!passes(NATIVE)) return EXIT_FAILED;
    if (web && !passes(WEB)) return EXIT_FAILED;
    return 0;
}
