# A tag such as v0.2.0 makes a draft release. Started by hand, it only builds. See docs/building.md#releases.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions: {}

jobs:
  package:
    name: npm package
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Check that the tag and both packages have one version
        if: github.ref_type == 'tag'
        run: |
          grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
          grep -F "\"version\": \"${GITHUB_REF_NAME#v}\"" runtime-js/package.json
      - name: Pack
        run: mkdir -p dist && npm pack ./runtime-js --pack-destination dist
      - uses: actions/upload-artifact@v7
        with:
          name: npm
          path: dist/*.tgz
          if-no-files-found: error

  archive:
    name: ${{ matrix.name }}
    needs: package
    strategy:
      fail-fast: false
      matrix:
        # Debian 12 has an older glibc than the runners, so its binary starts on more systems.
        include:
          - { name: linux-x86_64, runner: ubuntu-24.04, container: "rust:1.95-bookworm" }
          - { name: linux-arm64, runner: ubuntu-24.04-arm, container: "rust:1.95-bookworm" }
          - { name: macos-x86_64, runner: macos-15-intel }
          - { name: macos-arm64, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 150
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Install Rust
        if: runner.os == 'macOS'
        run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: Install micromamba, which brings the tools of a profile-guided build
        if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Build
        run: ./dev dist
      - name: Run the examples' tests from the archive
        run: |
          unpacked=$(mktemp -d)
          tar -xzf dist/yao-agent-*.tar.gz -C "$unpacked" --strip-components 1
          cd "$unpacked"
          ./yao-agent test
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dist/*.tar.gz
          if-no-files-found: error

  # The only job that can write, and it runs none of the project's code or its dependencies'.
  release:
    name: Draft the release
    if: github.event_name == 'push'
    needs: [package, archive]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Write the checksums
        run: sha256sum -- *.tar.gz *.tgz >SHA256SUMS
      - name: Upload
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*.tar.gz ./*.tgz SHA256SUMS
