apiVersion: v1
items:
- apiVersion: serving.knative.dev/v1
  kind: Service
  metadata:
    creationTimestamp: 2026-12-31T14:06:08Z
    generation: 1
    managedFields:
    - manager: kubectl-client-side-apply
      time: 2026-12-31T14:06:08Z
    name: invoices
    namespace: search-240
    resourceVersion: '12919'
    uid: 5d7cae34-4baa-4db4-8e22-9197b425e5bf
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
          image: registry.example.com/search-240/invoices:1.0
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
    - lastTransitionTime: 2026-12-31T14:06:10Z
      status: 'True'
      type: ConfigurationsReady
    - lastTransitionTime: 2026-12-31T14:06:11Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-31T14:06:11Z
      status: 'True'
      type: RoutesReady
    latestCreatedRevisionName: invoices-00001
    latestReadyRevisionName: invoices-00001
    observedGeneration: 1
    traffic:
    - latestRevision: true
      percent: 100
      revisionName: invoices-00001
    url: http://invoices.search-240.example.com
- apiVersion: serving.knative.dev/v1
  kind: Configuration
  metadata:
    creationTimestamp: 2026-12-31T14:06:08Z
    generation: 1
    labels:
      serving.knative.dev/service: invoices
    name: invoices
    namespace: search-240
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Service
      name: invoices
      uid: 5d7cae34-4baa-4db4-8e22-9197b425e5bf
    resourceVersion: '12892'
    uid: 8a47ba2d-46b3-4483-b283-c91b57bc1923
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
          image: registry.example.com/search-240/invoices:1.0
          name: user-container
          readinessProbe:
            tcpSocket:
              port: '0'
        timeoutSeconds: 20
  status:
    conditions:
    - lastTransitionTime: 2026-12-31T14:06:10Z
      status: 'True'
      type: Ready
    latestCreatedRevisionName: invoices-00001
    latestReadyRevisionName: invoices-00001
    observedGeneration: 1
- apiVersion: serving.knative.dev/v1
  kind: Route
  metadata:
    creationTimestamp: 2026-12-31T14:06:08Z
    generation: 1
    labels:
      serving.knative.dev/service: invoices
    name: invoices
    namespace: search-240
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Service
      name: invoices
      uid: 5d7cae34-4baa-4db4-8e22-9197b425e5bf
    resourceVersion: '12918'
    uid: fe4e788b-49a4-47e8-9e6f-4c653e4933c6
  spec:
    traffic:
    - configurationName: invoices
      latestRevision: true
      percent: 100
  status:
    conditions:
    - lastTransitionTime: 2026-12-31T14:06:10Z
      status: 'True'
      type: AllTrafficAssigned
    - lastTransitionTime: 2026-12-31T14:06:10Z
      message: external-domain-tls is not enabled
      reason: TLSNotEnabled
      status: 'True'
      type: CertificateProvisioned
    - lastTransitionTime: 2026-12-31T14:06:11Z
      status: 'True'
      type: IngressReady
    - lastTransitionTime: 2026-12-31T14:06:11Z
      status: 'True'
      type: Ready
    observedGeneration: 1
    traffic:
    - latestRevision: true
      percent: 100
      revisionName: invoices-00001
    url: http://invoices.search-240.example.com
- apiVersion: networking.internal.knative.dev/v1alpha1
  kind: Ingress
  metadata:
    annotations:
      networking.knative.dev/ingress.class: istio.ingress.networking.knative.dev
    creationTimestamp: 2026-12-31T14:06:10Z
    generation: 1
    labels:
      serving.knative.dev/route: invoices
      serving.knative.dev/service: invoices
    name: invoices
    namespace: search-240
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Route
      name: invoices
      uid: fe4e788b-49a4-47e8-9e6f-4c653e4933c6
    resourceVersion: '12916'
    uid: 0a2e8642-b886-4e21-a9f4-71b6136c4302
  spec:
    rules:
    - hosts:
      - invoices.search-240
      - invoices.search-240.svc
      - invoices.search-240.svc.cluster.local
      http:
        paths:
        - splits:
          - serviceName: invoices-00001
      visibility: ClusterLocal
    - hosts:
      - invoices.search-240.example.com
      http:
        paths:
        - splits:
          - serviceName: invoices-00001
      visibility: ExternalIP
  status:
    conditions:
    - lastTransitionTime: 2026-12-31T14:06:11Z
      status: 'True'
      type: LoadBalancerReady
    - lastTransitionTime: 2026-12-31T14:06:10Z
      status: 'True'
      type: NetworkConfigured
    - lastTransitionTime: 2026-12-31T14:06:11Z
      status: 'True'
      type: Ready
    observedGeneration: 1
    privateLoadBalancer:
      ingress:
      - domainInternal: knative-local-gateway.istio-system.svc.cluster.local
    publicLoadBalancer:
      ingress:
      - domainInternal: istio-ingressgateway.istio-system.svc.cluster.local
