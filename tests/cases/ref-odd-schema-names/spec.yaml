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
              properties:
                p0a: {$ref: "#/components/schemas/Pet"}
                p0b: {$ref: "#/components/schemas/Pet"}
                p1a: {$ref: "#/components/schemas/pet"}
                p1b: {$ref: "#/components/schemas/pet"}
                p2a: {$ref: "#/components/schemas/PET"}
                p2b: {$ref: "#/components/schemas/PET"}
                p3a: {$ref: "#/components/schemas/a~1b"}
                p3b: {$ref: "#/components/schemas/a~1b"}
                p4a: {$ref: "#/components/schemas/a~0b"}
                p4b: {$ref: "#/components/schemas/a~0b"}
                p5a: {$ref: "#/components/schemas/a%20b"}
                p5b: {$ref: "#/components/schemas/a%20b"}
                p6a: {$ref: "#/components/schemas/a.b"}
                p6b: {$ref: "#/components/schemas/a.b"}
                p7a: {$ref: "#/components/schemas/A+B"}
                p7b: {$ref: "#/components/schemas/A+B"}
                p8a: {$ref: "#/components/schemas/Map%5Bstring%2Cint%5D"}
                p8b: {$ref: "#/components/schemas/Map%5Bstring%2Cint%5D"}
                p9a: {$ref: "#/components/schemas/CON"}
                p9b: {$ref: "#/components/schemas/CON"}
                p10a: {$ref: "#/components/schemas/100%25"}
                p10b: {$ref: "#/components/schemas/100%25"}
                p11a: {$ref: "#/components/schemas/List%601%5B%5BX%5D%5D"}
                p11b: {$ref: "#/components/schemas/List%601%5B%5BX%5D%5D"}
                p12a: {$ref: "#/components/schemas/.."}
                p12b: {$ref: "#/components/schemas/.."}
                p13a: {$ref: "#/components/schemas/%C3%A9"}
                p13b: {$ref: "#/components/schemas/%C3%A9"}
      responses: {"200": {description: OK}}
components:
  schemas:
    "Pet": {type: object, properties: {k: {const: 0}, z: {type: string}}}
    "pet": {type: object, properties: {k: {const: 1}, z: {type: string}}}
    "PET": {type: object, properties: {k: {const: 2}, z: {type: string}}}
    "a/b": {type: object, properties: {k: {const: 3}, z: {type: string}}}
    "a~b": {type: object, properties: {k: {const: 4}, z: {type: string}}}
    "a b": {type: object, properties: {k: {const: 5}, z: {type: string}}}
    "a.b": {type: object, properties: {k: {const: 6}, z: {type: string}}}
    "A+B": {type: object, properties: {k: {const: 7}, z: {type: string}}}
    "Map[string,int]": {type: object, properties: {k: {const: 8}, z: {type: string}}}
    "CON": {type: object, properties: {k: {const: 9}, z: {type: string}}}
    "100%": {type: object, properties: {k: {const: 10}, z: {type: string}}}
    "List`1[[X]]": {type: object, properties: {k: {const: 11}, z: {type: string}}}
    "..": {type: object, properties: {k: {const: 12}, z: {type: string}}}
    "é": {type: object, properties: {k: {const: 13}, z: {type: string}}}
