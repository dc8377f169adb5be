# Written by gen approve. Lint and the gateway hold the tool to this.
pin_version: 1
tool_id: purchase.pay
risk_level: critical
inferred_risk: critical
auto_execute: false
idempotent: false
retryable: false
auth_required: true
data_sensitivity: internal
required_permissions: ["purchase:write"]
contract:
  operation: POST /purchase/pay
  parameters: "736ba3f1860c0dd638440990bcf5afaa"
  results: "643d5437104296e21d906ecb15b2c96a"
  auth: "30d61b9e1af118694060e63ae46ee280"
