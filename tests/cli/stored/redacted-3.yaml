apiVersion: v1
items:
- apiVersion: serving.kserve.io/v1beta1
  kind: InferenceService
  metadata:
    annotations:
      serving.kserve.io/deploymentMode: Knative
    creationTimestamp: 2026-12-31T13:52:54Z
    generation: 1
    managedFields:
    - manager: manager
      time: 2026-12-31T13:52:54Z
    name: importer
    namespace: auth-416
    resourceVersion: '12145'
    uid: 1f0c492d-9b86-4c25-afc3-5c7edc68292f
  spec:
    predictor:
      model:
        modelFormat:
          name: sklearn
        storageUri: http://store.models.svc.cluster.local/model.joblib
  status:
    components:
      predictor:
        latestCreatedRevision: importer-predictor-00001
    conditions:
    - lastTransitionTime: 2026-12-31T13:52:54Z
      reason: Predictor ingress not created
      status: Unknown
      type: IngressReady
    - lastTransitionTime: 2026-12-31T13:52:54Z
      reason: PredictorConfigurationReady not ready
      status: Unknown
      type: LatestDeploymentReady
    - lastTransitionTime: 2026-12-31T13:52:55Z
      status: Unknown
      type: PredictorConfigurationReady
    - lastTransitionTime: 2026-12-31T13:52:55Z
      message: Configuration "importer-predictor" is waiting for a Revision to become ready.
      reason: RevisionMissing
      status: Unknown
      type: PredictorReady
    - lastTransitionTime: 2026-12-31T13:52:55Z
      message: Configuration "importer-predictor" is waiting for a Revision to become ready.
      reason: RevisionMissing
      status: Unknown
      type: PredictorRouteReady
    - lastTransitionTime: 2026-12-31T13:53:49Z
      reason: Predictor ingress not created
      status: Unknown
      type: Ready
    - lastTransitionTime: 2026-12-31T13:52:54Z
      reason: PredictorRouteReady not ready
      status: Unknown
      type: RoutesReady
    - lastTransitionTime: 2026-12-31T13:52:54Z
      status: 'False'
      type: Stopped
    deploymentMode: Knative
    modelStatus:
      lastFailureInfo:
        exitCode: 1
        message: |
          2026-12-31 10:33:02.995 1 storage.initializer INFO [initializer:<module>():17] Initializing, args: (src_uri, dest_path): [('http://store.models.svc.cluster.local/model.joblib', '/mnt/models')]
          2026-12-31 10:33:02.998 1 storage.initializer INFO [kserve_storage.py:download():168] Copying contents of http://store.models.svc.cluster.local/model.joblib to local
          2026-12-31 10:33:03.017 1 storage.initializer ERROR [initializer:<module>():28] Storage initialization failed: HTTP request to 'http://store.models.svc.cluster.local/model.joblib' failed with status code 502.
        reason: ModelLoadFailed
      transitionStatus: BlockedByFailedLoad
- apiVersion: serving.knative.dev/v1
  kind: Service
  metadata:
    creationTimestamp: 2026-12-31T13:52:54Z
    generation: 1
    labels:
      component: predictor
      serving.kserve.io/inferenceservice: importer
    managedFields:
    - manager: manager
      time: 2026-12-31T13:52:54Z
    name: importer-predictor
    namespace: auth-416
    ownerReferences:
    - apiVersion: serving.kserve.io/v1beta1
      controller: true
      kind: InferenceService
      name: importer
      uid: 1f0c492d-9b86-4c25-afc3-5c7edc68292f
    resourceVersion: '11678'
    uid: 08a85c9a-3f72-4a53-b7ea-a1b10cc7bbca
  spec:
    template:
      metadata:
        annotations:
          autoscaling.knative.dev/class: kpa.autoscaling.knative.dev
          autoscaling.knative.dev/min-scale: '1'
          internal.serving.kserve.io/storage-initializer-sourceuri: http://store.models.svc.cluster.local/model.joblib
          serving.kserve.io/deploymentMode: Knative
        labels:
          component: predictor
          serving.kserve.io/inferenceservice: importer
      spec:
        containers:
        - image: registry.example.com/kserve/python:v0.20.0
          name: kserve-container
          readinessProbe:
            tcpSocket:
              port: '0'
          resources:
            limits:
              cpu: '1'
              memory: 1Gi
            requests:
              cpu: 20m
              memory: 128Mi
          securityContext:
            runAsNonRoot: true
        timeoutSeconds: 300
    traffic:
    - latestRevision: true
      percent: 100
  status:
    conditions:
    - lastTransitionTime: 2026-12-31T13:52:54Z
      status: Unknown
      type: ConfigurationsReady
    - lastTransitionTime: 2026-12-31T13:52:54Z
      message: Configuration "importer-predictor" is waiting for a Revision to become ready.
      reason: RevisionMissing
      status: Unknown
      type: Ready
    - lastTransitionTime: 2026-12-31T13:52:54Z
      message: Configuration "importer-predictor" is waiting for a Revision to become ready.
      reason: RevisionMissing
      status: Unknown
      type: RoutesReady
    latestCreatedRevisionName: importer-predictor-00001
    observedGeneration: 1
    url: http://importer-predictor.auth-416.example.com
- apiVersion: serving.knative.dev/v1
  kind: Configuration
  metadata:
    creationTimestamp: 2026-12-31T13:52:54Z
    generation: 1
    labels:
      component: predictor
      serving.knative.dev/service: importer-predictor
      serving.kserve.io/inferenceservice: importer
    name: importer-predictor
    namespace: auth-416
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Service
      name: importer-predictor
      uid: 08a85c9a-3f72-4a53-b7ea-a1b10cc7bbca
    resourceVersion: '11664'
    uid: 1ef4fcda-8d7a-4860-8f8b-756f38a7d030
  spec:
    template:
      metadata:
        annotations:
          autoscaling.knative.dev/class: kpa.autoscaling.knative.dev
          autoscaling.knative.dev/min-scale: '1'
          internal.serving.kserve.io/storage-initializer-sourceuri: http://store.models.svc.cluster.local/model.joblib
          serving.kserve.io/deploymentMode: Knative
        labels:
          component: predictor
          serving.kserve.io/inferenceservice: importer
      spec:
        containers:
        - image: registry.example.com/kserve/python:v0.20.0
          name: kserve-container
          readinessProbe:
            tcpSocket:
              port: '0'
          resources:
            limits:
              cpu: '1'
              memory: 1Gi
            requests:
              cpu: 20m
              memory: 128Mi
          securityContext:
            runAsNonRoot: true
        timeoutSeconds: 300
  status:
    conditions:
    - lastTransitionTime: 2026-12-31T13:52:54Z
      status: Unknown
      type: Ready
    latestCreatedRevisionName: importer-predictor-00001
    observedGeneration: 1
- apiVersion: serving.knative.dev/v1
  kind: Route
  metadata:
    creationTimestamp: 2026-12-31T13:52:54Z
    generation: 1
    labels:
      component: predictor
      serving.knative.dev/service: importer-predictor
      serving.kserve.io/inferenceservice: importer
    name: importer-predictor
    namespace: auth-416
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Service
      name: importer-predictor
      uid: 08a85c9a-3f72-4a53-b7ea-a1b10cc7bbca
    resourceVersion: '11674'
    uid: fe190a91-7965-4ae1-9a05-ddb2f4e8f5ae
  spec:
    traffic:
    - configurationName: importer-predictor
      latestRevision: true
      percent: 100
  status:
    conditions:
    - lastTransitionTime: 2026-12-31T13:52:54Z
      message: Configuration "importer-predictor" is waiting for a Revision to become ready.
      reason: RevisionMissing
      status: Unknown
      type: AllTrafficAssigned
    - lastTransitionTime: 2026-12-31T13:52:54Z
      status: Unknown
      type: CertificateProvisioned
    - lastTransitionTime: 2026-12-31T13:52:54Z
      message: Ingress has not yet been reconciled.
      reason: IngressNotConfigured
      status: Unknown
      type: IngressReady
    - lastTransitionTime: 2026-12-31T13:52:54Z
      message: Configuration "importer-predictor" is waiting for a Revision to become ready.
      reason: RevisionMissing
      status: Unknown
      type: Ready
    observedGeneration: 1
    url: http://importer-predictor.auth-416.example.com
