openapi: 3.1.0
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /things:
    post:
      requestBody:
        required: true
        content:
          "application/json":
            schema:
              {type: object, properties: {a: {type: integer, description: "0-关 1-开"}, o: {type: object, properties: {s: {$ref: "#/components/schemas/E"}}}, l: {type: array, items: {$ref: "#/components/schemas/E"}}, n: {description: "1=open, 2=closed", anyOf: [{type: integer}, {type: "null"}]}, u: {description: "1=open, 2=closed"}, r: {description: "A=Apple, B=Bean", anyOf: [{$ref: "#/components/schemas/F"}, {type: "null"}]}, c: {oneOf: [{$ref: "#/components/schemas/C1"}, {$ref: "#/components/schemas/C2"}]}, d: {oneOf: [{$ref: "#/components/schemas/E"}, {enum: [""]}, {enum: [null]}]}, m: {type: array, items: {oneOf: [{const: 1, title: Open}, {const: 2, title: Closed}]}}, w: {type: integer, enum: [1, 2], oneOf: [{const: 1, title: Open}, {const: 2, title: Closed}]}, x: {type: array, x-enum-descriptions: [Open, Closed], items: {type: integer, enum: [1, 2]}}, y: {type: array, enum: [1, 2], x-enum-varnames: [Open, Closed], items: {type: integer}}, z: {$ref: "#/components/schemas/F", x-enum-descriptions: [Apple, Bean]}, k: {type: integer, enum: [1, 2, 3], x-enum-descriptions: [Open, Closed]}, i: {$ref: "#/components/schemas/I", description: "1=open, 2=closed"}}}
      responses: {"200": {description: OK}}
components:
  schemas:
    E: {type: integer, enum: [1, 2], description: "* `1` - Open\n* `2` - Closed"}
    F: {type: string, enum: [A, B]}
    C1: {const: 1, title: Open}
    C2: {const: 2, title: Closed}
    I: {type: integer}
