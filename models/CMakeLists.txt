# One target a layer. `./dev lint` fails on an include that points against these links.
function(readerdesk_layer name)
    readerdesk_sources(sources ${name})
    list(FILTER sources EXCLUDE REGEX "/core/platform/")
    add_library(readerdesk_${name} STATIC ${sources})
    readerdesk_target(readerdesk_${name})
    readerdesk_precompile(readerdesk_${name} core)
    target_link_libraries(readerdesk_${name} ${ARGN})
endfunction()

readerdesk_layer(core PUBLIC Qt6::Core PRIVATE tomlplusplus::tomlplusplus)
readerdesk_layer(net PUBLIC readerdesk_core PRIVATE Qt6::Network)
readerdesk_layer(domain PUBLIC readerdesk_core)
readerdesk_layer(wording PUBLIC readerdesk_domain)
readerdesk_layer(settings PUBLIC readerdesk_domain readerdesk_net
    PRIVATE Qt6Keychain::Qt6Keychain tomlplusplus::tomlplusplus)
readerdesk_layer(stripe PUBLIC readerdesk_domain readerdesk_net PRIVATE spdlog::spdlog)
readerdesk_layer(store PUBLIC readerdesk_domain
    PRIVATE readerdesk_net Qt6::Sql PostgreSQL::PostgreSQL spdlog::spdlog tomlplusplus::tomlplusplus)
readerdesk_layer(workflows PUBLIC readerdesk_wording readerdesk_settings readerdesk_stripe readerdesk_store
    PRIVATE spdlog::spdlog)
readerdesk_layer(items PUBLIC readerdesk_wording)

if(WIN32)
    target_sources(readerdesk_core PRIVATE core/platform/windows.cpp)
    # The macros of windows.h must reach no other file.
    set_source_files_properties(core/platform/windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_libraries(readerdesk_core PRIVATE ws2_32)
else()
    target_sources(readerdesk_core PRIVATE core/platform/posix.cpp)
endif()

target_compile_definitions(readerdesk_stripe PRIVATE READERDESK_VERSION="${PROJECT_VERSION}")

set(resources ${PROJECT_SOURCE_DIR}/resources)
qt_add_translation(english ${resources}/english.ts OPTIONS -silent)
qt_add_resources(readerdesk_core core_resources PREFIX / BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${english})
qt_add_resources(readerdesk_settings settings_resources PREFIX / BASE ${resources} FILES ${resources}/replies/en.toml)
file(GLOB_RECURSE files CONFIGURE_DEPENDS
    ${resources}/sql/* ${resources}/migrations/* ${resources}/schema/* ${resources}/profiles/*)
qt_add_resources(readerdesk_store store_resources PREFIX / BASE ${resources} FILES ${files})
