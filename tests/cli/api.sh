# Answers `GET $2` from the files in $STAND_IN, with `$1` being GET. A `hook` there runs first.
# What it prints is the body. `refuse STATUS [BODY] [HEADER]` gives another status than 200.
refuse() {
  printf '%s' "${2:-{\"message\": \"no\"\}}"
  printf '%s\n%s' "$1" "${3:-}" >&2
  exit
}
echo "$*" >> "$STAND_IN/calls"
if [ -f "$STAND_IN/hook" ]; then . "$STAND_IN/hook"; fi
file="$STAND_IN/$(echo "${2%%\?*}" | tr / _)"
if [ -f "$file" ]; then exec cat "$file"; fi
case "$2" in
  */secrets/* | */apis/serving.kserve*) refuse 404 ;;
  # Few fixtures have the platform, and an empty list would say that it is gone.
  *labelSelector=%21*) refuse 404 ;;
  *configmaps*) refuse 403 ;;
  */log\?*) ;;
  *) echo '{"metadata":{},"items":[]}' ;;
esac
