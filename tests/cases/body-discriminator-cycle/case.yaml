operations: 1
expect:
  - operation: POST /things
    sends: [{given: {body: {kind: Cat, lives: 9}}, target: /things, json: {kind: Cat, lives: 9}}]
