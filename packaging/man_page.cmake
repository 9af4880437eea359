# Writes the man page from the program's own --help, so that the two cannot drift.
# cmake -D program=FILE -D output=FILE -P man_page.cmake

# Sets `variable` to the indented rows under `heading` in the help of ARGN, as roff.
function(help_rows variable heading)
    execute_process(
        COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C.UTF-8 READERDESK_LOG=${output}.log ${program} ${ARGN} --help
        OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
    if(NOT help MATCHES "\n${heading}:\n((  [^\n]*\n)+)")
        message(FATAL_ERROR "The help of `readerdesk ${ARGN}` has no list headed ${heading}.")
    endif()
    string(REPLACE "\\" "\\e" rows "${CMAKE_MATCH_1}")
    string(REPLACE "-" "\\-" rows "${rows}")
    string(REGEX REPLACE "  ([^ \n]+( [^ \n]+)*)  +([^\n]*)\n" ".TP\n.B \\1\n\\\\&\\3\n" rows "${rows}")
    set(${variable} "${rows}" PARENT_SCOPE)
endfunction()

help_rows(common_options Options)
help_rows(commands Commands)
string(REGEX MATCHALL "\\.B [a-z]+" names "${commands}")
list(TRANSFORM names REPLACE "^\\.B " "")
foreach(name IN LISTS names)
    help_rows(options Options ${name})
    string(REPLACE "${common_options}" "" options "${options}")
    if(options)
        string(REGEX MATCH "\\.B ${name}( [^\n]*)?\n[^\n]*\n" entry "${commands}")
        string(REPLACE "${entry}" "${entry}.RS\n${options}.RE\n" commands "${commands}")
    endif()
endforeach()
configure_file(${CMAKE_CURRENT_LIST_DIR}/readerdesk.1.in ${output} @ONLY)
