{type: object, properties: {n: {type: integer}, next: {$ref: "#"}}}
