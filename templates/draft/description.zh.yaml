# 草稿描述所用的措辞。要修改某一条，把它复制到工作区的 templates/draft/description.zh.yaml。
space: ""
comma: 、
or: " 或 "
semicolon: ；
sentence: "{text}。"
nothing: 无。

ask_purpose: "TODO: {tool} 做什么，返回什么？"
ask_use_when: "TODO: 用户提出哪些请求时应当使用？请举两三句原话。"
ask_effects: "TODO: 会通知谁？是否扣款或占用资源？"
ask_delete_effects: "TODO: 哪些数据会一并消失？会通知谁？能否恢复？"

only_headers: 只返回响应头，不返回内容。

title: "{verb} {thing}"
title_of: "{title} for one {parent}"
title_to: "{title} to one {parent}"
title_from: "{title} from one {parent}"

when_get: 需要查看某一条记录时使用。
when_list: 需要知道有哪些记录时使用。
when_list_of: 需要知道某个上级对象下有哪些记录时使用。
when_search: 需要按条件查找记录时使用。
when_create: 用户要求新增记录时使用。
when_create_of: 用户要求在某个上级对象下添加记录时使用。
when_update: 用户要求修改已有记录时使用。
when_delete: 用户要求删除已有记录时使用。
when_read: 只读，需要时即可调用。
when_needed: 需要其返回结果时使用。
when_other: 仅在用户明确要求时使用。
changes_data: 会改动系统中的数据。

instead_get: 查看单条用 {tool}
instead_list: 查列表用 {tool}
instead_search: 搜索用 {tool}
instead_create: 新增用 {tool}
instead_update: 修改用 {tool}
instead_delete: 删除用 {tool}
instead_patch: 只改部分字段用 {tool}
instead_titled: “{title}”用 {tool}

unit: "{names} 的单位是{unit}。"
units: "{names} 的单位是{unit}。"
needed: "提交数据时必填：{names}。"
one_of: "须提供 {choices}。"
together: " 和 "

deprecated: 接口文档已将其标为废弃。
switched_off: "接口文档用 {extension} 声明不向智能体开放。"
unknown_sign_in: "它用 {schemes} 认证，需要编写适配器。"

retired: [ask_do_not_use, ask_supplier, instead_other, similar, supplier]
