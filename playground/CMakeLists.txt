# web/playground/, a static site. site/build.mjs makes it from the kit, the examples and the games.
set(site "${JOUNCE_OUTPUT_DIR}/web/playground")
set(kit "${JOUNCE_OUTPUT_DIR}/kit/kit.zip")

file(GLOB_RECURSE inputs CONFIGURE_DEPENDS *.mjs *.html *.css
     ../command/*.mjs ../examples/* ../games/* ../docs/gallery/*.png)
add_custom_command(OUTPUT "${site}/index.html"
  COMMAND node "${CMAKE_CURRENT_SOURCE_DIR}/site/build.mjs" "${kit}" "${site}"
  DEPENDS ${inputs} "${kit}" ../package-lock.json ../LICENSE
  COMMENT "Building the playground" VERBATIM)
add_custom_target(playground ALL DEPENDS "${site}/index.html")
add_dependencies(playground kit)
