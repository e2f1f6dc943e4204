#ifndef BENCH_H
#define BENCH_H

#include <jounce/test.h>

/// The scenes of docs/benchmarks.md.
extern const jn_game benchmarks;

JN_STRUCT(Runner, (int32_t, hits));
JN_DECLARE_COMPONENT(Runner);

/// The seconds of processor time used so far.
double now(void);
/// The bytes that are allocated now.
double heap_bytes(void);

/// Each prints a line of JSON, and returns the exit status.
int time_jelly(void);
int time_scaling(void);
int time_crowds(void);
int time_physics_calls(void);
int time_rollback(void);
int time_navigation(void);

#endif
