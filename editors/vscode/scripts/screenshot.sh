#!/usr/bin/env bash
# Makes docs/screenshot.png from the packaged extension in a real VS Code.
set -euo pipefail

cd "$(dirname "$0")/.."
# shellcheck source=editors/vscode/test/support/tools.sh
source test/support/tools.sh
[ -n "$(fc-list 'JetBrains Mono')" ] || from_apt fonts-jetbrains-mono

node scripts/package.mjs
node scripts/screenshot.mjs "$@"
