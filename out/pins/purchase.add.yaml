# Written by gen approve. Lint and the gateway hold the tool to this.
pin_version: 1
tool_id: purchase.add
risk_level: medium
inferred_risk: medium
auto_execute: true
idempotent: false
retryable: false
auth_required: true
data_sensitivity: internal
required_permissions: ["purchase:write"]
contract:
  operation: POST /purchase/add
  parameters: "4f37f749f3af4d681dbeda41c395e3f5"
  results: ff497608441ea64abd3c91947007c22c
  auth: "30d61b9e1af118694060e63ae46ee280"