- apiVersion: serving.knative.dev/v1
  kind: Revision
  metadata:
    annotations:
      autoscaling.knative.dev/class: kpa.autoscaling.knative.dev
      autoscaling.knative.dev/min-scale: '1'
      internal.serving.kserve.io/storage-initializer-sourceuri: http://store.models.svc.cluster.local/model.joblib
      serving.knative.dev/routingStateModified: 2026-12-31T13:52:54Z
      serving.kserve.io/deploymentMode: Knative
    creationTimestamp: 2026-12-31T13:52:54Z
    generation: 1
    labels:
      component: predictor
      serving.knative.dev/configuration: importer-predictor
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/routingState: active
      serving.knative.dev/service: importer-predictor
      serving.kserve.io/inferenceservice: importer
    name: importer-predictor-00001
    namespace: auth-416
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Configuration
      name: importer-predictor
      uid: 1ef4fcda-8d7a-4860-8f8b-756f38a7d030
    resourceVersion: '11718'
    uid: aeb2eaa8-b95e-4842-9c59-fdeab2ebba22
  spec:
    containers:
    - args: hidden-3
      command: hidden-2
      env:
      - name: INFERENCE_SERVICE_NAME
        value: hidden-1
      image: registry.example.com/kserve/python:v0.20.0
      name: kserve-container
      readinessProbe:
        tcpSocket:
          port: '0'
      resources:
        limits:
          cpu: '1'
          memory: 1Gi
        requests:
          cpu: 20m
          memory: 128Mi
      securityContext:
        runAsNonRoot: true
    timeoutSeconds: 300
  status:
    actualReplicas: 0
    conditions:
    - lastTransitionTime: 2026-12-31T13:52:55Z
      message: Requests to the target are being buffered as resources are provisioned.
      reason: Queued
      status: Unknown
      type: Active
    - lastTransitionTime: 2026-12-31T13:52:54Z
      reason: Deploying
      status: Unknown
      type: ContainerHealthy
    - lastTransitionTime: 2026-12-31T13:52:54Z
      reason: Deploying
      status: Unknown
      type: Ready
    - lastTransitionTime: 2026-12-31T13:52:54Z
      reason: Deploying
      status: Unknown
      type: ResourcesAvailable
    containerStatuses:
    - imageDigest: registry.example.com/kserve/python@sha256:9411fb8b41aa921575d65d7e061fe4410c9611c81fb0cbe00797bde900a4483e
      name: kserve-container
    desiredReplicas: 1
    observedGeneration: 1
- apiVersion: autoscaling.internal.knative.dev/v1alpha1
  kind: PodAutoscaler
  metadata:
    annotations:
      autoscaling.knative.dev/class: kpa.autoscaling.knative.dev
      autoscaling.knative.dev/metric: concurrency
      autoscaling.knative.dev/min-scale: '1'
      internal.serving.kserve.io/storage-initializer-sourceuri: http://store.models.svc.cluster.local/model.joblib
      serving.kserve.io/deploymentMode: Knative
    creationTimestamp: 2026-12-31T13:52:54Z
    generation: 1
    labels:
      app: importer-predictor-00001
      component: predictor
      serving.knative.dev/configuration: importer-predictor
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/revision: importer-predictor-00001
      serving.knative.dev/revisionUID: aeb2eaa8-b95e-4842-9c59-fdeab2ebba22
      serving.knative.dev/service: importer-predictor
      serving.kserve.io/inferenceservice: importer
    name: importer-predictor-00001
    namespace: auth-416
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Revision
      name: importer-predictor-00001
      uid: aeb2eaa8-b95e-4842-9c59-fdeab2ebba22
    resourceVersion: '11714'
    uid: ea8653c8-cf8e-45f6-864f-3bb3372d45bb
  spec:
    reachability: Reachable
  status:
    actualScale: 0
    conditions:
    - lastTransitionTime: 2026-12-31T13:52:54Z
      message: Requests to the target are being buffered as resources are provisioned.
      reason: Queued
      status: Unknown
      type: Active
    - lastTransitionTime: 2026-12-31T13:52:54Z
      message: Requests to the target are being buffered as resources are provisioned.
      reason: Queued
      status: Unknown
      type: Ready
    - lastTransitionTime: 2026-12-31T13:52:55Z
      message: K8s Service is not ready
      reason: NotReady
      status: Unknown
      type: SKSReady
    - lastTransitionTime: 2026-12-31T13:52:54Z
      status: Unknown
      type: ScaleTargetInitialized
    desiredScale: 1
    observedGeneration: 1
    serviceName: importer-predictor-00001
