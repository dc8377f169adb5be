openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /order/refund:
    get: {}
  /role/grant:
    get: {}
  /job/start:
    get: {}
  /transfer:
    get: {operationId: transferFunds, summary: "Transfer funds"}
  /orders/{id}/refund:
    get: {operationId: getRefund}
  /invoices/{id}/charge:
    get: {summary: "The charge of an invoice"}
  /wallet/pay:
    options: {}
