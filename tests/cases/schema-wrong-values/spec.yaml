openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /things:
    post:
      requestBody:
        required: true
        content:
          "application/json":
            schema:
              type: object
              required: true
              properties:
                a: {type: integer, minimum: "1", maximum: "5", default: "3"}
                b: {type: string, enum: [1, 2]}
                c: {type: integer, enum: ["1", "2"]}
                d: {type: string, enum: []}
                e: {type: string, enum: [x, x, y], default: z}
                f: {type: array, items: [{type: string}]}
                g: {type: string, maxLength: 1.5e1, minLength: -1}
                h: {type: boolean, enum: ["true", "false"]}
                i: string
                j:
                k: {type: number, multipleOf: 0.01}
                l: {type: number, multipleOf: 0}
                m: {type: array, enum: [x, y], items: {type: string}}
                n: {type: object, properties: []}
                o: {type: string, format: int64}
                p: {type: integer, exclusiveMinimum: 0}
      responses: {"200": {description: OK}}
