operations: 1
expect:
  - {operation: HEAD /things, sends: [{given: {}, target: /things}]}
