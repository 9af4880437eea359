# Built only for `./dev interop`. It runs the product as a program, and links none of its rules.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(interop_tests EXCLUDE_FROM_ALL ${sources})
readerdesk_target(interop_tests)
target_link_libraries(interop_tests PRIVATE test_main readerdesk_sandbox)
target_compile_definitions(interop_tests PRIVATE READERDESK_SOURCE="${PROJECT_SOURCE_DIR}")
set_target_properties(interop_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
