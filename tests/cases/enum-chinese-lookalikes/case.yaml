operations: 1
expect:
  - operation: "GET /things"
    meanings:
      query.p0: {}
      query.p1: {}
      query.p2: {}
      query.p3: {}
      query.p4: {}
      query.p5: {}
      query.p6: {}
      query.p7: {}
      query.p8: {}
      query.p9: {}
      query.p10: {}
      query.p11: {}
      query.p12: {}
      query.p13: {}
      query.p14: {}
      query.p15: {}
      query.p16: {}
      query.p17: {}
      query.p18: {}
      query.p19: {}
      query.p20: {}
      query.p21: {}
      query.p22: {}
      query.p23: {}
