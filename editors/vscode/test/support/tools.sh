# shellcheck shell=bash
# Sourced by the check and the screenshot script: installs what drives VS Code, and names it for programs.mjs.

# shellcheck source=.ci/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../../../.ci/tools.sh"

enc_on_path
from_apt chromium

# code-server's folder also holds a node and an npm, which must not replace the machine's.
path_before=$PATH
from_conda code-server=4.114
CODE_SERVER=$(dirname "$(dirname "$(command -v code-server)")")
PATH=$path_before

ENC=$(realpath "$ENC")
CHROMIUM=$(command -v chromium)
export ENC CHROMIUM CODE_SERVER
