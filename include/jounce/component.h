/// Components: plain data on an object, with optional callbacks.
#ifndef JOUNCE_COMPONENT_H
#define JOUNCE_COMPONENT_H

#include <jounce/error.h>

/// Two objects began or stopped touching. Each of them is told once, however many colliders they
/// have. No event tells of an object that has been destroyed, unless `destroyed_contacts` is set.
typedef struct jn_contact {
    jn_object other;
    bool began;     ///< False when they part.
    bool sensor;    ///< One passes through the other. The next four fields are then zero.
    jn_vec3 point;  ///< Where they met, in world space.
    jn_vec3 normal; ///< From the other towards this object.
    float speed;    ///< At which they met, along the normal.
    float impulse;  ///< In newton-seconds: what it takes to stop them there, and to bounce.
    /// The indices of the two colliders that were the first to meet, or the last to part.
    uint32_t collider;
    uint32_t other_collider;
} jn_contact;

typedef struct jn_component jn_component;

/// The options of `JN_COMPONENT`, in the order in which a tick calls them.
// clang-format off
#define JN_COMPONENT_OPTIONS_(Type)                                                           \
    /* After physics, for each contact that began or ended. */                                \
    void (*on_contact)(jn_scene *scene, jn_object self, Type *data, const jn_contact *contact); \
    void (*update)(jn_scene *scene, jn_object self, Type *data);                              \
    /* After characters have moved. */                                                        \
    void (*late_update)(jn_scene *scene, jn_object self, Type *data);                         \
    /* Once, at the end of the tick or the setup that added it, before any other callback. */ \
    void (*start)(jn_scene *scene, jn_object self, Type *data);                               \
    /* Once, at the end of the tick that removed it or its object, if it had started. */      \
    void (*on_remove)(jn_scene *scene, jn_object self, Type *data);                           \
    /* Before each frame is drawn. It reads the simulation and cannot change it. */           \
    void (*present)(jn_scene *scene, jn_object self, const Type *data);                       \
    /* Siblings that must be added first and cannot be removed before it. */                  \
    const jn_component *needs[4];                                                             \
    /* Keep updating during a pause, as a menu does. */                                       \
    bool while_paused;                                                                        \
    /* Also tell `on_contact` of objects that are gone, so that every beginning has an end. */ \
    bool destroyed_contacts;
// clang-format on

typedef struct jn_component_desc {
    const jn_type *type;
    const struct jn_built_in *built_in_;
    JN_COMPONENT_OPTIONS_(void)
} jn_component_desc;

/// A kind of component. `describe` fills in a zeroed description.
struct jn_component {
    void (*describe)(jn_component_desc *desc);
};

/// Makes a `JN_STRUCT` a component, named `Type_component`, with the options above:
///
///     JN_COMPONENT(Jumper, .update = jumper_update, .needs = {&jn_rigid_body_component});
///
/// Put `JN_DECLARE_COMPONENT(Type)` in a header to use it from other files, or before its
/// callbacks to use it in them.
#define JN_COMPONENT(...) JN_COMPONENT_(__VA_ARGS__, )
#define JN_DECLARE_COMPONENT(Type) \
    typedef Type Type##_access_;   \
    extern const jn_component Type##_component

/// `jn_add(scene, ball, Jumper, .kick = 6)` adds a component and returns what `jn_get` would.
/// Fields left out are zero in a game's components, and have defaults in the built-in ones.
#define jn_add(scene, object, ...) JN_ADD_(scene, object, __VA_ARGS__, )