- apiVersion: serving.knative.dev/v1
  kind: Revision
  metadata:
    annotations:
      autoscaling.knative.dev/min-scale: '1'
      serving.knative.dev/routingStateModified: 2026-12-31T14:06:08Z
    creationTimestamp: 2026-12-31T14:06:08Z
    generation: 1
    labels:
      serving.knative.dev/configuration: invoices
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/routingState: active
      serving.knative.dev/service: invoices
    name: invoices-00001
    namespace: search-240
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Configuration
      name: invoices
      uid: 8a47ba2d-46b3-4483-b283-c91b57bc1923
    resourceVersion: '12909'
    uid: c6c7f144-2051-47db-b928-371e008e8cf0
  spec:
    containers:
    - envFrom:
      - configMap:
          name: settings
      image: registry.example.com/search-240/invoices:1.0
      name: user-container
      readinessProbe:
        tcpSocket:
          port: '0'
    timeoutSeconds: 20
  status:
    actualReplicas: 1
    conditions:
    - lastTransitionTime: 2026-12-31T14:06:10Z
      status: 'True'
      type: Active
    - lastTransitionTime: 2026-12-31T14:06:10Z
      status: 'True'
      type: ContainerHealthy
    - lastTransitionTime: 2026-12-31T14:06:10Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-31T14:06:10Z
      status: 'True'
      type: ResourcesAvailable
    containerStatuses:
    - imageDigest: registry.example.com/search-240/invoices@sha256:852516f393fd44acbb1e6762772d862a261324dd106e7fe2faf1fc3ae6f7afcd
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
    creationTimestamp: 2026-12-31T14:06:08Z
    generation: 1
    labels:
      app: invoices-00001
      serving.knative.dev/configuration: invoices
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/revision: invoices-00001
      serving.knative.dev/revisionUID: c6c7f144-2051-47db-b928-371e008e8cf0
      serving.knative.dev/service: invoices
    name: invoices-00001
    namespace: search-240
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Revision
      name: invoices-00001
      uid: c6c7f144-2051-47db-b928-371e008e8cf0
    resourceVersion: '12900'
    uid: a2406d9e-6a0f-4d9a-831a-171fef760c01
  spec:
    reachability: Reachable
  status:
    actualScale: 1
    conditions:
    - lastTransitionTime: 2026-12-31T14:06:10Z
      status: 'True'
      type: Active
    - lastTransitionTime: 2026-12-31T14:06:10Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-31T14:06:10Z
      status: 'True'
      type: SKSReady
    - lastTransitionTime: 2026-12-31T14:06:10Z
      status: 'True'
      type: ScaleTargetInitialized
    desiredScale: 1
    observedGeneration: 1
    serviceName: invoices-00001
