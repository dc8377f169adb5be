openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  # The test server answers HEAD as it does GET, body and all.
  /things: {head: {}}
