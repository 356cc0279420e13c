apiVersion: v1
items:
- apiVersion: serving.knative.dev/v1beta1
  kind: DomainMapping
  metadata:
    creationTimestamp: 2026-12-26T06:51:34Z
    generation: 1
    name: app.search-444.example.org
    namespace: search-444
    resourceVersion: '2316'
    uid: c981d0ff-b7e0-4b3b-a038-408fc89d3976
  spec:
    ref:
      apiVersion: serving.knative.dev/v1
      kind: Service
      name: ledger-v2
  status:
    conditions:
    - lastTransitionTime: 2026-12-26T06:51:34Z
      message: external-domain-tls is not enabled
      reason: TLSNotEnabled
      status: 'True'
      type: CertificateProvisioned
    - lastTransitionTime: 2026-12-26T06:51:34Z
      status: 'True'
      type: DomainClaimed
    - lastTransitionTime: 2026-12-26T06:51:34Z
      message: Ingress has not yet been reconciled.
      reason: IngressNotConfigured
      status: Unknown
      type: IngressReady
    - lastTransitionTime: 2026-12-26T06:51:34Z
      message: 'failed to get object search-444/ledger-v2: services.serving.knative.dev "ledger-v2" not found'
      reason: ResolveFailed
      status: 'False'
      type: Ready
    - lastTransitionTime: 2026-12-26T06:51:34Z
      message: 'failed to get object search-444/ledger-v2: services.serving.knative.dev "ledger-v2" not found'
      reason: ResolveFailed
      status: 'False'
      type: ReferenceResolved
    observedGeneration: 1
