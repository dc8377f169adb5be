swagger: "2.0"
info:
  title: Order Management System
  version: "2.3.1"
  description: |
    A model-written sample of a legacy order system, in the style that springfox exports.
    orders_mock.py serves it on loopback. All of its people and orders are made up.

    Every reply is HTTP 200 with `{code, msg, data}`. Check `code`.
host: 127.0.0.1:8081
basePath: /api
schemes: [http]
consumes: [application/json]
produces: [application/json]
securityDefinitions:
  apiKey: {type: apiKey, in: header, name: X-Api-Key}
security:
  - apiKey: []
tags:
  - {name: order-controller, description: Order Controller}
  - {name: customer-controller, description: Customer Controller}
  - {name: product-controller, description: Product Controller}
  - {name: report-controller, description: Report Controller}

parameters:
  requestId:
    name: X-Request-Id
    in: header
    type: string
    required: false
    description: Request id for log tracing.
  orderId:
    name: orderId
    in: path
    type: string
    required: true
    pattern: "^SO-[0-9]{4}-[0-9]{4}$"
    description: Order number.
    x-example: SO-2024-0001
  pageNo: {name: pageNo, in: query, type: integer, format: int32, minimum: 1, default: 1, description: "Page number, from 1."}
  pageSize: {name: pageSize, in: query, type: integer, format: int32, minimum: 1, maximum: 200, default: 50, description: Rows a page.}

