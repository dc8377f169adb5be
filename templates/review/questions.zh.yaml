# gen fill 自己提出的问题。其余问题来自草稿中的 TODO。
success: "{system} 的响应中，{field} 取哪些值表示成功？（例如 0，或 0, 200。）"
codes: "{field} 的各个代码分别是什么意思？"
unit: "{field} 的单位是什么？"
or_no_unit: "{question}（没有单位请填 {none}。）"
field: "{field} 是什么？"
purpose: 这个工具是做什么的？
use_when: 用户提出哪些请求时应使用这个工具？
do_not_use: 什么情况下应改用别的工具？
parameter_notes: 关于参数，模型必须知道什么？
visible_effects: 运行后，人们会看到什么变化？
name: 这个工具叫什么名字？
risky_argument: "{name} 使这个工具的风险等级为 {level}。要隐藏它，还是只允许部分取值？"
level_without: 隐藏或限定 {names} 后，风险等级为 {level}。
and: " 和 "
default_fields: 每条记录默认显示哪些字段？其余字段模型可以另行索取。（* 表示全部。）
record_size: 每条记录至少有 {size} 个值。
