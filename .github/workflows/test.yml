# The same pinned hashes must hold on each system's own compiler, linker and processor.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: cargo +stable test --workspace --locked
      - run: cargo +stable run --release --locked --bin lockball -- selfcheck

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # On Linux it builds in a manylinux container, so that the wheel runs on older systems too.
      - uses: PyO3/maturin-action@v1
        with:
          working-directory: ports/python
          args: --release --out dist
          manylinux: auto
          rust-toolchain: stable
      - run: python -m pip install pytest ports/python/dist/*.whl
      # The tests that need neither the command nor RLGym. Errors of files differ between systems, and so do threads.
      - run: python -m pytest ports/python/tests/test_batch.py ports/python/tests/test_replay.py -k '(test_batch or name_them) and not rays'
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: ports/python/dist/*.whl
