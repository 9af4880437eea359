readerdesk_sources(sources domain)
add_library(readerdesk_domain STATIC ${sources})
readerdesk_target(readerdesk_domain)
readerdesk_precompile(readerdesk_domain core)

readerdesk_sources(sources settings store stripe workflows items)
add_library(readerdesk_models STATIC ${sources})
readerdesk_target(readerdesk_models)
readerdesk_precompile(readerdesk_models core)
target_compile_definitions(readerdesk_models PRIVATE READERDESK_VERSION="${PROJECT_VERSION}")
target_link_libraries(readerdesk_models
    PUBLIC readerdesk_domain
    PRIVATE Qt6::Network Qt6::Sql Qt6Keychain::Qt6Keychain PostgreSQL::PostgreSQL spdlog::spdlog
            tomlplusplus::tomlplusplus)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE files CONFIGURE_DEPENDS ${resources}/sql/* ${resources}/migrations/* ${resources}/profiles/*)
qt_add_resources(readerdesk_models model_resources PREFIX / BASE ${resources} FILES ${files})
