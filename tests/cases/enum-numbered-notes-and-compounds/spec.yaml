openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /things:
    get:
      parameters:
        - {name: p0, in: query, description: "Opening hours, Mon-Fri 9-17", schema: {type: string}}
        - {name: p1, in: query, description: "Coordinates: x=10, y=20", schema: {type: string}}
        - {name: p2, in: query, description: "Size as W=width, in pixels", schema: {type: integer}}
        - {name: p3, in: query, description: "page=2 returns the second page", schema: {type: integer}}
        - {name: p4, in: query, description: "Cron, such as 0 5 * * 1", schema: {type: string}}
        - {name: p5, in: query, description: "A-Z or 0-9 only", schema: {type: string}}
        - {name: p6, in: query, description: "Set a=b to filter", schema: {type: string}}
        - {name: p7, in: query, description: "Range: 1 - 100", schema: {type: integer}}
        - {name: p8, in: query, description: "From 0 (lowest) to 100 (highest)", schema: {type: number}}
        - {name: p10, in: query, description: "Year (2020), month (12)", schema: {type: integer}}
        - {name: p11, in: query, description: "1. Must be unique. 2. Must be short.", schema: {type: string}}
        - {name: p12, in: query, description: "Rules:\n1) no spaces\n2) no digits", schema: {type: string}}
        - {name: p13, in: query, description: "T-shirt or V-neck size", schema: {type: string}}
        - {name: p14, in: query, description: "Wi-Fi 2.4-GHz or 5-GHz band", schema: {type: string}}
        - {name: p15, in: query, description: "Use 2-step or 3-step checks", schema: {type: integer}}
        - {name: p17, in: query, description: "1 GB = 1024 MB, 1 MB = 1024 KB", schema: {type: integer}}
        - {name: p18, in: query, description: "Timeout: 30s, retries: 3", schema: {type: integer}}
        - {name: p19, in: query, description: "Length: 8, prefix: 2", schema: {type: integer}}
        - {name: p20, in: query, description: "Aspect 1:1 square, 4:3 wide", schema: {type: string}}
        - {name: p21, in: query, description: "Connection string, Server=db;Database=shop", schema: {type: string}}
        - {name: p22, in: query, description: "Sort, e.g. name ASC, date DESC", schema: {type: string}}
        - {name: p23, in: query, description: "Rating from 1-5, 5 is best", schema: {type: integer}}
        - {name: p24, in: query, description: "折扣，如 8.5 表示八五折", schema: {type: number}}
        - {name: p25, in: query, description: "取值范围：1-10，默认值：5", schema: {type: integer}}
        - {name: p26, in: query, description: "金额，保留2位小数，最多10位", schema: {type: number}}
        - {name: p27, in: query, description: "步骤：1、登录 2、复制编号", schema: {type: string}}
        - {name: p28, in: query, description: "说明：1.仅限本人 2.每日一次", schema: {type: string}}
        - {name: p29, in: query, description: "手机号1 手机号2", schema: {type: string}}
        - {name: p30, in: query, description: "数量，1箱12瓶，2箱24瓶", schema: {type: integer}}
        - {name: p31, in: query, description: "近7天或近30天", schema: {type: integer}}
        - {name: p32, in: query, description: "版本号 v1.0 v2.0", schema: {type: string}}
        - {name: p33, in: query, description: "A股或B股代码", schema: {type: string}}
        - {name: p34, in: query, description: "X坐标，Y坐标", schema: {type: string}}
        - {name: p35, in: query, description: "支持JPG格式、PNG格式", schema: {type: string}}
        - {name: p36, in: query, description: "2G网络 3G网络", schema: {type: string}}
        - {name: p37, in: query, description: "1级分类ID，2级分类ID", schema: {type: string}}
      responses: {"200": {description: OK}}
