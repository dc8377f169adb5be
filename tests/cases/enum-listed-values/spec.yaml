openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /things:
    get:
      parameters:
        - {name: p0, in: query, description: "A Apple\nB Bean", schema: {type: string, enum: ["A", "B"]}}
        - {name: p1, in: query, description: "A Apple, B Bean", schema: {type: string, enum: ["A", "B"]}}
        - {name: p2, in: query, description: "* A Apple\n* B Bean", schema: {type: string, enum: ["A", "B"]}}
        - {name: p3, in: query, description: "Y是 N否", schema: {type: string, enum: ["Y", "N"]}}
        - {name: p4, in: query, description: "10 open, 20 closed", schema: {type: integer, enum: [10, 20]}}
        - {name: p5, in: query, description: "100待审 200通过", schema: {type: integer, enum: [100, 200]}}
        - {name: p6, in: query, description: "100待审 200通过", schema: {type: integer}}
        - {name: p7, in: query, description: "状态：10待审核，20已通过，30已拒绝", schema: {type: integer}}
        - {name: p8, in: query, description: "1 = Open, 2 = Closed", schema: {type: string, enum: ["1", "2"]}}
        - {name: p9, in: query, description: "0 = Open\n\n1 = Closed", schema: {type: integer, enum: [0, 1]}}
        - {name: p10, in: query, description: "<p>Members:</p><ul><li><i>Open</i> - 0</li><li><i>Closed</i> - 1</li></ul>", schema: {type: integer, enum: [0, 1]}}
        - {name: p11, in: query, description: "<ul><li><code>P</code> Paid</li><li><code>U</code> Unpaid</li></ul>", schema: {type: string, enum: ["P", "U"]}}
        - {name: p13, in: query, description: "* *P*: Paid\n* *U*: Unpaid", schema: {type: string, enum: ["P", "U"]}}
        - {name: p14, in: query, description: "**P** Paid\n**U** Unpaid", schema: {type: string, enum: ["P", "U"]}}
        - {name: p15, in: query, description: "Paid=P, Unpaid=U", schema: {type: string, enum: ["P", "U"]}}
        - {name: p18, in: query, description: "* `P` - Paid\n* `U` - Unpaid\n* `` - Blank", schema: {type: string, enum: ["P", "U", ""]}}
        - {name: p19, in: query, description: "* `1.5` - Slow\n* `2.5` - Fast", schema: {type: number, enum: [1.5, 2.5]}}
        - {name: p20, in: query, description: "1.5=slow, 2.5=fast", schema: {type: number, enum: [1.5, 2.5]}}
        - {name: p21, in: query, description: "`<` - less, `>` - more", schema: {type: string, enum: ["<", ">"]}}
        - {name: p23, in: query, description: "1) Open 2) Closed", schema: {type: integer, enum: [1, 2]}}
        - {name: p24, in: query, description: "| Code | Name | Notes |\n|:-:|---|---|\n| **P** | Paid | final |\n| **U** | Unpaid | |", schema: {type: string, enum: ["P", "U"]}}
        - {name: p25, in: query, description: "1. `P` - Paid\n2. `U` - Unpaid", schema: {type: string, enum: ["P", "U"]}}
        - {name: p27, in: query, description: "P=Paid\r\nU=Unpaid", schema: {type: string, enum: ["P", "U"]}}
        - {name: p28, in: query, description: "1 &#61; open, 2 &#x3D; closed", schema: {type: integer}}
        - {name: p29, in: query, description: "1 -&gt; open; 2 -&gt; closed", schema: {type: integer}}
        - {name: p30, in: query, description: "Sort order:\n * asc - Ascending, from A to Z\n * desc - Descending, from Z to A", schema: {type: string, enum: ["asc", "desc"]}}
        - {name: p31, in: query, description: "Sort order:\n * asc - Oldest first\n * desc - Newest first", schema: {type: string}}
        - {name: p33, in: query, description: "Type: 1=A, 2=B", schema: {type: integer}}
        - {name: p34, in: query, description: "Level 1=10%, 2=20%", schema: {type: integer}}
        - {name: p35, in: query, description: "0=No 1=Yes", schema: {type: string}}
        - {name: p36, in: query, description: "0/1 (0=no, 1=yes)", schema: {type: integer}}
        - {name: p37, in: query, description: "Priority 1-3: 1=low, 2=normal, 3=high", schema: {type: integer}}
        - {name: p38, in: query, description: "Day (0=Sunday, 6=Saturday)", schema: {type: integer}}
        - {name: p39, in: query, description: "State, e.g. 1=open, 2=closed", schema: {type: integer}}
        - {name: p40, in: query, description: "Status. 0: pending; 1: paid (cannot be edited); 2: void. Default: 0", schema: {type: integer}}
        - {name: p42, in: query, description: "T1=tier one, T2=tier two", schema: {type: string}}
        - {name: p43, in: query, description: "1001: no stock, 1002: no credit", schema: {type: integer}}
        - {name: p44, in: query, description: "Period: D=day, W=week, M=month, Y=year", schema: {type: string}}
        - {name: p45, in: query, description: "Period: D-day, W-week, M-month", schema: {type: string}}
        - {name: p46, in: query, description: "Period: 1-day, 2-week, 3-month", schema: {type: integer, enum: [1, 2, 3]}}
        - {name: p47, in: query, description: "0：否 1：是", schema: {type: integer, enum: [0, 1]}}
        - {name: p48, in: query, description: "是否默认 1是0否", schema: {type: integer}}
        - {name: p49, in: query, description: "状态:0=待付款,1=已付款,-1=已取消", schema: {type: integer}}
        - {name: p50, in: query, description: "类型\n1：普通\n2：秒杀", schema: {type: integer}}
        - {name: p51, in: query, description: "类型 A：普通 B：秒杀", schema: {type: string}}
        - {name: p52, in: query, description: "支付方式 wechat:微信 alipay:支付宝", schema: {type: string}}
        - {name: p53, in: query, description: "状态(0:禁用,1:启用)", schema: {type: boolean}}
        - {name: p54, in: query, description: "类型 1:满100减20 2:满200减50", schema: {type: integer}}
        - {name: p55, in: query, description: "等级：1-VIP1，2-VIP2", schema: {type: integer}}
        - {name: p57, in: query, description: "类型 1 个人 2 企业", schema: {type: integer}}
        - {name: p58, in: query, description: "类型（1个人 2企业）", schema: {type: integer}}
        - {name: p59, in: query, description: "类型：1日报 2月报 3年报", schema: {type: integer}}
        - {name: p60, in: query, description: "状态 0待支付 1已支付 -1已取消", schema: {type: integer}}
        - {name: p61, in: query, description: "类型 1-文本。2-图片。", schema: {type: integer}}
        - {name: p62, in: query, description: "状态：①", schema: {type: integer}}
        - {name: p63, in: query, description: "状态(1.上架,0.下架)", schema: {type: integer}}
        - {name: p64, in: query, description: "状态<0:禁用,1:启用>", schema: {type: integer}}
        - {name: p65, in: query, description: "状态 0 = 关闭 1 = 开启", schema: {type: integer}}
        - {name: p66, in: query, description: "渠道（1：APP 2：H5 3：小程序）", schema: {type: integer}}
        - {name: p67, in: query, description: "状态：0、关闭；1、开启", schema: {type: string}}
        - {name: p68, in: query, description: "Statut : 1 = ouvert, 2 = fermé", schema: {type: integer}}
        - {name: p69, in: query, description: "状態 0:無効 1:有効", schema: {type: integer}}
        - {name: p70, in: query, description: "상태 0:대기 1:완료", schema: {type: integer}}
        - {name: p71, in: query, description: "Статус: 0 - новый, 1 - готов", schema: {type: integer}}
      responses: {"200": {description: OK}}
