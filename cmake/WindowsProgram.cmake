# What a game needs on Windows besides the engine's C. src/CMakeLists.txt includes this.

# The renderer calls OpenGL through pointers, and takes only its types from SDL's copy of the headers.
target_include_directories(jounce_gl SYSTEM PRIVATE
                           $<TARGET_PROPERTY:SDL3::Headers,INTERFACE_INCLUDE_DIRECTORIES>)

set(resources "${CMAKE_CURRENT_SOURCE_DIR}/app/native/windows")
set(manifest "${PROJECT_BINARY_DIR}/manifest.res")
add_custom_command(OUTPUT "${manifest}"
  COMMAND "${CMAKE_RC_COMPILER}" --no-preprocess --output-format=res "${resources}/game.rc" "${manifest}"
  DEPENDS "${resources}/game.rc" "${resources}/game.manifest" COMMENT "Compiling the manifest" VERBATIM)
add_custom_target(jounce_manifest DEPENDS "${manifest}")
add_dependencies(jounce_desktop jounce_manifest)
target_link_options(jounce_desktop INTERFACE "${manifest}")
set_property(TARGET jounce_desktop PROPERTY INTERFACE_LINK_DEPENDS "${manifest}")
