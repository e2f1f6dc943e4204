# shellcheck shell=bash
# SDL3's pinned source, from crates.io, for the libraries that exported games carry.
sdl_url=https://static.crates.io/crates/sdl3-src/sdl3-src-3.4.18.crate
sdl_sha256=400d0fb006a4485fde477cfc56a250c99d7bfb183fefd145c15fe7607db7fc49

# unpack_sdl FOLDER: leaves the source in FOLDER/SDL.
unpack_sdl() {
  if ! cmake -DURL=$sdl_url -DSHA256=$sdl_sha256 -DFILE="$1/sdl.crate" -P cmake/Download.cmake; then
    echo "$sdl_url could not be fetched. Check the connection, and try again." >&2
    return 1
  fi
  tar --extract --gzip --file "$1/sdl.crate" --directory "$1" --strip-components=1
}
