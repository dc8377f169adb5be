operations: 1
expect:
  - operation: "GET /things"
    accepts: [{query.p0: 1, query.p1: 1, query.p2: 1.5, query.p3: true, query.p4: "2024-01-01", query.p5: x, query.p6: [a], query.p7: {a: b}, query.p8: 1.5, query.p9: 1, query.p10: 1, query.p11: x, query.p12: 1, query.p13: 1.5}]
    rejects: [{query.p0: x}, {query.p2: x}, {query.p3: x}, {query.p9: x}]
