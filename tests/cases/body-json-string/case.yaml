operations: 1
expect:
  - operation: POST /things
    sends: [{given: {body: hi}, target: /things, text: '"hi"'}, {given: {body: ""}, target: /things, text: '""'}]