- apiVersion: networking.internal.knative.dev/v1alpha1
  kind: ServerlessService
  metadata:
    annotations:
      autoscaling.knative.dev/class: kpa.autoscaling.knative.dev
      autoscaling.knative.dev/min-scale: '1'
    creationTimestamp: 2026-12-31T14:06:08Z
    generation: 3
    labels:
      app: invoices-00001
      serving.knative.dev/configuration: invoices
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/revision: invoices-00001
      serving.knative.dev/revisionUID: c6c7f144-2051-47db-b928-371e008e8cf0
      serving.knative.dev/service: invoices
    name: invoices-00001
    namespace: search-240
    ownerReferences:
    - apiVersion: autoscaling.internal.knative.dev/v1alpha1
      controller: true
      kind: PodAutoscaler
      name: invoices-00001
      uid: a2406d9e-6a0f-4d9a-831a-171fef760c01
    resourceVersion: '12895'
    uid: dfa8c909-27ba-4ee2-8f91-be00a4939236
  spec:
    mode: Proxy
  status:
    conditions:
    - lastTransitionTime: 2026-12-31T14:06:08Z
      message: Revision is backed by Activator
      reason: ActivatorEndpointsPopulated
      status: 'True'
      type: ActivatorEndpointsPopulated
    - lastTransitionTime: 2026-12-31T14:06:10Z
      status: 'True'
      type: EndpointsPopulated
    - lastTransitionTime: 2026-12-31T14:06:10Z
      status: 'True'
      type: Ready
    observedGeneration: 3
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    creationTimestamp: 2026-12-31T13:40:47Z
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
      time: 2026-12-31T13:40:47Z
    name: istio-ingressgateway
    namespace: istio-system
    resourceVersion: '765'
    uid: 946f710d-f5b5-424d-8360-1db1b81c52ea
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
    - lastTransitionTime: 2026-12-31T13:40:56Z
      lastUpdateTime: 2026-12-31T13:40:56Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-31T13:40:47Z
      lastUpdateTime: 2026-12-31T13:40:56Z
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
    creationTimestamp: 2026-12-31T13:40:47Z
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
      time: 2026-12-31T13:40:47Z
    name: istiod
    namespace: istio-system
    resourceVersion: '8045'
    uid: 8527f6e0-60e2-4fbf-bd5e-23db87c4721c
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
    - lastTransitionTime: 2026-12-31T13:40:47Z
      lastUpdateTime: 2026-12-31T13:40:51Z
      message: ReplicaSet "istiod-758d54c4b7" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: 'True'
      type: Progressing
    - lastTransitionTime: 2026-12-31T13:55:43Z
      lastUpdateTime: 2026-12-31T13:55:43Z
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
    creationTimestamp: 2026-12-31T13:40:13Z
    generation: 1
    labels:
      app.kubernetes.io/component: activator
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    managedFields:
    - manager: kubectl-create
      time: 2026-12-31T13:40:13Z
    name: activator
    namespace: knative-serving
    resourceVersion: '517'
    uid: 5c663952-bb95-48cd-b91b-6a3620fdb70f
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
    - lastTransitionTime: 2026-12-31T13:40:22Z
      lastUpdateTime: 2026-12-31T13:40:22Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-31T13:40:13Z
      lastUpdateTime: 2026-12-31T13:40:22Z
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
    creationTimestamp: 2026-12-31T13:40:13Z
    generation: 1
    labels:
      app.kubernetes.io/component: autoscaler
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    managedFields:
    - manager: kubectl-create
      time: 2026-12-31T13:40:13Z
    name: autoscaler
    namespace: knative-serving
    resourceVersion: '480'
    uid: aefd3b13-f53a-4a85-af66-1954a2536a4e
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
    - lastTransitionTime: 2026-12-31T13:40:21Z
      lastUpdateTime: 2026-12-31T13:40:21Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-31T13:40:13Z
      lastUpdateTime: 2026-12-31T13:40:21Z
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
    creationTimestamp: 2026-12-31T13:40:14Z
    generation: 1
    labels:
      app.kubernetes.io/component: autoscaler-hpa
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    managedFields:
    - manager: kubectl-create
      time: 2026-12-31T13:40:14Z
    name: autoscaler-hpa
    namespace: knative-serving
    resourceVersion: '470'
    uid: 042aab85-6098-4db5-bfd5-92721ffc143e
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
    - lastTransitionTime: 2026-12-31T13:40:20Z
      lastUpdateTime: 2026-12-31T13:40:20Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-31T13:40:14Z
      lastUpdateTime: 2026-12-31T13:40:20Z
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
    creationTimestamp: 2026-12-31T13:40:13Z
    generation: 1
    labels:
      app.kubernetes.io/component: controller
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    managedFields:
    - manager: kubectl-create
      time: 2026-12-31T13:40:13Z
    name: controller
    namespace: knative-serving
    resourceVersion: '512'
    uid: a2413c8f-3035-4a03-8c64-cfec14ab8611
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
    - lastTransitionTime: 2026-12-31T13:40:21Z
      lastUpdateTime: 2026-12-31T13:40:21Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-31T13:40:14Z
      lastUpdateTime: 2026-12-31T13:40:21Z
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
    creationTimestamp: 2026-12-31T13:40:53Z
    generation: 1
    labels:
      app.kubernetes.io/component: net-istio
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.22.0
      networking.knative.dev/ingress-provider: istio
    managedFields:
    - manager: kubectl
      time: 2026-12-31T13:40:53Z
    name: net-istio-controller
    namespace: knative-serving
    resourceVersion: '759'
    uid: b99d9c08-25d7-4383-885d-5c557be735a6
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
    - lastTransitionTime: 2026-12-31T13:40:56Z
      lastUpdateTime: 2026-12-31T13:40:56Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-31T13:40:53Z
      lastUpdateTime: 2026-12-31T13:40:56Z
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
    creationTimestamp: 2026-12-31T13:40:13Z
    generation: 1
    labels:
      app.kubernetes.io/component: webhook
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    managedFields:
    - manager: kubectl-create
      time: 2026-12-31T13:40:13Z
    name: webhook
    namespace: knative-serving
    resourceVersion: '505'
    uid: 1225a157-7462-4d9d-a57e-49cfeca3f65b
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
    - lastTransitionTime: 2026-12-31T13:40:21Z
      lastUpdateTime: 2026-12-31T13:40:21Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-31T13:40:14Z
      lastUpdateTime: 2026-12-31T13:40:21Z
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
    creationTimestamp: 2026-12-31T14:06:08Z
    generation: 1
    labels:
      app: invoices-00001
      serving.knative.dev/configuration: invoices
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/deployment-hash: 9a4h0
      serving.knative.dev/revision: invoices-00001
      serving.knative.dev/revisionUID: c6c7f144-2051-47db-b928-371e008e8cf0
      serving.knative.dev/service: invoices
    managedFields:
    - manager: server
      time: 2026-12-31T14:06:08Z
    name: invoices-00001-deployment
    namespace: search-240
    ownerReferences:
    - apiVersion: serving.knative.dev/v1
      controller: true
      kind: Revision
      name: invoices-00001
      uid: c6c7f144-2051-47db-b928-371e008e8cf0
    resourceVersion: '12885'
    uid: 6f4662a8-5ba2-46d3-9d13-a24b2070d7a4
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 0
    template:
      metadata:
        labels:
          app: invoices-00001
          serving.knative.dev/configuration: invoices
          serving.knative.dev/configurationGeneration: '1'
          serving.knative.dev/revision: invoices-00001
          serving.knative.dev/revisionUID: c6c7f144-2051-47db-b928-371e008e8cf0
          serving.knative.dev/service: invoices
      spec:
        affinity:
          podAntiAffinity: {}
        containers:
        - envFrom:
          - configMap:
              name: settings
          image: registry.example.com/search-240/invoices@sha256:852516f393fd44acbb1e6762772d862a261324dd106e7fe2faf1fc3ae6f7afcd
          imagePullPolicy: IfNotPresent
          name: user-container
          ports:
          - containerPort: 8080
            name: user-port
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
    availableReplicas: 1
    conditions:
    - lastTransitionTime: 2026-12-31T14:06:10Z
      lastUpdateTime: 2026-12-31T14:06:10Z
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: 'True'
      type: Available
    - lastTransitionTime: 2026-12-31T14:06:08Z
      lastUpdateTime: 2026-12-31T14:06:10Z
      message: ReplicaSet "invoices-00001-deployment-979d77f46" has successfully progressed.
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
    creationTimestamp: 2026-12-31T14:06:08Z
    generation: 1
    labels:
      app: invoices-00001
      serving.knative.dev/configuration: invoices
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/revision: invoices-00001
      serving.knative.dev/revisionUID: c6c7f144-2051-47db-b928-371e008e8cf0
      serving.knative.dev/service: invoices
    name: invoices-00001-deployment-979d77f46
    namespace: search-240
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: Deployment
      name: invoices-00001-deployment
      uid: 6f4662a8-5ba2-46d3-9d13-a24b2070d7a4
    resourceVersion: '12883'
    uid: 2d3b4c6d-8d2c-47b1-94b8-513d540d3fa6
  spec:
    replicas: 1
  status:
    availableReplicas: 1
    observedGeneration: 1
    readyReplicas: 1
    replicas: 1
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      istio.io/rev: default
      sidecar.istio.io/inject: 'false'
    creationTimestamp: 2026-12-31T13:40:47Z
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
    name: istio-ingressgateway-79c5d6f485-qcg2t
    namespace: istio-system
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: istio-ingressgateway-79c5d6f485
      uid: 76f55e56-28fa-4c2d-81dc-886e78dc1e9f
    resourceVersion: '758'
    uid: aba94491-79aa-4485-b956-952271be94e4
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
    - lastTransitionTime: 2026-12-31T13:40:54Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-31T13:40:47Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-31T13:40:55Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-31T13:40:55Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-31T13:40:47Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: istio-proxy
      ready: true
      state:
        running:
          startedAt: 2026-12-31T13:40:54Z
    phase: Running
    podIP: 10.244.0.8
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      sidecar.istio.io/inject: 'false'
    creationTimestamp: 2026-12-31T13:55:40Z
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
    name: istiod-758d54c4b7-g7sqz
    namespace: istio-system
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: istiod-758d54c4b7
      uid: ca315aef-4a85-4c20-bf23-6c32f08b9c84
    resourceVersion: '8041'
    uid: 24205f93-1b3d-4289-8d1b-91e64caa4fb1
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
    - lastTransitionTime: 2026-12-31T13:55:42Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-31T13:55:40Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-31T13:55:43Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-31T13:55:43Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-31T13:55:40Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: discovery
      ready: true
      state:
        running:
          startedAt: 2026-12-31T13:55:41Z
    phase: Running
    podIP: 10.244.0.37
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-31T13:40:13Z
    generation: 1
    labels:
      app: activator
      app.kubernetes.io/component: activator
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: activator-f5f4f4b6-8k5g7
    namespace: knative-serving
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: activator-f5f4f4b6
      uid: 7bbefaa8-57d7-45fe-8549-715ed223246b
    resourceVersion: '513'
    uid: e987eb15-ce07-46d9-875f-aae33c2a5c3b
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
    - lastTransitionTime: 2026-12-31T13:40:20Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-31T13:40:14Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-31T13:40:22Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-31T13:40:22Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-31T13:40:14Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: activator
      ready: true
      state:
        running:
          startedAt: 2026-12-31T13:40:20Z
    phase: Running
    podIP: 10.244.0.4
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-31T13:40:13Z
    generation: 1
    labels:
      app: autoscaler
      app.kubernetes.io/component: autoscaler
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: autoscaler-74dd9d9f77-4cvdx
    namespace: knative-serving
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: autoscaler-74dd9d9f77
      uid: 8cd52eb2-7662-41de-84e8-14c3e867c2ef
    resourceVersion: '474'
    uid: 8f4df75f-2773-456a-afb8-b62983d3c9b3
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
    - lastTransitionTime: 2026-12-31T13:40:19Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-31T13:40:14Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-31T13:40:20Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-31T13:40:20Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-31T13:40:14Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: autoscaler
      ready: true
      state:
        running:
          startedAt: 2026-12-31T13:40:19Z
    phase: Running
    podIP: 10.244.0.3
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-31T13:40:14Z
    generation: 1
    labels:
      app: autoscaler-hpa
      app.kubernetes.io/component: autoscaler-hpa
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: autoscaler-hpa-7457bc695d-6vd2s
    namespace: knative-serving
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: autoscaler-hpa-7457bc695d
      uid: c7ba3edb-8aa5-4d23-8e13-f75efcec8afa
    resourceVersion: '466'
    uid: 0f0b84d7-1959-417e-9a5f-5a150efe86e0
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
    - lastTransitionTime: 2026-12-31T13:40:20Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-31T13:40:14Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-31T13:40:20Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-31T13:40:20Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-31T13:40:14Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: autoscaler-hpa
      ready: true
      state:
        running:
          startedAt: 2026-12-31T13:40:20Z
    phase: Running
    podIP: 10.244.0.5
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-31T13:40:14Z
    generation: 1
    labels:
      app: controller
      app.kubernetes.io/component: controller
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: controller-75dbdd6578-8q25w
    namespace: knative-serving
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: controller-75dbdd6578
      uid: 75b1801e-bd65-4ae2-a004-a4b97f3370c9
    resourceVersion: '507'
    uid: 69d9afdd-8424-4f5a-96df-2712ef3ed255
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
    - lastTransitionTime: 2026-12-31T13:40:20Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-31T13:40:14Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-31T13:40:21Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-31T13:40:21Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-31T13:40:14Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: controller
      ready: true
      state:
        running:
          startedAt: 2026-12-31T13:40:20Z
    phase: Running
    podIP: 10.244.0.6
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-31T13:40:53Z
    generation: 1
    labels:
      app: net-istio-controller
      app.kubernetes.io/component: net-istio
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.22.0
      sidecar.istio.io/inject: 'false'
    name: net-istio-controller-576cf6f56-km8g7
    namespace: knative-serving
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: net-istio-controller-576cf6f56
      uid: a1964e12-58c8-406b-920b-515bd5128431
    resourceVersion: '756'
    uid: 7d6ebf55-50d3-4946-9106-4fb31b18bc27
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
    - lastTransitionTime: 2026-12-31T13:40:54Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-31T13:40:53Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-31T13:40:55Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-31T13:40:55Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-31T13:40:53Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: controller
      ready: true
      state:
        running:
          startedAt: 2026-12-31T13:40:54Z
    phase: Running
    podIP: 10.244.0.9
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: 2026-12-31T13:40:14Z
    generation: 1
    labels:
      app: webhook
      app.kubernetes.io/component: webhook
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: webhook-75c56b7849-nlhd4
    namespace: knative-serving
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: webhook-75c56b7849
      uid: bbc193cb-7afb-417b-936f-bb2a7e589099
    resourceVersion: '500'
    uid: 259dfbdb-0588-4287-be3a-fa6a4e790ae0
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
    - lastTransitionTime: 2026-12-31T13:40:20Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-31T13:40:14Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-31T13:40:20Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-31T13:40:20Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-31T13:40:14Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: webhook
      ready: true
      state:
        running:
          startedAt: 2026-12-31T13:40:20Z
    phase: Running
    podIP: 10.244.0.2
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubectl.kubernetes.io/default-container: manager
    creationTimestamp: 2026-12-31T13:56:39Z
    generation: 1
    labels:
      app.kubernetes.io/name: kserve-controller-manager
      control-plane: kserve-controller-manager
    name: kserve-controller-manager-8c5d4c79d-zkhvx
    namespace: kserve
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: kserve-controller-manager-8c5d4c79d
      uid: 67b38c4d-9201-460e-8b65-5492256c29ca
    resourceVersion: '8629'
    uid: 4c3d9e75-c729-4372-aa5a-052de3c2bb09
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
    - lastTransitionTime: 2026-12-31T13:56:43Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-31T13:56:39Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-31T13:57:17Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-31T13:57:17Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-31T13:56:39Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - lastState:
        terminated:
          exitCode: 1
          finishedAt: 2026-12-31T13:56:43Z
          reason: Error
          startedAt: 2026-12-31T13:56:43Z
      name: manager
      ready: true
      restartCount: 1
      state:
        running:
          startedAt: 2026-12-31T13:56:44Z
    phase: Running
    podIP: 10.244.0.38
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      kubectl.kubernetes.io/default-container: user-container
    creationTimestamp: 2026-12-31T14:06:08Z
    generation: 1
    labels:
      app: invoices-00001
      serving.knative.dev/configuration: invoices
      serving.knative.dev/configurationGeneration: '1'
      serving.knative.dev/revision: invoices-00001
      serving.knative.dev/revisionUID: c6c7f144-2051-47db-b928-371e008e8cf0
      serving.knative.dev/service: invoices
    name: invoices-00001-deployment-979d77f46-8sd8m
    namespace: search-240
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: ReplicaSet
      name: invoices-00001-deployment-979d77f46
      uid: 2d3b4c6d-8d2c-47b1-94b8-513d540d3fa6
    resourceVersion: '12880'
    uid: ef4c7492-9dd4-476d-b70c-de2a652aa6ad
  spec:
    affinity:
      podAntiAffinity: {}
    containers:
    - image: registry.example.com/search-240/invoices@sha256:852516f393fd44acbb1e6762772d862a261324dd106e7fe2faf1fc3ae6f7afcd
      imagePullPolicy: IfNotPresent
      name: user-container
      ports:
      - containerPort: 8080
        name: user-port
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
    nodeName: node-1
    serviceAccountName: default
  status:
    conditions:
    - lastTransitionTime: 2026-12-31T14:06:10Z
      status: 'True'
      type: PodReadyToStartContainers
    - lastTransitionTime: 2026-12-31T14:06:08Z
      status: 'True'
      type: Initialized
    - lastTransitionTime: 2026-12-31T14:06:10Z
      status: 'True'
      type: Ready
    - lastTransitionTime: 2026-12-31T14:06:10Z
      status: 'True'
      type: ContainersReady
    - lastTransitionTime: 2026-12-31T14:06:08Z
      status: 'True'
      type: PodScheduled
    containerStatuses:
    - name: queue-proxy
      ready: true
      state:
        running:
          startedAt: 2026-12-31T14:06:09Z
    - name: user-container
      ready: true
      state:
        running:
          startedAt: 2026-12-31T14:06:09Z
    phase: Running
    podIP: 10.244.0.54
