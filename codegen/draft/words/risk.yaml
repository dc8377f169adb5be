# The words behind drafted risk. A workspace adds its own in words/risk.yaml; docs/customize.md shows how.
# Write verbs in their plain form and nouns in the singular. An entry may have two words.

rules: []

# What an operation does. The bundled verbs are in codegen/text/verbs.py, and these keys add to them.
# A verb in two lists takes the later, riskier one.
read: []
read_by_get: []   # reads by GET, but by POST may store or start something
light: []         # says nothing alone, like "run"
create: []
produce: []       # makes something new from its object, like "generate"
change: []
unlink: []        # takes away a link or a mark, which can be put back
irreversible: []
outward: []       # reaches other people
sign_in: []       # hands out a token or a key
delete: []
wipe: []          # deletes everything of some sort
grant: []
pay: []
also_nouns: []    # verbs that are nouns just as often, so that `GET /refund/{id}` is no refund

# Verbs that stay verbs before any noun: `deleteHistory` deletes, while `cancelHistory` is a history.
always_verbs: [create, add, insert, update, edit, modify, save, delete, remove, clear, purge, reset, generate, get]
# Verbs only at the start of a name: `setName`, but `daemonSet`.
first_only: [set, read, is, has, can, resume, issue, head, new, do, end, use, index]
# Reads that store their result when posted to one resource: `POST /leads/{id}/convert`.
in_place: [
  read, view, check, convert, extract, translate, analyze, analyse, evaluate, identify, classify, fetch, calculate, parse,
  suggest]
# Last words that name something to look at.
views: [
  list, detail, info, information, status, history, log, record, reason, option, type, policy, rule, result,
  summary, report, count, statistic, statistics, stats, form, template, settings, page, index, tree, overview, progress, preview, eligibility, fee,
  date, time, url, metadata, method, config, impact, quote, health, version, home, dashboard, profile, avatar, json, xml, csv, html, excel,
  pdf,
  列表, 详情, 明细, 信息, 状态, 历史, 日志, 记录, 原因, 选项, 类型, 结果, 报表, 汇总, 数量, 分页, 首页, 页面,
  主页, 视图, 树, 进度, 概览, 下拉, 资料, 理由, 规则, 说明, 套餐, 排行]
# Views that read even by POST.
listings: [
  detail, statistic, statistics, stats, overview, page, info, tree, summary, index, paged, paging,
  datatable,
  enquiry, inquiry, calculator, availability,
  detection, validation, calculation, extraction, recognition, classification,
  列表, 详情, 明细, 分页, 汇总, 概览, 下拉, 报表, 排行, 排名, 趋势]
# Two of these among its fields make a POST with no verb a search.
paging: [page, page no, page num, page number, page index, page size, per page, current page, limit, offset]

# What an operation acts on.
money: [
  payment, refund, payout, charge, withdraw, withdrawal,
  deposit, disbursement, remittance, repayment, reimbursement,
  donation, top up, wire transfer, bank transfer, money transfer, direct debit, payment intent,
  standing order, escrow, trade, money, reversal, payroll,
  退款, 提现, 转账, 付款, 打款, 充值, 款项, 资金, 红包, 押金, 保证金, 收款单, 付款单, 回款, 小费]
# Money only beside an amount, or a word of `money_signs`.
maybe_money: [transfer, transaction, capture, credit, check out, redeem, reverse, void, send, sale, bet, bid, tip, fund, adjustment,
  交易, 转移]
money_signs: [
  account, cart, basket, amount, currency, money, fund, payment, credit, balance, bank, wallet, wire, ach,
  sepa, coin, ledger,
  金额, 余额]
payment_providers: [alipay, wxpay, wechatpay, paypal, stripe, paystack, razorpay, flutterwave, mpesa, vnpay, adyen, mollie]
# Withdrawing one of these moves no money.
withdrawable: [application, consent, candidate, offer, approval, submission, proposal, task, leave, contract]
# These move no money, whatever they act on.
moneyless_verbs: [
  update, edit, modify, email, notify, remind, export, print, block, ignore, reopen, recalculate, lock, archive]
