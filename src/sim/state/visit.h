/// Walks the whole simulation, or a part of it.
#ifndef JN_SIM_VISIT_H
#define JN_SIM_VISIT_H

#include "sim/world/scene.h"

// Each visits members, with no group around them.

void jn_visit_object(jn_visitor *visitor, const jn_scene *scene, const jn_object_data *object);
/// All but the objects.
void jn_visit_scene_state(jn_visitor *visitor, const jn_scene *scene);
void jn_visit_scene(jn_visitor *visitor, const jn_scene *scene);

#endif