- apiVersion: v1
  eventTime: 2026-12-31T14:06:08Z
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: invoices-00001-deployment-979d77f46-8sd8m
    uid: ef4c7492-9dd4-476d-b70c-de2a652aa6ad
  kind: Event
  message: Successfully assigned search-240/invoices-00001-deployment-979d77f46-8sd8m to node-1
  metadata:
    creationTimestamp: 2026-12-31T14:06:08Z
    name: invoices-00001-deployment-979d77f46-8sd8m.18f65bbcf660d1bd
    namespace: search-240
    resourceVersion: '12837'
  reason: Scheduled
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T14:06:09Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: invoices-00001-deployment-979d77f46-8sd8m
    uid: ef4c7492-9dd4-476d-b70c-de2a652aa6ad
  kind: Event
  lastTimestamp: 2026-12-31T14:06:09Z
  message: Pulling image "registry.example.com/search-240/invoices@sha256:852516f393fd44acbb1e6762772d862a261324dd106e7fe2faf1fc3ae6f7afcd"
  metadata:
    creationTimestamp: 2026-12-31T14:06:09Z
    name: invoices-00001-deployment-979d77f46-8sd8m.18f65bbd1f65358a
    namespace: search-240
    resourceVersion: '12856'
  reason: Pulling
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T14:06:09Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: invoices-00001-deployment-979d77f46-8sd8m
    uid: ef4c7492-9dd4-476d-b70c-de2a652aa6ad
  kind: Event
  lastTimestamp: 2026-12-31T14:06:09Z
  message: 'Successfully pulled image "registry.example.com/search-240/invoices@sha256:852516f393fd44acbb1e6762772d862a261324dd106e7fe2faf1fc3ae6f7afcd" in 132ms (132ms including waiting). Image size: 2656564 bytes.'
  metadata:
    creationTimestamp: 2026-12-31T14:06:09Z
    name: invoices-00001-deployment-979d77f46-8sd8m.18f65bbd274735e2
    namespace: search-240
    resourceVersion: '12857'
  reason: Pulled
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T14:06:09Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: invoices-00001-deployment-979d77f46-8sd8m
    uid: ef4c7492-9dd4-476d-b70c-de2a652aa6ad
  kind: Event
  lastTimestamp: 2026-12-31T14:06:09Z
  message: 'Created container: user-container'
  metadata:
    creationTimestamp: 2026-12-31T14:06:09Z
    name: invoices-00001-deployment-979d77f46-8sd8m.18f65bbd296e05c1
    namespace: search-240
    resourceVersion: '12858'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T14:06:09Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{user-container}
    kind: Pod
    name: invoices-00001-deployment-979d77f46-8sd8m
    uid: ef4c7492-9dd4-476d-b70c-de2a652aa6ad
  kind: Event
  lastTimestamp: 2026-12-31T14:06:09Z
  message: Started container user-container
  metadata:
    creationTimestamp: 2026-12-31T14:06:09Z
    name: invoices-00001-deployment-979d77f46-8sd8m.18f65bbd33e98ecf
    namespace: search-240
    resourceVersion: '12859'
  reason: Started
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T14:06:09Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{queue-proxy}
    kind: Pod
    name: invoices-00001-deployment-979d77f46-8sd8m
    uid: ef4c7492-9dd4-476d-b70c-de2a652aa6ad
  kind: Event
  lastTimestamp: 2026-12-31T14:06:09Z
  message: Container image "registry.example.com/knative/queue:v1.23.0" already present on machine
  metadata:
    creationTimestamp: 2026-12-31T14:06:09Z
    name: invoices-00001-deployment-979d77f46-8sd8m.18f65bbd3418f048
    namespace: search-240
    resourceVersion: '12860'
  reason: Pulled
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T14:06:09Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{queue-proxy}
    kind: Pod
    name: invoices-00001-deployment-979d77f46-8sd8m
    uid: ef4c7492-9dd4-476d-b70c-de2a652aa6ad
  kind: Event
  lastTimestamp: 2026-12-31T14:06:09Z
  message: 'Created container: queue-proxy'
  metadata:
    creationTimestamp: 2026-12-31T14:06:09Z
    name: invoices-00001-deployment-979d77f46-8sd8m.18f65bbd36481de7
    namespace: search-240
    resourceVersion: '12861'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T14:06:09Z
  involvedObject:
    apiVersion: v1
    fieldPath: spec.containers{queue-proxy}
    kind: Pod
    name: invoices-00001-deployment-979d77f46-8sd8m
    uid: ef4c7492-9dd4-476d-b70c-de2a652aa6ad
  kind: Event
  lastTimestamp: 2026-12-31T14:06:09Z
  message: Started container queue-proxy
  metadata:
    creationTimestamp: 2026-12-31T14:06:09Z
    name: invoices-00001-deployment-979d77f46-8sd8m.18f65bbd3e432eda
    namespace: search-240
    resourceVersion: '12862'
  reason: Started
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T14:06:08Z
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: invoices-00001-deployment-979d77f46
    uid: 2d3b4c6d-8d2c-47b1-94b8-513d540d3fa6
  kind: Event
  lastTimestamp: 2026-12-31T14:06:08Z
  message: 'Created pod: invoices-00001-deployment-979d77f46-8sd8m'
  metadata:
    creationTimestamp: 2026-12-31T14:06:08Z
    name: invoices-00001-deployment-979d77f46.18f65bbcf573a041
    namespace: search-240
    resourceVersion: '12832'
  reason: SuccessfulCreate
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T14:06:08Z
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: invoices-00001-deployment
    uid: 6f4662a8-5ba2-46d3-9d13-a24b2070d7a4
  kind: Event
  lastTimestamp: 2026-12-31T14:06:08Z
  message: Scaled up replica set invoices-00001-deployment-979d77f46 from 0 to 1
  metadata:
    creationTimestamp: 2026-12-31T14:06:08Z
    name: invoices-00001-deployment.18f65bbcf18062a5
    namespace: search-240
    resourceVersion: '12825'
  reason: ScalingReplicaSet
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T14:06:10Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Revision
    name: invoices-00001
    uid: c6c7f144-2051-47db-b928-371e008e8cf0
  kind: Event
  lastTimestamp: 2026-12-31T14:06:10Z
  message: Revision becomes ready upon all resources being ready
  metadata:
    creationTimestamp: 2026-12-31T14:06:10Z
    name: invoices-00001.18f65bbd832978df
    namespace: search-240
    resourceVersion: '12888'
  reason: RevisionReady
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T14:06:08Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Service
    name: invoices
    uid: 5d7cae34-4baa-4db4-8e22-9197b425e5bf
  kind: Event
  lastTimestamp: 2026-12-31T14:06:08Z
  message: Created Configuration "invoices"
  metadata:
    creationTimestamp: 2026-12-31T14:06:08Z
    name: invoices.18f65bbce5f55351
    namespace: search-240
    resourceVersion: '12811'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T14:06:08Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Service
    name: invoices
    uid: 5d7cae34-4baa-4db4-8e22-9197b425e5bf
  kind: Event
  lastTimestamp: 2026-12-31T14:06:08Z
  message: Created Route "invoices"
  metadata:
    creationTimestamp: 2026-12-31T14:06:08Z
    name: invoices.18f65bbce7200e2d
    namespace: search-240
    resourceVersion: '12812'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T14:06:08Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Configuration
    name: invoices
    uid: 8a47ba2d-46b3-4483-b283-c91b57bc1923
  kind: Event
  lastTimestamp: 2026-12-31T14:06:08Z
  message: Created Revision "invoices-00001"
  metadata:
    creationTimestamp: 2026-12-31T14:06:08Z
    name: invoices.18f65bbce92297cd
    namespace: search-240
    resourceVersion: '12813'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T14:06:08Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Route
    name: invoices
    uid: fe4e788b-49a4-47e8-9e6f-4c653e4933c6
  kind: Event
  lastTimestamp: 2026-12-31T14:06:08Z
  message: Updated "invoices" finalizers
  metadata:
    creationTimestamp: 2026-12-31T14:06:08Z
    name: invoices.18f65bbcf0e716df
    namespace: search-240
    resourceVersion: '12822'
  reason: FinalizerUpdate
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T14:06:10Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Configuration
    name: invoices
    uid: 8a47ba2d-46b3-4483-b283-c91b57bc1923
  kind: Event
  lastTimestamp: 2026-12-31T14:06:10Z
  message: Configuration becomes ready
  metadata:
    creationTimestamp: 2026-12-31T14:06:10Z
    name: invoices.18f65bbd8491f0b2
    namespace: search-240
    resourceVersion: '12890'
  reason: ConfigurationReady
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T14:06:10Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Configuration
    name: invoices
    uid: 8a47ba2d-46b3-4483-b283-c91b57bc1923
  kind: Event
  lastTimestamp: 2026-12-31T14:06:10Z
  message: LatestReadyRevisionName updated to "invoices-00001"
  metadata:
    creationTimestamp: 2026-12-31T14:06:10Z
    name: invoices.18f65bbd8492348e
    namespace: search-240
    resourceVersion: '12893'
  reason: LatestReadyUpdate
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T14:06:10Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Route
    name: invoices
    uid: fe4e788b-49a4-47e8-9e6f-4c653e4933c6
  kind: Event
  lastTimestamp: 2026-12-31T14:06:10Z
  message: Created placeholder service "invoices"
  metadata:
    creationTimestamp: 2026-12-31T14:06:10Z
    name: invoices.18f65bbd8949b46c
    namespace: search-240
    resourceVersion: '12898'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T14:06:10Z
  involvedObject:
    apiVersion: serving.knative.dev/v1
    kind: Route
    name: invoices
    uid: fe4e788b-49a4-47e8-9e6f-4c653e4933c6
  kind: Event
  lastTimestamp: 2026-12-31T14:06:10Z
  message: Created Ingress "invoices"
  metadata:
    creationTimestamp: 2026-12-31T14:06:10Z
    name: invoices.18f65bbd8c3238aa
    namespace: search-240
    resourceVersion: '12902'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T14:06:10Z
  involvedObject:
    apiVersion: networking.internal.knative.dev/v1alpha1
    kind: Ingress
    name: invoices
    uid: 0a2e8642-b886-4e21-a9f4-71b6136c4302
  kind: Event
  lastTimestamp: 2026-12-31T14:06:10Z
  message: Updated "invoices" finalizers
  metadata:
    creationTimestamp: 2026-12-31T14:06:10Z
    name: invoices.18f65bbd8d44f45c
    namespace: search-240
    resourceVersion: '12904'
  reason: FinalizerUpdate
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T14:06:10Z
  involvedObject:
    apiVersion: networking.internal.knative.dev/v1alpha1
    kind: Ingress
    name: invoices
    uid: 0a2e8642-b886-4e21-a9f4-71b6136c4302
  kind: Event
  lastTimestamp: 2026-12-31T14:06:10Z
  message: Created VirtualService "invoices-mesh"
  metadata:
    creationTimestamp: 2026-12-31T14:06:10Z
    name: invoices.18f65bbd8ed3eda9
    namespace: search-240
    resourceVersion: '12908'
  reason: Created
  type: Normal
