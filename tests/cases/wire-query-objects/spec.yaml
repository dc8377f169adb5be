openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /things:
    get:
      parameters:
        - {name: a, in: query, schema: {type: object, properties: {R: {type: integer}, G: {type: integer}}}}
        - {name: b, in: query, explode: false, schema: {type: object, properties: {R: {type: integer}, G: {type: integer}}}}
        - {name: c, in: query, style: deepObject, schema: {type: object}}
        - {name: d, in: query, style: pipeDelimited, explode: true, schema: {type: array, items: {type: string}}}
        - {name: H, in: header, schema: {type: array, items: {type: string}}}
        - {name: X, in: header, explode: true, schema: {type: object, properties: {R: {type: integer}, G: {type: integer}}}}
      responses: {"200": {description: OK}}
