#!/bin/sh
# Double-click to start Board Odds on macOS. Any arguments go to `run`, beside this file.

# The Python that comes with macOS is too old, and may be ahead of a newer one on the PATH.
for python in python3 /usr/local/bin/python3 /opt/homebrew/bin/python3; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        exec "$python" "$(dirname "$0")/run" "$@"
    fi
done
echo "Board Odds needs Python 3.11 or later. Get it from https://www.python.org/downloads/" >&2
exit 1
