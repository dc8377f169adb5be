operations: 1
expect:
  - operation: "GET /things"
    sends: [{given: {query.姓名: a, query.年龄: 3, query.2fa: c, "query.@type": d, "query.*": e, query.größe: f, query.first name: g, query._: h, "query.Date<": i, "query.Date>": j, query.Date: k}, target: "/things?姓名=a&年龄=3&2fa=c&@type=d&*=e&größe=f&first name=g&_=h&Date<=i&Date>=j&Date=k"}]
