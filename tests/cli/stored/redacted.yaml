apiVersion: v1
items:
- apiVersion: serving.knative.dev/v1
  kind: Service
  metadata:
    creationTimestamp: 2026-12-25T10:06:17Z
    generation: 1
    name: invoices
    namespace: feed-234
    resourceVersion: '1460'
    uid: be70d6ac-dc0b-45ac-abcc-0b00fe26db31
  spec:
    template:
      metadata:
        annotations:
          serving.knative.dev/progress-deadline: 90s
      spec:
        containers:
        - image: registry.example.com/feed-234/invoices:1.1
          name: user-container
          readinessProbe:
            tcpSocket:
              port: '0'
    traffic:
    - latestRevision: true
      percent: 100
  status:
    conditions:
    - lastTransitionTime: 2026-12-25T10:06:17Z
      message: 'Revision "invoices-00001" failed with message: Unable to fetch image "registry.example.com/feed-234/invoices:1.1": failed to resolve image to digest: HEAD https://registry.example.com/v2/feed-234/invoices/manifests/1.1: unexpected status code 404 Not Found (HEAD responses have no body, use GET for details).'
      reason: RevisionFailed
      status: 'False'
      type: ConfigurationsReady
    - lastTransitionTime: 2026-12-25T10:06:17Z
      message: Configuration "invoices" does not have any ready Revision.
      reason: RevisionMissing
      status: 'False'
      type: Ready
    - lastTransitionTime: 2026-12-25T10:06:17Z
      message: Configuration "invoices" does not have any ready Revision.
      reason: RevisionMissing
      status: 'False'
      type: RoutesReady
    latestCreatedRevisionName: invoices-00001
    observedGeneration: 1
- apiVersion: serving.knative.dev/v1
  kind: Configuration
  metadata:
    creationTimestamp: 2026-12-25T10:06:17Z
    generation: 1
    labels:
      serving.knative.dev/service: invoices
    name: invoices
    namespace: feed-234
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Service
      name: invoices
      uid: be70d6ac-dc0b-45ac-abcc-0b00fe26db31
    resourceVersion: '1455'
    uid: 40a9ca9b-9afa-48c3-9a68-a7647e6abf20
  spec:
    template:
      metadata:
        annotations:
          serving.knative.dev/progress-deadline: 90s
      spec:
        containers:
        - image: registry.example.com/feed-234/invoices:1.1
          name: user-container
          readinessProbe:
            tcpSocket:
              port: '0'
  status:
    conditions:
    - lastTransitionTime: 2026-12-25T10:06:17Z
      message: 'Revision "invoices-00001" failed with message: Unable to fetch image "registry.example.com/feed-234/invoices:1.1": failed to resolve image to digest: HEAD https://registry.example.com/v2/feed-234/invoices/manifests/1.1: unexpected status code 404 Not Found (HEAD responses have no body, use GET for details).'
      reason: RevisionFailed
      status: 'False'
      type: Ready
    latestCreatedRevisionName: invoices-00001
    observedGeneration: 1
- apiVersion: serving.knative.dev/v1
  kind: Route
  metadata:
    creationTimestamp: 2026-12-25T10:06:17Z
    generation: 1
    labels:
      serving.knative.dev/service: invoices
    name: invoices
    namespace: feed-234
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Service
      name: invoices
      uid: be70d6ac-dc0b-45ac-abcc-0b00fe26db31
    resourceVersion: '1456'
    uid: 73b90ba7-5a37-45af-9e3f-13f158e5ad18
  spec:
    traffic:
    - configurationName: invoices
      latestRevision: true
      percent: 100
  status:
    conditions:
    - lastTransitionTime: 2026-12-25T10:06:17Z
      message: Configuration "invoices" does not have any ready Revision.
      reason: RevisionMissing
      status: 'False'
      type: AllTrafficAssigned
    - lastTransitionTime: 2026-12-25T10:06:17Z
      status: Unknown
      type: CertificateProvisioned
    - lastTransitionTime: 2026-12-25T10:06:17Z
      message: Ingress has not yet been reconciled.
      reason: IngressNotConfigured
      status: Unknown
      type: IngressReady
    - lastTransitionTime: 2026-12-25T10:06:17Z
      message: Configuration "invoices" does not have any ready Revision.
      reason: RevisionMissing
      status: 'False'
      type: Ready
    observedGeneration: 1
