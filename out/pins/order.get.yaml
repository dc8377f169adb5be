# Written by gen approve. Lint and the gateway hold the tool to this.
pin_version: 1
tool_id: order.get
risk_level: low
inferred_risk: low
auto_execute: true
idempotent: true
retryable: true
auth_required: true
data_sensitivity: internal
required_permissions: ["order:read"]
contract:
  operation: GET /orders/{orderId}
  parameters: "9d905e46fbf3137e170d1ebfdcd32877"
  results: f05fb8b2702ed8d969bb38349c7145b1
  auth: ddf03adb9272535a50254c6251671e41