- apiVersion: networking.internal.knative.dev/v1alpha1
  kind: ServerlessService
  metadata:
    annotations:
      autoscaling.knative.dev/class: kpa.autoscaling.knative.dev
      autoscaling.knative.dev/min-scale: '1'
      internal.serving.kserve.io/storage-initializer-sourceuri: http://store.models.svc.cluster.local/model.joblib
      serving.kserve.io/deploymentMode: Knative
    creationTimestamp: 2026-12-31T13:52:54Z
    generation: 2
    labels:
      app: importer-predictor-00001
      component: predictor
      serving.knative.dev/configuration: importer-predictor
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/revision: importer-predictor-00001
      serving.knative.dev/revisionUID: aeb2eaa8-b95e-4842-9c59-fdeab2ebba22
      serving.knative.dev/service: importer-predictor
      serving.kserve.io/inferenceservice: importer
    name: importer-predictor-00001
    namespace: auth-416
    ownerReferences:
    - apiVersion: autoscaling.internal.knative.dev/v1alpha1
      controller: true
      kind: PodAutoscaler
      name: importer-predictor-00001
      uid: ea8653c8-cf8e-45f6-864f-3bb3372d45bb
    resourceVersion: '11715'
    uid: 0c2b070d-ee2a-44a5-a6b7-6023dfd46148
  spec:
    mode: Proxy
  status:
    conditions:
    - lastTransitionTime: 2026-12-31T13:52:55Z
      message: Revision is backed by Activator
      reason: ActivatorEndpointsPopulated
      status: 'True'
      type: ActivatorEndpointsPopulated
    - lastTransitionTime: 2026-12-31T13:52:55Z
      message: K8s Service is not ready
      reason: NoHealthyBackends
      status: Unknown
      type: EndpointsPopulated
    - lastTransitionTime: 2026-12-31T13:52:55Z
      message: K8s Service is not ready
      reason: NoHealthyBackends
      status: Unknown
      type: Ready
    observedGeneration: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      internal.serving.kserve.io/storage-initializer-sourceuri: http://store.models.svc.cluster.local/model.joblib
      serving.kserve.io/deploymentMode: Knative
    creationTimestamp: 2026-12-31T13:52:54Z
    generation: 1
    labels:
      app: importer-predictor-00001
      component: predictor
      serving.knative.dev/configuration: importer-predictor
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/deployment-hash: 96g1sa
      serving.knative.dev/revision: importer-predictor-00001
      serving.knative.dev/revisionUID: aeb2eaa8-b95e-4842-9c59-fdeab2ebba22
      serving.knative.dev/service: importer-predictor
      serving.kserve.io/inferenceservice: importer
    managedFields:
    - manager: server
      time: 2026-12-31T13:52:54Z
    name: importer-predictor-00001-deployment
    namespace: auth-416
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Revision
      name: importer-predictor-00001
      uid: aeb2eaa8-b95e-4842-9c59-fdeab2ebba22
    resourceVersion: '11707'
    uid: b7bc58e9-e2c7-4af9-9a04-d4ad176f90e0
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 0
    template:
      metadata:
        labels:
          app: importer-predictor-00001
          component: predictor
          serving.knative.dev/configuration: importer-predictor
          serving.knative.dev/configurationGeneration: '1'
          serving.knative.dev/revision: importer-predictor-00001
          serving.knative.dev/revisionUID: aeb2eaa8-b95e-4842-9c59-fdeab2ebba22
          serving.knative.dev/service: importer-predictor
          serving.kserve.io/inferenceservice: importer
      spec:
        affinity:
          podAntiAffinity: {}
        containers:
        - image: registry.example.com/kserve/python@sha256:9411fb8b41aa921575d65d7e061fe4410c9611c81fb0cbe00797bde900a4483e
          imagePullPolicy: IfNotPresent
          name: kserve-container
          ports:
          - containerPort: 8080
            name: user-port
          resources:
            limits:
              cpu: '1'
              memory: 1Gi
            requests:
              cpu: 20m
              memory: 128Mi
          securityContext:
            runAsNonRoot: true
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
            name: http-autometric
          - containerPort: 9091
            name: http-usermetric
          - containerPort: 8012
            name: queue-port
          - containerPort: 8112
            name: https-port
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
    - lastTransitionTime: 2026-12-31T13:52:54Z
      lastUpdateTime: 2026-12-31T13:52:54Z
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: 'False'
      type: Available
    - lastTransitionTime: 2026-12-31T13:52:54Z
      lastUpdateTime: 2026-12-31T13:52:55Z
      message: ReplicaSet "importer-predictor-00001-deployment-5c66d7fdf9" is progressing.
      reason: ReplicaSetUpdated
      status: 'True'
      type: Progressing
    observedGeneration: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    creationTimestamp: 2026-12-31T13:30:08Z
    generation: 1
    labels:
      app: istio-ingressgateway
      app.kubernetes.io/name: istio-ingressgateway
      app.kubernetes.io/part-of: istio
      app.kubernetes.io/version: 1.29.2
      istio: ingressgateway
      istio.io/dataplane-mode: none
      istio.io/rev: default
    managedFields:
    - manager: kubectl
      time: 2026-12-31T13:30:08Z
    name: istio-ingressgateway
    namespace: istio-system
    resourceVersion: '808'
    uid: 8cdb4759-4a15-457f-8c1b-9590080bb0dc
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    template:
      metadata:
        labels:
          app: istio-ingressgateway
          app.kubernetes.io/name: istio-ingressgateway
          app.kubernetes.io/part-of: istio
          app.kubernetes.io/version: 1.29.2
          istio: ingressgateway
          istio.io/dataplane-mode: none
          istio.io/rev: default
          sidecar.istio.io/inject: 'false'
      spec:
        affinity:
          nodeAffinity: hidden
        containers:
        - image: registry.example.com/istio/proxyv2:1.29.2
          imagePullPolicy: IfNotPresent
          name: istio-proxy
          ports:
          - containerPort: 15021
          - containerPort: 8080
          - containerPort: 8443
          - containerPort: 15090
            name: http-envoy-prom
          readinessProbe:
            failureThreshold: 30
            httpGet:
              path: /healthz/ready
              port: '15021'
            initialDelaySeconds: 1
            periodSeconds: 2
            timeoutSeconds: 1
          resources:
            limits:
              cpu: '2'
              memory: 1Gi
            requests:
              cpu: 30m
              memory: 128Mi
          securityContext:
            readOnlyRootFilesystem: true
        securityContext:
          runAsNonRoot: true
          runAsUser: 1337
        serviceAccountName: istio-ingressgateway-service-account
        volumes:
        - emptyDir: {}
          name: workload-socket
        - emptyDir: {}
          name: credential-socket
        - emptyDir: {}
          name: workload-certs
        - configMap:
            name: istio-ca-root-cert
          name: istiod-ca-cert
        - name: podinfo
        - emptyDir: {}
          name: istio-envoy
        - emptyDir: {}
          name: istio-data
        - name: istio-token
          projected:
            sources:
            - {}
        - configMap:
            name: istio
            optional: true
          name: config-volume
        - name: ingressgateway-certs
          secret:
            name: istio-ingressgateway-certs
            optional: true
        - name: ingressgateway-ca-certs
          secret:
            name: istio-ingressgateway-ca-certs
            optional: true
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: 2026-12-31T13:30:27Z
      lastUpdateTime: 2026-12-31T13:30:27Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-31T13:30:08Z
      lastUpdateTime: 2026-12-31T13:30:27Z
      message: ReplicaSet "istio-ingressgateway-79c5d6f485" has successfully progressed.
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
    creationTimestamp: 2026-12-31T13:30:08Z
    generation: 3
    labels:
      app: istiod
      app.kubernetes.io/name: istiod
      app.kubernetes.io/part-of: istio
      app.kubernetes.io/version: 1.29.2
      istio: pilot
      istio.io/rev: default
    managedFields:
    - manager: kubectl
      time: 2026-12-31T13:30:08Z
    name: istiod
    namespace: istio-system
    resourceVersion: '9154'
    uid: b30f1730-852b-4346-896c-aa1cf3e6e56b
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    template:
      metadata:
        labels:
          app: istiod
          app.kubernetes.io/name: istiod
          app.kubernetes.io/part-of: istio
          app.kubernetes.io/version: 1.29.2
          istio: pilot
          istio.io/dataplane-mode: none
          istio.io/rev: default
          sidecar.istio.io/inject: 'false'
      spec:
        containers:
        - image: registry.example.com/istio/pilot:1.29.2
          imagePullPolicy: IfNotPresent
          name: discovery
          ports:
          - containerPort: 8080
            name: http-debug
          - containerPort: 15010
            name: grpc-xds
          - containerPort: 15012
            name: tls-xds
          - containerPort: 15017
            name: https-webhooks
          - containerPort: 15014
            name: http-monitoring
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /ready
              port: '8080'
            initialDelaySeconds: 1
            periodSeconds: 3
            timeoutSeconds: 5
          resources:
            requests:
              cpu: 30m
              memory: 128Mi
          securityContext:
            readOnlyRootFilesystem: true
            runAsNonRoot: true
        serviceAccountName: istiod
        tolerations: hidden
        volumes:
        - emptyDir: {}
          name: local-certs
        - name: istio-token
          projected:
            sources:
            - {}
        - name: cacerts
          secret:
            name: cacerts
            optional: true
        - name: istio-kubeconfig
          secret:
            name: istio-kubeconfig
            optional: true
        - name: istio-csr-dns-cert
          secret:
            name: istiod-tls
            optional: true
        - configMap:
            name: istio-ca-root-cert
            optional: true
          name: istio-csr-ca-configmap
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: 2026-12-31T13:30:08Z
      lastUpdateTime: 2026-12-31T13:30:18Z
      message: ReplicaSet "istiod-758d54c4b7" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: 'True'
      type: Progressing
    - lastTransitionTime: 2026-12-31T13:47:36Z
      lastUpdateTime: 2026-12-31T13:47:36Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    observedGeneration: 3
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    creationTimestamp: 2026-12-31T13:29:17Z
    generation: 1
    labels:
      app.kubernetes.io/component: activator
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    managedFields:
    - manager: kubectl-create
      time: 2026-12-31T13:29:17Z
    name: activator
    namespace: knative-serving
    resourceVersion: '526'
    uid: ea2e57d9-2deb-4d95-ad22-1bef38bea29b
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    template:
      metadata:
        labels:
          app: activator
          app.kubernetes.io/component: activator
          app.kubernetes.io/name: knative-serving
          app.kubernetes.io/version: 1.23.0
      spec:
        affinity:
          podAntiAffinity: {}
        containers:
        - image: registry.example.com/knative/activator:v1.23.0
          imagePullPolicy: IfNotPresent
          livenessProbe:
            failureThreshold: 12
            httpGet:
              path: /
              port: '8012'
            initialDelaySeconds: 15
            periodSeconds: 10
            timeoutSeconds: 1
          name: activator
          ports:
          - containerPort: 9090
            name: metrics
          - containerPort: 8008
            name: profiling
          - containerPort: 8012
            name: http1
          - containerPort: 8013
            name: h2c
          readinessProbe:
            failureThreshold: 5
            httpGet:
              path: /
              port: '8012'
            periodSeconds: 5
            timeoutSeconds: 1
          resources:
            limits:
              cpu: '1'
              memory: 600Mi
            requests:
              cpu: 30m
              memory: 60Mi
          securityContext:
            readOnlyRootFilesystem: true
            runAsNonRoot: true
            seccompProfile: {}
        serviceAccountName: activator
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: 2026-12-31T13:29:37Z
      lastUpdateTime: 2026-12-31T13:29:37Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-31T13:29:17Z
      lastUpdateTime: 2026-12-31T13:29:37Z
      message: ReplicaSet "activator-f5f4f4b6" has successfully progressed.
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
    creationTimestamp: 2026-12-31T13:29:17Z
    generation: 1
    labels:
      app.kubernetes.io/component: autoscaler
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    managedFields:
    - manager: kubectl-create
      time: 2026-12-31T13:29:17Z
    name: autoscaler
    namespace: knative-serving
    resourceVersion: '491'
    uid: e5a4ac4b-a05c-496d-9ff4-5050f2e3ead0
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    template:
      metadata:
        labels:
          app: autoscaler
          app.kubernetes.io/component: autoscaler
          app.kubernetes.io/name: knative-serving
          app.kubernetes.io/version: 1.23.0
      spec:
        affinity:
          podAntiAffinity: {}
        containers:
        - image: registry.example.com/knative/autoscaler:v1.23.0
          imagePullPolicy: IfNotPresent
          livenessProbe:
            failureThreshold: 6
            httpGet:
              path: /
              port: '8080'
            periodSeconds: 10
            timeoutSeconds: 1
          name: autoscaler
          ports:
          - containerPort: 9090
            name: metrics
          - containerPort: 8008
            name: profiling
          - containerPort: 8080
            name: websocket
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: '8080'
            periodSeconds: 10
            timeoutSeconds: 1
          resources:
            limits:
              cpu: '1'
              memory: 1000Mi
            requests:
              cpu: 30m
              memory: 100Mi
          securityContext:
            readOnlyRootFilesystem: true
            runAsNonRoot: true
            seccompProfile: {}
        serviceAccountName: controller
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: 2026-12-31T13:29:31Z
      lastUpdateTime: 2026-12-31T13:29:31Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-31T13:29:17Z
      lastUpdateTime: 2026-12-31T13:29:31Z
      message: ReplicaSet "autoscaler-74dd9d9f77" has successfully progressed.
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
    creationTimestamp: 2026-12-31T13:29:17Z
    generation: 1
    labels:
      app.kubernetes.io/component: autoscaler-hpa
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    managedFields:
    - manager: kubectl-create
      time: 2026-12-31T13:29:17Z
    name: autoscaler-hpa
    namespace: knative-serving
    resourceVersion: '486'
    uid: 4d87dc2d-423c-4368-8dff-34f6599faf0d
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    template:
      metadata:
        labels:
          app: autoscaler-hpa
          app.kubernetes.io/component: autoscaler-hpa
          app.kubernetes.io/name: knative-serving
          app.kubernetes.io/version: 1.23.0
      spec:
        affinity:
          podAntiAffinity: {}
        containers:
        - image: registry.example.com/knative/autoscaler-hpa:v1.23.0
          imagePullPolicy: IfNotPresent
          livenessProbe:
            failureThreshold: 5
            httpGet:
              path: /health
              port: probes
            periodSeconds: 5
            timeoutSeconds: 1
          name: autoscaler-hpa
          ports:
          - containerPort: 9090
            name: metrics
          - containerPort: 8008
            name: profiling
          - containerPort: 8080
            name: probes
          readinessProbe:
            failureThreshold: 5
            httpGet:
              path: /readiness
              port: probes
            periodSeconds: 5
            timeoutSeconds: 1
          resources:
            limits:
              cpu: 300m
              memory: 400Mi
            requests:
              cpu: 30m
              memory: 40Mi
          securityContext:
            readOnlyRootFilesystem: true
            runAsNonRoot: true
            seccompProfile: {}
        serviceAccountName: controller
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: 2026-12-31T13:29:31Z
      lastUpdateTime: 2026-12-31T13:29:31Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-31T13:29:17Z
      lastUpdateTime: 2026-12-31T13:29:31Z
      message: ReplicaSet "autoscaler-hpa-7457bc695d" has successfully progressed.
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
    creationTimestamp: 2026-12-31T13:29:17Z
    generation: 1
    labels:
      app.kubernetes.io/component: controller
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    managedFields:
    - manager: kubectl-create
      time: 2026-12-31T13:29:17Z
    name: controller
    namespace: knative-serving
    resourceVersion: '518'
    uid: cfce097b-9373-4261-b145-a4e45a586313
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    template:
      metadata:
        labels:
          app: controller
          app.kubernetes.io/component: controller
          app.kubernetes.io/name: knative-serving
          app.kubernetes.io/version: 1.23.0
      spec:
        affinity:
          podAntiAffinity: {}
        containers:
        - image: registry.example.com/knative/controller:v1.23.0
          imagePullPolicy: IfNotPresent
          livenessProbe:
            failureThreshold: 6
            httpGet:
              path: /health
              port: probes
            periodSeconds: 5
            timeoutSeconds: 1
          name: controller
          ports:
          - containerPort: 9090
            name: metrics
          - containerPort: 8008
            name: profiling
          - containerPort: 8080
            name: probes
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /readiness
              port: probes
            periodSeconds: 5
            timeoutSeconds: 1
          resources:
            limits:
              cpu: '1'
              memory: 1000Mi
            requests:
              cpu: 30m
              memory: 100Mi
          securityContext:
            readOnlyRootFilesystem: true
            runAsNonRoot: true
            seccompProfile: {}
        serviceAccountName: controller
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: 2026-12-31T13:29:32Z
      lastUpdateTime: 2026-12-31T13:29:32Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-31T13:29:17Z
      lastUpdateTime: 2026-12-31T13:29:32Z
      message: ReplicaSet "controller-75dbdd6578" has successfully progressed.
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
    creationTimestamp: 2026-12-31T13:30:23Z
    generation: 1
    labels:
      app.kubernetes.io/component: net-istio
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.22.0
      networking.knative.dev/ingress-provider: istio
    managedFields:
    - manager: kubectl
      time: 2026-12-31T13:30:23Z
    name: net-istio-controller
    namespace: knative-serving
    resourceVersion: '823'
    uid: 0f12be7f-97d2-4d82-9eda-47687ef0ed96
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    template:
      metadata:
        labels:
          app: net-istio-controller
          app.kubernetes.io/component: net-istio
          app.kubernetes.io/name: knative-serving
          app.kubernetes.io/version: 1.22.0
          sidecar.istio.io/inject: 'false'
      spec:
        containers:
        - image: registry.example.com/knative/net-istio:v1.22.0
          imagePullPolicy: IfNotPresent
          livenessProbe:
            failureThreshold: 6
            httpGet:
              path: /health
              port: probes
            periodSeconds: 5
            timeoutSeconds: 1
          name: controller
          ports:
          - containerPort: 9090
            name: metrics
          - containerPort: 8008
            name: profiling
          - containerPort: 8080
            name: probes
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /readiness
              port: probes
            periodSeconds: 5
            timeoutSeconds: 1
          resources:
            limits:
              cpu: 300m
              memory: 400Mi
            requests:
              cpu: 30m
              memory: 128Mi
          securityContext:
            readOnlyRootFilesystem: true
            runAsNonRoot: true
            seccompProfile: {}
        serviceAccountName: controller
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: 2026-12-31T13:30:29Z
      lastUpdateTime: 2026-12-31T13:30:29Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-31T13:30:23Z
      lastUpdateTime: 2026-12-31T13:30:29Z
      message: ReplicaSet "net-istio-controller-576cf6f56" has successfully progressed.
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
    creationTimestamp: 2026-12-31T13:29:17Z
    generation: 1
    labels:
      app.kubernetes.io/component: webhook
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    managedFields:
    - manager: kubectl-create
      time: 2026-12-31T13:29:17Z
    name: webhook
    namespace: knative-serving
    resourceVersion: '485'
    uid: baaa81cd-a038-445a-8ee8-22d690b1b562
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    template:
      metadata:
        labels:
          app: webhook
          app.kubernetes.io/component: webhook
          app.kubernetes.io/name: knative-serving
          app.kubernetes.io/version: 1.23.0
      spec:
        affinity:
          podAntiAffinity: {}
        containers:
        - image: registry.example.com/knative/webhook:v1.23.0
          imagePullPolicy: IfNotPresent
          livenessProbe:
            failureThreshold: 6
            httpGet:
              path: /
              port: '8443'
            initialDelaySeconds: 20
            periodSeconds: 10
            timeoutSeconds: 1
          name: webhook
          ports:
          - containerPort: 9090
            name: metrics
          - containerPort: 8008
            name: profiling
          - containerPort: 8443
            name: https-webhook
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: '8443'
            periodSeconds: 1
            timeoutSeconds: 1
          resources:
            limits:
              cpu: 500m
              memory: 500Mi
            requests:
              cpu: 30m
              memory: 100Mi
          securityContext:
            readOnlyRootFilesystem: true
            runAsNonRoot: true
            seccompProfile: {}
        serviceAccountName: controller
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: 2026-12-31T13:29:31Z
      lastUpdateTime: 2026-12-31T13:29:31Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-31T13:29:17Z
      lastUpdateTime: 2026-12-31T13:29:31Z
      message: ReplicaSet "webhook-75c56b7849" has successfully progressed.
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
    creationTimestamp: 2026-12-31T13:34:04Z
    generation: 1
    labels:
      app.kubernetes.io/component: kserve
      app.kubernetes.io/name: kserve
      control-plane: kserve-controller-manager
    managedFields:
    - manager: kubectl
      time: 2026-12-31T13:34:04Z
    name: kserve-controller-manager
    namespace: kserve
    resourceVersion: '3781'
    uid: af2cdfd4-a680-498a-acd9-7d95dd732f45
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    template:
      metadata:
        labels:
          app.kubernetes.io/name: kserve-controller-manager
          control-plane: kserve-controller-manager
      spec:
        containers:
        - image: registry.example.com/kserve/manager:v0.20.0
          imagePullPolicy: Always
          livenessProbe:
            failureThreshold: 5
            httpGet:
              path: /healthz
              port: '8081'
            initialDelaySeconds: 30
            periodSeconds: 10
            timeoutSeconds: 5
          name: manager
          ports:
          - containerPort: 9443
            name: webhook-server
          readinessProbe:
            failureThreshold: 5
            httpGet:
              path: /readyz
              port: '8081'
            initialDelaySeconds: 30
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            limits:
              cpu: '1'
              memory: 1Gi
            requests:
              cpu: 20m
              memory: 128Mi
          securityContext:
            readOnlyRootFilesystem: true
            runAsNonRoot: true
        securityContext:
          runAsNonRoot: true
          seccompProfile: {}
        serviceAccountName: kserve-controller-manager
        volumes:
        - name: cert
          secret:
            name: kserve-webhook-server-cert
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: 2026-12-31T13:34:42Z
      lastUpdateTime: 2026-12-31T13:34:42Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-31T13:34:04Z
      lastUpdateTime: 2026-12-31T13:34:42Z
      message: ReplicaSet "kserve-controller-manager-8c5d4c79d" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: 'True'
      type: Progressing
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      internal.serving.kserve.io/storage-initializer-sourceuri: http://store.models.svc.cluster.local/model.joblib
      serving.kserve.io/deploymentMode: Knative
    creationTimestamp: 2026-12-31T13:52:54Z
    generation: 1
    labels:
      app: importer-predictor-00001
      component: predictor
      serving.knative.dev/configuration: importer-predictor
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/revision: importer-predictor-00001
      serving.knative.dev/revisionUID: aeb2eaa8-b95e-4842-9c59-fdeab2ebba22
      serving.knative.dev/service: importer-predictor
      serving.kserve.io/inferenceservice: importer
    name: importer-predictor-00001-deployment-5c66d7fdf9
    namespace: auth-416
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: importer-predictor-00001-deployment
      uid: b7bc58e9-e2c7-4af9-9a04-d4ad176f90e0
    resourceVersion: '11704'
    uid: 200d5ad9-50f2-4782-8b07-7d4cfd7d7900
  spec:
    replicas: 1
  status:
    observedGeneration: 1
    replicas: 1
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      internal.serving.kserve.io/storage-initializer-sourceuri: http://store.models.svc.cluster.local/model.joblib
      istio.io/rev: default
      kubectl.kubernetes.io/default-container: kserve-container
      serving.kserve.io/deploymentMode: Knative
    creationTimestamp: 2026-12-31T13:52:55Z
    generation: 1
    labels:
      app: importer-predictor-00001
      component: predictor
      serving.knative.dev/configuration: importer-predictor
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/revision: importer-predictor-00001
      serving.knative.dev/revisionUID: aeb2eaa8-b95e-4842-9c59-fdeab2ebba22
      serving.knative.dev/service: importer-predictor
      serving.kserve.io/inferenceservice: importer
    name: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms
    namespace: auth-416
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: importer-predictor-00001-deployment-5c66d7fdf9
      uid: 200d5ad9-50f2-4782-8b07-7d4cfd7d7900
    resourceVersion: '12234'
    uid: 49e87504-4630-446a-97f9-cae64b97671c
  spec:
    affinity:
      podAntiAffinity: {}
    containers:
    - image: registry.example.com/kserve/python@sha256:9411fb8b41aa921575d65d7e061fe4410c9611c81fb0cbe00797bde900a4483e
      imagePullPolicy: IfNotPresent
      name: kserve-container
      ports:
      - containerPort: 8080
        name: user-port
      resources:
        limits:
          cpu: '1'
          memory: 1Gi
        requests:
          cpu: 20m
          memory: 128Mi
      securityContext:
        runAsNonRoot: true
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
        name: http-autometric
      - containerPort: 9091
        name: http-usermetric
      - containerPort: 8012
        name: queue-port
      - containerPort: 8112
        name: https-port
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /app-health/queue-proxy/readyz
          port: '15020'
        periodSeconds: 10
        timeoutSeconds: 1
      resources:
        requests:
          cpu: 10m
      securityContext:
        readOnlyRootFilesystem: true
        runAsNonRoot: true
        seccompProfile: {}
    initContainers:
    - image: registry.example.com/istio/proxyv2:1.29.2
      imagePullPolicy: IfNotPresent
      name: istio-init
      resources:
        limits:
          cpu: '2'
          memory: 1Gi
        requests:
          cpu: 10m
          memory: 128Mi
      securityContext:
        readOnlyRootFilesystem: false
        runAsNonRoot: false
        runAsUser: 0
    - image: registry.example.com/istio/proxyv2:1.29.2
      imagePullPolicy: IfNotPresent
      name: istio-proxy
      ports:
      - containerPort: 15090
        name: http-envoy-prom
      readinessProbe:
        failureThreshold: 4
        httpGet:
          path: /healthz/ready
          port: '15021'
        periodSeconds: 15
        timeoutSeconds: 3
      resources:
        limits:
          cpu: '2'
          memory: 1Gi
        requests:
          cpu: 10m
          memory: 128Mi
      restartPolicy: Always
      securityContext:
        readOnlyRootFilesystem: true
        runAsNonRoot: true
        runAsUser: 1337
      startupProbe:
        failureThreshold: 600
        httpGet:
          path: /healthz/ready
          port: '15021'
        periodSeconds: 1
        timeoutSeconds: 3
    - image: registry.example.com/kserve/python:v0.20.0
      imagePullPolicy: IfNotPresent
      name: storage-initializer
      resources:
        limits:
          cpu: '1'
          memory: 1Gi
        requests:
          cpu: 20m
          memory: 128Mi
    nodeName: node-1
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: 2026-12-31T13:52:57Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-31T13:52:55Z
      message: 'containers with incomplete status: [storage-initializer]'
      reason: ContainersNotInitialized
      status: 'False'
      type: Initialized
    - lastTransitionTime: 2026-12-31T13:52:55Z
      message: 'containers with unready status: [kserve-container queue-proxy]'
      reason: ContainersNotReady
      status: 'False'
      type: Ready
    - lastTransitionTime: 2026-12-31T13:52:55Z
      message: 'containers with unready status: [kserve-container queue-proxy]'
      reason: ContainersNotReady
      status: 'False'
      type: ContainersReady
    - lastTransitionTime: 2026-12-31T13:52:55Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: kserve-container
      state:
        waiting:
          reason: PodInitializing
    - name: queue-proxy
      state:
        waiting:
          reason: PodInitializing
    initContainerStatuses:
    - name: istio-init
      ready: true
      state:
        terminated:
          finishedAt: 2026-12-31T13:52:56Z
          reason: Completed
          startedAt: 2026-12-31T13:52:56Z
    - name: istio-proxy
      ready: true
      state:
        running:
          startedAt: 2026-12-31T13:52:58Z
    - lastState:
        terminated:
          exitCode: 1
          finishedAt: 2026-12-31T13:53:48Z
          message: |
            2026-12-31 10:33:02.995 1 storage.initializer INFO [initializer:<module>():17] Initializing, args: (src_uri, dest_path): [('http://store.models.svc.cluster.local/model.joblib', '/mnt/models')]
            2026-12-31 10:33:02.998 1 storage.initializer INFO [kserve_storage.py:download():168] Copying contents of http://store.models.svc.cluster.local/model.joblib to local
            2026-12-31 10:33:03.017 1 storage.initializer ERROR [initializer:<module>():28] Storage initialization failed: HTTP request to 'http://store.models.svc.cluster.local/model.joblib' failed with status code 502.
          reason: Error
          startedAt: 2026-12-31T13:53:46Z
      name: storage-initializer
      restartCount: 3
      state:
        waiting:
          message: back-off 40s restarting failed container=storage-initializer pod=importer-predictor-00001-deployment-5c66d7fdf9-cs2ms_auth-416(49e87504-4630-446a-97f9-cae64b97671c)
          reason: CrashLoopBackOff
    phase: Pending
    podIP: 10.244.0.49
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      istio.io/rev: default
      sidecar.istio.io/inject: 'false'
    creationTimestamp: 2026-12-31T13:30:08Z
    generation: 1
    labels:
      app: istio-ingressgateway
      app.kubernetes.io/name: istio-ingressgateway
      app.kubernetes.io/part-of: istio
      app.kubernetes.io/version: 1.29.2
      istio: ingressgateway
      istio.io/dataplane-mode: none
      istio.io/rev: default
      sidecar.istio.io/inject: 'false'
    name: istio-ingressgateway-79c5d6f485-vmx6s
    namespace: istio-system
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: istio-ingressgateway-79c5d6f485
      uid: 545bef17-c47b-4ad1-baf4-941c70854d48
    resourceVersion: '802'
    uid: b4507935-03d6-43a4-938d-e4dc066070b0
  spec:
    affinity:
      nodeAffinity: hidden
    containers:
    - image: registry.example.com/istio/proxyv2:1.29.2
      imagePullPolicy: IfNotPresent
      name: istio-proxy
      ports:
      - containerPort: 15021
      - containerPort: 8080
      - containerPort: 8443
      - containerPort: 15090
        name: http-envoy-prom
      readinessProbe:
        failureThreshold: 30
        httpGet:
          path: /healthz/ready
          port: '15021'
        initialDelaySeconds: 1
        periodSeconds: 2
        timeoutSeconds: 1
      resources:
        limits:
          cpu: '2'
          memory: 1Gi
        requests:
          cpu: 30m
          memory: 128Mi
      securityContext:
        readOnlyRootFilesystem: true
    nodeName: node-1
    securityContext:
      runAsNonRoot: true
      runAsUser: 1337
    serviceAccountName: istio-ingressgateway-service-account
  status:
    conditions:
    - lastTransitionTime: 2026-12-31T13:30:25Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-31T13:30:08Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-31T13:30:26Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-31T13:30:26Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-31T13:30:08Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: istio-proxy
      ready: true
      state:
        running:
          startedAt: 2026-12-31T13:30:25Z
    phase: Running
    podIP: 10.244.0.8
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      sidecar.istio.io/inject: 'false'
    creationTimestamp: 2026-12-31T13:47:34Z
    generation: 1
    labels:
      app: istiod
      app.kubernetes.io/name: istiod
      app.kubernetes.io/part-of: istio
      app.kubernetes.io/version: 1.29.2
      istio: pilot
      istio.io/dataplane-mode: none
      istio.io/rev: default
      sidecar.istio.io/inject: 'false'
    name: istiod-758d54c4b7-5gxfk
    namespace: istio-system
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: istiod-758d54c4b7
      uid: 93af6e7c-29ba-4a36-b33e-98403e16415f
    resourceVersion: '9150'
    uid: 87cd97f4-be99-4f18-b90a-033c8bc20d79
  spec:
    containers:
    - image: registry.example.com/istio/pilot:1.29.2
      imagePullPolicy: IfNotPresent
      name: discovery
      ports:
      - containerPort: 8080
        name: http-debug
      - containerPort: 15010
        name: grpc-xds
      - containerPort: 15012
        name: tls-xds
      - containerPort: 15017
        name: https-webhooks
      - containerPort: 15014
        name: http-monitoring
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /ready
          port: '8080'
        initialDelaySeconds: 1
        periodSeconds: 3
        timeoutSeconds: 5
      resources:
        requests:
          cpu: 30m
          memory: 128Mi
      securityContext:
        readOnlyRootFilesystem: true
        runAsNonRoot: true
    nodeName: node-1
    serviceAccountName: istiod
  status:
    conditions:
    - lastTransitionTime: 2026-12-31T13:47:36Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-31T13:47:34Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-31T13:47:36Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-31T13:47:36Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-31T13:47:34Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: discovery
      ready: true
      state:
        running:
          startedAt: 2026-12-31T13:47:35Z
    phase: Running
    podIP: 10.244.0.40
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-31T13:29:17Z
    generation: 1
    labels:
      app: activator
      app.kubernetes.io/component: activator
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: activator-f5f4f4b6-h24pd
    namespace: knative-serving
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: activator-f5f4f4b6
      uid: 6e27d73e-7cde-421f-93a9-2711899f1e47
    resourceVersion: '522'
    uid: b2bd395c-f1f7-4c15-a4a9-b058ee8504ba
  spec:
    affinity:
      podAntiAffinity: {}
    containers:
    - image: registry.example.com/knative/activator:v1.23.0
      imagePullPolicy: IfNotPresent
      livenessProbe:
        failureThreshold: 12
        httpGet:
          path: /
          port: '8012'
        initialDelaySeconds: 15
        periodSeconds: 10
        timeoutSeconds: 1
      name: activator
      ports:
      - containerPort: 9090
        name: metrics
      - containerPort: 8008
        name: profiling
      - containerPort: 8012
        name: http1
      - containerPort: 8013
        name: h2c
      readinessProbe:
        failureThreshold: 5
        httpGet:
          path: /
          port: '8012'
        periodSeconds: 5
        timeoutSeconds: 1
      resources:
        limits:
          cpu: '1'
          memory: 600Mi
        requests:
          cpu: 30m
          memory: 60Mi
      securityContext:
        readOnlyRootFilesystem: true
        runAsNonRoot: true
        seccompProfile: {}
    nodeName: node-1
    serviceAccountName: activator
  status:
    conditions:
    - lastTransitionTime: 2026-12-31T13:29:29Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-31T13:29:17Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-31T13:29:37Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-31T13:29:37Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-31T13:29:17Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: activator
      ready: true
      state:
        running:
          startedAt: 2026-12-31T13:29:29Z
    phase: Running
    podIP: 10.244.0.6
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-31T13:29:17Z
    generation: 1
    labels:
      app: autoscaler
      app.kubernetes.io/component: autoscaler
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: autoscaler-74dd9d9f77-w627s
    namespace: knative-serving
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: autoscaler-74dd9d9f77
      uid: 87f6cdcc-8ab6-432d-865b-5da1738d2720
    resourceVersion: '487'
    uid: 2fa5aa7c-2096-4afa-a261-98ec4b80bd7e
  spec:
    affinity:
      podAntiAffinity: {}
    containers:
    - image: registry.example.com/knative/autoscaler:v1.23.0
      imagePullPolicy: IfNotPresent
      livenessProbe:
        failureThreshold: 6
        httpGet:
          path: /
          port: '8080'
        periodSeconds: 10
        timeoutSeconds: 1
      name: autoscaler
      ports:
      - containerPort: 9090
        name: metrics
      - containerPort: 8008
        name: profiling
      - containerPort: 8080
        name: websocket
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /
          port: '8080'
        periodSeconds: 10
        timeoutSeconds: 1
      resources:
        limits:
          cpu: '1'
          memory: 1000Mi
        requests:
          cpu: 30m
          memory: 100Mi
      securityContext:
        readOnlyRootFilesystem: true
        runAsNonRoot: true
        seccompProfile: {}
    nodeName: node-1
    serviceAccountName: controller
  status:
    conditions:
    - lastTransitionTime: 2026-12-31T13:29:30Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-31T13:29:17Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-31T13:29:30Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-31T13:29:30Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-31T13:29:17Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: autoscaler
      ready: true
      state:
        running:
          startedAt: 2026-12-31T13:29:29Z
    phase: Running
    podIP: 10.244.0.2
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-31T13:29:17Z
    generation: 1
    labels:
      app: autoscaler-hpa
      app.kubernetes.io/component: autoscaler-hpa
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: autoscaler-hpa-7457bc695d-sk49h
    namespace: knative-serving
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: autoscaler-hpa-7457bc695d
      uid: edebd4bd-fbd5-4edc-a70b-61c16c1b187e
    resourceVersion: '481'
    uid: 6ffcf3c0-8a4b-420a-90b0-766311cc0541
  spec:
    affinity:
      podAntiAffinity: {}
    containers:
    - image: registry.example.com/knative/autoscaler-hpa:v1.23.0
      imagePullPolicy: IfNotPresent
      livenessProbe:
        failureThreshold: 5
        httpGet:
          path: /health
          port: probes
        periodSeconds: 5
        timeoutSeconds: 1
      name: autoscaler-hpa
      ports:
      - containerPort: 9090
        name: metrics
      - containerPort: 8008
        name: profiling
      - containerPort: 8080
        name: probes
      readinessProbe:
        failureThreshold: 5
        httpGet:
          path: /readiness
          port: probes
        periodSeconds: 5
        timeoutSeconds: 1
      resources:
        limits:
          cpu: 300m
          memory: 400Mi
        requests:
          cpu: 30m
          memory: 40Mi
      securityContext:
        readOnlyRootFilesystem: true
        runAsNonRoot: true
        seccompProfile: {}
    nodeName: node-1
    serviceAccountName: controller
  status:
    conditions:
    - lastTransitionTime: 2026-12-31T13:29:30Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-31T13:29:17Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-31T13:29:30Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-31T13:29:30Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-31T13:29:17Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: autoscaler-hpa
      ready: true
      state:
        running:
          startedAt: 2026-12-31T13:29:29Z
    phase: Running
    podIP: 10.244.0.5
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-31T13:29:17Z
    generation: 1
    labels:
      app: controller
      app.kubernetes.io/component: controller
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: controller-75dbdd6578-nmfxf
    namespace: knative-serving
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: controller-75dbdd6578
      uid: 39a70c17-d433-4853-a390-f1488a2d5473
    resourceVersion: '514'
    uid: 95a461ba-de9a-4d88-af55-cfdfb4743597
  spec:
    affinity:
      podAntiAffinity: {}
    containers:
    - image: registry.example.com/knative/controller:v1.23.0
      imagePullPolicy: IfNotPresent
      livenessProbe:
        failureThreshold: 6
        httpGet:
          path: /health
          port: probes
        periodSeconds: 5
        timeoutSeconds: 1
      name: controller
      ports:
      - containerPort: 9090
        name: metrics
      - containerPort: 8008
        name: profiling
      - containerPort: 8080
        name: probes
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /readiness
          port: probes
        periodSeconds: 5
        timeoutSeconds: 1
      resources:
        limits:
          cpu: '1'
          memory: 1000Mi
        requests:
          cpu: 30m
          memory: 100Mi
      securityContext:
        readOnlyRootFilesystem: true
        runAsNonRoot: true
        seccompProfile: {}
    nodeName: node-1
    serviceAccountName: controller
  status:
    conditions:
    - lastTransitionTime: 2026-12-31T13:29:31Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-31T13:29:17Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-31T13:29:32Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-31T13:29:32Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-31T13:29:17Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: controller
      ready: true
      state:
        running:
          startedAt: 2026-12-31T13:29:31Z
    phase: Running
    podIP: 10.244.0.3
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-31T13:30:23Z
    generation: 1
    labels:
      app: net-istio-controller
      app.kubernetes.io/component: net-istio
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.22.0
      sidecar.istio.io/inject: 'false'
    name: net-istio-controller-576cf6f56-mdcts
    namespace: knative-serving
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: net-istio-controller-576cf6f56
      uid: a0eea199-1c61-4aa5-8e9f-1fb806790437
    resourceVersion: '821'
    uid: e9342138-967d-4e4a-98bf-08d8d61a435a
  spec:
    containers:
    - image: registry.example.com/knative/net-istio:v1.22.0
      imagePullPolicy: IfNotPresent
      livenessProbe:
        failureThreshold: 6
        httpGet:
          path: /health
          port: probes
        periodSeconds: 5
        timeoutSeconds: 1
      name: controller
      ports:
      - containerPort: 9090
        name: metrics
      - containerPort: 8008
        name: profiling
      - containerPort: 8080
        name: probes
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /readiness
          port: probes
        periodSeconds: 5
        timeoutSeconds: 1
      resources:
        limits:
          cpu: 300m
          memory: 400Mi
        requests:
          cpu: 30m
          memory: 128Mi
      securityContext:
        readOnlyRootFilesystem: true
        runAsNonRoot: true
        seccompProfile: {}
    nodeName: node-1
    serviceAccountName: controller
  status:
    conditions:
    - lastTransitionTime: 2026-12-31T13:30:29Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-31T13:30:24Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-31T13:30:29Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-31T13:30:29Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-31T13:30:23Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: controller
      ready: true
      state:
        running:
          startedAt: 2026-12-31T13:30:28Z
    phase: Running
    podIP: 10.244.0.9
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-31T13:29:17Z
    generation: 1
    labels:
      app: webhook
      app.kubernetes.io/component: webhook
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: webhook-75c56b7849-wsm8s
    namespace: knative-serving
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: webhook-75c56b7849
      uid: c5610f82-67d3-4431-893d-e515cc8c006f
    resourceVersion: '475'
    uid: 40e27f6f-bb81-4482-b49f-e8d8a71e610b
  spec:
    affinity:
      podAntiAffinity: {}
    containers:
    - image: registry.example.com/knative/webhook:v1.23.0
      imagePullPolicy: IfNotPresent
      livenessProbe:
        failureThreshold: 6
        httpGet:
          path: /
          port: '8443'
        initialDelaySeconds: 20
        periodSeconds: 10
        timeoutSeconds: 1
      name: webhook
      ports:
      - containerPort: 9090
        name: metrics
      - containerPort: 8008
        name: profiling
      - containerPort: 8443
        name: https-webhook
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /
          port: '8443'
        periodSeconds: 1
        timeoutSeconds: 1
      resources:
        limits:
          cpu: 500m
          memory: 500Mi
        requests:
          cpu: 30m
          memory: 100Mi
      securityContext:
        readOnlyRootFilesystem: true
        runAsNonRoot: true
        seccompProfile: {}
    nodeName: node-1
    serviceAccountName: controller
  status:
    conditions:
    - lastTransitionTime: 2026-12-31T13:29:29Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-31T13:29:17Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-31T13:29:30Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-31T13:29:30Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-31T13:29:17Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: webhook
      ready: true
      state:
        running:
          startedAt: 2026-12-31T13:29:29Z
    phase: Running
    podIP: 10.244.0.4
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubectl.kubernetes.io/default-container: manager
    creationTimestamp: 2026-12-31T13:34:04Z
    generation: 1
    labels:
      app.kubernetes.io/name: kserve-controller-manager
      control-plane: kserve-controller-manager
    name: kserve-controller-manager-8c5d4c79d-s48sw
    namespace: kserve
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: kserve-controller-manager-8c5d4c79d
      uid: 5c635ff2-4afb-4da7-bce2-329f5d13e1e9
    resourceVersion: '3775'
    uid: c68c14d0-2aa8-4e9f-9896-1de43c09c890
  spec:
    containers:
    - image: registry.example.com/kserve/manager:v0.20.0
      imagePullPolicy: Always
      livenessProbe:
        failureThreshold: 5
        httpGet:
          path: /healthz
          port: '8081'
        initialDelaySeconds: 30
        periodSeconds: 10
        timeoutSeconds: 5
      name: manager
      ports:
      - containerPort: 9443
        name: webhook-server
      readinessProbe:
        failureThreshold: 5
        httpGet:
          path: /readyz
          port: '8081'
        initialDelaySeconds: 30
        periodSeconds: 5
        timeoutSeconds: 5
      resources:
        limits:
          cpu: '1'
          memory: 1Gi
        requests:
          cpu: 20m
          memory: 128Mi
      securityContext:
        readOnlyRootFilesystem: true
        runAsNonRoot: true
    nodeName: node-1
    securityContext:
      runAsNonRoot: true
      seccompProfile: {}
    serviceAccountName: kserve-controller-manager
  status:
    conditions:
    - lastTransitionTime: 2026-12-31T13:34:08Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-31T13:34:04Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-31T13:34:42Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-31T13:34:42Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-31T13:34:04Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - lastState:
        terminated:
          exitCode: 1
          finishedAt: 2026-12-31T13:34:08Z
          reason: Error
          startedAt: 2026-12-31T13:34:08Z
      name: manager
      ready: true
      restartCount: 1
      state:
        running:
          startedAt: 2026-12-31T13:34:09Z
    phase: Running
    podIP: 10.244.0.23
