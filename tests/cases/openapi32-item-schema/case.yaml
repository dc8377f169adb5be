operations: 1
expect:
  - {operation: POST /things, accepts: [{body: [{a: 1}]}], rejects: [{body: [1]}]}
