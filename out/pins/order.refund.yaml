# Written by gen approve. Lint and the gateway hold the tool to this.
pin_version: 1
tool_id: order.refund
risk_level: critical
inferred_risk: critical
auto_execute: false
idempotent: false
retryable: false
auth_required: true
data_sensitivity: internal
required_permissions: ["order:write"]
preconditions:
  - text: The order is paid, shipped or finished.
    check:
      tool: order.get
      arguments: {order_id: order_id}
      field: orderStatus
      one_of: [P, S, F]
rate_limit: {per_minute: 10}
contract:
  operation: POST /orders/{orderId}/refund
  parameters: eaa09aa698988083aa026d0944e1ed14
  results: "591e16f3ef9fcb665c43bfe40881dab7"
  auth: ddf03adb9272535a50254c6251671e41
