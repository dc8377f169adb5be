"""The one table of verbs, in English and Chinese. Ids, risk, descriptions, lint and search all read it."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Literal, get_args

from msgspec import Struct

from codegen.text.words import with_s

Category = Literal[
    "read", "read_by_get", "light", "create", "produce", "change", "unlink", "irreversible", "outward",
    "sign_in", "delete", "wipe", "grant", "pay",
]  # fmt: skip
"""What a verb does, from the most harmless to the gravest. The table explains each."""
CATEGORIES: tuple[Category, ...] = get_args(Category)

Kind = Literal["get", "list", "search", "create", "update", "delete", "other"]
"""Which of the basic operations on a resource a verb stands for."""

# Commas separate the verbs. Each has its name in a tool id first, and then its other spellings.
# `?` marks a spelling that is as often a noun. `_` joins a verb of two words.
_TABLE: dict[Category, str] = {
    # Changes nothing.
    "read": """
        get retrieve fetch show display? read? obtain select_one select_by
        获取 查看 读取 取得 获得 得到 显示 拉取 加载 獲取,
        list? paginate select_list select_page select_all 列出,
        search 搜索 检索 搜尋, query? qry inquire enquire 查询 查找 查詢 查, find,
        lookup look_up, filter? 筛选, describe, view?, inspect, enumerate, browse 浏览, count? 统计,
        download? 下载, check? is? has? can? 检查 检测 判断 是否 能否 可否, validate 校验, calculate calc 计算 试算,
        compute?, estimate?, preview? 预览, compare 比较 对比, diff?, evaluate, analyze analyse 分析, detect,
        classify, recognize recognise 识别, extract, parse 解析, translate 翻译, convert, geocode, geolocate,
        locate, predict, infer, identify, suggest, autocomplete, recommend, discover, explain, visualize,
        summarize summarise, tokenize, lemmatize, decode, encode, lint, peek, exists exist, determine,
        dry_run, introspect""",
    # Reads by GET, but by POST it may store or start something.
    "read_by_get": """
        export? 导出, watch?, poll?, stream?, resolve, ping?, load?, select, scan?, render, print? 打印, head?,
        verify 验证 驗證, test? 测试, wait, simulate""",
    # Says nothing alone: "run a search" reads, and "run a job" writes.
    "light": """
        run? 运行, execute 执行, perform 进行, do, request?, process? 处理, invoke, post?, handle?, manage,
        call?, use?""",
    "create": """
        create new? store? 创建 新建 新增 录入 发起, add 添加 增加, insert 插入, register sign_up? signup?
        注册 註冊 登记, upload? 上传, import? 导入, clone, copy? 复制, duplicate?,
        fork?, provision, allocate, book? 预约? 预订,
        reserve?, place? 下单, append, issue? 发放 开具, enroll enrol, define, make, ingest, seed?""",
    # Makes something new from its object, and leaves the object as it is.
    "produce": """
        generate 生成, build?, backup? back_up 备份, snapshot?, compress 压缩, decompress 解压, encrypt 加密,
        embed, sign?""",
    "change": """
        update upd patch? 修改 更新 编辑 变更 更改 更换,
        edit, modify revise, change?, set 设置? 设为, save 保存, put, replace,
        upsert, write 写入, rename 重命名, move 移动 上移 下移 上升 下降 转移, paste 粘贴,
        enable 启用 开启, disable 禁用 停用, activate 激活, deactivate, toggle, switch? 切换, start? 启动 开始, begin,
        stop? 停止, pause 暂停, resume, open? 打开 开门 开闸, close? 关闭, end?,
        lock? 锁定, unlock 解锁 开锁, archive? 归档,
        undelete untrash, restore 恢复 还原, recover, refresh 刷新, reload 重载,
        sync? synch synchronize 同步, submit 提交,
        confirm 确认, accept 接受 同意, decline, deny, refuse, disapprove,
        reject 拒绝 驳回, approve 批准, review? 审核? 审批?,
        audit?,
        acknowledge ack, dismiss, ignore, skip, complete? 完成, finish, mark? 标记,
        mark_read 已读, flag?, assign 分配 指派,
        attach, associate, link? 关联?, bind 绑定?, connect?, join 加入, tag?, label?, pin? 置顶, star?, like? 点赞,
        favorite? favourite? 收藏?, follow 关注?, mute, hide, block?, subscribe 订阅?, schedule?, retry 重试, replay,
        trigger? 触发, launch, initiate, initialize initialise 初始化, init, apply 申请?, configure 配置?,
        install 安装, upgrade? 升级, downgrade, migrate, renew 续期, extend, increase, decrease 扣减 扣除, increment,
        decrement, adjust 调整, correct, resize, scale?, reorder, sort? 排序?, vote? 投票, rate?, claim? 领取, record?,
        transfer? 调拨 转让 移交, capture?, reverse?, push?, pull?, promote, demote, escalate, override?,
        index?, recalculate, reconcile, logout log_out logoff sign_out signout 退出 登出 退出登录 注销登录,
        checkin? check_in? 签到 打卡, checkout? check_out?, commit?, swap, setup? set_up, enqueue, dequeue, pop,
        consume, exchange?, prepare, release? 释放, receive 签收 入库, dispatch 出库, deliver, collect, continue,
        allow, ensure, give 赠送, choose, answer?, hold?, mount?, split?, track?, play?, seek, repair?, compact,
        defragment, drain, seal, deprecate, undo, recount 盘点, unfreeze 解冻, return?,
        isolate, quarantine?, turn_on, turn_off, disarm, reprocess, rerun, pick_up, persist, enrich, format?""",
    # Takes away a link or a mark, which can be put back. So does `un` before a verb above.
    "unlink": """
        detach 解除 移出, disassociate dissociate, disconnect, leave? quit, exit?, unbind 解绑 取消绑定,
        unlink 取消关联, unfavorite 取消收藏, unfollow 取消关注, unlike 取消点赞, unsubscribe 取消订阅,
        unpin 取消置顶, unwatch, unbookmark, unban, deselect""",
    # Can't be taken back, or cuts people off until someone notices.
    "irreversible": """
        cancel 取消 撤销 撤回, abort, terminate 终止, kill, void 作废 红冲, reset 重置 重设 重設, invalidate, expire,
        revoke 吊销, merge? 合并, overwrite 覆盖, rollback roll_back 回滚, revert, reinstall 重装, rebuild,
        reimage, uninstall 卸载, reboot, restart 重启, shutdown shut_down power_off poweroff 关机, failover?,
        finalize finalise 过账 核销 开票 结账 结转 封账 月结? 日结? 开奖 抽奖 出票,
        deploy? 部署, exec, suspend, freeze 冻结, ban? 封禁 拉黑,
        kick 踢出 踢人 踢下线 强踢 强退 强制下线 强制退出,
        redeem 兑换, evict, redact, anonymize, ship? 发货, fulfill fulfil, hangup hang_up,
        decommission, deprovision, retire, scrap? 报废, write_off writeoff? 销账 冲销 冲红, halt 中止 停机,
        recall? 召回, rescind 废止 废弃 撤单 退单 解约, annul, nullify, offboard 辞退 解雇 办理离职 离职?,
        discharge? 出院?,
        dispense 发药, administer, prescribe 开方 开药, countersign 签署 签章 盖章 用印, blacklist? 加黑 封号,
        recreate, mint?, burn?, immobilize immobilise, yank, surrender?, award?, force_push, unfriend""",
    # Reaches other people.
    "outward": """
        send 发送 群发 推送 发短信 发邮件 發送 下发 发出 投递 报送 申报,
        resend 重发 补发, nudge? 催办 催单 催缴, urge,
        publish 发布 发表 上架 發布 公布 公示? 上线, unpublish 下架,
        notify 通知?, broadcast?, announce, invite? 邀请, share? 分享 共享, reply? 回复?, forward? 转发,
        remind 提醒?, warn,
        email?, mail?, sms?, fax?, tweet?, repost, dial 呼叫 外呼 拨打, comment? 评论? 留言?,
        transmit, distribute, syndicate, disclose, promulgate, crosspost, redeliver, relist, lodge, go_live,
        forgot 忘记 找回, forgot_password forget_password forgot_pwd forget_pwd""",
    # Hands out a token or a key, whatever its object.
    "sign_in": """
        login? log_in? logon? signin? sign_in? 登录? 登陆? 登入? 登錄?, authenticate, decrypt 解密,
        rotate, reissue, reveal, impersonate login_as sudo masquerade""",
    "delete": """
        delete del destroy disband 删除 删 刪除 销毁 解散 废除, remove rm 移除 剔除 清退, erase, drop?, discard 丢弃,
        dispose, trash?, forget, expunge,
        shred, deregister unregister 注销 销户 註銷""",
    # Deletes everything of some sort.
    "wipe": """
        clear 清空 清除, purge obliterate, wipe, truncate, flush flushdb flushall, empty?, prune, clean 清理,
        cleanup? clean_up?, factory_reset 恢复出厂""",
    "grant": """
        grant? 授权? 赋权 赋予 提权, authorize authorise, deauthorize, assume, elevate, chmod, chown""",
    # Moves money.
    "pay": """
        pay? 支付? 付款? 缴费 交费 续费 代付 垫付 赔付 补款 返佣 分润 收款? 打赏 发红包, repay 还款, prepay,
        refund? 退款 退费 退还 退押金 返现, charge? 扣款 扣费 代扣,
        recharge? top_up? topup? 充值 儲值, withdraw 提现 提現 赎回, deposit?, payout? 发薪 发工资 发放工资, purchase?,
        buy 购买, sell, settle 结算? 分账 调账 冲正, disburse 放款 打款, reimburse, remit 汇款 转账 划转 划拨 轉帳 轉賬,
        donate 捐款, debit?, deduct, chargeback?, cash_out cashout? 提款 取款,
        liquidate, clawback, garnish, lend, invest 申购""",
}
_KINDS: dict[Kind, str] = {
    "get": "get describe view inspect head",
    "list": "list enumerate browse",
    "search": "search find query lookup filter",
    "create": "create add insert register",
    "update": "update modify edit change replace set save upsert",
    "delete": "delete remove",
}
_PARTICIPLES = {"paid": "pay", "sent": "send", "sold": "sell", "frozen": "freeze"}
_NO_PREFIX = ("read", "read_by_get", "sign_in")
_VERB_ENDINGS = ("ify", "lize", "nize", "rize", "mize", "tize")
_SHORTEST_BY_ENDING = 7


class Verb(Struct, frozen=True, dict=True):
    name: str
    """The plain English form, as a tool id spells it: `get` for `retrieve` and for 获取."""
    category: Category
    kind: Kind = "other"
    also_noun: bool = False
    """This spelling is as often a noun, like `refund`."""

    @cached_property
    def reads(self) -> bool:
        return self.category in ("read", "read_by_get")

    @property
    def gravity(self) -> int:
        return CATEGORIES.index(self.category)


class VerbTable:
    def __init__(self, verbs: Mapping[str, Verb]) -> None:
        self.by_spelling = verbs
        self._third_person = {with_s(word): verb for word, verb in verbs.items() if word.isascii()}

    def get(self, word: str) -> Verb | None:
        """The verb that a lower-case word spells in its plain form. `unassign` and `resubmit` need no row."""
        if verb := self.by_spelling.get(word):
            return verb
        base = self.by_spelling.get(word[2:]) if word.startswith(("un", "re")) and word.isascii() else None
        if base and base.category not in _NO_PREFIX:
            undoes = word[0] == "u" and base.gravity < CATEGORIES.index("unlink")
            category = "unlink" if undoes else base.category
            return Verb(word, category, also_noun=base.also_noun and word[0] == "r")
        if len(word) >= _SHORTEST_BY_ENDING and word.endswith(_VERB_ENDINGS):
            return Verb(word, "change", also_noun=True)  # also `spotify`
        return None

    def inflected(self, word: str) -> Verb | None:
        """The verb that a sentence opens with: `create` for "creates" too."""
        return self.get(word) or self._third_person.get(word)

    def of_participle(self, word: str) -> Verb | None:
        """`delete` for "deleted", and `cancel` for "cancelled"."""
        stems = (word[:-1], word[:-2], word[:-3]) if word.endswith("ed") else (_PARTICIPLES.get(word, ""),)
        return next(filter(None, map(self.by_spelling.get, stems)), None)

    def spellings(self, kind: Kind) -> list[str]:
        """Every English and Chinese word for one of the basic operations."""
        return [word for word, verb in self.by_spelling.items() if verb.kind == kind]


def _rows() -> Iterator[tuple[Category, list[str]]]:
    return ((category, row.split()) for category, rows in _TABLE.items() for row in rows.split(","))


def _verbs() -> Iterator[tuple[str, Verb]]:
    kinds = {name: kind for kind, names in _KINDS.items() for name in names.split()}
    for category, spellings in _rows():
        name = spellings[0].rstrip("?")
        for word in spellings:
            yield word.rstrip("?"), Verb(name, category, kinds.get(name, "other"), word.endswith("?"))


VERBS = VerbTable(dict(_verbs()))
"""The bundled verbs. Drafting adds a workspace's own: see `codegen.analysis.lexicon`."""