- apiVersion: serving.knative.dev/v1
  kind: Revision
  metadata:
    annotations:
      serving.knative.dev/progress-deadline: 90s
    creationTimestamp: 2026-12-25T10:06:17Z
    generation: 1
    labels:
      serving.knative.dev/configuration: invoices
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/routingState: active
      serving.knative.dev/service: invoices
    name: invoices-00001
    namespace: feed-234
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Configuration
      name: invoices
      uid: 40a9ca9b-9afa-48c3-9a68-a7647e6abf20
    resourceVersion: '1454'
    uid: c177ea70-2803-4537-8b90-8e611bcdb738
  spec:
    containers:
    - image: registry.example.com/feed-234/invoices:1.1
      name: user-container
      readinessProbe:
        tcpSocket:
          port: '0'
  status:
    conditions:
    - lastTransitionTime: 2026-12-25T10:06:17Z
      message: 'Unable to fetch image "registry.example.com/feed-234/invoices:1.1": failed to resolve image to digest: HEAD https://registry.example.com/v2/feed-234/invoices/manifests/1.1: unexpected status code 404 Not Found (HEAD responses have no body, use GET for details)'
      reason: ContainerMissing
      status: 'False'
      type: ContainerHealthy
    - lastTransitionTime: 2026-12-25T10:06:17Z
      message: 'Unable to fetch image "registry.example.com/feed-234/invoices:1.1": failed to resolve image to digest: HEAD https://registry.example.com/v2/feed-234/invoices/manifests/1.1: unexpected status code 404 Not Found (HEAD responses have no body, use GET for details)'
      reason: ContainerMissing
      status: 'False'
      type: Ready
    - lastTransitionTime: 2026-12-25T10:06:17Z
      reason: ResolvingDigests
      status: Unknown
      type: ResourcesAvailable
    observedGeneration: 1
- apiVersion: v1
  count: 4
  firstTimestamp: 2026-12-25T10:06:17Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Revision
    name: invoices-00001
    uid: c177ea70-2803-4537-8b90-8e611bcdb738
  kind: Event
  lastTimestamp: 2026-12-25T10:06:24Z
  message: 'Unable to fetch image "registry.example.com/feed-234/invoices:1.1": failed to resolve image to digest: HEAD https://registry.example.com/v2/feed-234/invoices/manifests/1.1: unexpected status code 404 Not Found (HEAD responses have no body, use GET for details)'
  metadata:
    creationTimestamp: 2026-12-25T10:06:17Z
    name: invoices-00001.18f4772afa294884
    namespace: feed-234
    resourceVersion: '1500'
  reason: InternalError
  type: Warning
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-25T10:06:17Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Service
    name: invoices
    uid: be70d6ac-dc0b-45ac-abcc-0b00fe26db31
  kind: Event
  lastTimestamp: 2026-12-25T10:06:17Z
  message: Created Configuration "invoices"
  metadata:
    creationTimestamp: 2026-12-25T10:06:17Z
    name: invoices.18f4772af3cf378e
    namespace: feed-234
    resourceVersion: '1438'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-25T10:06:17Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Service
    name: invoices
    uid: be70d6ac-dc0b-45ac-abcc-0b00fe26db31
  kind: Event
  lastTimestamp: 2026-12-25T10:06:17Z
  message: Created Route "invoices"
  metadata:
    creationTimestamp: 2026-12-25T10:06:17Z
    name: invoices.18f4772af49eae4b
    namespace: feed-234
    resourceVersion: '1441'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-25T10:06:17Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Configuration
    name: invoices
    uid: 40a9ca9b-9afa-48c3-9a68-a7647e6abf20
  kind: Event
  lastTimestamp: 2026-12-25T10:06:17Z
  message: Created Revision "invoices-00001"
  metadata:
    creationTimestamp: 2026-12-25T10:06:17Z
    name: invoices.18f4772af4e033a5
    namespace: feed-234
    resourceVersion: '1443'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-25T10:06:17Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Route
    name: invoices
    uid: 73b90ba7-5a37-45af-9e3f-13f158e5ad18
  kind: Event
  lastTimestamp: 2026-12-25T10:06:17Z
  message: Updated "invoices" finalizers
  metadata:
    creationTimestamp: 2026-12-25T10:06:17Z
    name: invoices.18f4772af905b7ac
    namespace: feed-234
    resourceVersion: '1449'
  reason: FinalizerUpdate
  type: Normal
- apiVersion: v1
  count: 3
  firstTimestamp: 2026-12-25T10:06:17Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Configuration
    name: invoices
    uid: 40a9ca9b-9afa-48c3-9a68-a7647e6abf20
  kind: Event
  lastTimestamp: 2026-12-25T10:06:17Z
  message: Latest created revision "invoices-00001" has failed
  metadata:
    creationTimestamp: 2026-12-25T10:06:17Z
    name: invoices.18f4772afa396a83
    namespace: feed-234
    resourceVersion: '1459'
  reason: LatestCreatedFailed
  type: Warning
- apiVersion: kdiag/v1
  kind: Capture
  metadata:
    creationTimestamp: 2026-12-25T10:06:24Z
    name: redacted
kind: List
