name: Build

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, app: tablecompanion }
          - { os: windows-latest, app: tablecompanion }
          - { os: macos-latest, app: Table Companion.app }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python packaging/dev.py test
      - run: python packaging/dev.py build
      # An artifact's own ZIP would lose links and the permission to run.
      - run: tar -czf "tablecompanion-$RUNNER_OS.tar.gz" -C dist "${{ matrix.app }}"
      - uses: actions/upload-artifact@v4
        with:
          name: tablecompanion-${{ runner.os }}
          path: tablecompanion-*.tar.gz
