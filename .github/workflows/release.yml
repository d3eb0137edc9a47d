# On a version tag, builds the program and the VS Code extension for each platform, for a draft release.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  build:
    name: ${{ matrix.platform }}
    # Each on its own kind of machine, because packaging runs the program.
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          # musl and a static C runtime, so that users have no library to install.
          - { platform: linux-x64, runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { platform: darwin-x64, runner: macos-15-intel, target: x86_64-apple-darwin }
          - { platform: darwin-arm64, runner: macos-15, target: aarch64-apple-darwin }
          - { platform: win32-x64, runner: windows-2025, target: x86_64-pc-windows-msvc, ending: .exe }
    env:
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      TARGET: ${{ matrix.target }}
      PLATFORM: ${{ matrix.platform }}
      ENC: ${{ github.workspace }}/target/${{ matrix.target }}/release/enc${{ matrix.ending }}
    steps:
      - name: Keep line ends as they are committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22

      - name: Install a C compiler for musl, which the parser's stack guard needs
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -qq --yes musl-tools
          echo "CC_${TARGET//-/_}=musl-gcc" >> "$GITHUB_ENV"

      - name: Build
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET" --no-self-update
          cargo build --release --locked --bin enc --target "$TARGET"

      - name: Try the program
        run: |
          version=$("$ENC" --version)
          if [ "$version" != "enc ${GITHUB_REF_NAME#v}" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but the program is $version."
            exit 1
          fi
          "$ENC" show examples/ford.enc

      - name: Pack the program
        run: |
          name="enc-${GITHUB_REF_NAME#v}-$PLATFORM"
          mkdir -p dist "$name/completions" "$name/man"
          cp "$ENC" README.md LICENSE-MIT LICENSE-APACHE CREDITS.md "$name"
          "$ENC" completions bash > "$name/completions/enc.bash"
          "$ENC" completions zsh > "$name/completions/_enc"
          "$ENC" completions fish > "$name/completions/enc.fish"
          "$ENC" completions powershell > "$name/completions/enc.ps1"
          "$ENC" man "$name/man"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$name.zip" "$name"
          else
            tar -czf "dist/$name.tar.gz" "$name"
          fi

      - name: Pack the extension
        working-directory: editors/vscode
        run: |
          npm ci
          npm run package
          cp dist/*-"$PLATFORM".vsix ../../dist

      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.platform }}
          path: dist
          if-no-files-found: error

  draft:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum enc-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes \
            --title "enc ${GITHUB_REF_NAME#v}" enc-* SHA256SUMS
