# Reads a page into a variable, with each {{name.ext}} replaced by that file. A name is relative to
# the file that holds it.
function(join_page path result)
  file(READ "${path}" text)
  cmake_path(GET path PARENT_PATH folder)
  string(REGEX MATCHALL "{{[a-z./]+\\.[a-z]+}}" markers "${text}")
  foreach(marker IN LISTS markers)
    string(REGEX REPLACE "[{}]" "" name "${marker}")
    join_page("${folder}/${name}" part)
    string(REPLACE "${marker}" "${part}" text "${text}")
  endforeach()
  set(${result} "${text}" PARENT_SCOPE)
endfunction()
