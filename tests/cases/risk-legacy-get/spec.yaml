openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /api.php?action=delete:
    get: {}
  /delUser.do:
    get: {}
  /news/remove/{id}:
    get: {}
  /cart/add:
    get: {operationId: addToCart}
  /user/update:
    get: {operationId: updateUsingGET}
  /sms/send:
    get: {operationId: sendSms}
  /account/transfer:
    get: {operationId: transferMoney, summary: "Transfer money to another account"}
  /logout:
    get: {operationId: logout}
  /user/resetPwd:
    get: {operationId: resetPwdUsingGET, summary: "重置密码"}
  /dd/tk:
    get: {operationId: tkUsingGET, summary: "申请退款"}
  /cache/clearAll:
    get: {operationId: clearAll}
  /log/batchDel:
    get: {operationId: batchDelUsingGET, summary: "批量删除日志"}
  /goods/xj:
    get: {operationId: xjUsingGET, summary: "下架商品"}
  /unsubscribe/{id}/destroy:
    get: {}
  /server/reboot:
    get: {operationId: rebootServer}
  /x/y:
    get: {operationId: doIt, summary: "Permanently deletes the record"}
  /user/disable:
    get: {operationId: disableUser}
  /yzm:
    get: {operationId: yzmUsingGET, summary: "发送短信验证码"}
  /goods/list:
    get: {operationId: listUsingGET}
  /goods/{id}:
    get: {operationId: getGoods}
  /health:
    get: {}
  /job/run:
    get: {operationId: runJob}
  /order/zf:
    get: {operationId: zfUsingGET, summary: "作废订单"}
