# 理由中可以使用 {method} 、{word}（规范中作为依据的词）和 {value}（参数的取值）。
reason_read: "{method} 请求，只读取数据。"
reason_read_method: "{method} 请求，未发现修改数据的迹象。"
reason_read_word: "{method} 请求，名称表明是读取（“{word}”）。"
reason_read_scope: "{method} 请求，只需要读权限。"
reason_write: "{method} 请求，会写入数据，未发现不可逆的后果。"
reason_write_word: "{method} 请求，可能写入数据（“{word}”），未发现不可逆的后果。"
reason_write_by_get: 虽然是 {method} 请求，但可能写入数据（“{word}”）。
reason_write_scope: 虽然是 {method} 请求，但需要写权限。
reason_unlink: 按“{word}”一词定级，此处多半只移除可以恢复的内容，如关联或标记。
reason_bulk_write: 可能一次写入多条数据（“{word}”），需先由人确认。
reason_unknown_action: "{method} 请求，动作不明，需先由人确认。TODO: 它做什么？如果会删除数据、对外发送、涉及资金或改变权限，请提高等级。"
reason_argument_value: 参数“{word}”可以取“{value}”。
reason_any_action: "参数“{word}”可以指定任意动作。TODO: 它有哪些取值？最严重的后果是什么？"
reason_delete_flag: 参数“{word}”会使其删除数据。
reason_free_code: 参数“{word}”接受命令，可以执行任何操作。
reason_may_grant: 参数“{word}”可以改变访问权限。
reason_password_field: 参数“{word}”接受密码。
reason_stores_password: 接受密码或密钥（“{word}”），需先由人确认。
reason_lasting_state: 参数“{word}”可以设为有持续影响的状态，需先由人确认。
reason_unknown_user_fields: "写入用户，但规范未列出字段。TODO: 它能设置角色或密码吗？如果都不能，应为 medium。"
reason_unknown_get: "该系统的一些 GET 请求似乎会写入数据，而此操作的动作不明。TODO: 它会修改数据吗？如果不会，应为 low，且幂等、可重试。"
reason_delete_method: DELETE 请求，删除的数据可能无法恢复。
reason_delete_soft: 删除数据，但规范提到可以恢复。
reason_delete: 删除数据（“{word}”），可能无法恢复。
reason_irreversible: 可能难以撤销，或在撤销前已造成影响（“{word}”）。
reason_outward: 其他人会收到或看到（“{word}”）。
reason_secret: 涉及机密凭据（“{word}”）。
reason_reveals: 会返回机密凭据（“{word}”）。
reason_money: 涉及资金变动（“{word}”）。
reason_money_record: 可能涉及资金变动或修改资金记录（“{word}”）。
reason_access: 会改变访问权限（“{word}”）。
reason_bulk_delete: 批量删除数据（“{word}”）。
reason_account: 删除或关闭账号（“{word}”）。
reason_new_account: 会创建账号（“{word}”）。
reason_runs: 会执行某项操作（“{word}”），规范未必写明其全部后果。
reason_device: 会操作实体设备（“{word}”）。
reason_sends_flag: 参数“{word}”会使其发送消息。
reason_free_sql: 参数“{word}”接受 SQL，可以执行任何操作。
reason_unknown_concern: "{method} 请求，动作不明，且可能影响较大（“{word}”）。TODO: 它做什么？如果只读取数据，应为 low；如果可以撤销且不对外发送，应为 medium。"
reason_sensitive_write: “{word}”一词常表示有持续影响的修改，因此需先由人确认。
reason_unproven: 无法确认该动作（“{word}”）没有危害，需先由人确认。
# 依据只是名词或字段、规范并未明说时，用这一句。
reason_inferred: 按“{word}”一词定级，这类调用通常会：{hazard}。
reason_own_rule: 由本工作区的规则指定。
reason_raised: 接口负责人通过 {extension} 将其标为 {level}。
reason_asks_lower: "{reason}{extension} 要求 {level}，是否降级由评审决定。"
reason_unreadable: "{reason}TODO: x-agent 给出的风险等级不是 low、medium、high、critical 或 L0 至 L3，应为哪一级？"

effect_named: "{verb} {thing}"
effect_create: 新增 {thing}
effect_change: 修改 {thing}
effect_delete: 删除 {thing}
effect_unknown: 可能修改数据
effect_creates_data: 新增数据
effect_changes_data: 修改已有数据
effect_unlink: 移除条目、关联、标记或缓存
effect_deletes_data: 删除数据
effect_login: 用户登录
effect_logout: 结束会话
effect_money: 涉及资金变动
effect_money_record: 可能涉及资金变动或修改资金记录
effect_access: 改变访问权限
effect_bulk_delete: 一次删除多条数据
effect_outward: 被其他人收到或看到
effect_secret: 涉及机密凭据
effect_reveals: 返回机密凭据
effect_runs: 执行任务或指令
effect_device: 操作实体设备
effect_account: 删除或关闭账号
effect_new_account: 创建账号
effect_may_reveal: 可能返回机密凭据

retired: [reason_delete_part, effect_irreversible]