- apiVersion: v1
  count: 1
  firstTimestamp: 2026-12-31T14:06:10Z
  involvedObject:
    apiVersion: networking.internal.knative.dev/v1alpha1
    kind: Ingress
    name: invoices
    uid: 0a2e8642-b886-4e21-a9f4-71b6136c4302
  kind: Event
  lastTimestamp: 2026-12-31T14:06:10Z
  message: Created VirtualService "invoices-ingress"
  metadata:
    creationTimestamp: 2026-12-31T14:06:10Z
    name: invoices.18f65bbd90d93a96
    namespace: search-240
    resourceVersion: '12911'
  reason: Created
  type: Normal
- apiVersion: kdiag/v1
  forwardedTo: istio-system/istio-ingressgateway
  hasNoPath: true
  host: invoices.search-240.example.com
  kind: Requests
  latest:
  - answerer: gateway
    at: 2026-12-31T14:06:29Z
    millis: 23
    status: 503
  metadata:
    name: invoices.search-240.example.com.forward
  witness: forward
- apiVersion: kdiag/v1
  forwardedTo: search-240/invoices-00001-deployment-979d77f46-8sd8m
  hasNoPath: true
  host: invoices.search-240.example.com
  kind: Requests
  latest:
  - answerer: upstream
    at: 2026-12-31T14:06:29Z
    millis: 25
    status: 200
    upstream: invoices-00001
  metadata:
    name: invoices.search-240.example.com.pod
  witness: pod
