openapi: 3.0.3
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
              $ref: "#/components/schemas/Pet"
      responses: {"200": {description: OK}}
components:
  schemas:
    Pet: {type: object, required: [kind], properties: {kind: {type: string}}, discriminator: {propertyName: kind}, oneOf: [{$ref: "#/components/schemas/Cat"}, {$ref: "#/components/schemas/Dog"}]}
    Cat: {allOf: [{$ref: "#/components/schemas/Pet"}, {properties: {lives: {type: integer}}}]}
    Dog: {allOf: [{$ref: "#/components/schemas/Pet"}, {properties: {bark: {type: string}}}]}
