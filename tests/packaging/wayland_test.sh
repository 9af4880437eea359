#!/usr/bin/env bash
# Opens the window on a headless Weston, and has it show a reader. Leaves wayland.png beside the programs' folder.
# Usage: wayland_test.sh FOLDER_OF_THE_PROGRAMS
set -euo pipefail
# shellcheck source=tests/packaging/on_sandbox.sh
source "$(dirname "$0")/on_sandbox.sh"
programs=$(realpath "$1")
start_sandbox "$programs"

unset DISPLAY
export XDG_RUNTIME_DIR=$root XDG_CONFIG_HOME=$root XDG_SESSION_TYPE=wayland WAYLAND_DISPLAY=weston
export READERDESK_LOG=$root/readerdesk.log LC_ALL=C.UTF-8
weston --backend=headless-backend.so --use-pixman --debug --no-config --socket=weston --width=1366 --height=768 \
    >"$root/weston.log" 2>&1 &
started+=($!)
eventually test -S "$root/weston"

step "The window draws, under the name of its desktop file"
WAYLAND_DEBUG=client "$programs/readerdesk" 2>"$root/protocol" &
window=$!
started+=("$window")
eventually grep -q 'wl_surface.*\.enter(' "$root/protocol"
expect 'set_app_id\("readerdesk"\)' "$(<"$root/protocol")"

step "It takes a reader from another process, and asks Stripe about them"
expect '"window": "running"' "$("$programs/readerdesk" open parked.renewal@example.test --json)"
sleep 3
(cd "$root" && weston-screenshooter)
mv "$root"/wayland-screenshot*.png "$programs/../wayland.png"

step "It ends in good order"
kill "$window"
wait "$window"
