operations: 3
expect:
  - {operation: POST /things, sends: [{given: {body.a: x}, target: /things, headers: {content-type: application/json}, json: {a: x}}]}
  - {operation: PUT /things, sends: [{given: {body: {a: x}}, target: /things, json: {a: x}}]}
  - {operation: PATCH /things, sends: [{given: {body: {a: 2}}, target: /things, json: {a: 2}}]}
