/// What the parts of the developer overlay share. Lengths are in the HUD's units.
#ifndef JN_APP_OVERLAY_H
#define JN_APP_OVERLAY_H

#include "app/devtools.h"
#include "run/timeline.h"

typedef struct jn_box {
    float x, y, width, height;
} jn_box;

/// A scrolling column of lines.
typedef struct jn_list_view {
    int first_row;
    int row_count;
} jn_list_view;

struct jn_devtools {
    jn_main_loop *loop;
    jn_timeline timeline;
    bool open;
    bool wireframes;
    bool scrubbing;
    jn_object selected;
    jn_list_view tree;
    jn_list_view fields;
    jn_timings smoothed;
};

typedef enum jn_command {
    JN_COMMAND_PAUSE,
    JN_COMMAND_STEP,
    JN_COMMAND_SLOW,
    JN_COMMAND_WIRES,
    JN_COMMAND_BACK,
    JN_COMMAND_COUNT,
} jn_command;

typedef struct jn_overlay_layout {
    jn_box tree;
    jn_box fields;
    jn_box footer;
    jn_box buttons[JN_COMMAND_COUNT];
    jn_box bar;
} jn_overlay_layout;

#define JN_OVERLAY_ROW 19.0f
#define JN_OVERLAY_PADDING 10.0f

jn_overlay_layout jn_lay_out_overlay(const jn_main_loop *loop);
/// The object on a row of the tree; NULL past the last.
const jn_object_data *jn_tree_row(const jn_sim *sim, int row);

enum { JN_OVERLAY_STATE_SIZE = 256 };
/// The pause, the speed, the selection and what is open, as text that another build can read.
void jn_write_overlay_state(const jn_devtools *tools, char text[JN_OVERLAY_STATE_SIZE]);
/// Ignores any other text.
void jn_read_overlay_state(jn_devtools *tools, const char *text);

void jn_draw_wireframes(jn_scene *scene, jn_object selected);

#endif
