apiVersion: v1
items:
- apiVersion: serving.knative.dev/v1
  kind: Service
  metadata:
    creationTimestamp: 2026-12-30T00:20:01Z
    generation: 2
    name: notifier
    namespace: search-352
    resourceVersion: '12805'
    uid: e61515c9-aaca-4bde-985c-358ca751184a
  spec:
    template:
      metadata:
        annotations:
          autoscaling.knative.dev/min-scale: '1'
      spec:
        containers:
        - envFrom:
          - configMap:
              name: next
          image: registry.example.com/search-352/notifier:1.0
          name: user-container
          readinessProbe:
            tcpSocket:
              port: '0'
        timeoutSeconds: 20
    traffic:
    - latestRevision: false
      percent: 70
      revisionName: notifier-00001
    - latestRevision: true
      percent: 30
      tag: canary
  status:
    conditions:
    - lastTransitionTime: 2026-12-30T00:20:14Z
      status: 'True'
      type: ConfigurationsReady
    - lastTransitionTime: 2026-12-30T00:20:14Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-30T00:20:14Z
      status: 'True'
      type: RoutesReady
    latestCreatedRevisionName: notifier-00002
    latestReadyRevisionName: notifier-00002
    observedGeneration: 2
    traffic:
    - latestRevision: false
      percent: 70
      revisionName: notifier-00001
    - latestRevision: true
      percent: 30
      revisionName: notifier-00002
      tag: canary
      url: http://canary-notifier.search-352.example.com
    url: http://notifier.search-352.example.com
- apiVersion: serving.knative.dev/v1
  kind: Configuration
  metadata:
    creationTimestamp: 2026-12-30T00:20:01Z
    generation: 2
    labels:
      serving.knative.dev/service: notifier
    name: notifier
    namespace: search-352
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Service
      name: notifier
      uid: e61515c9-aaca-4bde-985c-358ca751184a
    resourceVersion: '12790'
    uid: 8ab8a8a1-4825-4e7f-9705-e2e8948a9a0f
  spec:
    template:
      metadata:
        annotations:
          autoscaling.knative.dev/min-scale: '1'
      spec:
        containers:
        - envFrom:
          - configMap:
              name: next
          image: registry.example.com/search-352/notifier:1.0
          name: user-container
          readinessProbe:
            tcpSocket:
              port: '0'
        timeoutSeconds: 20
  status:
    conditions:
    - lastTransitionTime: 2026-12-30T00:20:14Z
      status: 'True'
      type: Ready
    latestCreatedRevisionName: notifier-00002
    latestReadyRevisionName: notifier-00002
    observedGeneration: 2
- apiVersion: serving.knative.dev/v1
  kind: Route
  metadata:
    creationTimestamp: 2026-12-30T00:20:01Z
    generation: 2
    labels:
      serving.knative.dev/service: notifier
    name: notifier
    namespace: search-352
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Service
      name: notifier
      uid: e61515c9-aaca-4bde-985c-358ca751184a
    resourceVersion: '12804'
    uid: 1a75d57b-fb00-4e0e-9004-2fb0a643658b
  spec:
    traffic:
    - latestRevision: false
      percent: 70
      revisionName: notifier-00001
    - configurationName: notifier
      latestRevision: true
      percent: 30
      tag: canary
  status:
    conditions:
    - lastTransitionTime: 2026-12-30T00:20:07Z
      status: 'True'
      type: AllTrafficAssigned
    - lastTransitionTime: 2026-12-30T00:20:07Z
      message: external-domain-tls is not enabled
      reason: TLSNotEnabled
      status: 'True'
      type: CertificateProvisioned
    - lastTransitionTime: 2026-12-30T00:20:14Z
      status: 'True'
      type: IngressReady
    - lastTransitionTime: 2026-12-30T00:20:14Z
      status: 'True'
      type: Ready
    observedGeneration: 2
    traffic:
    - latestRevision: false
      percent: 70
      revisionName: notifier-00001
    - latestRevision: true
      percent: 30
      revisionName: notifier-00002
      tag: canary
      url: http://canary-notifier.search-352.example.com
    url: http://notifier.search-352.example.com
- apiVersion: networking.internal.knative.dev/v1alpha1
  kind: Ingress
  metadata:
    annotations:
      networking.knative.dev/ingress.class: kourier.ingress.networking.knative.dev
    creationTimestamp: 2026-12-30T00:20:07Z
    generation: 3
    labels:
      serving.knative.dev/route: notifier
      serving.knative.dev/service: notifier
    name: notifier
    namespace: search-352
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Route
      name: notifier
      uid: 1a75d57b-fb00-4e0e-9004-2fb0a643658b
    resourceVersion: '12803'
    uid: 9f98a128-7110-4692-9dc4-66b74fc03b53
  spec:
    rules:
    - hosts:
      - notifier.search-352
      - notifier.search-352.svc
      - notifier.search-352.svc.cluster.local
      visibility: ClusterLocal
    - hosts:
      - notifier.search-352.example.com
      visibility: ExternalIP
    - hosts:
      - canary-notifier.search-352
      - canary-notifier.search-352.svc
      - canary-notifier.search-352.svc.cluster.local
      visibility: ClusterLocal
    - hosts:
      - canary-notifier.search-352.example.com
      visibility: ExternalIP
  status:
    conditions:
    - lastTransitionTime: 2026-12-30T00:20:14Z
      status: 'True'
      type: LoadBalancerReady
    - lastTransitionTime: 2026-12-30T00:20:07Z
      status: 'True'
      type: NetworkConfigured
    - lastTransitionTime: 2026-12-30T00:20:14Z
      status: 'True'
      type: Ready
    observedGeneration: 3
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
    creationTimestamp: 2026-12-30T00:20:01Z
    generation: 1
    labels:
      serving.knative.dev/configuration: notifier
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/routingState: active
      serving.knative.dev/service: notifier
    name: notifier-00001
    namespace: search-352
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Configuration
      name: notifier
      uid: 8ab8a8a1-4825-4e7f-9705-e2e8948a9a0f
    resourceVersion: '12624'
    uid: 0be63837-abb6-41fd-bba2-b806245df92c
  spec:
    containers:
    - envFrom:
      - configMap:
          name: settings
      image: registry.example.com/search-352/notifier:1.0
      name: user-container
      readinessProbe:
        tcpSocket:
          port: '0'
    timeoutSeconds: 20
  status:
    actualReplicas: 1
    conditions:
    - lastTransitionTime: 2026-12-30T00:20:07Z
      status: 'True'
      type: Active
    - lastTransitionTime: 2026-12-30T00:20:06Z
      status: 'True'
      type: ContainerHealthy
    - lastTransitionTime: 2026-12-30T00:20:07Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-30T00:20:07Z
      status: 'True'
      type: ResourcesAvailable
    containerStatuses:
    - imageDigest: registry.example.com/search-352/notifier@sha256:5db3e089ba966c068eab518c52b76dc4074b31507a6d127dd68d6c4ad8570373
      name: user-container
    desiredReplicas: 1
    observedGeneration: 1
