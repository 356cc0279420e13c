name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      TARGET: ${{ matrix.target }}
      RUSTUP_TOOLCHAIN: stable
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --no-self-update --profile minimal --target "$TARGET"
      - run: cargo build --locked --profile dist --target "$TARGET"
      - name: Check the binary against the fixtures
        if: matrix.target != 'x86_64-apple-darwin'
        run: cargo run --locked --profile dist --target "$TARGET" -- check fixtures/captures
      - name: Pack
        run: |
          name="kdiag-$TARGET"
          mkdir "$name" dist
          cp -R LICENSE README.md docs "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/dist/kdiag.exe" "$name"
            7z a "dist/$name.zip" "$name"
          else
            cp "target/$TARGET/dist/kdiag" "$name"
            ln -s kdiag "$name/kubectl-kdiag"
            ln -s kdiag "$name/kubectl_complete-kdiag"
            tar czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum kdiag-* > SHA256SUMS
          .github/krew-manifest "$GH_REPO" "$GITHUB_REF_NAME" < SHA256SUMS > kdiag.yaml
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes kdiag-* SHA256SUMS kdiag.yaml
