# Written by gen approve. Lint and the gateway hold the tool to this.
pin_version: 1
tool_id: order.update
risk_level: medium
inferred_risk: medium
auto_execute: true
idempotent: true
retryable: true
auth_required: true
data_sensitivity: internal
required_permissions: ["order:write"]
mutually_exclusive:
  - tool: order.ship
    same: [order_id]
    reason: A shipped order can no longer be changed.
contract:
  operation: PUT /orders/{orderId}
  parameters: "6a347dcaf59256b291effada1f5f96c8"
  results: f05fb8b2702ed8d969bb38349c7145b1
  auth: ddf03adb9272535a50254c6251671e41
