# The words behind drafted risk. A workspace adds its own in words/risk.yaml; docs/risk.md shows how.
# Write verbs in their plain form and nouns in the singular. An entry may have two words.

rules: []

# What an operation does. A verb in two of these lists takes the later, riskier one.
read: [
  get, list, search, find, query, fetch, retrieve, read, describe, show, view, lookup, look up, count, browse,
  download, inspect, check, validate, calculate, calc, compute, estimate, preview, compare, evaluate, analyze,
  analyse, detect, classify, recognize, recognise, extract, parse, translate, convert, geocode, geolocate,
  predict, infer, identify, suggest, autocomplete, recommend, filter, return, obtain, display, explain,
  summarize, summarise, tokenize, lemmatize, decode, encode, lint, diff, peek, enumerate, exist, determine,
  dry run, contain, is, has, inquire, enquire, qry, can, select by, select list, select page,
  查询, 查看, 查找, 查, 获取, 获得, 取得, 读取, 搜索, 检索, 显示, 列出, 浏览, 预览, 下载, 导出, 统计, 计算,
  试算, 校验, 检查, 检测, 判断, 是否, 能否, 可否, 分析, 筛选, 识别, 翻译, 加载, 拉取, 查詢, 獲取, 搜尋]
# Reads by GET, but by POST they store or start something.
read_by_get: [export, watch, poll, stream, resolve, ping, load, select, scan, render, print, head]
create: [
  create, add, insert, new, register, signup, sign up, upload, import, clone, copy, duplicate, fork,
  provision, allocate, book, reserve, place, append, issue, enroll, define, make,
  创建, 新建, 新增, 添加, 增加, 插入, 注册, 上传, 导入, 复制, 录入, 登记, 下单, 预约, 预订, 申请, 发起, 领取]
# Make something new from their object, and leave the object as it is.
produce: [generate, build, backup, back up, compress, decompress, 生成, 备份, 压缩, 解压]
change: [
  update, edit, modify, change, set, save, patch, put, replace, upsert, write, store, rename, move, paste,
  enable, disable, activate, reactivate, toggle, switch, start, stop, pause, resume, open, close, reopen,
  lock, unlock, archive, unarchive, undelete, restore, recover, refresh, reload, sync, synchronize, submit,
  confirm, accept, decline, reject, approve, acknowledge, complete, finish, mark, flag, assign, reassign,
  attach, associate, link, bind, connect, join, tag, label, pin, star, like, follow, mute, hide, unhide,
  block, subscribe, schedule, reschedule, retry, rerun, trigger, launch, initiate, initialize, init, apply,
  configure, install, upgrade, downgrade, migrate, renew, extend, increase, decrease, increment, decrement,
  adjust, resize, scale, reorder, sort, vote, rate, claim, record, transfer, capture, reverse, regenerate,
  push, promote, demote, override, reindex, recalculate, logout, log out, logoff, sign out, check in,
  check out, mod, upd, commit, swap, set up, begin, enqueue, exchange, prepare, pop, dequeue, consume, cast,
  修改, 更新, 编辑, 保存, 设置, 设为, 变更, 更改, 调整, 配置, 写入, 重命名, 移动, 粘贴, 启用, 禁用, 停用,
  激活, 切换, 启动, 停止, 暂停, 开启, 打开, 关闭, 锁定, 解锁, 归档, 恢复, 刷新, 同步, 提交, 确认, 接受, 拒绝,
  驳回, 审核, 审批, 完成, 标记, 分配, 指派, 关联, 绑定, 加入, 收藏, 关注, 点赞, 订阅, 置顶, 排序, 上移, 下移,
  上升, 下降, 触发, 重试, 安装, 升级, 初始化, 处理, 释放, 转移, 入库, 出库, 签收, 签到, 打卡, 退出, 登出,
  已读, 盘点, 注销登录, 解冻]
# Take away a link or a mark, which can be put back.
unlink: [
  unlink, detach, disassociate, dissociate, unassign, unbind, disconnect, leave, untag, unlabel, unpin,
  unstar, unlike, unfollow, unmute, unwatch, unsubscribe, unbookmark, unfavorite, unset, unschedule, unban,
  unblock,
  解绑, 解除, 移出, 取消绑定, 取消关联, 取消收藏, 取消关注, 取消点赞, 取消订阅, 取消置顶]
