# What every target shares: warnings, the include root and a precompiled header.

function(readerdesk_target name)
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(${name} PUBLIC Qt6::Core)
    if(NOT MSVC)
        # Designated initializers leave the other members at their defaults on purpose.
        target_compile_options(${name} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
    endif()
endfunction()

# Sets `variable` to the C++ files in the given folders and below them.
function(readerdesk_sources variable)
    set(found)
    foreach(folder IN LISTS ARGN)
        file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        list(APPEND found ${files})
    endforeach()
    set(${variable} ${found} PARENT_SCOPE)
endfunction()

# The layers all get QCoreApplication through models/core, and it is most of a file's cost.
option(READERDESK_LEAN_PCH "Precompile only QCoreApplication, so that a missing include is an error" OFF)

# Precompiles cmake/<kind>_pch.h, where `kind` is core or widgets.
function(readerdesk_precompile name kind)
    if(READERDESK_LEAN_PCH)
        target_precompile_headers(${name} PRIVATE <QCoreApplication>)
    else()
        target_precompile_headers(${name} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/${kind}_pch.h)
    endif()
endfunction()
