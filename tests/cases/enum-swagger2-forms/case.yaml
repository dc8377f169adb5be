operations: 1
expect:
  - operation: "GET /things"
    meanings: {query.a: {1: open}, query.b: {A: apple}, query.c: {0: 关}, query.d: {0: 关}, query.e: {0: 关}, query.f: {1: still running, 2: closed}, query.g: {2: closed}, query.h: {A: apple}, query.i: {"no": refused}, query.j: {"01": cash}}
