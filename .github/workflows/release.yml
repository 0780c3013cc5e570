# On a tag such as v0.2.0: publishes the site to GitHub Pages, and attaches the archives and the
# wheels to the tag's release. Started by hand, it publishes the site alone. See docs/guide/install.md.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup update stable && rustup default stable
      - run: scripts/site target/site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/site

  pages:
    needs: site
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  archives:
    if: github.event_name == 'push'
    strategy:
      matrix:
        include:
          # An older Ubuntu, because the programs need the C library that built them or a later one.
          - os: ubuntu-22.04
            targets: x86_64-unknown-linux-gnu x86_64-pc-windows-gnu
          - os: macos-15
            targets: aarch64-apple-darwin x86_64-apple-darwin
    runs-on: ${{ matrix.os }}
    env:
      TARGETS: ${{ matrix.targets }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup update stable && rustup default stable
      - name: Check that the tag names the version
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid --package narabe | sed 's/.*[#@]//')"
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes gcc-mingw-w64-x86-64-win32 zip
      - name: Make the archives and the wheels
        run: |
          read -r -a targets <<< "$TARGETS"
          rustup target add "${targets[@]}"
          scripts/release "${targets[@]}"
      - run: scripts/try-programs target/release/narabe target/release/pbrain-narabe
      - name: Try this system's wheel
        run: |
          pip install --no-index --only-binary :all: --find-links target/archives narabe
          scripts/try-programs "$(command -v narabe)" "$(command -v pbrain-narabe)"
          python examples/minimax.py
      - uses: actions/upload-artifact@v4
        with:
          name: archives-${{ matrix.os }}
          path: target/archives/narabe*
          if-no-files-found: error

  windows-wheel:
    if: github.event_name == 'push'
    runs-on: windows-2025
    # Nothing else builds narabe with MSVC, so a failure here holds back this one file only.
    continue-on-error: true
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup update stable && rustup default stable
      - run: pip wheel --no-deps --wheel-dir target/archives .
      - name: Try the wheel
        run: |
          pip install --no-index --only-binary :all: --find-links target/archives narabe
          narabe match pbrain-narabe wintable --games 2 --nodes 2000 --stop-on-forfeit
          python examples/minimax.py
      - uses: actions/upload-artifact@v4
        with:
          name: archives-windows-wheel
          path: target/archives/narabe*
          if-no-files-found: error

  release:
    needs: [archives, windows-wheel]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: archives-*
          merge-multiple: true
      - run: sha256sum narabe* > SHA256SUMS
      - name: Attach the archives to the tag's release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber narabe* SHA256SUMS
