openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /things:
    get:
      parameters:
        - {name: p0, in: query, description: "Order status: 0 pending, 1 paid, 2 shipped, 9 cancelled", schema: {type: integer}}
        - {name: p1, in: query, description: "Status: 10 - new, 20 - in progress, 90 - done", schema: {type: integer}}
        - {name: p2, in: query, description: "Status: A (active), I (inactive) or D (deleted).", schema: {type: string}}
        - {name: p3, in: query, description: "One of \"A\" (active), \"I\" (inactive)", schema: {type: string}}
        - {name: p4, in: query, description: "One of `pp` (prepaid), `cc` (collect)", schema: {type: string}}
        - {name: p5, in: query, description: "Type: 1 (Credit), 5 (Debit), 9 (Other)", schema: {type: integer}}
        - {name: p6, in: query, description: "Type: 10 (Credit), 20 (Debit)", schema: {type: integer}}
        - {name: p7, in: query, description: "Credit (CR) or debit (DR)", schema: {type: string, enum: ["CR", "DR"]}}
        - {name: p8, in: query, description: "CR (credit) or DR (debit)", schema: {type: string}}
        - {name: p9, in: query, description: "Kind: CR for credit, DR for debit", schema: {type: string}}
        - {name: p10, in: query, description: "A:Active;I:Inactive", schema: {type: string}}
        - {name: p11, in: query, description: "1:Open,2:Closed", schema: {type: integer}}
        - {name: p12, in: query, description: "1-Open;2-Closed;", schema: {type: string}}
        - {name: p13, in: query, description: "A - Active | I - Inactive", schema: {type: string}}
        - {name: p14, in: query, description: "Codes: A — Active; I — Inactive", schema: {type: string}}
        - {name: p15, in: query, description: "<b>A</b> = Active<br/><b>I</b> = Inactive", schema: {type: string}}
        - {name: p16, in: query, description: "<p>A: Active</p><p>I: Inactive</p>", schema: {type: string}}
        - {name: p18, in: query, description: "Status:\n  0  off\n  1  on", schema: {type: integer}}
        - {name: p19, in: query, description: "+ A - Active\n+ I - Inactive", schema: {type: string}}
        - {name: p20, in: query, description: "- **`A`** – Active\n- **`I`** – Inactive", schema: {type: string}}
        - {name: p21, in: query, description: "- `0` (off)\n- `1` (on)", schema: {type: integer}}
        - {name: p22, in: query, description: "- Active (`A`)\n- Inactive (`I`)", schema: {type: string, enum: ["A", "I"]}}
        - {name: p24, in: query, description: "| Code | Meaning |\n|---|---|\n| a | Active |\n| i | Inactive |", schema: {type: string}}
        - {name: p25, in: query, description: "| Code | Meaning |\n|---|---|\n| `pp` | Prepaid |\n| `cc` | Collect |", schema: {type: string}}
        - {name: p26, in: query, description: "| Value | Description |\n|---|---|\n| prepaid | Paid first |\n| collect | Paid later |", schema: {type: string}}
        - {name: p27, in: query, description: "| Code | Meaning |\n|---|---|\n| -1 | Gone |\n| 0 | Here |", schema: {type: integer}}
        - {name: p28, in: query, description: "| No | Code | Meaning |\n|---|---|---|\n| 1 | A | Active |\n| 2 | I | Inactive |", schema: {type: string}}
        - {name: p29, in: query, description: "1=Open, 2=Closed. Range 1-2.", schema: {type: integer}}
        - {name: p30, in: query, description: "Since 2024-01-15: 1=open, 2=closed", schema: {type: integer}}
        - {name: p31, in: query, description: "N=no (default), Y=yes", schema: {type: string}}
        - {name: p32, in: query, description: "0=none, 1=read, 2=write, 4=run (bit mask)", schema: {type: integer}}
        - {name: p33, in: query, description: "1 = Mr., 2 = Mrs., 3 = Dr.", schema: {type: integer}}
        - {name: p34, in: query, description: "1=E-mail, 2=X-ray", schema: {type: integer}}
        - {name: p35, in: query, description: "1=Net 30, 2=Net 60", schema: {type: integer}}
        - {name: p36, in: query, description: "A=Type 1, B=Type 2", schema: {type: string}}
        - {name: p37, in: query, description: "1 = 2-day shipping, 2 = 5-day shipping", schema: {type: integer}}
        - {name: p38, in: query, description: "0=Off (see note: slow), 1=On", schema: {type: integer}}
        - {name: p39, in: query, description: "OPEN: still running, DONE: finished", schema: {type: string}}
        - {name: p40, in: query, description: "pp=prepaid, cc=collect", schema: {type: string}}
        - {name: p41, in: query, description: "1A=first, 2B=second", schema: {type: string}}
        - {name: p42, in: query, description: "1A=first, 2B=second", schema: {type: string, enum: ["1A", "2B"]}}
        - {name: p43, in: query, description: "0=Unknown, M=Male, F=Female", schema: {type: string}}
        - {name: p44, in: query, description: "'1' - Yes; '0' - No", schema: {type: string}}
        - {name: p45, in: query, description: "S/M/L: S=small, M=medium, L=large", schema: {type: string}}
        - {name: p46, in: query, description: "订单类型：0->正常订单；1->秒杀订单", schema: {type: integer}}
        - {name: p47, in: query, description: "自动确认：0->否；1->是；", schema: {type: integer}}
        - {name: p48, in: query, description: "状态：0 待审核；1 通过；2 驳回", schema: {type: integer}}
        - {name: p49, in: query, description: "性别(1男,2女)", schema: {type: integer}}
        - {name: p50, in: query, description: "状态（-1：删除；0：禁用；1：正常）", schema: {type: integer}}
        - {name: p51, in: query, description: "状态 0:未开始、1:进行中、2:已结束", schema: {type: integer}}
        - {name: p52, in: query, description: "类型：1、月卡；2、季卡；3、年卡", schema: {type: integer}}
        - {name: p53, in: query, description: "状态-0正常-1冻结", schema: {type: integer}}
        - {name: p54, in: query, description: "状态0-正常1-冻结", schema: {type: integer}}
        - {name: p55, in: query, description: "status状态:0正常,1冻结", schema: {type: integer}}
        - {name: p56, in: query, description: "状态{0:正常,1:冻结}", schema: {type: integer}}
        - {name: p57, in: query, description: "状态(0正常/1冻结)", schema: {type: integer}}
        - {name: p58, in: query, description: "状态 00-正常 10-冻结 99-注销", schema: {type: string}}
        - {name: p59, in: query, description: "正常(0)/冻结(1)", schema: {type: integer}}
        - {name: p61, in: query, description: "枚举: 0,1 枚举备注: 0 :正常 1 :冻结", schema: {type: integer}}
        - {name: p62, in: query, description: "类型 A-按件，B-按重量", schema: {type: string}}
        - {name: p64, in: query, description: "状态：SUCCESS—支付成功\nREFUND—转入退款", schema: {type: string}}
        - {name: p65, in: query, description: "状态：０：正常　１：冻结", schema: {type: integer}}
        - {name: p66, in: query, description: "0未读1已读", schema: {type: integer}}
        - {name: p67, in: query, description: "状态：1进行中，2已完成（不可修改），3已取消", schema: {type: integer}}
        - {name: p68, in: query, description: "1：男 2：女 默认：1", schema: {type: integer}}
        - {name: p69, in: query, description: "类型 1:A类 2:B类", schema: {type: integer}}
        - {name: p71, in: query, description: "PAID已支付 SENT已发货", schema: {type: string, enum: ["PAID", "SENT"]}}
      responses: {"200": {description: OK}}