- apiVersion: serving.knative.dev/v1
  kind: Revision
  metadata:
    annotations:
      autoscaling.knative.dev/min-scale: '1'
    creationTimestamp: 2026-12-30T00:20:11Z
    generation: 1
    labels:
      serving.knative.dev/configuration: notifier
      serving.knative.dev/configurationGeneration: '2'
      serving.knative.dev/routingState: active
      serving.knative.dev/service: notifier
    name: notifier-00002
    namespace: search-352
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Configuration
      name: notifier
      uid: 8ab8a8a1-4825-4e7f-9705-e2e8948a9a0f
    resourceVersion: '12797'
    uid: 27111f28-50a7-4e6e-96f2-89725141b796
  spec:
    containers:
    - envFrom:
      - configMap:
          name: next
      image: registry.example.com/search-352/notifier:1.0
      name: user-container
      readinessProbe:
        tcpSocket:
          port: '0'
    timeoutSeconds: 20
  status:
    actualReplicas: 1
    conditions:
    - lastTransitionTime: 2026-12-30T00:20:14Z
      status: 'True'
      type: Active
    - lastTransitionTime: 2026-12-30T00:20:13Z
      status: 'True'
      type: ContainerHealthy
    - lastTransitionTime: 2026-12-30T00:20:14Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-30T00:20:14Z
      status: 'True'
      type: ResourcesAvailable
    containerStatuses:
    - imageDigest: registry.example.com/search-352/notifier@sha256:5db3e089ba966c068eab518c52b76dc4074b31507a6d127dd68d6c4ad8570373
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
    creationTimestamp: 2026-12-30T00:20:02Z
    generation: 1
    labels:
      app: notifier-00001
      serving.knative.dev/configuration: notifier
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/revision: notifier-00001
      serving.knative.dev/revisionUID: 0be63837-abb6-41fd-bba2-b806245df92c
      serving.knative.dev/service: notifier
    name: notifier-00001
    namespace: search-352
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Revision
      name: notifier-00001
      uid: 0be63837-abb6-41fd-bba2-b806245df92c
    resourceVersion: '12622'
    uid: 1f1c2f21-e6aa-4374-be47-6c6c3a65a097
  spec:
    reachability: Reachable
  status:
    actualScale: 1
    conditions:
    - lastTransitionTime: 2026-12-30T00:20:07Z
      status: 'True'
      type: Active
    - lastTransitionTime: 2026-12-30T00:20:07Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-30T00:20:07Z
      status: 'True'
      type: SKSReady
    - lastTransitionTime: 2026-12-30T00:20:07Z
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
    creationTimestamp: 2026-12-30T00:20:11Z
    generation: 1
    labels:
      app: notifier-00002
      serving.knative.dev/configuration: notifier
      serving.knative.dev/configurationGeneration: '2'
      serving.knative.dev/revision: notifier-00002
      serving.knative.dev/revisionUID: 27111f28-50a7-4e6e-96f2-89725141b796
      serving.knative.dev/service: notifier
    name: notifier-00002
    namespace: search-352
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Revision
      name: notifier-00002
      uid: 27111f28-50a7-4e6e-96f2-89725141b796
    resourceVersion: '12795'
    uid: 21a88896-9ba8-4272-baad-f93218818bf3
  spec:
    reachability: Reachable
  status:
    actualScale: 1
    conditions:
    - lastTransitionTime: 2026-12-30T00:20:13Z
      status: 'True'
      type: Active
    - lastTransitionTime: 2026-12-30T00:20:14Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-30T00:20:14Z
      status: 'True'
      type: SKSReady
    - lastTransitionTime: 2026-12-30T00:20:13Z
      status: 'True'
      type: ScaleTargetInitialized
    desiredScale: 1
    observedGeneration: 1
    serviceName: notifier-00002
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    creationTimestamp: 2026-12-30T00:09:27Z
    generation: 1
    labels:
      app.kubernetes.io/component: activator
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: activator
    namespace: knative-serving
    resourceVersion: '551'
    uid: 9ac92621-7d21-443e-89ae-86f512719e74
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
    - lastTransitionTime: 2026-12-30T00:09:59Z
      lastUpdateTime: 2026-12-30T00:09:59Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-30T00:09:27Z
      lastUpdateTime: 2026-12-30T00:09:59Z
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
    creationTimestamp: 2026-12-30T00:09:27Z
    generation: 1
    labels:
      app.kubernetes.io/component: autoscaler
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: autoscaler
    namespace: knative-serving
    resourceVersion: '507'
    uid: f2316b30-bb25-4f4d-a106-d8b62c402f3a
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
    - lastTransitionTime: 2026-12-30T00:09:55Z
      lastUpdateTime: 2026-12-30T00:09:55Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-30T00:09:27Z
      lastUpdateTime: 2026-12-30T00:09:55Z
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
    creationTimestamp: 2026-12-30T00:09:27Z
    generation: 1
    labels:
      app.kubernetes.io/component: autoscaler-hpa
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: autoscaler-hpa
    namespace: knative-serving
    resourceVersion: '566'
    uid: 38f24924-a79b-43cd-846e-e5ca0a9fbda2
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
    - lastTransitionTime: 2026-12-30T00:09:59Z
      lastUpdateTime: 2026-12-30T00:09:59Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-30T00:09:28Z
      lastUpdateTime: 2026-12-30T00:09:59Z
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
    creationTimestamp: 2026-12-30T00:09:27Z
    generation: 1
    labels:
      app.kubernetes.io/component: controller
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: controller
    namespace: knative-serving
    resourceVersion: '593'
    uid: 23d9293b-1259-4876-8294-920799770ff5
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
    - lastTransitionTime: 2026-12-30T00:10:01Z
      lastUpdateTime: 2026-12-30T00:10:01Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-30T00:09:27Z
      lastUpdateTime: 2026-12-30T00:10:01Z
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
    creationTimestamp: 2026-12-30T00:09:27Z
    generation: 1
    labels:
      app.kubernetes.io/component: net-kourier
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
      networking.knative.dev/ingress-provider: kourier
    name: net-kourier-controller
    namespace: knative-serving
    resourceVersion: '588'
    uid: 281a7989-3f4c-46fd-b6f7-9f2bae9ccc5a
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
    - lastTransitionTime: 2026-12-30T00:10:00Z
      lastUpdateTime: 2026-12-30T00:10:00Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-30T00:09:28Z
      lastUpdateTime: 2026-12-30T00:10:00Z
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
    creationTimestamp: 2026-12-30T00:09:27Z
    generation: 1
    labels:
      app.kubernetes.io/component: webhook
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: webhook
    namespace: knative-serving
    resourceVersion: '545'
    uid: 272f462f-f5a8-4581-8d6a-cb58a04dd358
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
    - lastTransitionTime: 2026-12-30T00:09:58Z
      lastUpdateTime: 2026-12-30T00:09:58Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-30T00:09:27Z
      lastUpdateTime: 2026-12-30T00:09:58Z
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
    creationTimestamp: 2026-12-30T00:09:28Z
    generation: 1
    labels:
      app.kubernetes.io/component: net-kourier
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
      networking.knative.dev/ingress-provider: kourier
    name: 3scale-kourier-gateway
    namespace: kourier-system
    resourceVersion: '627'
    uid: e829e399-9a55-4ff2-94e5-d0cc5eaa74c1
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
    - lastTransitionTime: 2026-12-30T00:10:14Z
      lastUpdateTime: 2026-12-30T00:10:14Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-30T00:09:28Z
      lastUpdateTime: 2026-12-30T00:10:14Z
      message: ReplicaSet "3scale-kourier-gateway-69f6f446f4" has successfully progressed.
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
    creationTimestamp: 2026-12-30T00:20:01Z
    generation: 1
    labels:
      app: notifier-00001
      serving.knative.dev/configuration: notifier
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/deployment-hash: 1al7de5
      serving.knative.dev/revision: notifier-00001
      serving.knative.dev/revisionUID: 0be63837-abb6-41fd-bba2-b806245df92c
      serving.knative.dev/service: notifier
    name: notifier-00001-deployment
    namespace: search-352
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Revision
      name: notifier-00001
      uid: 0be63837-abb6-41fd-bba2-b806245df92c
    resourceVersion: '12578'
    uid: 1e4f1264-e907-4f9c-b2ff-98b88557c5f5
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 0
    template:
      metadata:
        labels:
          app: notifier-00001
          serving.knative.dev/configuration: notifier
          serving.knative.dev/configurationGeneration: '1'
          serving.knative.dev/revision: notifier-00001
          serving.knative.dev/revisionUID: 0be63837-abb6-41fd-bba2-b806245df92c
          serving.knative.dev/service: notifier
      spec:
        affinity:
          podAntiAffinity: {}
        containers:
        - envFrom:
          - configMap:
              name: settings
          image: registry.example.com/search-352/notifier@sha256:5db3e089ba966c068eab518c52b76dc4074b31507a6d127dd68d6c4ad8570373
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
    - lastTransitionTime: 2026-12-30T00:20:06Z
      lastUpdateTime: 2026-12-30T00:20:06Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-30T00:20:01Z
      lastUpdateTime: 2026-12-30T00:20:06Z
      message: ReplicaSet "notifier-00001-deployment-79dbf9b7d6" has successfully progressed.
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
    creationTimestamp: 2026-12-30T00:20:11Z
    generation: 1
    labels:
      app: notifier-00002
      serving.knative.dev/configuration: notifier
      serving.knative.dev/configurationGeneration: '2'
      serving.knative.dev/deployment-hash: puk40x
      serving.knative.dev/revision: notifier-00002
      serving.knative.dev/revisionUID: 27111f28-50a7-4e6e-96f2-89725141b796
      serving.knative.dev/service: notifier
    name: notifier-00002-deployment
    namespace: search-352
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Revision
      name: notifier-00002
      uid: 27111f28-50a7-4e6e-96f2-89725141b796
    resourceVersion: '12782'
    uid: db3a1a71-8162-4c95-98f8-002c3c8bd0c4
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 0
    template:
      metadata:
        labels:
          app: notifier-00002
          serving.knative.dev/configuration: notifier
          serving.knative.dev/configurationGeneration: '2'
          serving.knative.dev/revision: notifier-00002
          serving.knative.dev/revisionUID: 27111f28-50a7-4e6e-96f2-89725141b796
          serving.knative.dev/service: notifier
      spec:
        affinity:
          podAntiAffinity: {}
        containers:
        - envFrom:
          - configMap:
              name: next
          image: registry.example.com/search-352/notifier@sha256:5db3e089ba966c068eab518c52b76dc4074b31507a6d127dd68d6c4ad8570373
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
    - lastTransitionTime: 2026-12-30T00:20:13Z
      lastUpdateTime: 2026-12-30T00:20:13Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-30T00:20:11Z
      lastUpdateTime: 2026-12-30T00:20:13Z
      message: ReplicaSet "notifier-00002-deployment-7d5cf9587c" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: 'True'
      type: Progressing
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-30T00:09:27Z
    generation: 1
    labels:
      app: activator
      app.kubernetes.io/component: activator
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: activator-f5f4f4b6-9clsl
    namespace: knative-serving
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: activator-f5f4f4b6
      uid: 0aa0f937-2374-493c-9279-8ead5f00b28d
    resourceVersion: '544'
    uid: 7a0759b0-fcd2-4ea8-bbc3-00edbf575a7f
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
    - lastTransitionTime: 2026-12-30T00:09:57Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-30T00:09:27Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-30T00:09:58Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-30T00:09:58Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-30T00:09:27Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: activator
      ready: true
      state:
        running:
          startedAt: 2026-12-30T00:09:56Z
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-30T00:09:27Z
    generation: 1
    labels:
      app: autoscaler
      app.kubernetes.io/component: autoscaler
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: autoscaler-74dd9d9f77-5whg4
    namespace: knative-serving
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: autoscaler-74dd9d9f77
      uid: 8367436a-fa2e-4de2-8061-855f6c35772c
    resourceVersion: '502'
    uid: 437d2dd8-a8e8-41b2-8c5b-c6a4cfc27ad6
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
    - lastTransitionTime: 2026-12-30T00:09:55Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-30T00:09:28Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-30T00:09:55Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-30T00:09:55Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-30T00:09:27Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: autoscaler
      ready: true
      state:
        running:
          startedAt: 2026-12-30T00:09:54Z
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-30T00:09:28Z
    generation: 1
    labels:
      app: autoscaler-hpa
      app.kubernetes.io/component: autoscaler-hpa
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: autoscaler-hpa-7457bc695d-bd8f7
    namespace: knative-serving
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: autoscaler-hpa-7457bc695d
      uid: 013655a7-d581-4804-930e-765c8f13d17f
    resourceVersion: '553'
    uid: eaace7ab-07ab-4942-afc4-c4c0ad3ec3aa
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
    - lastTransitionTime: 2026-12-30T00:09:57Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-30T00:09:28Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-30T00:09:58Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-30T00:09:58Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-30T00:09:28Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: autoscaler-hpa
      ready: true
      state:
        running:
          startedAt: 2026-12-30T00:09:56Z
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-30T00:09:27Z
    generation: 1
    labels:
      app: controller
      app.kubernetes.io/component: controller
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: controller-75dbdd6578-khhqc
    namespace: knative-serving
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: controller-75dbdd6578
      uid: 386f0057-0cd9-4caa-a385-0f55029e366a
    resourceVersion: '587'
    uid: 82f9b9ca-adc5-480b-9ece-9a48d65dc658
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
    - lastTransitionTime: 2026-12-30T00:09:58Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-30T00:09:28Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-30T00:09:59Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-30T00:09:59Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-30T00:09:27Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: controller
      ready: true
      state:
        running:
          startedAt: 2026-12-30T00:09:58Z
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-30T00:09:28Z
    generation: 1
    labels:
      app: net-kourier-controller
    name: net-kourier-controller-7cd4c8bb5-wwmdk
    namespace: knative-serving
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: net-kourier-controller-7cd4c8bb5
      uid: 20b681ce-73f7-451b-af0c-b0c83032f6cb
    resourceVersion: '582'
    uid: 5ac7aabe-311b-4df2-80d4-ee160c7e73f2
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
    - lastTransitionTime: 2026-12-30T00:09:58Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-30T00:09:29Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-30T00:09:59Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-30T00:09:59Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-30T00:09:28Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: controller
      ready: true
      state:
        running:
          startedAt: 2026-12-30T00:09:57Z
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-30T00:09:28Z
    generation: 1
    labels:
      app: webhook
      app.kubernetes.io/component: webhook
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: webhook-75c56b7849-6mf9n
    namespace: knative-serving
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: webhook-75c56b7849
      uid: 7e0f5e72-4042-4840-bb5c-ff4476c0c636
    resourceVersion: '538'
    uid: 3bfab8e4-5e4c-4b56-8d28-e73cd15a10c5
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
    - lastTransitionTime: 2026-12-30T00:09:57Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-30T00:09:28Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-30T00:09:57Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-30T00:09:57Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-30T00:09:28Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: webhook
      ready: true
      state:
        running:
          startedAt: 2026-12-30T00:09:55Z
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-30T00:09:29Z
    generation: 1
    labels:
      app: 3scale-kourier-gateway
    name: 3scale-kourier-gateway-69f6f446f4-qtzs4
    namespace: kourier-system
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: 3scale-kourier-gateway-69f6f446f4
      uid: fc6cdadb-d8e6-4924-bf38-bc47c5f86655
    resourceVersion: '621'
    uid: 55d0c911-68e2-4dc3-8be9-bb0689173308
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
    - lastTransitionTime: 2026-12-30T00:10:03Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-30T00:09:29Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-30T00:10:14Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-30T00:10:14Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-30T00:09:29Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: kourier-gateway
      ready: true
      state:
        running:
          startedAt: 2026-12-30T00:10:02Z
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubectl.kubernetes.io/default-container: user-container
    creationTimestamp: 2026-12-30T00:20:02Z
    generation: 1
    labels:
      app: notifier-00001
      serving.knative.dev/configuration: notifier
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/revision: notifier-00001
      serving.knative.dev/revisionUID: 0be63837-abb6-41fd-bba2-b806245df92c
      serving.knative.dev/service: notifier
    name: notifier-00001-deployment-79dbf9b7d6-r7dtc
    namespace: search-352
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: notifier-00001-deployment-79dbf9b7d6
      uid: 5b89e763-172a-4d03-9974-96e5e9ce5df8
    resourceVersion: '12566'
    uid: 94ac39a2-1fda-47a6-82bd-8ffd85580eb5
  spec:
    affinity:
      podAntiAffinity: {}
    containers:
    - image: registry.example.com/search-352/notifier@sha256:5db3e089ba966c068eab518c52b76dc4074b31507a6d127dd68d6c4ad8570373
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
    - lastTransitionTime: 2026-12-30T00:20:05Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-30T00:20:02Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-30T00:20:05Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-30T00:20:05Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-30T00:20:02Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: queue-proxy
      ready: true
      state:
        running:
          startedAt: 2026-12-30T00:20:05Z
    - name: user-container
      ready: true
      state:
        running:
          startedAt: 2026-12-30T00:20:04Z
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubectl.kubernetes.io/default-container: user-container
    creationTimestamp: 2026-12-30T00:20:11Z
    generation: 1
    labels:
      app: notifier-00002
      serving.knative.dev/configuration: notifier
      serving.knative.dev/configurationGeneration: '2'
      serving.knative.dev/revision: notifier-00002
      serving.knative.dev/revisionUID: 27111f28-50a7-4e6e-96f2-89725141b796
      serving.knative.dev/service: notifier
    name: notifier-00002-deployment-7d5cf9587c-fls7n
    namespace: search-352
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: notifier-00002-deployment-7d5cf9587c
      uid: a6c1a262-2158-4e7c-9a49-8b6e5e070083
    resourceVersion: '12777'
    uid: 1d6503da-87ca-45ff-a1b5-2d52b0924599
  spec:
    affinity:
      podAntiAffinity: {}
    containers:
    - image: registry.example.com/search-352/notifier@sha256:5db3e089ba966c068eab518c52b76dc4074b31507a6d127dd68d6c4ad8570373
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
    - lastTransitionTime: 2026-12-30T00:20:13Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-30T00:20:11Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-30T00:20:13Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-30T00:20:13Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-30T00:20:11Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: queue-proxy
      ready: true
      state:
        running:
          startedAt: 2026-12-30T00:20:12Z
    - name: user-container
      ready: true
      state:
        running:
          startedAt: 2026-12-30T00:20:12Z
    phase: Running
