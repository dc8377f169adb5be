openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /things:
    get:
      parameters:
        - {name: p0, in: query, description: "长度6-20位", schema: {type: string}}
        - {name: p1, in: query, description: "1-5个工作日，7-10天到账", schema: {type: integer}}
        - {name: p2, in: query, description: "最多10个，最少1个", schema: {type: integer}}
        - {name: p3, in: query, description: "默认1，最大100", schema: {type: integer}}
        - {name: p4, in: query, description: "默认：1，最大：100", schema: {type: integer}}
        - {name: p5, in: query, description: "格式：2024年1月15日", schema: {type: string}}
        - {name: p6, in: query, description: "时间 8点30分", schema: {type: string}}
        - {name: p7, in: query, description: "第1页，每页20条", schema: {type: integer}}
        - {name: p8, in: query, description: "注意：1、不能为空 2、不能重复", schema: {type: string}}
        - {name: p9, in: query, description: "注意事项：1.必须大于0 2.不能超过库存", schema: {type: integer}}
        - {name: p10, in: query, description: "支持7天、30天、90天", schema: {type: integer}}
        - {name: p11, in: query, description: "满100减20，满200减50", schema: {type: integer}}
        - {name: p12, in: query, description: "18位身份证或15位身份证", schema: {type: string}}
        - {name: p13, in: query, description: "例如 3号楼 2单元", schema: {type: string}}
        - {name: p14, in: query, description: "单位：分，1元=100分", schema: {type: integer}}
        - {name: p15, in: query, description: "时间范围 09:00-18:00", schema: {type: string}}
        - {name: p16, in: query, description: "1小时内最多5次，24小时内最多10次", schema: {type: integer}}
        - {name: p17, in: query, description: "如：A区 B区", schema: {type: string}}
        - {name: p18, in: query, description: "页码从1开始，0无效", schema: {type: integer}}
        - {name: p19, in: query, description: "11位手机号，6位验证码", schema: {type: string}}
        - {name: p20, in: query, description: "用户ID，订单ID", schema: {type: string}}
        - {name: p21, in: query, description: "IP地址，MAC地址", schema: {type: string}}
        - {name: p22, in: query, description: "示例：1,2,3", schema: {type: string}}
        - {name: p23, in: query, description: "最小值1，最大值99", schema: {type: integer}}
      responses: {"200": {description: OK}}
