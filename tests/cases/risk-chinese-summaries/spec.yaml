openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /a1:
    post: {operationId: a1UsingPOST, summary: "获取用户信息"}
  /a2:
    post: {operationId: a2UsingPOST, summary: "根据ID查询角色权限"}
  /a3:
    post: {operationId: a3UsingPOST, summary: "用户列表"}
  /a5:
    post: {operationId: a5UsingPOST, summary: "查询退款进度"}
  /a6:
    post: {operationId: a6UsingPOST, summary: "导出订单"}
  /a7:
    post: {operationId: a7UsingPOST, summary: "校验手机号是否已注册"}
  /a9:
    post: {operationId: a9UsingPOST, summary: "查詢庫存"}
  /b2:
    get: {operationId: b2UsingGET, summary: "取消原因"}
  /b3:
    get: {operationId: b3UsingGET, summary: "支付方式列表"}
  /b4:
    get: {operationId: b4UsingGET, summary: "获取可提现余额"}
  /b5:
    get: {operationId: b5UsingGET, summary: "待审核列表"}
  /b6:
    get: {operationId: b6UsingGET, summary: "充值套餐列表"}
  /b7:
    post: {operationId: b7UsingPOST, summary: "余额查询"}
  /b8:
    post: {operationId: b8UsingPOST, summary: "计算运费"}
  /c1:
    post: {operationId: c1UsingPOST, summary: "保存草稿"}
  /c2:
    post: {operationId: c2UsingPOST, summary: "修改昵称"}
  /c3:
    post: {operationId: c3UsingPOST, summary: "加入购物车"}
  /c4:
    post: {operationId: c4UsingPOST, summary: "保存查询条件"}
  /c5:
    post: {operationId: c5UsingPOST, summary: "新增退款原因"}
  /c6:
    post: {operationId: c6UsingPOST, summary: "编辑短信模板"}
  /c7:
    post: {operationId: c7UsingPOST, summary: "修改支付备注"}
  /d1:
    post: {operationId: d1UsingPOST, summary: "删除商品"}
  /d2:
    post: {operationId: d2UsingPOST, summary: "发送邮件"}
  /d3:
    post: {operationId: d3UsingPOST, summary: "修改密码"}
  /d4:
    get: {operationId: d4UsingGET, summary: "查看密钥"}
  /d5:
    post: {operationId: d5UsingPOST, summary: "生成AccessKey"}
  /d6:
    get: {operationId: d6UsingGET, summary: "刪除文章"}
  /d7:
    post: {operationId: d7UsingPOST, summary: "获取短信验证码"}
  /d8:
    post: {operationId: d8UsingPOST, summary: "解散群组"}
  /d9:
    get: {operationId: d9UsingGET, summary: "取消订单"}
  /e1:
    post: {operationId: e1UsingPOST, summary: "批量删除"}
  /e2:
    post: {operationId: e2UsingPOST, summary: "删除用户"}
  /e3:
    post: {operationId: e3UsingPOST, summary: "修改角色权限"}
  /e4:
    post: {operationId: e4UsingPOST, summary: "设为管理员"}
  /e5:
    post: {operationId: e5UsingPOST, summary: "发红包"}
  /e6:
    post: {operationId: e6UsingPOST, summary: "扣减余额"}
  /e7:
    post: {operationId: e7UsingPOST, summary: "调整用户余额"}
  /e8:
    post: {operationId: e8UsingPOST, summary: "同意退款"}
  /e9:
    post: {operationId: e9UsingPOST, summary: "提现审核通过"}
  /f2:
    post: {operationId: f2UsingPOST, summary: "角色授权"}
  /f3:
    post: {operationId: f3UsingPOST, summary: "退还押金"}
  /f4:
    get: {operationId: f4UsingGET, summary: "立即支付"}
  /f5:
    post: {operationId: f5UsingPOST, summary: "打赏作者"}
  /f6:
    post: {operationId: f6UsingPOST, summary: "轉帳"}
  /f7:
    post: {operationId: f7UsingPOST, summary: "一键删除全部消息"}
  /f8:
    post: {operationId: f8UsingPOST, summary: "给角色分配菜单"}
