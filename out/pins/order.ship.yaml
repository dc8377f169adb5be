# Written by gen approve. Lint and the gateway hold the tool to this.
pin_version: 1
tool_id: order.ship
risk_level: high
inferred_risk: high
auto_execute: false
idempotent: false
retryable: false
auth_required: true
data_sensitivity: internal
required_permissions: ["order:write"]
preconditions:
  - text: The order is paid.
    check:
      tool: order.get
      arguments: {order_id: order_id}
      field: orderStatus
      one_of: [P]
contract:
  operation: POST /orders/{orderId}/ship
  parameters: "81107068c86c65cbe61832d2018c018f"
  results: f05fb8b2702ed8d969bb38349c7145b1
  auth: ddf03adb9272535a50254c6251671e41
