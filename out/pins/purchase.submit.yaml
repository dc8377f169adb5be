# Written by gen approve. Lint and the gateway hold the tool to this.
pin_version: 1
tool_id: purchase.submit
risk_level: high
inferred_risk: high
auto_execute: false
idempotent: false
retryable: false
auth_required: true
data_sensitivity: internal
required_permissions: ["purchase:write"]
contract:
  operation: POST /purchase/submit
  parameters: dd510d604b0fb695f9822c313d7ea41b
  results: "643d5437104296e21d906ecb15b2c96a"
  auth: "30d61b9e1af118694060e63ae46ee280"