paths:
  /orders:
    get:
      tags: [order-controller]
      summary: List orders
      description: Newest first.
      operationId: listOrdersUsingGET
      parameters:
        - $ref: "#/parameters/requestId"
        - $ref: "#/parameters/pageNo"
        - $ref: "#/parameters/pageSize"
      responses:
        "200":
          description: OK
          headers:
            X-Total-Count: {type: integer, description: Number of orders on all pages.}
          schema: {$ref: "#/definitions/Result«List«Order»»"}
    post:
      tags: [order-controller]
      summary: Create a sales order
      description: The order starts unpaid. Stock is reserved for 30 minutes.
      operationId: createOrderUsingPOST_1
      parameters:
        - $ref: "#/parameters/requestId"
        - {name: req, in: body, required: true, description: req, schema: {$ref: "#/definitions/CreateOrderReq"}}
      responses:
        "200":
          description: OK
          headers:
            Location: {type: string, description: Address of the new order.}
          schema: {$ref: "#/definitions/Result«Order»"}

  /orders/search:
    post:
      tags: [order-controller]
      summary: Search orders
      description: Finds orders by customer, status and time of creation.
      operationId: searchOrdersUsingPOST
      parameters:
        - $ref: "#/parameters/requestId"
        - {name: query, in: body, required: true, description: query, schema: {$ref: "#/definitions/OrderQuery"}}
      responses:
        "200":
          description: OK
          headers:
            X-Total-Count: {type: integer, description: Number of matches on all pages.}
          schema: {$ref: "#/definitions/Result«List«Order»»"}

  /orders/delete:
    get:
      tags: [order-controller]
      summary: Delete an order
      description: Removes a cancelled order and its history for good.
      operationId: deleteOrderUsingGET
      parameters:
        - $ref: "#/parameters/requestId"
        - {name: orderId, in: query, type: string, required: true, pattern: "^SO-[0-9]{4}-[0-9]{4}$", description: Order number., x-example: SO-2024-0005}
      responses:
        "200": {description: OK, schema: {$ref: "#/definitions/Result«boolean»"}}

  /orders/queryByNo:
    get:
      tags: [order-controller]
      summary: Query an order by number
      description: Kept for the old shop front. Use <code>GET /orders/{orderId}</code>.
      operationId: queryByNoUsingGET
      deprecated: true
      parameters:
        - $ref: "#/parameters/requestId"
        - {name: "no", in: query, type: string, required: true, description: Order number.}
      responses:
        "200": {description: OK, schema: {$ref: "#/definitions/Result«Order»"}}

  /orders/{orderId}:
    get:
      tags: [order-controller]
      summary: Get an order
      description: One order with its items, amounts and status.
      operationId: getOrderUsingGET
      parameters:
        - $ref: "#/parameters/requestId"
        - $ref: "#/parameters/orderId"
      responses:
        "200": {description: OK, schema: {$ref: "#/definitions/Result«Order»"}}
    put:
      tags: [order-controller]
      summary: Update an order
      description: Changes the delivery address or the remark. Only before shipping.
      operationId: updateOrderUsingPUT
      parameters:
        - $ref: "#/parameters/requestId"
        - $ref: "#/parameters/orderId"
        - {name: req, in: body, required: true, description: req, schema: {$ref: "#/definitions/UpdateOrderReq"}}
      responses:
        "200": {description: OK, schema: {$ref: "#/definitions/Result«Order»"}}

  /orders/{orderId}/cancel:
    post:
      tags: [order-controller]
      summary: Cancel an order
      description: Only unpaid orders. Releases the stock and sends the customer a text message. Can't be undone.
      operationId: cancelOrderUsingPOST
      parameters:
        - $ref: "#/parameters/requestId"
        - $ref: "#/parameters/orderId"
        - name: reasonCode
          in: query
          type: integer
          format: int32
          required: true
          enum: [1, 2, 3, 9]
          description: "Reason: 1-customer changed their mind 2-out of stock 3-duplicate order 9-other"
      responses:
        "200": {description: OK, schema: {$ref: "#/definitions/Result«Order»"}}

  /orders/{orderId}/ship:
    post:
      tags: [order-controller]
      summary: Mark an order as shipped
      description: Only paid orders. The customer gets the tracking number by text message.
      operationId: shipOrderUsingPOST
      consumes: [application/x-www-form-urlencoded]
      parameters:
        - $ref: "#/parameters/requestId"
        - $ref: "#/parameters/orderId"
        - {name: carrier, in: formData, type: string, required: true, enum: [SF, EMS, DHL], description: "Carrier (SF: SF Express, EMS: China Post EMS, DHL: DHL Express)"}
        - {name: trackingNo, in: formData, type: string, required: true, maxLength: 32, description: Tracking number from the carrier., x-example: SF1400000001}
      responses:
        "200": {description: OK, schema: {$ref: "#/definitions/Result«Order»"}}

  /orders/{orderId}/refund:
    post:
      tags: [order-controller]
      summary: Refund an order
      description: Pays all or part of a paid order back, the way it was paid.
      operationId: refundUsingPOST
      parameters:
        - $ref: "#/parameters/requestId"
        - $ref: "#/parameters/orderId"
        - {name: req, in: body, required: true, description: req, schema: {$ref: "#/definitions/RefundReq"}}
      responses:
        "200": {description: OK, schema: {$ref: "#/definitions/Result«Refund»"}}

  /customers/search:
    get:
      tags: [customer-controller]
      summary: Search customers
      description: Matches any part of the name.
      operationId: searchUsingGET_2
      parameters:
        - $ref: "#/parameters/requestId"
        - {name: keyword, in: query, type: string, required: true, minLength: 1, description: Part of a name., x-example: Chen}
      responses:
        "200": {description: OK, schema: {$ref: "#/definitions/Result«List«CustomerBrief»»"}}

  /customers/{customerId}:
    get:
      tags: [customer-controller]
      summary: Get a customer
      description: The full record, with contact details.
      operationId: getCustomerUsingGET
      parameters:
        - $ref: "#/parameters/requestId"
        - {name: customerId, in: path, type: string, required: true, pattern: "^CUS-[0-9]{4}-[0-9]{4}$", description: Customer number., x-example: CUS-2024-0001}
      responses:
        "200": {description: OK, schema: {$ref: "#/definitions/Result«Customer»"}}

  /products:
    get:
      tags: [product-controller]
      summary: List products
      description: The whole catalogue in one reply, with prices and stock.
      operationId: listAllUsingGET
      parameters:
        - $ref: "#/parameters/requestId"
      responses:
        "200": {description: OK, schema: {$ref: "#/definitions/Result«List«Product»»"}}

  /products/{sku}:
    get:
      tags: [product-controller]
      summary: Get a product
      operationId: getProductUsingGET
      parameters:
        - $ref: "#/parameters/requestId"
        - {name: sku, in: path, type: string, required: true, description: Product code., x-example: SKU-1001}
      responses:
        "200": {description: OK, schema: {$ref: "#/definitions/Result«Product»"}}

  /reports/sales:
    get:
      tags: [report-controller]
      summary: Get the sales report of a day
      operationId: salesReportUsingGET
      parameters:
        - $ref: "#/parameters/requestId"
        - {name: day, in: query, type: string, required: true, pattern: "^[0-9]{8}$", description: "The day, as yyyyMMdd.", x-example: "20240301"}
      responses:
        "200": {description: OK, schema: {$ref: "#/definitions/Result«SalesReport»"}}