- apiVersion: kdiag/v1
  hasNoPath: true
  host: invoices.search-240.example.com
  kind: Requests
  latest:
  - at: 2026-12-31T14:06:29Z
    isUnconnected: true
    millis: 10
    said: 'curl: (6) Could not resolve host: invoices.search-240.example.com'
  metadata:
    name: invoices.search-240.example.com.try
  witness: try
- apiVersion: networking.istio.io/v1
  kind: DestinationRule
  metadata:
    creationTimestamp: 2026-12-31T14:06:12Z
    generation: 1
    name: default
    namespace: istio-system
    resourceVersion: '12923'
    uid: a14a2ebe-d1b5-4399-a299-9491e26c6f55
  spec:
    host: '*.local'
- apiVersion: networking.istio.io/v1
  kind: Gateway
  metadata:
    creationTimestamp: 2026-12-31T13:40:53Z
    generation: 7
    labels:
      app.kubernetes.io/component: net-istio
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.22.0
      networking.knative.dev/ingress-provider: istio
    name: knative-ingress-gateway
    namespace: knative-serving
    resourceVersion: '6674'
    uid: 70a048a5-db2a-4ce0-9e3e-addfc973b144
  spec:
    selector:
      istio: ingressgateway
    servers:
    - hosts:
      - '*'
