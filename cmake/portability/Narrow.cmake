# Rewrites C so that a 64-bit compiler gives its types the widths that they have in wasm.

# narrow_code(VARIABLE): for text with no strings, comments or carriage returns in it.
function(narrow_code variable)
  set(rules
    "long long" "long\tlong"
    "long double" "__float128"
    "long int" "int"
    "long unsigned int" "unsigned"
    "long" "int"
    "size_t" "unsigned"
    "uint_fast(16|32)_t" "uint32_t"
    "int_fast(16|32)_t" "int32_t"
    "(SIZE|ULONG)_MAX" "(~0U)"
    "LONG_MAX" "INT_MAX"
    "LONG_MIN" "INT_MIN"
    "lround" "(int)round" "lroundf" "(int)roundf" "lrint" "(int)rint" "lrintf" "(int)rintf")
  # CMake's expressions have no word boundary, so each word is put between carriage returns.
  string(REGEX REPLACE "[A-Za-z0-9_.]+" "\r\\0\r" code "${${variable}}")
  while(rules)
    list(POP_FRONT rules old new)
    string(REPLACE " " "\r[ \t]+\r" old "${old}")
    string(REGEX REPLACE "\r${old}\r" "\r${new}\r" code "${code}")
  endwhile()
  string(REGEX REPLACE "\r(0[xX][0-9a-fA-F]+|[0-9]+)([uU]?)[lL]([uU]?)\r" "\\1\\2\\3" code "${code}")
  string(REPLACE "\r" "" code "${code}")
  set(${variable} "${code}" PARENT_SCOPE)
endfunction()

# narrow_source(TEXT RESULT LINES): LINES gets the numbers of the lines whose code has changed.
function(narrow_source text result_variable lines_variable)
  set(comment "//[^\n]*|/\\*[^*]*\\*+([^/*][^*]*\\*+)*/")
  set(literal "\"([^\"\\\\\n]+|\\\\.)*\"|'([^'\\\\\n]+|\\\\.)*'")
  string(REPLACE "\r" "" text "${text}")
  set(result "")
  set(changed_lines)
  set(line 1)
  # The code up to each comment, literal or line's end is rewritten by itself.
  while(text MATCHES "${comment}|${literal}|\n")
    set(token "${CMAKE_MATCH_0}")
    string(FIND "${text}" "${token}" start)
    string(SUBSTRING "${text}" 0 ${start} code)
    string(LENGTH "${code}${token}" length)
    string(SUBSTRING "${text}" ${length} -1 text)
    set(original "${code}")
    if(code MATCHES "long|LONG|size_t|SIZE_MAX|_fast|lround|lrint|[0-9a-fA-FuU][lL]")
      narrow_code(code)
    endif()
    string(REPLACE "long\tlong" "long long" code "${code}")
    if(NOT code STREQUAL original)
      list(APPEND changed_lines ${line})
    endif()
    if(token MATCHES "^\"")
      string(REGEX REPLACE "(%[-+ #0-9.*]*)[lz]([diouxX])" "\\1\\2" token "${token}")
    endif()
    string(APPEND result "${code}${token}")
    string(REGEX MATCHALL "\n" breaks "${token}")
    list(LENGTH breaks count)
    math(EXPR line "${line} + ${count}")
  endwhile()
  list(REMOVE_DUPLICATES changed_lines)
  set(${result_variable} "${result}${text}" PARENT_SCOPE)
  set(${lines_variable} "${changed_lines}" PARENT_SCOPE)
endfunction()
