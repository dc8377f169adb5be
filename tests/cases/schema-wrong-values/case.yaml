operations: 1
expect:
  - operation: POST /things
    rejects: [{body.a: 6}, {body.c: 3}, {body.m: [z]}, {body.p: 0}]
    sends: [{given: {body.a: 2, body.b: "1", body.c: 1, body.d: x, body.e: x, body.f: [a], body.g: x, body.h: true, body.i: x, body.j: 1, body.k: 19.99, body.l: 1, body.m: [x], body.n: {}, body.o: "1"}, target: /things}]
