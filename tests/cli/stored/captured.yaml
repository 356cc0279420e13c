apiVersion: v1
items:
- apiVersion: serving.knative.dev/v1
  kind: Service
  metadata:
    creationTimestamp: 2026-12-29T09:36:09Z
    generation: 1
    name: gateway
    namespace: ads-576
    resourceVersion: '11693'
    uid: 134f1d30-515b-4566-8fc4-7c2ea45f1f08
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
          image: registry.example.com/ads-576/gateway:1.0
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
    - lastTransitionTime: 2026-12-29T09:36:40Z
      status: 'True'
      type: ConfigurationsReady
    - lastTransitionTime: 2026-12-29T09:36:40Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-29T09:36:40Z
      status: 'True'
      type: RoutesReady
    latestCreatedRevisionName: gateway-00001
    latestReadyRevisionName: gateway-00001
    observedGeneration: 1
    traffic:
    - latestRevision: true
      percent: 100
      revisionName: gateway-00001
    url: http://gateway.ads-576.example.com
- apiVersion: serving.knative.dev/v1
  kind: Configuration
  metadata:
    creationTimestamp: 2026-12-29T09:36:09Z
    generation: 1
    labels:
      serving.knative.dev/service: gateway
    name: gateway
    namespace: ads-576
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Service
      name: gateway
      uid: 134f1d30-515b-4566-8fc4-7c2ea45f1f08
    resourceVersion: '11687'
    uid: 83c7f1a9-0e2e-4b3e-b49a-206b6e7f19d5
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
          image: registry.example.com/ads-576/gateway:1.0
          name: user-container
          readinessProbe:
            tcpSocket:
              port: '0'
        timeoutSeconds: 20
  status:
    conditions:
    - lastTransitionTime: 2026-12-29T09:36:39Z
      status: 'True'
      type: Ready
    latestCreatedRevisionName: gateway-00001
    latestReadyRevisionName: gateway-00001
    observedGeneration: 1
- apiVersion: serving.knative.dev/v1
  kind: Route
  metadata:
    creationTimestamp: 2026-12-29T09:36:09Z
    generation: 1
    labels:
      serving.knative.dev/service: gateway
    name: gateway
    namespace: ads-576
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Service
      name: gateway
      uid: 134f1d30-515b-4566-8fc4-7c2ea45f1f08
    resourceVersion: '11689'
    uid: 7ebe0e67-f6a2-4201-b408-664206b35325
  spec:
    traffic:
    - configurationName: gateway
      latestRevision: true
      percent: 100
  status:
    conditions:
    - lastTransitionTime: 2026-12-29T09:36:39Z
      status: 'True'
      type: AllTrafficAssigned
    - lastTransitionTime: 2026-12-29T09:36:11Z
      message: external-domain-tls is not enabled
      reason: TLSNotEnabled
      status: 'True'
      type: CertificateProvisioned
    - lastTransitionTime: 2026-12-29T09:36:11Z
      status: 'True'
      type: IngressReady
    - lastTransitionTime: 2026-12-29T09:36:39Z
      status: 'True'
      type: Ready
    observedGeneration: 1
    traffic:
    - latestRevision: true
      percent: 100
      revisionName: gateway-00001
    url: http://gateway.ads-576.example.com
- apiVersion: networking.internal.knative.dev/v1alpha1
  kind: Ingress
  metadata:
    annotations:
      networking.knative.dev/ingress.class: kourier.ingress.networking.knative.dev
    creationTimestamp: 2026-12-29T09:36:11Z
    generation: 1
    labels:
      serving.knative.dev/route: gateway
      serving.knative.dev/service: gateway
    name: gateway
    namespace: ads-576
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Route
      name: gateway
      uid: 7ebe0e67-f6a2-4201-b408-664206b35325
    resourceVersion: '10804'
    uid: 3a185cc4-c63a-42d6-bd24-388977257987
  spec:
    rules:
    - hosts:
      - gateway.ads-576
      - gateway.ads-576.svc
      - gateway.ads-576.svc.cluster.local
      visibility: ClusterLocal
    - hosts:
      - gateway.ads-576.example.com
      visibility: ExternalIP
  status:
    conditions:
    - lastTransitionTime: 2026-12-29T09:36:11Z
      status: 'True'
      type: LoadBalancerReady
    - lastTransitionTime: 2026-12-29T09:36:11Z
      status: 'True'
      type: NetworkConfigured
    - lastTransitionTime: 2026-12-29T09:36:11Z
      status: 'True'
      type: Ready
    observedGeneration: 1
    privateLoadBalancer:
      ingress:
      - domainInternal: kourier-internal.kourier-system.svc.cluster.local
    publicLoadBalancer:
      ingress:
      - domainInternal: kourier.kourier-system.svc.cluster.local
