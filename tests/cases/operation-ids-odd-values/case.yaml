operations: 11
expect:
  - {operation: "GET /a", sends: [{given: {}, target: "/a"}]}
  - {operation: "GET /b", sends: [{given: {}, target: "/b"}]}
  - {operation: "GET /c", sends: [{given: {}, target: "/c"}]}
  - {operation: "GET /d", sends: [{given: {}, target: "/d"}]}
  - {operation: "GET /e", sends: [{given: {}, target: "/e"}]}
  - {operation: "GET /con", sends: [{given: {}, target: "/con"}]}
  - {operation: "GET /g", sends: [{given: {}, target: "/g"}]}
  - {operation: "GET /h", sends: [{given: {}, target: "/h"}]}
  - {operation: "GET /i", sends: [{given: {}, target: "/i"}]}
  - {operation: "GET /gateway/search", sends: [{given: {}, target: "/gateway/search"}]}
  - {operation: "POST /gateway/execute", sends: [{given: {}, target: "/gateway/execute"}]}
