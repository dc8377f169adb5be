operations: 4
expect:
  - {operation: POST /things, has: [body.a]}
  - {operation: PURGE /things, risk: [high, critical]}
  - {operation: PROPFIND /things, risk: [low]}
  - {operation: LINK /things, risk: [medium, high]}
