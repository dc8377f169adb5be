openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /things:
    get:
      parameters:
        - {name: p0, in: query, description: "Between 1-10 or 20-30", schema: {type: integer}}
        - {name: p1, in: query, description: "Time such as 09:30 or 17:45", schema: {type: string}}
        - {name: p2, in: query, description: "Ratio, 16:9 or 4:3", schema: {type: string}}
        - {name: p3, in: query, description: "Filter such as status=open, owner=me", schema: {type: string}}
        - {name: p4, in: query, description: "Format: YYYY-MM-DD. Default: today", schema: {type: string}}
        - {name: p5, in: query, description: "Min: 1, Max: 100", schema: {type: integer}}
        - {name: p6, in: query, description: "min=1, max=100", schema: {type: integer}}
        - {name: p7, in: query, description: "Steps:\n1. Log in\n2. Copy the id", schema: {type: string}}
        - {name: p8, in: query, description: "Steps:\n1. Log in first\n2. Copy the number from the page", schema: {type: integer}}
        - {name: p9, in: query, description: "Locale such as en-US, de-DE", schema: {type: string}}
        - {name: p10, in: query, description: "ISO-8601 or RFC-3339 time", schema: {type: string}}
        - {name: p11, in: query, description: "A 3-letter or 2-letter code", schema: {type: string}}
        - {name: p12, in: query, description: "Phone such as 1-800-555-0100", schema: {type: string}}
        - {name: p13, in: query, description: "See https://example.com/a?x=1&y=2", schema: {type: string}}
        - {name: p14, in: query, description: "Note: optional. Example: abc", schema: {type: string}}
        - {name: p15, in: query, description: "NOTE: optional. WARNING: slow.", schema: {type: string}}
        - {name: p16, in: query, description: "Sort as name:asc, date:desc", schema: {type: string}}
        - {name: p17, in: query, description: "0-based index, not 1-based", schema: {type: integer}}
        - {name: p18, in: query, description: "Version, e.g. 1.0-beta, 2.0-rc", schema: {type: string}}
        - {name: p19, in: query, description: "E-mail or X-ray id", schema: {type: string}}
        - {name: p20, in: query, description: "Host, 10.0.0.1:80 or 10.0.0.2:81", schema: {type: string}}
        - {name: p21, in: query, description: "Wait 5 minutes, 10 retries", schema: {type: integer}}
        - {name: p22, in: query, description: "Default 20, maximum 100", schema: {type: integer}}
        - {name: p23, in: query, description: "Default (20), maximum (100)", schema: {type: integer}}
        - {name: p24, in: query, description: "DN such as CN=John, OU=Sales, DC=com", schema: {type: string}}
        - {name: p25, in: query, description: "Returns 404 if missing, 403 if forbidden", schema: {type: string}}
        - {name: p26, in: query, description: "Supports 32-bit and 64-bit", schema: {type: integer}}
        - {name: p27, in: query, description: "| Limit | Value |\n|--|--|\n| Min | 1 |\n| Max | 50 |", schema: {type: integer}}
        - {name: p28, in: query, description: "- Must be unique\n- Max: 20 letters", schema: {type: string}}
        - {name: p29, in: query, description: "Width, 1 to 100 (inclusive)", schema: {type: integer}}
        - {name: p30, in: query, description: "Example: FREQ=DAILY;COUNT=5", schema: {type: string}}
        - {name: p31, in: query, description: "SKU such as A-100, B-200", schema: {type: string}}
        - {name: p32, in: query, description: "Amount in cents (100 is one dollar)", schema: {type: integer}}
        - {name: p33, in: query, description: "GET: reads it. POST: writes it.", schema: {type: integer}}
        - {name: p34, in: query, description: "Valid for 7 days, 30 days or 90 days", schema: {type: integer}}
        - {name: p35, in: query, description: "minLength: 1\nmaxLength: 16", schema: {type: string}}
        - {name: p36, in: query, description: "x-axis or y-axis offset", schema: {type: number}}
        - {name: p37, in: query, description: "Use UTF-8, SHA-256", schema: {type: string}}
      responses: {"200": {description: OK}}
