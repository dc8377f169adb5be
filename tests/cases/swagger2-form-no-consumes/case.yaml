operations: 1
expect:
  - operation: "POST /things"
    sends: [{given: {body.a: [x, y], body.m: [p, q]}, target: /things, headers: {content-type: application/x-www-form-urlencoded}, form: [[a, "x,y"], [m, p], [m, q]]}]
