# Written by gen approve. Lint and the gateway hold the tool to this.
pin_version: 1
tool_id: supplier.list
risk_level: low
inferred_risk: low
auto_execute: true
idempotent: true
retryable: true
auth_required: true
data_sensitivity: internal
required_permissions: ["supplier:read"]
sensitive_fields: [bankCardNo]
contract:
  operation: GET /supplier/list
  parameters: ff644846f65a8f6d15d2a4d62011c029
  results: "25cd096a01ef035afd77bb20e4c4aa61"
  auth: "30d61b9e1af118694060e63ae46ee280"
