/// The colours and plants of each kind of land.
#ifndef JELLY_PALETTE_H
#define JELLY_PALETTE_H

#include "play/layout.h"

typedef enum Flora { FLORA_BROADLEAF, FLORA_PINE, FLORA_CACTUS, FLORA_MUSHROOM } Flora;

typedef struct Palette {
    jn_color turf;
    jn_color tuft;
    jn_color strata[5]; ///< From a cliff's tip up.
    jn_color leaves[4];
    jn_color petals[3];
    Flora flora;
    jn_color sun;
    float sun_intensity;
    jn_vec3 sunward; ///< The way that the light travels.
    jn_sky sky;
} Palette;

const Palette *palette_named(PaletteName name);

#endif
