find_package(Qt6 REQUIRED COMPONENTS Test)

# One executable a layer, and one CTest test for each of its *_test.cpp files. The other arguments are its libraries.
function(readerdesk_tests folder)
    readerdesk_sources(sources ${folder})
    if(NOT sources)
        return()
    endif()
    cmake_path(GET folder FILENAME layer)
    add_executable(${layer}_tests ${sources})
    readerdesk_target(${layer}_tests)
    target_link_libraries(${layer}_tests PRIVATE test_runner ${ARGN})
    target_compile_definitions(${layer}_tests PRIVATE READERDESK_SOURCE="${PROJECT_SOURCE_DIR}")
    set_target_properties(${layer}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    if(layer STREQUAL gui)
        readerdesk_precompile(${layer}_tests widgets)
    else()
        readerdesk_precompile(${layer}_tests core)
    endif()
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM name)
        add_test(NAME ${layer}/${name} COMMAND ${layer}_tests ${name})
        # A zone with daylight saving, so that nothing passes only because the machine runs in UTC.
        set_tests_properties(${layer}/${name} PROPERTIES
            ENVIRONMENT "QT_QPA_PLATFORM=offscreen;TZ=America/New_York;LC_ALL=C.UTF-8")
    endforeach()
endfunction()

function(readerdesk_test_library name type)
    cmake_parse_arguments(PARSE_ARGV 2 given "" "" "SOURCES;LINKS")
    add_library(${name} ${type} ${given_SOURCES})
    readerdesk_target(${name})
    target_link_libraries(${name} PUBLIC ${given_LINKS})
endfunction()

readerdesk_test_library(test_runner STATIC SOURCES support/runner.cpp LINKS Qt6::Test readerdesk_core)
readerdesk_test_library(test_main OBJECT SOURCES support/main.cpp LINKS test_runner)
readerdesk_test_library(test_story STATIC SOURCES support/story.cpp support/habits.cpp LINKS test_runner readerdesk_domain)
readerdesk_test_library(test_publisher STATIC SOURCES support/publisher.cpp support/site_checks.cpp
    LINKS test_runner readerdesk_workflows readerdesk_sandbox)

readerdesk_tests(models/core test_main)
readerdesk_tests(models/domain test_main test_story)
readerdesk_tests(models/wording test_main test_story readerdesk_wording readerdesk_settings)
readerdesk_tests(models/settings test_main readerdesk_settings)
readerdesk_tests(models/stripe test_main test_publisher)
readerdesk_tests(models/store test_main test_publisher)
readerdesk_tests(models/workflows test_main test_publisher readerdesk_cli)
readerdesk_tests(models/items test_main readerdesk_items)
readerdesk_tests(app/cli test_main test_publisher readerdesk_cli)
readerdesk_tests(app/sandbox test_main readerdesk_sandbox)
readerdesk_tests(gui readerdesk_ui readerdesk_cli readerdesk_sandbox)

# These run the programs.
add_dependencies(workflows_tests readerdesk)
add_dependencies(cli_tests readerdesk)
add_dependencies(sandbox_tests readerdesk readerdesk-sandbox)

add_test(NAME packaging/install_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packaging/install_test.sh ${PROJECT_BINARY_DIR})

add_subdirectory(bench)
add_subdirectory(interop)