- apiVersion: serving.knative.dev/v1
  kind: Revision
  metadata:
    annotations:
      autoscaling.knative.dev/min-scale: '1'
    creationTimestamp: 2026-12-29T09:36:09Z
    generation: 1
    labels:
      serving.knative.dev/configuration: gateway
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/routingState: active
      serving.knative.dev/service: gateway
    name: gateway-00001
    namespace: ads-576
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Configuration
      name: gateway
      uid: 83c7f1a9-0e2e-4b3e-b49a-206b6e7f19d5
    resourceVersion: '11691'
    uid: f1f70173-43b2-4bd1-bbf4-23e597459b30
  spec:
    containers:
    - envFrom:
      - configMap:
          name: settings
      image: registry.example.com/ads-576/gateway:1.0
      name: user-container
      readinessProbe:
        tcpSocket:
          port: '0'
    timeoutSeconds: 20
  status:
    actualReplicas: 1
    conditions:
    - lastTransitionTime: 2026-12-29T09:36:39Z
      status: 'True'
      type: Active
    - lastTransitionTime: 2026-12-29T09:36:39Z
      status: 'True'
      type: ContainerHealthy
    - lastTransitionTime: 2026-12-29T09:36:39Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-29T09:36:11Z
      status: 'True'
      type: ResourcesAvailable
    containerStatuses:
    - imageDigest: registry.example.com/ads-576/gateway@sha256:0673cc5aa7c0860703c5a9e02abaeb5f99ae0dcf2d45b56bad0c716dc2029062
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
    creationTimestamp: 2026-12-29T09:36:09Z
    generation: 3
    labels:
      app: gateway-00001
      serving.knative.dev/configuration: gateway
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/revision: gateway-00001
      serving.knative.dev/revisionUID: f1f70173-43b2-4bd1-bbf4-23e597459b30
      serving.knative.dev/service: gateway
    name: gateway-00001
    namespace: ads-576
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Revision
      name: gateway-00001
      uid: f1f70173-43b2-4bd1-bbf4-23e597459b30
    resourceVersion: '11686'
    uid: 0f139c25-aaea-4baa-b0a6-dc537f697f00
  spec:
    reachability: Reachable
  status:
    actualScale: 1
    conditions:
    - lastTransitionTime: 2026-12-29T09:36:39Z
      status: 'True'
      type: Active
    - lastTransitionTime: 2026-12-29T09:36:39Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-29T09:36:39Z
      status: 'True'
      type: SKSReady
    - lastTransitionTime: 2026-12-29T09:36:11Z
      status: 'True'
      type: ScaleTargetInitialized
    desiredScale: 1
    observedGeneration: 3
    serviceName: gateway-00001
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    creationTimestamp: 2026-12-29T09:36:09Z
    generation: 1
    labels:
      app: gateway-00001
      serving.knative.dev/configuration: gateway
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/deployment-hash: rhlt8r
      serving.knative.dev/revision: gateway-00001
      serving.knative.dev/revisionUID: f1f70173-43b2-4bd1-bbf4-23e597459b30
      serving.knative.dev/service: gateway
    name: gateway-00001-deployment
    namespace: ads-576
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Revision
      name: gateway-00001
      uid: f1f70173-43b2-4bd1-bbf4-23e597459b30
    resourceVersion: '11675'
    uid: 7c74dcd5-3ee8-4dc9-a68c-c3fb6105ee60
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 0
    template:
      metadata:
        labels:
          app: gateway-00001
          serving.knative.dev/configuration: gateway
          serving.knative.dev/configurationGeneration: '1'
          serving.knative.dev/revision: gateway-00001
          serving.knative.dev/revisionUID: f1f70173-43b2-4bd1-bbf4-23e597459b30
          serving.knative.dev/service: gateway
      spec:
        affinity:
          podAntiAffinity: {}
        containers:
        - envFrom:
          - configMap:
              name: settings
          image: registry.example.com/ads-576/gateway@sha256:0673cc5aa7c0860703c5a9e02abaeb5f99ae0dcf2d45b56bad0c716dc2029062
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
    - lastTransitionTime: 2026-12-29T09:36:09Z
      lastUpdateTime: 2026-12-29T09:36:11Z
      message: ReplicaSet "gateway-00001-deployment-7748f9d85d" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: 'True'
      type: Progressing
    - lastTransitionTime: 2026-12-29T09:36:39Z
      lastUpdateTime: 2026-12-29T09:36:39Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    creationTimestamp: 2026-12-29T09:00:05Z
    generation: 3
    labels:
      app.kubernetes.io/component: activator
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: activator
    namespace: knative-serving
    resourceVersion: '3308'
    uid: f7a73ecc-0348-45f2-99f4-51848fd36fd5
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
          - containerPort: 8008
          - containerPort: 8012
          - containerPort: 8013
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
    - lastTransitionTime: 2026-12-29T09:00:05Z
      lastUpdateTime: 2026-12-29T09:00:28Z
      message: ReplicaSet "activator-f5f4f4b6" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: 'True'
      type: Progressing
    - lastTransitionTime: 2026-12-29T09:05:10Z
      lastUpdateTime: 2026-12-29T09:05:10Z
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
    creationTimestamp: 2026-12-29T09:00:05Z
    generation: 1
    labels:
      app.kubernetes.io/component: autoscaler
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: autoscaler
    namespace: knative-serving
    resourceVersion: '572'
    uid: 415a82bf-804e-4569-af87-00651ff205a3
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
          - containerPort: 8008
          - containerPort: 8080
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
    - lastTransitionTime: 2026-12-29T09:00:22Z
      lastUpdateTime: 2026-12-29T09:00:22Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-29T09:00:05Z
      lastUpdateTime: 2026-12-29T09:00:22Z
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
    creationTimestamp: 2026-12-29T09:00:05Z
    generation: 1
    labels:
      app.kubernetes.io/component: autoscaler-hpa
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: autoscaler-hpa
    namespace: knative-serving
    resourceVersion: '526'
    uid: c9bc732f-c063-4497-bc80-b63a3e1ecc52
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
          - containerPort: 8008
          - containerPort: 8080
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
    - lastTransitionTime: 2026-12-29T09:00:21Z
      lastUpdateTime: 2026-12-29T09:00:21Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-29T09:00:05Z
      lastUpdateTime: 2026-12-29T09:00:21Z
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
    creationTimestamp: 2026-12-29T09:00:05Z
    generation: 1
    labels:
      app.kubernetes.io/component: controller
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: controller
    namespace: knative-serving
    resourceVersion: '566'
    uid: 94aff131-bf5c-4c70-9ded-3a37671da64c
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
          - containerPort: 8008
          - containerPort: 8080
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
    - lastTransitionTime: 2026-12-29T09:00:22Z
      lastUpdateTime: 2026-12-29T09:00:22Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-29T09:00:05Z
      lastUpdateTime: 2026-12-29T09:00:22Z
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
    creationTimestamp: 2026-12-29T09:00:05Z
    generation: 1
    labels:
      app.kubernetes.io/component: net-kourier
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
      networking.knative.dev/ingress-provider: kourier
    name: net-kourier-controller
    namespace: knative-serving
    resourceVersion: '575'
    uid: 02d856f6-355a-4a14-8862-b69a863b93fe
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    template:
      metadata:
        labels:
          app: net-kourier-controller
      spec:
        containers:
        - image: registry.example.com/knative/kourier:v1.23.0
          imagePullPolicy: IfNotPresent
          livenessProbe:
            failureThreshold: 6
            grpc:
              port: '18000'
            periodSeconds: 10
            timeoutSeconds: 1
          name: controller
          ports:
          - containerPort: 18000
          - containerPort: 9090
          readinessProbe:
            failureThreshold: 3
            grpc:
              port: '18000'
            periodSeconds: 10
            timeoutSeconds: 1
          resources:
            limits:
              cpu: '1'
              memory: 500Mi
            requests:
              cpu: 30m
              memory: 200Mi
          securityContext:
            readOnlyRootFilesystem: true
            runAsNonRoot: true
            seccompProfile: {}
        serviceAccountName: net-kourier
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: 2026-12-29T09:00:22Z
      lastUpdateTime: 2026-12-29T09:00:22Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-29T09:00:06Z
      lastUpdateTime: 2026-12-29T09:00:22Z
      message: ReplicaSet "net-kourier-controller-7cd4c8bb5" has successfully progressed.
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
    creationTimestamp: 2026-12-29T09:00:05Z
    generation: 1
    labels:
      app.kubernetes.io/component: webhook
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: webhook
    namespace: knative-serving
    resourceVersion: '558'
    uid: 6bf9c454-2d69-4d48-9499-16944fed6c9d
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
          - containerPort: 8008
          - containerPort: 8443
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
    - lastTransitionTime: 2026-12-29T09:00:21Z
      lastUpdateTime: 2026-12-29T09:00:21Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-29T09:00:06Z
      lastUpdateTime: 2026-12-29T09:00:21Z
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
    creationTimestamp: 2026-12-29T09:00:06Z
    generation: 3
    labels:
      app.kubernetes.io/component: net-kourier
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
      networking.knative.dev/ingress-provider: kourier
    name: 3scale-kourier-gateway
    namespace: kourier-system
    resourceVersion: '3708'
    uid: 6bc266b4-beb5-4adb-996d-99fe3a1d8a65
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    template:
      metadata:
        labels:
          app: 3scale-kourier-gateway
      spec:
        containers:
        - image: registry.example.com/envoyproxy/envoy:v1
          imagePullPolicy: IfNotPresent
          livenessProbe:
            failureThreshold: 6
            httpGet:
              path: /ready
              port: '8081'
            initialDelaySeconds: 10
            periodSeconds: 5
            timeoutSeconds: 3
          name: kourier-gateway
          ports:
          - containerPort: 8080
          - containerPort: 8081
          - containerPort: 8443
          - containerPort: 8090
          - containerPort: 9443
          - containerPort: 9000
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /ready
              port: '8081'
            initialDelaySeconds: 10
            periodSeconds: 5
            timeoutSeconds: 3
          resources:
            limits:
              cpu: '1'
              memory: 800Mi
            requests:
              cpu: 30m
              memory: 200Mi
          securityContext:
            readOnlyRootFilesystem: false
            runAsNonRoot: true
            runAsUser: 65534
            seccompProfile: {}
        volumes:
        - configMap:
            name: kourier-bootstrap
          name: config-volume
  status:
    availableReplicas: 1
    conditions:
    - lastTransitionTime: 2026-12-29T09:00:06Z
      lastUpdateTime: 2026-12-29T09:00:35Z
      message: ReplicaSet "3scale-kourier-gateway-69f6f446f4" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: 'True'
      type: Progressing
    - lastTransitionTime: 2026-12-29T09:05:49Z
      lastUpdateTime: 2026-12-29T09:05:49Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    observedGeneration: 3
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubectl.kubernetes.io/default-container: user-container
    creationTimestamp: 2026-12-29T09:36:09Z
    generation: 1
    labels:
      app: gateway-00001
      serving.knative.dev/configuration: gateway
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/revision: gateway-00001
      serving.knative.dev/revisionUID: f1f70173-43b2-4bd1-bbf4-23e597459b30
      serving.knative.dev/service: gateway
    name: gateway-00001-deployment-7748f9d85d-vdt96
    namespace: ads-576
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: gateway-00001-deployment-7748f9d85d
      uid: 4a938496-64c6-4b34-b5ba-b3486d0930d4
    resourceVersion: '11669'
    uid: f2e100ed-501c-405a-91a9-f32fda9cfaf1
  spec:
    affinity:
      podAntiAffinity: {}
    containers:
    - image: registry.example.com/ads-576/gateway@sha256:0673cc5aa7c0860703c5a9e02abaeb5f99ae0dcf2d45b56bad0c716dc2029062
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
    - lastTransitionTime: 2026-12-29T09:36:11Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-29T09:36:09Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-29T09:36:39Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-29T09:36:39Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-29T09:36:09Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: queue-proxy
      ready: true
      state:
        running:
          startedAt: 2026-12-29T09:36:10Z
    - lastState:
        terminated:
          exitCode: 2
          finishedAt: 2026-12-29T09:36:28Z
          message: |
            listening on :8080
            panic: nil map in the order handler
          reason: Error
          startedAt: 2026-12-29T09:36:18Z
      name: user-container
      ready: true
      restartCount: 2
      state:
        running:
          startedAt: 2026-12-29T09:36:39Z
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-29T09:05:09Z
    generation: 1
    labels:
      app: activator
      app.kubernetes.io/component: activator
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: activator-f5f4f4b6-k29m8
    namespace: knative-serving
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: activator-f5f4f4b6
      uid: 1ce7f7be-cd7f-461b-8892-28f2792bb9b0
    resourceVersion: '3302'
    uid: 55dfeb46-781c-4ca1-a5d9-6371b3c11268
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
      - containerPort: 8008
      - containerPort: 8012
      - containerPort: 8013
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
    - lastTransitionTime: 2026-12-29T09:05:10Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-29T09:05:09Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-29T09:05:10Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-29T09:05:10Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-29T09:05:09Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: activator
      ready: true
      state:
        running:
          startedAt: 2026-12-29T09:05:10Z
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-29T09:00:05Z
    generation: 1
    labels:
      app: autoscaler
      app.kubernetes.io/component: autoscaler
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: autoscaler-74dd9d9f77-brpfd
    namespace: knative-serving
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: autoscaler-74dd9d9f77
      uid: 14085b17-17d2-4c87-a4d3-48718fe183b0
    resourceVersion: '565'
    uid: b70d9e57-757d-4827-a48c-aaa72c9f2634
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
      - containerPort: 8008
      - containerPort: 8080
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
    - lastTransitionTime: 2026-12-29T09:00:21Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-29T09:00:05Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-29T09:00:22Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-29T09:00:22Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-29T09:00:05Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: autoscaler
      ready: true
      state:
        running:
          startedAt: 2026-12-29T09:00:21Z
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-29T09:00:06Z
    generation: 1
    labels:
      app: autoscaler-hpa
      app.kubernetes.io/component: autoscaler-hpa
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: autoscaler-hpa-7457bc695d-4qn2g
    namespace: knative-serving
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: autoscaler-hpa-7457bc695d
      uid: 96ebf259-035a-4a5a-b11f-e365b252860a
    resourceVersion: '518'
    uid: 6a1679e8-dc68-4340-8122-9cfa9e19d437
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
      - containerPort: 8008
      - containerPort: 8080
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
    - lastTransitionTime: 2026-12-29T09:00:21Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-29T09:00:06Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-29T09:00:21Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-29T09:00:21Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-29T09:00:06Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: autoscaler-hpa
      ready: true
      state:
        running:
          startedAt: 2026-12-29T09:00:20Z
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-29T09:00:05Z
    generation: 1
    labels:
      app: controller
      app.kubernetes.io/component: controller
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: controller-75dbdd6578-9q7dt
    namespace: knative-serving
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: controller-75dbdd6578
      uid: 3cb165a5-9d13-4002-abb0-bacfb8606190
    resourceVersion: '560'
    uid: 81b07680-9737-4b65-af03-a64eefbd8058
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
      - containerPort: 8008
      - containerPort: 8080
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
    - lastTransitionTime: 2026-12-29T09:00:21Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-29T09:00:06Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-29T09:00:22Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-29T09:00:22Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-29T09:00:05Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: controller
      ready: true
      state:
        running:
          startedAt: 2026-12-29T09:00:20Z
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-29T09:00:06Z
    generation: 1
    labels:
      app: net-kourier-controller
    name: net-kourier-controller-7cd4c8bb5-hvfsr
    namespace: knative-serving
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: net-kourier-controller-7cd4c8bb5
      uid: f12d22f2-4214-4f1c-adca-6473a509ca9e
    resourceVersion: '570'
    uid: 31576d82-fc95-4be0-8d7c-dc5685f5264a
  spec:
    containers:
    - image: registry.example.com/knative/kourier:v1.23.0
      imagePullPolicy: IfNotPresent
      livenessProbe:
        failureThreshold: 6
        grpc:
          port: '18000'
        periodSeconds: 10
        timeoutSeconds: 1
      name: controller
      ports:
      - containerPort: 18000
      - containerPort: 9090
      readinessProbe:
        failureThreshold: 3
        grpc:
          port: '18000'
        periodSeconds: 10
        timeoutSeconds: 1
      resources:
        limits:
          cpu: '1'
          memory: 500Mi
        requests:
          cpu: 30m
          memory: 200Mi
      securityContext:
        readOnlyRootFilesystem: true
        runAsNonRoot: true
        seccompProfile: {}
    nodeName: node-1
    serviceAccountName: net-kourier
  status:
    conditions:
    - lastTransitionTime: 2026-12-29T09:00:21Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-29T09:00:06Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-29T09:00:22Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-29T09:00:22Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-29T09:00:06Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: controller
      ready: true
      state:
        running:
          startedAt: 2026-12-29T09:00:20Z
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-29T09:00:05Z
    generation: 1
    labels:
      app: webhook
      app.kubernetes.io/component: webhook
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: webhook-75c56b7849-8vzv6
    namespace: knative-serving
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: webhook-75c56b7849
      uid: 3cfb85aa-e627-45e0-9bf1-73e649aa7515
    resourceVersion: '554'
    uid: 705f05dd-fa89-459a-91ea-5d07d31b632e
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
      - containerPort: 8008
      - containerPort: 8443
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
    - lastTransitionTime: 2026-12-29T09:00:21Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-29T09:00:06Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-29T09:00:21Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-29T09:00:21Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-29T09:00:06Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: webhook
      ready: true
      state:
        running:
          startedAt: 2026-12-29T09:00:20Z
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-29T09:05:37Z
    generation: 1
    labels:
      app: 3scale-kourier-gateway
    name: 3scale-kourier-gateway-69f6f446f4-zggqw
    namespace: kourier-system
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: 3scale-kourier-gateway-69f6f446f4
      uid: 6ea9d467-e501-44e5-9d07-4658c230aef1
    resourceVersion: '3702'
    uid: 19da29be-b4c5-49dc-8b4b-2bd9ad1d71c3
  spec:
    containers:
    - image: registry.example.com/envoyproxy/envoy:v1
      imagePullPolicy: IfNotPresent
      livenessProbe:
        failureThreshold: 6
        httpGet:
          path: /ready
          port: '8081'
        initialDelaySeconds: 10
        periodSeconds: 5
        timeoutSeconds: 3
      name: kourier-gateway
      ports:
      - containerPort: 8080
      - containerPort: 8081
      - containerPort: 8443
      - containerPort: 8090
      - containerPort: 9443
      - containerPort: 9000
      readinessProbe:
        failureThreshold: 3
        httpGet:
          path: /ready
          port: '8081'
        initialDelaySeconds: 10
        periodSeconds: 5
        timeoutSeconds: 3
      resources:
        limits:
          cpu: '1'
          memory: 800Mi
        requests:
          cpu: 30m
          memory: 200Mi
      securityContext:
        readOnlyRootFilesystem: false
        runAsNonRoot: true
        runAsUser: 65534
        seccompProfile: {}
    nodeName: node-1
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: 2026-12-29T09:05:37Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-29T09:05:37Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-29T09:05:48Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-29T09:05:48Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-29T09:05:37Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: kourier-gateway
      ready: true
      state:
        running:
          startedAt: 2026-12-29T09:05:37Z
    phase: Running
