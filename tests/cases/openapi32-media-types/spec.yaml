openapi: 3.2.0
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /things: {post: {requestBody: {content: {application/json: {$ref: "#/components/mediaTypes/T"}}}}, additionalOperations: {PURGE: {}, PROPFIND: {}, LINK: {}}}
components: {mediaTypes: {T: {schema: {type: object, properties: {a: {type: string}}}}}}
