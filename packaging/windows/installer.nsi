; Installs for the current user, so it needs no administrator.
; installers.py defines VERSION, APP, ICON and TARGET.

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "ROC Viewer"
OutFile "${TARGET}"
; No page offers another folder, because an upgrade and the uninstaller empty _internal.
InstallDir "$LOCALAPPDATA\Programs\ROC Viewer"

!include LogicLib.nsh
!include MUI2.nsh
!include WinMessages.nsh
!include WordFunc.nsh

!define WINDOWED "$INSTDIR\ROC Viewer.exe"
!define CONSOLE "$INSTDIR\rocviewer.exe"
!define SHORTCUT "$SMPROGRAMS\ROC Viewer.lnk"
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\ROC Viewer"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${WINDOWED}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows keeps a running program's file from being opened for writing.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    FileOpen $0 "${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "Close ROC Viewer first." /SD IDCANCEL IDCANCEL`
      Abort
    ${EndIf}
  ${Loop}
!macroend

!macro RemoveApp
  !insertmacro WaitUntilClosed "${WINDOWED}"
  !insertmacro WaitUntilClosed "${CONSOLE}"
  Delete "${WINDOWED}"
  Delete "${CONSOLE}"
  RMDir /r "$INSTDIR\_internal"
!macroend

; SIGN is + or -. NSIS reads too long a value as empty, and writing that would wipe the PATH.
!macro ChangePath SIGN
  ReadRegStr $0 HKCU "Environment" "Path"
  StrLen $1 "$0;$INSTDIR;"
  ${If} $0 == ""
  ${OrIf} $1 >= ${NSIS_MAX_STRLEN}
    DetailPrint "The PATH was left as it is. The rocviewer command's folder is $INSTDIR"
  ${Else}
    ${WordAdd} "$0" ";" "${SIGN}$INSTDIR" $0
    WriteRegExpandStr HKCU "Environment" "Path" "$0"
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
  ${EndIf}
!macroend

!macro AnnounceFileTypes
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro RemoveApp
  SetOutPath "$INSTDIR"
  File /r "${APP}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  SetOutPath "$DOCUMENTS" ; the shortcut's working folder
  CreateShortcut "${SHORTCUT}" "${WINDOWED}"
  !insertmacro ChangePath "+"

  WriteRegStr HKCU "${CLASSES}\.rocproj" "" "ROCViewer.Project"
  WriteRegStr HKCU "${CLASSES}\ROCViewer.Project" "" "ROC Viewer project"
  WriteRegStr HKCU "${CLASSES}\ROCViewer.Project\DefaultIcon" "" "${WINDOWED},0"
  WriteRegStr HKCU "${CLASSES}\ROCViewer.Project\shell\open\command" "" '"${WINDOWED}" "%1"'
  !insertmacro AnnounceFileTypes

  WriteRegStr HKCU "${LISTING}" "DisplayName" "ROC Viewer"
  WriteRegStr HKCU "${LISTING}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${LISTING}" "DisplayIcon" "${WINDOWED}"
  WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" "NoModify" 1
  WriteRegDWORD HKCU "${LISTING}" "NoRepair" 1
SectionEnd

Section "Uninstall"
  !insertmacro RemoveApp
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "${SHORTCUT}"
  !insertmacro ChangePath "-"
  DeleteRegKey HKCU "${CLASSES}\.rocproj"
  DeleteRegKey HKCU "${CLASSES}\ROCViewer.Project"
  DeleteRegKey HKCU "${LISTING}"
  !insertmacro AnnounceFileTypes
SectionEnd
