# yaml-language-server: $schema=../../manifest.schema.json
# Merged from draft 2-c5384f91. Keep this line.
manifest_version: 1
tool_id: order.ship
name: Mark an order as shipped
status: ready
owner: null
tags: [order-controller]
data_sensitivity: internal
description:
  purpose: Mark an order as shipped. Only paid orders. The customer gets the tracking number by text message.
  use_when: >-
    The warehouse has handed a parcel to the carrier: "SO-2024-0001 went out today", "Enter
    this tracking number."
  do_not_use: To find out whether an order has shipped use order.get.
  parameter_notes: None.
  visible_effects: |-
    Marks an order as shipped; reaches other people.
    The customer gets a text message, and the address can no longer be changed.
risk_level: high
risk_reason: Reaches other people ("text message").
inferred_risk: high
side_effects: [marks an order as shipped, reaches other people]
auto_execute: false
idempotent: false
retryable: false
auth_required: true
required_permissions: ["order:write"]
preconditions:
  - text: The order is paid.
    check:
      tool: order.get
      arguments: {order_id: order_id}
      field: orderStatus
      one_of: [P]
mutually_exclusive: []
rate_limit: null
triage: {difficulty: low}
id_sources:
  order_id:
    - {tool: order.search, field: orderId}
    - {tool: order.list, field: orderId}
parameters:
  type: object
  required: [order_id, carrier, tracking_no]
  properties:
    order_id:
      type: string
      description: Order number.
      pattern: "^SO-[0-9]{4}-[0-9]{4}$"
      examples: [SO-2024-0001]
    carrier:
      type: string
      description: Carrier
      enum: [SF, EMS, DHL]
      x-enum-descriptions: {SF: SF Express, EMS: China Post EMS, DHL: DHL Express}
    tracking_no:
      type: string
      description: Tracking number from the carrier.
      maxLength: 32
      examples: [SF1400000001]
returns: {$ref: ../../schemas/orders/Order.yaml}
http:
  method: POST
  path: /orders/{orderId}/ship
  operation_id: shipOrderUsingPOST
  content_type: application/x-www-form-urlencoded
  body_required: true
  security:
    - [apiKey]
  system_arguments: [header.X-Request-Id]
  arguments:
    order_id: {in: path, name: orderId}
    carrier: {in: body, name: carrier}
    tracking_no: {in: body, name: trackingNo}
