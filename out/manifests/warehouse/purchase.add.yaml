# yaml-language-server: $schema=../../manifest.schema.json
# Merged from draft 2-d7742e18. Keep this line.
manifest_version: 1
tool_id: purchase.add
name: 新增采购单
status: ready
owner: null
tags: [采购单]
data_sensitivity: internal
description:
  purpose: 新增采购单。新建的采购单为草稿，提交后才会发给供应商。
  use_when: 用户要向供应商订货：“采购 500 件这种物料”“给这家供应商开一张采购单”。
  do_not_use: 无。
  parameter_notes: unit_price 的单位是分（0.01 元）。
  visible_effects: |-
    新增采购单。
    只生成草稿，不通知供应商，也不扣款。
risk_level: medium
risk_reason: POST 请求，会写入数据，未发现不可逆的后果。
inferred_risk: medium
side_effects: [新增采购单]
auto_execute: true
idempotent: false
retryable: false
auth_required: true
required_permissions: ["purchase:write"]
preconditions: []
mutually_exclusive: []
rate_limit: null
triage: {difficulty: low}
id_sources:
  supplier_id:
    - {tool: supplier.list, field: supplierId}
parameters:
  type: object
  required: [supplier_id, material_code, quantity, unit_price]
  properties:
    supplier_id:
      type: string
      description: 供应商编号，8 位数字
      pattern: "^[0-9]{8}$"
      examples: ["00102400"]
    material_code:
      type: string
      description: 物料编码
      examples: [M-100234]
    quantity:
      type: integer
      description: 采购数量（件）
      minimum: 1
      examples: [500]
    unit_price:
      type: integer
      description: 单价，单位：分
      x-unit: 分（0.01 元）
      minimum: 0
      examples: [350]
returns:
  $ref: ../../schemas/warehouse/Purchase.yaml
  description: 返回数据
http:
  method: POST
  path: /purchase/add
  operation_id: addPurchase
  content_type: application/json
  body_required: true
  security:
    - [令牌]
  arguments:
    supplier_id: {in: body, name: supplierId}
    material_code: {in: body, name: materialCode}
    quantity: {in: body, name: quantity}
    unit_price: {in: body, name: unitPrice}
