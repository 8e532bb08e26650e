# kubectl create -f deploy/allocation.yaml -o yaml
# It finds a place for one more room, in a busy server before an idle one. The answer has the address and port.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  selectors:
    - matchLabels: { agones.dev/fleet: amble }
      gameServerState: Allocated
      counters:
        rooms: { minAvailable: 1 }
    - matchLabels: { agones.dev/fleet: amble }
      gameServerState: Ready
  counters:
    rooms: { action: Increment, amount: 1 }
