# Built only for `./dev bench`, which also builds the programs that the benchmark runs.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(benchmark EXCLUDE_FROM_ALL ${sources})
target_link_libraries(benchmark PRIVATE test_publisher readerdesk_items spdlog::spdlog)

add_executable(empty_window EXCLUDE_FROM_ALL probes/empty_window.cpp)
target_link_libraries(empty_window PRIVATE Qt6::Widgets)

add_executable(watched_window EXCLUDE_FROM_ALL probes/watched_window.cpp)
target_link_libraries(watched_window PRIVATE readerdesk_ui spdlog::spdlog)

foreach(target benchmark empty_window watched_window)
    readerdesk_target(${target})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endforeach()
