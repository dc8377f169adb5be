openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /things:
    post:
      requestBody:
        required: true
        content:
          "application/json":
            schema:
              type: object
              properties:
                a: {type: string, pattern: '^(?<year>\d{4})$'}
                b: {type: string, pattern: '^[\u4e00-\u9fa5]+$'}
                c: {type: string, pattern: '^(?=.*\d).{3,}$'}
                d: {type: string, pattern: '/^[a-z]+$/i'}
                e: {type: string, pattern: '[unclosed'}
                f: {type: string, pattern: '^[\w-.]+$'}
                g: {type: string, pattern: '\A[a-z]+\z'}
                h: {type: string, pattern: '^\p{Alpha}+$'}
                i: {type: string, pattern: '^[\u0020-\uD7FF\uD800\uDC00-\uDBFF\uDFFF]*$'}
                j: {type: string, pattern: '(?i)^abc$'}
                k: {type: string, pattern: '^[^]*$'}
                l: {type: string, pattern: '^\_\-\@a$'}
                m: {type: string, pattern: 'yyyy-MM-dd'}
      responses: {"200": {description: OK}}
