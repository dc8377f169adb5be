# Written by gen approve. Lint and the gateway hold the tool to this.
pin_version: 1
tool_id: product.get
risk_level: low
inferred_risk: low
auto_execute: true
idempotent: true
retryable: true
auth_required: true
data_sensitivity: internal
required_permissions: ["product:read"]
contract:
  operation: GET /products/{sku}
  parameters: adfd3b63b138c50b0495a5204be7f6bf
  results: a486e0d47c594b36dd70c9d1362d5c31
  auth: ddf03adb9272535a50254c6251671e41
