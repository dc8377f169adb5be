# yaml-language-server: $schema=../../manifest.schema.json
# Merged from draft 2-67fdd8e7. Keep this line.
manifest_version: 1
tool_id: product.list
name: List products
status: ready
owner: null
tags: [product-controller]
data_sensitivity: internal
description:
  purpose: List products. The whole catalogue in one reply, with prices and stock.
  use_when: >-
    The user asks what is on sale, or names a product without its SKU: "Which teas do you
    have?", "How much is the oolong?"
  do_not_use: For "Get a product" use product.get.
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
required_permissions: ["product:read"]
preconditions: []
mutually_exclusive: []
rate_limit: null
triage: {difficulty: low}
parameters:
  type: object
  properties: {}
returns:
  type: array
  items: {$ref: ../../schemas/orders/Product.yaml}
http:
  method: GET
  path: /products
  operation_id: listAllUsingGET
  security:
    - [apiKey]
  system_arguments: [header.X-Request-Id]
  arguments: {}
