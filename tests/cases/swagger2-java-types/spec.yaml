swagger: "2.0"
info: {title: Example, version: "1"}
host: api.example.com
paths:
  /things:
    get:
      parameters:
        - {name: p0, in: query, type: "long"}
        - {name: p1, in: query, type: "Long"}
        - {name: p2, in: query, type: "double"}
        - {name: p3, in: query, type: "bool"}
        - {name: p4, in: query, type: "date"}
        - {name: p5, in: query, type: "datetime"}
        - {name: p6, in: query, type: "List"}
        - {name: p7, in: query, type: "Map"}
        - {name: p8, in: query, type: "BigDecimal"}
        - {name: p9, in: query, type: "java.lang.Integer"}
        - {name: p10, in: query, type: "int64"}
        - {name: p11, in: query, type: "uuid"}
        - {name: p12, in: query, type: "any"}
        - {name: p13, in: query, type: "float"}
      responses: {"200": {description: OK}}
