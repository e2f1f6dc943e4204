/// How the game sounds. Every sound is made by the engine's tone generator.
#ifndef JELLY_SOUND_H
#define JELLY_SOUND_H

#include "play/announce.h"
#include "play/layout.h"

void play_event(jn_scene *scene, Event event);
void play_click(jn_scene *scene);
void spawn_music(jn_scene *scene, PaletteName palette);

#endif