- apiVersion: v1
  eventTime: 2026-12-30T00:20:02Z
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: notifier-00001-deployment-79dbf9b7d6-r7dtc
    uid: 94ac39a2-1fda-47a6-82bd-8ffd85580eb5
  kind: Event
  message: Successfully assigned search-352/notifier-00001-deployment-79dbf9b7d6-r7dtc to node-1
  metadata:
    creationTimestamp: 2026-12-30T00:20:03Z
    name: notifier-00001-deployment-79dbf9b7d6-r7dtc.18f5d3270eba4592
    namespace: search-352
    resourceVersion: '12472'
  reason: Scheduled
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:04Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: notifier-00001-deployment-79dbf9b7d6-r7dtc
    uid: 94ac39a2-1fda-47a6-82bd-8ffd85580eb5
  kind: Event
  lastTimestamp: 2026-12-30T00:20:04Z
  message: Pulling image "registry.example.com/search-352/notifier@sha256:5db3e089ba966c068eab518c52b76dc4074b31507a6d127dd68d6c4ad8570373"
  metadata:
    creationTimestamp: 2026-12-30T00:20:04Z
    name: notifier-00001-deployment-79dbf9b7d6-r7dtc.18f5d32758bcda20
    namespace: search-352
    resourceVersion: '12501'
  reason: Pulling
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:04Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: notifier-00001-deployment-79dbf9b7d6-r7dtc
    uid: 94ac39a2-1fda-47a6-82bd-8ffd85580eb5
  kind: Event
  lastTimestamp: 2026-12-30T00:20:04Z
  message: 'Successfully pulled image "registry.example.com/search-352/notifier@sha256:5db3e089ba966c068eab518c52b76dc4074b31507a6d127dd68d6c4ad8570373" in 89ms (89ms including waiting). Image size: 2357967 bytes.'
  metadata:
    creationTimestamp: 2026-12-30T00:20:04Z
    name: notifier-00001-deployment-79dbf9b7d6-r7dtc.18f5d3275e15681f
    namespace: search-352
    resourceVersion: '12507'
  reason: Pulled
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:04Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: notifier-00001-deployment-79dbf9b7d6-r7dtc
    uid: 94ac39a2-1fda-47a6-82bd-8ffd85580eb5
  kind: Event
  lastTimestamp: 2026-12-30T00:20:04Z
  message: 'Created container: user-container'
  metadata:
    creationTimestamp: 2026-12-30T00:20:04Z
    name: notifier-00001-deployment-79dbf9b7d6-r7dtc.18f5d327604d9f1a
    namespace: search-352
    resourceVersion: '12520'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:04Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: notifier-00001-deployment-79dbf9b7d6-r7dtc
    uid: 94ac39a2-1fda-47a6-82bd-8ffd85580eb5
  kind: Event
  lastTimestamp: 2026-12-30T00:20:04Z
  message: Started container user-container
  metadata:
    creationTimestamp: 2026-12-30T00:20:04Z
    name: notifier-00001-deployment-79dbf9b7d6-r7dtc.18f5d327729109c8
    namespace: search-352
    resourceVersion: '12534'
  reason: Started
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:04Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{queue-proxy}
    kind: Pod
    name: notifier-00001-deployment-79dbf9b7d6-r7dtc
    uid: 94ac39a2-1fda-47a6-82bd-8ffd85580eb5
  kind: Event
  lastTimestamp: 2026-12-30T00:20:04Z
  message: Container image "registry.example.com/knative/queue:v1.23.0" already present on machine
  metadata:
    creationTimestamp: 2026-12-30T00:20:05Z
    name: notifier-00001-deployment-79dbf9b7d6-r7dtc.18f5d32773647406
    namespace: search-352
    resourceVersion: '12538'
  reason: Pulled
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:04Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{queue-proxy}
    kind: Pod
    name: notifier-00001-deployment-79dbf9b7d6-r7dtc
    uid: 94ac39a2-1fda-47a6-82bd-8ffd85580eb5
  kind: Event
  lastTimestamp: 2026-12-30T00:20:04Z
  message: 'Created container: queue-proxy'
  metadata:
    creationTimestamp: 2026-12-30T00:20:05Z
    name: notifier-00001-deployment-79dbf9b7d6-r7dtc.18f5d3277918e333
    namespace: search-352
    resourceVersion: '12550'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:05Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{queue-proxy}
    kind: Pod
    name: notifier-00001-deployment-79dbf9b7d6-r7dtc
    uid: 94ac39a2-1fda-47a6-82bd-8ffd85580eb5
  kind: Event
  lastTimestamp: 2026-12-30T00:20:05Z
  message: Started container queue-proxy
  metadata:
    creationTimestamp: 2026-12-30T00:20:05Z
    name: notifier-00001-deployment-79dbf9b7d6-r7dtc.18f5d32795c44741
    namespace: search-352
    resourceVersion: '12565'
  reason: Started
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:02Z
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: notifier-00001-deployment-79dbf9b7d6
    uid: 5b89e763-172a-4d03-9974-96e5e9ce5df8
  kind: Event
  lastTimestamp: 2026-12-30T00:20:02Z
  message: 'Created pod: notifier-00001-deployment-79dbf9b7d6-r7dtc'
  metadata:
    creationTimestamp: 2026-12-30T00:20:02Z
    name: notifier-00001-deployment-79dbf9b7d6.18f5d326efe491c7
    namespace: search-352
    resourceVersion: '12461'
  reason: SuccessfulCreate
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:01Z
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: notifier-00001-deployment
    uid: 1e4f1264-e907-4f9c-b2ff-98b88557c5f5
  kind: Event
  lastTimestamp: 2026-12-30T00:20:01Z
  message: Scaled up replica set notifier-00001-deployment-79dbf9b7d6 from 0 to 1
  metadata:
    creationTimestamp: 2026-12-30T00:20:01Z
    name: notifier-00001-deployment.18f5d326d26a14fc
    namespace: search-352
    resourceVersion: '12448'
  reason: ScalingReplicaSet
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:07Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Revision
    name: notifier-00001
    uid: 0be63837-abb6-41fd-bba2-b806245df92c
  kind: Event
  lastTimestamp: 2026-12-30T00:20:07Z
  message: Revision becomes ready upon all resources being ready
  metadata:
    creationTimestamp: 2026-12-30T00:20:07Z
    name: notifier-00001.18f5d32814741d62
    namespace: search-352
    resourceVersion: '12610'
  reason: RevisionReady
  type: Normal
