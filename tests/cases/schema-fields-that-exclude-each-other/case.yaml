operations: 1
expect:
  - operation: POST /things
    sends: [{given: {body.a: x}, target: /things, json: {a: x}}]
