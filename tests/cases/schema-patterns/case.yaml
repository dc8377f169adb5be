operations: 1
expect:
  - operation: POST /things
    rejects: [{body.a: x}, {body.b: x}, {body.c: abc}]
    sends: [{given: {body.a: "2024", body.b: 汉, body.c: ab1, body.d: Ab, body.e: x, body.f: a-b.c, body.g: ab, body.h: ab, body.i: hi, body.j: ABC, body.k: x, body.l: _-@a, body.m: "2024-01-02"}, target: /things}]
