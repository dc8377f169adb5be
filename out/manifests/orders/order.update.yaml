# yaml-language-server: $schema=../../manifest.schema.json
# Merged from draft 2-b85c2816. Keep this line.
manifest_version: 1
tool_id: order.update
name: Update an order
status: ready
owner: null
tags: [order-controller]
data_sensitivity: internal
description:
  purpose: Update an order. Changes the delivery address or the remark. Only before shipping.
  use_when: >-
    The customer wants the address or the note changed before shipping: "Send it to my office
    instead", "Add a note to ring twice."
  do_not_use: It can't change the items. For that use order.cancel, then order.create.
  parameter_notes: None.
  visible_effects: |-
    Updates an order.
    The warehouse sees the change at once. Nobody is notified.
risk_level: medium
risk_reason: PUT that writes, with no sign of lasting harm.
inferred_risk: medium
side_effects: [updates an order]
auto_execute: true
idempotent: true
retryable: true
auth_required: true
required_permissions: ["order:write"]
preconditions: []
mutually_exclusive:
  - tool: order.ship
    same: [order_id]
    reason: A shipped order can no longer be changed.
rate_limit: null
triage: {difficulty: low}
id_sources:
  order_id:
    - {tool: order.search, field: orderId}
    - {tool: order.list, field: orderId}
parameters:
  type: object
  required: [order_id]
  properties:
    order_id:
      type: string
      description: Order number.
      pattern: "^SO-[0-9]{4}-[0-9]{4}$"
      examples: [SO-2024-0001]
    address:
      type: string
      description: New delivery address.
      maxLength: 200
      examples: ["12 Sample Road"]
    remark:
      type: string
      description: New note for the warehouse.
      maxLength: 200
      examples: [Leave at the door]
returns: {$ref: ../../schemas/orders/Order.yaml}
http:
  method: PUT
  path: /orders/{orderId}
  operation_id: updateOrderUsingPUT
  content_type: application/json
  body_required: true
  security:
    - [apiKey]
  system_arguments: [header.X-Request-Id]
  arguments:
    order_id: {in: path, name: orderId}
    address: {in: body, name: address}
    remark: {in: body, name: remark}
