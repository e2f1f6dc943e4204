#ifndef JN_APP_PNG_H
#define JN_APP_PNG_H

#include "base/array.h"

/// Encodes RGBA pixels, top row first.
void jn_append_png(jn_string *out, const uint8_t *pixels, int width, int height);

#endif
