# yaml-language-server: $schema=../../manifest.schema.json
# Merged from draft 2-bd570c95. Keep this line.
manifest_version: 1
tool_id: stock.list
name: 分页查询库存
status: ready
owner: null
tags: [库存]
data_sensitivity: internal
description:
  purpose: 分页查询库存。按物料和仓库查询当前库存。
  use_when: 用户询问库存：“这种物料还有多少”“成品仓里有什么”。
  do_not_use: 无。
  parameter_notes: 无。
  visible_effects: 无。
risk_level: low
risk_reason: POST 请求，名称表明是读取（“list”）。
inferred_risk: low
side_effects: []
auto_execute: true
idempotent: true
retryable: true
auth_required: true
required_permissions: ["stock:read"]
preconditions: []
mutually_exclusive: []
rate_limit: null
triage: {difficulty: low}
parameters:
  type: object
  properties:
    material_code:
      type: string
      description: 物料编码
      examples: [M-100234]
    warehouse_type:
      type: integer
      description: 仓库类型
      x-enum-descriptions: {"1": 原料仓, "2": 成品仓, "3": 退货仓}
    page_num:
      type: integer
      description: 页码
      minimum: 1
      default: 1
    page_size:
      type: integer
      description: 每页条数
      minimum: 1
      maximum: 100
      default: 20
paging: {page: page_num, first: 1, size: page_size, items: rows}
returns:
  type: object
  description: 返回数据
  properties:
    total:
      type: integer
      description: 总条数
    rows:
      type: array
      items: {$ref: ../../schemas/warehouse/Stock.yaml}
http:
  method: POST
  path: /stock/list
  operation_id: 分页查询库存
  content_type: application/json
  body_required: true
  security:
    - [令牌]
  arguments:
    material_code: {in: body, name: materialCode}
    warehouse_type: {in: body, name: warehouseType}
    page_num: {in: body, name: pageNum}
    page_size: {in: body, name: pageSize}
