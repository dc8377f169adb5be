# yaml-language-server: $schema=../../manifest.schema.json
# Merged from draft 2-a865d326. Keep this line.
manifest_version: 1
tool_id: order.create
name: Create a sales order
status: ready
owner: null
tags: [order-controller]
data_sensitivity: internal
description:
  purpose: Create a sales order. The order starts unpaid. Stock is reserved for 30 minutes.
  use_when: >-
    The customer has chosen products and quantities and wants to buy: "Order two packs of
    green tea", "Same as last time, please."
  do_not_use: To change one use order.update.
  parameter_notes: items[].price is in cents.
  visible_effects: |-
    Creates a sales order.
    Stock is reserved. Nothing is charged until the customer pays.
risk_level: medium
risk_reason: POST that writes, with no sign of lasting harm.
inferred_risk: medium
side_effects: [creates a sales order]
auto_execute: true
idempotent: false
retryable: false
auth_required: true
required_permissions: ["order:write"]
preconditions: []
mutually_exclusive: []
rate_limit: null
triage: {frequency: high, value: high, difficulty: low}
id_sources:
  customer_id:
    - {tool: customer.search, field: customerId}
parameters:
  type: object
  required: [customer_id, items]
  properties:
    customer_id:
      type: string
      description: Customer number.
      pattern: "^CUS-[0-9]{4}-[0-9]{4}$"
      examples: [CUS-2024-0001]
    pay_type:
      type: string
      description: How the customer pays.
      enum: [A, W, B]
      x-enum-descriptions: {A: Alipay, W: WeChat Pay, B: bank transfer}
    items:
      type: array
      description: What is ordered.
      minItems: 1
      items: {$ref: ../../schemas/orders/OrderItem.yaml}
    address:
      type: string
      description: "Delivery address. Default: the customer's own."
      maxLength: 200
    remark:
      type: string
      description: Note for the warehouse.
      maxLength: 200
returns: {$ref: ../../schemas/orders/Order.yaml}
http:
  method: POST
  path: /orders
  operation_id: createOrderUsingPOST_1
  content_type: application/json
  body_required: true
  security:
    - [apiKey]
  system_arguments: [header.X-Request-Id]
  arguments:
    customer_id: {in: body, name: customerId}
    pay_type: {in: body, name: payType}
    items: {in: body, name: items}
    address: {in: body, name: address}
    remark: {in: body, name: remark}
