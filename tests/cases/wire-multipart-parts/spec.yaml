openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /things:
    post:
      requestBody:
        required: true
        content:
          "multipart/form-data":
            schema:
              {type: object, properties: {a: {type: array, items: {type: string}}, o: {type: object}, b: {type: boolean}, f: {type: array, items: {type: string, format: binary}}, u: {type: string}}}
      responses: {"200": {description: OK}}
