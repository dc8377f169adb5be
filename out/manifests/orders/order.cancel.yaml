# yaml-language-server: $schema=../../manifest.schema.json
# Merged from draft 2-12513472. Keep this line.
manifest_version: 1
tool_id: order.cancel
name: Cancel an order
status: ready
owner: null
tags: [order-controller]
data_sensitivity: internal
description:
  purpose: Cancel an order. Only unpaid orders.
  use_when: >-
    The customer no longer wants an order that is not yet paid: "Cancel my order", "I ordered
    this by mistake."
  do_not_use: For a paid order use order.refund. order.delete erases an order instead.
  parameter_notes: None.
  visible_effects: Cancels an order. Releases the stock and sends the customer a text message. Can't be undone.
risk_level: high
risk_reason: Reaches other people ("text message").
inferred_risk: high
side_effects: [cancels an order, reaches other people]
auto_execute: false
idempotent: false
retryable: false
auth_required: true
required_permissions: ["order:write"]
preconditions:
  - text: The order is unpaid.
    check:
      tool: order.get
      arguments: {order_id: order_id}
      field: orderStatus
      one_of: [U]
mutually_exclusive: []
rate_limit: null
triage: {frequency: medium, value: high, difficulty: low}
id_sources:
  order_id:
    - {tool: order.search, field: orderId}
    - {tool: order.list, field: orderId}
parameters:
  type: object
  required: [order_id, reason_code]
  properties:
    order_id:
      type: string
      description: Order number.
      pattern: "^SO-[0-9]{4}-[0-9]{4}$"
      examples: [SO-2024-0001]
    reason_code:
      type: integer
      format: int32
      description: Reason
      enum: [1, 2, 3, 9]
      x-enum-descriptions:
        "1": customer changed their mind
        "2": out of stock
        "3": duplicate order
        "9": other
returns: {$ref: ../../schemas/orders/Order.yaml}
http:
  method: POST
  path: /orders/{orderId}/cancel
  operation_id: cancelOrderUsingPOST
  security:
    - [apiKey]
  system_arguments: [header.X-Request-Id]
  arguments:
    order_id: {in: path, name: orderId}
    reason_code: {in: query, name: reasonCode}
