openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  {"/a": {"get": {"operationId": 123}}, "/b": {"get": {"operationId": ""}}, "/c": {"get": {"operationId": "!!!"}}, "/d": {"get": {"operationId": "2fa"}}, "/e": {"get": {"operationId": "../../x"}}, "/con": {"get": {"operationId": "con"}}, "/g": {"get": {"operationId": "🚀"}}, "/h": {"get": {"operationId": true}}, "/i": {"get": {"operationId": "получить"}}, "/gateway/search": {"get": {"operationId": "gateway.search"}}, "/gateway/execute": {"post": {"operationId": "gateway_execute"}}}