- apiVersion: v1
  eventTime: 2026-12-31T13:52:55Z
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms
    uid: 49e87504-4630-446a-97f9-cae64b97671c
  kind: Event
  message: Successfully assigned auth-416/importer-predictor-00001-deployment-5c66d7fdf9-cs2ms to node-1
  metadata:
    creationTimestamp: 2026-12-31T13:52:55Z
    name: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms.18f6500fd79b9aef
    namespace: auth-416
    resourceVersion: '11698'
  reason: Scheduled
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T13:52:56Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{istio-init}
    kind: Pod
    name: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms
    uid: 49e87504-4630-446a-97f9-cae64b97671c
  kind: Event
  lastTimestamp: 2026-12-31T13:52:56Z
  message: Container image "registry.example.com/istio/proxyv2:1.29.2" already present on machine
  metadata:
    creationTimestamp: 2026-12-31T13:52:56Z
    name: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms.18f650100b81ab57
    namespace: auth-416
    resourceVersion: '11721'
  reason: Pulled
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T13:52:56Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{istio-init}
    kind: Pod
    name: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms
    uid: 49e87504-4630-446a-97f9-cae64b97671c
  kind: Event
  lastTimestamp: 2026-12-31T13:52:56Z
  message: 'Created container: istio-init'
  metadata:
    creationTimestamp: 2026-12-31T13:52:56Z
    name: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms.18f650100e442186
    namespace: auth-416
    resourceVersion: '11723'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T13:52:56Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{istio-init}
    kind: Pod
    name: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms
    uid: 49e87504-4630-446a-97f9-cae64b97671c
  kind: Event
  lastTimestamp: 2026-12-31T13:52:56Z
  message: Started container istio-init
  metadata:
    creationTimestamp: 2026-12-31T13:52:56Z
    name: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms.18f650102bacf91c
    namespace: auth-416
    resourceVersion: '11733'
  reason: Started
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T13:52:58Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{istio-proxy}
    kind: Pod
    name: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms
    uid: 49e87504-4630-446a-97f9-cae64b97671c
  kind: Event
  lastTimestamp: 2026-12-31T13:52:58Z
  message: Container image "registry.example.com/istio/proxyv2:1.29.2" already present on machine
  metadata:
    creationTimestamp: 2026-12-31T13:52:58Z
    name: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms.18f650108a19865a
    namespace: auth-416
    resourceVersion: '11749'
  reason: Pulled
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T13:52:58Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{istio-proxy}
    kind: Pod
    name: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms
    uid: 49e87504-4630-446a-97f9-cae64b97671c
  kind: Event
  lastTimestamp: 2026-12-31T13:52:58Z
  message: 'Created container: istio-proxy'
  metadata:
    creationTimestamp: 2026-12-31T13:52:58Z
    name: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms.18f650108df8f270
    namespace: auth-416
    resourceVersion: '11750'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T13:52:58Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{istio-proxy}
    kind: Pod
    name: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms
    uid: 49e87504-4630-446a-97f9-cae64b97671c
  kind: Event
  lastTimestamp: 2026-12-31T13:52:58Z
  message: Started container istio-proxy
  metadata:
    creationTimestamp: 2026-12-31T13:52:58Z
    name: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms.18f65010a63dbe6d
    namespace: auth-416
    resourceVersion: '11754'
  reason: Started
  type: Normal
