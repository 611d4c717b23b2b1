# A tag such as v0.2.0 builds every package and attaches it to a draft release. Nothing goes to a registry.
name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5

      # On Linux this builds in a container with glibc 2.17.
      - uses: PyO3/maturin-action@v1
        with:
          working-directory: packaging/python
          target: ${{ matrix.target }}
          manylinux: "2014"
          rust-toolchain: stable
          args: --release --out ../../dist

      - name: Try the binary, and pack it
        env:
          TARGET: ${{ matrix.target }}
          BINARY: target/${{ matrix.target }}/release/reckon${{ matrix.suffix }}
        run: |
          "$BINARY" diagnose fixtures-repos/python/build.log | grep 'in bulk_discount'
          bash packaging/pack "$TARGET" "$BINARY" "$RUNNER_TEMP/dist"
          cp dist/*.whl "$RUNNER_TEMP/dist"

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: ${{ runner.temp }}/dist

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum reckon-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes reckon-* SHA256SUMS
