operations: 1
expect:
  - operation: "GET /things"
    accepts: [{"query.a": "1.10"}, {"query.a": "1.0"}, {"query.a": "1e3"}, {"query.a": "0x1F"}, {"query.a": "0o17"}, {"query.a": "1_000"}, {"query.a": "+1"}, {"query.a": ".5"}, {"query.a": "00"}, {"query.a": "true"}, {"query.a": ".inf"}, {"query.a": "12e03"}, {"query.b": 10}, {"query.b": 8}]
    rejects: [{query.a: "1.1"}, {query.c: 1001}]