- apiVersion: v1
  count: 4
  firstTimestamp: 2026-12-31T13:53:00Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{storage-initializer}
    kind: Pod
    name: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms
    uid: 49e87504-4630-446a-97f9-cae64b97671c
  kind: Event
  lastTimestamp: 2026-12-31T13:53:45Z
  message: Container image "registry.example.com/kserve/python:v0.20.0" already present on machine
  metadata:
    creationTimestamp: 2026-12-31T13:53:00Z
    name: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms.18f650110ae3e1be
    namespace: auth-416
    resourceVersion: '12108'
  reason: Pulled
  type: Normal
- apiVersion: v1
  count: 4
  firstTimestamp: 2026-12-31T13:53:00Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{storage-initializer}
    kind: Pod
    name: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms
    uid: 49e87504-4630-446a-97f9-cae64b97671c
  kind: Event
  lastTimestamp: 2026-12-31T13:53:45Z
  message: 'Created container: storage-initializer'
  metadata:
    creationTimestamp: 2026-12-31T13:53:00Z
    name: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms.18f6501114cf351e
    namespace: auth-416
    resourceVersion: '12110'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 4
  firstTimestamp: 2026-12-31T13:53:00Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{storage-initializer}
    kind: Pod
    name: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms
    uid: 49e87504-4630-446a-97f9-cae64b97671c
  kind: Event
  lastTimestamp: 2026-12-31T13:53:46Z
  message: Started container storage-initializer
  metadata:
    creationTimestamp: 2026-12-31T13:53:00Z
    name: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms.18f650112e49e7cb
    namespace: auth-416
    resourceVersion: '12117'
  reason: Started
  type: Normal
