# yaml-language-server: $schema=../../manifest.schema.json
# Merged from draft 2-8e21d963. Keep this line.
manifest_version: 1
tool_id: stock.adjust
name: 调整库存数量
status: ready
owner: null
tags: [库存]
data_sensitivity: internal
description:
  purpose: 调整库存数量。盘点后修正某一物料的账面数量，可以再次调整。
  use_when: 盘点后账实不符，用户要求修正：“实际只有 120 件”“报损 3 件”。
  do_not_use: 无。
  parameter_notes: 无。
  visible_effects: |-
    调整库存数量。
    账面数量立即改变，不通知任何人。
risk_level: medium
risk_reason: 无法确认该动作（“adjust”）没有危害，需先由人确认。
inferred_risk: medium
side_effects: [调整库存数量]
auto_execute: false
idempotent: false
retryable: false
auth_required: true
required_permissions: ["stock:write"]
preconditions: []
mutually_exclusive: []
rate_limit: null
triage: {difficulty: low}
parameters:
  type: object
  required: [material_code, quantity, reason]
  properties:
    material_code:
      type: string
      description: 物料编码
      examples: [M-100234]
    quantity:
      type: integer
      description: 调整后的数量（件）
      minimum: 0
      examples: [120]
    reason:
      type: string
      description: 调整原因
      enum: [PY, PK, BS]
      x-enum-descriptions: {PY: 盘盈, PK: 盘亏, BS: 报损}
returns:
  description: 返回数据
http:
  method: POST
  path: /stock/adjust
  operation_id: adjustStock
  content_type: application/json
  body_required: true
  security:
    - [令牌]
  arguments:
    material_code: {in: body, name: materialCode}
    quantity: {in: body, name: quantity}
    reason: {in: body, name: reason}
