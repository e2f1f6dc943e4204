# The libraries and link options of the wasm builds: the two kinds of page, and headless for Node.

# What takes no time to speak of is built to be small.
file(GLOB_RECURSE cool_sources adapters/gl/*.c app/*.c run/*.c sim/input/*.c sim/loads/*.c
     sim/shapes/*.c sim/looks/*.c view/stage/camera.c view/stage/cascades.c view/stage/gather.c
     view/stage/lights.c view/stage/viewports.c view/stage/world.c view/controls/*.c view/hud/*.c view/ui/*.c)
list(FILTER cool_sources EXCLUDE REGEX "/clouds\\.c$")
set_source_files_properties(${cool_sources} PROPERTIES COMPILE_OPTIONS -Os)

# Only shipped pages are worth the half minute that optimising the linked wasm takes.
set(common -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -Wno-version-check)
# Makes a stack overflow trap. Shipped pages do without, since it makes every address longer.
set(stack_check -Wl,--stack-first)
target_link_options(jounce_command_line INTERFACE ${common} ${stack_check} -O1
  -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME)

jounce_add_layer(jounce_web SOURCES adapters/web/*.c app/web/network.c)
target_link_options(jounce_web INTERFACE ${common}
  -sMODULARIZE -sEXPORT_NAME=createJounce -sENVIRONMENT=web -sFILESYSTEM=0
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)
set(page app/options.c app/screen.c app/web/main.c app/web/outputs.c)
set(adapters jounce_web jounce_gl jounce_files jounce_core)
jounce_add_layer(jounce_page SOURCES ${page} POSIX OBJECT LINK jounce_main_loop ${adapters})
# Left to itself, Binaryen makes one function of most of Rapier's solver, which browsers are slow
# to compile. scripts/bench has these flags too.
set(JOUNCE_SHIPPED_LINK -O3 -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=200
    CACHE INTERNAL "")
target_link_options(jounce_page INTERFACE
  "$<IF:$<BOOL:$<TARGET_PROPERTY:JOUNCE_QUICK_LINK>>,-O1,${JOUNCE_SHIPPED_LINK}>")
jounce_add_layer(jounce_page_dev POSIX OBJECT
                 SOURCES ${page} app/web/hook.c app/web/moment.c app/web/endless_loop.c
                 LINK jounce_main_loop_dev ${adapters})
target_link_options(jounce_page_dev INTERFACE ${stack_check} -O1 --profiling-funcs
  -sEXPORTED_FUNCTIONS=_main,_malloc,_free -sEXPORTED_RUNTIME_METHODS=UTF8ToString,stringToNewUTF8)
# Only the page in which the npm package's `jounce mcp` takes its pictures links this.
jounce_add_layer(jounce_page_photos POSIX OBJECT SOURCES app/web/photos.c app/dev/photo.c)
