openapi: 3.0.3
info:
  title: 仓储管理系统
  version: "1.4"
  description: 由模型编写的中文示例（a model-written sample），其中的数据均为虚构。
servers:
  - url: http://127.0.0.1:8082/wms
security:
  - 令牌: []
tags:
  - name: 库存
  - name: 采购单
  - name: 供应商
paths:
  /stock/list:
    post:
      tags: [库存]
      summary: 分页查询库存
      description: 按物料和仓库查询当前库存。
      operationId: 分页查询库存
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                materialCode: {type: string, description: 物料编码, example: M-100234}
                warehouseType: {type: integer, description: 仓库类型：1-原料仓 2-成品仓 3-退货仓}
                pageNum: {type: integer, minimum: 1, default: 1, description: 页码}
                pageSize: {type: integer, minimum: 1, maximum: 100, default: 20, description: 每页条数}
      responses:
        "200":
          description: 成功
          content:
            application/json:
              schema: {$ref: "#/components/schemas/库存分页结果"}
  /stock/adjust:
    post:
      tags: [库存]
      summary: 调整库存数量
      description: 盘点后修正某一物料的账面数量，可以再次调整。
      operationId: adjustStock
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [materialCode, quantity, reason]
              properties:
                materialCode: {type: string, description: 物料编码, example: M-100234}
                quantity: {type: integer, minimum: 0, description: 调整后的数量（件）, example: 120}
                reason: {type: string, enum: [PY, PK, BS], description: 调整原因（PY：盘盈，PK：盘亏，BS：报损）}
      responses:
        "200": {$ref: "#/components/responses/无数据"}
  /purchase/add:
    post:
      tags: [采购单]
      summary: 新增采购单
      description: 新建的采购单为草稿，提交后才会发给供应商。
      operationId: addPurchase
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [supplierId, materialCode, quantity, unitPrice]
              properties:
                supplierId: {type: string, pattern: "^[0-9]{8}$", description: 供应商编号，8 位数字, example: "00102400"}
                materialCode: {type: string, description: 物料编码, example: M-100234}
                quantity: {type: integer, minimum: 1, description: 采购数量（件）, example: 500}
                unitPrice: {type: integer, minimum: 0, description: 单价，单位：分, example: 350}
      responses:
        "200": {$ref: "#/components/responses/采购单"}
  /purchase/detail:
    get:
      tags: [采购单]
      summary: 查询采购单详情
      operationId: getPurchaseDetail
      parameters:
        - $ref: "#/components/parameters/purchaseNo"
      responses:
        "200": {$ref: "#/components/responses/采购单"}
  /purchase/submit:
    post:
      tags: [采购单]
      summary: 提交采购单
      description: 提交后通过邮件通知供应商，不能再修改。
      operationId: submitPurchase
      parameters:
        - $ref: "#/components/parameters/purchaseNo"
      responses:
        "200": {$ref: "#/components/responses/无数据"}
  /purchase/pay:
    post:
      tags: [采购单]
      summary: 向供应商付款
      operationId: payPurchase
      parameters:
        - $ref: "#/components/parameters/purchaseNo"
        - {name: amount, in: query, required: true, description: 付款金额, schema: {type: integer, minimum: 1}}
      responses:
        "200": {$ref: "#/components/responses/无数据"}
  /purchase/batchDel:
    get:
      tags: [采购单]
      summary: 批量删除采购单
      parameters:
        - name: purchaseNos
          in: query
          required: true
          description: 采购单号，多个用逗号分隔
          explode: false
          schema: {type: array, items: {type: string}}
      responses:
        "200": {$ref: "#/components/responses/无数据"}
  /supplier/list:
    get:
      tags: [供应商]
      summary: 查询供应商列表
      operationId: listSupplier
      parameters:
        - {name: name, in: query, description: 供应商名称，模糊匹配, schema: {type: string}}
      responses:
        "200":
          description: 成功
          content:
            application/json:
              schema: {$ref: "#/components/schemas/供应商列表结果"}
components:
  securitySchemes:
    令牌: {type: http, scheme: bearer}
  parameters:
    purchaseNo:
      {name: purchaseNo, in: query, required: true, description: 采购单号, schema: {type: string, example: CG20240301001}}
  responses:
    无数据:
      description: 成功
      content:
        application/json:
          schema: {$ref: "#/components/schemas/结果"}
    采购单:
      description: 成功
      content:
        application/json:
          schema:
            allOf:
              - $ref: "#/components/schemas/结果"
              - properties:
                  data: {$ref: "#/components/schemas/Purchase"}
  schemas:
    结果:
      type: object
      properties:
        code: {type: integer, description: 状态码：200-成功 401-未登录 5001-库存不足 5002-采购单不存在 5003-采购单已提交}
        msg: {type: string, description: 提示信息}
        data: {description: 返回数据}
    库存分页结果:
      allOf:
        - $ref: "#/components/schemas/结果"
        - properties:
            data:
              type: object
              properties:
                total: {type: integer, description: 总条数}
                rows: {type: array, items: {$ref: "#/components/schemas/Stock"}}
    供应商列表结果:
      allOf:
        - $ref: "#/components/schemas/结果"
        - properties:
            data: {type: array, items: {$ref: "#/components/schemas/Supplier"}}
    Stock:
      type: object
      properties:
        materialCode: {type: string, description: 物料编码}
        materialName: {type: string, description: 物料名称}
        warehouseType: {type: integer, description: 仓库类型：1-原料仓 2-成品仓 3-退货仓}
        quantity: {type: integer, description: 可用数量（件）}
        updateTime: {type: integer, format: int64, description: 更新时间，毫秒时间戳}
    Purchase:
      type: object
      properties:
        purchaseNo: {type: string, description: 采购单号}
        supplierId: {type: string, description: 供应商编号}
        status: {type: integer, description: 状态 0-草稿 1-已提交 2-已入库 3-已付款}
        totalAmount: {type: integer, description: 总金额（分）}
    Supplier:
      type: object
      properties:
        supplierId: {type: string, description: 供应商编号}
        name: {type: string, description: 供应商名称}
        grade: {type: string, enum: [A, B, C], description: 供应商等级}
        bankCardNo: {type: string, description: 收款银行卡号}