- apiVersion: v1
  eventTime: 2026-12-30T00:20:11Z
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: notifier-00002-deployment-7d5cf9587c-fls7n
    uid: 1d6503da-87ca-45ff-a1b5-2d52b0924599
  kind: Event
  message: Successfully assigned search-352/notifier-00002-deployment-7d5cf9587c-fls7n to node-1
  metadata:
    creationTimestamp: 2026-12-30T00:20:11Z
    name: notifier-00002-deployment-7d5cf9587c-fls7n.18f5d32914b86c09
    namespace: search-352
    resourceVersion: '12727'
  reason: Scheduled
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:12Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: notifier-00002-deployment-7d5cf9587c-fls7n
    uid: 1d6503da-87ca-45ff-a1b5-2d52b0924599
  kind: Event
  lastTimestamp: 2026-12-30T00:20:12Z
  message: Container image "registry.example.com/search-352/notifier@sha256:5db3e089ba966c068eab518c52b76dc4074b31507a6d127dd68d6c4ad8570373" already present on machine
  metadata:
    creationTimestamp: 2026-12-30T00:20:12Z
    name: notifier-00002-deployment-7d5cf9587c-fls7n.18f5d32944c7c06d
    namespace: search-352
    resourceVersion: '12762'
  reason: Pulled
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:12Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: notifier-00002-deployment-7d5cf9587c-fls7n
    uid: 1d6503da-87ca-45ff-a1b5-2d52b0924599
  kind: Event
  lastTimestamp: 2026-12-30T00:20:12Z
  message: 'Created container: user-container'
  metadata:
    creationTimestamp: 2026-12-30T00:20:12Z
    name: notifier-00002-deployment-7d5cf9587c-fls7n.18f5d32948b20fec
    namespace: search-352
    resourceVersion: '12763'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:12Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: notifier-00002-deployment-7d5cf9587c-fls7n
    uid: 1d6503da-87ca-45ff-a1b5-2d52b0924599
  kind: Event
  lastTimestamp: 2026-12-30T00:20:12Z
  message: Started container user-container
  metadata:
    creationTimestamp: 2026-12-30T00:20:12Z
    name: notifier-00002-deployment-7d5cf9587c-fls7n.18f5d3295075df27
    namespace: search-352
    resourceVersion: '12764'
  reason: Started
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:12Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{queue-proxy}
    kind: Pod
    name: notifier-00002-deployment-7d5cf9587c-fls7n
    uid: 1d6503da-87ca-45ff-a1b5-2d52b0924599
  kind: Event
  lastTimestamp: 2026-12-30T00:20:12Z
  message: Container image "registry.example.com/knative/queue:v1.23.0" already present on machine
  metadata:
    creationTimestamp: 2026-12-30T00:20:12Z
    name: notifier-00002-deployment-7d5cf9587c-fls7n.18f5d32950933ff3
    namespace: search-352
    resourceVersion: '12765'
  reason: Pulled
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:12Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{queue-proxy}
    kind: Pod
    name: notifier-00002-deployment-7d5cf9587c-fls7n
    uid: 1d6503da-87ca-45ff-a1b5-2d52b0924599
  kind: Event
  lastTimestamp: 2026-12-30T00:20:12Z
  message: 'Created container: queue-proxy'
  metadata:
    creationTimestamp: 2026-12-30T00:20:12Z
    name: notifier-00002-deployment-7d5cf9587c-fls7n.18f5d32951cef238
    namespace: search-352
    resourceVersion: '12766'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:12Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{queue-proxy}
    kind: Pod
    name: notifier-00002-deployment-7d5cf9587c-fls7n
    uid: 1d6503da-87ca-45ff-a1b5-2d52b0924599
  kind: Event
  lastTimestamp: 2026-12-30T00:20:12Z
  message: Started container queue-proxy
  metadata:
    creationTimestamp: 2026-12-30T00:20:12Z
    name: notifier-00002-deployment-7d5cf9587c-fls7n.18f5d3295cfe22b9
    namespace: search-352
    resourceVersion: '12771'
  reason: Started
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:11Z
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: notifier-00002-deployment-7d5cf9587c
    uid: a6c1a262-2158-4e7c-9a49-8b6e5e070083
  kind: Event
  lastTimestamp: 2026-12-30T00:20:11Z
  message: 'Created pod: notifier-00002-deployment-7d5cf9587c-fls7n'
  metadata:
    creationTimestamp: 2026-12-30T00:20:11Z
    name: notifier-00002-deployment-7d5cf9587c.18f5d3291260e79f
    namespace: search-352
    resourceVersion: '12724'
  reason: SuccessfulCreate
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:11Z
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: notifier-00002-deployment
    uid: db3a1a71-8162-4c95-98f8-002c3c8bd0c4
  kind: Event
  lastTimestamp: 2026-12-30T00:20:11Z
  message: Scaled up replica set notifier-00002-deployment-7d5cf9587c from 0 to 1
  metadata:
    creationTimestamp: 2026-12-30T00:20:11Z
    name: notifier-00002-deployment.18f5d3290fbfde0a
    namespace: search-352
    resourceVersion: '12721'
  reason: ScalingReplicaSet
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:14Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Revision
    name: notifier-00002
    uid: 27111f28-50a7-4e6e-96f2-89725141b796
  kind: Event
  lastTimestamp: 2026-12-30T00:20:14Z
  message: Revision becomes ready upon all resources being ready
  metadata:
    creationTimestamp: 2026-12-30T00:20:14Z
    name: notifier-00002.18f5d329a43931a8
    namespace: search-352
    resourceVersion: '12787'
  reason: RevisionReady
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:01Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Service
    name: notifier
    uid: e61515c9-aaca-4bde-985c-358ca751184a
  kind: Event
  lastTimestamp: 2026-12-30T00:20:01Z
  message: Created Configuration "notifier"
  metadata:
    creationTimestamp: 2026-12-30T00:20:01Z
    name: notifier.18f5d326a88f897b
    namespace: search-352
    resourceVersion: '12426'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:01Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Configuration
    name: notifier
    uid: 8ab8a8a1-4825-4e7f-9705-e2e8948a9a0f
  kind: Event
  lastTimestamp: 2026-12-30T00:20:01Z
  message: Created Revision "notifier-00001"
  metadata:
    creationTimestamp: 2026-12-30T00:20:01Z
    name: notifier.18f5d326adfd36b6
    namespace: search-352
    resourceVersion: '12431'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:01Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Service
    name: notifier
    uid: e61515c9-aaca-4bde-985c-358ca751184a
  kind: Event
  lastTimestamp: 2026-12-30T00:20:01Z
  message: Created Route "notifier"
  metadata:
    creationTimestamp: 2026-12-30T00:20:01Z
    name: notifier.18f5d326b73d3438
    namespace: search-352
    resourceVersion: '12434'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:01Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Route
    name: notifier
    uid: 1a75d57b-fb00-4e0e-9004-2fb0a643658b
  kind: Event
  lastTimestamp: 2026-12-30T00:20:01Z
  message: Updated "notifier" finalizers
  metadata:
    creationTimestamp: 2026-12-30T00:20:01Z
    name: notifier.18f5d326c6d442e2
    namespace: search-352
    resourceVersion: '12441'
  reason: FinalizerUpdate
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:07Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Configuration
    name: notifier
    uid: 8ab8a8a1-4825-4e7f-9705-e2e8948a9a0f
  kind: Event
  lastTimestamp: 2026-12-30T00:20:07Z
  message: Configuration becomes ready
  metadata:
    creationTimestamp: 2026-12-30T00:20:07Z
    name: notifier.18f5d3281fff7962
    namespace: search-352
    resourceVersion: '12617'
  reason: ConfigurationReady
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:07Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Configuration
    name: notifier
    uid: 8ab8a8a1-4825-4e7f-9705-e2e8948a9a0f
  kind: Event
  lastTimestamp: 2026-12-30T00:20:07Z
  message: LatestReadyRevisionName updated to "notifier-00001"
  metadata:
    creationTimestamp: 2026-12-30T00:20:07Z
    name: notifier.18f5d3281fffbba4
    namespace: search-352
    resourceVersion: '12619'
  reason: LatestReadyUpdate
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:07Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Route
    name: notifier
    uid: 1a75d57b-fb00-4e0e-9004-2fb0a643658b
  kind: Event
  lastTimestamp: 2026-12-30T00:20:07Z
  message: Created placeholder service "notifier"
  metadata:
    creationTimestamp: 2026-12-30T00:20:07Z
    name: notifier.18f5d32829f64e82
    namespace: search-352
    resourceVersion: '12630'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:07Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Route
    name: notifier
    uid: 1a75d57b-fb00-4e0e-9004-2fb0a643658b
  kind: Event
  lastTimestamp: 2026-12-30T00:20:07Z
  message: Created Ingress "notifier"
  metadata:
    creationTimestamp: 2026-12-30T00:20:07Z
    name: notifier.18f5d3282ef85d07
    namespace: search-352
    resourceVersion: '12631'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:07Z
  involvedObject:
    apiVersion: networking.internal.knative.dev/v1alpha1
    kind: Ingress
    name: notifier
    uid: 9f98a128-7110-4692-9dc4-66b74fc03b53
  kind: Event
  lastTimestamp: 2026-12-30T00:20:07Z
  message: Updated "notifier" finalizers
  metadata:
    creationTimestamp: 2026-12-30T00:20:07Z
    name: notifier.18f5d328330055d6
    namespace: search-352
    resourceVersion: '12637'
  reason: FinalizerUpdate
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:11Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Configuration
    name: notifier
    uid: 8ab8a8a1-4825-4e7f-9705-e2e8948a9a0f
  kind: Event
  lastTimestamp: 2026-12-30T00:20:11Z
  message: Created Revision "notifier-00002"
  metadata:
    creationTimestamp: 2026-12-30T00:20:11Z
    name: notifier.18f5d32905f8fbed
    namespace: search-352
    resourceVersion: '12712'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:11Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Route
    name: notifier
    uid: 1a75d57b-fb00-4e0e-9004-2fb0a643658b
  kind: Event
  lastTimestamp: 2026-12-30T00:20:11Z
  message: Created placeholder service "canary-notifier"
  metadata:
    creationTimestamp: 2026-12-30T00:20:11Z
    name: notifier.18f5d329063b5210
    namespace: search-352
    resourceVersion: '12710'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-30T00:20:14Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Configuration
    name: notifier
    uid: 8ab8a8a1-4825-4e7f-9705-e2e8948a9a0f
  kind: Event
  lastTimestamp: 2026-12-30T00:20:14Z
  message: LatestReadyRevisionName updated to "notifier-00002"
  metadata:
    creationTimestamp: 2026-12-30T00:20:14Z
    name: notifier.18f5d329a642ff4c
    namespace: search-352
    resourceVersion: '12789'
  reason: LatestReadyUpdate
  type: Normal
