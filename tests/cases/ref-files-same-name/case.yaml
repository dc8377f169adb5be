operations: 1
expect:
  - operation: POST /things
    accepts: [{body.a: {v: 1, root: true}, body.b: {v: x}, body.c: {next: {n: 1}}, body.d: true}]
    rejects: [{body.a: {v: x}}, {body.a: {root: 1}}, {body.b: {v: 1}}, {body.c: {next: {n: x}}}]
