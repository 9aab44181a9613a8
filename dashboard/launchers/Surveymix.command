#!/bin/sh
# macOS: double-click. Python 3.13 is asked for because an Intel Mac has no numba for 3.14.
cd "$(dirname "$0")/../.." || exit
PATH="$PATH:$HOME/.local/bin:/opt/homebrew/bin"
if command -v uv >/dev/null; then
  exec uv run --no-dev --python 3.13 surveymix --get-model "$@"
fi
python3 -m pip install --quiet uv && exec python3 -m uv run --no-dev --python 3.13 surveymix --get-model "$@"
