#!/usr/bin/env bash
# Install dist/*.whl, then the last commit through git, and use each away from the checkout.
#
#   prove_pip.sh FOLDER PYTHON
set -euo pipefail

here=$(dirname "$(realpath "$0")")
checkout=$(realpath "$here/../..")
work=$(realpath -m "${1:?Give a folder to work in}")
programs=$work/venv/bin
"${2:?Give a Python}" -m venv "$work/venv"
cd "$work"

prove() {
  local files=$work/$1
  rm -rf "$files"
  "$programs/pip" uninstall --quiet --yes rocviewer
  "$programs/pip" install --quiet --disable-pip-version-check "$2"
  echo "== $1, on $("$programs/python" --version)"
  "$programs/python" "$here/../smoke.py" "$files" env HOME="$files/home" "$programs/rocviewer"
  xvfb-run -a -s '-noreset -screen 0 1440x900x24' "$here/drive_window.sh" --example "$files/example" \
    made-up-model-A env HOME="$files/home" "$programs/rocviewer"
}

prove wheel "$checkout"/dist/rocviewer-*.whl
prove git "git+file://$checkout"