- apiVersion: v1
  count: 6
  firstTimestamp: 2026-12-31T13:53:06Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.initContainers{storage-initializer}
    kind: Pod
    name: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms
    uid: 49e87504-4630-446a-97f9-cae64b97671c
  kind: Event
  lastTimestamp: 2026-12-31T13:54:15Z
  message: Back-off restarting failed container storage-initializer in pod importer-predictor-00001-deployment-5c66d7fdf9-cs2ms_auth-416(49e87504-4630-446a-97f9-cae64b97671c)
  metadata:
    creationTimestamp: 2026-12-31T13:53:06Z
    name: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms.18f650127565660b
    namespace: auth-416
    resourceVersion: '12283'
  reason: BackOff
  type: Warning
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T13:52:55Z
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: importer-predictor-00001-deployment-5c66d7fdf9
    uid: 200d5ad9-50f2-4782-8b07-7d4cfd7d7900
  kind: Event
  lastTimestamp: 2026-12-31T13:52:55Z
  message: 'Created pod: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms'
  metadata:
    creationTimestamp: 2026-12-31T13:52:55Z
    name: importer-predictor-00001-deployment-5c66d7fdf9.18f6500fd80c8ff1
    namespace: auth-416
    resourceVersion: '11701'
  reason: SuccessfulCreate
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T13:52:54Z
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: importer-predictor-00001-deployment
    uid: b7bc58e9-e2c7-4af9-9a04-d4ad176f90e0
  kind: Event
  lastTimestamp: 2026-12-31T13:52:54Z
  message: Scaled up replica set importer-predictor-00001-deployment-5c66d7fdf9 from 0 to 1
  metadata:
    creationTimestamp: 2026-12-31T13:52:54Z
    name: importer-predictor-00001-deployment.18f6500fc2578c96
    namespace: auth-416
    resourceVersion: '11682'
  reason: ScalingReplicaSet
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T13:52:54Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Service
    name: importer-predictor
    uid: 08a85c9a-3f72-4a53-b7ea-a1b10cc7bbca
  kind: Event
  lastTimestamp: 2026-12-31T13:52:54Z
  message: Created Configuration "importer-predictor"
  metadata:
    creationTimestamp: 2026-12-31T13:52:54Z
    name: importer-predictor.18f6500faf4a8a8f
    namespace: auth-416
    resourceVersion: '11657'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T13:52:54Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Service
    name: importer-predictor
    uid: 08a85c9a-3f72-4a53-b7ea-a1b10cc7bbca
  kind: Event
  lastTimestamp: 2026-12-31T13:52:54Z
  message: Created Route "importer-predictor"
  metadata:
    creationTimestamp: 2026-12-31T13:52:54Z
    name: importer-predictor.18f6500fb0dd5d05
    namespace: auth-416
    resourceVersion: '11660'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T13:52:54Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Configuration
    name: importer-predictor
    uid: 1ef4fcda-8d7a-4860-8f8b-756f38a7d030
  kind: Event
  lastTimestamp: 2026-12-31T13:52:54Z
  message: Created Revision "importer-predictor-00001"
  metadata:
    creationTimestamp: 2026-12-31T13:52:54Z
    name: importer-predictor.18f6500fb2b4c940
    namespace: auth-416
    resourceVersion: '11663'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T13:52:54Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Route
    name: importer-predictor
    uid: fe190a91-7965-4ae1-9a05-ddb2f4e8f5ae
  kind: Event
  lastTimestamp: 2026-12-31T13:52:54Z
  message: Updated "importer-predictor" finalizers
  metadata:
    creationTimestamp: 2026-12-31T13:52:54Z
    name: importer-predictor.18f6500fb65319e7
    namespace: auth-416
    resourceVersion: '11666'
  reason: FinalizerUpdate
  type: Normal
