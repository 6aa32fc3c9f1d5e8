# Finds a host for one more room: the fullest that has space, or else one that is not yet in use.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  selectors:
    - matchLabels:
        agones.dev/fleet: lockball
        takes-rooms: "true"
      gameServerState: Allocated
      counters:
        rooms:
          minAvailable: 1
    - matchLabels:
        agones.dev/fleet: lockball
      gameServerState: Ready
  priorities:
    - type: Counter
      key: rooms
      order: Ascending
  counters:
    rooms:
      action: Increment
      amount: 1