- apiVersion: kdiag/v1
  host: notifier.search-352.example.com
  kind: Requests
  latest:
  - answerer: upstream
    at: 2026-12-30T00:20:20Z
    millis: 7
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:20Z
    millis: 6
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:21Z
    millis: 4
    repeats: 2
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:21Z
    millis: 4
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:22Z
    millis: 3
    repeats: 2
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:22Z
    millis: 6
    repeats: 2
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:23Z
    millis: 2
    repeats: 1
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:23Z
    millis: 3
    repeats: 3
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:24Z
    millis: 2
    repeats: 4
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:24Z
    millis: 1
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:25Z
    millis: 2
    repeats: 2
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:25Z
    millis: 1
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:26Z
    millis: 2
    repeats: 2
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:26Z
    millis: 4
    repeats: 1
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:27Z
    millis: 6
    repeats: 3
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:27Z
    millis: 1
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:28Z
    millis: 4
    repeats: 1
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:28Z
    millis: 2
    repeats: 3
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:29Z
    millis: 1
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:29Z
    millis: 2
    repeats: 1
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:30Z
    millis: 1
    repeats: 2
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:30Z
    millis: 1
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:31Z
    millis: 3
    repeats: 3
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:31Z
    millis: 1
    repeats: 1
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:32Z
    millis: 3
    repeats: 3
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:32Z
    millis: 1
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:33Z
    millis: 2
    repeats: 4
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:33Z
    millis: 3
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:34Z
    millis: 3
    repeats: 3
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:34Z
    millis: 1
    repeats: 1
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:35Z
    millis: 7
    repeats: 5
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:36Z
    millis: 2
    repeats: 5
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:37Z
    millis: 3
    repeats: 3
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:37Z
    millis: 3
    repeats: 1
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:38Z
    millis: 5
    repeats: 4
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:38Z
    millis: 1
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:39Z
    millis: 2
    repeats: 3
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:39Z
    millis: 1
    repeats: 1
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:40Z
    millis: 3
    repeats: 8
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:40Z
    millis: 2
    repeats: 1
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:41Z
    millis: 3
    repeats: 2
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:41Z
    millis: 2
    repeats: 2
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:42Z
    millis: 1
    repeats: 5
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:42Z
    millis: 4
    repeats: 1
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:43Z
    millis: 2
    repeats: 3
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:43Z
    millis: 1
    repeats: 1
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:44Z
    millis: 3
    repeats: 5
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:45Z
    millis: 2
    repeats: 4
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:45Z
    millis: 1
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:46Z
    millis: 3
    repeats: 5
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:47Z
    millis: 5
    repeats: 5
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:47Z
    millis: 2
    repeats: 1
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:48Z
    millis: 1
    repeats: 3
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:48Z
    millis: 2
    repeats: 1
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:49Z
    millis: 3
    repeats: 4
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:49Z
    millis: 1
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:50Z
    millis: 6
    repeats: 2
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:50Z
    millis: 2
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:51Z
    millis: 1
    repeats: 2
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:51Z
    millis: 1
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:52Z
    millis: 2
    repeats: 2
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:52Z
    millis: 4
    repeats: 1
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:53Z
    millis: 5
    repeats: 1
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:53Z
    millis: 3
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:54Z
    millis: 4
    repeats: 3
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:55Z
    millis: 5
    repeats: 2
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:55Z
    millis: 2
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:56Z
    millis: 3
    repeats: 3
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:56Z
    millis: 3
    repeats: 1
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:57Z
    millis: 2
    repeats: 2
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:57Z
    millis: 2
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:20:58Z
    millis: 5
    repeats: 5
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:59Z
    millis: 6
    repeats: 2
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:20:59Z
    millis: 2
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:21:00Z
    millis: 7
    repeats: 1
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:21:01Z
    millis: 6
    repeats: 2
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:21:01Z
    millis: 3
    repeats: 2
    status: 500
  - answerer: upstream
    at: 2026-12-30T00:21:02Z
    millis: 8
    repeats: 2
    status: 200
  - answerer: upstream
    at: 2026-12-30T00:21:02Z
    millis: 4
    status: 500
  metadata:
    name: notifier.search-352.example.com.gateway.3scale-kourier-gateway-69f6f446f4-qtzs4
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: 2026-12-30T00:09:20Z
    labels:
      app.kubernetes.io/component: net-kourier
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
      networking.knative.dev/ingress-provider: kourier
    name: kourier
    namespace: kourier-system
    resourceVersion: '366'
    uid: 59859618-a6e6-43a1-bc76-a7919aae470c
  spec:
    selector:
      app: 3scale-kourier-gateway
    type: LoadBalancer
