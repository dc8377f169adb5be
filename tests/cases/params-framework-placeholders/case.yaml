operations: 9
expect:
  - {operation: "GET /a/:id", sends: [{given: {path.id: "7"}, target: "/a/7"}]}
  - {operation: "GET /b/<int:id>", sends: [{given: {path.id: "7"}, target: "/b/7"}]}
  - {operation: "GET /c/{id:[0-9]{1,3}}", sends: [{given: {path.id: "7"}, target: "/c/7"}]}
  - {operation: "GET /d/{id?}", sends: [{given: {path.id: "7"}, target: "/d/7"}]}
  - {operation: "GET /e/{id:int}:stop", sends: [{given: {path.id: "7"}, target: "/e/7:stop"}]}
  - {operation: "GET /f/{id+}", sends: [{given: {path.id: x/y}, target: /f/x/y}]}
  - {operation: "GET /g/{id=shelves/*}", sends: [{given: {path.id: shelves/1}, target: /g/shelves/1}]}
  - {operation: 'GET /h/{id:\w+}', sends: [{given: {path.id: x/y}, target: /h/x%2Fy}]}
  - {operation: "GET /i/:literal", sends: [{given: {}, target: "/i/:literal"}]}
