# shellcheck shell=bash
# The Windows of prove_wine.sh: Wine in a Debian root, with a Windows Python and our libraries.
# Each stage leaves a mark when it ends well, and does nothing while the mark holds.

root=${folder:?}/root
work=$folder/work
pins=$work/source/packaging/requirements.txt

# Runs a Linux command in the root, from the copy of the checkout.
inside() {
  if ! mountpoint -q "$root/work"; then
    mount -t proc proc "$root/proc"
    # Wine's server listens in /tmp, and can serve only the processes of its own namespace.
    mount -t tmpfs tmpfs "$root/tmp"
    mkdir "$root/tmp/.X11-unix"
    for shared in /dev /sys /tmp/.X11-unix; do mount --rbind $shared "$root$shared"; done
    mount --bind "$work" "$root/work"
    [[ ! -f ${XAUTHORITY:-} ]] || cp "$XAUTHORITY" "$root/root/.Xauthority"
  fi
  chroot "$root" env -i -C /work/source PATH=/usr/bin HOME=/root LANG=C.UTF-8 \
    DISPLAY="$DISPLAY" WINEPREFIX=/work/prefix WINEDEBUG=-all "$@"
}

# wine [--env NAME=VALUE] ARGUMENT...
wine() {
  local extra=()
  [[ $1 != --env ]] || { extra=("$2") && shift 2; }
  # No Mono, browser, menu entries or debugger. The last two are supplied by stage_prefix.
  local overrides='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d;ucrtbase,mscms=n,b'
  # On several cores, Polars' first read_csv often hangs under Wine, in any program.
  local core
  core=$(grep -Po 'Cpus_allowed_list:\s*\K\d+' /proc/self/status)
  # Python under Wine refuses a standard stream that is a file, so it gets a pipe.
  inside WINEDLLOVERRIDES="$overrides" PIP_NO_INDEX=1 'PIP_FIND_LINKS=Z:\work\wheels' \
    PIP_DISABLE_PIP_VERSION_CHECK=1 "${extra[@]}" taskset -c "$core" wine "$@" </dev/null 2>&1 | cat
}

is_marked() { [[ -f $folder/$1.done && $(<"$folder/$1.done") == "${2:-}" ]]; }
mark() { echo "${2:-}" >"$folder/$1.done"; }

# Debian 13 has Wine 10.
stage_debian() {
  ! is_marked debian || return 0
  if ! is_marked bootstrap; then
    rm -rf --one-file-system "$root"
    debootstrap --variant=minbase trixie "$root" >/dev/null
    mark bootstrap
  fi
  mkdir -p "$root/work"
  cp /etc/hosts /etc/resolv.conf "$root/etc/"
  local apt=(chroot "$root" env DEBIAN_FRONTEND=noninteractive apt-get -qq -y
    --no-install-recommends -o Acquire::Check-Valid-Until=false -o DPkg::Options::=--force-unsafe-io)
  chroot "$root" dpkg --add-architecture i386 # The installer is a 32-bit program.
  "${apt[@]}" update
  "${apt[@]}" install wine wine64 wine32:i386 fonts-wine fonts-liberation nsis \
    binutils-mingw-w64-x86-64 libfontconfig1 libfreetype6 libxcomposite1 libxcursor1 libxfixes3 \
    libxi6 libxinerama1 libxrandr2 libxrender1 >/dev/null
  mark debian
}

windows_pip() {
  python3 -m pip "$1" --quiet --disable-pip-version-check --only-binary :all: \
    --platform win_amd64 --python-version 3.11 "${@:2}"
}

stage_python() {
  if ! is_marked python; then
    rm -rf "$work/python"
    micromamba create --yes --quiet --prefix "$work/python" --platform win-64 \
      --override-channels --channel conda-forge python=3.11 icu=78 # Anaconda has an ICU too.
    rm -rf "$work"/python/{bin,lib} # These are for Unix, and Windows cannot tell lib from Lib.
    mark python
  fi
  ! is_marked wheels "$(<"$pins")" || return 0
  rm -rf "$work/wheels"
  # pip would hold the markers against this machine.
  sed 's/; sys_platform == "win32"//' "$pins" >"$work/pins.txt"
  windows_pip download --dest "$work/wheels" --no-deps --requirement "$work/pins.txt"
  windows_pip download --dest "$work/wheels" --constraint "$work/pins.txt" \
    pytest pytest-qt hypothesis scikit-learn pandas fastexcel
  mark wheels "$(<"$pins")"
}

# Three parts of Windows that our libraries call and Wine 10 lacks.
supply_libraries() {
  local system=/work/prefix/drive_c/windows/system32 tool=x86_64-w64-mingw32
  # NumPy needs the complex functions of Microsoft's own C library.
  inside cp --remove-destination /work/python/ucrtbase.dll $system
  # Qt needs Windows' ICU, whose functions have no version in their names. This passes them on.
  inside cp /work/python/Library/bin/icu{dt,uc}78.dll $system
  objdump --private-headers "$work/python/Library/bin/icuuc78.dll" | grep -oE '\bucnv_\w+_78$' |
    sort -u | sed -E '1i EXPORTS
s/(.*)_78/\1 = icuuc78.&/' >"$work/icuuc.def"
  inside $tool-ld --shared --entry 0 --output $system/icuuc.dll /work/icuuc.def
  # Qt asks for the screen's colour profile. Each of these answers that there is none.
  printf '.globl %s\n%s:\n' OpenColorProfileW{,} CloseColorProfile{,} WcsCreateIccProfile{,} \
    GetColorProfileFromHandle{,} >"$work/mscms.s"
  printf 'mov $%d, %%eax\nret\n' 0 >>"$work/mscms.s"
  inside $tool-as -o /work/mscms.o /work/mscms.s
  inside $tool-ld --shared --entry 0 --export-all-symbols --output $system/mscms.dll /work/mscms.o
}

# Liberation Sans has the measures of Arial. Qt looks in the folder, and matplotlib in the registry.
supply_fonts() {
  local file key='HKLM\Software\Microsoft\Windows NT\CurrentVersion\Fonts'
  cp "$root"/usr/share/fonts/truetype/liberation/* "$work/prefix/drive_c/windows/Fonts"
  for file in LiberationSans-{Regular,Bold,Italic,BoldItalic}.ttf; do
    wine reg add "$key" /v "$file" /d "$file" /f >/dev/null
  done
}

stage_prefix() {
  if ! is_marked prefix; then
    rm -rf "$work/prefix"
    inside WINEDLLOVERRIDES=mscoree,mshtml=d wineboot --init 2>&1 </dev/null | cat
    inside wineserver --wait
    supply_libraries
    supply_fonts
    mark prefix
  fi
  ! is_marked venv "$(<"$pins")" || return 0
  local packages=$work/venv/Lib/site-packages
  rm -rf "$work/venv"
  wine ../python/python.exe -m venv ../venv
  rm -rf "$packages"/{_distutils_hack,pkg_resources,setuptools*}
  # This machine's pip unpacks the wheels many times faster than Wine's would.
  windows_pip install --no-index --no-deps --no-compile --upgrade --target "$packages" \
    "$work"/wheels/*.whl
  mark venv "$(<"$pins")"
}
