#!/usr/bin/env bash
# Run the smoke test on dist/*.tar.xz, on an emulated processor of 2008 that has no AVX or AVX2.
#
#   prove_old_processor.sh FOLDER
set -euo pipefail

checkout=$(dirname "$(realpath "$0")")/../..
work=$(realpath -m "${1:?Give a folder to work in}")
app=$work/rocviewer
rm -rf "$app"
mkdir -p "$work"
tar -xf "$checkout"/dist/rocviewer-*-linux-x86_64.tar.xz -C "$work"

# PyInstaller's loader sets these and starts itself again, which would leave the emulator.
emulated=(env -i HOME="$work/home" qemu-x86_64 -cpu Nehalem -E LD_LIBRARY_PATH="$app/_internal"
  -E _PYI_ARCHIVE_FILE="$app/rocviewer" -E _PYI_PARENT_PROCESS_LEVEL=-1)

"$checkout/build/venv/bin/python" "$checkout/packaging/smoke.py" "$work/files" \
  "${emulated[@]}" "$app/rocviewer"

# The control: told to use AVX2, NumPy must find that there is none.
said=$("${emulated[@]}" -E NPY_ENABLE_CPU_FEATURES=X86_V3 "$app/rocviewer" \
  report "$work/files/study.txt" 2>&1 || true)
if [[ $said != *"not supported by your machine"* ]]; then
  echo "FAILED: the app did not stay on the emulated processor" >&2
  exit 1
fi
echo "ok: the processor had no AVX2"