- apiVersion: v1
  kind: ConfigMap
  metadata:
    creationTimestamp: 2026-12-30T00:19:58Z
    name: kube-root-ca.crt
    namespace: search-352
    resourceVersion: '12317'
    uid: 649e9c10-0fbb-4672-8fcb-e53cae453c3d
- apiVersion: v1
  kind: ConfigMap
  metadata:
    creationTimestamp: 2026-12-30T00:20:00Z
    name: next
    namespace: search-352
    resourceVersion: '12414'
    uid: 8788230d-584c-40d1-afd0-5b2954f8a4e3
- apiVersion: v1
  kind: ConfigMap
  metadata:
    creationTimestamp: 2026-12-30T00:20:00Z
    name: settings
    namespace: search-352
    resourceVersion: '12393'
    uid: 2226a45a-41df-4044-82f8-2b13f9775139
- apiVersion: kdiag/v1
  container: user-container
  kind: Log
  metadata:
    name: notifier-00002-deployment-7d5cf9587c-fls7n
    namespace: search-352
  tail: |-
    unknown column price_v2
    unknown column price_v2
- apiVersion: kdiag/v1
  asked:
  - namespace: search-352
  - kind: Service
    namespace: search-352
  - kind: Configuration
    namespace: search-352
  - kind: Route
    namespace: search-352
  - kind: Ingress
    namespace: search-352
  - kind: Revision
    namespace: search-352
  - kind: PodAutoscaler
    namespace: search-352
  - kind: Deployment
    namespace: knative-serving
  - kind: Deployment
    namespace: kourier-system
  - kind: Deployment
    namespace: search-352
  - kind: Pod
    namespace: knative-serving
  - kind: Pod
    namespace: kourier-system
  - kind: Pod
    namespace: search-352
  - kind: Event
    namespace: search-352
  - kind: NetworkPolicy
    namespace: search-352
  - kind: ResourceQuota
    namespace: search-352
  - kind: CoreService
    namespace: kourier-system
  - kind: MutatingWebhooks
  - kind: ValidatingWebhooks
  - kind: ConfigMap
    namespace: search-352
  isFetched: true
  kind: Capture
  metadata:
    creationTimestamp: 2026-12-30T00:21:06Z
    name: redacted
  reads:
  - kind: Requests
    namespace: kourier-system
    outcome: whole
  - kind: MutatingWebhooks
    outcome: whole
  - kind: ValidatingWebhooks
    outcome: whole
  takenAt: 2026-12-30T00:21:06Z
kind: List
