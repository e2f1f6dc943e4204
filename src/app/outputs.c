#include "app/outputs.h"

#include "base/mix.h"
#include "run/save/saves.h"
#include "view/audio/mixer.h"

static void show_if_new(jn_effects *effects, const char *notice) {
    uint64_t digest = notice[0] ? jn_mix_bytes(0, notice, strlen(notice)) : 0;
    if (digest != effects->shown && effects->show_notice) effects->show_notice(notice);
    effects->shown = digest;
}

static void after_frame(jn_player *player, double seconds) {
    jn_effects *effects = player->context;
    jn_scene *scene = player->run->scene;
    // Sound goes first, so that it has something to play while a save waits for the disk.
    if (scene->mixer) scene->mixer->play(scene, &effects->audio, seconds);
    if (!scene->saves) return;
    scene->game->save->engine_->flush(scene);
    show_if_new(effects, scene->saves->notice);
}

void jn_attach_effects(jn_player *player, jn_effects *effects) {
    player->after_frame = after_frame;
    player->context = effects;
}
