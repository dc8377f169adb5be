# Written by gen approve. Lint and the gateway hold the tool to this.
pin_version: 1
tool_id: order.cancel
risk_level: high
inferred_risk: high
auto_execute: false
idempotent: false
retryable: false
auth_required: true
data_sensitivity: internal
required_permissions: ["order:write"]
preconditions:
  - text: The order is unpaid.
    check:
      tool: order.get
      arguments: {order_id: order_id}
      field: orderStatus
      one_of: [U]
contract:
  operation: POST /orders/{orderId}/cancel
  parameters: fe07cfc861a795b2db76e4240122cc35
  results: f05fb8b2702ed8d969bb38349c7145b1
  auth: ddf03adb9272535a50254c6251671e41
