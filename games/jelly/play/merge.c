/// Merges the profiles of two tabs or windows that have both saved.
#include "play/flow.h"

/// The latest change stands. The engine has merged the bindings, and two changes to a switch agree.
static void merge_settings(Settings *merged, const Settings *base, const Settings *ours) {
    if (ours->music != base->music) merged->music = ours->music;
    if (ours->effects != base->effects) merged->effects = ours->effects;
    if (ours->quality != base->quality) merged->quality = ours->quality;
}

/// Our record counts as one more run, and the ghost goes with the faster time.
static void merge_level(Profile *merged, const Profile *ours, const Profile *theirs, int level) {
    Record our = ours->records[level];
    RecordResult result = {theirs->records[level], false};
    if (our.ticks > 0) {
        Results run = {
            .ticks = our.ticks, .drops = our.drops, .has_bonus = our.has_bonus, .medal = our.medal};
        result = record_rule(result.state, run);
    }
    merged->records[level] = result.state;
    merged->ghosts[level] = (result.fastest ? ours : theirs)->ghosts[level];
}

void merge_profiles(void *merged, const void *base, const void *ours, const void *theirs) {
    Profile *result = merged;
    const Profile *before = base;
    const Profile *our = ours;
    merge_settings(&result->settings, &before->settings, &our->settings);
    for (int level = 0; level < LEVEL_COUNT; level++)
        merge_level(result, our, theirs, level);
}
