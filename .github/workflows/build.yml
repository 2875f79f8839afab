name: Build

on:
  push:
    tags: ["v*"]
  pull_request:
    paths: ["packaging/**", "pyproject.toml", ".github/workflows/build.yml"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    # The app needs the C library that it was built with or a newer one, so an old system builds it.
    container:
      image: debian:12
      options: --privileged --init # for the clean root's mounts
    steps:
      - name: Install the tools
        run: |
          apt-get update
          apt-get install -y --no-install-recommends \
            binutils ca-certificates git libpython3.11 python3-venv xz-utils \
            libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libxcb-cursor0 libxcb-icccm4 \
            libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0 \
            debootstrap imagemagick poppler-utils qemu-user xauth xdotool xvfb
      - uses: actions/checkout@v5
      - run: python3 packaging/build.py
      - run: packaging/linux/prove_deb.sh /tmp/deb
      - run: packaging/linux/prove_old_processor.sh /tmp/old
      - uses: actions/upload-artifact@v7
        with:
          name: linux
          path: dist/
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: linux-screenshots
          path: /tmp/deb/files/*.png

  pip:
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v8
        with:
          name: linux
          path: dist/
      - name: Install the tools
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends \
            libegl1 libgl1 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 \
            libxkbcommon-x11-0 imagemagick poppler-utils xauth xdotool xvfb
      - run: packaging/linux/prove_pip.sh /tmp/pip python

  lowest:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install Qt's libraries
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends \
            libegl1 libgl1 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 \
            libxkbcommon-x11-0
      - run: python packaging/prove_lowest.py /tmp/lowest

  windows:
    runs-on: windows-2025
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install NSIS
        run: |
          choco install nsis --yes --no-progress
          Add-Content $env:GITHUB_PATH "${env:ProgramFiles(x86)}\NSIS"
      - run: python packaging/build.py
      - name: Install, use and uninstall
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          $app = "$env:LOCALAPPDATA\Programs\ROC Viewer"
          Start-Process (Get-Item dist\*-setup.exe).FullName /S -Wait
          build\venv\Scripts\python packaging\smoke.py "$env:RUNNER_TEMP\console" "$app\rocviewer.exe"
          build\venv\Scripts\python packaging\smoke.py "$env:RUNNER_TEMP\windowed" "$app\ROC Viewer.exe"
          build\venv\Scripts\python packaging\windows\smoke_windows.py "$env:RUNNER_TEMP\console" "$app\rocviewer.exe"
          Copy-Item build\pyinstaller\rocviewer\tour.exe $app
          & "$app\tour.exe" "$env:RUNNER_TEMP\tour"
          1..10 | ForEach-Object { & "$app\tour.exe" --first-export "$env:RUNNER_TEMP\tour" }
          Remove-Item "$app\tour.exe"
          if (-not (Test-Path HKCU:\Software\Classes\.rocproj)) { throw "No file association" }
          $path = [Environment]::GetEnvironmentVariable("Path", "User") -split ";"
          if ($path -notcontains $app) { throw "The command is not on the PATH" }
          Start-Process "$app\uninstall.exe" /S -Wait
          if (Test-Path "$app\_internal") { throw "The uninstaller left the app" }
      - uses: actions/upload-artifact@v7
        with:
          name: windows
          path: dist/*.exe
      - run: python run.py test tests

  macos:
    runs-on: macos-15
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python packaging/build.py
      - name: Install and use
        run: |
          app="/Applications/ROC Viewer.app"
          hdiutil attach dist/*.dmg
          ditto "/Volumes/ROC Viewer/ROC Viewer.app" "$app"
          codesign --verify --deep "$app"
          build/venv/bin/python packaging/smoke.py "$RUNNER_TEMP/files" "$app/Contents/MacOS/rocviewer"
          # As Finder opens it. The app lists a project among its recent files once it has read it.
          open -a "$app" "$RUNNER_TEMP/files/study.rocproj"
          sleep 30
          defaults read com.rocviewer.rocviewer | grep study.rocproj
          cp build/pyinstaller/rocviewer/tour "$app/Contents/MacOS/"
          "$app/Contents/MacOS/tour" "$RUNNER_TEMP/tour"
      - uses: actions/upload-artifact@v7
        with:
          name: macos
          path: dist/*.dmg
