/// Assets: the files in a game's assets folder, which load while frames go on.
///
/// A tick can never tell how far a load has come. If it needs what a file holds, as for a collider
/// or a clip, it is held back until that load has ended; other loads never hold it. A missing or
/// broken file is reported as `JN_ERR_BAD_ASSET`, and shows as a placeholder.
#ifndef JOUNCE_ASSET_H
#define JOUNCE_ASSET_H

#include <jounce/scene.h>

/// `jn_load(scene, "models/fox.glb")` starts a load, unless the scene has that file already, so it
/// is fine to call in every frame. The asset lasts until a scene that does not ask for it.
///
/// The ending says what it is: a model (.glb, .gltf), an image (.png, .jpg, .jpeg, .webp, .ktx2,
/// .hdr), a font (.ttf, .otf, .woff2), a sound (.wav, .ogg, .mp3) or a shader function (.glsl).
jn_asset jn_load(jn_scene *scene, const char *path);

/// One of the game's own data files, such as a table of waves: any file with none of those endings,
/// or a .hdr, .webp, .ktx2, .woff2 or .mp3 that no `jn_load` in the source names. These are built
/// into the program, so there is no wait. The text lasts as an asset does.
jn_file jn_read_asset(jn_scene *scene, const char *path);

/// Holds the next tick, behind the loading screen, until every load so far has ended.
void jn_wait_for_loads(jn_scene *scene);

/// One slice of a game's own load. It may change the scene as `setup` may, and returns how much is
/// done, from 0 to 1. It is called until it returns 1, and so should keep its place in a component.
typedef float jn_load_step(jn_scene *scene, jn_object self);

/// Holds the next tick until `step` is done, or its object is gone. Frames go on between slices.
/// Such loads run one after another, in the order in which they were added.
void jn_add_load(jn_scene *scene, jn_object self, jn_load_step *step);

typedef struct jn_load_status {
    uint32_t total;   ///< The loads that this scene has asked for,
    uint32_t pending; ///< of which these have not ended,
    uint32_t failed;  ///< and these ended badly.
    float progress;   ///< From 0 to 1.
} jn_load_status;

/// For `present` and for tests, since no tick may depend on it.
jn_load_status jn_loading(jn_scene *scene);

#endif
