swagger: "2.0"
info: {title: Example, version: "1"}
host: api.example.com
paths:
  /things:
    get:
      parameters:
        - {name: a, in: query, type: integer, enum: [1, 2], x-enum-varnames: [Open, Closed]}
        - {name: b, in: query, type: string, enum: [A, B], x-ms-enum: {name: K, values: [{value: A, description: Apple}, {value: B, description: Bean}]}}
        - {name: c, in: query, type: array, items: {type: integer}, description: "状态 0-关 1-开"}
        - {name: d, in: query, type: ref, description: "状态 0-关 1-开"}
        - {name: e, in: query, type: integer, enum: ["0-关", "1-开"]}
        - {name: f, in: query, type: integer, enum: [1, 2], x-enum-varnames: [Open, Closed], x-enum-comments: {Open: still running}}
        - {name: g, in: query, type: integer, enum: [1, 1, 2], x-enum-varnames: [Open, Default, Closed]}
        - {name: h, in: query, type: string, enum: [A, B], x-enum-descriptions: [Apple, null]}
        - {name: i, in: query, type: string, enum: [yes, no], x-enum-descriptions: {yes: Agreed, no: Refused}}
        - {name: j, in: query, type: string, enum: [01, 02], x-enum-descriptions: {01: Cash, 02: Card}}
      responses: {"200": {description: OK}}