- apiVersion: v1
  eventTime: 2026-12-29T09:36:09Z
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: gateway-00001-deployment-7748f9d85d-vdt96
    uid: f2e100ed-501c-405a-91a9-f32fda9cfaf1
  kind: Event
  message: Successfully assigned ads-576/gateway-00001-deployment-7748f9d85d-vdt96 to node-1
  metadata:
    creationTimestamp: 2026-12-29T09:36:09Z
    name: gateway-00001-deployment-7748f9d85d-vdt96.18f5a15876800624
    namespace: ads-576
    resourceVersion: '10688'
  reason: Scheduled
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-29T09:36:10Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: gateway-00001-deployment-7748f9d85d-vdt96
    uid: f2e100ed-501c-405a-91a9-f32fda9cfaf1
  kind: Event
  lastTimestamp: 2026-12-29T09:36:10Z
  message: Pulling image "registry.example.com/ads-576/gateway@sha256:0673cc5aa7c0860703c5a9e02abaeb5f99ae0dcf2d45b56bad0c716dc2029062"
  metadata:
    creationTimestamp: 2026-12-29T09:36:10Z
    name: gateway-00001-deployment-7748f9d85d-vdt96.18f5a158ac0188c2
    namespace: ads-576
    resourceVersion: '10737'
  reason: Pulling
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-29T09:36:10Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: gateway-00001-deployment-7748f9d85d-vdt96
    uid: f2e100ed-501c-405a-91a9-f32fda9cfaf1
  kind: Event
  lastTimestamp: 2026-12-29T09:36:10Z
  message: 'Successfully pulled image "registry.example.com/ads-576/gateway@sha256:0673cc5aa7c0860703c5a9e02abaeb5f99ae0dcf2d45b56bad0c716dc2029062" in 107ms (107ms including waiting). Image size: 2652043 bytes.'
  metadata:
    creationTimestamp: 2026-12-29T09:36:10Z
    name: gateway-00001-deployment-7748f9d85d-vdt96.18f5a158b26dbfe4
    namespace: ads-576
    resourceVersion: '10743'
  reason: Pulled
  type: Normal
