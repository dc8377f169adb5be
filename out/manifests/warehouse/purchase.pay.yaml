# yaml-language-server: $schema=../../manifest.schema.json
# Merged from draft 2-9f666796. Keep this line.
manifest_version: 1
tool_id: purchase.pay
name: 向供应商付款
status: ready
owner: null
tags: [采购单]
data_sensitivity: internal
description:
  purpose: 向供应商付款。
  use_when: 财务确认要支付货款：“给这张采购单付款”“先付一半货款”。
  do_not_use: 无。
  parameter_notes: 无。
  visible_effects: |-
    向供应商付款；涉及资金变动。
    款项汇入供应商的银行账户，无法撤回。
risk_level: critical
risk_reason: 涉及资金变动（“pay”）。
inferred_risk: critical
side_effects: [向供应商付款, 涉及资金变动]
auto_execute: false
idempotent: false
retryable: false
auth_required: true
required_permissions: ["purchase:write"]
preconditions: []
mutually_exclusive: []
rate_limit: null
triage: {difficulty: low}
parameters:
  type: object
  required: [purchase_no, amount]
  properties:
    purchase_no:
      type: string
      description: 采购单号
      examples: [CG20240301001]
    amount:
      type: integer
      description: 付款金额
      x-unit: 分（0.01 元）
      minimum: 1
returns:
  description: 返回数据
http:
  method: POST
  path: /purchase/pay
  operation_id: payPurchase
  security:
    - [令牌]
  arguments:
    purchase_no: {in: query, name: purchaseNo}
    amount: {in: query, name: amount}
