// Text in a font of the game's own: wrapped to a width, and measured for a card to fit around it.
#include <jounce.h>

JN_STRUCT(Letter, (float, width));

static void letter_present(jn_scene *scene, jn_object self, const Letter *letter) {
    (void)self;
    jn_asset quill = jn_load(scene, "quill.ttf");
    jn_draw_text(scene, .text = "To Wanda", .font = quill, .size = 120, .anchor = JN_TOP,
                 .position.y = 60, .color = JN_RGB(0xffc933), .outline = 1);

    // This font has no star, so the built-in font is the fallback.
    const char *words = "Text stays sharp at any size, and wraps where it must.\n"
                        "The quick brown fox jumps over the lazy dog. ★";
    jn_vec2 size =
        jn_measure_text(scene, .text = words, .font = quill, .size = 44, .width = letter->width);
    jn_draw_panel(scene, .anchor = JN_CENTER, .size = {size.x + 80, size.y + 60}, .rounding = 24,
                  .color = JN_RGB(0xfff6e0));
    jn_draw_text(scene, .text = words, .font = quill, .size = 44, .width = letter->width,
                 .anchor = JN_CENTER, .color = JN_RGB(0x3a2c4f), .outline = 0);

    jn_draw_text(scene, .text = "Built in: Ça va? Größe, señor, Łódź, čeština ← ↑ → ↓ ♥ ✓ 3 × €5",
                 .anchor = JN_BOTTOM, .position.y = -60);
}
JN_COMPONENT(Letter, .present = letter_present);

static void setup(jn_scene *scene) {
    jn_load(scene, "quill.ttf");
    jn_wait_for_loads(scene);
    jn_add(scene, jn_spawn(scene), Letter, .width = 600);
}

JN_GAME(lettering, .setup = setup);
