operations: 3
expect:
  - {operation: GET /api, risk: [high]}
  - {operation: "GET /index.php?m=news&a=delete", risk: [high]}
  - {operation: GET /audit, risk: [low]}
