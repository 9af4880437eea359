# Read by Qt's own build, only to shorten it: most of its time goes into parsing the same headers for every file.

function(precompile_also target)
    list(TRANSFORM ARGN REPLACE ".+" "$<$<COMPILE_LANGUAGE:CXX>:<\\0$<ANGLE-R>>" OUTPUT_VARIABLE headers)
    target_precompile_headers(${target} PRIVATE ${headers})
endfunction()

# For the files in which a macro of windows.h would replace a name.
function(without_precompiled target)
    get_target_property(folder ${target} SOURCE_DIR)
    list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE files)
    set_source_files_properties(${files} TARGET_DIRECTORY ${target} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endfunction()

function(shorten_qt_build)
    set(core QtCore/qt_windows.h qdatetime.h qdebug.h qdir.h qlocale.h qloggingcategory.h qmetaobject.h qurl.h
        private/qcoreapplication_p.h private/qthread_p.h)
    set(gui ${core} qaccessible.h qpainterpath.h qtextlayout.h private/qguiapplication_p.h qpa/qplatformintegration.h
        qpa/qplatformscreen.h qpa/qplatformtheme.h qpa/qplatformwindow.h)
    precompile_also(Core ${core})
    precompile_also(Network ${core} qnetworkproxy.h qnetworkreply.h qsslconfiguration.h qsslsocket.h)
    precompile_also(Gui ${gui} private/qfontengine_p.h private/qpaintengineex_p.h private/qtextengine_p.h)
    precompile_also(Widgets ${gui} qabstractitemview.h qstyleoption.h private/qapplication_p.h private/qwidget_p.h)
    precompile_also(QWindowsIntegrationPlugin ${gui} private/qhighdpiscaling_p.h)
    precompile_also(QOffscreenIntegrationPlugin ${gui})
    precompile_also(QSchannelBackendPlugin qdebug.h qloggingcategory.h qsslconfiguration.h private/qobject_p.h)
    without_precompiled(Core serialization/qxmlstream.cpp serialization/qxmlstreamgrammar.cpp text/qunicodetools.cpp
        thread/qfutureinterface.cpp)
    without_precompiled(Gui painting/qpagesize.cpp)
    without_precompiled(Network kernel/qnetworkinterface.cpp kernel/qnetworkinterface_win.cpp kernel/qnetworkproxy.cpp
        socket/qhttpsocketengine.cpp socket/qsocks5socketengine.cpp)

    # As one file, which is how its authors ship it, and without the part that makes subsets of fonts.
    get_target_property(sources BundledHarfbuzz SOURCES)
    list(FILTER sources EXCLUDE REGEX "hb-subset")
    set_target_properties(BundledHarfbuzz PROPERTIES SOURCES "${sources}" UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

cmake_language(DEFER CALL shorten_qt_build)
