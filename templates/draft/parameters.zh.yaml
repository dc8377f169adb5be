# 接口文档没有说明的参数所用的描述。
page: 页码。
page_size: 每页条数。
limit: 最多返回的条数。
offset: 跳过的条数。
cursor: 翻页位置，取自上一页的结果。
query: 搜索关键词。
sort: 排序字段。
direction: 排序方向。

identifier: ""  # {thing} 只有英文名，所以不写；可改为 "{thing} 的 {kind}。"
gt: "只取 {words} 大于此值的记录。"
gte: "只取 {words} 不小于此值的记录。"
lt: "只取 {words} 小于此值的记录。"
lte: "只取 {words} 不大于此值的记录。"
file: 要发送的文件。
files: 要上传的一个或多个文件。
records: 要发送的记录。
union: 要发送的内容，取其中一种结构。
other_fields: 其他字段，与已列出的字段一起发送。

ask: "TODO: {name} 是什么，可以取哪些值？"
ask_choice: "TODO: {name} 决定什么？"
ask_list: "TODO: 列表 {name} 里放什么？"
ask_values: "TODO: {name} 可以取哪些值，各是什么含义？"
ask_id: "TODO: {name} 标识什么？智能体从哪里得到它？"
ask_id_source: "TODO: 没有工具能查到 {name}，智能体从哪里得到它？"
ask_id_field: "TODO: {tool} 的结果里，哪个字段是 {name}？"
ask_usual_id_field: "TODO: 接口文档没有说明本系统的列表返回什么。列表中每条记录的 id 在哪个字段？"
likely_field: 它是结果中最有可能的字段。

retired: [plain, is, include, enable]
