# Written by gen approve. Lint and the gateway hold the tool to this.
pin_version: 1
tool_id: sales_report.get
risk_level: low
inferred_risk: low
auto_execute: true
idempotent: true
retryable: true
auth_required: true
data_sensitivity: internal
required_permissions: ["sales_report:read"]
contract:
  operation: GET /reports/sales
  parameters: "08cec118aa4c6a693dfca5a462d948ec"
  results: d703fffdcf5962bc53f739e89c3e2b78
  auth: ddf03adb9272535a50254c6251671e41
