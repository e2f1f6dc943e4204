# For Bundle.cmake: has command/convert/ rewrite the assets that the engine cannot read as they are.
# A game that has none needs no Node.

# Makes the same choice as converterFor in command/convert/assets.mjs.
function(needs_conversion result file)
  set(${result} FALSE PARENT_SCOPE)
  string(TOLOWER "${file}" name)
  if(name MATCHES "\\.(webp|ktx2|mp3)$")
    set(${result} TRUE PARENT_SCOPE)
  elseif(name MATCHES "\\.(ttf|otf|woff2)$")
    file(READ "${file}" mark LIMIT 4 HEX)
    if(mark MATCHES "^(4f54544f|774f4632)$") # OTTO and wOF2.
      set(${result} TRUE PARENT_SCOPE)
    endif()
  elseif(name MATCHES "\\.(glb|gltf)$")
    file(SIZE "${file}" size)
    if(size GREATER 268435456) # The engine refuses it.
      return()
    endif()
    set(range)
    file(READ "${file}" header LIMIT 16 HEX)
    if(header MATCHES "^676c5446................(..)(..)(..)(..)$") # A GLB, and the size of its JSON.
      math(EXPR size "0x${CMAKE_MATCH_4}${CMAKE_MATCH_3}${CMAKE_MATCH_2}${CMAKE_MATCH_1}")
      set(range OFFSET 20 LIMIT ${size})
    endif()
    file(READ "${file}" json ${range})
    set(names "KHR_draco_mesh_compression|(EXT|KHR)_meshopt_compression|EXT_texture_webp|KHR_texture_basisu")
    if(json MATCHES "\"extensionsRequired\"[^]]*(${names})")
      set(${result} TRUE PARENT_SCOPE)
    endif()
  endif()
endfunction()

# convert_assets(RESULT ASSET_DIR WORK_DIR FILES...): for each file, the one to give the engine.
# JOUNCE_NODE may name Node.
function(convert_assets result asset_dir work_dir)
  set(contents)
  set(names)
  foreach(file IN LISTS ARGN)
    needs_conversion(is_needed "${file}")
    if(is_needed)
      file(RELATIVE_PATH name "${asset_dir}" "${file}")
      list(APPEND names "${name}")
      set(file "${work_dir}/files/${name}")
    endif()
    list(APPEND contents "${file}")
  endforeach()
  set(${result} "${contents}" PARENT_SCOPE)
  if(names STREQUAL "" OR NOT DEFINED names)
    return()
  endif()

  if(NOT JOUNCE_NODE)
    find_program(node node NO_CACHE)
    set(JOUNCE_NODE "${node}")
  endif()
  if(NOT JOUNCE_NODE)
    list(GET names 0 name)
    message(FATAL_ERROR " ${asset_dir}/${name}: converting this file needs Node 20 or later. Put it on "
                        "PATH, or name it with -DJOUNCE_NODE=PATH.")
  endif()
  execute_process(COMMAND "${JOUNCE_NODE}" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../command/convert/main.mjs"
                          "${asset_dir}" "${work_dir}" ${names} RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "An asset could not be converted.")
  endif()
endfunction()
