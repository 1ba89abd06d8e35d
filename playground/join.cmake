# Joins the playground's files and the compressed WebAssembly module into one document.
#
#   cmake -DWASM=bridge.wasm -DOUTPUT=playground.html -P join.cmake

include(${CMAKE_CURRENT_LIST_DIR}/../cmake/join_page.cmake)
join_page("${CMAKE_CURRENT_LIST_DIR}/playground.html" html)
execute_process(COMMAND gzip -9 -n COMMAND base64 INPUT_FILE "${WASM}" OUTPUT_VARIABLE module
                COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "{{module}}" "${module}" html "${html}")
file(WRITE "${OUTPUT}" "${html}")
