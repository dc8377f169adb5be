# 草稿描述所用的措辞。要修改某一条，把它复制到工作区的 templates/draft/description.zh.yaml。
space: ""
comma: 、
or: " 或 "
semicolon: ；
sentence: "{text}。"
nothing: 无。

ask_purpose: "TODO: {tool} 做什么，返回什么？"
ask_use_when: "TODO: 用户提出哪些请求时应当使用？请举两三句原话。"
ask_do_not_use: "TODO: 哪些请求看似该用 {tool}，其实不该？"
ask_effects: "TODO: 会通知谁？是否扣款或占用资源？"
ask_delete_effects: "TODO: 哪些数据会一并消失？会通知谁？能否恢复？"
ask_supplier: "TODO: 没有工具能查到 {names}，智能体从哪里得到它？"

instead_get: 查看单条用 {tool}
instead_list: 查列表用 {tool}
instead_search: 搜索用 {tool}
instead_create: 新增用 {tool}
instead_update: 修改用 {tool}
instead_delete: 删除用 {tool}
instead_other: "{verb}用 {tool}"
similar: "勿与 {tools} 混淆。"

supplier: "{name} 从 {tools} 获取。"
unit: "{names} 的单位是{unit}。"
units: "{names} 的单位是{unit}。"
needed: "提交数据时必填：{names}。"
one_of: "须提供 {choices}。"
together: " 和 "

deprecated: 接口文档已将其标为废弃。
switched_off: "接口文档用 {extension} 声明不向智能体开放。"
unknown_sign_in: "它用 {schemes} 认证，需要编写适配器。"
