# kubectl apply -f deploy/fleet.yaml, once image and --origin are yours. See docs/hosting.md.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: amble
spec:
  replicas: 2
  # After an update or a scale-down, busy servers that are no longer wanted get no more rooms, and so end.
  allocationOverflow:
    labels: { agones.dev/sdk-open: "false" }
  template:
    spec:
      ports:
        - name: rooms
          portPolicy: Dynamic
          containerPort: 7777
          protocol: TCPUDP # one port number for WebSocket and WebTransport
      health:
        initialDelaySeconds: 30 # to load the level
        periodSeconds: 5
        failureThreshold: 3
      counters:
        rooms: # an allocation counts up, and the server down
          count: 0
          capacity: 8
      template:
        spec:
          terminationGracePeriodSeconds: 90 # above --drain
          containers:
            - name: amble
              image: registry.example.com/amble:latest
              args: [--agones, --max-rooms=8, --max-players=32, --drain=60s, "--metrics=:9777", --origin=game.example.com]
              ports:
                - { name: metrics, containerPort: 9777 } # within the cluster only
              resources:
                requests: { cpu: "1", memory: 256Mi }
                limits: { memory: 256Mi }
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
