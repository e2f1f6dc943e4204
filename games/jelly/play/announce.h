/// Gameplay events that deserve a sound or a splash. Play queues them, and level/feedback.c
/// carries them out.
#ifndef JELLY_ANNOUNCE_H
#define JELLY_ANNOUNCE_H

#include <jounce.h>

typedef enum EventKind {
    EVENT_JUMP,
    EVENT_LAND,
    EVENT_COLLECT,
    EVENT_SHED,
    EVENT_DROP_RETURNS,
    EVENT_HURT,
    EVENT_BOUNCE,
    EVENT_LIFT, ///< A fan takes hold of the cube.
    EVENT_CRATE_SLIDES,
    EVENT_CRATE_RETURNS,
    EVENT_PLATE_DOWN,
    EVENT_PLATE_UP,
    EVENT_DOOR_OPENS,
    EVENT_DOOR_SHUTS,
    EVENT_CRACK,
    EVENT_SHATTER,
    EVENT_MEND,
    EVENT_TIP, ///< A see-saw gives way.
    EVENT_CHECKPOINT,
    EVENT_BONUS,
    EVENT_RESPAWN,
    EVENT_TOO_LIGHT, ///< The exit turns the cube away.
    EVENT_FINISH,
    EVENT_KIND_COUNT,
} EventKind;

/// `kind` is an `EventKind`, and `mass` is the cube's at that moment.
JN_STRUCT(Event, (int32_t, kind), (jn_vec3, position), (int32_t, mass));

/// More events than this in one tick are counted, but not seen or heard.
enum { MAX_QUEUED_EVENTS = 128 };

/// On the director's object, from a tick's first event until the end of that tick.
JN_STRUCT(EventQueue, (Event, events, MAX_QUEUED_EVENTS), (int32_t, count));
JN_DECLARE_COMPONENT(EventQueue);

/// Queues an event during the tick on which it happens. Gameplay is not affected.
void announce(jn_scene *scene, EventKind kind, jn_vec3 position);

#endif
