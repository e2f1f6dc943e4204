/// How tracks are copied, freed and hashed. What an Animator does not use is not visited.
#include "sim/pose/track.h"

JN_DESCRIBE_BUILT_IN(jn_animator, "Animator", (char, clip, JN_MODEL_NAME_SIZE), (float, time),
                     (float, speed), (bool, loop), (float, duration), (bool, finished));
JN_DESCRIBE_(jn_playback, (jn_animator, play), (float, weight), (float, fade));
JN_DESCRIBE_(jn_playback_options, (char, mask, JN_MODEL_NAME_SIZE),
             (char, root, JN_MODEL_NAME_SIZE), (char, partner, JN_MODEL_NAME_SIZE), (float, share),
             (float, strength), (uint64_t, blend));

const jn_type *jn_animator_type(void) {
    return JN_TYPE(jn_animator);
}

static const jn_playback *playback_at(const jn_track *track, uint32_t index) {
    return index < track->fading.count ? &track->fading.items[index] : &track->current;
}

static bool has_options(const jn_track *track) {
    for (uint32_t i = 0; i <= track->fading.count; i++) {
        const jn_playback_options *options = &playback_at(track, i)->options;
        if (options->mask[0] || options->root[0] || options->blend) return true;
        if (options->strength != 1) return true;
    }
    return false;
}

static void visit_options(jn_visitor *visitor, const jn_track *track) {
    visitor->begin(visitor, "options", JN_GROUP_LIST);
    for (uint32_t i = 0; i <= track->fading.count; i++) {
        const jn_playback *playback = playback_at(track, i);
        visitor->begin(visitor, NULL, JN_GROUP_STRUCT);
        jn_visit_fields(visitor, JN_TYPE(jn_playback_options), &playback->options, 0);
        jn_visit(visitor, "phase", JN_TYPE(float), &playback->phase);
        visitor->end(visitor);
    }
    visitor->end(visitor);
}

static void visit_track(jn_visitor *visitor, const jn_track *track, uint32_t skipped) {
    jn_visit_fields(visitor, JN_TYPE(jn_playback), &track->current, skipped);
    jn_visit_list(visitor, "fading", JN_TYPE(jn_playback), track->fading.items,
                  track->fading.count);
    if (has_options(track)) visit_options(visitor, track);
    if (track->frozen.count == 0) return;
    jn_visit_list(visitor, "frozen", JN_TYPE(float), track->frozen.items, track->frozen.count);
}

/// Its first field is the component's public struct, which has been visited already.
static void visit_base(jn_visitor *visitor, const char *name, const void *member) {
    (void)name;
    visit_track(visitor, member, 1);
}

static bool unshare_track(void *member) {
    jn_track *track = member;
    bool whole = jn_unshare_list(&track->fading.any, sizeof(jn_playback));
    return jn_unshare_list(&track->frozen.any, sizeof(float)) && whole;
}

void jn_free_track(jn_track *track) {
    JN_FREE(&track->fading);
    JN_FREE(&track->frozen);
}

static void release_track(void *member) {
    jn_free_track(member);
}

static size_t track_bytes(const void *member) {
    const jn_track *track = member;
    return track->fading.any.capacity * sizeof(jn_playback) +
           track->frozen.any.capacity * sizeof(float);
}

const jn_member_ops jn_base_track_ops = {visit_base, unshare_track, release_track, track_bytes};

static void visit_tracks(jn_visitor *visitor, const char *name, const void *member) {
    const jn_array *list = member;
    if (list->count == 0) return;
    visitor->begin(visitor, name, JN_GROUP_LIST);
    for (uint32_t i = 0; i < list->count; i++) {
        visitor->begin(visitor, NULL, JN_GROUP_STRUCT);
        visit_track(visitor, (const jn_track *)list->items + i, 0);
        visitor->end(visitor);
    }
    visitor->end(visitor);
}

static bool unshare_tracks(void *member) {
    jn_array *list = member;
    bool whole = jn_unshare_list(list, sizeof(jn_track));
    for (uint32_t i = 0; i < list->count; i++)
        whole = unshare_track((jn_track *)list->items + i) && whole;
    return whole;
}

static void release_tracks(void *member) {
    jn_array *list = member;
    for (uint32_t i = 0; i < list->count; i++)
        jn_free_track((jn_track *)list->items + i);
    jn_array_free(list);
}

static size_t tracks_bytes(const void *member) {
    const jn_array *list = member;
    size_t bytes = list->capacity * sizeof(jn_track);
    for (uint32_t i = 0; i < list->count; i++)
        bytes += track_bytes((const jn_track *)list->items + i);
    return bytes;
}

const jn_member_ops jn_tracks_ops = {visit_tracks, unshare_tracks, release_tracks, tracks_bytes};

static void visit_watched(jn_visitor *visitor, const char *name, const void *member) {
    (void)name;
    const jn_animator_state *animator = JN_OWNER_OF(member, jn_animator_state, watched);
    if (!animator->watched) return;
    visitor->begin(visitor, "last_steps", JN_GROUP_LIST);
    for (uint32_t layer = 0; layer <= animator->layers.count; layer++) {
        const jn_track *track = jn_track_at(animator, layer);
        for (uint32_t i = 0; i <= track->fading.count; i++) {
            jn_visit(visitor, NULL, JN_TYPE(float), &playback_at(track, i)->last_position);
            jn_visit(visitor, NULL, JN_TYPE(float), &playback_at(track, i)->last_step);
        }
    }
    visitor->end(visitor);
}

const jn_member_ops jn_watched_ops = {.visit = visit_watched};