- apiVersion: v1
  count: 3
  firstTimestamp: 2026-12-29T09:36:10Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: gateway-00001-deployment-7748f9d85d-vdt96
    uid: f2e100ed-501c-405a-91a9-f32fda9cfaf1
  kind: Event
  lastTimestamp: 2026-12-29T09:36:39Z
  message: 'Created container: user-container'
  metadata:
    creationTimestamp: 2026-12-29T09:36:10Z
    name: gateway-00001-deployment-7748f9d85d-vdt96.18f5a158b48b90e5
    namespace: ads-576
    resourceVersion: '11666'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 3
  firstTimestamp: 2026-12-29T09:36:10Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: gateway-00001-deployment-7748f9d85d-vdt96
    uid: f2e100ed-501c-405a-91a9-f32fda9cfaf1
  kind: Event
  lastTimestamp: 2026-12-29T09:36:39Z
  message: Started container user-container
  metadata:
    creationTimestamp: 2026-12-29T09:36:10Z
    name: gateway-00001-deployment-7748f9d85d-vdt96.18f5a158ba97be22
    namespace: ads-576
    resourceVersion: '11667'
  reason: Started
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-29T09:36:10Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{queue-proxy}
    kind: Pod
    name: gateway-00001-deployment-7748f9d85d-vdt96
    uid: f2e100ed-501c-405a-91a9-f32fda9cfaf1
  kind: Event
  lastTimestamp: 2026-12-29T09:36:10Z
  message: Container image "registry.example.com/knative/queue:v1.23.0" already present on machine
  metadata:
    creationTimestamp: 2026-12-29T09:36:10Z
    name: gateway-00001-deployment-7748f9d85d-vdt96.18f5a158babfca36
    namespace: ads-576
    resourceVersion: '10763'
  reason: Pulled
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-29T09:36:10Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{queue-proxy}
    kind: Pod
    name: gateway-00001-deployment-7748f9d85d-vdt96
    uid: f2e100ed-501c-405a-91a9-f32fda9cfaf1
  kind: Event
  lastTimestamp: 2026-12-29T09:36:10Z
  message: 'Created container: queue-proxy'
  metadata:
    creationTimestamp: 2026-12-29T09:36:10Z
    name: gateway-00001-deployment-7748f9d85d-vdt96.18f5a158bbab8ab7
    namespace: ads-576
    resourceVersion: '10764'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-29T09:36:10Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{queue-proxy}
    kind: Pod
    name: gateway-00001-deployment-7748f9d85d-vdt96
    uid: f2e100ed-501c-405a-91a9-f32fda9cfaf1
  kind: Event
  lastTimestamp: 2026-12-29T09:36:10Z
  message: Started container queue-proxy
  metadata:
    creationTimestamp: 2026-12-29T09:36:10Z
    name: gateway-00001-deployment-7748f9d85d-vdt96.18f5a158c3a42375
    namespace: ads-576
    resourceVersion: '10768'
  reason: Started
  type: Normal
