Item: {type: object, properties: {v: {$ref: "#/V"}, root: {$ref: "../spec.yaml#/components/schemas/Item"}}}
V: {type: integer}
