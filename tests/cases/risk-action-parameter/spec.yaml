openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /api: {get: {parameters: [{name: action, in: query, required: true, schema: {type: string, enum: [list, delete]}}]}}
  /index.php?m=news&a=delete: {get: {}}
  /audit: {get: {summary: List audit events, parameters: [{name: action, in: query, schema: {type: string, enum: [create, delete]}}]}}
