/// Jounce: a small 3D game engine whose runs repeat bit for bit.
///
/// Units are metres, seconds, kilograms and radians. +Y is up, and an unrotated object faces -Z.
#ifndef JOUNCE_H
#define JOUNCE_H

#include <jounce/asset.h>
#include <jounce/audio.h>
#include <jounce/camera.h>
#include <jounce/character.h>
#include <jounce/component.h>
#include <jounce/error.h>
#include <jounce/game.h>
#include <jounce/input.h>
#include <jounce/joint.h>
#include <jounce/light.h>
#include <jounce/look.h>
#include <jounce/marks.h>
#include <jounce/mesh.h>
#include <jounce/model.h>
#include <jounce/navigation.h>
#include <jounce/nodes.h>
#include <jounce/object.h>
#include <jounce/online.h>
#include <jounce/particles.h>
#include <jounce/path.h>
#include <jounce/physics.h>
#include <jounce/players.h>
#include <jounce/present.h>
#include <jounce/query.h>
#include <jounce/ragdoll.h>
#include <jounce/save.h>
#include <jounce/scene.h>
#include <jounce/shape.h>
#include <jounce/snapshot.h>
#include <jounce/sprite.h>
#include <jounce/text.h>
#include <jounce/ui.h>
#include <jounce/value.h>
#include <jounce/vehicle.h>

#endif
