#include "app/devtools.h"

jn_devtools *jn_create_devtools(jn_main_loop *loop) {
    (void)loop;
    return NULL;
}

void jn_destroy_devtools(jn_devtools *tools) {
    (void)tools;
}

void jn_advance_devtools(jn_devtools *tools) {
    (void)tools;
}

bool jn_devtools_take(jn_devtools *tools, jn_control control, float value) {
    (void)tools, (void)control, (void)value;
    return false;
}

void jn_draw_devtools(jn_scene *scene, void *context) {
    (void)scene, (void)context;
}

void jn_note_moment(jn_devtools *tools) {
    (void)tools;
}

void jn_resume_moment(jn_devtools *tools) {
    (void)tools;
}
