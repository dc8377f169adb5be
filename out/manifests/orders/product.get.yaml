# yaml-language-server: $schema=../../manifest.schema.json
# Merged from draft 2-20140eb0. Keep this line.
manifest_version: 1
tool_id: product.get
name: Get a product
status: ready
owner: null
tags: [product-controller]
data_sensitivity: internal
description:
  purpose: Get a product.
  use_when: "The user asks about one product and has its SKU: \"What does SKU-1001 cost?\", \"Is it in stock?\""
  do_not_use: For "List products" use product.list.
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
id_sources:
  sku:
    - {tool: product.list, field: sku}
parameters:
  type: object
  required: [sku]
  properties:
    sku:
      type: string
      description: Product code.
      examples: [SKU-1001]
returns: {$ref: ../../schemas/orders/Product.yaml}
http:
  method: GET
  path: /products/{sku}
  operation_id: getProductUsingGET
  security:
    - [apiKey]
  system_arguments: [header.X-Request-Id]
  arguments:
    sku: {in: path, name: sku}
