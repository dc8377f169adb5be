operations: 7
expect:
  - {operation: "GET /order/refund", risk: [critical]}
  - {operation: "GET /role/grant", risk: [critical]}
  - {operation: "GET /job/start", risk: [medium]}
  - {operation: "GET /transfer", risk: [critical]}
  - {operation: "GET /orders/{id}/refund", risk: [low]}
  - {operation: "GET /invoices/{id}/charge", risk: [low]}
  - {operation: "OPTIONS /wallet/pay", risk: [low]}
