find_package(Qt6 REQUIRED COMPONENTS Test)

# One executable a folder, and one CTest test for each of its *_test.cpp files. The rest are its libraries.
function(readerdesk_tests folder)
    readerdesk_sources(sources ${folder})
    if(NOT sources)
        return()
    endif()
    add_executable(${folder}_tests ${sources})
    readerdesk_target(${folder}_tests)
    target_link_libraries(${folder}_tests PRIVATE test_runner ${ARGN})
    set_target_properties(${folder}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM name)
        add_test(NAME ${folder}/${name} COMMAND ${folder}_tests ${name})
        # A zone with daylight saving, so that nothing passes only because the machine runs in UTC.
        set_tests_properties(${folder}/${name} PROPERTIES
            ENVIRONMENT "QT_QPA_PLATFORM=offscreen;TZ=America/New_York;LC_ALL=C.UTF-8")
    endforeach()
endfunction()

add_library(test_runner STATIC support/runner.cpp support/runner.h)
readerdesk_target(test_runner)
target_link_libraries(test_runner PUBLIC Qt6::Test)

add_library(test_main OBJECT support/main.cpp support/thread_sanitizer.cpp)
readerdesk_target(test_main)
target_link_libraries(test_main PUBLIC test_runner)

readerdesk_tests(domain test_main readerdesk_domain)
readerdesk_tests(items test_main readerdesk_models)

readerdesk_tests(sandbox test_main readerdesk_sandbox)
add_dependencies(sandbox_tests readerdesk-sandbox)

readerdesk_tests(gui readerdesk_ui readerdesk_cli readerdesk_sandbox)
readerdesk_precompile(gui_tests widgets)

readerdesk_tests(settings test_main readerdesk_models)
target_compile_definitions(settings_tests PRIVATE READERDESK_SOURCE="${PROJECT_SOURCE_DIR}")

add_test(NAME packaging/install_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packaging/install_test.sh ${PROJECT_BINARY_DIR})

add_library(test_publisher STATIC support/publisher.cpp support/publisher.h)
readerdesk_target(test_publisher)
target_link_libraries(test_publisher PUBLIC test_runner readerdesk_models readerdesk_sandbox)

readerdesk_tests(store test_main test_publisher Qt6::Network)
readerdesk_tests(stripe test_main test_publisher)
readerdesk_tests(workflows test_main test_publisher)
readerdesk_tests(pipeline test_main test_publisher readerdesk_cli)
readerdesk_precompile(pipeline_tests core)
readerdesk_tests(cli test_main test_publisher)
add_dependencies(cli_tests readerdesk)
readerdesk_tests(scheduled test_main test_publisher readerdesk_cli)
readerdesk_precompile(scheduled_tests core)
add_dependencies(scheduled_tests readerdesk)

add_subdirectory(bench)
