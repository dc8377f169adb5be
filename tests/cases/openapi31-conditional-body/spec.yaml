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
              {type: object, required: [k], properties: {k: {type: string}, x: {type: string}}, if: {properties: {k: {const: a}}}, then: {required: [x]}}
      responses: {"200": {description: OK}}