- apiVersion: networking.istio.io/v1
  kind: Gateway
  metadata:
    creationTimestamp: 2026-12-31T13:40:53Z
    generation: 1
    labels:
      app.kubernetes.io/component: net-istio
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.22.0
      networking.knative.dev/ingress-provider: istio
    name: knative-local-gateway
    namespace: knative-serving
    resourceVersion: '726'
    uid: 5ee81e9f-da17-410c-bb6b-7d965b4d4221
  spec:
    selector:
      istio: ingressgateway
    servers:
    - hosts:
      - '*'
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: 2026-12-31T13:40:47Z
    labels:
      app: istio-ingressgateway
      app.kubernetes.io/name: istio-ingressgateway
      app.kubernetes.io/part-of: istio
      app.kubernetes.io/version: 1.29.2
      istio: ingressgateway
      istio.io/rev: default
    name: istio-ingressgateway
    namespace: istio-system
    resourceVersion: '655'
    uid: 342d8771-7b1d-4d6f-a14c-4a29e47cf55a
  spec:
    clusterIP: 10.96.57.159
    ports:
    - port: 15021
      targetPort: '15021'
    - port: 80
      targetPort: '8080'
    - port: 443
      targetPort: '8443'
    selector:
      app: istio-ingressgateway
      istio: ingressgateway
    type: LoadBalancer
