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
              {type: object, properties: {a: {type: string}, b: {type: string}}, not: {required: [a, b]}}
      responses: {"200": {description: OK}}