- apiVersion: v1
  count: 2
  firstTimestamp: 2026-12-29T09:36:18Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: gateway-00001-deployment-7748f9d85d-vdt96
    uid: f2e100ed-501c-405a-91a9-f32fda9cfaf1
  kind: Event
  lastTimestamp: 2026-12-29T09:36:39Z
  message: Container image "registry.example.com/ads-576/gateway@sha256:0673cc5aa7c0860703c5a9e02abaeb5f99ae0dcf2d45b56bad0c716dc2029062" already present on machine
  metadata:
    creationTimestamp: 2026-12-29T09:36:18Z
    name: gateway-00001-deployment-7748f9d85d-vdt96.18f5a15a92849939
    namespace: ads-576
    resourceVersion: '11664'
  reason: Pulled
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-29T09:36:28Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: gateway-00001-deployment-7748f9d85d-vdt96
    uid: f2e100ed-501c-405a-91a9-f32fda9cfaf1
  kind: Event
  lastTimestamp: 2026-12-29T09:36:28Z
  message: Back-off restarting failed container user-container in pod gateway-00001-deployment-7748f9d85d-vdt96_ads-576(f2e100ed-501c-405a-91a9-f32fda9cfaf1)
  metadata:
    creationTimestamp: 2026-12-29T09:36:28Z
    name: gateway-00001-deployment-7748f9d85d-vdt96.18f5a15ce9d0ccd6
    namespace: ads-576
    resourceVersion: '11365'
  reason: BackOff
  type: Warning
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-29T09:36:32Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{queue-proxy}
    kind: Pod
    name: gateway-00001-deployment-7748f9d85d-vdt96
    uid: f2e100ed-501c-405a-91a9-f32fda9cfaf1
  kind: Event
  lastTimestamp: 2026-12-29T09:36:32Z
  message: 'Readiness probe failed: Get "http://10.244.0.57:8012/": context deadline exceeded (Client.Timeout exceeded while awaiting headers)'
  metadata:
    creationTimestamp: 2026-12-29T09:36:32Z
    name: gateway-00001-deployment-7748f9d85d-vdt96.18f5a15dd1cf5bc7
    namespace: ads-576
    resourceVersion: '11426'
  reason: Unhealthy
  type: Warning
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-29T09:36:09Z
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: gateway-00001-deployment-7748f9d85d
    uid: 4a938496-64c6-4b34-b5ba-b3486d0930d4
  kind: Event
  lastTimestamp: 2026-12-29T09:36:09Z
  message: 'Created pod: gateway-00001-deployment-7748f9d85d-vdt96'
  metadata:
    creationTimestamp: 2026-12-29T09:36:09Z
    name: gateway-00001-deployment-7748f9d85d.18f5a15875f62f11
    namespace: ads-576
    resourceVersion: '10690'
  reason: SuccessfulCreate
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-29T09:36:09Z
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: gateway-00001-deployment
    uid: 7c74dcd5-3ee8-4dc9-a68c-c3fb6105ee60
  kind: Event
  lastTimestamp: 2026-12-29T09:36:09Z
  message: Scaled up replica set gateway-00001-deployment-7748f9d85d from 0 to 1
  metadata:
    creationTimestamp: 2026-12-29T09:36:09Z
    name: gateway-00001-deployment.18f5a15871c8b1af
    namespace: ads-576
    resourceVersion: '10681'
  reason: ScalingReplicaSet
  type: Normal