- apiVersion: networking.istio.io/v1
  kind: Sidecar
  metadata:
    creationTimestamp: 2026-12-31T13:52:47Z
    generation: 1
    name: default
    namespace: auth-416
    resourceVersion: '11571'
    uid: 77febcea-7c5c-4318-975f-55b5417a332b
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: 2026-12-31T13:52:44Z
    labels:
      istio-injection: enabled
    name: auth-416
    resourceVersion: '11566'
    uid: be74606e-15c1-474e-9365-e7c91db3d822
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: 2026-12-31T13:30:04Z
    name: istio-system
    resourceVersion: '582'
    uid: 913e9759-3a52-4a10-9220-f05e1e8f4a89
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: 2026-12-31T13:28:59Z
    labels:
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: knative-serving
    resourceVersion: '250'
    uid: 728f6bbc-bba7-4f8c-97fd-a58a0e5c2f74
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: 2026-12-31T13:34:00Z
    name: kserve
    resourceVersion: '3484'
    uid: acdd0a4f-691f-4896-93b1-b4b71043041f
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: 2026-12-31T13:28:20Z
    name: node-1
    resourceVersion: '11286'
    uid: 2303bae8-3787-481a-a346-2aecdeb27b45
  status:
    conditions:
    - lastTransitionTime: 2026-12-31T13:28:20Z
      message: kubelet has sufficient memory available
      reason: KubeletHasSufficientMemory
      status: 'False'
      type: MemoryPressure
    - lastTransitionTime: 2026-12-31T13:28:20Z
      message: kubelet has no disk pressure
      reason: KubeletHasNoDiskPressure
      status: 'False'
      type: DiskPressure
    - lastTransitionTime: 2026-12-31T13:28:20Z
      message: kubelet has sufficient PID available
      reason: KubeletHasSufficientPID
      status: 'False'
      type: PIDPressure
    - lastTransitionTime: 2026-12-31T13:28:20Z
      message: kubelet is posting ready status
      reason: KubeletReady
      status: 'True'
      type: Ready
