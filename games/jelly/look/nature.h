/// Land and plants, in a palette's colours.
#ifndef JELLY_NATURE_H
#define JELLY_NATURE_H

#include "look/mesh_builder.h"
#include "look/palette.h"

/// An island's cliffs and plants. The turf is a separate mesh on the island's object.
void add_island(MeshBuilder *builder, const Palette *palette, const Level *level,
                const Thing *island);
/// A round, decorative island, including its turf.
void add_islet(MeshBuilder *builder, const Palette *palette, jn_vec3 top, float radius);
void add_tree(MeshBuilder *builder, const Palette *palette, jn_vec3 ground, float size);
/// Windmills, birds and butterflies.
void add_wildlife(MeshBuilder *builder, const Palette *palette, const Level *level);
/// Far islands, and mountains beyond them.
void add_horizon(MeshBuilder *builder, const Palette *palette, const Level *level);

#endif
