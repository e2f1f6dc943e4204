#include "toolbox.h"

#include "support.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

enum { OLDEST_EMSCRIPTEN = 4 };

const char *sdk_path(const char *path) {
    const char *prefix = parent_of(parent_of(real_path("/proc/self/exe")));
    // The second place is for build/bin/jounce in the engine's own tree.
    const char *const places[] = {prefix, format("%s/sdk", prefix)};
    for (size_t i = 0; i < JN_LENGTH(places); i++) {
        if (is_folder(format("%s/share/jounce", places[i])))
            return format("%s/%s", places[i], path);
    }
    give_up("there is no SDK in %s. Keep bin/, include/, lib/ and share/ together; or in the "
            "engine's own folder, run `make sdk`",
            prefix);
}

const char *template_path(const char *name) {
    const char *folder = sdk_path("share/jounce/templates");
    Strings names = list_names(folder);
    jn_string choices = {0};
    const char *found = NULL;
    for (uint32_t i = 0; i < names.count; i++) {
        if (equals(names.items[i], name ? name : "starter")) found = names.items[i];
        jn_append(&choices, "%s%s", i ? ", " : "", names.items[i]);
    }
    JN_FREE(&names);
    const char *listed = keep(&choices);
    if (!found) give_up("there is no template \"%s\"; there are: %s", name ? name : "", listed);
    return format("%s/%s", folder, found);
}

/// One conda environment. The build takes each package's version from scripts/setup.
typedef struct ToolEnvironment {
    const char *package;
    const char *wanted; ///< What a person could install instead.
    /// Only these go on PATH, so that the environment's linker and libraries stay out of the way.
    const char *programs[4];
} ToolEnvironment;

static const ToolEnvironment environments[] = {
    {JOUNCE_CMAKE_PACKAGE, "CMake 3.25 or later", {"cmake", "ctest"}},
    {JOUNCE_NINJA_PACKAGE, "Ninja", {"ninja"}},
    {JOUNCE_NODEJS_PACKAGE, "Node.js", {"node"}},
    {JOUNCE_EMSCRIPTEN_PACKAGE, "Emscripten 4 or later", {"emcc", "python3", "node"}},
};
static const ToolEnvironment binaryen = {
    JOUNCE_BINARYEN_PACKAGE, "Emscripten through emsdk", {NULL}};

static const char *cache_folder(void) {
    const char *cache = getenv("XDG_CACHE_HOME");
    if (cache && cache[0] == '/') return format("%s/jounce", cache);
    const char *home = getenv("HOME");
    if (home && home[0] == '/') return format("%s/.cache/jounce", home);
    give_up("there is nowhere to keep tools; set HOME or XDG_CACHE_HOME");
}

static const char *find_conda(const ToolEnvironment *environment) {
    const char *const names[] = {"micromamba", "mamba", "conda"};
    for (size_t i = 0; i < JN_LENGTH(names); i++) {
        const char *conda = find_program(names[i]);
        if (conda) return conda;
    }
    give_up("this needs %s. Put it on PATH; or install micromamba, mamba or conda, and jounce will "
            "fetch it from conda-forge",
            environment->wanted);
}

static void fetch(const ToolEnvironment *environment, const char *conda, const char *prefix) {
    fprintf(stderr, "Fetching %s from conda-forge into %s, once.\n", environment->package, prefix);
    remove_tree(prefix);
    setenv("MAMBA_ROOT_PREFIX", format("%s/mamba", cache_folder()), false);
    const char *log = format("%s.log", prefix);
    if (run_program(COMMAND(conda, "create", "--yes", "--prefix", prefix, "--override-channels",
                            "--channel", "conda-forge", environment->package),
                    log) != 0) {
        give_up("%s could not be fetched; %s says why. Try again, or put %s on PATH",
                environment->package, log, environment->wanted);
    }
    make_folders(format("%s/chosen", prefix));
    for (const char *const *name = environment->programs; *name; name++) {
        const char *link = format("%s/chosen/%s", prefix, *name);
        if (symlink(format("../bin/%s", *name), link) != 0)
            give_up("%s: %s", link, strerror(errno));
    }
}

/// An environment holds its own path, so one that has been moved counts as not installed.
static bool is_installed(const char *prefix) {
    const char *stamp = format("%s/jounce-stamp", prefix);
    return exists(stamp) && equals(read_text(stamp), prefix);
}

/// Returns the environment's folder.
static const char *need_environment(const ToolEnvironment *environment) {
    int name_size = (int)strcspn(environment->package, "=");
    const char *prefix = format("%s/%.*s-%s", cache_folder(), name_size, environment->package,
                                environment->package + name_size + 1);
    if (is_installed(prefix)) return prefix;

    const char *conda = find_conda(environment);
    make_folders(cache_folder());
    const char *lock_path = format("%s/lock", cache_folder());
    int lock = open(lock_path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (lock < 0 || flock(lock, LOCK_EX) != 0) give_up("%s: %s", lock_path, strerror(errno));
    if (!is_installed(prefix)) { // Another command may have fetched it while this one waited.
        fetch(environment, conda, prefix);
        write_text(format("%s/jounce-stamp", prefix), prefix);
    }
    close(lock);
    return prefix;
}

static bool is_recent_emscripten(const char *emcc) {
    const char *path = format("%s/emscripten-version.txt", parent_of(real_path(emcc)));
    if (!exists(path)) return false;
    const char *version = read_text(path);
    return strtol(version + (version[0] == '"'), NULL, 10) >= OLDEST_EMSCRIPTEN;
}

/// conda-forge's Emscripten brings an older Binaryen, with which it cannot link at -O3.
static void use_newer_binaryen(const char *emcc) {
    bool from_conda = is_folder(format("%s/../../conda-meta", parent_of(real_path(emcc))));
    if (from_conda && !getenv("EM_BINARYEN_ROOT"))
        setenv("EM_BINARYEN_ROOT", need_environment(&binaryen), true);
}

static const ToolEnvironment *environment_with(const char *program) {
    for (size_t i = 0; i < JN_LENGTH(environments); i++) {
        for (const char *const *name = environments[i].programs; *name; name++) {
            if (equals(*name, program)) return &environments[i];
        }
    }
    give_up("%s is not on PATH", program);
}

const char *need_tool(const char *name) {
    bool is_emscripten = equals(name, "emcc");
    const char *path = find_program(name);
    if (!path || (is_emscripten && !is_recent_emscripten(path))) {
        const char *chosen = format("%s/chosen", need_environment(environment_with(name)));
        const char *others = getenv("PATH");
        setenv("PATH", format("%s:%s", chosen, others ? others : ""), true);
        path = format("%s/%s", chosen, name);
    }
    if (is_emscripten) use_newer_binaryen(path);
    return path;
}

void need_c_compiler(void) {
    if (getenv("CC") || find_program("cc") || find_program("gcc") || find_program("clang")) return;
    give_up("this needs a C compiler. On Debian or Ubuntu: sudo apt-get install gcc libc6-dev");
}
