openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /things:
    get:
      parameters:
        - {name: 姓名, in: query, schema: {type: string}}
        - {name: 年龄, in: query, schema: {type: integer}}
        - {name: 2fa, in: query, schema: {type: string}}
        - {name: "@type", in: query, schema: {type: string}}
        - {name: "*", in: query, schema: {type: string}}
        - {name: größe, in: query, schema: {type: string}}
        - {name: first name, in: query, schema: {type: string}}
        - {name: _, in: query, schema: {type: string}}
        - {name: "Date<", in: query, schema: {type: string}}
        - {name: "Date>", in: query, schema: {type: string}}
        - {name: Date, in: query, schema: {type: string}}
      responses: {"200": {description: OK}}
