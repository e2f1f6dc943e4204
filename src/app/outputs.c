#include "app/outputs.h"

#include "base/mix.h"
#include "run/save/saves.h"
#include "view/audio/mixer.h"

/// Trouble with the save matters more than trouble with sound.
static const char *choose_notice(const jn_outputs *outputs, const jn_scene *scene) {
    if (jn_saves_of(scene) && jn_saves_of(scene)->notice[0]) return jn_saves_of(scene)->notice;
    const jn_audio_port *audio = &outputs->audio;
    const char *notice = audio->notice ? audio->notice(audio->context) : NULL;
    return notice ? notice : "";
}

static void show_new_notice(jn_outputs *outputs, const jn_scene *scene) {
    const char *notice = choose_notice(outputs, scene);
    uint64_t digest = notice[0] ? jn_mix_bytes(0, notice, strlen(notice)) : 0;
    if (digest != outputs->shown && outputs->show_notice) outputs->show_notice(notice);
    outputs->shown = digest;
}

static void after_frame(jn_main_loop *loop, double seconds) {
    jn_outputs *outputs = loop->context;
    jn_scene *scene = loop->run->scene;
    // Sound goes first, so that it has something to play while a save waits for the disk.
    if (jn_mixer_of(scene)) jn_mixer_of(scene)->play(scene, &outputs->audio, seconds);
    if (jn_saves_of(scene)) scene->game->save->engine_->update(scene, seconds);
    show_new_notice(outputs, scene);
}

static void flush_save(jn_main_loop *loop) {
    jn_scene *scene = loop->run->scene;
    if (!jn_saves_of(scene)) return;
    scene->game->save->engine_->flush(scene);
    show_new_notice(loop->context, scene);
}

void jn_attach_outputs(jn_main_loop *loop, jn_outputs *outputs) {
    loop->after_frame = after_frame;
    loop->flush_save = flush_save;
    loop->context = outputs;
}
