# yaml-language-server: $schema=../../manifest.schema.json
# Merged from draft 2-bef82750. Keep this line.
manifest_version: 1
tool_id: supplier.list
name: 查询供应商列表
status: ready
owner: null
tags: [供应商]
data_sensitivity: internal
description:
  purpose: 查询供应商列表。
  use_when: 用户按名称找供应商，或需要供应商编号：“有哪些供应商”“查一下这家的等级”。
  do_not_use: 不返回采购记录；查看采购单用 purchase.get。
  parameter_notes: 无。
  visible_effects: 无。
risk_level: low
risk_reason: GET 请求，只读取数据。
inferred_risk: low
side_effects: []
auto_execute: true
idempotent: true
retryable: true
auth_required: true
required_permissions: ["supplier:read"]
preconditions: []
mutually_exclusive: []
rate_limit: null
sensitive_fields: [bankCardNo]
triage: {difficulty: low}
parameters:
  type: object
  properties:
    name:
      type: string
      description: 供应商名称，模糊匹配
returns:
  type: array
  description: 返回数据
  items: {$ref: ../../schemas/warehouse/Supplier.yaml}
http:
  method: GET
  path: /supplier/list
  operation_id: listSupplier
  security:
    - [令牌]
  arguments:
    name: {in: query, name: name}
