openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /things:
    get:
      description: |-
        	
        text
      parameters: [{name: a, in: query, schema: {type: string}}]
