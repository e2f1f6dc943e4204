/// The last step of `jounce view`, which differs between the SDK and the npm package.
#ifndef JOUNCE_VIEW_H
#define JOUNCE_VIEW_H

#include "model_files.h"

#include "app/options.h"

/// Shows what `viewer_settings` describe.
jn_outcome show_model(const Place *place, const jn_options *options);

#endif
