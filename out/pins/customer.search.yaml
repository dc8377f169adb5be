# Written by gen approve. Lint and the gateway hold the tool to this.
pin_version: 1
tool_id: customer.search
risk_level: low
inferred_risk: low
auto_execute: true
idempotent: true
retryable: true
auth_required: true
data_sensitivity: internal
required_permissions: ["customer:read"]
contract:
  operation: GET /customers/search
  parameters: e196e2f3ccd6ff35571c61e03ea5d776
  results: "643d5437104296e21d906ecb15b2c96a"
  auth: ddf03adb9272535a50254c6251671e41
