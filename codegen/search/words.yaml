# The words that search knows. To add your own, put the same keys in <workspace>/words/search.yaml.
# Each entry is words with commas between them. English words match in any inflection.

# Say nothing about which tool is needed.
ignored:
  - a, an, the, this, that, these, those, it, its, they, them, their, he, she, his, her, him, you, your, s, t
  - is, are, was, were, be, been, being, am, do, does, did, has, have, had, can, could, will, would, should, may
  - of, in, on, at, to, for, from, by, with, about, as, into, onto, than, and, or, but, if, so, then, also, not, no
  - what, which, how, there, here, some, any, all, every, each, few, many, much, more, other, another, same, both
  - please, want, need, just, very, one, two, three, first, second, third, me, us, i, we, something, right
  - give, tell, let, know, help, api, v1, v2, v3, given, specific, specified, via, using, called, named, titled
  - 请, 帮我, 帮忙, 给我, 一下, 我想, 我要, 想要, 一个, 这个, 那个, 这些, 哪些, 什么, 怎么, 如何, 多少, 所有, 是否, 的, 了, 吗, 呢, 吧, 把, 是

# Start a request without naming an action. Further on in a sentence they are ordinary words.
asking: ["show, get, fetch, retrieve, return, display, see, view, look, find, check"]

# May stand before a command.
leading: ["please, can, could, would, you, i, we, want, need, to, help, me, just, now, first, let, s, d"]

# What a name of two words, such as Ada Lovelace, is likely to be.
people: ["person, user, member, customer, employee, author, artist, contact"]

# Start a new step of a request.
joining: ["and, then, but, so, after, before, also, if", "然后, 并且, 之后, 接着, 同时, 并, 再"]

# The request is about the caller's own things, or the tool is.
mine: ["my, mine, our, myself, i", "current user, authenticated user, logged in", "我的, 我们的, 当前用户, 本人"]

# In a tool's name: it turns a name into an id, as the verbs for searching do.
finding: ["typeahead, autocomplete"]

# In a tool's name, but seldom in a request for it, like the verbs for the basic operations.
plain: ["detail, single, id", "查询, 列表"]

# Parameters that take the text to look for.
text_parameters: ["q, query, search, keyword, keywords, term, search_term, search_text, search_query, kw"]
name_parameters: ["name, title, username, email, display_name, full_name"]

# What a request calls each kind of write, beside the verbs that drafting knows (codegen/text/verbs.py).
actions:
  create: ["make, new, append, put, post, open, submit, place, save, book, upload, write, leave", "加入, 提交, 保存, 下单"]
  update:
    - rename, adjust, correct, fix, switch, turn, make, mark, move, close, increase, decrease, raise, lower, enable
    - disable, reschedule, 调整, 改名, 改成, 改为, 改
  delete: ["clear, drop, discard, purge, cancel, undo, get rid, take off, take out, off", "删掉, 清空, 清除, 去掉, 作废"]

