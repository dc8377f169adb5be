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
              {type: object, properties: {a: {$ref: "a/m.yaml#/Item"}, b: {$ref: "./b/m.json#/Item"}, c: {$ref: "my%20dir/whole.yaml"}, d: {$ref: "#/components/schemas/Item"}}}
      responses: {"200": {description: OK}}
components:
  schemas:
    Item: {type: boolean}
