operations: 1
expect:
  - operation: "GET /things/{id}"
    sends: [{given: {path.id: a, query.id: b, header.id: c, cookie.id: d, query.ID: e, query.query_id: f, query.id_2: g}, target: "/things/a?id=b&ID=e&query_id=f&id_2=g", headers: {id: c, cookie: id=d}}]