- apiVersion: v1
  count: 2
  firstTimestamp: 2026-12-29T09:36:11Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Revision
    name: gateway-00001
    uid: f1f70173-43b2-4bd1-bbf4-23e597459b30
  kind: Event
  lastTimestamp: 2026-12-29T09:36:39Z
  message: Revision becomes ready upon all resources being ready
  metadata:
    creationTimestamp: 2026-12-29T09:36:11Z
    name: gateway-00001.18f5a158f29a6f6c
    namespace: ads-576
    resourceVersion: '11684'
  reason: RevisionReady
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-29T09:36:09Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Service
    name: gateway
    uid: 134f1d30-515b-4566-8fc4-7c2ea45f1f08
  kind: Event
  lastTimestamp: 2026-12-29T09:36:09Z
  message: Created Configuration "gateway"
  metadata:
    creationTimestamp: 2026-12-29T09:36:09Z
    name: gateway.18f5a15869350093
    namespace: ads-576
    resourceVersion: '10667'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-29T09:36:09Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Configuration
    name: gateway
    uid: 83c7f1a9-0e2e-4b3e-b49a-206b6e7f19d5
  kind: Event
  lastTimestamp: 2026-12-29T09:36:09Z
  message: Created Revision "gateway-00001"
  metadata:
    creationTimestamp: 2026-12-29T09:36:09Z
    name: gateway.18f5a1586adbc122
    namespace: ads-576
    resourceVersion: '10672'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-29T09:36:09Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Service
    name: gateway
    uid: 134f1d30-515b-4566-8fc4-7c2ea45f1f08
  kind: Event
  lastTimestamp: 2026-12-29T09:36:09Z
  message: Created Route "gateway"
  metadata:
    creationTimestamp: 2026-12-29T09:36:09Z
    name: gateway.18f5a1586b627c4a
    namespace: ads-576
    resourceVersion: '10671'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-29T09:36:09Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Route
    name: gateway
    uid: 7ebe0e67-f6a2-4201-b408-664206b35325
  kind: Event
  lastTimestamp: 2026-12-29T09:36:09Z
  message: Updated "gateway" finalizers
  metadata:
    creationTimestamp: 2026-12-29T09:36:09Z
    name: gateway.18f5a158704de56c
    namespace: ads-576
    resourceVersion: '10679'
  reason: FinalizerUpdate
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-29T09:36:11Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Configuration
    name: gateway
    uid: 83c7f1a9-0e2e-4b3e-b49a-206b6e7f19d5
  kind: Event
  lastTimestamp: 2026-12-29T09:36:11Z
  message: Configuration becomes ready
  metadata:
    creationTimestamp: 2026-12-29T09:36:11Z
    name: gateway.18f5a158f429b009
    namespace: ads-576
    resourceVersion: '10784'
  reason: ConfigurationReady
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-29T09:36:11Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Configuration
    name: gateway
    uid: 83c7f1a9-0e2e-4b3e-b49a-206b6e7f19d5
  kind: Event
  lastTimestamp: 2026-12-29T09:36:11Z
  message: LatestReadyRevisionName updated to "gateway-00001"
  metadata:
    creationTimestamp: 2026-12-29T09:36:11Z
    name: gateway.18f5a158f42a129e
    namespace: ads-576
    resourceVersion: '10787'
  reason: LatestReadyUpdate
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-29T09:36:11Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Route
    name: gateway
    uid: 7ebe0e67-f6a2-4201-b408-664206b35325
  kind: Event
  lastTimestamp: 2026-12-29T09:36:11Z
  message: Created placeholder service "gateway"
  metadata:
    creationTimestamp: 2026-12-29T09:36:11Z
    name: gateway.18f5a158f735a356
    namespace: ads-576
    resourceVersion: '10790'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-29T09:36:11Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Route
    name: gateway
    uid: 7ebe0e67-f6a2-4201-b408-664206b35325
  kind: Event
  lastTimestamp: 2026-12-29T09:36:11Z
  message: Created Ingress "gateway"
  metadata:
    creationTimestamp: 2026-12-29T09:36:11Z
    name: gateway.18f5a158f8529bc9
    namespace: ads-576
    resourceVersion: '10796'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-29T09:36:11Z
  involvedObject:
    apiVersion: networking.internal.knative.dev/v1alpha1
    kind: Ingress
    name: gateway
    uid: 3a185cc4-c63a-42d6-bd24-388977257987
  kind: Event
  lastTimestamp: 2026-12-29T09:36:11Z
  message: Updated "gateway" finalizers
  metadata:
    creationTimestamp: 2026-12-29T09:36:11Z
    name: gateway.18f5a158fa2b76ef
    namespace: ads-576
    resourceVersion: '10799'
  reason: FinalizerUpdate
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-29T09:36:28Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Configuration
    name: gateway
    uid: 83c7f1a9-0e2e-4b3e-b49a-206b6e7f19d5
  kind: Event
  lastTimestamp: 2026-12-29T09:36:28Z
  message: Latest ready revision "gateway-00001" has failed
  metadata:
    creationTimestamp: 2026-12-29T09:36:28Z
    name: gateway.18f5a15cf2f4572b
    namespace: ads-576
    resourceVersion: '11376'
  reason: LatestReadyFailed
  type: Warning
