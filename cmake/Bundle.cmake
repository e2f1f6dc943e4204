# Writes OUTPUT, a C file with a game's assets, the decoders that they need and the name of the build.
# For a page, with PAGE_DIR set, models, images, fonts and sounds are copied there instead, to be
# fetched when they are wanted.
#
# The name is a digest of all that decides the game's hashes, so it is the same for every platform
# and compiler, and changes when a replay's hashes might.
cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/Convert.cmake")

set(decoder_for.glb jn_model_decoder)
set(decoder_for.gltf jn_model_decoder)
set(decoder_for.png jn_image_decoder)
set(decoder_for.jpg jn_image_decoder)
set(decoder_for.jpeg jn_image_decoder)
set(decoder_for.hdr jn_hdr_decoder)
set(decoder_for.ttf jn_font_decoder)
set(decoder_for.otf jn_font_decoder)
set(decoder_for.wav jn_wav_decoder)
set(decoder_for.ogg jn_ogg_decoder)
# These keep their names when they are converted.
set(decoder_for.webp jn_image_decoder)
set(decoder_for.ktx2 jn_image_decoder)
set(decoder_for.woff2 jn_font_decoder)
set(decoder_for.mp3 jn_ogg_decoder)

convert_assets(contents "${ASSET_DIR}" "${CONVERTED_DIR}" ${ASSETS})

set(digests)
foreach(file IN LISTS SOURCES contents)
  file(SHA256 "${file}" digest)
  string(APPEND digests "${digest}")
endforeach()
string(SHA256 digest "${digests}")
string(SUBSTRING "${digest}" 0 10 digest)

if(PAGE_DIR)
  file(REMOVE_RECURSE "${PAGE_DIR}/assets")
endif()

# jn_read_asset gives files with these endings as they are, though jn_load takes them too. So such a
# file is built in, under its path after a slash, if the game may be reading it.
set(code)
foreach(source IN LISTS SOURCES)
  file(READ "${source}" text)
  string(APPEND code "${text}")
endforeach()
string(FIND "${code}" "jn_read_asset" read_place)
string(REGEX MATCHALL "jn_load *\\([^;)]*" loads "${code}")

set(paths)
set(read_paths)
foreach(asset IN LISTS ASSETS)
  file(RELATIVE_PATH path "${ASSET_DIR}" "${asset}")
  list(APPEND paths "${path}")
  string(TOLOWER "${path}" name)
  string(FIND "${loads}" "\"${path}\"" load_place)
  if(name MATCHES "\\.(hdr|webp|ktx2|woff2|mp3)$" AND NOT read_place EQUAL -1 AND load_place EQUAL -1)
    list(APPEND read_paths "/${path}")
    list(APPEND contents "${asset}")
  endif()
endforeach()
list(APPEND paths ${read_paths})

get_filename_component(folder "${OUTPUT}.files" NAME)
set(arrays)
set(rows)
set(endings)
set(index 0)
foreach(path file IN ZIP_LISTS paths contents)
  file(SIZE "${file}" size)
  get_filename_component(ending "${path}" LAST_EXT)
  string(TOLOWER "${ending}" ending)
  if(path IN_LIST read_paths)
    set(ending "")
  elseif(DEFINED "decoder_for${ending}")
    list(APPEND endings "${ending}")
  endif()

  if(PAGE_DIR AND (DEFINED "decoder_for${ending}" OR ending STREQUAL ".bin"))
    configure_file("${file}" "${PAGE_DIR}/assets/${path}" COPYONLY NO_SOURCE_PERMISSIONS)
    set(array NULL)
  else()
    # The compiler reads a copy with a plain name, so that nothing in a path can be read as C.
    set(array asset_${index})
    configure_file("${file}" "${OUTPUT}.files/${array}" COPYONLY NO_SOURCE_PERMISSIONS)
    string(APPEND arrays "#ifdef __wasm__
static const unsigned char ${array}[] = {
#embed \"${folder}/${array}\" suffix(,)
    0};
#else
JN_INCLUDE_BINARY(${array});
#endif\n")
  endif()
  string(HEX "${path}" path)
  string(REGEX REPLACE "(..)" "\\\\x\\1" path "${path}")
  string(APPEND rows "    {\"${path}\", ${array}, ${size}},\n")
  math(EXPR index "${index} + 1")
endforeach()

set(choices)
list(REMOVE_DUPLICATES endings)
foreach(ending IN LISTS endings)
  string(APPEND arrays "extern const jn_decoder ${decoder_for${ending}};\n")
  string(APPEND choices "    {\"${ending}\", &${decoder_for${ending}}},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"adapters/files/files.h\"

#define JN_INCLUDE_BINARY(name) \\
    __asm__(\".pushsection .rodata\\n\" #name \": .incbin \\\"\" #name \"\\\"\\n.popsection\"); \\
    extern const unsigned char name[] __attribute__((visibility(\"hidden\")))

${arrays}
static const jn_bundled_file files[] = {
${rows}    {NULL, NULL, 0},
};

static const jn_decoder_choice decoders[] = {
${choices}    {NULL, NULL},
};

const jn_bundle jn_game_bundle = {\"${VERSION}+${digest}\", files, decoders};
")