# Cannot be taken back, or cut people off until someone notices.
irreversible: [
  cancel, abort, terminate, kill, void, reset, invalidate, expire, revoke, merge, overwrite, rollback,
  roll back, revert, reinstall, rebuild, reimage, uninstall, reboot, restart, shutdown, shut down, power off,
  failover, finalize, deploy, redeploy, exec, deactivate, suspend, ban, kick, evict, redact, anonymize, ship,
  fulfill, hangup, hang up,
  取消, 撤销, 撤回, 作废, 终止, 吊销, 合并, 覆盖, 回滚, 还原, 重置, 重装, 卸载, 重启, 关机, 部署, 冻结, 封禁,
  拉黑, 踢出, 强退, 发货, 核销, 过账, 开票, 红冲]
outward: [
  send, resend, publish, unpublish, republish, notify, broadcast, announce, invite, reinvite, share, reply,
  forward, remind, email, mail, sms, fax, tweet, retweet, repost, dial, comment, forgot,
  发送, 重发, 群发, 推送, 发布, 发表, 通知, 邀请, 分享, 共享, 回复, 转发, 提醒, 评论, 呼叫, 上架, 下架,
  发短信, 发邮件, 忘记, 找回, 發送, 發布]
# Hand out a token or a key, whatever their object.
sign_in: [login, log in, logon, signin, sign in, authenticate, decrypt, rotate, impersonate, 登录, 登陆, 解密]
delete: [
  delete, del, remove, destroy, erase, drop, discard, trash, deregister, unregister, expunge, shred,
  删除, 删, 移除, 销毁, 注销, 销户, 解散, 刪除, 註銷]
wipe: [purge, wipe, truncate, clear, flush, empty, prune, clean up, factory reset, 清空, 清除, 清理, 恢复出厂]
grant: [grant, authorize, deauthorize, assume, 授权, 赋权, 提权]
pay: [
  pay, repay, prepay, refund, charge, recharge, top up, withdraw, deposit, payout, purchase, buy, sell,
  settle, disburse, reimburse, remit, donate, debit,
  支付, 付款, 退款, 退费, 扣款, 扣费, 充值, 提现, 转账, 汇款, 打款, 收款, 还款, 放款, 缴费, 结算, 购买, 代付,
  代扣, 划转, 分账, 调账, 冲正, 打赏, 返现, 发薪, 发工资, 发放工资, 轉帳, 轉賬, 提現, 儲值]

# Verbs that say nothing alone: "run a search" reads, "run a job" writes.
light: [run, perform, execute, do, request, process, invoke, post, 执行, 进行]
# Verbs that are nouns just as often, so that `GET /refund/{id}` is no refund.
also_nouns: [
  read, list, query, view, count, check, estimate, preview, filter, return, display, diff, download, is, has,
  can, contain, compute, export, watch, poll, stream, ping, load, select, scan, print, head, new, register,
  signup, sign up, upload, import, clone, copy, duplicate, fork, book, reserve, place, issue, make, build,
  backup, change, patch, store, move, paste, switch, start, stop, open, close, lock, archive, sync, complete,
  finish, mark, flag, link, connect, join, tag, label, pin, star, like, follow, mute, block, schedule,
  trigger, launch, install, upgrade, scale, sort, vote, rate, claim, record, transfer, capture, override,
  check in, check out, mod, leave, merge, failover, deploy, ban, ship, broadcast, invite, share, reply,
  forward, email, mail, sms, fax, tweet, retweet, repost, comment, login, log in, logon, signin, sign in,
  drop, trash, empty, clean up, grant, pay, refund, charge, recharge, top up, deposit, payout, purchase, buy,
  sell, debit, run, request, process, post, do, init, push, reverse, pop, commit, swap, set up, begin,
  exchange,
  申请, 预约, 配置, 设置, 关联, 绑定, 收藏, 关注, 订阅, 排序, 通知, 提醒, 评论, 回复, 登录, 登陆, 授权, 支付,
  付款, 收款, 结算, 审批, 审核, 处理]
# Verbs that stay verbs before any noun: `deleteHistory` deletes, while `cancelHistory` is a history.
always_verbs: [
  create, add, insert, update, edit, modify, set, save, delete, del, remove, clear, purge, reset, generate,
  创建, 新建, 新增, 添加, 修改, 更新, 编辑, 保存, 删除, 移除, 清空, 清除, 清理, 重置, 生成, 刪除]
# Verbs only at the start of a name: `setName`, but `daemonSet`.
first_only: [set, read, is, has, can, resume, issue, head, new, do, mod]
# Reads that store their result when posted to one resource: `POST /leads/{id}/convert`.
in_place: [
  read, view, check, convert, extract, translate, analyze, analyse, evaluate, identify, classify, fetch]
