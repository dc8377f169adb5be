# Written by gen approve. Lint and the gateway hold the tool to this.
pin_version: 1
tool_id: stock.adjust
risk_level: medium
inferred_risk: medium
auto_execute: true
idempotent: false
retryable: false
auth_required: true
data_sensitivity: internal
required_permissions: ["stock:write"]
contract:
  operation: POST /stock/adjust
  parameters: "2a02045d7912bd77744661d53ff655bb"
  results: "643d5437104296e21d906ecb15b2c96a"
  auth: "30d61b9e1af118694060e63ae46ee280"
