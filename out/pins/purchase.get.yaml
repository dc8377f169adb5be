# Written by gen approve. Lint and the gateway hold the tool to this.
pin_version: 1
tool_id: purchase.get
risk_level: low
inferred_risk: low
auto_execute: true
idempotent: true
retryable: true
auth_required: true
data_sensitivity: internal
required_permissions: ["purchase:read"]
contract:
  operation: GET /purchase/detail
  parameters: dd510d604b0fb695f9822c313d7ea41b
  results: ff497608441ea64abd3c91947007c22c
  auth: "30d61b9e1af118694060e63ae46ee280"
