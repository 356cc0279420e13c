name: kdiag
description: Gate a Knative deploy, or explain why a service is not ready
branding: { icon: activity, color: blue }

inputs:
  command:
    description: "`wait` gates a deploy, and `why` is a post-mortem"
    default: why
  services:
    description: Names, separated by spaces. `wait` needs at least one.
    default: ""
  namespace:
    description: By default, that of the kubeconfig's context
    default: ""
  timeout:
    description: How long `wait` waits in all
    default: 10m
  grace:
    description: How long `wait` lets a service be failed or degraded. By default 60s, and none for a missing image.
    default: ""
  try:
    description: A path, such as /healthz, to which one GET is sent. It needs one service.
    default: ""
  headers:
    description: "Headers for that request, one `NAME: VALUE` on each line"
    default: ""
  fail-on:
    description: The mildest state for which `why` fails the step
    default: never
  capture:
    description: The file in which `why` keeps its masked capture
    default: knative-dump.yaml

runs:
  using: composite
  steps:
    - name: Build kdiag
      shell: bash
      run: |
        if ! command -v kdiag > /dev/null; then
          rustup toolchain install stable --no-self-update --profile minimal
          cargo +stable install --locked --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/kdiag"
          echo "$RUNNER_TEMP/kdiag/bin" >> "$GITHUB_PATH"
        fi
    - name: Run kdiag
      shell: bash
      env:
        COMMAND: ${{ inputs.command }}
        SERVICES: ${{ inputs.services }}
        NAMESPACE: ${{ inputs.namespace }}
        TIMEOUT: ${{ inputs.timeout }}
        GRACE: ${{ inputs.grace }}
        TRY: ${{ inputs.try }}
        HEADERS: ${{ inputs.headers }}
        FAIL_ON: ${{ inputs.fail-on }}
        CAPTURE: ${{ inputs.capture }}
      run: |
        read -r -d '' -a names <<< "$SERVICES" || true
        flags=(--output=github ${NAMESPACE:+"--namespace=$NAMESPACE"})
        if [ -n "${TRY:-}" ]; then
          # Through a pipe, the headers are on no command line.
          exec 3< <(printf '%s\n' "${HEADERS:-}")
          flags+=("--try=$TRY" --header=@/dev/fd/3)
        fi
        case "$COMMAND" in
          wait)
            kdiag wait "${flags[@]}" "--timeout=$TIMEOUT" ${GRACE:+"--grace=$GRACE"} -- "${names[@]:?name a service}"
            ;;
          why)
            status=0
            kdiag why "${flags[@]}" "--fail-on=$FAIL_ON" "--save=$CAPTURE" -- "${names[@]}" || status=$?
            if [ "$status" != 2 ]; then
              kdiag explain --output=markdown --fail-on=never -- "$CAPTURE" >> "$GITHUB_STEP_SUMMARY"
            fi
            exit "$status"
            ;;
          *)
            echo "::error::the input \`command\` must be wait or why"
            exit 2
            ;;
        esac
