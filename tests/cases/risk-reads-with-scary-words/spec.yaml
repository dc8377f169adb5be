openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /payments/{id}/refunds:
    get: {operationId: listPaymentRefunds}
  /users/deleted:
    get: {operationId: listDeletedUsers, summary: "List deleted users"}
  /transfers:
    get: {operationId: listTransfers}
  /orders/{id}/cancellation-policy:
    get: {operationId: getCancellationPolicy}
  /roles/{id}/permissions:
    get: {operationId: getRolePermissions}
  /password-policy:
    get: {operationId: getPasswordPolicy}
  /posts:
    get: {operationId: posts}
  /updates:
    get: {operationId: getUpdates}
  /settings:
    get: {operationId: settings}
  /addresses:
    get: {operationId: addresses}
  /orders/{id}/can-cancel:
    get: {operationId: canCancelOrder, summary: "Check whether an order can be cancelled"}
  /refund/status:
    get: {operationId: refundStatus, summary: "Refund status"}
  /delete-requests:
    get: {operationId: listDeleteRequests}
  /sms/sendLog:
    get: {operationId: sendLogUsingGET, summary: "短信发送记录"}
  /tk/list:
    get: {operationId: listUsingGET, summary: "退款列表"}
  /pay/query:
    get: {operationId: payQuery, summary: "支付结果查询"}
  /recycle:
    get: {operationId: recycleUsingGET, summary: "查询已删除的文章"}
  /orders/query:
    post: {operationId: queryOrders}
  /user/getById:
    post: {operationId: getByIdUsingPOST}
  /refund/page:
    post: {operationId: pageUsingPOST, summary: "分页查询退款单"}
  /shipping/calculate:
    post: {operationId: calculateShipping, summary: "Calculate shipping cost"}
  /address/validate:
    post: {operationId: validateAddress, summary: "Validate an address"}
  /users/batchGet:
    post: {operationId: batchGetUsers}
  /v1/things:list:
    post: {operationId: listThings}
  /payments/search:
    post: {operationId: searchPayments}
  /order/count:
    post: {operationId: countUsingPOST, summary: "统计订单数量"}
  /order/xq:
    post: {operationId: xqUsingPOST, summary: "订单详情"}
  /invoices/preview:
    post: {operationId: previewInvoice, summary: "Preview an invoice"}
  /lookup:
    post: {operationId: lookupCustomer}
  /user/exists:
    post: {operationId: userExists, summary: "Check whether a user exists"}
