openapi: 3.0.3
info: {title: Example, version: "1"}
servers: [{url: "https://api.example.com"}]
paths:
  /a/submit:
    post: {operationId: submitA, summary: "Submit a purchase order", description: "The supplier is notified by email and the order can no longer be changed."}
  /b:
    post: {operationId: createB, summary: "Create a booking", description: "Sends a confirmation email to the guest."}
  /c:
    post: {operationId: createC, summary: "Create a booking", description: "The customer's card is charged at once."}
  /d/renew:
    post: {operationId: renewD, summary: "Renew a plan", description: "This charges the card on file."}
  /e/merge:
    post: {operationId: mergeE, summary: "Merge two contacts", description: "This cannot be undone."}
  /f/close:
    post: {operationId: closeF, summary: "Close a period", description: "Closing is irreversible."}
  /g/submit:
    post: {operationId: submitG, summary: "提交采购单", description: "提交后通过邮件通知供应商，不能再修改"}
  /h/confirm:
    post: {operationId: confirmH, summary: "确认预约", description: "确认后会给客户发送短信"}
  /i/confirm:
    post: {operationId: confirmI, summary: "确认订单", description: "确认后将从账户余额中扣款"}
  /j/merge:
    post: {operationId: mergeJ, summary: "合并客户", description: "此操作不可撤销"}
  /k:
    post: {operationId: createK, summary: "Create a booking", description: "No email is sent to the guest."}
  /l:
    post: {operationId: createL, summary: "Create a booking", description: "The card is not charged until the stay."}
  /m:
    post: {operationId: createM, summary: "新增预约", description: "不会发送短信通知客户"}
  /n/{id}:
    put: {operationId: updateN, summary: "Update a contact", description: "Changes the email address of the customer."}
  /o:
    post: {operationId: createO, summary: "Create a note", description: "Free of charge. Send the text in the body."}
  /p/{id}:
    put: {operationId: updateP, summary: "Update a note", description: "To delete it permanently, use the delete call."}
  /q:
    get: {operationId: listQ, summary: "List bookings", description: "Each booking shows whether the guest was notified by email."}
  /r/{id}:
    patch: {operationId: updateR, summary: "Update an event", description: "Attendees will be notified."}
  /s/lock:
    post: {operationId: lockS, summary: "Lock a sheet", description: "This action can't be reversed."}
  /t:
    post: {operationId: createT, summary: "新增商品", description: "编码创建后不能修改"}
