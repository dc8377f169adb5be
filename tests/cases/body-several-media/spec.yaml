openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /things:
    post:
      requestBody:
        content:
          application/xml: {schema: {$ref: "#/components/schemas/T"}}
          text/json: {schema: {$ref: "#/components/schemas/T"}}
          application/json-patch+json: {schema: {$ref: "#/components/schemas/T"}}
          application/json: {schema: {$ref: "#/components/schemas/T"}}
      responses: {"200": {description: OK}}
    put:
      requestBody: {content: {application/json: {}}}
      responses: {"200": {description: OK}}
    patch:
      requestBody: {content: {application/json: {example: {a: 1}}}}
      responses: {"200": {description: OK}}
components:
  schemas:
    T: {type: object, properties: {a: {type: string}}}
