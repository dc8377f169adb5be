openapi: 3.2.0
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /things: {post: {requestBody: {content: {application/jsonl: {itemSchema: {type: object}}}}}}