# Words that can stand for each other. The spellings of one verb in that table do so already.
same:
  # Doing
  - get, read, view, 查询, 查
  - create, new
  - list, 列表, 查询, 清单
  - search, find, look up, lookup, 查找, 查询, 搜, 找
  - add, append, insert, 加入, 新增
  - update, edit, modify, change
  - delete, remove, 删掉
  - cancel, abort, void, call off, 作废
  - start, begin, resume, launch
  - stop, halt, pause
  - enable, activate, turn on
  - disable, deactivate, suspend, turn off
  - approve, accept, confirm, 审批, 审核, 同意
  - reject, deny, decline, refuse
  - send, notify
  - copy, duplicate, clone
  - download, export
  - upload, import
  - follow, subscribe
  - unfollow, unsubscribe, 退订
  - logout, 注销
  - retry, rerun, re run
  - restore, recover, 还原
  - merge, combine
  - move, transfer, 转账
  - assign, assignee, allocate
  - pay, payment, charge
  - refund, money back, reimburse, 退钱, 报销
  - book, reserve, reservation, booking, appointment
  - complete, done, finish
  - reply, answer, respond
  - play, playback, player, 播放
  # Describing
  - latest, newest, recent, last, 最新, 最近
  - current, currently, now, 当前, 现在, 正在
  - upcoming, coming soon, anticipated, 即将
  - popular, hot, trending, 热门, 流行
  - top, best, highest, 最佳, 最高, 排行
  - similar, related, alike, 相似, 类似, 相关
  - recommend, recommendation, suggest, suggestion, 推荐
  - favorite, favourite, bookmark, 收藏, 喜欢
  - detail, information, info, profile, 详情, 信息, 资料, 明细
  - statistics, stats, metric, analytics, 统计
  - status, state, 状态
  - history, log, 历史, 记录, 日志
  - count, number, total, how many, 数量, 总数
  - category, genre, kind, 分类, 类别, 类型
  - tag, label, keyword, 标签, 关键词
  - rating, score, vote, 评分
  - review, comment, feedback, opinion, 评论, 评价
  - setting, preference, configuration, config, 配置, 参数
  - duration, runtime, length, how long, 时长
  - country, region, nation, 国家, 地区
  - address, location, 地址, 位置
  - language, 语言
  # People
  - person, people, 人员, 人物
  - user, member, account, 用户, 成员, 会员, 账号, 账户
  - customer, client, buyer, 客户, 顾客
  - supplier, vendor, 供应商
  - employee, staff, worker, 员工
  - company, organization, organisation, org, studio, firm, 公司, 组织, 企业
  - team, group, department, 团队, 部门, 群组
  - role, 角色
  - permission, privilege, access, 权限
  - password, 密码
  - student, pupil, 学生
  - salary, wage, payroll, 工资, 薪资
  - vacation, holiday, time off, 请假, 休假
  # Trade
  - order, purchase, 订单, 采购
  - product, goods, merchandise, 商品, 产品
  - invoice, bill, 发票, 账单
  - price, cost, fee, how much, 价格, 费用, 多少钱
  - stock, inventory, 库存
  - shipment, delivery, shipping, ship, parcel, 物流, 发货, 配送, 快递
  - discount, coupon, promotion, voucher, 优惠券, 折扣
  - cart, basket, 购物车
  - store, shop, 门店, 店铺
  - warehouse, depot, 仓库
  - balance, 余额
  - contract, agreement, 合同
  # Work
  - task, todo, job, 任务
  - issue, ticket, bug, 工单, 问题
  - project, 项目
  - repository, repo, 仓库
  - pull request, pr, merge request, 合并请求
  - webhook, hook, callback, 回调
  - message, mail, email, 消息, 邮件
  - notification, alert, 通知, 提醒
  - file, document, attachment, 文件, 文档, 附件
  - folder, directory, 文件夹, 目录
  - event, meeting, 会议, 活动
  - calendar, schedule, 日程, 日历
  - report, 报表, 报告
  - device, machine, 设备
  - application, app, 应用
  - menu, 菜单
  - branch, 分支
  # Media
  - image, picture, photo, photograph, pic, 图片, 照片
  - video, clip, 视频
  - movie, film, 电影, 影片
  - tv, television, series, show, 电视剧, 剧集, 节目
  - song, track, music, 歌曲, 音乐, 歌
  - artist, singer, musician, band, 歌手, 艺人
  - album, 专辑, 相册
  - playlist, 歌单, 播放列表
  - actor, actress, cast, 演员, 主演
  - director, direct, 导演
  - author, writer, 作者
  - article, post, story, 文章
  - network, channel, 频道
  - subtitle, caption, 字幕

# The words on the left suggest those on the right, but not the other way round.
hints:
  who, 谁: person, user, credit, member, author
  when, 何时, 什么时候: date
  where, 哪里: place, location, address, country, headquarters
  born, birth, age, old, older, oldest, younger: birthday, birth, person
  actor, actress, cast, star, act, director, direct, crew, writer, wrote, producer, 演员, 主演, 导演: credit, cast, crew, person
  poster, cover, logo, thumbnail, avatar, icon, banner, artwork, look like, 海报, 封面, 头像: image, picture, photo
  trailer, 预告片: video
  produce, publish, manufacture: company, studio, publisher
  like, similar, 类似: similar, related, recommendation
  recommend, suggest, 推荐: similar, related
  come out, came out, premiere, debut, 上映, 发布: release, air
  say, think: comment, review
  favorite, favourite, 喜欢: top, saved, like
  library: saved, collection
  louder, quieter, mute, 音量: volume
  rename, 改名: name
  belong: member
