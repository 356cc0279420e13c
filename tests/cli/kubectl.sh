#!/bin/sh
# Stands in for kubectl. A `hook` in $STAND_IN runs first. The test itself serves the socket.
echo "kubectl $*" >> "$STAND_IN/calls"
if [ -f "$STAND_IN/hook" ]; then . "$STAND_IN/hook"; fi
for word; do
  case "$word" in --unix-socket=*) socket="${word#*=}" ;; esac
done
case "$*" in
  *"config view"*) printf 'shop,,the-context' ;;
  *"proxy --unix-socket"*)
    ln -s "$STAND_IN/socket" "$socket"
    ls -ld "$(dirname "$socket")" > "$STAND_IN/folder"
    echo $$ > "$STAND_IN/proxy"
    echo "Starting to serve on $socket"
    exec sleep 120 ;;
  *port-forward*service/*) echo 'Forwarding from 127.0.0.1:41998 -> 8080'; exec sleep 20 ;;
  *port-forward*) echo 'Forwarding from 127.0.0.1:41999 -> 8080'; exec sleep 20 ;;
  *) cat "$STAND_IN/dump" ;;
esac
