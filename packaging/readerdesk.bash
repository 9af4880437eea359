# shellcheck shell=bash
# Completion for readerdesk. It reads the program's own --help, so the two cannot drift.

_readerdesk() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} program=${COMP_WORDS[0]}
    local commands word choices command=()
    COMPREPLY=()
    if [[ $previous == --config || $previous == --export* ]]; then
        compopt -o default
        return
    fi
    commands=$("$program" --help 2>/dev/null | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p')
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if ((${#command[@]} == 0)) && grep -qxF -- "$word" <<<"$commands"; then
            command=("$word")
        fi
    done
    if [[ $current == -* ]]; then
        choices=$("$program" "${command[@]}" --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\).*/\1/p')
    elif ((${#command[@]} == 0)) && [[ $previous != --env ]]; then
        choices=$commands
    fi
    mapfile -t COMPREPLY < <(compgen -W "${choices-}" -- "$current")
}

complete -F _readerdesk readerdesk
