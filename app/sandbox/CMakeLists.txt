# The sandbox shares no code with the product, so that tests can use it as an independent oracle.

readerdesk_sources(sources postgres http stripe site demo)
add_library(readerdesk_sandbox STATIC ${sources} bulk.cpp bulk.h resource.h till.cpp world.cpp world.h)
readerdesk_target(readerdesk_sandbox)
readerdesk_precompile(readerdesk_sandbox core)
target_link_libraries(readerdesk_sandbox PUBLIC Qt6::Network PRIVATE PostgreSQL::PostgreSQL)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE files CONFIGURE_DEPENDS ${resources}/sandbox/*)
qt_add_resources(readerdesk_sandbox sandbox BASE ${resources} PREFIX / FILES ${files})

add_executable(readerdesk-sandbox main.cpp)
readerdesk_target(readerdesk-sandbox)
target_link_libraries(readerdesk-sandbox PRIVATE readerdesk_sandbox)
install(TARGETS readerdesk-sandbox COMPONENT sandbox)
