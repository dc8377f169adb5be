openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  "/a/:id": {get: {parameters: [&id {name: id, in: path, required: true, schema: {type: string}}]}}
  "/b/<int:id>": {get: {parameters: [*id]}}
  "/c/{id:[0-9]{1,3}}": {get: {parameters: [*id]}}
  "/d/{id?}": {get: {parameters: [*id]}}
  "/e/{id:int}:stop": {get: {parameters: [*id]}}
  "/f/{id+}": {get: {parameters: [*id]}}
  "/g/{id=shelves/*}": {get: {parameters: [*id]}}
  "/h/{id:\\w+}": {get: {parameters: [*id]}}
  /i/:literal: {get: {}}
