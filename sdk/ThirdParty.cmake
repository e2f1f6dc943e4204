# Installs what a game needs and most systems lack, SDL3, libdatachannel and cmocka, with their licences.

# install_shared_library(FILE NAME FOLDER): as one plain file, with the name that programs ask for.
function(install_shared_library file name folder)
  file(REAL_PATH "${file}" file)
  install(PROGRAMS "${file}" DESTINATION ${libraries}/${folder} RENAME ${name})
endfunction()

# install_licence(PREFIX PACKAGE FOLDER): from the conda package, or else from Debian's.
function(install_licence prefix package folder)
  file(GLOB texts "${prefix}/share/doc/*${package}*-dev/copyright")
  file(GLOB record "${prefix}/conda-meta/${package}-[0-9]*.json")
  if(record)
    file(READ "${record}" record)
    string(JSON unpacked ERROR_VARIABLE ignored GET "${record}" extracted_package_dir)
    file(GLOB texts LIST_DIRECTORIES false "${unpacked}/info/licenses/*")
  endif()
  if(NOT texts)
    install(CODE "message(WARNING \"No licence of ${package} was found; add it before you pass this SDK on.\")")
  endif()
  foreach(text IN LISTS texts)
    get_filename_component(name "${text}" NAME_WE)
    install(FILES "${text}" DESTINATION ${folder} RENAME ${package}-${name}.txt)
  endforeach()
endfunction()

find_package(SDL3 REQUIRED CONFIG)
get_target_property(sdl SDL3::SDL3-shared LOCATION)
get_filename_component(sdl_folder "${sdl}" DIRECTORY)
install_shared_library("${sdl}" libSDL3.so.0 runtime)
install_licence("${sdl_folder}/.." sdl3 ${libraries}/runtime)
# conda-forge's SDL3 looks for this beside itself.
if(EXISTS "${sdl_folder}/libiconv.so.2")
  install_shared_library("${sdl_folder}/libiconv.so.2" libiconv.so.2 runtime)
  install_licence("${sdl_folder}/.." libiconv ${libraries}/runtime)
endif()

# Only a game of several players links this, so it is not in runtime/, which every export gets.
if(TARGET Jounce::datachannel)
  install(DIRECTORY "${JOUNCE_DATACHANNEL_DIR}/lib/" "${JOUNCE_DATACHANNEL_DIR}/licences/"
          DESTINATION ${libraries}/network USE_SOURCE_PERMISSIONS)
endif()

if(JOUNCE_TESTS)
  find_package(cmocka 2 REQUIRED CONFIG)
  get_target_property(cmocka cmocka::cmocka LOCATION)
  get_target_property(cmocka_headers cmocka::cmocka INTERFACE_INCLUDE_DIRECTORIES)
  list(GET cmocka_headers 0 cmocka_headers)
  install_shared_library("${cmocka}" libcmocka.so.0 cmocka)
  install_licence("${cmocka_headers}/.." cmocka ${libraries}/cmocka)
  file(GLOB headers "${cmocka_headers}/cmocka*.h")
  install(FILES ${headers} DESTINATION ${libraries}/cmocka)
endif()
