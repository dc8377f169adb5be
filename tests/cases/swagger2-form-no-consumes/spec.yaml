swagger: "2.0"
info: {title: Example, version: "1"}
host: api.example.com
paths:
  /things:
    post:
      parameters:
        - {name: a, in: formData, type: array, items: {type: string}}
        - {name: m, in: formData, type: array, items: {type: string}, collectionFormat: multi}
      responses: {"200": {description: OK}}
