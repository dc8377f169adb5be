operations: 1
expect:
  - operation: POST /things
    meanings:
      body.a: {0: 关, 1: 开}
      body.o: {1: open}
      body.l: {1: open}
      body.n: {1: open}
      body.u: {1: open}
      body.r: {A: apple}
      body.c: {1: open}
      body.d: {1: open}
      body.m: {1: open}
      body.w: {1: open}
      body.x: {1: open}
      body.y: {1: open}
      body.z: {A: apple}
      body.k: {}
      body.i: {1: open}