# Last words that name something to look at.
views: [
  list, detail, info, information, status, history, log, record, reason, option, type, policy, rule, result,
  summary, report, count, statistic, stat, page, index, tree, overview, progress, preview, eligibility, fee,
  date, time, url, metadata, health, version, home, dashboard, profile, avatar, json, xml, csv, html, excel,
  pdf,
  列表, 详情, 明细, 信息, 状态, 历史, 日志, 记录, 原因, 选项, 类型, 结果, 报表, 汇总, 数量, 分页, 首页, 页面,
  主页, 视图, 树, 进度, 概览, 下拉, 资料]
# Views that read even by POST.
listings: [
  detail, statistic, overview, detection, validation, calculation, extraction, recognition, classification,
  列表, 详情, 明细, 分页, 汇总, 概览, 下拉, 报表]
# Two of these among its fields make a POST with no verb a search.
paging: [page, page no, page num, page number, page index, page size, per page, current page, limit, offset]

# What an operation acts on.
money: [
  payment, refund, payout, charge, withdrawal, deposit, fund, disbursement, remittance, reimbursement,
  donation, top up, wire transfer, bank transfer, money transfer, direct debit, payment intent,
  standing order, trade, money, reversal, balance, payroll,
  款项, 余额, 资金, 红包, 押金, 保证金]
# Money only beside an amount, or a word of `money_signs`.
maybe_money: [transfer, transaction, capture, credit, check out, redeem, reverse, void, send, 交易, 转移]
money_signs: [
  account, cart, basket, amount, currency, money, fund, payment, credit, balance, bank, wallet, wire, ach,
  sepa, coin,
  金额, 余额]
# A write to one of these, or to anything directly under it, changes access.
rights: [permission, role, acl, privilege, permission scheme, permission set, 权限, 角色]
access: [
  entitlement, grant, membership, member, collaborator, admin, administrator, owner, ownership, access,
  access right, access control, access level, access policy, iam policy, role binding, role assignment,
  role mapping, role policy, user policy, group policy, resource policy, bucket policy, teammate,
  成员, 管理员, 所有者, 授权]
people: [user, person, people, 用户, 人员, 员工]
# Putting people into one of these, or taking them out, changes what they can reach.
teams: [
  team, group, organization, organisation, org, workspace, tenant, project, repository, repo, role, folder,
  用户组, 团队, 组织, 项目, 租户]
# Being in one of these grants nothing, and what is taken out still exists.
collections: [
  list, playlist, collection, album, cart, basket, wishlist, watchlist, library, favorite, audience, segment,
  group, pool,
  购物车, 收藏夹, 剪切板, 剪贴板, 分组]
# Removing one of these loses nothing.
marks: [
  like, favorite, favourite, bookmark, star, follow, following, reaction, vote, cache,
  缓存, 剪切板, 剪贴板]
accounts: [
  user, account, subaccount, organization, organisation, org, tenant,
  用户, 账户, 账号, 帐号, 帐户, 租户]
messages: [
  message, sms, mms, email, mail, fax, call, tweet, comment, reply, invitation, invite, notification,
  announcement, broadcast,
  短信, 邮件, 消息, 公告]
secrets: [
  secret, token, password, passwd, pwd, passphrase, credential, key, api key, access token, secret value,
  connection string, kubeconfig, recovery code, backup code, jwt, otp, card number,
  密码, 口令, 密钥, 秘钥, 私钥, 令牌, 凭据, 短信验证码, 邮箱验证码]
# No secret to read, but whoever adds one gets in.
public_keys: [public key, ssh key, gpg key, deploy key, host key, 公钥]
# Running one of these can do anything.
code: [command, script, sql, statement, shell, graphql, 命令, 脚本]
# Restoring one of these overwrites what came after.
backups: [backup, snapshot, database, 备份, 快照, 数据库]
# Names whose last word would mislead.
harmless: [
  bank account, ledger account, service charge, list member, pool member, device role, contact role,
  page token, change token, device token, push token, sync token, tag key, routing key, object key,
  partition key, primary key, sort key, cache key, project key, issue key, translation key, idempotency key,
  metadata key, property key, foreign key, purchase order, purchase invoice, credit note, debit note,
  credit memo, debit memo, credit card, debit card, charge point, service call, api call, function call,
  commit message, error message, draft message,
  银行账户]
many: [all, bulk, batch, multiple, many, several, every, mass, 批量, 全部, 所有, 选中, 全表, 多个]
