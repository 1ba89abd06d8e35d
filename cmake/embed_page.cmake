# Joins the replay page's files into one document, and writes it as two C arrays: the part before
# the plan's data and the part after.
#
#   cmake -DPAGE=src/draw/page -DOUTPUT=page_files.h -P embed_page.cmake

include(${CMAKE_CURRENT_LIST_DIR}/join_page.cmake)
join_page("${PAGE}/page.html" html)

set(marker "{{data}}")
string(FIND "${html}" "${marker}" start)
string(LENGTH "${marker}" length)
math(EXPR end "${start} + ${length}")
string(SUBSTRING "${html}" 0 ${start} before)
string(SUBSTRING "${html}" ${end} -1 after)

file(WRITE "${OUTPUT}" "/* Made from src/draw/page by embed_page.cmake. */\n")
foreach(part before after)
  string(HEX "${${part}}" hex)
  string(REGEX REPLACE "(................................)" "\\1\n" hex "${hex}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${hex}")
  file(APPEND "${OUTPUT}" "static const unsigned char page_${part}_data[] = {\n${bytes}0};\n")
endforeach()
