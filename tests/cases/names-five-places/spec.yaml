openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /things/{id}:
    get:
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - {name: id, in: query, required: true, schema: {type: string}}
        - {name: id, in: header, required: true, schema: {type: string}}
        - {name: id, in: cookie, required: true, schema: {type: string}}
        - {name: ID, in: query, required: true, schema: {type: string}}
        - {name: query_id, in: query, required: true, schema: {type: string}}
        - {name: id_2, in: query, required: true, schema: {type: string}}
      responses: {"200": {description: OK}}
