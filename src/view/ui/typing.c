/// Which text field is open. text_field.c has the rest, which only games with a field link.
#include "view/ui/widgets.h"

void jn_press_widget(jn_scene *scene, jn_widget *widget) {
    jn_typing *typing = &jn_hud_of(scene)->widgets->typing;
    widget->use.pressed = true;
    widget->user = jn_controls_of(scene);
    if (widget->kind != JN_TEXT_FIELD || widget->disabled || typing->field == widget->id) return;
    if (typing->field) {
        typing->next_field = widget->id;
        return;
    }
    *typing = (jn_typing){.field = widget->id,
                          .edit = {.revision = typing->edit.revision + 1, .label = ""}};
    jn_controls_of(scene)->requests.text_edit = &typing->edit;
}

void jn_end_typing_frame(jn_scene *scene) {
    jn_hud *hud = jn_hud_of(scene);
    jn_widget_list *shown = &hud->widgets->shown;
    jn_typing *typing = &hud->widgets->typing;
    jn_widget *field = jn_find_widget(shown, typing->field);
    if (!field || field->disabled) {
        typing->field = 0;
        field = jn_find_widget(shown, typing->next_field);
        typing->next_field = 0;
        if (field) jn_press_widget(scene, field);
    }
    if (!field || !typing->field) return;

    if (field->focusable) hud->widgets->focused = field->id;
    jn_scroll_into_view(shown, field);
    jn_text_edit *edit = &typing->edit;
    jn_rect rect = field->rect;
    float height = JN_TEXT_BOX_SHARE * rect.size.y;
    edit->position = (jn_vec2){(rect.position.x + field->track.x * rect.size.x) / hud->size.x,
                               (jn_rect_center(rect).y - height / 2) / hud->size.y};
    edit->size = (jn_vec2){(field->track.y - field->track.x) * rect.size.x / hud->size.x,
                           height / hud->size.y};
    edit->ink = hud->theme.text;
    edit->paper = hud->theme.panel;
    edit->label = field->label;
    jn_controls_of(scene)->requests.text_edit = edit;
}
