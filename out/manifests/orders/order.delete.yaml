# yaml-language-server: $schema=../../manifest.schema.json
# Merged from draft 2-345afde1. Keep this line.
manifest_version: 1
tool_id: order.delete
name: Delete an order
status: ready
owner: null
tags: [order-controller]
data_sensitivity: internal
description:
  purpose: Delete an order. Removes a cancelled order and its history for good.
  use_when: >-
    Staff ask in so many words to erase a cancelled order: "Delete that test order", "Remove
    the cancelled duplicate."
  do_not_use: >-
    To stop an order use order.cancel; to correct one use order.update; to give money back
    use order.refund.
  parameter_notes: None.
  visible_effects: |-
    Deletes an order.
    The order and its history are gone for good. Nobody is notified.
risk_level: high
risk_reason: Removes something ("delete"), which may be gone for good.
inferred_risk: high
side_effects: [deletes an order]
auto_execute: false
idempotent: false
retryable: false
auth_required: true
required_permissions: ["order:delete"]
preconditions:
  - text: The order is cancelled.
    check:
      tool: order.get
      arguments: {order_id: order_id}
      field: orderStatus
      one_of: [C]
mutually_exclusive: []
rate_limit: null
triage: {frequency: low, value: low, difficulty: low}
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
      examples: [SO-2024-0005]
returns: {type: boolean}
http:
  method: GET
  path: /orders/delete
  operation_id: deleteOrderUsingGET
  security:
    - [apiKey]
  system_arguments: [header.X-Request-Id]
  arguments:
    order_id: {in: query, name: orderId}
