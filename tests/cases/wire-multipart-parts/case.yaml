operations: 1
expect:
  - operation: POST /things
    sends: [{given: {body.a: [x, y], body.o: {k: 1}, body.b: false, body.f: [one, two], body.u: 汉}, target: /things, form: [[a, x], [a, y], [o, '{"k":1}'], [b, "false"], [f, one], [f, two], [u, 汉]]}]
