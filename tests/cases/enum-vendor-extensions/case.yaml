operations: 1
expect:
  - operation: "GET /things"
    meanings:
      query.a: {1: open, 2: shut}
      query.b: {1: one, 2: two}
      query.c: {A: apple, B: bean}
      query.e: {A: apple, B: bean}
      query.h: {A: apple, B: bean}
      query.i: {A: apple, B: bean}
      query.j: {A: apple, B: bean}
      query.l: {A: apple, B: bean}
      query.m: {A: apple, B: bean}
      query.n: {A: apple, B: bean}
      query.o: {A: apple, B: bean}
      query.r: {A: apple, B: bean}
      query.s: {A: apple, B: bean}
      query.t: {A: apple, B: bean}
      query.w: {A: apple, B: bean}
      query.x: {A: apple, B: bean}
      query.z: {A: apple, B: bean}
      query.ac: {A: apple, B: bean}
      query.d: {1: sunny, 2: cloudy}
      query.f: {1: 男, 2: 女}
      query.g: {1: 男, 2: 女}
      query.k: {1: apple, 2: bean}
      query.u: {1: apple, 2: bean}
      query.p: {1: apple, 3: corn}
      query.q: {0: "off", 1: "on"}
      query.y: {0: 关, 1: 开}
      query.ab: {}
    accepts: [{query.e: Z, query.h: Z}]
