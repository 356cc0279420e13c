version: 2
services:
  ads-576/gateway:
    state: failed
    cause: container-crashed
    revision: gateway-00001
    surface: |-
      Container "user-container" failed with exit code 2: listening on :8080
      panic: nil map in the order handler
