operations: 1
expect:
  - operation: "GET /things"
    meanings:
      query.map: {1: apple, 3: corn}
      query.objects: {1: apple, 3: corn}
      query.by_name: {A: apple, C: corn}
      query.spelt: {1: apple, 3: corn}
      query.narrowed_objects: {1: apple, 2: bean}
      query.narrowed_nullable: {2: bean, 3: corn}
      query.repeated: {1: apple, 2: bean}
      query.short: {}
      query.numbers: {}
      query.narrowed_short: {}
