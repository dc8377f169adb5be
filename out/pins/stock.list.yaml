# Written by gen approve. Lint and the gateway hold the tool to this.
pin_version: 1
tool_id: stock.list
risk_level: low
inferred_risk: low
auto_execute: true
idempotent: true
retryable: true
auth_required: true
data_sensitivity: internal
required_permissions: ["stock:read"]
contract:
  operation: POST /stock/list
  parameters: "36e5d2d06f40b35d1a653a36caef00f5"
  results: "75b3bdedf2bccba7daf75c698d489823"
  auth: "30d61b9e1af118694060e63ae46ee280"
