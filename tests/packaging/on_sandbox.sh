# shellcheck shell=bash
# For the tests that use the program on another platform: a scratch folder, the sandbox, and ways to check.

root=$(mktemp -d)
started=()

clean_up() {
    kill "${started[@]}" 2>/dev/null || true
    wait
    rm -rf "$root"
}
trap clean_up EXIT

step() {
    echo "- $*"
}

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

# expect PATTERN TEXT
expect() {
    grep -qE -- "$1" <<<"$2" || fail "Expected $1 in:" "$2"
}

# eventually COMMAND...
eventually() {
    local end=$((SECONDS + 300))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < end)) || fail "Waited in vain for: $*"
        sleep 0.5
    done
}

# Sets READERDESK_CONFIG and STRIPE_API_KEY. $1 is the folder of the programs.
start_sandbox() {
    READERDESK_LOG=$root/sandbox-setup.log "$1/readerdesk-sandbox" --serve >"$root/variables" 2>"$root/sandbox.log" &
    started+=($!)
    eventually grep -q STRIPE_API_KEY "$root/variables"
    # shellcheck source=/dev/null
    source "$root/variables"
}
