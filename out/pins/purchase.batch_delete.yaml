# Written by gen approve. Lint and the gateway hold the tool to this.
pin_version: 1
tool_id: purchase.batch_delete
risk_level: critical
inferred_risk: critical
auto_execute: false
idempotent: false
retryable: false
auth_required: true
data_sensitivity: internal
required_permissions: ["purchase:delete"]
contract:
  operation: GET /purchase/batchDel
  parameters: e4777860603748d79602f432d2970bdb
  results: "643d5437104296e21d906ecb15b2c96a"
  auth: "30d61b9e1af118694060e63ae46ee280"
