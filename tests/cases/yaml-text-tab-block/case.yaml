operations: 1
expect:
  - {operation: GET /things, has: [query.a]}
