# The target `installer`, which makes package/readerdesk-VERSION-setup.exe. `./dev package windows` drives it.
enable_language(RC)

set(libraries ${CMAKE_FIND_ROOT_PATH})
set(stage ${CMAKE_CURRENT_BINARY_DIR}/stage)
set(icon ${CMAKE_CURRENT_BINARY_DIR}/readerdesk.ico)

set(pictures)
foreach(size 16 24 32 48 64 256)
    list(APPEND pictures ${CMAKE_CURRENT_BINARY_DIR}/${size}.png)
    execute_process(COMMAND rsvg-convert -w ${size} -h ${size} -o ${CMAKE_CURRENT_BINARY_DIR}/${size}.png
                            ${PROJECT_SOURCE_DIR}/packaging/readerdesk.svg COMMAND_ERROR_IS_FATAL ANY)
endforeach()
execute_process(COMMAND icotool --create -o ${icon} ${pictures} COMMAND_ERROR_IS_FATAL ANY)
configure_file(readerdesk.rc.in readerdesk.rc @ONLY)
add_library(readerdesk_identity OBJECT ${CMAKE_CURRENT_BINARY_DIR}/readerdesk.rc)
set_target_properties(readerdesk_identity PROPERTIES AUTOMOC OFF AUTORCC OFF)
target_link_libraries(readerdesk PRIVATE readerdesk_identity)
target_link_libraries(readerdeskw PRIVATE readerdesk_identity)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME windows)
install(TARGETS readerdesk readerdeskw DESTINATION .)
install(FILES qt.conf DESTINATION .)
foreach(name Qt6Core Qt6Gui Qt6Network Qt6Sql Qt6Widgets libqt6keychain libpq libssl-3-x64 libcrypto-3-x64 vcruntime140)
    install(FILES ${libraries}/bin/${name}.dll DESTINATION .)
endforeach()
foreach(name platforms/qoffscreen platforms/qwindows sqldrivers/qsqlpsql styles/qwindowsvistastyle tls/qschannelbackend)
    cmake_path(GET name PARENT_PATH kind)
    install(FILES ${libraries}/plugins/${name}.dll DESTINATION plugins/${kind})
endforeach()
foreach(name libgcc_s_seh-1 libstdc++-6 libwinpthread-1)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name}.dll
                    OUTPUT_VARIABLE file OUTPUT_STRIP_TRAILING_WHITESPACE)
    install(FILES ${file} DESTINATION .)
    list(APPEND runtime ${stage}/${name}.dll)
endforeach()

install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION docs)
install(FILES ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION .)
install(DIRECTORY ${libraries}/licences DESTINATION .)
install(FILES ../copyright DESTINATION licences RENAME readerdesk.txt)
install(FILES bundled.txt DESTINATION licences RENAME README.txt)
foreach(package gcc-mingw-w64-base mingw-w64-common nsis-common)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION licences RENAME ${package}.txt)
endforeach()
foreach(name Apache-2.0 GPL-2 GPL-3 LGPL-2.1 LGPL-3 MPL-2.0)
    install(FILES /usr/share/common-licenses/${name} DESTINATION licences RENAME ${name}.txt)
endforeach()

set(setup ${PROJECT_BINARY_DIR}/package/readerdesk-${PROJECT_VERSION}-setup.exe)
add_custom_target(installer
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${stage} ${PROJECT_BINARY_DIR}/package
    COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/package
    COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --component windows --strip --prefix ${stage}
    COMMAND ${CMAKE_STRIP} ${runtime}
    COMMAND makensis -V2 -WX -DVERSION=${PROJECT_VERSION} -DSTAGE=${stage} -DICON=${icon} -DSETUP=${setup}
            ${CMAKE_CURRENT_SOURCE_DIR}/installer.nsi
    DEPENDS readerdesk readerdeskw VERBATIM)
