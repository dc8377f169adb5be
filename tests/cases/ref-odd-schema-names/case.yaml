operations: 1
expect:
  - operation: POST /things
    accepts: [{"body.p0a": {"k": 0}, "body.p1a": {"k": 1}, "body.p2a": {"k": 2}, "body.p3a": {"k": 3}, "body.p4a": {"k": 4}, "body.p5a": {"k": 5}, "body.p6a": {"k": 6}, "body.p7a": {"k": 7}, "body.p8a": {"k": 8}, "body.p9a": {"k": 9}, "body.p10a": {"k": 10}, "body.p11a": {"k": 11}, "body.p12a": {"k": 12}, "body.p13a": {"k": 13}}]
    rejects: [{"body.p0a": {"k": 99}}, {"body.p1a": {"k": 99}}, {"body.p2a": {"k": 99}}, {"body.p3a": {"k": 99}}, {"body.p4a": {"k": 99}}, {"body.p5a": {"k": 99}}, {"body.p6a": {"k": 99}}, {"body.p7a": {"k": 99}}, {"body.p8a": {"k": 99}}, {"body.p9a": {"k": 99}}, {"body.p10a": {"k": 99}}, {"body.p11a": {"k": 99}}, {"body.p12a": {"k": 99}}, {"body.p13a": {"k": 99}}]
