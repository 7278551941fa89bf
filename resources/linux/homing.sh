#!/bin/sh
# Chromium refuses to run its sandbox as root. Everyone else keeps it.
if [ "$(id -u)" = 0 ]; then set -- --no-sandbox "$@"; fi
exec /usr/lib/homing/homing "$@"
