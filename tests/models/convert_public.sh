#!/usr/bin/env bash
# convert_public.sh OUTPUT: puts the files of $JOUNCE_GLTF_DIR in OUTPUT/files/, as a game's build would.
set -euo pipefail
[[ -n ${JOUNCE_GLTF_DIR:-} ]] || exit 77
rm -rf "$1"
find -L "$JOUNCE_GLTF_DIR" -type f -printf '%P\0' |
  xargs -0 node "$(dirname "$0")/../../command/convert/main.mjs" "$JOUNCE_GLTF_DIR" "$1"
