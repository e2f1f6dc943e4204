# Writes web/index.html, with a card for each game and example. A card's words are the comment that
# opens NAME.c, and its picture is docs/gallery/NAME.png, which `make picture` renews. Also adds the
# playground, where each card's source opens.

function(append_card cards name source)
  if(NOT TARGET ${name}_web)
    return()
  endif()
  get_property(title TARGET ${name}_web PROPERTY JOUNCE_TITLE)
  jounce_escape_html(title "${title}")
  set(blurb)
  if(EXISTS "${source}")
    file(READ "${source}" text)
    string(REGEX MATCH "^(//[^\n]*\n)+" blurb "${text}")
    string(REGEX REPLACE "(^|\n)/+" "" blurb "${blurb}")
    string(STRIP "${blurb}" blurb)
    jounce_escape_html(blurb "${blurb}")
  endif()
  set(picture)
  if(EXISTS "${PROJECT_SOURCE_DIR}/docs/gallery/${name}.png")
    configure_file("docs/gallery/${name}.png" "${JOUNCE_OUTPUT_DIR}/web/${name}.png" COPYONLY)
    set(picture "<img src=\"${name}.png\" alt=\"\" loading=\"lazy\">")
  endif()
  set(play "<a href=\"${name}/index.html\"><div>${picture}</div><h3>${title}</h3><p>${blurb}</p></a>")
  set(edit "<a class=\"edit\" href=\"playground/index.html#${name}\" aria-label=\"Edit the source of ${title}\">Edit the source</a>")
  set(${cards} "${${cards}}<article>${play}${edit}</article>\n" PARENT_SCOPE)
endfunction()

file(GLOB pictures CONFIGURE_DEPENDS docs/gallery/*.png) # So that a new one is noticed.
foreach(folder IN LISTS JOUNCE_GAMES)
  get_filename_component(name "${folder}" NAME)
  append_card(GAME_CARDS ${name} "${PROJECT_SOURCE_DIR}/${folder}/${name}.c")
endforeach()
file(GLOB examples examples/*.c)
foreach(source IN LISTS examples)
  get_filename_component(name "${source}" NAME_WLE)
  append_card(EXAMPLE_CARDS ${name} "${source}")
endforeach()
configure_file(cmake/gallery.html "${JOUNCE_OUTPUT_DIR}/web/index.html" @ONLY)

# CMake's own files for it must stay out of web/playground/, which is the site.
add_subdirectory(playground playground-build)
