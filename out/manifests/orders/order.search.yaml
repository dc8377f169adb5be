# yaml-language-server: $schema=../../manifest.schema.json
# Merged from draft 2-071d9ff1. Keep this line.
manifest_version: 1
tool_id: order.search
name: Search orders
status: ready
owner: null
tags: [order-controller]
data_sensitivity: internal
description:
  purpose: Search orders. Finds orders by customer, status and time of creation.
  use_when: >-
    The user describes orders without their numbers: "Chen's unpaid orders", "What was
    shipped last week?"
  do_not_use: To read one use order.get; to list them use order.list.
  parameter_notes: created_from, created_to are in epoch milliseconds.
  visible_effects: None.
risk_level: low
risk_reason: POST that is named as a read ("search").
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
triage: {frequency: high, value: high, difficulty: low}
id_sources:
  customer_id:
    - {tool: customer.search, field: customerId}
parameters:
  type: object
  properties:
    customer_id:
      type: string
      description: Customer number.
      examples: [CUS-2024-0001]
    order_status:
      type: string
      description: Order status.
      enum: [U, P, S, F, C, R]
      x-enum-descriptions: {U: unpaid, P: paid, S: shipped, F: finished, C: cancelled, R: refunded}
    created_from:
      type: integer
      format: int64
      description: Earliest time of creation, epoch milliseconds.
      x-unit: epoch milliseconds
    created_to:
      type: integer
      format: int64
      description: Latest time of creation, epoch milliseconds.
      x-unit: epoch milliseconds
    page_no:
      type: integer
      format: int32
      description: Page number, from 1.
      minimum: 1
      default: 1
    page_size:
      type: integer
      format: int32
      description: Rows a page.
      minimum: 1
      maximum: 200
      default: 50
paging: {page: page_no, first: 1, size: page_size}
returns:
  type: array
  items: {$ref: ../../schemas/orders/Order.yaml}
http:
  method: POST
  path: /orders/search
  operation_id: searchOrdersUsingPOST
  content_type: application/json
  body_required: true
  security:
    - [apiKey]
  system_arguments: [header.X-Request-Id]
  arguments:
    customer_id: {in: body, name: customerId}
    order_status: {in: body, name: orderStatus}
    created_from: {in: body, name: createdFrom}
    created_to: {in: body, name: createdTo}
    page_no: {in: body, name: pageNo}
    page_size: {in: body, name: pageSize}