/// A pointer to the object's component, borrowed until the callback returns, or NULL if it has
/// none. Pointers to built-in components are const: change those with `jn_set`.
#define jn_get(scene, object, Type) \
    ((Type##_access_ *)jn_get_component(scene, object, &Type##_component))

/// Replaces a component's fields with those of `*value`. Returns whether it could.
#define jn_set(scene, object, Type, value) \
    jn_set_component(scene, object, &Type##_component, (const Type *){value})

/// False for none, and for an object that is gone.
#define jn_has(scene, object, Type) jn_has_component(scene, object, &Type##_component)

/// The component is gone at once; its `on_remove` runs at the end of this tick.
#define jn_remove(scene, object, Type) jn_remove_component(scene, object, &Type##_component)

/// The living object that has had this component longest, or none.
#define jn_find_with(scene, Type) jn_next_with(scene, &Type##_component, (jn_object){0})

/// Loops over the living objects with a component, in the order in which they got it. The body
/// may spawn and destroy.
#define JN_EACH(scene, Type, object)                                \
    for (jn_object object = jn_find_with(scene, Type); (object).id; \
         (object) = jn_next_with(scene, &Type##_component, object))

void *jn_add_component(jn_scene *scene, jn_object object, const jn_component *component,
                       const void *value);
void *jn_get_component(jn_scene *scene, jn_object object, const jn_component *component);
bool jn_set_component(jn_scene *scene, jn_object object, const jn_component *component,
                      const void *value);
bool jn_has_component(const jn_scene *scene, jn_object object, const jn_component *component);
void jn_remove_component(jn_scene *scene, jn_object object, const jn_component *component);
jn_object jn_next_with(const jn_scene *scene, const jn_component *component, jn_object after);

/// Initialisers that give a built-in component its defaults: `jn_light l =
/// {JN_DEFAULTS(jn_light)}`.
#define JN_DEFAULTS(Type) JN_DEFAULTS_IN_(JN_DEFAULTS_##Type, (), ~)

// The rest is machinery.

// clang-format off
#define JN_DEFAULTS_(...) ~, (__VA_ARGS__,)
#define JN_DEFAULTS_IN_(...) JN_DEFAULTS_UNWRAP_(JN_SECOND_(__VA_ARGS__))
#define JN_DEFAULTS_UNWRAP_(list) JN_UNWRAP_ list

#define JN_BUILT_IN_(Type)             \
    typedef const Type Type##_access_; \
    extern const jn_component Type##_component

// An assignment, where a cast would make Clang warn whenever the result goes unused.
#define JN_ADD_(scene, object, Type, ...)                                                     \
    JN_WITH_OPTIONS_(Type,                                                                    \
        (Type##_access_ *){0} = jn_add_component(scene, object, &Type##_component, &jn_options_), \
        JN_DEFAULTS(Type) __VA_ARGS__)

// The engine calls through `void *`, and a game's callbacks take its own type. These relays keep
// both sides type-checked, and the compiler folds them away.
#define JN_RELAY_(Type, callback, Data)                                                       \
    static void Type##_##callback##_(jn_scene *scene, jn_object self, Data *data) {           \
        if (Type##_options_.callback) Type##_options_.callback(scene, self, data);            \
    }
#define JN_CONNECT_(Type, callback) \
    desc->callback = Type##_options_.callback ? Type##_##callback##_ : NULL;

#define JN_COMPONENT_(Type, ...)                                                              \
    JN_DECLARE_COMPONENT(Type);                                                               \
    static const struct {                                                                     \
        int declared_;                                                                        \
        JN_COMPONENT_OPTIONS_(Type)                                                           \
    } Type##_options_ = {.declared_ = 1, __VA_ARGS__};                                        \
    JN_RELAY_(Type, update, void)                                                             \
    JN_RELAY_(Type, late_update, void)                                                        \
    JN_RELAY_(Type, start, void)                                                              \
    JN_RELAY_(Type, on_remove, void)                                                          \
    JN_RELAY_(Type, present, const void)                                                      \
    static void Type##_on_contact_(jn_scene *scene, jn_object self, void *data,               \
                                   const jn_contact *contact) {                               \
        if (Type##_options_.on_contact) Type##_options_.on_contact(scene, self, data, contact); \
    }                                                                                         \
    static void Type##_describe_(jn_component_desc *desc) {                                   \
        desc->type = JN_TYPE(Type);                                                           \
        JN_CONNECT_(Type, on_contact)                                                         \
        JN_CONNECT_(Type, update)                                                             \
        JN_CONNECT_(Type, late_update)                                                        \
        JN_CONNECT_(Type, start)                                                              \
        JN_CONNECT_(Type, on_remove)                                                          \
        JN_CONNECT_(Type, present)                                                            \
        for (int i = 0; i < 4; i++) desc->needs[i] = Type##_options_.needs[i];                \
        desc->while_paused = Type##_options_.while_paused;                                    \
        desc->destroyed_contacts = Type##_options_.destroyed_contacts;                        \
    }                                                                                         \
    const jn_component Type##_component = {Type##_describe_}
// clang-format on

#endif
