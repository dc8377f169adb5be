# Written by gen approve. Lint and the gateway hold the tool to this.
pin_version: 1
tool_id: customer.get
risk_level: low
inferred_risk: low
auto_execute: true
idempotent: true
retryable: true
auth_required: true
data_sensitivity: confidential
required_permissions: ["customer:read"]
sensitive_fields: [idCardNo]
contract:
  operation: GET /customers/{customerId}
  parameters: "723fd19e249b91b3ed2bcfeed73ee0d5"
  results: "5db8878736848e2ddbd1c4d8137140b0"
  auth: ddf03adb9272535a50254c6251671e41
