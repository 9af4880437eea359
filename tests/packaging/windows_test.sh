#!/usr/bin/env bash
# Installs Readerdesk under Wine, uses it against the sandbox, and removes it. Needs an X display, and leaves window.png.
# Usage: windows_test.sh FOLDER_OF_THE_LINUX_PROGRAMS WINDOWS_BUILD_FOLDER
set -euo pipefail
# shellcheck source=tests/packaging/on_sandbox.sh
source "$(dirname "$0")/on_sandbox.sh"
build=$(realpath "$2")
start_sandbox "$(realpath "$1")"

umask 022
export WINEPREFIX=$root/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
mkdir "$WINEPREFIX"
wineserver --persistent
trap 'wineserver --kill; clean_up' EXIT
wine winecfg -v win10 2>/dev/null
cd "$root"

user=$WINEPREFIX/drive_c/users/$(id -un)
installed=$user/AppData/Local/Programs/Readerdesk
shortcut="$user/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Readerdesk.lnk"
log=$user/AppData/Local/readerdesk/readerdesk.log
reader=parked.renewal@example.test

readerdesk() {
    wine "$installed/readerdesk.exe" "$@"
}

# exits STATUS COMMAND...: prints what it wrote
exits() {
    local status=0
    "${@:2}" 2>&1 || status=$?
    ((status == $1)) || fail "${*:2} ended with $status, not $1"
}

registry() {
    wine reg query "$@" | tr -d '\r'
}

step "It installs for one user, twice over, and joins the PATH once"
wine reg add 'HKCU\Environment' /v Path /t REG_EXPAND_SZ /d '%OTHER%\bin' /f >/dev/null
wine "$build"/package/*-setup.exe /S
wine "$build"/package/*-setup.exe /S
[[ -f $shortcut && -f $installed/licences/LGPL-3.txt ]] || fail "No Start menu entry, or no licences"
expect ' %OTHER%\\bin;C:[^;]*\\Readerdesk$' "$(registry 'HKCU\Environment' /v Path)"
expect ' "C:.*\\readerdeskw.exe" open -- "%1"$' "$(registry 'HKCU\Software\Classes\readerdesk\shell\open\command')"
expect 'Windows GUI' "$(x86_64-w64-mingw32-objdump -p "$installed/readerdeskw.exe" | grep Subsystem)"

step "The command line finds its settings, answers, and gives exit statuses"
mkdir -p "${log%/*}"
config=${log%/*}/config.toml
cp "$READERDESK_CONFIG" "$config"
unset READERDESK_CONFIG
expect '^readerdesk [0-9]' "$(wine cmd /c readerdesk --version)"
answer=$(readerdesk why $reader --json)
expect '"cause": "event_failed"' "$answer"
expect '"has_access": false' "$answer"
answer=$(exits 2 readerdesk 'żółć日本')
expect '“żółć日本”' "$answer"

step "A console gets the same letters"
expect '“żółć”' "$(script --quiet --command "stty cols 200; wine '$installed/readerdesk.exe' żółć" /dev/null || true)"

step "It repairs a reader"
expect '"applied": true' "$(readerdesk reconcile $reader --yes --reason 'Ticket from Zoë' --json)"
expect '"has_access": true' "$(readerdesk why $reader --json)"

step "An export and the log are for their owner, and an export may not replace the report"
exits 4 readerdesk parked --export 'żółć.csv' >/dev/null
# Wine gives the owner's rights to their group too.
expect '^[0-7]{2}0 [0-7]{2}0 $' "$(stat --printf '%a ' żółć.csv "$log")"
answer=$(exits 2 wine cmd /c 'readerdesk parked --export report.csv >report.csv')
expect 'the report goes to' "$answer"

step "The Stripe key comes from the Credential Manager"
key=$STRIPE_API_KEY
unset STRIPE_API_KEY
expect '"should_have_access": null' "$(readerdesk why $reader --json)"
printf '[environments.engineer]\nkeychain = ["stripe-api-key"]\n' >>"$config"
WINEPATH=$(winepath -w "$installed") wine "$build/bin/keep_secret.exe" '' "$key"
expect 'config\.toml' "$(registry 'HKCU\Software\Wine\Credential Manager')"
expect '"should_have_access": true' "$(readerdesk why $reader --json)"

step "The Start menu opens the window, and a link reaches it"
wine start "$(winepath -w "$shortcut")"
eventually xdotool search --onlyvisible --name 'Readerdesk$'
process=$(xdotool search --onlyvisible --name 'Readerdesk$' getwindowpid)
expect '"window": "running"' "$(readerdesk open $reader --json)"
# Unlike Windows, Wine looks for a link's program only among the whole machine's.
wine reg copy 'HKCU\Software\Classes\readerdesk' 'HKLM\Software\Classes\readerdesk' /s /f >/dev/null
ended=$(grep -c 'ended with status 0' "$log")
wine start /wait "readerdesk://reader/free.rider@example.test"
expect "^$((ended + 1))$" "$(grep -c 'ended with status 0' "$log")"
sleep 10
xwd -root -silent | xwdtopnm -quiet | pnmtopng -quiet >"$build/window.png"

step "It is not replaced while it runs"
exits 2 wine "$build"/package/*-setup.exe /S
wine taskkill /im readerdeskw.exe >/dev/null
eventually test ! -d "/proc/$process"
expect 'ended with status 0' "$(tail -n 1 "$log")"

step "It uninstalls, and leaves what is the user's"
touch "$installed/mine.txt"
wine "$installed/uninstall.exe" /S
eventually test ! -e "$installed/uninstall.exe"
expect '^mine.txt$' "$(find "$installed" -mindepth 1 -printf %P)"
[[ ! -e $shortcut && -f $config ]] || fail "The Start menu entry stayed, or the settings went"
expect ' %OTHER%\\bin$' "$(registry 'HKCU\Environment' /v Path)"
exits 1 wine reg query 'HKCU\Software\Classes\readerdesk' >/dev/null
