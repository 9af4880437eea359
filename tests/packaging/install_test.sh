#!/usr/bin/env bash
# Installs a build into a scratch folder, and holds its man pages and completion against the programs' own help.
# Usage: install_test.sh BUILD_FOLDER
set -euo pipefail

root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
cmake --install "$1" --prefix "$root" >/dev/null
cd "$root"
export PATH=$root/bin:$PATH HOME=$root READERDESK_LOG=$root/log

expect() {
    grep -qE -- "$1" <<<"$2" || {
        printf 'Expected %s in:\n%s\n' "$1" "$2" >&2
        exit 1
    }
}

manual() {
    gzip -dc "share/man/man1/$1.1.gz" | sed 's/\\-/-/g'
}

completions() {
    COMP_WORDS=(readerdesk "$@")
    COMP_CWORD=$#
    _readerdesk
    printf '%s\n' "${COMPREPLY[@]}"
}

options_in() {
    grep -oE -- '^  --[a-z-]+' | tr -d ' '
}

# shellcheck source=/dev/null
source share/bash-completion/completions/readerdesk

commands=$(completions '')
expect '^why$' "$commands"
for command in $commands; do
    expect "^\.B $command( |$)" "$(manual readerdesk)"
    options=$(readerdesk "$command" --help | options_in)
    for option in $options; do
        expect "^\.B $option( |$)" "$(manual readerdesk)"
        expect "^$option$" "$(completions "$command" --)"
    done
done
options=$(readerdesk-sandbox --help | options_in)
for option in $options; do
    expect "^\.BI? $option( |$)" "$(manual readerdesk-sandbox)"
done

expect 'started' "$(cat log)"
# A log that cannot be opened stops nothing, and says nothing.
[[ $(READERDESK_LOG=$root/log/below-a-file readerdesk --version 2>&1) == "$(readerdesk --version)" ]]