- apiVersion: kdiag/v1
  container: storage-initializer
  kind: Log
  metadata:
    name: importer-predictor-00001-deployment-5c66d7fdf9-cs2ms
    namespace: auth-416
  tail: |-
    1 storage.initializer INFO [initializer:<module>():17] Initializing, args: (src_uri, dest_path): [('http://store.models.svc.cluster.local/model.joblib', '/mnt/models')]
    1 storage.initializer INFO [kserve_storage.py:download():168] Copying contents of http://store.models.svc.cluster.local/model.joblib to local
    1 storage.initializer ERROR [initializer:<module>():28] Storage initialization failed: HTTP request to 'http://store.models.svc.cluster.local/model.joblib' failed with status code 502.
- apiVersion: kdiag/v1
  asked:
  - namespace: auth-416
  - kind: InferenceService
    namespace: auth-416
  - kind: Service
    namespace: auth-416
  - kind: Configuration
    namespace: auth-416
  - kind: Route
    namespace: auth-416
  - kind: Certificate
    namespace: auth-416
  - kind: Ingress
    namespace: auth-416
  - kind: Revision
    namespace: auth-416
  - kind: PodAutoscaler
    namespace: auth-416
  - kind: ServerlessService
    namespace: auth-416
  - kind: DaemonSet
    namespace: istio-system
  - kind: DaemonSet
    namespace: openshift-dns
  - kind: Deployment
    namespace: auth-416
  - kind: Deployment
    namespace: istio-system
  - kind: Deployment
    namespace: knative-serving
  - kind: ReplicaSet
    namespace: auth-416
  - kind: Pod
    namespace: auth-416
  - kind: Pod
    namespace: istio-system
  - kind: Pod
    namespace: knative-serving
  - kind: Pod
    namespace: kserve
  - kind: Pod
    namespace: models
  - kind: Event
    namespace: auth-416
  - kind: AuthorizationPolicy
    namespace: auth-416
  - kind: AuthorizationPolicy
    namespace: istio-system
  - kind: DestinationRule
    namespace: auth-416
  - kind: DestinationRule
    namespace: istio-system
  - kind: EnvoyFilter
    namespace: auth-416
  - kind: EnvoyFilter
    namespace: istio-system
  - kind: NetworkPolicy
    namespace: auth-416
  - kind: NetworkPolicy
    namespace: knative-serving
  - kind: PeerAuthentication
    namespace: auth-416
  - kind: PeerAuthentication
    namespace: istio-system
  - kind: ResourceQuota
    namespace: auth-416
  - kind: CoreService
    namespace: istio-system
  - kind: CoreService
    namespace: kserve
  - kind: CoreService
    namespace: models
  - kind: Sidecar
    namespace: auth-416
  - kind: Sidecar
    namespace: istio-system
  - kind: VirtualService
    namespace: auth-416
  - kind: MutatingWebhooks
  - kind: Namespace
  - kind: Node
  - kind: ValidatingWebhooks
  events: same-namespaces
  isFetched: true
  keepsLocalGateway: true
  kind: Capture
  metadata:
    creationTimestamp: 2026-12-31T13:54:30Z
    name: redacted
  reads:
  - kind: Requests
    namespace: istio-system
    outcome: whole
  - kind: Requests
    namespace: istio-system
    outcome: no-access-log
  - kind: MutatingWebhooks
    outcome: whole
  - kind: ValidatingWebhooks
    outcome: whole
  takenAt: 2026-12-31T13:54:30Z
kind: List
