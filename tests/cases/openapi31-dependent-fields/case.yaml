operations: 1
expect:
  - operation: POST /things
    accepts: [{body.a: x, body.bB: y}]
    rejects: [{body.a: x}]
