openapi: 3.1.0
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /things:
    get:
      parameters:
        - {name: a, in: query, schema: {type: integer, enum: [1, 2], x-enum-varnames: [STATUS_OPEN, STATUS_SHUT]}}
        - {name: b, in: query, x-enum-descriptions: [One, Two], schema: {type: integer, enum: [1, 2]}}
        - {name: c, in: query, schema: {type: array, items: {type: string, enum: [A, B], x-enum-descriptions: [Apple, Bean]}}}
        - {name: d, in: query, schema: {type: integer, oneOf: [{enum: [1], title: Sunny}, {enum: [2], description: Cloudy}]}}
        - {name: e, in: query, schema: {anyOf: [{const: A, description: Apple}, {const: B, description: Bean}, {type: string}]}}
        - {name: f, in: query, schema: {type: integer, enum: [1, 2], x-apifox-enum: [{value: 1, name: "", description: 男}, {value: 2, name: 女}]}}
        - {name: g, in: query, schema: {type: integer, enum: [1, 2], x-apifox: {enumDescriptions: {"1": 男, "2": 女}}}}
        - {name: h, in: query, schema: {type: string, x-extensible-enum: [{value: A, description: Apple}, {value: B, description: Bean}]}}
        - {name: i, in: query, schema: {type: string, enum: [A, B], enumDescriptions: [Apple, Bean]}}
        - {name: j, in: query, schema: {type: string, enum: [A, B], enumNames: [Apple, Bean]}}
        - {name: k, in: query, schema: {type: integer, enum: [1, 2], x-speakeasy-enums: [Apple, Bean]}}
        - {name: l, in: query, schema: {type: string, enum: [A, B], x-fern-enum: {A: {description: Apple}, B: {name: Bean}}}}
        - {name: m, in: query, schema: {type: string, enum: [A, B], "meta:enum": {A: Apple, B: Bean}}}
        - {name: n, in: query, schema: {allOf: [{$ref: "#/components/schemas/E"}], description: Which one}}
        - {name: o, in: query, schema: {anyOf: [{$ref: "#/components/schemas/E"}, {type: "null"}]}}
        - {name: p, in: query, schema: {type: integer, enum: [1, 2, 3], x-enum-descriptions: [Apple, "", Corn]}}
        - {name: q, in: query, schema: {type: integer, enum: [0, 1], x-enum-descriptions: {0: Off, 1: On}}}
        - {name: r, in: query, schema: {type: string, enum: [A, B], x-ms-enum: {modelAsString: true, values: [{value: A, name: Apple}, {value: B, name: Bean}]}}}
        - {name: s, in: query, schema: {type: string, enum: [A, B], x-enum-description: [Apple, Bean]}}
        - {name: t, in: query, schema: {type: string, enum: [A, B], x-enum-elements: [{name: Apple, value: A}, {name: Bean, value: B}]}}
        - {name: u, in: query, schema: {type: integer, enum: [1, 2], x-enum-names: [Apple, Bean]}}
        - {name: w, in: query, description: "A=Apple, B=Bean", schema: {$ref: "#/components/schemas/F"}}
        - {name: x, in: query, description: "A=Apple, B=Bean", schema: {type: array, items: {$ref: "#/components/schemas/F"}}}
        - {name: y, in: query, schema: {type: integer, title: "状态 0-关 1-开"}}
        - {name: z, in: query, schema: {type: string, enum: [A, B], x-enum-labels: [Apple, Bean]}}
        - {name: ab, in: query, schema: {type: integer, enum: [1, 2], x-enum-varnames: [Value1, Value2]}}
        - {name: ac, in: query, schema: {type: string, enum: [A, B], x-docs-enum-descriptions: {A: Apple, B: Bean}}}
      responses: {"200": {description: OK}}
components:
  schemas:
    E: {type: string, enum: [A, B], x-enum-descriptions: [Apple, Bean]}
    F: {type: string, enum: [A, B]}