- about: gateway-00001
  apiVersion: kdiag/v1
  count: 37
  first: 2026-12-29T09:36:28Z
  kind: Remark
  latest:
  - 2026-12-29T09:36:38Z
  - 2026-12-29T09:36:39Z
  - 2026-12-29T09:36:39Z
  logger: activator
  metadata:
    name: gateway-00001.activator.13
    namespace: ads-576
  text: 'Failed probing pods: error roundtripping http://10.244.0.57:8012/healthz: context deadline exceeded'
  writer: activator-f5f4f4b6-k29m8
- about: gateway-00001
  apiVersion: kdiag/v1
  count: 2
  first: 2026-12-29T09:36:18Z
  kind: Remark
  latest:
  - 2026-12-29T09:36:18Z
  - 2026-12-29T09:36:28Z
  logger: queueproxy
  metadata:
    name: gateway-00001.queueproxy.17
    namespace: ads-576
  text: 'error reverse proxying request: EOF'
  writer: gateway-00001-deployment-7748f9d85d-vdt96
- apiVersion: kdiag/v1
  host: gateway.ads-576.example.com
  kind: Requests
  latest:
  - answerer: upstream
    at: 2026-12-29T09:36:18Z
    status: 502
  - answerer: upstream
    at: 2026-12-29T09:36:28Z
    status: 502
  metadata:
    name: gateway.ads-576.example.com.gateway
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: 2026-12-29T08:59:57Z
    labels:
      app.kubernetes.io/component: net-kourier
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
      networking.knative.dev/ingress-provider: kourier
    name: kourier
    namespace: kourier-system
    resourceVersion: '3206'
    uid: 4db2e23b-7954-4a1e-8b6a-e3564b4272c6
  spec:
    selector:
      app: 3scale-kourier-gateway
    type: LoadBalancer
