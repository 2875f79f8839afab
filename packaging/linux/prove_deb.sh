#!/usr/bin/env bash
# Install dist/*.deb in a minimal Debian root that has no Python, and use it there. Run as root.
#
#   prove_deb.sh FOLDER
#
# FOLDER/base keeps the untouched root for next time. FOLDER/files gets the screenshots.
set -euo pipefail

if [[ ${1:?Give a folder to work in} != --inside ]]; then
  # The mounts below end with this namespace, so removing the root can never reach through them.
  exec unshare --mount xvfb-run -a -s '-noreset -screen 0 1440x900x24' "$0" --inside "$1"
fi
here=$(dirname "$(realpath "$0")")
checkout=$here/../..
work=$(realpath -m "$2")
base=$work/base root=$work/root files=$work/files

inside=(chroot "$root" env -i PATH=/usr/sbin:/usr/bin LANG=C.UTF-8)
as_user=("${inside[@]}" setpriv --reuid=nobody --regid=nogroup --clear-groups
  env -C "$files" DISPLAY="$DISPLAY" XAUTHORITY="$files/authority")

apt() {
  "${inside[@]}" DEBIAN_FRONTEND=noninteractive \
    apt-get -qq -y --no-install-recommends "$@" >>"$work/apt.log" 2>&1 ||
    { tail "$work/apt.log" >&2 && false; }
}

# A home of its own each time, or the app would offer to recover the last one's work.
drive() {
  local name=$1 text=$2 flags=()
  shift 2
  [[ $name != example ]] || flags=(--example)
  "$here/drive_window.sh" "${flags[@]}" "$files/$name" "$text" \
    "${as_user[@]}" HOME="$files/home-$name" "$@"
}

mkdir -p "$work"
if [[ ! -d $base ]]; then
  debootstrap --variant=minbase bookworm "$base.unfinished" >"$work/debootstrap.log"
  mv "$base.unfinished" "$base"
fi
rm -rf --one-file-system "$root" "$files" "$work/apt.log"
cp -a "$base" "$root"
cp /etc/hosts /etc/resolv.conf "$root/etc/"
mkdir -p "$files" "$root$files"
chown nobody "$files"
install -m 644 "$XAUTHORITY" "$files/authority"
mount --bind "$files" "$root$files"
mount -t proc proc "$root/proc"

cp "$checkout"/dist/rocviewer_*.deb "$root/rocviewer.deb"
apt update
apt install /rocviewer.deb
if compgen -G "$root/usr/bin/python*" || compgen -G "$root/usr/lib/*/libpython*"; then
  echo "FAILED: the root has a Python" >&2
  exit 1
fi
echo "ok: installed, with no Python"
"$checkout/build/venv/bin/python" "$here/../smoke.py" "$files" \
  "${as_user[@]}" HOME="$files/home" rocviewer
cp "$checkout/build/pyinstaller/rocviewer/tour" "$root/usr/lib/rocviewer/"
"${as_user[@]}" HOME="$files/home" /usr/lib/rocviewer/tour "$files/tour"
rm "$root/usr/lib/rocviewer/tour"

# What a desktop has, added only now so that it cannot hide a missing dependency.
apt install libglib2.0-bin desktop-file-utils
entry=/usr/share/applications/rocviewer.desktop
"${inside[@]}" desktop-file-validate "$entry"
drive example made-up-model-A gio launch "$entry"
drive text alpha gio launch "$entry" "$files/study.txt"
drive workbook alpha gio launch "$entry" "$files/study.xlsx"
drive project alpha gio open "$files/study.rocproj"

apt purge rocviewer
if find "$root/usr" -iname '*rocviewer*' | grep .; then
  echo "FAILED: removing the package left these" >&2
  exit 1
fi
echo "ok: removed"
