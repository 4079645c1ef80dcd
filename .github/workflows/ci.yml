name: Test and bundle

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      - name: Test, lint, bundle, and use the bundle's window
        if: runner.os == 'Linux'
        # As root, so that it can install system libraries.
        run: |
          sudo git config --system --add safe.directory "$PWD"
          sudo env PATH="$PATH" LD_LIBRARY_PATH="$LD_LIBRARY_PATH" bash .ci/run

      - name: Test
        if: runner.os != 'Linux'
        run: python run test
      - name: Bundle, and export a figure with the bundle
        if: runner.os != 'Linux'
        run: |
          python run bundle
          if [[ $RUNNER_OS == macOS ]]; then
            rm -r dist/boardodds
            app="dist/Board Odds.app/Contents/MacOS/boardodds"
          else
            app=dist/boardodds/boardodds.exe
          fi
          "$app" export classic length -o length.png
          test -s length.png

      - name: Pack, since an upload loses links and permissions
        run: tar -czf boardodds.tar.gz -C dist .
      - uses: actions/upload-artifact@v4
        with:
          name: boardodds-${{ runner.os }}
          path: boardodds.tar.gz