- apiVersion: v1
  kind: ConfigMap
  metadata:
    creationTimestamp: 2026-12-29T09:36:05Z
    name: kube-root-ca.crt
    namespace: ads-576
    resourceVersion: '10654'
    uid: 194e3c82-284b-4de1-a23b-e0ebcd1ea313
- apiVersion: v1
  kind: ConfigMap
  metadata:
    creationTimestamp: 2026-12-29T09:36:08Z
    name: settings
    namespace: ads-576
    resourceVersion: '10664'
    uid: 7f9b8f7f-eeec-46f4-b0cc-ef741c5db5d2
- apiVersion: kdiag/v1
  container: user-container
  kind: Log
  metadata:
    name: gateway-00001-deployment-7748f9d85d-vdt96
    namespace: ads-576
  previous: true
  tail: |-
    listening on :8080
    panic: nil map in the order handler
- apiVersion: kdiag/v1
  asked:
  - namespace: ads-576
  - kind: Service
    namespace: ads-576
  - kind: Configuration
    namespace: ads-576
  - kind: Route
    namespace: ads-576
  - kind: Ingress
    namespace: ads-576
  - kind: Revision
    namespace: ads-576
  - kind: PodAutoscaler
    namespace: ads-576
  - kind: Deployment
    namespace: ads-576
  - kind: Deployment
    namespace: knative-serving
  - kind: Deployment
    namespace: kourier-system
  - kind: Pod
    namespace: ads-576
  - kind: Pod
    namespace: knative-serving
  - kind: Pod
    namespace: kourier-system
  - kind: Event
    namespace: ads-576
  - kind: NetworkPolicy
    namespace: ads-576
  - kind: ResourceQuota
    namespace: ads-576
  - kind: CoreService
    namespace: kourier-system
  - kind: MutatingWebhooks
  - kind: ValidatingWebhooks
  - kind: ConfigMap
    namespace: ads-576
  isFetched: true
  kind: Capture
  metadata:
    creationTimestamp: 2026-12-29T09:36:44Z
    name: redacted
  takenAt: 2026-12-29T09:36:44Z
kind: List
