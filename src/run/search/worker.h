/// One thread's part of a search: a scene of its own, and snapshots of the moments it has been to.
/// Snapshots share assets with their scene, so no worker uses another's.
#ifndef JN_RUN_SEARCH_WORKER_H
#define JN_RUN_SEARCH_WORKER_H

#include "ports/workers.h"
#include "run/search/archive.h"
#include "run/search/goal.h"

/// What all workers read. It changes only while none is at work.
typedef struct jn_knowledge {
    const jn_workers_port *port;
    jn_goal goal;
    jn_surveys surveys;
    JN_ARRAY(jn_stretch) stretches;
    jn_archive archive;
    uint64_t plunges; ///< The stretches in which the player fell a long way.
} jn_knowledge;

typedef struct jn_kept_snapshot {
    jn_moment moment;
    jn_snapshot *snapshot;
    size_t bytes;
    uint64_t last_used;
} jn_kept_snapshot;

/// It must not move once started.
typedef struct jn_worker {
    const jn_knowledge *knowledge;
    jn_run run;
    jn_snapshot *start;
    uint32_t heartbeat;

    JN_ARRAY(jn_kept_snapshot) kept;
    jn_map kept_map;
    size_t kept_bytes;
    size_t max_bytes;
    uint64_t uses;

    JN_ARRAY(jn_moment) path;   ///< Working space.
    JN_ARRAY(int64_t) values;   ///< Of the watches, when last read.
    JN_ARRAY(bool) has_changed; ///< For each watch.
} jn_worker;

/// Starts a run, and plays the input of the replay that it resumes, if any. Stop it in any case.
bool jn_start_searched_run(jn_run *run, const jn_run_desc *desc);
/// Stop it whether or not it started.
bool jn_start_worker(jn_worker *worker, const jn_knowledge *knowledge, const jn_run_desc *desc,
                     size_t max_bytes);
void jn_stop_worker(jn_worker *worker);

/// Brings the worker's scene to the moment. False if memory ran out.
bool jn_go_to_moment(jn_worker *worker, jn_moment moment);
/// Lists the moments that lead to this one, from itself back, in `path`.
bool jn_trace_path(jn_worker *worker, jn_moment moment);
/// Plays a stretch's first ticks again, on a run that is at its start. With `stop_short` the last
/// tick is only recorded, as for one that crashes.
void jn_play_again(const jn_knowledge *knowledge, jn_run *run, jn_moment moment, bool stop_short,
                   uint32_t *heartbeat);

/// The newest survey of the scene, or -1.
int jn_find_survey(const jn_knowledge *knowledge, const jn_scene *scene);
/// Plays a new stretch. The report must be clear, and of its plan only the seed need be set.
void jn_explore(jn_worker *worker, jn_moment from, jn_stretch_report *report);
/// Makes the report one of a single sighting, of the scene as it is, whose survey must exist.
void jn_report_present(jn_worker *worker, uint32_t ticks, jn_stretch_report *report);
void jn_clear_stretch_report(jn_stretch_report *report);
void jn_free_stretch_report(jn_stretch_report *report);

#endif
