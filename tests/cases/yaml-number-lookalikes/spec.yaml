openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /things:
    get:
      parameters:
        - {name: a, in: query, schema: {type: string, enum: [1.10, 1.0, 1e3, 0x1F, 0o17, 1_000, +1, .5, 00, true, .inf, 12e03]}}
        - {name: b, in: query, schema: {type: integer, enum: [010, 08]}}
        - {name: c, in: query, schema: {type: number, maximum: 1e3}}
      responses: {"200": {description: OK}}
