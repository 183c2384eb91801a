#!/bin/sh
# Makes .venv from the first Python that is new enough, or says what is missing.
set -eu
.venv/bin/python -m pip --version >/dev/null 2>&1 && exit 0

for python in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11 python}; do
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || continue
    if ! "$python" -c 'import ensurepip, venv' 2>/dev/null; then
        echo "$python has no venv module. On Debian or Ubuntu: sudo apt install python3-venv" >&2
        exit 1
    fi
    exec "$python" -m venv --clear .venv
done
echo "Python 3.11 or later was not found. Install it, or name it: make PYTHON=/path/to/python" >&2
exit 1
