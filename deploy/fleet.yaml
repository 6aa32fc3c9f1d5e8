# A fleet of hosts, each with one core and up to 100 rooms. See docs/hosting.md.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: lockball
spec:
  replicas: 1
  # After an update or a scale-down, a host that is to go gets no new room, and shuts down once it is empty.
  allocationOverflow:
    labels:
      takes-rooms: "false"
  template:
    metadata:
      labels:
        takes-rooms: "true"
    spec:
      ports:
        - name: default
          portPolicy: Dynamic
          containerPort: 4433
          protocol: UDP
      health:
        periodSeconds: 5
        failureThreshold: 3
      counters:
        rooms:
          count: 0
          capacity: 100
      template:
        spec:
          # Time for a match to end after SIGTERM, overtime included.
          terminationGracePeriodSeconds: 900
          containers:
            - name: host
              image: lockball-host
              args: [--agones, --max-rooms, "100", --threads, "1"]
              env:
                - name: LOCKBALL_TOKEN
                  valueFrom:
                    secretKeyRef:
                      name: lockball
                      key: token
              # A limit on CPU would pause the process, and so make ticks late.
              resources:
                requests:
                  cpu: "1"
                  memory: 256Mi
                limits:
                  memory: 512Mi
---
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: lockball
spec:
  fleetName: lockball
  policy:
    type: Counter
    counter:
      key: rooms
      bufferSize: 100
      maxCapacity: 2000
