operations: 1
expect:
  - operation: POST /things
    sends: [{given: {body.k: b}, target: /things, json: {k: b}}]
