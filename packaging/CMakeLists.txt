# Two components, each a .deb: `console` for agents' machines, and `sandbox`, which needs a PostgreSQL server.

set(CPACK_PACKAGE_CONTACT "Readerdesk <readerdesk@example.org>"
    CACHE STRING "The packages' Maintainer field. The default is a placeholder: set your own to distribute them")
string(TIMESTAMP release_day "%Y-%m-%d" UTC)
string(TIMESTAMP release_moment "%a, %d %b %Y %H:%M:%S +0000" UTC)

# Installs `file` compressed, as Debian wants man pages and changelogs.
function(install_compressed file destination component)
    cmake_path(GET file FILENAME name)
    set(compressed ${CMAKE_CURRENT_BINARY_DIR}/${component}/${name}.gz)
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${component})
    add_custom_command(OUTPUT ${compressed} COMMAND gzip -9nc ${file} > ${compressed} DEPENDS ${file} VERBATIM)
    set_property(DIRECTORY APPEND PROPERTY compressed_files ${compressed})
    install(FILES ${compressed} DESTINATION ${destination} COMPONENT ${component})
endfunction()

function(install_package_notes package component)
    configure_file(changelog.in ${component}/changelog @ONLY)
    set(folder ${CMAKE_INSTALL_DATADIR}/doc/${package})
    install_compressed(${CMAKE_CURRENT_BINARY_DIR}/${component}/changelog ${folder} ${component})
    install(FILES copyright DESTINATION ${folder} COMPONENT ${component})
endfunction()

set(man_page ${CMAKE_CURRENT_BINARY_DIR}/readerdesk.1)
add_custom_command(OUTPUT ${man_page}
    COMMAND ${CMAKE_COMMAND} -D program=$<TARGET_FILE:readerdesk> -D output=${man_page}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/man_page.cmake
    COMMAND ${CMAKE_COMMAND} -E touch ${man_page}
    DEPENDS readerdesk man_page.cmake readerdesk.1.in VERBATIM)
install_compressed(${man_page} ${CMAKE_INSTALL_MANDIR}/man1 console)
install_compressed(${CMAKE_CURRENT_SOURCE_DIR}/readerdesk-sandbox.1 ${CMAKE_INSTALL_MANDIR}/man1 sandbox)
install_package_notes(readerdesk console)
install_package_notes(readerdesk-sandbox sandbox)
get_directory_property(compressed_files compressed_files)
add_custom_target(package_files ALL DEPENDS ${compressed_files})

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME console)
configure_file(readerdesk.metainfo.xml.in readerdesk.metainfo.xml @ONLY)
file(GLOB units CONFIGURE_DEPENDS systemd/*.service systemd/*.timer)
install(FILES ${units} DESTINATION lib/systemd/system)
install(FILES readerdesk.desktop readerdesk-link.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES readerdesk.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/readerdesk.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES readerdesk.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME readerdesk)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
file(GLOB profiles CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/profiles/*/profile.toml)
foreach(profile IN LISTS profiles)
    cmake_path(GET profile PARENT_PATH folder)
    cmake_path(GET folder FILENAME integration)
    install(FILES ${profile} DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples RENAME ${integration}.toml)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_COMPONENTS_ALL console sandbox)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "support console for publishers who sell through Stripe")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_CONSOLE_PACKAGE_NAME readerdesk)
# Qt loads these while it runs, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_CONSOLE_PACKAGE_DEPENDS "ca-certificates, libqt6sql6-psql, libssl3, qt6-qpa-plugins")
set(CPACK_DEBIAN_CONSOLE_PACKAGE_RECOMMENDS qt6-wayland)
set(CPACK_DEBIAN_CONSOLE_PACKAGE_SUGGESTS "gnome-keyring, readerdesk-sandbox")
set(CPACK_DEBIAN_CONSOLE_DESCRIPTION
"Readerdesk compares the billing database with Stripe, says in plain words why
a reader lost access, and repairs that with a preview and a record. It has a
window for support agents, and commands for engineers and for schedules.")

set(CPACK_DEBIAN_SANDBOX_PACKAGE_NAME readerdesk-sandbox)
set(CPACK_DEBIAN_SANDBOX_PACKAGE_DEPENDS "postgresql, readerdesk (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_SANDBOX_DESCRIPTION
"This package holds the demo: a private PostgreSQL server, a Stripe simulator
and a stand-in for billing, filled with made-up readers. It is for trying
Readerdesk and for training, and touches no real data.")

include(CPack)
