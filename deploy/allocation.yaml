# kubectl create -f deploy/allocation.yaml -o yaml
# It books one more room, in a busy server before an idle one. The answer has the address, the port and the certificate.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  selectors:
    - matchLabels: { agones.dev/fleet: amble, agones.dev/sdk-open: "true" }
      gameServerState: Allocated
      counters:
        rooms: { minAvailable: 1 }
    - matchLabels: { agones.dev/fleet: amble, agones.dev/sdk-open: "true" }
      gameServerState: Ready
  counters:
    rooms: { action: Increment, amount: 1 }
