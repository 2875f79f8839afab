#!/usr/bin/env bash
# Start the window on $DISPLAY, export its figure by keyboard, and look for TEXT in the PDF.
#
#   drive_window.sh [--example] STEM TEXT COMMAND...
#
# It leaves STEM.pdf and screenshots beside it. With --example, it first opens the first example.
set -euo pipefail

example=false
if [[ $1 == --example ]]; then
  example=true
  shift
fi
stem=$1 text=$2
shift 2

soon() {
  local deadline=$((SECONDS + 90))
  until "$@"; do
    if ((SECONDS > deadline)); then
      import -window root "$stem-failed.png"
      echo "FAILED at '$*': see $stem-failed.png" >&2
      exit 1
    fi
    sleep 1
  done
}

window() { xdotool search --onlyvisible --name "$1"; }

# There is no window manager to hand the keyboard over.
focus() {
  local id
  id=$(window "$1") && xdotool windowfocus --sync "$id" && sleep 0.5
}

# The keys do nothing until the app is ready for them.
press_for() {
  focus "$3" || { focus "$1" && xdotool key "$2" && sleep 1 && false; }
}

rm -f "$stem.pdf"
"$@" &
soon focus 'ROC Viewer'
app=$(xdotool getwindowpid "$(window 'ROC Viewer')")
trap 'kill "$app"; while window "ROC Viewer" >/dev/null; do sleep 0.2; done' EXIT
if $example; then
  xdotool key --delay 500 alt+f x Return
fi
soon press_for 'ROC Viewer' ctrl+e 'Export figure'
soon press_for 'Export figure' alt+s 'Save figure'
xdotool type "$stem.pdf"
import -window root "$stem-saving.png"
xdotool key Return
soon test -s "$stem.pdf"
sleep 1
import -window root "$stem.png"
if [[ $(pdftotext "$stem.pdf" -) != *"$text"* ]]; then
  echo "FAILED: $stem.pdf lacks '$text'" >&2
  exit 1
fi
echo "ok: the window exported $stem.pdf"
