openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /things:
    get:
      parameters:
        - {name: p0, in: query, description: "状态（1启用 2停用）", schema: {type: integer}}
        - {name: p1, in: query, description: "状态(1:启用,2:停用)", schema: {type: integer}}
        - {name: p2, in: query, description: "状态：1：启用；2：停用", schema: {type: integer}}
        - {name: p3, in: query, description: "状态 1=启用 2=停用", schema: {type: integer}}
        - {name: p4, in: query, description: "状态：1启用，2停用", schema: {type: integer}}
        - {name: p5, in: query, description: "状态1启用2停用", schema: {type: integer}}
        - {name: p6, in: query, description: "状态【1-启用，2-停用】", schema: {type: integer}}
        - {name: p7, in: query, description: "状态 1.启用 2.停用", schema: {type: integer}}
        - {name: p8, in: query, description: "1表示启用，2表示停用", schema: {type: integer}}
        - {name: p9, in: query, description: "1为启用，2为停用", schema: {type: integer}}
        - {name: p10, in: query, description: "1代表启用,2代表停用", schema: {type: integer}}
        - {name: p11, in: query, description: "启用(1)，停用(2)", schema: {type: integer}}
        - {name: p12, in: query, description: "启用：1，停用：2", schema: {type: integer}}
        - {name: p13, in: query, description: "启用-1，停用-2", schema: {type: integer}}
        - {name: p14, in: query, description: "状态：1（启用）、2（停用）", schema: {type: integer}}
        - {name: p15, in: query, description: "状态 1 启用 2 停用", schema: {type: integer}}
        - {name: p16, in: query, description: "状态[1:启用;2:停用]", schema: {type: integer}}
        - {name: p17, in: query, description: "1-启用/2-停用", schema: {type: integer}}
        - {name: p18, in: query, description: "1—启用，2—停用", schema: {type: integer}}
        - {name: p19, in: query, description: "状态：１－启用，２－停用", schema: {type: integer}}
        - {name: p20, in: query, description: "1：启用<br/>2：停用", schema: {type: integer}}
        - {name: p21, in: query, description: "1→启用 2→停用", schema: {type: integer}}
        - {name: p22, in: query, description: "状态,1-启用|2-停用", schema: {type: integer}}
        - {name: p23, in: query, description: "1）启用 2）停用", schema: {type: integer}}
        - {name: p24, in: query, description: "状态：1,启用;2,停用", schema: {type: integer}}
        - {name: p25, in: query, description: "状态(1-启用2-停用)", schema: {type: integer}}
        - {name: p26, in: query, description: "状态 1:启用2:停用", schema: {type: integer}}
        - {name: p27, in: query, description: "启用传1，停用传2", schema: {type: integer}}
        - {name: p28, in: query, description: "状态：“1”启用，“2”停用", schema: {type: integer}}
        - {name: p29, in: query, description: "1--启用，2--停用", schema: {type: integer}}
        - {name: p30, in: query, description: "1是启用，2是停用", schema: {type: integer}}
        - {name: p32, in: query, description: "状态（1 - 启用，2 - 停用），默认1", schema: {type: integer}}
        - {name: p33, in: query, description: "| 值 | 说明 |\n|--|--|\n| 1 | 启用 |\n| 2 | 停用 |", schema: {type: integer}}
        - {name: p34, in: query, description: "状态 1_启用 2_停用", schema: {type: integer}}
        - {name: p35, in: query, description: "【1】启用【2】停用", schema: {type: integer}}
        - {name: p36, in: query, description: "1=>启用,2=>停用", schema: {type: integer}}
        - {name: p37, in: query, description: "状态：-1-已删除，0-草稿，1-发布", schema: {type: integer}}
        - {name: p38, in: query, description: "是否删除（Y是 N否）", schema: {type: string}}
        - {name: p39, in: query, description: "菜单类型（M目录 C菜单 F按钮）", schema: {type: string}}
        - {name: p40, in: query, description: "类型 WX-微信 ALI-支付宝", schema: {type: string}}
        - {name: p41, in: query, description: "证件 01-身份证 02-护照", schema: {type: string}}
        - {name: p42, in: query, description: "排序 asc-升序 desc-降序", schema: {type: string}}
        - {name: p44, in: query, description: "来源：0->PC订单；1->app订单", schema: {type: integer}}
        - {name: p45, in: query, description: "平台 1-iOS 2-Android 3-H5", schema: {type: integer}}
        - {name: p46, in: query, description: "性别 0男 1女 2未知", schema: {type: string}}
        - {name: p48, in: query, description: "删除标志（0代表存在 2代表删除）", schema: {type: string}}
        - {name: p49, in: query, description: "类型：1-按天 2-按月 3-按年", schema: {type: integer}}
        - {name: p50, in: query, description: "单位 1天 2周 3月", schema: {type: integer}}
        - {name: p51, in: query, description: "级别 1-一级 2-二级", schema: {type: integer}}
        - {name: p52, in: query, description: "状态,可用值:PAID(已支付),SENT(已发货)", schema: {type: string}}
      responses: {"200": {description: OK}}
