name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.11", targets: lint test test-server test-install }
          - { os: ubuntu-latest, python: "3.13", targets: test-current-neo4j }
          - { os: macos-latest, python: "3.13", targets: test test-server test-install }
          - { os: windows-latest, python: "3.13", targets: test test-server test-install }
    name: ${{ matrix.targets }} on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      GOWDB_CACHE: ~/gowdb-cache
      PYTHONUTF8: "1" # the tests write their input files in the default encoding
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      # Maven Central limits downloads by address, and hosted runners share theirs.
      - uses: actions/cache@v4
        with:
          path: ~/gowdb-cache
          key: ${{ runner.os }}-${{ strategy.job-index }}-${{ hashFiles('*/server/*jars.txt') }}
      - if: runner.os == 'Windows'
        run: choco install make --no-progress
      - run: make PYTHON=python ${{ matrix.targets }}
