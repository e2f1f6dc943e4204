/// Runs inside a signal handler, so it neither allocates nor prints through stdio.
#include "app/native/native.h"
#include "sim/world/objects.h"

#include <unistd.h>

static void say(const char *text) {
    if (write(STDERR_FILENO, text, strlen(text)) < 0) return;
}

static void say_number(uint32_t number) {
    if (number >= 10) say_number(number / 10);
    say((char[]){(char)('0' + number % 10), 0});
}

void jn_report_callback(const jn_run *run) {
    const jn_scene *scene = run->scene;
    if (!scene || scene->phase != JN_PHASE_TICK) return;
    const jn_object_data *object = jn_readable(&scene->sim, scene->running);
    if (!object) return;
    say("The last callback to begin was one of ");
    say(object->name.text);
    say(object->name.text[0] ? " #" : "#");
    say_number(object->handle.id);
    say("\n");
}
