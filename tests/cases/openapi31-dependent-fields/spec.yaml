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
              {type: object, properties: {a: {type: string}, bB: {type: string}}, dependentRequired: {a: [bB]}}
      responses: {"200": {description: OK}}