# A write to one of these, or to anything directly under it, changes access.
rights: [
  permission, perm, authority, role, acl, privilege,
  permission scheme, permission set, user right, user auth, user group, casbin, casbin rule, 权限, 角色, 用户组]
access: [
  entitlement, grant, membership, member, collaborator, admin, administrator, superuser, delegation, owner, ownership, access,
  access right, access control, access level, access policy, iam policy, role binding, role assignment,
  role mapping, role policy, user policy, group policy, resource policy, bucket policy, teammate, sharing,
  moderator, sudoer,
  成员, 管理员, 所有者, 拥有者, 授权]
people: [user, person, people, 用户, 人员, 员工]
# Putting people into one of these, or taking them out, changes what they can reach.
teams: [
  team, group, organization, organisation, org, workspace, namespace, tenant, project, repository, repo, role, folder,
  company, department,
  用户组, 团队, 组织, 部门, 项目, 租户]
# Being in one of these grants nothing, and what is taken out still exists.
collections: [
  list, playlist, collection, album, cart, basket, wishlist, watchlist, library, favorite, audience, segment,
  group, pool,
  购物车, 收藏夹, 剪切板, 剪贴板, 分组]
# Each user has one of these, and a write to it adds or removes an item.
carts: [cart, basket, wishlist]
# Removing one of these loses nothing.
marks: [
  like, favorite, favourite, bookmark, star, follow, following, followed tag, reaction, vote, cache, label, tag, assignee, watcher,
  subscriber, pin, lock, schedule,
  缓存, 剪切板, 剪贴板]
accounts: [
  user, account, subaccount, organization, organisation, org, tenant,
  用户, 账户, 账号, 帐号, 帐户, 租户]
messages: [
  message, sms, mms, email, mail, fax, call, tweet, comment, reply, invitation, invite, notification,
  announcement, broadcast,
  短信, 邮件, 消息, 公告]
secrets: [
  secret, token, password, credentials, totp,
  passwd, pwd, passphrase, passcode, passkey, key pair, credential, key, api key, access token, secret value,
  connection string, license key, api client, env var, environment variable,
  share link, invite link, magic link, login link, kubeconfig, recovery code, backup code, jwt, otp, card number,
  invitation link, invitation code, invite code, authorization code, activation code, access code,
  activation link, shared link, secure link, public link, recovery link, signed url, door code, lock code, sts,
  密码, 口令, 密钥, 秘钥, 私钥, 令牌, 凭据, 临时凭证, 环境变量, 邀请码, 激活码, 授权码, 密碼,
  兑换码, 礼包码, 卡密, 分享链接, 上传凭证, 播放凭证]
# No secret to read, but whoever adds one gets in.
public_keys: [public key, pubkey, ssh key, gpg key, deploy key, host key, 公钥]
# Running one of these can do anything.
code: [command, script, sql, statement, shell, graphql, 命令, 脚本]
# Running one of these does whatever it was set up to do.
jobs: [job, task, cron, pipeline, workflow, dag, playbook, 任务]
# Restoring one of these overwrites what came after.
backups: [backup, snapshot, database, db, 备份, 快照, 数据库]
# Claiming or using one of these spends it.
vouchers: [reward, coupon, voucher, prize, gift card, point, 优惠券, 奖品, 积分]
# Names whose last word would mislead.
harmless: [
  bank account, ledger account, service charge, list member, pool member, device role, contact role, job role, contact person,
  permission slip, cash register, publishable key, sale price,
  page token, change token, device token, push token, fcm token, apns token, firebase token, captcha token, recaptcha token,
  csrf token, xsrf token, client token, card token, payment token, file token, upload token, sync token, tag key, routing key, object key,
  partition key, primary key, sort key, cache key, config key, dict key,
  project key, issue key, translation key, idempotency key,
  metadata key, property key, foreign key, purchase order, purchase invoice, organization unit, credit note, debit note,
  credit memo, debit memo, credit card, debit card, charge point, service call, api call, function call,
  feature toggle, secret manager, question bank, item bank, add on, commit message, error message, draft message,
  银行账户]
