; Installs for the current user alone, so it needs no administrator. CMakeLists.txt gives VERSION, STAGE, ICON and SETUP.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh
!include WinMessages.nsh
!include WordFunc.nsh

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Readerdesk"
!define CURRENT_USER -2147483647 ; HKEY_CURRENT_USER
!define LINK "Software\Classes\readerdesk"
!define WINDOW "$INSTDIR\readerdeskw.exe"

Name Readerdesk
BrandingText "Readerdesk ${VERSION}"
OutFile "${SETUP}"
InstallDir "$LOCALAPPDATA\Programs\Readerdesk"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes Readerdesk. Your settings, secrets and log stay."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be replaced, and half of a new version would be worse than all of the old.
!macro RequireClosed program
    ${DoWhile} ${FileExists} "$INSTDIR\${program}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Readerdesk is running. Close it, and then retry." /SD IDCANCEL IDCANCEL`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

!macro WritePath value
    WriteRegExpandStr HKCU Environment Path "${value}"
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
!macroend

; Sets $0 to the user's PATH, and $1 to that between semicolons. NSIS would cut a long one short: then $1 is empty.
!macro ReadPath
    StrCpy $1 ""
    StrCpy $2 0
    System::Call 'advapi32::RegGetValueW(p ${CURRENT_USER}, w "Environment", w "Path", i 0x1000ffff, p 0, p 0, *i 0 r2) i .r3'
    StrLen $4 "$INSTDIR"
    IntOp $2 $2 / 2
    IntOp $2 $2 + $4
    IntOp $2 $2 + 8
    ${If} $3 = 0 ; It is there
    ${OrIf} $3 = 2 ; There is none
        ${If} $2 < ${NSIS_MAX_STRLEN}
            ReadRegStr $0 HKCU Environment Path
            StrCpy $1 ";$0;"
        ${EndIf}
    ${EndIf}
!macroend

Section
    !insertmacro RequireClosed readerdeskw.exe
    !insertmacro RequireClosed readerdesk.exe
    SetOutPath $INSTDIR
    File /r "${STAGE}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    ; The folder in which the window starts, and so the first that it offers for an export.
    SetOutPath $DOCUMENTS
    CreateShortcut "$SMPROGRAMS\Readerdesk.lnk" "${WINDOW}"

    WriteRegStr HKCU "${LINK}" "" "URL:Readerdesk"
    WriteRegStr HKCU "${LINK}" "URL Protocol" ""
    WriteRegStr HKCU "${LINK}\DefaultIcon" "" '"${WINDOW}",0'
    WriteRegStr HKCU "${LINK}\shell\open\command" "" '"${WINDOW}" open -- "%1"'

    WriteRegStr HKCU "${ENTRY}" DisplayName Readerdesk
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "${WINDOW}"
    WriteRegStr HKCU "${ENTRY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1

    !insertmacro ReadPath
    ${WordReplace} $1 ";$INSTDIR;" ";" "+" $2
    ${If} $1 == ""
        MessageBox MB_OK "Your PATH is too long for this installer. To use the command line, add $INSTDIR to it." /SD IDOK
    ${ElseIf} $0 == ""
        !insertmacro WritePath $INSTDIR
    ${ElseIf} $2 == $1
        !insertmacro WritePath "$0;$INSTDIR"
    ${EndIf}
SectionEnd

Section Uninstall
    !insertmacro RequireClosed readerdeskw.exe
    !insertmacro RequireClosed readerdesk.exe
    Delete "$SMPROGRAMS\Readerdesk.lnk"
    DeleteRegKey HKCU "${LINK}"
    DeleteRegKey HKCU "${ENTRY}"

    !insertmacro ReadPath
    ${WordReplace} $1 ";$INSTDIR;" ";" "+" $2
    ${If} $2 != $1
        StrCpy $2 $2 -1 1
        !insertmacro WritePath $2
    ${EndIf}

    ; Only what was installed, since the folder may hold the user's files too.
    !tempfile REMOVALS
    !system `./list-removals "${STAGE}" >"${REMOVALS}"` = 0
    !include "${REMOVALS}"
    !delfile "${REMOVALS}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
SectionEnd