- apiVersion: v1
  kind: Service
  metadata:
    creationTimestamp: 2026-12-31T13:40:53Z
    labels:
      app.kubernetes.io/component: net-istio
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.22.0
      networking.knative.dev/ingress-provider: istio
    name: knative-local-gateway
    namespace: istio-system
    resourceVersion: '734'
    uid: 4b50c177-a0cd-4d6e-a169-26d662f36174
  spec:
    clusterIP: 10.96.224.191
    ports:
    - port: 80
      targetPort: '8081'
    - port: 443
      targetPort: '8444'
    selector:
      istio: ingressgateway
    type: ClusterIP
- apiVersion: networking.istio.io/v1
  kind: VirtualService
  metadata:
    annotations:
      networking.knative.dev/ingress.class: istio.ingress.networking.knative.dev
    creationTimestamp: 2026-12-31T14:06:10Z
    generation: 1
    labels:
      serving.knative.dev/route: invoices
    name: invoices-ingress
    namespace: search-240
    ownerReferences:
    - apiVersion: networking.internal.knative.dev/v1alpha1
      controller: true
      kind: Ingress
      name: invoices
      uid: 0a2e8642-b886-4e21-a9f4-71b6136c4302
    resourceVersion: '12907'
    uid: fb8452e7-5f98-41d3-8c35-f57cce868eed
  spec:
    hosts:
    - invoices.search-240
    - invoices.search-240.example.com
    - invoices.search-240.svc
    - invoices.search-240.svc.cluster.local
    http:
    - match:
      - authority:
          prefix: invoices.search-240
        gateways:
        - knative-serving/knative-local-gateway
      route:
      - destination:
          host: invoices-00001.search-240.svc.cluster.local
    - match:
      - authority:
          prefix: invoices.search-240.example.com
        gateways:
        - knative-serving/knative-ingress-gateway
      route:
      - destination:
          host: invoices-00001.search-240.svc.cluster.local
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: 2026-12-31T13:40:46Z
    name: istio-system
    resourceVersion: '554'
    uid: 95e4dea6-f0b4-4f8d-ad63-86049b066329
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: 2026-12-31T13:39:59Z
    labels:
      app.kubernetes.io/name: knative-serving
      app.kubernetes.io/version: 1.23.0
    name: knative-serving
    resourceVersion: '242'
    uid: 94b0f46f-f933-4046-8fce-fd7b01a8558a
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: 2026-12-31T13:56:35Z
    name: kserve
    resourceVersion: '8421'
    uid: b9fd7e11-9a7f-4a40-b66e-550c78767c2f
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: 2026-12-31T14:06:05Z
    name: search-240
    resourceVersion: '12792'
    uid: 1e40fa9a-bc35-453b-8e8b-e72cb140749f
- apiVersion: v1
  kdiagKeys:
  - ca.crt
  kind: ConfigMap
  metadata:
    creationTimestamp: 2026-12-31T14:06:05Z
    managedFields:
    - manager: kube-controller-manager
      time: 2026-12-31T14:06:05Z
    name: kube-root-ca.crt
    namespace: search-240
    resourceVersion: '12796'
    uid: 3eeb4762-cf59-43dd-aba9-030ecc1cc4d4
- apiVersion: v1
  kdiagKeys: []
  kind: ConfigMap
  metadata:
    creationTimestamp: 2026-12-31T14:06:07Z
    managedFields:
    - manager: kubectl-client-side-apply
      time: 2026-12-31T14:06:07Z
    name: settings
    namespace: search-240
    resourceVersion: '12806'
    uid: d6d55282-989d-4648-a971-397c0d353f19
- apiVersion: kdiag/v1
  asked:
  - namespace: search-240
  - kind: InferenceService
    namespace: search-240
  - kind: Service
    namespace: search-240
  - kind: Configuration
    namespace: search-240
  - kind: Route
    namespace: search-240
  - kind: Ingress
    namespace: search-240
  - kind: Revision
    namespace: search-240
  - kind: PodAutoscaler
    namespace: search-240
  - kind: ServerlessService
    namespace: search-240
  - kind: DaemonSet
    namespace: istio-system
  - kind: DaemonSet
    namespace: openshift-dns
  - kind: Deployment
    namespace: istio-system
  - kind: Deployment
    namespace: knative-serving
  - kind: Deployment
    namespace: search-240
  - kind: ReplicaSet
    namespace: search-240
  - kind: Pod
    namespace: istio-system
  - kind: Pod
    namespace: knative-serving
  - kind: Pod
    namespace: kserve
  - kind: Pod
    namespace: search-240
  - kind: Event
    namespace: search-240
  - kind: AuthorizationPolicy
    namespace: istio-system
  - kind: AuthorizationPolicy
    namespace: search-240
  - kind: DestinationRule
    namespace: istio-system
  - kind: DestinationRule
    namespace: search-240
  - kind: EnvoyFilter
    namespace: istio-system
  - kind: EnvoyFilter
    namespace: search-240
  - kind: IstioGateway
    namespace: knative-serving
  - kind: NetworkPolicy
    namespace: knative-serving
  - kind: NetworkPolicy
    namespace: search-240
  - kind: PeerAuthentication
    namespace: istio-system
  - kind: PeerAuthentication
    namespace: search-240
  - kind: ResourceQuota
    namespace: search-240
  - kind: CoreService
    namespace: istio-system
  - kind: CoreService
    namespace: kserve
  - kind: Sidecar
    namespace: istio-system
  - kind: Sidecar
    namespace: search-240
  - kind: VirtualService
    namespace: search-240
  - kind: MutatingWebhooks
  - kind: Namespace
  - kind: ValidatingWebhooks
  - kind: ConfigMap
    namespace: search-240
  events: same-namespaces
  isFetched: true
  keepsLocalGateway: true
  kind: Capture
  metadata:
    creationTimestamp: 2026-12-31T14:06:30Z
    name: redacted
  reads:
  - kind: Requests
    namespace: istio-system
    outcome: whole
  - kind: MutatingWebhooks
    outcome: whole
  - kind: ValidatingWebhooks
    outcome: whole
  takenAt: 2026-12-31T14:06:30Z
kind: List
