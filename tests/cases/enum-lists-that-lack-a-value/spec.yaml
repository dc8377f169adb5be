openapi: 3.1.0
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /things:
    get:
      parameters:
        - {name: map, in: query, schema: {enum: [1, 2, 3], x-enumNames: {1: Apple, 3: Corn}}}
        - {name: objects, in: query, schema: {enum: [1, 2, 3], x-enum-elements: [{value: 3, name: Corn}, {name: Other}, {value: 1, name: Apple}]}}
        - {name: by_name, in: query, schema: {enum: [A, B, C], x-enum-varnames: [a, c], x-enum-descriptions: [Apple, Corn]}}
        - {name: spelt, in: query, schema: {enum: [1, 2, 3], x-enum-descriptions: ["1 = Apple", "3: Corn"]}}
        - {name: narrowed_objects, in: query, schema: {allOf: [{$ref: "#/components/schemas/Objects"}, {enum: [1, 2]}]}}
        - {name: narrowed_nullable, in: query, schema: {allOf: [{$ref: "#/components/schemas/Nullable"}, {enum: [2, 3]}]}}
        - {name: repeated, in: query, schema: {enum: [1, 1, 2], x-enumNames: [Apple, Bean]}}
        # Nothing says which value these lists leave out.
        - {name: short, in: query, schema: {enum: [1, 2, 3], x-enumNames: [Apple, Corn]}}
        - {name: numbers, in: query, schema: {enum: [1, 2, 3], x-enum-descriptions: ["1:30 pm", 2 - 3 days]}}
        - {name: narrowed_short, in: query, schema: {allOf: [{$ref: "#/components/schemas/Short"}, {enum: [2, 3]}]}}
      responses: {"200": {description: OK}}
components:
  schemas:
    Objects: {enum: [1, 2, 3], x-enum-elements: [{value: 3, name: Corn}, {value: 2, name: Bean}, {value: 1, name: Apple}]}
    Nullable: {enum: [null, 1, 2, 3], x-enumNames: [Apple, Bean, Corn]}
    Short: {enum: [1, 2, 3], x-enumNames: [Apple, Bean]}
