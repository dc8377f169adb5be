openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /things:
    get:
      parameters:
        - {name: p0, in: query, description: "1: open, 2: closed", schema: {type: integer}}
        - {name: p1, in: query, description: "State (1 - open, 2 - closed)", schema: {type: integer}}
        - {name: p2, in: query, description: "State. 1 for open, 2 for closed", schema: {type: integer}}
        - {name: p3, in: query, description: "1 means open and 2 means closed.", schema: {type: integer}}
        - {name: p4, in: query, description: "Open (1) or closed (2)", schema: {type: integer}}
        - {name: p5, in: query, description: "1 (open), 2 (closed)", schema: {type: integer}}
        - {name: p6, in: query, description: "open=1, closed=2", schema: {type: integer}}
        - {name: p7, in: query, description: "Open = 1\nClosed = 2", schema: {type: integer}}
        - {name: p8, in: query, description: "State [1=open|2=closed]", schema: {type: integer}}
        - {name: p9, in: query, description: "1=open/2=closed", schema: {type: integer}}
        - {name: p10, in: query, description: "1 => open, 2 => closed", schema: {type: integer}}
        - {name: p11, in: query, description: "1 → open; 2 → closed", schema: {type: integer}}
        - {name: p12, in: query, description: "1=Open 2=Closed", schema: {type: integer}}
        - {name: p13, in: query, description: "1 – open<br>2 – closed", schema: {type: integer}}
        - {name: p14, in: query, description: "<ul><li>1 - open</li><li>2 - closed</li></ul>", schema: {type: integer}}
        - {name: p15, in: query, description: "<table><tr><th>Value</th><th>Meaning</th></tr><tr><td>1</td><td>open</td></tr><tr><td>2</td><td>closed</td></tr></table>", schema: {type: integer}}
        - {name: p16, in: query, description: "| Name | Value |\n|--|--|\n| Open | 1 |\n| Closed | 2 |", schema: {type: integer}}
        - {name: p17, in: query, description: "Value | Meaning\n--- | ---\n`1` | open\n`2` | closed", schema: {type: integer}}
        - {name: p18, in: query, description: "* **1**: open\n* **2**: closed", schema: {type: integer}}
        - {name: p19, in: query, description: "- 1 open\n- 2 closed", schema: {type: integer}}
        - {name: p20, in: query, description: "`1` open\n`2` closed", schema: {type: integer}}
        - {name: p21, in: query, description: "Use 1 if open, 2 if closed", schema: {type: integer}}
        - {name: p22, in: query, description: "Set to `1` for open or `2` for closed.", schema: {type: integer}}
        - {name: p23, in: query, description: "1 = open. 2 = closed.", schema: {type: integer}}
        - {name: p24, in: query, description: "State: 1-open, 2-closed", schema: {type: integer}}
        - {name: p25, in: query, description: "State: 1-open 2-closed", schema: {type: integer}}
        - {name: p26, in: query, description: "[1] open [2] closed", schema: {type: integer}}
        - {name: p27, in: query, description: "(1) open, (2) closed", schema: {type: integer}}
        - {name: p28, in: query, description: "{1: \"open\", 2: \"closed\"}", schema: {type: integer}}
        - {name: p29, in: query, description: "'1' = open, '2' = closed", schema: {type: integer}}
        - {name: p30, in: query, description: "Status: 1 open, 2 closed", schema: {type: integer}}
        - {name: p31, in: query, description: "1 = open or 2 = closed", schema: {type: integer}}
        - {name: p32, in: query, description: "1 = open (default), 2 = closed", schema: {type: integer}}
        - {name: p33, in: query, description: "<dl><dt>1</dt><dd>open</dd><dt>2</dt><dd>closed</dd></dl>", schema: {type: integer}}
        - {name: p34, in: query, description: "1 is open, 2 is closed", schema: {type: integer}}
        - {name: p35, in: query, description: "1 indicates open; 2 indicates closed", schema: {type: integer}}
        - {name: p36, in: query, description: "Open: 1, Closed: 2", schema: {type: integer}}
        - {name: p37, in: query, description: "1\topen\n2\tclosed", schema: {type: integer}}
        - {name: p38, in: query, description: "State: 1 = open; 2 = closed; default = 1", schema: {type: integer}}
        - {name: p39, in: query, description: "1 -- open\n2 -- closed", schema: {type: integer}}
        - {name: p40, in: query, description: "-1=deleted, 0=draft, 1=live", schema: {type: integer}}
        - {name: p41, in: query, description: "01=cash, 02=card", schema: {type: string}}
        - {name: p42, in: query, description: "Y=yes, N=no", schema: {type: string}}
        - {name: p43, in: query, description: "M - male, F - female", schema: {type: string}}
        - {name: p44, in: query, description: "M for male, F for female", schema: {type: string}}
        - {name: p45, in: query, description: "P (paid), S (shipped)", schema: {type: string}}
        - {name: p46, in: query, description: "Paid (P), Shipped (S)", schema: {type: string, enum: ["P", "S"]}}
        - {name: p47, in: query, description: "a=ascending, d=descending", schema: {type: string}}
        - {name: p48, in: query, description: "CC: credit card, DD: direct debit", schema: {type: string}}
        - {name: p49, in: query, description: "1 = 30 days, 2 = 60 days", schema: {type: integer}}
        - {name: p50, in: query, description: "1 = paid, in full; 2 = paid, in part", schema: {type: integer}}
        - {name: p51, in: query, description: "1. Open\n2. Closed", schema: {type: integer, enum: [1, 2]}}
        - {name: p52, in: query, description: "Size: S=small M=medium XL=extra large", schema: {type: string}}
        - {name: p53, in: query, description: "* `0` - None\n* `10` - Low\n* `100` - High", schema: {type: integer, enum: [0, 10, 100]}}
        - {name: p54, in: query, description: "* `n/a` - Not applicable\n* `a+` - Best", schema: {type: string, enum: ["n/a", "a+"]}}
        - {name: p55, in: query, description: "A=Active, I=Inactive", schema: {type: array, items: {type: string}}}
        - {name: p56, in: query, description: "1=pre-paid, 2=post-paid", schema: {type: integer}}
        - {name: p58, in: query, description: "E-Email, S-SMS", schema: {type: string}}
        - {name: p59, in: query, description: " - STATE_A: First line\ncontinues here.\n - STATE_B: Second.", schema: {type: string, enum: ["STATE_A", "STATE_B"]}}
      responses: {"200": {description: OK}}