many: [all, bulk, batch, multi, multiple, many, several, every, mass, 批量, 全部, 所有, 选中, 全表, 多个, 多条]
# Switching one of these off, or changing it, weakens what keeps others out.
protections: [
  auth, authentication, 2fa, mfa, two factor, whitelist, white list, allowlist, allow list, firewall, firewall rule,
  security group, security rule, identity provider,
  认证, 两步验证, 白名单, 防火墙, 安全组]
# Changing the number in one of these changes what someone can spend.
balances: [balance, credit limit, 余额, 额度]
# Besides `people`, the records that can hold a role or a password.
persons: [
  account, invitation, invite, profile, userinfo, employee, staff, session, operator, 账户, 账号]
# Signing, issuing or posting one of these binds the company.
documents: [
  contract, agreement, envelope, journal, journal entry, tax return, filing, prescription, insurance policy, nda, waiver,
  合同, 协议, 处方, 保单]
# Deleting what is in one of these, or in one of `teams`, is a bulk deletion.
containers: [inbox, mailbox, queue, bucket, table, index, dataset, database, collection, channel, account, sensor]
servers: [
  server, cluster, vm, virtual machine, container, pod, deployment,
  服务器, 集群, 容器]
devices: [
  device, door, gate, barrier, valve, pump, breaker, locker, vehicle, charger, actuator, plc,
  设备, 门禁, 门锁, 道闸, 阀门, 继电器]
# A write to one of these can be put back, but what happens meanwhile can't, so it waits for a person.
sensitive: [
  webhook, hook, cron, cronjob, dns, domain, feature flag, release, salary, wage, blacklist, blocklist, consent,
  medication, diagnosis, certificate, migration, plugin, firmware,
  工资, 薪资, 黑名单, 医嘱, 定时任务, 插件]
# With `create` and `update`, the verbs that are known to do no lasting harm. Any other write waits for a person.
reversible_verbs: [
  upload, clone, copy, duplicate, fork, append, define, make, put, write, rename, move, paste, enable, disable, activate,
  deactivate,  toggle, switch, start, begin, stop, pause, resume, open, reopen, close, lock, unlock, archive, undelete, restore, recover,
  refresh, reload, acknowledge, dismiss, ignore, skip, mark, mark read, flag, assign, reassign, attach, associate, link,
  tag, label, pin, star, like, favorite, follow, watch, mute, hide, subscribe, reorder, sort, vote, rate, record, index,
  reindex, recalculate, logout, checkin, track, play, seek, choose, answer, hold, configure, increment, decrement]

# Arguments that can make a call graver than its name says.
amount_arguments: [amount, amt, currency, money, fund, credit, wallet, coin, 金额]
# Beside an amount, these show that it is paid.
payment_arguments: [
  payment method, payment mode, payment type, pay method, pay mode, pay type, pay way, pay channel, bank account, iban,
  amount paid, paid amount, amount received, paid on, received on, transaction no, trade no]
action_arguments: [
  action, act, op, operate, operation, method, cmd, command, do, verb, action type, operation type,
  op code, op type, opt type, oper type, operate type]
sql_arguments: [sql, sql text, sql query, sql statement, raw sql]
command_arguments: [command, cmd, script, shell, statement]
# Some APIs take one of these in every body, so it shows no secret being stored.
sign_in_arguments: [secret, api key, app secret, token, access token, auth token, session token, user token]
role_arguments: [role, role id, role name, role code, role key, perm, permission, permission id, authority, access level,
  permission level, permission set, role group]
member_arguments: [member, member id, user, user id, assign user, assigned user]   # in the plural, on a team
grant_arguments: [role ids, menu ids, can edit, can change, can write, can delete, can manage, can approve]
delete_arguments: [delete, destroy, purge, erase, wipe]   # as the first word of a flag
notice_arguments: [confirmation, receipt, reminder, letter, welcome]   # after `send`, like any of `messages`
admin_arguments: [admin, administrator, superuser, super admin, site admin, sys admin, org admin, staff]