- apiVersion: serving.kserve.io/v1beta1
  kind: InferenceService
  metadata:
    creationTimestamp: 2026-12-25T10:08:57Z
    generation: 1
    name: petals
    namespace: ml-108
    resourceVersion: '7312'
    uid: 641f33c5-af31-4995-ad26-2baff1d7891c
  spec:
    predictor:
      model:
        modelFormat:
          name: sklearn
        storageUri: gs://larch-samples/petals
  status:
    components:
      predictor:
        latestCreatedRevision: petals-predictor-00001
    conditions:
    - lastTransitionTime: 2026-12-25T10:18:59Z
      reason: PredictorConfigurationReady not ready
      status: 'False'
      type: LatestDeploymentReady
    - lastTransitionTime: 2026-12-25T10:18:59Z
      message: 'Revision "petals-predictor-00001" failed with message: .'
      reason: RevisionFailed
      status: 'False'
      type: PredictorConfigurationReady
    - lastTransitionTime: 2026-12-25T10:18:59Z
      message: Configuration "petals-predictor" does not have any ready Revision.
      reason: RevisionMissing
      status: 'False'
      type: PredictorReady
    - lastTransitionTime: 2026-12-25T10:18:59Z
      message: Configuration "petals-predictor" does not have any ready Revision.
      reason: RevisionMissing
      status: 'False'
      type: PredictorRouteReady
    - lastTransitionTime: 2026-12-25T10:18:59Z
      message: Configuration "petals-predictor" does not have any ready Revision.
      reason: RevisionMissing
      status: 'False'
      type: Ready
    - lastTransitionTime: 2026-12-25T10:18:59Z
      reason: PredictorRouteReady not ready
      status: 'False'
      type: RoutesReady
    modelStatus:
      lastFailureInfo:
        exitCode: 1
        message: |
          INFO:root:Initializing, args: src_uri [gs://larch-samples/petals] dest_path[ [/mnt/models]
          INFO:root:Copying contents of gs://larch-samples/petals to local
          Traceback (most recent call last):
            File "/storage-initializer/scripts/initializer-entrypoint", line 17, in <module>
              Storage.download(src_uri, dest_path)
            File "/kserve/kserve/storage/storage.py", line 89, in download
              Storage._download_gcs(uri, out_dir)
            File "/kserve/kserve/storage/storage.py", line 353, in _download_gcs
              raise RuntimeError(
          RuntimeError: Failed to fetch model. No model found in gs://larch-samples/petals.
        reason: ModelLoadFailed
      transitionStatus: BlockedByFailedLoad
- apiVersion: serving.knative.dev/v1
  kind: Service
  metadata:
    creationTimestamp: 2026-12-25T10:08:57Z
    generation: 1
    labels:
      component: predictor
      serving.kserve.io/inferenceservice: petals
    name: petals-predictor
    namespace: ml-108
    ownerReferences:
    - apiVersion: serving.kserve.io/v1beta1
      controller: true
      kind: InferenceService
      name: petals
      uid: 641f33c5-af31-4995-ad26-2baff1d7891c
    resourceVersion: '6068'
    uid: 38226e59-b771-49fd-a11b-3af0a0256bd8
  spec:
    template:
      metadata:
        annotations:
          autoscaling.knative.dev/class: kpa.autoscaling.knative.dev
          autoscaling.knative.dev/min-scale: '1'
          internal.serving.kserve.io/storage-initializer-sourceuri: gs://larch-samples/petals
        labels:
          component: predictor
          serving.kserve.io/inferenceservice: petals
      spec:
        containers:
        - image: kserve/sklearnserver:v0.11.2
          name: kserve-container
          readinessProbe:
            tcpSocket:
              port: '0'
          resources:
            limits:
              cpu: '1'
              memory: 2Gi
            requests:
              cpu: '1'
              memory: 2Gi
        timeoutSeconds: 20
    traffic:
    - latestRevision: true
      percent: 100
  status:
    conditions:
    - lastTransitionTime: 2026-12-25T10:18:59Z
      message: 'Revision "petals-predictor-00001" failed with message: .'
      reason: RevisionFailed
      status: 'False'
      type: ConfigurationsReady
    - lastTransitionTime: 2026-12-25T10:18:59Z
      message: Configuration "petals-predictor" does not have any ready Revision.
      reason: RevisionMissing
      status: 'False'
      type: Ready
    - lastTransitionTime: 2026-12-25T10:18:59Z
      message: Configuration "petals-predictor" does not have any ready Revision.
      reason: RevisionMissing
      status: 'False'
      type: RoutesReady
    latestCreatedRevisionName: petals-predictor-00001
    observedGeneration: 1
- apiVersion: serving.knative.dev/v1
  kind: Service
  metadata:
    creationTimestamp: 2026-12-26T06:51:30Z
    generation: 1
    name: ledger
    namespace: search-444
    resourceVersion: '2310'
    uid: e50e4b79-e88b-47dc-ac4c-962e2d6dce3d
  spec:
    template:
      metadata:
        annotations:
          autoscaling.knative.dev/min-scale: '1'
      spec:
        containers:
        - envFrom:
          - configMap:
              name: settings
          image: registry.example.com/search-444/ledger:1.0
          name: user-container
          readinessProbe:
            tcpSocket:
              port: '0'
        timeoutSeconds: 20
    traffic:
    - latestRevision: true
      percent: 100
  status:
    conditions:
    - lastTransitionTime: 2026-12-26T06:51:31Z
      status: 'True'
      type: ConfigurationsReady
    - lastTransitionTime: 2026-12-26T06:51:32Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-26T06:51:32Z
      status: 'True'
      type: RoutesReady
    latestCreatedRevisionName: ledger-00001
    latestReadyRevisionName: ledger-00001
    observedGeneration: 1
    traffic:
    - latestRevision: true
      percent: 100
      revisionName: ledger-00001
- apiVersion: serving.knative.dev/v1
  kind: Service
  metadata:
    creationTimestamp: 2026-12-26T07:21:05Z
    generation: 2
    name: notifier
    namespace: search-774
    resourceVersion: '5878'
    uid: ee2135b2-c863-42b2-b145-de25a534d6c8
  spec:
    template:
      metadata:
        annotations:
          autoscaling.knative.dev/min-scale: '1'
          serving.knative.dev/progress-deadline: 90s
      spec:
        containers:
        - envFrom:
          - configMap:
              name: settings
          image: registry.example.com/search-774/notifier:1.0
          name: user-container
          readinessProbe:
            tcpSocket:
              port: '0'
        timeoutSeconds: 20
    traffic:
    - latestRevision: true
      percent: 100
  status:
    conditions:
    - lastTransitionTime: 2026-12-26T07:21:07Z
      status: Unknown
      type: ConfigurationsReady
    - lastTransitionTime: 2026-12-26T07:21:07Z
      status: Unknown
      type: Ready
    - lastTransitionTime: 2026-12-26T07:21:06Z
      status: 'True'
      type: RoutesReady
    latestCreatedRevisionName: notifier-00002
    latestReadyRevisionName: notifier-00001
    observedGeneration: 2
    traffic:
    - latestRevision: true
      percent: 100
      revisionName: notifier-00001
- apiVersion: serving.knative.dev/v1
  kind: Configuration
  metadata:
    creationTimestamp: 2026-12-25T10:08:57Z
    generation: 1
    labels:
      component: predictor
      serving.knative.dev/service: petals-predictor
      serving.kserve.io/inferenceservice: petals
    name: petals-predictor
    namespace: ml-108
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Service
      name: petals-predictor
      uid: 38226e59-b771-49fd-a11b-3af0a0256bd8
    resourceVersion: '6060'
    uid: f16d116a-1631-47ee-a983-47dfc38a969b
  spec:
    template:
      metadata:
        annotations:
          autoscaling.knative.dev/class: kpa.autoscaling.knative.dev
          autoscaling.knative.dev/min-scale: '1'
          internal.serving.kserve.io/storage-initializer-sourceuri: gs://larch-samples/petals
        labels:
          component: predictor
          serving.kserve.io/inferenceservice: petals
      spec:
        containers:
        - image: kserve/sklearnserver:v0.11.2
          name: kserve-container
          readinessProbe:
            tcpSocket:
              port: '0'
          resources:
            limits:
              cpu: '1'
              memory: 2Gi
            requests:
              cpu: '1'
              memory: 2Gi
        timeoutSeconds: 20
  status:
    conditions:
    - lastTransitionTime: 2026-12-25T10:18:59Z
      message: 'Revision "petals-predictor-00001" failed with message: .'
      reason: RevisionFailed
      status: 'False'
      type: Ready
    latestCreatedRevisionName: petals-predictor-00001
    observedGeneration: 1
- apiVersion: serving.knative.dev/v1
  kind: Configuration
  metadata:
    creationTimestamp: 2026-12-26T06:51:30Z
    generation: 1
    labels:
      serving.knative.dev/service: ledger
    name: ledger
    namespace: search-444
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Service
      name: ledger
      uid: e50e4b79-e88b-47dc-ac4c-962e2d6dce3d
    resourceVersion: '2289'
    uid: dcf33b02-cad4-46d9-ba75-6e7e91434471
  spec:
    template:
      metadata:
        annotations:
          autoscaling.knative.dev/min-scale: '1'
      spec:
        containers:
        - envFrom:
          - configMap:
              name: settings
          image: registry.example.com/search-444/ledger:1.0
          name: user-container
          readinessProbe:
            tcpSocket:
              port: '0'
        timeoutSeconds: 20
  status:
    conditions:
    - lastTransitionTime: 2026-12-26T06:51:31Z
      status: 'True'
      type: Ready
    latestCreatedRevisionName: ledger-00001
    latestReadyRevisionName: ledger-00001
    observedGeneration: 1
- apiVersion: serving.knative.dev/v1
  kind: Configuration
  metadata:
    creationTimestamp: 2026-12-26T07:21:05Z
    generation: 2
    labels:
      serving.knative.dev/service: notifier
    name: notifier
    namespace: search-774
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Service
      name: notifier
      uid: ee2135b2-c863-42b2-b145-de25a534d6c8
    resourceVersion: '5876'
    uid: a54a9dad-4673-4296-981b-f6474d6a9b31
  spec:
    template:
      metadata:
        annotations:
          autoscaling.knative.dev/min-scale: '1'
          serving.knative.dev/progress-deadline: 90s
      spec:
        containers:
        - envFrom:
          - configMap:
              name: settings
          image: registry.example.com/search-774/notifier:1.0
          name: user-container
          readinessProbe:
            tcpSocket:
              port: '0'
        timeoutSeconds: 20
  status:
    conditions:
    - lastTransitionTime: 2026-12-26T07:21:07Z
      status: Unknown
      type: Ready
    latestCreatedRevisionName: notifier-00002
    latestReadyRevisionName: notifier-00001
    observedGeneration: 2
- apiVersion: serving.knative.dev/v1
  kind: Route
  metadata:
    creationTimestamp: 2026-12-25T10:08:57Z
    generation: 1
    labels:
      component: predictor
      serving.knative.dev/service: petals-predictor
      serving.kserve.io/inferenceservice: petals
    name: petals-predictor
    namespace: ml-108
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Service
      name: petals-predictor
      uid: 38226e59-b771-49fd-a11b-3af0a0256bd8
    resourceVersion: '6064'
    uid: f5105937-ccb4-4b2c-904f-e331e2b8b377
  spec:
    traffic:
    - configurationName: petals-predictor
      latestRevision: true
      percent: 100
  status:
    conditions:
    - lastTransitionTime: 2026-12-25T10:18:59Z
      message: Configuration "petals-predictor" does not have any ready Revision.
      reason: RevisionMissing
      status: 'False'
      type: AllTrafficAssigned
    - lastTransitionTime: 2026-12-25T10:08:58Z
      status: Unknown
      type: CertificateProvisioned
    - lastTransitionTime: 2026-12-25T10:08:58Z
      message: Ingress has not yet been reconciled.
      reason: IngressNotConfigured
      status: Unknown
      type: IngressReady
    - lastTransitionTime: 2026-12-25T10:18:59Z
      message: Configuration "petals-predictor" does not have any ready Revision.
      reason: RevisionMissing
      status: 'False'
      type: Ready
    observedGeneration: 1
- apiVersion: serving.knative.dev/v1
  kind: Route
  metadata:
    creationTimestamp: 2026-12-26T06:51:30Z
    generation: 1
    labels:
      serving.knative.dev/service: ledger
    name: ledger
    namespace: search-444
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Service
      name: ledger
      uid: e50e4b79-e88b-47dc-ac4c-962e2d6dce3d
    resourceVersion: '2309'
    uid: ac40cf96-ee87-47f4-a674-8e0754fa35a6
  spec:
    traffic:
    - configurationName: ledger
      latestRevision: true
      percent: 100
  status:
    conditions:
    - lastTransitionTime: 2026-12-26T06:51:31Z
      status: 'True'
      type: AllTrafficAssigned
    - lastTransitionTime: 2026-12-26T06:51:31Z
      message: external-domain-tls is not enabled
      reason: TLSNotEnabled
      status: 'True'
      type: CertificateProvisioned
    - lastTransitionTime: 2026-12-26T06:51:32Z
      status: 'True'
      type: IngressReady
    - lastTransitionTime: 2026-12-26T06:51:32Z
      status: 'True'
      type: Ready
    observedGeneration: 1
    traffic:
    - latestRevision: true
      percent: 100
      revisionName: ledger-00001
- apiVersion: serving.knative.dev/v1
  kind: Route
  metadata:
    creationTimestamp: 2026-12-26T07:21:05Z
    generation: 1
    labels:
      serving.knative.dev/service: notifier
    name: notifier
    namespace: search-774
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Service
      name: notifier
      uid: ee2135b2-c863-42b2-b145-de25a534d6c8
    resourceVersion: '5867'
    uid: 0c9803bc-a037-4160-847e-83d9b44d5365
  spec:
    traffic:
    - configurationName: notifier
      latestRevision: true
      percent: 100
  status:
    conditions:
    - lastTransitionTime: 2026-12-26T07:21:06Z
      status: 'True'
      type: AllTrafficAssigned
    - lastTransitionTime: 2026-12-26T07:21:06Z
      message: external-domain-tls is not enabled
      reason: TLSNotEnabled
      status: 'True'
      type: CertificateProvisioned
    - lastTransitionTime: 2026-12-26T07:21:06Z
      status: 'True'
      type: IngressReady
    - lastTransitionTime: 2026-12-26T07:21:06Z
      status: 'True'
      type: Ready
    observedGeneration: 1
    traffic:
    - latestRevision: true
      percent: 100
      revisionName: notifier-00001
- apiVersion: networking.internal.knative.dev/v1alpha1
  kind: Ingress
  metadata:
    annotations:
      networking.knative.dev/ingress.class: kourier.ingress.networking.knative.dev
    creationTimestamp: 2026-12-26T06:51:31Z
    generation: 1
    labels:
      serving.knative.dev/route: ledger
      serving.knative.dev/service: ledger
    name: ledger
    namespace: search-444
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Route
      name: ledger
      uid: ac40cf96-ee87-47f4-a674-8e0754fa35a6
    resourceVersion: '2307'
    uid: f289f5b6-ec1a-46a0-913f-bfefdac24d95
  status:
    conditions:
    - lastTransitionTime: 2026-12-26T06:51:32Z
      status: 'True'
      type: LoadBalancerReady
    - lastTransitionTime: 2026-12-26T06:51:31Z
      status: 'True'
      type: NetworkConfigured
    - lastTransitionTime: 2026-12-26T06:51:32Z
      status: 'True'
      type: Ready
    observedGeneration: 1
- apiVersion: networking.internal.knative.dev/v1alpha1
  kind: Ingress
  metadata:
    annotations:
      networking.knative.dev/ingress.class: kourier.ingress.networking.knative.dev
    creationTimestamp: 2026-12-26T07:21:06Z
    generation: 1
    labels:
      serving.knative.dev/route: notifier
      serving.knative.dev/service: notifier
    name: notifier
    namespace: search-774
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Route
      name: notifier
      uid: 0c9803bc-a037-4160-847e-83d9b44d5365
    resourceVersion: '5865'
    uid: 1b32994e-6dc8-41e3-8bb6-ba10641820d2
  status:
    conditions:
    - lastTransitionTime: 2026-12-26T07:21:06Z
      status: 'True'
      type: LoadBalancerReady
    - lastTransitionTime: 2026-12-26T07:21:06Z
      status: 'True'
      type: NetworkConfigured
    - lastTransitionTime: 2026-12-26T07:21:06Z
      status: 'True'
      type: Ready
    observedGeneration: 1
- apiVersion: serving.knative.dev/v1
  kind: Revision
  metadata:
    annotations:
      autoscaling.knative.dev/class: kpa.autoscaling.knative.dev
      autoscaling.knative.dev/min-scale: '1'
      internal.serving.kserve.io/storage-initializer-sourceuri: gs://larch-samples/petals
    creationTimestamp: 2026-12-25T10:08:57Z
    generation: 1
    labels:
      component: predictor
      serving.knative.dev/configuration: petals-predictor
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/routingState: active
      serving.knative.dev/service: petals-predictor
      serving.kserve.io/inferenceservice: petals
    name: petals-predictor-00001
    namespace: ml-108
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Configuration
      name: petals-predictor
      uid: f16d116a-1631-47ee-a983-47dfc38a969b
    resourceVersion: '6055'
    uid: 87e6e1f5-0f7f-4298-b46a-254bde5615b8
  spec:
    containers:
    - args: hidden-1
      image: kserve/sklearnserver:v0.11.2
      name: kserve-container
      readinessProbe:
        tcpSocket:
          port: '0'
      resources:
        limits:
          cpu: '1'
          memory: 2Gi
        requests:
          cpu: '1'
          memory: 2Gi
    timeoutSeconds: 20
  status:
    actualReplicas: 0
    conditions:
    - lastTransitionTime: 2026-12-25T10:08:58Z
      message: Requests to the target are being buffered as resources are provisioned.
      reason: Queued
      status: Unknown
      type: Active
    - lastTransitionTime: 2026-12-25T10:08:58Z
      reason: Deploying
      status: Unknown
      type: ContainerHealthy
    - lastTransitionTime: 2026-12-25T10:18:59Z
      reason: PodInitializing
      status: 'False'
      type: Ready
    - lastTransitionTime: 2026-12-25T10:18:59Z
      reason: PodInitializing
      status: 'False'
      type: ResourcesAvailable
    containerStatuses:
    - imageDigest: index.docker.io/kserve/sklearnserver@sha256:1ad2954cd217c149f171d427b121358520ed56d6346563c5053d13da8fa447e0
      name: kserve-container
    observedGeneration: 1
- apiVersion: serving.knative.dev/v1
  kind: Revision
  metadata:
    annotations:
      autoscaling.knative.dev/min-scale: '1'
    creationTimestamp: 2026-12-26T06:51:30Z
    generation: 1
    labels:
      serving.knative.dev/configuration: ledger
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/routingState: active
      serving.knative.dev/service: ledger
    name: ledger-00001
    namespace: search-444
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Configuration
      name: ledger
      uid: dcf33b02-cad4-46d9-ba75-6e7e91434471
    resourceVersion: '2300'
    uid: c85d5614-8728-4475-ad13-94ab9b1b46fd
  spec:
    containers:
    - envFrom:
      - configMap:
          name: settings
      image: registry.example.com/search-444/ledger:1.0
      name: user-container
      readinessProbe:
        tcpSocket:
          port: '0'
    timeoutSeconds: 20
  status:
    actualReplicas: 1
    conditions:
    - lastTransitionTime: 2026-12-26T06:51:31Z
      status: 'True'
      type: Active
    - lastTransitionTime: 2026-12-26T06:51:31Z
      status: 'True'
      type: ContainerHealthy
    - lastTransitionTime: 2026-12-26T06:51:31Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-26T06:51:31Z
      status: 'True'
      type: ResourcesAvailable
    containerStatuses:
    - imageDigest: registry.example.com/search-444/ledger@sha256:5b407421004bf3c472b35a2386c71cfb5021702b85fc20038c9b28780188fdde
      name: user-container
    desiredReplicas: 1
    observedGeneration: 1
- apiVersion: serving.knative.dev/v1
  kind: Revision
  metadata:
    annotations:
      autoscaling.knative.dev/min-scale: '1'
    creationTimestamp: 2026-12-26T07:21:05Z
    generation: 1
    labels:
      serving.knative.dev/configuration: notifier
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/routingState: active
      serving.knative.dev/service: notifier
    name: notifier-00001
    namespace: search-774
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Configuration
      name: notifier
      uid: a54a9dad-4673-4296-981b-f6474d6a9b31
    resourceVersion: '5852'
    uid: 89f07d2d-bbe8-4135-8d82-0fdab8dda9bd
  spec:
    containers:
    - env:
      - name: EXIT
      - name: ORDERS_DSN
        value: hidden-2
      envFrom:
      - configMap:
          name: settings
      image: registry.example.com/search-774/notifier:1.0
      name: user-container
      readinessProbe:
        tcpSocket:
          port: '0'
    timeoutSeconds: 20
  status:
    actualReplicas: 1
    conditions:
    - lastTransitionTime: 2026-12-26T07:21:06Z
      status: 'True'
      type: Active
    - lastTransitionTime: 2026-12-26T07:21:06Z
      status: 'True'
      type: ContainerHealthy
    - lastTransitionTime: 2026-12-26T07:21:06Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-26T07:21:06Z
      status: 'True'
      type: ResourcesAvailable
    containerStatuses:
    - imageDigest: registry.example.com/search-774/notifier@sha256:b22a5bf8742fe040d8e2086688b283225e701a5eb0cf894bca3547703f1c2ccf
      name: user-container
    desiredReplicas: 1
    observedGeneration: 1
- apiVersion: serving.knative.dev/v1
  kind: Revision
  metadata:
    annotations:
      autoscaling.knative.dev/min-scale: '1'
      serving.knative.dev/progress-deadline: 90s
    creationTimestamp: 2026-12-26T07:21:07Z
    generation: 1
    labels:
      serving.knative.dev/configuration: notifier
      serving.knative.dev/configurationGeneration: '2'
      serving.knative.dev/routingState: active
      serving.knative.dev/service: notifier
    name: notifier-00002
    namespace: search-774
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Configuration
      name: notifier
      uid: a54a9dad-4673-4296-981b-f6474d6a9b31
    resourceVersion: '5911'
    uid: 70bb3fcb-d855-4ce4-b18d-a399d8ae187d
  spec:
    containers:
    - envFrom:
      - configMap:
          name: settings
      image: registry.example.com/search-774/notifier:1.0
      name: user-container
      readinessProbe:
        tcpSocket:
          port: '0'
    timeoutSeconds: 20
  status:
    actualReplicas: 0
    conditions:
    - lastTransitionTime: 2026-12-26T07:21:07Z
      message: Requests to the target are being buffered as resources are provisioned.
      reason: Queued
      status: Unknown
      type: Active
    - lastTransitionTime: 2026-12-26T07:21:07Z
      status: Unknown
      type: ContainerHealthy
    - lastTransitionTime: 2026-12-26T07:21:07Z
      reason: Deploying
      status: Unknown
      type: Ready
    - lastTransitionTime: 2026-12-26T07:21:07Z
      reason: Deploying
      status: Unknown
      type: ResourcesAvailable
    containerStatuses:
    - imageDigest: registry.example.com/search-774/notifier@sha256:b22a5bf8742fe040d8e2086688b283225e701a5eb0cf894bca3547703f1c2ccf
      name: user-container
    desiredReplicas: 1
    observedGeneration: 1
- apiVersion: autoscaling.internal.knative.dev/v1alpha1
  kind: PodAutoscaler
  metadata:
    annotations:
      autoscaling.knative.dev/class: kpa.autoscaling.knative.dev
      autoscaling.knative.dev/metric: concurrency
      autoscaling.knative.dev/min-scale: '1'
      internal.serving.kserve.io/storage-initializer-sourceuri: gs://larch-samples/petals
    creationTimestamp: 2026-12-25T10:08:58Z
    generation: 2
    labels:
      component: predictor
      serving.knative.dev/configuration: petals-predictor
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/revision: petals-predictor-00001
      serving.knative.dev/revisionUID: 87e6e1f5-0f7f-4298-b46a-254bde5615b8
      serving.knative.dev/service: petals-predictor
      serving.kserve.io/inferenceservice: petals
    name: petals-predictor-00001
    namespace: ml-108
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Revision
      name: petals-predictor-00001
      uid: 87e6e1f5-0f7f-4298-b46a-254bde5615b8
    resourceVersion: '6056'
    uid: 69842ddd-7a39-443a-83dc-12fb5353aa63
  spec:
    reachability: Unreachable
  status:
    conditions:
    - lastTransitionTime: 2026-12-25T10:08:58Z
      message: Requests to the target are being buffered as resources are provisioned.
      reason: Queued
      status: Unknown
      type: Active
    - lastTransitionTime: 2026-12-25T10:08:58Z
      message: Requests to the target are being buffered as resources are provisioned.
      reason: Queued
      status: Unknown
      type: Ready
    - lastTransitionTime: 2026-12-25T10:08:59Z
      message: K8s Service is not ready
      reason: NotReady
      status: Unknown
      type: SKSReady
    - lastTransitionTime: 2026-12-25T10:08:58Z
      status: Unknown
      type: ScaleTargetInitialized
    desiredScale: -1
    observedGeneration: 2
    serviceName: petals-predictor-00001
- apiVersion: autoscaling.internal.knative.dev/v1alpha1
  kind: PodAutoscaler
  metadata:
    annotations:
      autoscaling.knative.dev/class: kpa.autoscaling.knative.dev
      autoscaling.knative.dev/metric: concurrency
      autoscaling.knative.dev/min-scale: '1'
    creationTimestamp: 2026-12-26T06:51:30Z
    generation: 1
    labels:
      serving.knative.dev/configuration: ledger
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/revision: ledger-00001
      serving.knative.dev/revisionUID: c85d5614-8728-4475-ad13-94ab9b1b46fd
      serving.knative.dev/service: ledger
    name: ledger-00001
    namespace: search-444
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Revision
      name: ledger-00001
      uid: c85d5614-8728-4475-ad13-94ab9b1b46fd
    resourceVersion: '2296'
    uid: 59bcbe02-88ab-4214-affc-82dcf280dac0
  spec:
    reachability: Reachable
  status:
    conditions:
    - lastTransitionTime: 2026-12-26T06:51:31Z
      status: 'True'
      type: Active
    - lastTransitionTime: 2026-12-26T06:51:31Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-26T06:51:31Z
      status: 'True'
      type: SKSReady
    - lastTransitionTime: 2026-12-26T06:51:31Z
      status: 'True'
      type: ScaleTargetInitialized
    desiredScale: 1
    observedGeneration: 1
    serviceName: ledger-00001
- apiVersion: autoscaling.internal.knative.dev/v1alpha1
  kind: PodAutoscaler
  metadata:
    annotations:
      autoscaling.knative.dev/class: kpa.autoscaling.knative.dev
      autoscaling.knative.dev/metric: concurrency
      autoscaling.knative.dev/min-scale: '1'
    creationTimestamp: 2026-12-26T07:21:05Z
    generation: 1
    labels:
      serving.knative.dev/configuration: notifier
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/revision: notifier-00001
      serving.knative.dev/revisionUID: 89f07d2d-bbe8-4135-8d82-0fdab8dda9bd
      serving.knative.dev/service: notifier
    name: notifier-00001
    namespace: search-774
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Revision
      name: notifier-00001
      uid: 89f07d2d-bbe8-4135-8d82-0fdab8dda9bd
    resourceVersion: '5849'
    uid: cbfadde7-daff-416f-9eee-7f172a721693
  spec:
    reachability: Reachable
  status:
    conditions:
    - lastTransitionTime: 2026-12-26T07:21:06Z
      status: 'True'
      type: Active
    - lastTransitionTime: 2026-12-26T07:21:06Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-26T07:21:06Z
      status: 'True'
      type: SKSReady
    - lastTransitionTime: 2026-12-26T07:21:06Z
      status: 'True'
      type: ScaleTargetInitialized
    desiredScale: 1
    observedGeneration: 1
    serviceName: notifier-00001
- apiVersion: autoscaling.internal.knative.dev/v1alpha1
  kind: PodAutoscaler
  metadata:
    annotations:
      autoscaling.knative.dev/class: kpa.autoscaling.knative.dev
      autoscaling.knative.dev/metric: concurrency
      autoscaling.knative.dev/min-scale: '1'
      serving.knative.dev/progress-deadline: 90s
    creationTimestamp: 2026-12-26T07:21:07Z
    generation: 1
    labels:
      serving.knative.dev/configuration: notifier
      serving.knative.dev/configurationGeneration: '2'
      serving.knative.dev/revision: notifier-00002
      serving.knative.dev/revisionUID: 70bb3fcb-d855-4ce4-b18d-a399d8ae187d
      serving.knative.dev/service: notifier
    name: notifier-00002
    namespace: search-774
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Revision
      name: notifier-00002
      uid: 70bb3fcb-d855-4ce4-b18d-a399d8ae187d
    resourceVersion: '5909'
    uid: 6c505965-5285-414f-b45f-7fdc0ee0e1fe
  spec:
    reachability: Reachable
  status:
    conditions:
    - lastTransitionTime: 2026-12-26T07:21:07Z
      message: Requests to the target are being buffered as resources are provisioned.
      reason: Queued
      status: Unknown
      type: Active
    - lastTransitionTime: 2026-12-26T07:21:07Z
      message: Requests to the target are being buffered as resources are provisioned.
      reason: Queued
      status: Unknown
      type: Ready
    - lastTransitionTime: 2026-12-26T07:21:07Z
      message: K8s Service is not ready
      reason: NotReady
      status: Unknown
      type: SKSReady
    - lastTransitionTime: 2026-12-26T07:21:07Z
      status: Unknown
      type: ScaleTargetInitialized
    desiredScale: 1
    observedGeneration: 1
    serviceName: notifier-00002
- apiVersion: networking.internal.knative.dev/v1alpha1
  kind: ServerlessService
  metadata:
    annotations:
      autoscaling.knative.dev/class: kpa.autoscaling.knative.dev
      autoscaling.knative.dev/min-scale: '1'
    creationTimestamp: 2026-12-26T06:51:30Z
    generation: 3
    labels:
      serving.knative.dev/configuration: ledger
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/revision: ledger-00001
      serving.knative.dev/revisionUID: c85d5614-8728-4475-ad13-94ab9b1b46fd
      serving.knative.dev/service: ledger
    name: ledger-00001
    namespace: search-444
    ownerReferences:
    - apiVersion: autoscaling.internal.knative.dev/v1alpha1
      controller: true
      kind: PodAutoscaler
      name: ledger-00001
      uid: 59bcbe02-88ab-4214-affc-82dcf280dac0
    resourceVersion: '2292'
    uid: 46703620-1f87-43a2-81d6-7e95b6cc9cc7
  status:
    conditions:
    - lastTransitionTime: 2026-12-26T06:51:30Z
      message: Revision is backed by Activator
      reason: ActivatorEndpointsPopulated
      status: 'True'
      type: ActivatorEndpointsPopulated
    - lastTransitionTime: 2026-12-26T06:51:31Z
      status: 'True'
      type: EndpointsPopulated
    - lastTransitionTime: 2026-12-26T06:51:31Z
      status: 'True'
      type: Ready
    observedGeneration: 3
- apiVersion: networking.internal.knative.dev/v1alpha1
  kind: ServerlessService
  metadata:
    annotations:
      autoscaling.knative.dev/class: kpa.autoscaling.knative.dev
      autoscaling.knative.dev/min-scale: '1'
    creationTimestamp: 2026-12-26T07:21:05Z
    generation: 3
    labels:
      serving.knative.dev/configuration: notifier
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/revision: notifier-00001
      serving.knative.dev/revisionUID: 89f07d2d-bbe8-4135-8d82-0fdab8dda9bd
      serving.knative.dev/service: notifier
    name: notifier-00001
    namespace: search-774
    ownerReferences:
    - apiVersion: autoscaling.internal.knative.dev/v1alpha1
      controller: true
      kind: PodAutoscaler
      name: notifier-00001
      uid: cbfadde7-daff-416f-9eee-7f172a721693
    resourceVersion: '5843'
    uid: c57fc1f7-7c21-4bfe-8864-8171cb590f93
  status:
    conditions:
    - lastTransitionTime: 2026-12-26T07:21:05Z
      message: Revision is backed by Activator
      reason: ActivatorEndpointsPopulated
      status: 'True'
      type: ActivatorEndpointsPopulated
    - lastTransitionTime: 2026-12-26T07:21:06Z
      status: 'True'
      type: EndpointsPopulated
    - lastTransitionTime: 2026-12-26T07:21:06Z
      status: 'True'
      type: Ready
    observedGeneration: 3
- apiVersion: networking.internal.knative.dev/v1alpha1
  kind: ServerlessService
  metadata:
    annotations:
      autoscaling.knative.dev/class: kpa.autoscaling.knative.dev
      autoscaling.knative.dev/min-scale: '1'
      serving.knative.dev/progress-deadline: 90s
    creationTimestamp: 2026-12-26T07:21:07Z
    generation: 2
    labels:
      serving.knative.dev/configuration: notifier
      serving.knative.dev/configurationGeneration: '2'
      serving.knative.dev/revision: notifier-00002
      serving.knative.dev/revisionUID: 70bb3fcb-d855-4ce4-b18d-a399d8ae187d
      serving.knative.dev/service: notifier
    name: notifier-00002
    namespace: search-774
    ownerReferences:
    - apiVersion: autoscaling.internal.knative.dev/v1alpha1
      controller: true
      kind: PodAutoscaler
      name: notifier-00002
      uid: 6c505965-5285-414f-b45f-7fdc0ee0e1fe
    resourceVersion: '5910'
    uid: 89f97b46-d177-401a-98bc-63c3430af0b8
  status:
    conditions:
    - lastTransitionTime: 2026-12-26T07:21:07Z
      message: Revision is backed by Activator
      reason: ActivatorEndpointsPopulated
      status: 'True'
      type: ActivatorEndpointsPopulated
    - lastTransitionTime: 2026-12-26T07:21:07Z
      message: K8s Service is not ready
      reason: NoHealthyBackends
      status: Unknown
      type: EndpointsPopulated
    - lastTransitionTime: 2026-12-26T07:21:07Z
      message: K8s Service is not ready
      reason: NoHealthyBackends
      status: Unknown
      type: Ready
    observedGeneration: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      autoscaling.knative.dev/class: kpa.autoscaling.knative.dev
      internal.serving.kserve.io/storage-initializer-sourceuri: gs://larch-samples/petals
    creationTimestamp: 2026-12-25T10:08:58Z
    generation: 1
    labels:
      component: predictor
      serving.knative.dev/configuration: petals-predictor
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/deployment-hash: k8he91
      serving.knative.dev/revision: petals-predictor-00001
      serving.knative.dev/revisionUID: 87e6e1f5-0f7f-4298-b46a-254bde5615b8
      serving.knative.dev/service: petals-predictor
      serving.kserve.io/inferenceservice: petals
    name: petals-predictor-00001-deployment
    namespace: ml-108
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Revision
      name: petals-predictor-00001
      uid: 87e6e1f5-0f7f-4298-b46a-254bde5615b8
    resourceVersion: '6050'
    uid: 907f9c9b-7c14-4f9b-9331-6ae5755bc937
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 0
    template:
      spec:
        affinity:
          podAntiAffinity: {}
        containers:
        - image: index.docker.io/kserve/sklearnserver@sha256:1ad2954cd217c149f171d427b121358520ed56d6346563c5053d13da8fa447e0
          imagePullPolicy: IfNotPresent
          name: kserve-container
          ports:
          - containerPort: 8080
          resources:
            limits:
              cpu: '1'
              memory: 2Gi
            requests:
              cpu: '1'
              memory: 2Gi
        - env:
          - name: ROOT_CA
          - name: ENABLE_HTTP_FULL_DUPLEX
          - name: ENABLE_MULTI_CONTAINER_PROBES
          - name: OBSERVABILITY_CONFIG
          - name: QUEUE_PROXY_TLS_MIN_VERSION
          - name: USER_PORT
            value: '8080'
          - name: SERVING_READINESS_PROBE
            value: '[{"tcpSocket":{"port":"8080"}}]'
          image: registry.example.com/knative/serving/cmd/queue@sha256:54c790ef40ed47b6bdba60f0cce61d035ad1f926464c1a30878c31d84623c8d6
          imagePullPolicy: IfNotPresent
          name: queue-proxy
          ports:
          - containerPort: 9090
          - containerPort: 9091
          - containerPort: 8012
          - containerPort: 8112
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: '8012'
            periodSeconds: 10
            timeoutSeconds: 1
          resources:
            requests:
              cpu: 25m
          securityContext:
            readOnlyRootFilesystem: true
            runAsNonRoot: true
            seccompProfile: {}
  status:
    conditions:
    - lastTransitionTime: 2026-12-25T10:08:58Z
      lastUpdateTime: 2026-12-25T10:08:58Z
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
    - lastTransitionTime: 2026-12-25T10:18:59Z
      lastUpdateTime: 2026-12-25T10:18:59Z
      message: ReplicaSet "petals-predictor-00001-deployment-b95fb75dd" has timed out progressing.
      reason: ProgressDeadlineExceeded
      status: 'False'
      type: Progressing
    observedGeneration: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    creationTimestamp: 2026-12-26T06:51:30Z
    generation: 1
    labels:
      serving.knative.dev/configuration: ledger
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/deployment-hash: cndp0q
      serving.knative.dev/revision: ledger-00001
      serving.knative.dev/revisionUID: c85d5614-8728-4475-ad13-94ab9b1b46fd
      serving.knative.dev/service: ledger
    name: ledger-00001-deployment
    namespace: search-444
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Revision
      name: ledger-00001
      uid: c85d5614-8728-4475-ad13-94ab9b1b46fd
    resourceVersion: '2280'
    uid: d9a0c67a-1393-4b6c-8e04-0c62c25ebca1
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 0
    template:
      spec:
        affinity:
          podAntiAffinity: {}
        containers:
        - envFrom:
          - configMap:
              name: settings
          image: registry.example.com/search-444/ledger@sha256:5b407421004bf3c472b35a2386c71cfb5021702b85fc20038c9b28780188fdde
          imagePullPolicy: IfNotPresent
          name: user-container
          ports:
          - containerPort: 8080
        - env:
          - name: ROOT_CA
          - name: ENABLE_HTTP_FULL_DUPLEX
          - name: ENABLE_MULTI_CONTAINER_PROBES
          - name: OBSERVABILITY_CONFIG
          - name: QUEUE_PROXY_TLS_MIN_VERSION
          - name: USER_PORT
            value: '8080'
          - name: SERVING_READINESS_PROBE
            value: '[{"tcpSocket":{"port":"8080"}}]'
          image: registry.example.com/knative/queue:v1.23.0
          imagePullPolicy: IfNotPresent
          name: queue-proxy
          ports:
          - containerPort: 9090
          - containerPort: 9091
          - containerPort: 8012
          - containerPort: 8112
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: '8012'
            periodSeconds: 10
            timeoutSeconds: 1
          resources:
            requests:
              cpu: 10m
          securityContext:
            readOnlyRootFilesystem: true
            runAsNonRoot: true
            seccompProfile: {}
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: 2026-12-26T06:51:31Z
      lastUpdateTime: 2026-12-26T06:51:31Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-26T06:51:30Z
      lastUpdateTime: 2026-12-26T06:51:31Z
      message: ReplicaSet "ledger-00001-deployment-57f55799f8" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: 'True'
      type: Progressing
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    creationTimestamp: 2026-12-26T07:21:05Z
    generation: 1
    labels:
      serving.knative.dev/configuration: notifier
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/deployment-hash: 1gkprt0
      serving.knative.dev/revision: notifier-00001
      serving.knative.dev/revisionUID: 89f07d2d-bbe8-4135-8d82-0fdab8dda9bd
      serving.knative.dev/service: notifier
    name: notifier-00001-deployment
    namespace: search-774
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Revision
      name: notifier-00001
      uid: 89f07d2d-bbe8-4135-8d82-0fdab8dda9bd
    resourceVersion: '5837'
    uid: f32adbe4-c831-4f33-ac36-6e007a4cd395
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 0
    template:
      spec:
        affinity:
          podAntiAffinity: {}
        containers:
        - envFrom:
          - configMap:
              name: settings
          image: registry.example.com/search-774/notifier@sha256:b22a5bf8742fe040d8e2086688b283225e701a5eb0cf894bca3547703f1c2ccf
          imagePullPolicy: IfNotPresent
          name: user-container
          ports:
          - containerPort: 8080
        - env:
          - name: ROOT_CA
          - name: ENABLE_HTTP_FULL_DUPLEX
          - name: ENABLE_MULTI_CONTAINER_PROBES
          - name: OBSERVABILITY_CONFIG
          - name: QUEUE_PROXY_TLS_MIN_VERSION
          - name: USER_PORT
            value: '8080'
          - name: SERVING_READINESS_PROBE
            value: '[{"tcpSocket":{"port":"8080"}}]'
          image: registry.example.com/knative/queue:v1.23.0
          imagePullPolicy: IfNotPresent
          name: queue-proxy
          ports:
          - containerPort: 9090
          - containerPort: 9091
          - containerPort: 8012
          - containerPort: 8112
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: '8012'
            periodSeconds: 10
            timeoutSeconds: 1
          resources:
            requests:
              cpu: 10m
          securityContext:
            readOnlyRootFilesystem: true
            runAsNonRoot: true
            seccompProfile: {}
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: 2026-12-26T07:21:06Z
      lastUpdateTime: 2026-12-26T07:21:06Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-26T07:21:05Z
      lastUpdateTime: 2026-12-26T07:21:06Z
      message: ReplicaSet "notifier-00001-deployment-75c5c74df9" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: 'True'
      type: Progressing
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      serving.knative.dev/progress-deadline: 90s
    creationTimestamp: 2026-12-26T07:21:07Z
    generation: 1
    labels:
      serving.knative.dev/configuration: notifier
      serving.knative.dev/configurationGeneration: '2'
      serving.knative.dev/deployment-hash: e3kthb
      serving.knative.dev/revision: notifier-00002
      serving.knative.dev/revisionUID: 70bb3fcb-d855-4ce4-b18d-a399d8ae187d
      serving.knative.dev/service: notifier
    name: notifier-00002-deployment
    namespace: search-774
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Revision
      name: notifier-00002
      uid: 70bb3fcb-d855-4ce4-b18d-a399d8ae187d
    resourceVersion: '5900'
    uid: ff076640-bf0d-400b-81ff-210022e5b58c
  spec:
    progressDeadlineSeconds: 90
    replicas: 1
    revisionHistoryLimit: 0
    template:
      spec:
        affinity:
          podAntiAffinity: {}
        containers:
        - envFrom:
          - configMap:
              name: settings
          image: registry.example.com/search-774/notifier@sha256:b22a5bf8742fe040d8e2086688b283225e701a5eb0cf894bca3547703f1c2ccf
          imagePullPolicy: IfNotPresent
          name: user-container
          ports:
          - containerPort: 8080
        - env:
          - name: ROOT_CA
          - name: ENABLE_HTTP_FULL_DUPLEX
          - name: ENABLE_MULTI_CONTAINER_PROBES
          - name: OBSERVABILITY_CONFIG
          - name: QUEUE_PROXY_TLS_MIN_VERSION
          - name: USER_PORT
            value: '8080'
          - name: SERVING_READINESS_PROBE
            value: '[{"tcpSocket":{"port":"8080"}}]'
          image: registry.example.com/knative/queue:v1.23.0
          imagePullPolicy: IfNotPresent
          name: queue-proxy
          ports:
          - containerPort: 9090
          - containerPort: 9091
          - containerPort: 8012
          - containerPort: 8112
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: '8012'
            periodSeconds: 10
            timeoutSeconds: 1
          resources:
            requests:
              cpu: 10m
          securityContext:
            readOnlyRootFilesystem: true
            runAsNonRoot: true
            seccompProfile: {}
  status:
    conditions:
    - lastTransitionTime: 2026-12-26T07:21:07Z
      lastUpdateTime: 2026-12-26T07:21:07Z
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
    - lastTransitionTime: 2026-12-26T07:21:07Z
      lastUpdateTime: 2026-12-26T07:21:07Z
      message: ReplicaSet "notifier-00002-deployment-5f9b8bcc44" is progressing.
      reason: ReplicaSetUpdated
      status: 'True'
      type: Progressing
    observedGeneration: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      autoscaling.knative.dev/class: kpa.autoscaling.knative.dev
      internal.serving.kserve.io/storage-initializer-sourceuri: gs://larch-samples/petals
    creationTimestamp: 2026-12-25T10:08:58Z
    generation: 1
    labels:
      component: predictor
      serving.knative.dev/configuration: petals-predictor
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/revision: petals-predictor-00001
      serving.knative.dev/revisionUID: 87e6e1f5-0f7f-4298-b46a-254bde5615b8
      serving.knative.dev/service: petals-predictor
      serving.kserve.io/inferenceservice: petals
    name: petals-predictor-00001-deployment-b95fb75dd
    namespace: ml-108
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: petals-predictor-00001-deployment
      uid: 907f9c9b-7c14-4f9b-9331-6ae5755bc937
    resourceVersion: '4121'
    uid: 7062787b-d8ca-4f65-8add-5b13d1d47c82
  spec:
    replicas: 1
  status:
    observedGeneration: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    creationTimestamp: 2026-12-26T06:51:30Z
    generation: 1
    labels:
      serving.knative.dev/configuration: ledger
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/revision: ledger-00001
      serving.knative.dev/revisionUID: c85d5614-8728-4475-ad13-94ab9b1b46fd
      serving.knative.dev/service: ledger
    name: ledger-00001-deployment-57f55799f8
    namespace: search-444
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: ledger-00001-deployment
      uid: d9a0c67a-1393-4b6c-8e04-0c62c25ebca1
    resourceVersion: '2278'
    uid: 661a99e3-d623-4613-a666-c259458ec033
  spec:
    replicas: 1
  status:
    availableReplicas: 1
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    creationTimestamp: 2026-12-26T07:21:05Z
    generation: 1
    labels:
      serving.knative.dev/configuration: notifier
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/revision: notifier-00001
      serving.knative.dev/revisionUID: 89f07d2d-bbe8-4135-8d82-0fdab8dda9bd
      serving.knative.dev/service: notifier
    name: notifier-00001-deployment-75c5c74df9
    namespace: search-774
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: notifier-00001-deployment
      uid: f32adbe4-c831-4f33-ac36-6e007a4cd395
    resourceVersion: '5835'
    uid: 2766e1ee-e9cc-462d-91d0-9944406dd24b
  spec:
    replicas: 1
  status:
    availableReplicas: 1
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      serving.knative.dev/progress-deadline: 90s
    creationTimestamp: 2026-12-26T07:21:07Z
    generation: 1
    labels:
      serving.knative.dev/configuration: notifier
      serving.knative.dev/configurationGeneration: '2'
      serving.knative.dev/revision: notifier-00002
      serving.knative.dev/revisionUID: 70bb3fcb-d855-4ce4-b18d-a399d8ae187d
      serving.knative.dev/service: notifier
    name: notifier-00002-deployment-5f9b8bcc44
    namespace: search-774
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: notifier-00002-deployment
      uid: ff076640-bf0d-400b-81ff-210022e5b58c
    resourceVersion: '5892'
    uid: c1d09177-7485-4a8b-a5a5-6c59a465cb66
  spec:
    replicas: 1
  status:
    observedGeneration: 1
    replicas: 1
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      autoscaling.knative.dev/class: kpa.autoscaling.knative.dev
      internal.serving.kserve.io/storage-initializer-sourceuri: gs://larch-samples/petals
      kubectl.kubernetes.io/default-container: kserve-container
    creationTimestamp: 2026-12-25T10:08:58Z
    generation: 1
    labels:
      component: predictor
      serving.knative.dev/configuration: petals-predictor
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/revision: petals-predictor-00001
      serving.knative.dev/revisionUID: 87e6e1f5-0f7f-4298-b46a-254bde5615b8
      serving.knative.dev/service: petals-predictor
      serving.kserve.io/inferenceservice: petals
    name: petals-predictor-00001-deployment-b95fb75dd-2t94k
    namespace: ml-108
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: petals-predictor-00001-deployment-b95fb75dd
      uid: 7062787b-d8ca-4f65-8add-5b13d1d47c82
    resourceVersion: '6139'
    uid: 5d3fa3ea-4daf-4126-b23a-7e6ca8da6d63
  spec:
    affinity:
      podAntiAffinity: {}
    containers:
    - image: index.docker.io/kserve/sklearnserver@sha256:1ad2954cd217c149f171d427b121358520ed56d6346563c5053d13da8fa447e0
      imagePullPolicy: IfNotPresent
      name: kserve-container
      ports:
      - containerPort: 8080
      resources:
        limits:
          cpu: '1'
          memory: 2Gi
        requests:
          cpu: '1'
          memory: 2Gi
    - env:
      - name: ROOT_CA
      - name: ENABLE_HTTP_FULL_DUPLEX
      - name: ENABLE_MULTI_CONTAINER_PROBES
      - name: OBSERVABILITY_CONFIG
      - name: QUEUE_PROXY_TLS_MIN_VERSION
      - name: USER_PORT
        value: '8080'
      - name: SERVING_READINESS_PROBE
        value: '[{"tcpSocket":{"port":"8080"}}]'
      image: registry.example.com/knative/serving/cmd/queue@sha256:54c790ef40ed47b6bdba60f0cce61d035ad1f926464c1a30878c31d84623c8d6
      imagePullPolicy: IfNotPresent
      name: queue-proxy
      ports:
      - containerPort: 9090
      - containerPort: 9091
      - containerPort: 8012
      - containerPort: 8112
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /
          port: '8012'
        periodSeconds: 10
        timeoutSeconds: 1
      resources:
        requests:
          cpu: 25m
      securityContext:
        readOnlyRootFilesystem: true
        runAsNonRoot: true
        seccompProfile: {}
    initContainers:
    - image: kserve/storage-initializer:v0.11.2
      imagePullPolicy: IfNotPresent
      name: storage-initializer
      resources:
        limits:
          cpu: '1'
          memory: 1Gi
        requests:
          cpu: 100m
          memory: 100Mi
    nodeName: node-1
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: 2026-12-25T10:09:00Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-25T10:08:58Z
      message: 'containers with incomplete status: [storage-initializer]'
      reason: ContainersNotInitialized
      status: 'False'
      type: Initialized
    - lastTransitionTime: 2026-12-25T10:08:58Z
      message: 'containers with unready status: [kserve-container queue-proxy]'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: 2026-12-25T10:08:58Z
      message: 'containers with unready status: [kserve-container queue-proxy]'
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: 2026-12-25T10:08:58Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: queue-proxy
      state:
        waiting:
          reason: PodInitializing
    - name: kserve-container
      state:
        waiting:
          reason: PodInitializing
    initContainerStatuses:
    - lastState:
        terminated:
          exitCode: 1
          finishedAt: 2026-12-25T10:09:45Z
          message: |
            INFO:root:Initializing, args: src_uri [gs://larch-samples/petals] dest_path[ [/mnt/models]
            INFO:root:Copying contents of gs://larch-samples/petals to local
            Traceback (most recent call last):
              File "/storage-initializer/scripts/initializer-entrypoint", line 17, in <module>
                Storage.download(src_uri, dest_path)
              File "/kserve/kserve/storage/storage.py", line 89, in download
                Storage._download_gcs(uri, out_dir)
              File "/kserve/kserve/storage/storage.py", line 353, in _download_gcs
                raise RuntimeError(
            RuntimeError: Failed to fetch model. No model found in gs://larch-samples/petals.
          reason: Error
          startedAt: 2026-12-25T10:09:45Z
      name: storage-initializer
      restartCount: 4
      state:
        terminated:
          exitCode: 1
          finishedAt: 2026-12-25T10:19:04Z
          message: |
            INFO:root:Initializing, args: src_uri [gs://larch-samples/petals] dest_path[ [/mnt/models]
            INFO:root:Copying contents of gs://larch-samples/petals to local
            Traceback (most recent call last):
              File "/storage-initializer/scripts/initializer-entrypoint", line 17, in <module>
                Storage.download(src_uri, dest_path)
              File "/kserve/kserve/storage/storage.py", line 89, in download
                Storage._download_gcs(uri, out_dir)
              File "/kserve/kserve/storage/storage.py", line 353, in _download_gcs
                raise RuntimeError(
            RuntimeError: Failed to fetch model. No model found in gs://larch-samples/petals.
          reason: Error
          startedAt: 2026-12-25T10:19:04Z
    phase: Pending
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubectl.kubernetes.io/default-container: user-container
    creationTimestamp: 2026-12-26T06:51:30Z
    generation: 1
    labels:
      serving.knative.dev/configuration: ledger
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/revision: ledger-00001
      serving.knative.dev/revisionUID: c85d5614-8728-4475-ad13-94ab9b1b46fd
      serving.knative.dev/service: ledger
    name: ledger-00001-deployment-57f55799f8-vn24m
    namespace: search-444
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: ledger-00001-deployment-57f55799f8
      uid: 661a99e3-d623-4613-a666-c259458ec033
    resourceVersion: '2275'
    uid: 65d86d6c-de9b-438e-91fc-d4a5a4c1c3d6
  spec:
    affinity:
      podAntiAffinity: {}
    containers:
    - image: registry.example.com/search-444/ledger@sha256:5b407421004bf3c472b35a2386c71cfb5021702b85fc20038c9b28780188fdde
      imagePullPolicy: IfNotPresent
      name: user-container
      ports:
      - containerPort: 8080
    - env:
      - name: ROOT_CA
      - name: ENABLE_HTTP_FULL_DUPLEX
      - name: ENABLE_MULTI_CONTAINER_PROBES
      - name: OBSERVABILITY_CONFIG
      - name: QUEUE_PROXY_TLS_MIN_VERSION
      - name: USER_PORT
        value: '8080'
      - name: SERVING_READINESS_PROBE
        value: '[{"tcpSocket":{"port":"8080"}}]'
      image: registry.example.com/knative/queue:v1.23.0
      imagePullPolicy: IfNotPresent
      name: queue-proxy
      ports:
      - containerPort: 9090
      - containerPort: 9091
      - containerPort: 8012
      - containerPort: 8112
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /
          port: '8012'
        periodSeconds: 10
        timeoutSeconds: 1
      resources:
        requests:
          cpu: 10m
      securityContext:
        readOnlyRootFilesystem: true
        runAsNonRoot: true
        seccompProfile: {}
    nodeName: node-1
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: 2026-12-26T06:51:31Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-26T06:51:30Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-26T06:51:31Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-26T06:51:31Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-26T06:51:30Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: queue-proxy
      ready: true
      state:
        running:
          startedAt: 2026-12-26T06:51:30Z
    - name: user-container
      ready: true
      state:
        running:
          startedAt: 2026-12-26T06:51:30Z
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubectl.kubernetes.io/default-container: user-container
    creationTimestamp: 2026-12-26T07:21:05Z
    generation: 1
    labels:
      serving.knative.dev/configuration: notifier
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/revision: notifier-00001
      serving.knative.dev/revisionUID: 89f07d2d-bbe8-4135-8d82-0fdab8dda9bd
      serving.knative.dev/service: notifier
    name: notifier-00001-deployment-75c5c74df9-shgd8
    namespace: search-774
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: notifier-00001-deployment-75c5c74df9
      uid: 2766e1ee-e9cc-462d-91d0-9944406dd24b
    resourceVersion: '5832'
    uid: 8864d24d-bf29-4897-a851-5579762a9942
  spec:
    affinity:
      podAntiAffinity: {}
    containers:
    - image: registry.example.com/search-774/notifier@sha256:b22a5bf8742fe040d8e2086688b283225e701a5eb0cf894bca3547703f1c2ccf
      imagePullPolicy: IfNotPresent
      name: user-container
      ports:
      - containerPort: 8080
    - env:
      - name: ROOT_CA
      - name: ENABLE_HTTP_FULL_DUPLEX
      - name: ENABLE_MULTI_CONTAINER_PROBES
      - name: OBSERVABILITY_CONFIG
      - name: QUEUE_PROXY_TLS_MIN_VERSION
      - name: USER_PORT
        value: '8080'
      - name: SERVING_READINESS_PROBE
        value: '[{"tcpSocket":{"port":"8080"}}]'
      image: registry.example.com/knative/queue:v1.23.0
      imagePullPolicy: IfNotPresent
      name: queue-proxy
      ports:
      - containerPort: 9090
      - containerPort: 9091
      - containerPort: 8012
      - containerPort: 8112
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /
          port: '8012'
        periodSeconds: 10
        timeoutSeconds: 1
      resources:
        requests:
          cpu: 10m
      securityContext:
        readOnlyRootFilesystem: true
        runAsNonRoot: true
        seccompProfile: {}
    nodeName: node-1
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: 2026-12-26T07:21:06Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-26T07:21:05Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-26T07:21:06Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-26T07:21:06Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-26T07:21:05Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: queue-proxy
      ready: true
      state:
        running:
          startedAt: 2026-12-26T07:21:05Z
    - name: user-container
      ready: true
      state:
        running:
          startedAt: 2026-12-26T07:21:05Z
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubectl.kubernetes.io/default-container: user-container
      serving.knative.dev/progress-deadline: 90s
    creationTimestamp: 2026-12-26T07:21:07Z
    generation: 1
    labels:
      serving.knative.dev/configuration: notifier
      serving.knative.dev/configurationGeneration: '2'
      serving.knative.dev/revision: notifier-00002
      serving.knative.dev/revisionUID: 70bb3fcb-d855-4ce4-b18d-a399d8ae187d
      serving.knative.dev/service: notifier
    name: notifier-00002-deployment-5f9b8bcc44-c7w5h
    namespace: search-774
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: notifier-00002-deployment-5f9b8bcc44
      uid: c1d09177-7485-4a8b-a5a5-6c59a465cb66
    resourceVersion: '6339'
    uid: 78357e27-273e-46ba-b847-e49ad9f8cce2
  spec:
    affinity:
      podAntiAffinity: {}
    containers:
    - image: registry.example.com/search-774/notifier@sha256:b22a5bf8742fe040d8e2086688b283225e701a5eb0cf894bca3547703f1c2ccf
      imagePullPolicy: IfNotPresent
      name: user-container
      ports:
      - containerPort: 8080
    - env:
      - name: ROOT_CA
      - name: ENABLE_HTTP_FULL_DUPLEX
      - name: ENABLE_MULTI_CONTAINER_PROBES
      - name: OBSERVABILITY_CONFIG
      - name: QUEUE_PROXY_TLS_MIN_VERSION
      - name: USER_PORT
        value: '8080'
      - name: SERVING_READINESS_PROBE
        value: '[{"tcpSocket":{"port":"8080"}}]'
      image: registry.example.com/knative/queue:v1.23.0
      imagePullPolicy: IfNotPresent
      name: queue-proxy
      ports:
      - containerPort: 9090
      - containerPort: 9091
      - containerPort: 8012
      - containerPort: 8112
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /
          port: '8012'
        periodSeconds: 10
        timeoutSeconds: 1
      resources:
        requests:
          cpu: 10m
      securityContext:
        readOnlyRootFilesystem: true
        runAsNonRoot: true
        seccompProfile: {}
    nodeName: node-1
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: 2026-12-26T07:21:08Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-26T07:21:07Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-26T07:21:07Z
      message: 'containers with unready status: [user-container queue-proxy]'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: 2026-12-26T07:21:07Z
      message: 'containers with unready status: [user-container queue-proxy]'
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: 2026-12-26T07:21:07Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: queue-proxy
      state:
        running:
          startedAt: 2026-12-26T07:21:07Z
    - lastState:
        terminated:
          exitCode: 1
          finishedAt: 2026-12-26T07:21:22Z
          message: |
            error: cannot reach the order database
          reason: Error
          startedAt: 2026-12-26T07:21:22Z
      name: user-container
      restartCount: 3
      state:
        terminated:
          exitCode: 1
          finishedAt: 2026-12-26T07:21:50Z
          message: |
            error: cannot reach the order database
          reason: Error
          startedAt: 2026-12-26T07:21:50Z
    phase: Running
- apiVersion: v1
  eventTime: 2026-12-25T10:08:58Z
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: petals-predictor-00001-deployment-b95fb75dd-2t94k
    uid: 5d3fa3ea-4daf-4126-b23a-7e6ca8da6d63
  kind: Event
  message: Successfully assigned ml-108/petals-predictor-00001-deployment-b95fb75dd-2t94k to node-1
  metadata:
    creationTimestamp: 2026-12-25T10:08:58Z
    name: petals-predictor-00001-deployment-b95fb75dd-2t94k.18f477506eed41f0
    namespace: ml-108
    resourceVersion: '4116'
  reason: Scheduled
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-25T10:08:59Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{storage-initializer}
    kind: Pod
    name: petals-predictor-00001-deployment-b95fb75dd-2t94k
    uid: 5d3fa3ea-4daf-4126-b23a-7e6ca8da6d63
  kind: Event
  lastTimestamp: 2026-12-25T10:08:59Z
  message: Pulling image "kserve/storage-initializer:v0.11.2"
  metadata:
    creationTimestamp: 2026-12-25T10:08:59Z
    name: petals-predictor-00001-deployment-b95fb75dd-2t94k.18f47750b4778ef3
    namespace: ml-108
    resourceVersion: '4141'
  reason: Pulling
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-25T10:08:59Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{storage-initializer}
    kind: Pod
    name: petals-predictor-00001-deployment-b95fb75dd-2t94k
    uid: 5d3fa3ea-4daf-4126-b23a-7e6ca8da6d63
  kind: Event
  lastTimestamp: 2026-12-25T10:08:59Z
  message: Successfully pulled image "kserve/storage-initializer:v0.11.2" in 248ms (248ms including waiting).
  metadata:
    creationTimestamp: 2026-12-25T10:08:59Z
    name: petals-predictor-00001-deployment-b95fb75dd-2t94k.18f47750c34ea49e
    namespace: ml-108
    resourceVersion: '4142'
  reason: Pulled
  type: Normal
- apiVersion: v1
  count: 5
  firstTimestamp: 2026-12-25T10:09:00Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{storage-initializer}
    kind: Pod
    name: petals-predictor-00001-deployment-b95fb75dd-2t94k
    uid: 5d3fa3ea-4daf-4126-b23a-7e6ca8da6d63
  kind: Event
  lastTimestamp: 2026-12-25T10:19:04Z
  message: 'Created container: storage-initializer'
  metadata:
    creationTimestamp: 2026-12-25T10:09:00Z
    name: petals-predictor-00001-deployment-b95fb75dd-2t94k.18f47750c602832e
    namespace: ml-108
    resourceVersion: '6129'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 5
  firstTimestamp: 2026-12-25T10:09:00Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{storage-initializer}
    kind: Pod
    name: petals-predictor-00001-deployment-b95fb75dd-2t94k
    uid: 5d3fa3ea-4daf-4126-b23a-7e6ca8da6d63
  kind: Event
  lastTimestamp: 2026-12-25T10:19:04Z
  message: Started container storage-initializer
  metadata:
    creationTimestamp: 2026-12-25T10:09:00Z
    name: petals-predictor-00001-deployment-b95fb75dd-2t94k.18f47750dd112d3c
    namespace: ml-108
    resourceVersion: '6131'
  reason: Started
  type: Normal
- apiVersion: v1
  count: 4
  firstTimestamp: 2026-12-25T10:09:01Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{storage-initializer}
    kind: Pod
    name: petals-predictor-00001-deployment-b95fb75dd-2t94k
    uid: 5d3fa3ea-4daf-4126-b23a-7e6ca8da6d63
  kind: Event
  lastTimestamp: 2026-12-25T10:19:04Z
  message: Container image "kserve/storage-initializer:v0.11.2" already present on machine
  metadata:
    creationTimestamp: 2026-12-25T10:09:01Z
    name: petals-predictor-00001-deployment-b95fb75dd-2t94k.18f4775125361e96
    namespace: ml-108
    resourceVersion: '6125'
  reason: Pulled
  type: Normal
- apiVersion: v1
  count: 8
  firstTimestamp: 2026-12-25T10:09:03Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{storage-initializer}
    kind: Pod
    name: petals-predictor-00001-deployment-b95fb75dd-2t94k
    uid: 5d3fa3ea-4daf-4126-b23a-7e6ca8da6d63
  kind: Event
  lastTimestamp: 2026-12-25T10:19:05Z
  message: Back-off restarting failed container storage-initializer in pod petals-predictor-00001-deployment-b95fb75dd-2t94k_ml-108(5d3fa3ea-4daf-4126-b23a-7e6ca8da6d63)
  metadata:
    creationTimestamp: 2026-12-25T10:09:03Z
    name: petals-predictor-00001-deployment-b95fb75dd-2t94k.18f47751a5041ce5
    namespace: ml-108
    resourceVersion: '6135'
  reason: BackOff
  type: Warning
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-25T10:08:58Z
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: petals-predictor-00001-deployment-b95fb75dd
    uid: 7062787b-d8ca-4f65-8add-5b13d1d47c82
  kind: Event
  lastTimestamp: 2026-12-25T10:08:58Z
  message: 'Created pod: petals-predictor-00001-deployment-b95fb75dd-2t94k'
  metadata:
    creationTimestamp: 2026-12-25T10:08:58Z
    name: petals-predictor-00001-deployment-b95fb75dd.18f477506e647c00
    namespace: ml-108
    resourceVersion: '4112'
  reason: SuccessfulCreate
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-25T10:08:58Z
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: petals-predictor-00001-deployment
    uid: 907f9c9b-7c14-4f9b-9331-6ae5755bc937
  kind: Event
  lastTimestamp: 2026-12-25T10:08:58Z
  message: Scaled up replica set petals-predictor-00001-deployment-b95fb75dd from 0 to 1
  metadata:
    creationTimestamp: 2026-12-25T10:08:58Z
    name: petals-predictor-00001-deployment.18f47750689e6adf
    namespace: ml-108
    resourceVersion: '4105'
  reason: ScalingReplicaSet
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-25T10:08:57Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Service
    name: petals-predictor
    uid: 38226e59-b771-49fd-a11b-3af0a0256bd8
  kind: Event
  lastTimestamp: 2026-12-25T10:08:57Z
  message: Created Configuration "petals-predictor"
  metadata:
    creationTimestamp: 2026-12-25T10:08:57Z
    name: petals-predictor.18f4775049434ee8
    namespace: ml-108
    resourceVersion: '4080'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-25T10:08:58Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Configuration
    name: petals-predictor
    uid: f16d116a-1631-47ee-a983-47dfc38a969b
  kind: Event
  lastTimestamp: 2026-12-25T10:08:58Z
  message: Created Revision "petals-predictor-00001"
  metadata:
    creationTimestamp: 2026-12-25T10:08:58Z
    name: petals-predictor.18f477505080b95a
    namespace: ml-108
    resourceVersion: '4092'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-25T10:08:58Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Service
    name: petals-predictor
    uid: 38226e59-b771-49fd-a11b-3af0a0256bd8
  kind: Event
  lastTimestamp: 2026-12-25T10:08:58Z
  message: Created Route "petals-predictor"
  metadata:
    creationTimestamp: 2026-12-25T10:08:58Z
    name: petals-predictor.18f4775051064bb5
    namespace: ml-108
    resourceVersion: '4093'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-25T10:08:58Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Route
    name: petals-predictor
    uid: f5105937-ccb4-4b2c-904f-e331e2b8b377
  kind: Event
  lastTimestamp: 2026-12-25T10:08:58Z
  message: Updated "petals-predictor" finalizers
  metadata:
    creationTimestamp: 2026-12-25T10:08:58Z
    name: petals-predictor.18f477505a6700e4
    namespace: ml-108
    resourceVersion: '4098'
  reason: FinalizerUpdate
  type: Normal
- apiVersion: v1
  count: 2
  firstTimestamp: 2026-12-25T10:18:59Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Configuration
    name: petals-predictor
    uid: f16d116a-1631-47ee-a983-47dfc38a969b
  kind: Event
  lastTimestamp: 2026-12-25T10:18:59Z
  message: Latest created revision "petals-predictor-00001" has failed
  metadata:
    creationTimestamp: 2026-12-25T10:18:59Z
    name: petals-predictor.18f47765917cc8a3
    namespace: ml-108
    resourceVersion: '6062'
  reason: LatestCreatedFailed
  type: Warning
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T06:51:34Z
  involvedObject:
    apiVersion: serving.knative.dev/v1beta1
    kind: DomainMapping
    name: app.search-444.example.org
    uid: c981d0ff-b7e0-4b3b-a038-408fc89d3976
  kind: Event
  lastTimestamp: 2026-12-26T06:51:34Z
  message: Updated "app.search-444.example.org" finalizers
  metadata:
    creationTimestamp: 2026-12-26T06:51:34Z
    name: app.search-444.example.org.18f4bb1f52ae688e
    namespace: search-444
    resourceVersion: '2315'
  reason: FinalizerUpdate
  type: Normal
- apiVersion: v1
  count: 13
  firstTimestamp: 2026-12-26T06:51:34Z
  involvedObject:
    apiVersion: serving.knative.dev/v1beta1
    kind: DomainMapping
    name: app.search-444.example.org
    uid: c981d0ff-b7e0-4b3b-a038-408fc89d3976
  kind: Event
  lastTimestamp: 2026-12-26T06:51:54Z
  message: 'resolving reference: failed to get object search-444/ledger-v2: services.serving.knative.dev "ledger-v2" not found'
  metadata:
    creationTimestamp: 2026-12-26T06:51:34Z
    name: app.search-444.example.org.18f4bb1f5460c270
    namespace: search-444
    resourceVersion: '2622'
  reason: InternalError
  type: Warning
- apiVersion: v1
  eventTime: 2026-12-26T06:51:30Z
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: ledger-00001-deployment-57f55799f8-vn24m
    uid: 65d86d6c-de9b-438e-91fc-d4a5a4c1c3d6
  kind: Event
  message: Successfully assigned search-444/ledger-00001-deployment-57f55799f8-vn24m to node-1
  metadata:
    creationTimestamp: 2026-12-26T06:51:30Z
    name: ledger-00001-deployment-57f55799f8-vn24m.18f4bb1e5e44a1b1
    namespace: search-444
    resourceVersion: '2246'
  reason: Scheduled
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T06:51:30Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: ledger-00001-deployment-57f55799f8-vn24m
    uid: 65d86d6c-de9b-438e-91fc-d4a5a4c1c3d6
  kind: Event
  lastTimestamp: 2026-12-26T06:51:30Z
  message: Pulling image "registry.example.com/search-444/ledger@sha256:5b407421004bf3c472b35a2386c71cfb5021702b85fc20038c9b28780188fdde"
  metadata:
    creationTimestamp: 2026-12-26T06:51:30Z
    name: ledger-00001-deployment-57f55799f8-vn24m.18f4bb1e77e59ef1
    namespace: search-444
    resourceVersion: '2265'
  reason: Pulling
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T06:51:30Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: ledger-00001-deployment-57f55799f8-vn24m
    uid: 65d86d6c-de9b-438e-91fc-d4a5a4c1c3d6
  kind: Event
  lastTimestamp: 2026-12-26T06:51:30Z
  message: 'Successfully pulled image "registry.example.com/search-444/ledger@sha256:5b407421004bf3c472b35a2386c71cfb5021702b85fc20038c9b28780188fdde" in 38ms (38ms including waiting). Image size: 2651857 bytes.'
  metadata:
    creationTimestamp: 2026-12-26T06:51:30Z
    name: ledger-00001-deployment-57f55799f8-vn24m.18f4bb1e7a310194
    namespace: search-444
    resourceVersion: '2266'
  reason: Pulled
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T06:51:30Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: ledger-00001-deployment-57f55799f8-vn24m
    uid: 65d86d6c-de9b-438e-91fc-d4a5a4c1c3d6
  kind: Event
  lastTimestamp: 2026-12-26T06:51:30Z
  message: 'Created container: user-container'
  metadata:
    creationTimestamp: 2026-12-26T06:51:30Z
    name: ledger-00001-deployment-57f55799f8-vn24m.18f4bb1e7ac0db8a
    namespace: search-444
    resourceVersion: '2267'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T06:51:30Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: ledger-00001-deployment-57f55799f8-vn24m
    uid: 65d86d6c-de9b-438e-91fc-d4a5a4c1c3d6
  kind: Event
  lastTimestamp: 2026-12-26T06:51:30Z
  message: Started container user-container
  metadata:
    creationTimestamp: 2026-12-26T06:51:30Z
    name: ledger-00001-deployment-57f55799f8-vn24m.18f4bb1e7e05ec04
    namespace: search-444
    resourceVersion: '2268'
  reason: Started
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T06:51:30Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{queue-proxy}
    kind: Pod
    name: ledger-00001-deployment-57f55799f8-vn24m
    uid: 65d86d6c-de9b-438e-91fc-d4a5a4c1c3d6
  kind: Event
  lastTimestamp: 2026-12-26T06:51:30Z
  message: Container image "registry.example.com/knative/queue:v1.23.0" already present on machine
  metadata:
    creationTimestamp: 2026-12-26T06:51:30Z
    name: ledger-00001-deployment-57f55799f8-vn24m.18f4bb1e7e3bdd5b
    namespace: search-444
    resourceVersion: '2269'
  reason: Pulled
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T06:51:30Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{queue-proxy}
    kind: Pod
    name: ledger-00001-deployment-57f55799f8-vn24m
    uid: 65d86d6c-de9b-438e-91fc-d4a5a4c1c3d6
  kind: Event
  lastTimestamp: 2026-12-26T06:51:30Z
  message: 'Created container: queue-proxy'
  metadata:
    creationTimestamp: 2026-12-26T06:51:30Z
    name: ledger-00001-deployment-57f55799f8-vn24m.18f4bb1e7f2cecb3
    namespace: search-444
    resourceVersion: '2270'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T06:51:30Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{queue-proxy}
    kind: Pod
    name: ledger-00001-deployment-57f55799f8-vn24m
    uid: 65d86d6c-de9b-438e-91fc-d4a5a4c1c3d6
  kind: Event
  lastTimestamp: 2026-12-26T06:51:30Z
  message: Started container queue-proxy
  metadata:
    creationTimestamp: 2026-12-26T06:51:30Z
    name: ledger-00001-deployment-57f55799f8-vn24m.18f4bb1e83ee78d0
    namespace: search-444
    resourceVersion: '2271'
  reason: Started
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T06:51:30Z
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: ledger-00001-deployment-57f55799f8
    uid: 661a99e3-d623-4613-a666-c259458ec033
  kind: Event
  lastTimestamp: 2026-12-26T06:51:30Z
  message: 'Created pod: ledger-00001-deployment-57f55799f8-vn24m'
  metadata:
    creationTimestamp: 2026-12-26T06:51:30Z
    name: ledger-00001-deployment-57f55799f8.18f4bb1e5c95583d
    namespace: search-444
    resourceVersion: '2241'
  reason: SuccessfulCreate
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T06:51:30Z
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: ledger-00001-deployment
    uid: d9a0c67a-1393-4b6c-8e04-0c62c25ebca1
  kind: Event
  lastTimestamp: 2026-12-26T06:51:30Z
  message: Scaled up replica set ledger-00001-deployment-57f55799f8 from 0 to 1
  metadata:
    creationTimestamp: 2026-12-26T06:51:30Z
    name: ledger-00001-deployment.18f4bb1e5a7f0da4
    namespace: search-444
    resourceVersion: '2233'
  reason: ScalingReplicaSet
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T06:51:31Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Revision
    name: ledger-00001
    uid: c85d5614-8728-4475-ad13-94ab9b1b46fd
  kind: Event
  lastTimestamp: 2026-12-26T06:51:31Z
  message: Revision becomes ready upon all resources being ready
  metadata:
    creationTimestamp: 2026-12-26T06:51:31Z
    name: ledger-00001.18f4bb1eb906f273
    namespace: search-444
    resourceVersion: '2284'
  reason: RevisionReady
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T06:51:30Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Service
    name: ledger
    uid: e50e4b79-e88b-47dc-ac4c-962e2d6dce3d
  kind: Event
  lastTimestamp: 2026-12-26T06:51:30Z
  message: Created Configuration "ledger"
  metadata:
    creationTimestamp: 2026-12-26T06:51:30Z
    name: ledger.18f4bb1e5579a069
    namespace: search-444
    resourceVersion: '2218'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T06:51:30Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Service
    name: ledger
    uid: e50e4b79-e88b-47dc-ac4c-962e2d6dce3d
  kind: Event
  lastTimestamp: 2026-12-26T06:51:30Z
  message: Created Route "ledger"
  metadata:
    creationTimestamp: 2026-12-26T06:51:30Z
    name: ledger.18f4bb1e5628e8e6
    namespace: search-444
    resourceVersion: '2221'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T06:51:30Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Configuration
    name: ledger
    uid: dcf33b02-cad4-46d9-ba75-6e7e91434471
  kind: Event
  lastTimestamp: 2026-12-26T06:51:30Z
  message: Created Revision "ledger-00001"
  metadata:
    creationTimestamp: 2026-12-26T06:51:30Z
    name: ledger.18f4bb1e56c2880d
    namespace: search-444
    resourceVersion: '2224'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T06:51:30Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Route
    name: ledger
    uid: ac40cf96-ee87-47f4-a674-8e0754fa35a6
  kind: Event
  lastTimestamp: 2026-12-26T06:51:30Z
  message: Updated "ledger" finalizers
  metadata:
    creationTimestamp: 2026-12-26T06:51:30Z
    name: ledger.18f4bb1e57596a63
    namespace: search-444
    resourceVersion: '2225'
  reason: FinalizerUpdate
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T06:51:31Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Configuration
    name: ledger
    uid: dcf33b02-cad4-46d9-ba75-6e7e91434471
  kind: Event
  lastTimestamp: 2026-12-26T06:51:31Z
  message: Configuration becomes ready
  metadata:
    creationTimestamp: 2026-12-26T06:51:31Z
    name: ledger.18f4bb1eba09782b
    namespace: search-444
    resourceVersion: '2286'
  reason: ConfigurationReady
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T06:51:31Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Configuration
    name: ledger
    uid: dcf33b02-cad4-46d9-ba75-6e7e91434471
  kind: Event
  lastTimestamp: 2026-12-26T06:51:31Z
  message: LatestReadyRevisionName updated to "ledger-00001"
  metadata:
    creationTimestamp: 2026-12-26T06:51:31Z
    name: ledger.18f4bb1eba09bb2b
    namespace: search-444
    resourceVersion: '2288'
  reason: LatestReadyUpdate
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T06:51:31Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Route
    name: ledger
    uid: ac40cf96-ee87-47f4-a674-8e0754fa35a6
  kind: Event
  lastTimestamp: 2026-12-26T06:51:31Z
  message: Created placeholder service "ledger"
  metadata:
    creationTimestamp: 2026-12-26T06:51:31Z
    name: ledger.18f4bb1ebc35f3a0
    namespace: search-444
    resourceVersion: '2293'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T06:51:31Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Route
    name: ledger
    uid: ac40cf96-ee87-47f4-a674-8e0754fa35a6
  kind: Event
  lastTimestamp: 2026-12-26T06:51:31Z
  message: Created Ingress "ledger"
  metadata:
    creationTimestamp: 2026-12-26T06:51:31Z
    name: ledger.18f4bb1ebdcdc210
    namespace: search-444
    resourceVersion: '2297'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T06:51:31Z
  involvedObject:
    apiVersion: networking.internal.knative.dev/v1alpha1
    kind: Ingress
    name: ledger
    uid: f289f5b6-ec1a-46a0-913f-bfefdac24d95
  kind: Event
  lastTimestamp: 2026-12-26T06:51:31Z
  message: Updated "ledger" finalizers
  metadata:
    creationTimestamp: 2026-12-26T06:51:31Z
    name: ledger.18f4bb1ebee0f657
    namespace: search-444
    resourceVersion: '2301'
  reason: FinalizerUpdate
  type: Normal
- apiVersion: v1
  eventTime: 2026-12-26T07:21:05Z
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: notifier-00001-deployment-75c5c74df9-shgd8
    uid: 8864d24d-bf29-4897-a851-5579762a9942
  kind: Event
  message: Successfully assigned search-774/notifier-00001-deployment-75c5c74df9-shgd8 to node-1
  metadata:
    creationTimestamp: 2026-12-26T07:21:05Z
    name: notifier-00001-deployment-75c5c74df9-shgd8.18f4bcbb99c02cb9
    namespace: search-774
    resourceVersion: '5797'
  reason: Scheduled
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T07:21:05Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: notifier-00001-deployment-75c5c74df9-shgd8
    uid: 8864d24d-bf29-4897-a851-5579762a9942
  kind: Event
  lastTimestamp: 2026-12-26T07:21:05Z
  message: Pulling image "registry.example.com/search-774/notifier@sha256:b22a5bf8742fe040d8e2086688b283225e701a5eb0cf894bca3547703f1c2ccf"
  metadata:
    creationTimestamp: 2026-12-26T07:21:05Z
    name: notifier-00001-deployment-75c5c74df9-shgd8.18f4bcbbaf0a0c45
    namespace: search-774
    resourceVersion: '5822'
  reason: Pulling
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T07:21:05Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: notifier-00001-deployment-75c5c74df9-shgd8
    uid: 8864d24d-bf29-4897-a851-5579762a9942
  kind: Event
  lastTimestamp: 2026-12-26T07:21:05Z
  message: 'Successfully pulled image "registry.example.com/search-774/notifier@sha256:b22a5bf8742fe040d8e2086688b283225e701a5eb0cf894bca3547703f1c2ccf" in 14ms (14ms including waiting). Image size: 2651857 bytes.'
  metadata:
    creationTimestamp: 2026-12-26T07:21:05Z
    name: notifier-00001-deployment-75c5c74df9-shgd8.18f4bcbbafe20588
    namespace: search-774
    resourceVersion: '5823'
  reason: Pulled
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T07:21:05Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: notifier-00001-deployment-75c5c74df9-shgd8
    uid: 8864d24d-bf29-4897-a851-5579762a9942
  kind: Event
  lastTimestamp: 2026-12-26T07:21:05Z
  message: 'Created container: user-container'
  metadata:
    creationTimestamp: 2026-12-26T07:21:05Z
    name: notifier-00001-deployment-75c5c74df9-shgd8.18f4bcbbb03c89e7
    namespace: search-774
    resourceVersion: '5824'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T07:21:05Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: notifier-00001-deployment-75c5c74df9-shgd8
    uid: 8864d24d-bf29-4897-a851-5579762a9942
  kind: Event
  lastTimestamp: 2026-12-26T07:21:05Z
  message: Started container user-container
  metadata:
    creationTimestamp: 2026-12-26T07:21:05Z
    name: notifier-00001-deployment-75c5c74df9-shgd8.18f4bcbbb1ebc650
    namespace: search-774
    resourceVersion: '5825'
  reason: Started
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T07:21:05Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{queue-proxy}
    kind: Pod
    name: notifier-00001-deployment-75c5c74df9-shgd8
    uid: 8864d24d-bf29-4897-a851-5579762a9942
  kind: Event
  lastTimestamp: 2026-12-26T07:21:05Z
  message: Container image "registry.example.com/knative/queue:v1.23.0" already present on machine
  metadata:
    creationTimestamp: 2026-12-26T07:21:05Z
    name: notifier-00001-deployment-75c5c74df9-shgd8.18f4bcbbb1f7fe5d
    namespace: search-774
    resourceVersion: '5826'
  reason: Pulled
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T07:21:05Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{queue-proxy}
    kind: Pod
    name: notifier-00001-deployment-75c5c74df9-shgd8
    uid: 8864d24d-bf29-4897-a851-5579762a9942
  kind: Event
  lastTimestamp: 2026-12-26T07:21:05Z
  message: 'Created container: queue-proxy'
  metadata:
    creationTimestamp: 2026-12-26T07:21:05Z
    name: notifier-00001-deployment-75c5c74df9-shgd8.18f4bcbbb25be676
    namespace: search-774
    resourceVersion: '5827'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T07:21:05Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{queue-proxy}
    kind: Pod
    name: notifier-00001-deployment-75c5c74df9-shgd8
    uid: 8864d24d-bf29-4897-a851-5579762a9942
  kind: Event
  lastTimestamp: 2026-12-26T07:21:05Z
  message: Started container queue-proxy
  metadata:
    creationTimestamp: 2026-12-26T07:21:05Z
    name: notifier-00001-deployment-75c5c74df9-shgd8.18f4bcbbb4dc3ab2
    namespace: search-774
    resourceVersion: '5828'
  reason: Started
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T07:21:05Z
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: notifier-00001-deployment-75c5c74df9
    uid: 2766e1ee-e9cc-462d-91d0-9944406dd24b
  kind: Event
  lastTimestamp: 2026-12-26T07:21:05Z
  message: 'Created pod: notifier-00001-deployment-75c5c74df9-shgd8'
  metadata:
    creationTimestamp: 2026-12-26T07:21:05Z
    name: notifier-00001-deployment-75c5c74df9.18f4bcbb9918b224
    namespace: search-774
    resourceVersion: '5798'
  reason: SuccessfulCreate
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T07:21:05Z
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: notifier-00001-deployment
    uid: f32adbe4-c831-4f33-ac36-6e007a4cd395
  kind: Event
  lastTimestamp: 2026-12-26T07:21:05Z
  message: Scaled up replica set notifier-00001-deployment-75c5c74df9 from 0 to 1
  metadata:
    creationTimestamp: 2026-12-26T07:21:05Z
    name: notifier-00001-deployment.18f4bcbb9782d0ea
    namespace: search-774
    resourceVersion: '5789'
  reason: ScalingReplicaSet
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T07:21:06Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Revision
    name: notifier-00001
    uid: 89f07d2d-bbe8-4135-8d82-0fdab8dda9bd
  kind: Event
  lastTimestamp: 2026-12-26T07:21:06Z
  message: Revision becomes ready upon all resources being ready
  metadata:
    creationTimestamp: 2026-12-26T07:21:06Z
    name: notifier-00001.18f4bcbbd5fb6237
    namespace: search-774
    resourceVersion: '5840'
  reason: RevisionReady
  type: Normal
- apiVersion: v1
  eventTime: 2026-12-26T07:21:07Z
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: notifier-00002-deployment-5f9b8bcc44-c7w5h
    uid: 78357e27-273e-46ba-b847-e49ad9f8cce2
  kind: Event
  message: Successfully assigned search-774/notifier-00002-deployment-5f9b8bcc44-c7w5h to node-1
  metadata:
    creationTimestamp: 2026-12-26T07:21:07Z
    name: notifier-00002-deployment-5f9b8bcc44-c7w5h.18f4bcbc1883cda8
    namespace: search-774
    resourceVersion: '5889'
  reason: Scheduled
  type: Normal
- apiVersion: v1
  count: 4
  firstTimestamp: 2026-12-26T07:21:07Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: notifier-00002-deployment-5f9b8bcc44-c7w5h
    uid: 78357e27-273e-46ba-b847-e49ad9f8cce2
  kind: Event
  lastTimestamp: 2026-12-26T07:21:50Z
  message: Container image "registry.example.com/search-774/notifier@sha256:b22a5bf8742fe040d8e2086688b283225e701a5eb0cf894bca3547703f1c2ccf" already present on machine
  metadata:
    creationTimestamp: 2026-12-26T07:21:07Z
    name: notifier-00002-deployment-5f9b8bcc44-c7w5h.18f4bcbc2e23f740
    namespace: search-774
    resourceVersion: '6323'
  reason: Pulled
  type: Normal
- apiVersion: v1
  count: 4
  firstTimestamp: 2026-12-26T07:21:07Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: notifier-00002-deployment-5f9b8bcc44-c7w5h
    uid: 78357e27-273e-46ba-b847-e49ad9f8cce2
  kind: Event
  lastTimestamp: 2026-12-26T07:21:50Z
  message: 'Created container: user-container'
  metadata:
    creationTimestamp: 2026-12-26T07:21:07Z
    name: notifier-00002-deployment-5f9b8bcc44-c7w5h.18f4bcbc2e736d5d
    namespace: search-774
    resourceVersion: '6324'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 4
  firstTimestamp: 2026-12-26T07:21:07Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: notifier-00002-deployment-5f9b8bcc44-c7w5h
    uid: 78357e27-273e-46ba-b847-e49ad9f8cce2
  kind: Event
  lastTimestamp: 2026-12-26T07:21:50Z
  message: Started container user-container
  metadata:
    creationTimestamp: 2026-12-26T07:21:07Z
    name: notifier-00002-deployment-5f9b8bcc44-c7w5h.18f4bcbc303164dc
    namespace: search-774
    resourceVersion: '6325'
  reason: Started
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T07:21:07Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{queue-proxy}
    kind: Pod
    name: notifier-00002-deployment-5f9b8bcc44-c7w5h
    uid: 78357e27-273e-46ba-b847-e49ad9f8cce2
  kind: Event
  lastTimestamp: 2026-12-26T07:21:07Z
  message: Container image "registry.example.com/knative/queue:v1.23.0" already present on machine
  metadata:
    creationTimestamp: 2026-12-26T07:21:07Z
    name: notifier-00002-deployment-5f9b8bcc44-c7w5h.18f4bcbc304ad137
    namespace: search-774
    resourceVersion: '5916'
  reason: Pulled
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T07:21:07Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{queue-proxy}
    kind: Pod
    name: notifier-00002-deployment-5f9b8bcc44-c7w5h
    uid: 78357e27-273e-46ba-b847-e49ad9f8cce2
  kind: Event
  lastTimestamp: 2026-12-26T07:21:07Z
  message: 'Created container: queue-proxy'
  metadata:
    creationTimestamp: 2026-12-26T07:21:07Z
    name: notifier-00002-deployment-5f9b8bcc44-c7w5h.18f4bcbc30c1a40b
    namespace: search-774
    resourceVersion: '5917'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T07:21:07Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{queue-proxy}
    kind: Pod
    name: notifier-00002-deployment-5f9b8bcc44-c7w5h
    uid: 78357e27-273e-46ba-b847-e49ad9f8cce2
  kind: Event
  lastTimestamp: 2026-12-26T07:21:07Z
  message: Started container queue-proxy
  metadata:
    creationTimestamp: 2026-12-26T07:21:07Z
    name: notifier-00002-deployment-5f9b8bcc44-c7w5h.18f4bcbc33a590a6
    namespace: search-774
    resourceVersion: '5918'
  reason: Started
  type: Normal
- apiVersion: v1
  count: 5
  firstTimestamp: 2026-12-26T07:21:09Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: notifier-00002-deployment-5f9b8bcc44-c7w5h
    uid: 78357e27-273e-46ba-b847-e49ad9f8cce2
  kind: Event
  lastTimestamp: 2026-12-26T07:21:51Z
  message: Back-off restarting failed container user-container in pod notifier-00002-deployment-5f9b8bcc44-c7w5h_search-774(78357e27-273e-46ba-b847-e49ad9f8cce2)
  metadata:
    creationTimestamp: 2026-12-26T07:21:09Z
    name: notifier-00002-deployment-5f9b8bcc44-c7w5h.18f4bcbc86ceab77
    namespace: search-774
    resourceVersion: '6337'
  reason: BackOff
  type: Warning
- apiVersion: v1
  count: 11
  firstTimestamp: 2026-12-26T07:21:09Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{queue-proxy}
    kind: Pod
    name: notifier-00002-deployment-5f9b8bcc44-c7w5h
    uid: 78357e27-273e-46ba-b847-e49ad9f8cce2
  kind: Event
  lastTimestamp: 2026-12-26T07:21:52Z
  message: 'Readiness probe failed: Get "http://10.244.0.36:8012/": context deadline exceeded (Client.Timeout exceeded while awaiting headers)'
  metadata:
    creationTimestamp: 2026-12-26T07:21:09Z
    name: notifier-00002-deployment-5f9b8bcc44-c7w5h.18f4bcbc891e6214
    namespace: search-774
    resourceVersion: '6494'
  reason: Unhealthy
  type: Warning
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T07:21:07Z
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: notifier-00002-deployment-5f9b8bcc44
    uid: c1d09177-7485-4a8b-a5a5-6c59a465cb66
  kind: Event
  lastTimestamp: 2026-12-26T07:21:07Z
  message: 'Created pod: notifier-00002-deployment-5f9b8bcc44-c7w5h'
  metadata:
    creationTimestamp: 2026-12-26T07:21:07Z
    name: notifier-00002-deployment-5f9b8bcc44.18f4bcbc17cbb62b
    namespace: search-774
    resourceVersion: '5885'
  reason: SuccessfulCreate
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T07:21:07Z
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: notifier-00002-deployment
    uid: ff076640-bf0d-400b-81ff-210022e5b58c
  kind: Event
  lastTimestamp: 2026-12-26T07:21:07Z
  message: Scaled up replica set notifier-00002-deployment-5f9b8bcc44 from 0 to 1
  metadata:
    creationTimestamp: 2026-12-26T07:21:07Z
    name: notifier-00002-deployment.18f4bcbc17694d08
    namespace: search-774
    resourceVersion: '5882'
  reason: ScalingReplicaSet
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T07:21:05Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Service
    name: notifier
    uid: ee2135b2-c863-42b2-b145-de25a534d6c8
  kind: Event
  lastTimestamp: 2026-12-26T07:21:05Z
  message: Created Configuration "notifier"
  metadata:
    creationTimestamp: 2026-12-26T07:21:05Z
    name: notifier.18f4bcbb9535cfeb
    namespace: search-774
    resourceVersion: '5775'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T07:21:05Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Service
    name: notifier
    uid: ee2135b2-c863-42b2-b145-de25a534d6c8
  kind: Event
  lastTimestamp: 2026-12-26T07:21:05Z
  message: Created Route "notifier"
  metadata:
    creationTimestamp: 2026-12-26T07:21:05Z
    name: notifier.18f4bcbb95c72967
    namespace: search-774
    resourceVersion: '5779'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T07:21:05Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Configuration
    name: notifier
    uid: a54a9dad-4673-4296-981b-f6474d6a9b31
  kind: Event
  lastTimestamp: 2026-12-26T07:21:05Z
  message: Created Revision "notifier-00001"
  metadata:
    creationTimestamp: 2026-12-26T07:21:05Z
    name: notifier.18f4bcbb962827cf
    namespace: search-774
    resourceVersion: '5782'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T07:21:05Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Route
    name: notifier
    uid: 0c9803bc-a037-4160-847e-83d9b44d5365
  kind: Event
  lastTimestamp: 2026-12-26T07:21:05Z
  message: Updated "notifier" finalizers
  metadata:
    creationTimestamp: 2026-12-26T07:21:05Z
    name: notifier.18f4bcbb963a6f5e
    namespace: search-774
    resourceVersion: '5781'
  reason: FinalizerUpdate
  type: Normal
- apiVersion: v1
  count: 2
  firstTimestamp: 2026-12-26T07:21:06Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Configuration
    name: notifier
    uid: a54a9dad-4673-4296-981b-f6474d6a9b31
  kind: Event
  lastTimestamp: 2026-12-26T07:21:06Z
  message: Configuration becomes ready
  metadata:
    creationTimestamp: 2026-12-26T07:21:06Z
    name: notifier.18f4bcbbd7aa7604
    namespace: search-774
    resourceVersion: '5851'
  reason: ConfigurationReady
  type: Normal
- apiVersion: v1
  count: 2
  firstTimestamp: 2026-12-26T07:21:06Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Configuration
    name: notifier
    uid: a54a9dad-4673-4296-981b-f6474d6a9b31
  kind: Event
  lastTimestamp: 2026-12-26T07:21:06Z
  message: LatestReadyRevisionName updated to "notifier-00001"
  metadata:
    creationTimestamp: 2026-12-26T07:21:06Z
    name: notifier.18f4bcbbd7aa9fa4
    namespace: search-774
    resourceVersion: '5855'
  reason: LatestReadyUpdate
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T07:21:06Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Route
    name: notifier
    uid: 0c9803bc-a037-4160-847e-83d9b44d5365
  kind: Event
  lastTimestamp: 2026-12-26T07:21:06Z
  message: Created placeholder service "notifier"
  metadata:
    creationTimestamp: 2026-12-26T07:21:06Z
    name: notifier.18f4bcbbd90eb47d
    namespace: search-774
    resourceVersion: '5854'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T07:21:06Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Route
    name: notifier
    uid: 0c9803bc-a037-4160-847e-83d9b44d5365
  kind: Event
  lastTimestamp: 2026-12-26T07:21:06Z
  message: Created Ingress "notifier"
  metadata:
    creationTimestamp: 2026-12-26T07:21:06Z
    name: notifier.18f4bcbbd985ef07
    namespace: search-774
    resourceVersion: '5857'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T07:21:06Z
  involvedObject:
    apiVersion: networking.internal.knative.dev/v1alpha1
    kind: Ingress
    name: notifier
    uid: 1b32994e-6dc8-41e3-8bb6-ba10641820d2
  kind: Event
  lastTimestamp: 2026-12-26T07:21:06Z
  message: Updated "notifier" finalizers
  metadata:
    creationTimestamp: 2026-12-26T07:21:06Z
    name: notifier.18f4bcbbda0df448
    namespace: search-774
    resourceVersion: '5860'
  reason: FinalizerUpdate
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-26T07:21:07Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Configuration
    name: notifier
    uid: a54a9dad-4673-4296-981b-f6474d6a9b31
  kind: Event
  lastTimestamp: 2026-12-26T07:21:07Z
  message: Created Revision "notifier-00002"
  metadata:
    creationTimestamp: 2026-12-26T07:21:07Z
    name: notifier.18f4bcbc15f4b9f4
    namespace: search-774
    resourceVersion: '5874'
  reason: Created
  type: Normal
- apiVersion: v1
  kind: ConfigMap
  metadata:
    creationTimestamp: 2026-12-26T06:51:27Z
    name: kube-root-ca.crt
    namespace: search-444
    resourceVersion: '2199'
    uid: f6b99232-4407-4b11-938c-800dd2c128ca
- apiVersion: v1
  kind: ConfigMap
  metadata:
    creationTimestamp: 2026-12-26T06:51:30Z
    name: settings
    namespace: search-444
    resourceVersion: '2215'
    uid: 7dd9df54-d0fc-4d3e-a7ab-f40a69f6ecaa
- apiVersion: v1
  kind: ConfigMap
  metadata:
    creationTimestamp: 2026-12-26T07:21:04Z
    name: kube-root-ca.crt
    namespace: search-774
    resourceVersion: '5768'
    uid: f2ccaf20-1762-4e06-8344-ec7411d1e3e1
- apiVersion: v1
  kind: ConfigMap
  metadata:
    creationTimestamp: 2026-12-26T07:21:04Z
    name: settings
    namespace: search-774
    resourceVersion: '5772'
    uid: 70ff8104-c611-4962-9121-f759dc2e8887
- apiVersion: kdiag/v1
  kind: Capture
  metadata:
    creationTimestamp: 2026-12-26T08:00:00Z
    name: redacted
  takenAt: 2026-12-26T08:00:00Z
kind: List