definitions:
  Order:
    type: object
    title: Order
    properties:
      orderId: {type: string, description: Order number., example: SO-2024-0001}
      customerId: {type: string, description: Customer number., example: CUS-2024-0001}
      orderStatus:
        type: string
        enum: [U, P, S, F, C, R]
        description: "Order status. U=unpaid, P=paid, S=shipped, F=finished, C=cancelled, R=refunded"
      payType: {type: string, enum: [A, W, B], description: "How the customer pays. A=Alipay, W=WeChat Pay, B=bank transfer"}
      channel: {type: string, enum: [O, T, D], description: Sales channel.}
      items: {type: array, items: {$ref: "#/definitions/OrderItem"}}
      totalAmount: {type: integer, format: int64, description: "Order total, in cents.", example: 1250}
      refundedAmount: {type: integer, format: int64, description: "Paid back so far, in cents."}
      address: {type: string, description: Delivery address.}
      remark: {type: string, description: Note for the warehouse.}
      trackingNo: {type: string, description: Set once the order is shipped.}
      createTime: {type: integer, format: int64, description: "Time of creation, epoch milliseconds."}
  OrderItem:
    type: object
    title: OrderItem
    required: [sku, qty, price]
    properties:
      sku: {type: string, description: Product code., example: SKU-1001}
      qty: {type: integer, format: int32, minimum: 1, maximum: 999, description: Number of pieces., example: 1}
      price: {type: integer, format: int64, minimum: 0, description: Unit price in cents., example: 1250}
  CreateOrderReq:
    type: object
    title: CreateOrderReq
    required: [customerId, items]
    properties:
      customerId: {type: string, pattern: "^CUS-[0-9]{4}-[0-9]{4}$", description: Customer number., example: CUS-2024-0001}
      payType: {type: string, enum: [A, W, B], description: "How the customer pays. A=Alipay, W=WeChat Pay, B=bank transfer"}
      items: {type: array, minItems: 1, description: What is ordered., items: {$ref: "#/definitions/OrderItem"}}
      address: {type: string, maxLength: 200, description: "Delivery address. Default: the customer's own."}
      remark: {type: string, maxLength: 200, description: Note for the warehouse.}
  UpdateOrderReq:
    type: object
    title: UpdateOrderReq
    properties:
      address: {type: string, maxLength: 200, description: New delivery address., example: 12 Sample Road}
      remark: {type: string, maxLength: 200, description: New note for the warehouse., example: Leave at the door}
  OrderQuery:
    type: object
    title: OrderQuery
    properties:
      customerId: {type: string, description: Customer number., example: CUS-2024-0001}
      orderStatus:
        type: string
        enum: [U, P, S, F, C, R]
        description: "Order status. U=unpaid, P=paid, S=shipped, F=finished, C=cancelled, R=refunded"
      createdFrom: {type: integer, format: int64, description: "Earliest time of creation, epoch milliseconds."}
      createdTo: {type: integer, format: int64, description: "Latest time of creation, epoch milliseconds."}
      pageNo: {type: integer, format: int32, minimum: 1, default: 1, description: "Page number, from 1."}
      pageSize: {type: integer, format: int32, minimum: 1, maximum: 200, default: 50, description: Rows a page.}
  RefundReq:
    type: object
    title: RefundReq
    required: [amount, reason]
    properties:
      amount: {type: integer, format: int64, minimum: 1, description: "Amount to pay back, in cents.", example: 1250}
      reason: {type: string, maxLength: 200, description: Shown on the customer's statement., example: Arrived broken}
  Refund:
    type: object
    title: Refund
    properties:
      refundId: {type: string, description: Refund number., example: RF-0001}
      orderId: {type: string, description: Order number.}
      amount: {type: integer, format: int64, description: "Amount paid back, in cents."}
      state:
        type: integer
        format: int32
        description: "0-waiting for the bank 1-paid out 2-refused by the bank"
      applyTime: {type: integer, format: int64, description: Unix time in seconds.}
  CustomerBrief:
    type: object
    title: CustomerBrief
    properties:
      customerId: {type: string, description: Customer number., example: CUS-2024-0001}
      name: {type: string, description: Full name.}
  Customer:
    type: object
    title: Customer
    properties:
      customerId: {type: string, description: Customer number., example: CUS-2024-0001}
      name: {type: string, description: Full name.}
      level:
        type: string
        enum: ["N", G, V]
        description: |
          Membership level.
          * `N` - normal
          * `G` - gold
          * `V` - VIP
      mobile: {type: string, description: Mobile number.}
      idCardNo: {type: string, description: National identity card number.}
      address: {type: string, description: Default delivery address.}
      creditLimit: {type: integer, format: int64, description: Credit limit.}
  Product:
    type: object
    title: Product
    properties:
      sku: {type: string, description: Product code., example: SKU-1001}
      name: {type: string, description: Product name.}
      price: {type: integer, format: int64, description: List price in cents.}
      stock: {type: integer, format: int32, description: Pieces that can be sold.}
      weight: {type: integer, format: int32, description: Weight in grams.}
  SalesReport:
    type: object
    title: SalesReport
    properties:
      day: {type: string, description: "The day, as yyyyMMdd."}
      orderCount: {type: integer, format: int32, description: Number of paid orders.}
      salesAmount: {type: integer, format: int64, description: "Takings less refunds, in cents."}
  ResultCode:
    type: integer
    format: int32
    description: |
      Result code.

      | Code | Meaning |
      |---|---|
      | 0 | Success |
      | 1001 | Order not found |
      | 1002 | The order's status does not allow this |
      | 1003 | Not enough stock |
      | 1004 | Refund is more than was paid |
      | 2001 | Customer not found |
      | 3001 | Product not found |
      | 4010 | Invalid API key |
      | 9999 | System error |
  Result«Order»:
    type: object
    title: Result«Order»
    properties:
      code: {$ref: "#/definitions/ResultCode"}
      msg: {type: string}
      data: {$ref: "#/definitions/Order"}
  Result«List«Order»»:
    type: object
    title: Result«List«Order»»
    properties:
      code: {$ref: "#/definitions/ResultCode"}
      msg: {type: string}
      data: {type: array, items: {$ref: "#/definitions/Order"}}
  Result«Refund»:
    type: object
    title: Result«Refund»
    properties:
      code: {$ref: "#/definitions/ResultCode"}
      msg: {type: string}
      data: {$ref: "#/definitions/Refund"}
  Result«Customer»:
    type: object
    title: Result«Customer»
    properties:
      code: {$ref: "#/definitions/ResultCode"}
      msg: {type: string}
      data: {$ref: "#/definitions/Customer"}
  Result«List«CustomerBrief»»:
    type: object
    title: Result«List«CustomerBrief»»
    properties:
      code: {$ref: "#/definitions/ResultCode"}
      msg: {type: string}
      data: {type: array, items: {$ref: "#/definitions/CustomerBrief"}}
  Result«Product»:
    type: object
    title: Result«Product»
    properties:
      code: {$ref: "#/definitions/ResultCode"}
      msg: {type: string}
      data: {$ref: "#/definitions/Product"}
  Result«List«Product»»:
    type: object
    title: Result«List«Product»»
    properties:
      code: {$ref: "#/definitions/ResultCode"}
      msg: {type: string}
      data: {type: array, items: {$ref: "#/definitions/Product"}}
  Result«SalesReport»:
    type: object
    title: Result«SalesReport»
    properties:
      code: {$ref: "#/definitions/ResultCode"}
      msg: {type: string}
      data: {$ref: "#/definitions/SalesReport"}
  Result«boolean»:
    type: object
    title: Result«boolean»
    properties:
      code: {$ref: "#/definitions/ResultCode"}
      msg: {type: string}
      data: {type: boolean}
