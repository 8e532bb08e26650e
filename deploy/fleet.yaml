# kubectl apply -f deploy/fleet.yaml, once image and --origin are yours. See docs/hosting.md.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: amble
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: websocket
          portPolicy: Dynamic
          containerPort: 7777
          protocol: TCP
      health:
        initialDelaySeconds: 30 # to load the level
        periodSeconds: 5
        failureThreshold: 3
      counters:
        rooms: # the server keeps the count
          count: 0
          capacity: 8
      template:
        spec:
          terminationGracePeriodSeconds: 90 # above --drain
          containers:
            - name: amble
              image: registry.example.com/amble:latest
              args: [--agones, --max-rooms=8, --max-players=32, --drain=60s, --origin=game.example.com]
              resources:
                requests: { cpu: "1", memory: 256Mi }
                limits: { memory: 256Mi }
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
