// A game that remembers: how often it has been played, and the most jumps in one visit.
#include <jounce.h>

JN_STRUCT(Progress, (int32_t, visits), (int32_t, record), (char, name, 24), (float, history, 8));

// Version 1 counted a jump when the key went down and again when it came up.
static void migrate(void *saved, uint32_t version) {
    Progress *progress = saved;
    if (version < 2) progress->record /= 2;
}

// If two tabs have both changed the save, the visits of each count, and the higher record stands.
static void merge(void *merged, const void *base, const void *ours, const void *theirs) {
    const Progress *before = base;
    const Progress *our = ours;
    const Progress *their = theirs;
    Progress *result = merged;
    result->visits = their->visits + (our->visits - before->visits);
    result->record = our->record > their->record ? our->record : their->record;
}

static const Progress newcomer = {.name = "stranger"};

JN_STRUCT(Counter, (int32_t, jumps));

static void counter_update(jn_scene *scene, jn_object self, Counter *counter) {
    (void)self;
    if (!jn_pressed(scene, "jump")) return;
    Progress *progress = jn_saved(scene, Progress);
    progress->history[counter->jumps++ % 8] = jn_time(scene);
    if (counter->jumps > progress->record) progress->record = counter->jumps;
    jn_write_save(scene);
}

static void counter_present(jn_scene *scene, jn_object self, const Counter *counter) {
    (void)self;
    const Progress *progress = jn_saved(scene, Progress);
    jn_draw_text(scene, .anchor = JN_CENTER, .size = 48,
                 .text = jn_format(scene, "Hello, %s. Visit %d.\nPress %s: %d jumps; record %d.",
                                   progress->name, progress->visits, jn_action_label(scene, "jump"),
                                   counter->jumps, progress->record));
    if (jn_saving(scene).failing) {
        jn_draw_text(scene, .text = "Not saved", .anchor = JN_BOTTOM, .position = {0, -30});
    }
}
JN_COMPONENT(Counter, .update = counter_update, .present = counter_present);

static void setup(jn_scene *scene) {
    jn_saved(scene, Progress)->visits++;
    jn_write_save(scene);
    jn_add(scene, jn_spawn(scene, .name = "counter"), Counter);
}

JN_GAME(saves, .setup = setup,
        .save = JN_SAVE(Progress, .defaults = &newcomer, .version = 2, .migrate = migrate,
                        .merge = merge));
