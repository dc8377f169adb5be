# yaml-language-server: $schema=../../manifest.schema.json
# Merged from draft 2-4cfb5c99. Keep this line.
manifest_version: 1
tool_id: order.query_by_no
name: Query an order by number
status: not_recommended
status_reason: The spec marks it as deprecated.
owner: null
tags: [order-controller]
data_sensitivity: internal
description:
  purpose: Query an order by number. Kept for the old shop front.
  use_when: Use it whenever it helps, since it only reads.
  do_not_use: >-
    For "Get an order" use order.get; for "List orders" use order.list; for "Search orders"
    use order.search.
  parameter_notes: None.
  visible_effects: None.
risk_level: low
risk_reason: GET that only reads.
inferred_risk: low
side_effects: []
auto_execute: true
idempotent: true
retryable: true
auth_required: true
required_permissions: ["order:read"]
preconditions: []
mutually_exclusive: []
rate_limit: null
triage: {difficulty: low}
parameters:
  type: object
  required: ["no"]
  properties:
    "no":
      type: string
      description: Order number.
returns: {$ref: ../../schemas/orders/Order.yaml}
http:
  method: GET
  path: /orders/queryByNo
  operation_id: queryByNoUsingGET
  security:
    - [apiKey]
  system_arguments: [header.X-Request-Id]
  arguments:
    "no": {in: query, name: "no"}
