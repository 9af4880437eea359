# shellcheck shell=sh
# Arguments: a sandbox's folder and its server's pid file. Waits until standard input closes, then removes both.
trap '' HUP INT TERM
read -r _

# The later rounds catch an initdb or a server that was just starting.
for _ in 1 2 3 4 5; do
    if read -r server <"$2" && [ "$server" -gt 1 ] && kill -QUIT "$server"; then
        waits=500
        while [ -e "$2" ] && [ $((waits -= 1)) -gt 0 ]; do sleep 0.02; done
    fi
    rm -rf -- "$1" && exit
    sleep 1
done
