# Written by gen approve. Lint and the gateway hold the tool to this.
pin_version: 1
tool_id: order.create
risk_level: medium
inferred_risk: medium
auto_execute: true
idempotent: false
retryable: false
auth_required: true
data_sensitivity: internal
required_permissions: ["order:write"]
contract:
  operation: POST /orders
  parameters: b3cf3f57a29934eed9a12e6ee2c694ab
  results: f05fb8b2702ed8d969bb38349c7145b1
  auth: ddf03adb9272535a50254c6251671e41
