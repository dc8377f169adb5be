# yaml-language-server: $schema=../../manifest.schema.json
# Merged from draft 2-195b4308. Keep this line.
manifest_version: 1
tool_id: purchase.submit
name: 提交采购单
status: ready
owner: null
tags: [采购单]
data_sensitivity: internal
description:
  purpose: 提交采购单。提交后通过邮件通知供应商，不能再修改。
  use_when: 用户核对完草稿，要求发给供应商：“提交这张采购单”“可以下单了”。
  do_not_use: 无。
  parameter_notes: 无。
  visible_effects: |-
    提交采购单；被其他人收到或看到。
    供应商会收到邮件，此后采购单不能再修改。
risk_level: high
risk_reason: 其他人会收到或看到（“通知”）。
inferred_risk: high
side_effects: [提交采购单, 被其他人收到或看到]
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
  required: [purchase_no]
  properties:
    purchase_no:
      type: string
      description: 采购单号
      examples: [CG20240301001]
returns:
  description: 返回数据
http:
  method: POST
  path: /purchase/submit
  operation_id: submitPurchase
  security:
    - [令牌]
  arguments:
    purchase_no: {in: query, name: purchaseNo}
