#!/bin/sh
# macOS: double-click. If macOS refuses the first time, press Open Anyway in System Settings > Privacy & Security.
cd "$(dirname "$0")/../.." || exit
PATH="$PATH:$HOME/.local/bin:/opt/homebrew/bin"
own="$HOME/Library/Caches/surveymix"
# The packages stay out of this folder, which may be synchronised or on a network. A proxy's certificate is the system's.
export VIRTUAL_ENV="$own/environment" UV_LINK_MODE=copy UV_SYSTEM_CERTS=true
uv=$(command -v uv || echo "$own/uv/bin/uv")
# With --target, even a Python that refuses `pip install` will do.
[ -x "$uv" ] || python3 -m pip install --quiet --upgrade --target "$own/uv" uv || exit
# The tests run on Python 3.13, and an Intel Mac has no numba for 3.14.
"$VIRTUAL_ENV/bin/python" -c "" 2>/dev/null || "$uv" venv --allow-existing --python 3.13 "$VIRTUAL_ENV" || exit
# Unlike `uv run`, this writes no lock file here, so the folder may be read-only.
# As a requirement it is installed only once, so later starts need no network.
echo "--editable ." | "$uv" pip install --python "$VIRTUAL_ENV" -r - || exit
exec "$VIRTUAL_ENV/bin/surveymix" --get-model "$@"
