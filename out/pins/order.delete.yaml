# Written by gen approve. Lint and the gateway hold the tool to this.
pin_version: 1
tool_id: order.delete
risk_level: high
inferred_risk: high
auto_execute: false
idempotent: false
retryable: false
auth_required: true
data_sensitivity: internal
required_permissions: ["order:delete"]
preconditions:
  - text: The order is cancelled.
    check:
      tool: order.get
      arguments: {order_id: order_id}
      field: orderStatus
      one_of: [C]
contract:
  operation: GET /orders/delete
  parameters: "1bab86ab4a24777afbde322ab4a68600"
  results: "643d5437104296e21d906ecb15b2c96a"
  auth: ddf03adb9272535a50254c6251671e41
