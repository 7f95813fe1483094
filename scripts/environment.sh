# Sourced by the other scripts: makes .venv if need be, and installs the project in it.
# shellcheck shell=sh

root=$(cd "$(dirname "$0")/.." && pwd)

find_python() {
    for name in ${PYTHON:-} python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    echo "Kabal needs Python 3.11 or later. Install it, or name it in PYTHON." >&2
    return 1
}

# The argument is pip's extras, such as "[dev]". Nothing is done while pyproject.toml and the lock are unchanged.
install_project() {
    if [ ! -x "$root/.venv/bin/pip" ]; then
        python=$(find_python)
        "$python" -m venv "$root/.venv"
    fi
    stamp="$root/.venv/installed$1.txt"
    if ! cat "$root/pyproject.toml" "$root/requirements.lock" | cmp -s - "$stamp"; then
        echo "Installing Kabal in .venv. The first time takes a minute or two." >&2
        "$root/.venv/bin/pip" install --quiet --disable-pip-version-check --prefer-binary \
            --constraint "$root/requirements.lock" --editable "$root$1"
        cat "$root/pyproject.toml" "$root/requirements.lock" >"$stamp"
    fi
    PATH="$root/.venv/bin:$PATH"
}

# Fails only if there is no Node.js.
install_node_tools() {
    command -v npm >/dev/null || return 1
    if ! cmp -s "$root/package-lock.json" "$root/node_modules/installed.json"; then
        (cd "$root" && npm ci --silent) || exit 1
        cp "$root/package-lock.json" "$root/node_modules/installed.json"
    fi
}
