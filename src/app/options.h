/// The flags that every game takes.
#ifndef JN_APP_OPTIONS_H
#define JN_APP_OPTIONS_H

#include "adapters/gl/gl.h"
#include "run/net/client.h"

typedef struct jn_options {
    const char *scene;
    const char *record;
    const char *replay;
    const char *resume;
    const char *screenshot;
    const char *search;
    const char *shrink;
    const char *relay;
    const char *room;
    const char *name;
    const char *netsim;
    uint32_t seed;
    uint32_t ticks;
    uint32_t monkey_seed;
    uint32_t hash_interval;
    uint32_t seek;
    uint32_t players;
    uint32_t budget;
    uint32_t jobs;   ///< 0 for the default, as is the next.
    uint32_t memory; ///< In MiB.
    int width;
    int height;
    jn_quality quality;
    bool has_seed;
    bool has_ticks;
    bool has_budget;
    bool thorough;
    bool spectate;
    bool monkey;
    bool headless;
    bool paused;
    bool remote;
    bool check;
    bool restamp;
    bool state;
    bool fields;
    bool help;
} jn_options;

/// On bad usage it appends why to `problem`.
bool jn_parse_options(jn_options *options, int count, char **arguments, jn_string *problem);
void jn_append_usage(jn_string *out, const jn_game *game);
/// The same options, but playing the `resume` file's input in place of any other start.
jn_options jn_resuming_options(const jn_options *options);
/// The run that the options ask for, still without files, a replay's text or a reporter.
jn_run_desc jn_describe_run(const jn_options *options);
/// Lets a game of several players go online, as the options ask. `desc` has the run, and what is
/// particular to the platform.
void jn_attach_client(const jn_options *options, jn_client_desc desc);

/// Whichever the build has linked: Rapier, or NULL.
const jn_physics_port *jn_app_physics(void);

#endif
