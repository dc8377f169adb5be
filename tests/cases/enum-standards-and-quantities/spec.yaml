openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /things:
    get:
      parameters:
        - {name: p0, in: query, description: "Country (ISO 3166-1 alpha-2)", schema: {type: string}}
        - {name: p1, in: query, description: "Currency, ISO-4217: three letters, ISO-639: two letters", schema: {type: string}}
        - {name: p2, in: query, description: "Page number (1-based), size (1-100)", schema: {type: integer}}
        - {name: p3, in: query, description: "Page number, starting at 1. Default: 1", schema: {type: integer}}
        - {name: p4, in: query, description: "Number of items (min 1, max 50)", schema: {type: integer}}
        - {name: p5, in: query, description: "Between 0 and 1, 2 decimals", schema: {type: number}}
        - {name: p6, in: query, description: "Up to 5 tags, 20 characters each", schema: {type: string}}
        - {name: p7, in: query, description: "Limit: 1 to 100, 0 for all", schema: {type: integer}}
        - {name: p9, in: query, description: "Delivery takes 1-2 days, 3-5 abroad", schema: {type: integer}}
        - {name: p10, in: query, description: "Call 0800-123456 or 020-7946", schema: {type: string}}
        - {name: p11, in: query, description: "Time slot 08:00-12:00, 13:00-17:00", schema: {type: string}}
        - {name: p12, in: query, description: "Score like 2-1 or 0-0", schema: {type: string}}
        - {name: p13, in: query, description: "Size in px: 16x16, 32x32", schema: {type: string}}
        - {name: p14, in: query, description: "Header as Key: Value, Name: Text", schema: {type: string}}
        - {name: p15, in: query, description: "Colour as R=0..255, G=0..255", schema: {type: string}}
        - {name: p16, in: query, description: "Query such as q=shoes&sort=price", schema: {type: string}}
        - {name: p17, in: query, description: "Formula: y = a + b, z = c", schema: {type: string}}
        - {name: p18, in: query, description: "Date (YYYY-MM-DD), time (HH:MM)", schema: {type: string}}
        - {name: p20, in: query, description: "Weight (kg), height (cm)", schema: {type: number}}
        - {name: p22, in: query, description: "Use v1 - old or v2 - new endpoints", schema: {type: integer}}
        - {name: p23, in: query, description: "Deprecated: use id. Since: 2.0", schema: {type: string}}
        - {name: p24, in: query, description: "TIP: keep short. BETA: may change.", schema: {type: string}}
        - {name: p25, in: query, description: "Order number, e.g. SO-2024-001, PO-2024-002", schema: {type: string}}
        - {name: p26, in: query, description: "Semver 1.2.3 or 2.0.0", schema: {type: string}}
        - {name: p27, in: query, description: "Must match ^[A-Z]{2}-\\d+$", schema: {type: string}}
        - {name: p28, in: query, description: "- first line\n- second line", schema: {type: string}}
        - {name: p29, in: query, description: "- name - the name\n- age - the age", schema: {type: integer}}
        - {name: p30, in: query, description: "Tips:\n- Note - keep it short\n- Warning - slow", schema: {type: string}}
        - {name: p31, in: query, description: "1st line, 2nd line", schema: {type: string}}
        - {name: p32, in: query, description: "Offset, UTC+8 or UTC-5", schema: {type: string}}
        - {name: p33, in: query, description: "Port 80 (http) or 8080 (proxy) by default", schema: {type: string}}
        - {name: p34, in: query, description: "A list of ids, B2B only", schema: {type: string}}
        - {name: p35, in: query, description: "Id of the user. I use it, A lot", schema: {type: string}}
        - {name: p36, in: query, description: "Address line 1, line 2", schema: {type: string}}
        - {name: p37, in: query, description: "Tier 1 or Tier 2 partner id", schema: {type: integer}}
        - {name: p38, in: query, description: "Retry 1 time, 2 times at most", schema: {type: integer}}
        - {name: p39, in: query, description: "Percent: 0-100, step: 5", schema: {type: integer}}
        - {name: p40, in: query, description: "1 = 0.01 USD", schema: {type: integer}}
        - {name: p41, in: query, description: "RFC 3339: date, RFC 2822: mail date", schema: {type: string}}
        - {name: p42, in: query, description: "页码，从1开始，每页10条", schema: {type: integer}}
        - {name: p43, in: query, description: "当前页码，默认1；每页条数，默认10", schema: {type: integer}}
        - {name: p44, in: query, description: "价格区间 100-200元，300-500元", schema: {type: string}}
        - {name: p45, in: query, description: "日期：2024-01-01 至 2024-12-31", schema: {type: string}}
        - {name: p46, in: query, description: "最大 10MB，最多 1 个文件", schema: {type: string}}
        - {name: p47, in: query, description: "多个用逗号分隔，如 1,2,3", schema: {type: string}}
        - {name: p48, in: query, description: "0到100之间，1位小数", schema: {type: number}}
        - {name: p49, in: query, description: "密码8-16位，至少1个字母、1个数字", schema: {type: string}}
        - {name: p50, in: query, description: "有效期：30天，续期：1次", schema: {type: integer}}
        - {name: p51, in: query, description: "格式 yyyy-MM-dd HH:mm:ss", schema: {type: string}}
        - {name: p52, in: query, description: "排序字段，格式：name:升序,age:降序", schema: {type: string}}
        - {name: p53, in: query, description: "1年质保，2年保修", schema: {type: string}}
        - {name: p54, in: query, description: "保留1位小数，0不显示", schema: {type: number}}
        - {name: p55, in: query, description: "时间(秒)，长度(米)", schema: {type: number}}
        - {name: p56, in: query, description: "用户id：必填，token：可选", schema: {type: string}}
        - {name: p57, in: query, description: "C端用户手机号，B端商户编号", schema: {type: string}}
        - {name: p58, in: query, description: "10分钟内有效，20次上限", schema: {type: integer}}
        - {name: p59, in: query, description: "限制：1、长度不超过20 2、不含空格", schema: {type: string}}
        - {name: p60, in: query, description: "规则：\n1. 不能为空\n2. 不能重复", schema: {type: string}}
        - {name: p61, in: query, description: "备注：1.选填 2.最多200字", schema: {type: string}}
        - {name: p62, in: query, description: "1分表示0.01元", schema: {type: integer}}
        - {name: p63, in: query, description: "每日10点、20点推送", schema: {type: string}}
        - {name: p64, in: query, description: "5星好评，1星差评的数量", schema: {type: integer}}
        - {name: p66, in: query, description: "最小:0 最大:1", schema: {type: number}}
        - {name: p67, in: query, description: "默认0，最大1", schema: {type: number}}
        - {name: p68, in: query, description: "1080P 720P", schema: {type: string}}
        - {name: p69, in: query, description: "上限(100)，下限(1)", schema: {type: integer}}
        - {name: p70, in: query, description: "开始时间：0点，结束时间：24点", schema: {type: string}}
      responses: {"200": {description: OK}}
