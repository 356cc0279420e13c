#!/bin/sh
# Stands in for kubectl, and answers from the files in $STAND_IN. A `hook` there runs first.
echo "$*" >> "$STAND_IN/calls"
if [ -f "$STAND_IN/hook" ]; then . "$STAND_IN/hook"; fi
for path; do :; done
file="$STAND_IN/$(echo "${path%%\?*}" | tr / _)"
absent() {
  echo 'Error from server (NotFound): the server could not find the requested resource' >&2
  exit 1
}
case "$*" in
  *"config view"*) printf 'shop,' ;;
  *" secrets "*) ;;
  *port-forward*) echo 'Forwarding from 127.0.0.1:41999 -> 8080'; exec sleep 20 ;;
  */apis/serving.kserve*) absent ;;
  # Few fixtures have the platform, and an empty list would say that it is gone.
  *labelSelector=%21*) if [ -f "$file" ]; then cat "$file"; else absent; fi ;;
  *configmaps*) echo 'Error from server (Forbidden): no fixture has them' >&2; exit 1 ;;
  */log\?*) if [ -f "$file" ]; then cat "$file"; fi ;;
  *--raw*) if [ -f "$file" ]; then cat "$file"; else echo '{"metadata":{},"items":[]}'; fi ;;
  *) cat "$STAND_IN/dump" ;;
esac
