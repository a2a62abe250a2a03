# Linux is covered by .ci/run, with the tests that need PostgreSQL, nginx or JupyterHub.
name: Windows and macOS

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
  install:
    name: A plain install on ${{ matrix.os }}, with no compiler
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, windows-11-arm, macos-latest, macos-15-intel]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install --only-binary ":all:" .
      - name: Play, save and replay a game
        working-directory: ${{ runner.temp }}
        run: |
          pmgames simulate float --games 1 --record games
          pmgames replay games/*.json

  test:
    name: Tests on ${{ matrix.os }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    steps:
      - name: Keep line ends as they are
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - run: python -m pip install -e ".[test]"
      - name: Install Chromium, and tell the tests where it is
        run: |
          python -m playwright install chromium
          python - <<'END'
          import os
          from playwright.sync_api import sync_playwright

          with sync_playwright() as playwright, open(os.environ["GITHUB_ENV"], "a", encoding="utf-8") as names:
              print(f"CHROMIUM={playwright.chromium.executable_path}", file=names)
          END
      - run: >-
          python -m pytest -n 2 --dist loadfile --no-loadscope-reorder
          -m "not postgres" --ignore-glob "*test_deploy_*"
