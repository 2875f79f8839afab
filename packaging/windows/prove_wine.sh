#!/usr/bin/env bash
# Test, build, install and use the Windows ROC Viewer under Wine. Run as root, on x86-64.
#
#   prove_wine.sh FOLDER                 every stage, in order
#   prove_wine.sh FOLDER STAGE...        only these; "build-" is build and all that follow
#   prove_wine.sh FOLDER run ARGUMENT... a Windows command, such as: python -m pytest --lf
#
# FOLDER keeps the set-up for next time. FOLDER/work is Z:\work to Windows, and holds a copy of
# the checkout, which each run brings up to date. Logs go to FOLDER/logs.
set -euo pipefail

stages=(debian python prefix check build install smoke uninstall test)
declare -A minutes=([debian]=30 [python]=15 [prefix]=10 [check]=10 [test]=60 [build]=40
  [install]=10 [smoke]=30 [uninstall]=5)

self=$(realpath "$0")
here=$(dirname "$self")
checkout=$(realpath "$here/../..")
folder=$(realpath -m "${1:?Give a folder to work in}")
shift
# shellcheck source=packaging/windows/wine_set_up.sh
source "$here/wine_set_up.sh"

installed=$work/prefix/drive_c/users/root/AppData/Local/Programs/ROC\ Viewer
installed_at='C:\users\root\AppData\Local\Programs\ROC Viewer'
classes='HKCU\Software\Classes'

fail() { echo "FAILED: $*" >&2 && exit 1; }

# A developer has the tools on the PATH. A user, who gets plain `wine`, has none of them.
developer() {
  wine --env 'WINEPATH=Z:\work\venv\Scripts;Z:\work\python\Library\bin' "$@"
}

stage_check() {
  developer python -m pip install --quiet --no-deps --no-build-isolation --editable .
  developer python packaging/smoke.py --quick ../files/source rocviewer
}

stage_build() {
  developer ../python/python.exe packaging/build.py --app-only
  # There is no makensis for Windows here, so Debian's compiles the same script.
  developer build/venv/Scripts/python.exe -c \
    "import sys; sys.path[0] = 'packaging'; import installers; installers.installer_script()"
  rm -f "$work"/source/dist/*-setup.exe
  inside makensis -V2 -WX build/stage/setup.nsi
  du -shm "$work"/source/dist/*-setup.exe "$work/source/build/frozen/rocviewer"
}

stage_install() {
  local setup=("$work"/source/dist/*-setup.exe)
  wine reg add 'HKCU\Environment' /v Path /d 'C:\kept' /f
  mkdir -p "$installed/_internal/of-the-last-release"
  wine "dist/$(basename "${setup[0]}")" /S
  [[ ! -e $installed/_internal/of-the-last-release ]] || fail "an upgrade keeps old files"
  grep -q 'PYTHON SOFTWARE FOUNDATION' "$installed/_internal/LICENCES.txt" ||
    fail "Python's licence is missing"
  [[ $(wine reg query "$classes\\ROCViewer.Project\\shell\\open\\command") == *'ROC Viewer.exe'* ]] ||
    fail "projects do not open with the app"
  [[ $(wine reg query 'HKCU\Environment' /v Path) == *"C:\\kept;$installed_at"* ]] ||
    fail "the command is not on the PATH"
}

stage_smoke() {
  local python=(wine build/venv/Scripts/python.exe)
  "${python[@]}" packaging/smoke.py ../files/console "$installed_at\\rocviewer.exe"
  "${python[@]}" packaging/smoke.py --quick ../files/windowed "$installed_at\\ROC Viewer.exe"
  # Windows adds the user's file types to the machine's, and Wine does not.
  wine reg copy "$classes" 'HKLM\Software\Classes' /s /f
  "${python[@]}" packaging/windows/smoke_windows.py ../files/console "$installed_at\\rocviewer.exe"
  cp "$work/source/build/pyinstaller/rocviewer/tour.exe" "$installed"
  wine "$installed_at\\tour.exe" ../files/tour
  for _ in {1..10}; do wine "$installed_at\\tour.exe" --first-export ../files/tour; done
  rm "$installed/tour.exe"
}

stage_uninstall() {
  wine "$installed_at\\uninstall.exe" /S
  inside wineserver --wait # The uninstaller returns at once, and a copy of it does the work.
  [[ ! -e $installed ]] || fail "the app's folder is left"
  ! wine reg query "$classes\\.rocproj" >/dev/null || fail "the file type is left"
  [[ $(wine reg query 'HKCU\Environment' /v Path) == *$'C:\\kept\r'* ]] ||
    fail "the PATH is not as it was"
}

stage_test() { developer python -m pytest -q -ra -o faulthandler_timeout=300; }

copy_checkout() {
  rsync --archive --delete --exclude .git --exclude-from "$checkout/.gitignore" \
    "$checkout/" "$work/source"
}

# Mounts and processes end with their namespaces, so a stage that is stopped leaves neither.
isolated=(unshare --mount --pid --fork --kill-child --mount-proc "$self" "$folder" --isolated)
if [[ ${1:-} == --isolated ]]; then
  "${@:2}"
  [[ ! -d $work/prefix ]] || inside wineserver --wait # It saves the registry as it ends.
  exit
fi
if [[ -z ${ROCVIEWER_WINE_SCREEN:-} ]]; then
  exec xvfb-run -a -s '-noreset -screen 0 1440x900x24' \
    env ROCVIEWER_WINE_SCREEN=1 "$self" "$folder" "$@"
fi
for tool in debootstrap micromamba objdump python3 rsync; do
  command -v $tool >/dev/null || fail "$tool is not on the PATH. See docs/building.md."
done
mkdir -p "$work" "$folder/logs"
exec 9>"$folder/lock"
flock --nonblock 9 || fail "another run is using $folder"
copy_checkout

if [[ ${1:-} == run ]]; then
  exec "${isolated[@]}" developer "${@:2}"
fi
asked=()
for word in "${@:-debian-}"; do
  [[ -n ${minutes[${word%-}]:-} ]] || fail "the stages are: ${stages[*]}"
  all=" ${stages[*]} "
  read -ra following <<<"${all#* "${word%-}" }"
  asked+=("${word%-}")
  [[ $word != *- ]] || asked+=("${following[@]}")
done
for stage in "${asked[@]}"; do
  echo "== $stage"
  SECONDS=0
  timeout --kill-after 5 "${minutes[$stage]}m" "${isolated[@]}" "stage_$stage" 2>&1 |
    tee "$folder/logs/$stage.log" ||
    fail "$stage, after $SECONDS s of its ${minutes[$stage]} minutes. Go on with: $0 $folder $stage-"
  echo "ok: $stage, in $SECONDS s"
done
