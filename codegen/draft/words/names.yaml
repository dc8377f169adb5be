# The words that tool ids are made from. An entry may hold several words, separated by spaces.

# Verbs by what they do to a resource. Tools of these kinds name each other under `do_not_use`.
kinds:
  get: [get describe view inspect head]
  list: [list enumerate browse]
  search: [search find query lookup filter]
  create: [create add insert register]
  update: [update modify edit change replace set save upsert]
  delete: [delete remove]

# Other verbs that only look, and so can be the verb of a GET.
reading:
  - check count download export validate verify preview calculate compute estimate compare discover suggest
  - autocomplete watch ping resolve convert translate render test stream poll detect analyze analyse evaluate
  - exists locate geolocate summarize geocode parse predict recommend simulate

# Verbs that are rarely nouns. With un-, de-, re- or dis- before it, a verb is still a verb.
verbs:
  - abort accept acknowledge activate adjust allocate allow append apply approve assign associate attach
  - authenticate authorize authorise ban begin bind buy cancel capture choose classify clean cleanup clear clone
  - close collect complete compress configure confirm connect consume continue copy decline decode decrypt deduct
  - defragment deliver demote deny deploy deprecate detach disable discard dismiss dispatch do drain drop duplicate
  - embed enable encode encrypt enqueue enroll enrol ensure erase escalate evict execute expire extend extract
  - finalize finalise finish flush follow forget freeze generate give hide ignore increase increment decrease
  - decrement ingest init initialize initialise initiate install introspect invalidate invoke join kick kill launch leave
  - logout signout make manage merge migrate move mute notify obtain open pause pay perform prepare promote
  - provision prune publish purge put reactivate reboot rebuild receive recognize reconcile recover redeem redeliver
  - refresh reject reload rename renew reopen reorder reserve reset resize restart restore resume retry revert revoke
  - rollback rotate seal sell send settle ship shutdown signin signup skip start stop submit subscribe suspend
  - swap sync synchronize terminate toggle truncate undo upgrade downgrade void wait wipe withdraw write

# Words that are as often nouns. They are verbs only where the operation acts.
verbs_or_nouns:
  - answer archive audit backup block book broadcast build call charge checkout claim commit compact deposit dispute
  - drop end exchange exec failover favorite flag fork forward grant handle hold import invite issue like link load lock
  - login mark mount order pin play post print process pull purchase push rate recharge record refund release repair
  - replay reply report request rerun return review run scan schedule seek select share sign snapshot sort split star
  - switch tag track transfer trigger upload use vote

# Verbs that can be the action of a DELETE.
undoing: [cancel clear close detach disable deactivate disconnect drop erase flush prune purge reset revoke stop terminate]

# Spellings that become another verb.
synonyms:
  read: get
  retrieve: get
  fetch: get
  show: get
  index: list
  page: list
  paginate: list
  new: create
  patch: update
  destroy: delete
  del: delete

# Verbs that a model mixes up when one resource has several of them.
confused:
  - start stop restart pause resume kill reboot shutdown terminate
  - enable disable activate deactivate suspend
  - cancel delete remove refund void close archive revoke purge prune
  - approve reject decline deny accept confirm
  - attach detach
  - open close reopen
  - import export
  - upload download
  - copy clone move duplicate
  - join leave invite kick
  - login logout
  - grant revoke
  - encrypt decrypt

# They go with the verb: `bulkDeleteContacts` is contact.bulk_delete.
manners: [batch bulk mass force partial soft hard all many multiple several collection aggregated async]

# They pick among a resource's records: `/movies/popular` is movie.list_popular.
adjectives:
  - active available current default hot inactive latest mine newest next pending popular previous private public
  - random recent similar top trending upcoming now today

# What follows says which records, not which resource.
prepositions: [about by for from to of in on with without as at into via if and or using]

# They say nothing in an id.
filler: [a an the s namespaced one single specific existing new]
# They say nothing in the name of a group of operations.
group_filler: [api apis rest controller handler]
# At the start of a path they say nothing either.
path_filler: [api apis rest restful openapi webapi json]

# At the end of a name they say what shape the answer has.
list_shapes: [list page paged paging pagelist]
record_shapes: [info information detail details data entity model form]

# Alone they don't say whose they are, so the owner's name is put before them.
dependent:
  - action activity attribute avatar child code config configuration content count data detail entry field history id info
  - item key level line list log member metadata name note operation option parameter password profile property ref result
  - setting settings size state statistics stats status summary total tree type url usage value version

# What a record is looked up by.
keys: [id uuid guid name slug email code key number username]

# The signed-in user.
selves: [me self myself whoami]

# Short words with no vowel that are not pinyin initials.
acronyms: [csv css dns html http jpg log pdf png pwd rss sms sql ssh ssl svg tls txt xls xlsx xml]

# Query keys whose value, written into a path, names the operation: `/api?method=order.get`.
operation_keys: [action act method service op operation cmd command function target]

# The same in the singular and the plural.
invariable:
  - alias analytics atlas aws bias canvas cors credentials dns ecs gas gps https ios kms kubernetes lens macos
  - news nfs os postgres preferences qos redis sales series settings sms species statistics stats sys tls vps windows

plurals:
  aliases: alias
  analyses: analysis
  buses: bus
  caches: cache
  children: child
  cookies: cookie
  criteria: criterion
  indices: index
  leaves: leave
  movies: movie
  people: person
  quizzes: quiz
  shelves: shelf
  statuses: status
  skus: sku
  menus: menu
  cpus: cpu
  gpus: gpu
  apis: api
  uris: uri
  emojis: emoji
  wikis: wiki
  kpis: kpi
  campuses: campus
  bonuses: bonus

# Capitals inside them don't start a new word.
one_word: [OAuth IPv GitHub GitLab GraphQL MySQL PostgreSQL NoSQL OpenAPI OpenID IoT QoS WiFi WebHook WeChat YouTube PayPal iOS]

# Chinese words in operation ids, paths and summaries.
chinese:
  get: [获取 查看 详情 读取 取得 获得 得到]
  list: [列表 分页 列出]
  query: [查询 查找]
  search: [搜索 检索]
  create: [创建 新增 新建 添加 增加]
  update: [修改 更新 编辑 变更]
  save: [保存]
  set: [设置]
  delete: [删除 移除]
  batch: [批量]
  cancel: [取消 撤销]
  clear: [清空 清除]
  submit: [提交]
  review: [审核 审批]
  confirm: [确认]
  reject: [驳回 拒绝]
  enable: [启用]
  disable: [禁用 停用]
  import: [导入]
  export: [导出]
  upload: [上传]
  download: [下载]
  send: [发送]
  share: [分享]
  generate: [生成]
  restore: [还原 恢复]
  backup: [备份]
  adjust: [调整]
  assign: [分配]
  execute: [执行]
  start: [启动]
  stop: [停止]
  publish: [发布]
  sync: [同步]
  reset: [重置]
  refresh: [刷新]
  copy: [复制]
  bind: [绑定]
  unbind: [解绑]
  lock: [锁定]
  unlock: [解锁]
  freeze: [冻结]
  unfreeze: [解冻]
  close: [关闭]
  login: [登录]
  logout: [登出 退出登录]
  register: [注册]
  verify: [校验 验证]
  count: [统计]
  pay: [支付 付款]
  refund: [退款]
  transfer: [转账 调拨]
  withdraw: [提现]
  recharge: [充值]
  ship: [发货]
  account: [账户 账号]
  address: [地址]
  article: [文章]
  bill: [账单]
  cart: [购物车]
  category: [分类]
  comment: [评论]
  config: [配置]
  contract: [合同]
  coupon: [优惠券]
  customer: [客户]
  department: [部门]
  device: [设备]
  dictionary: [字典]
  employee: [员工]
  file: [文件]
  image: [图片]
  invoice: [发票]
  log: [日志]
  member: [会员]
  menu: [菜单]
  message: [消息]
  notice: [通知 公告]
  order: [订单]
  password: [密码]
  permission: [权限]
  product: [商品 产品]
  project: [项目]
  report: [报表]
  role: [角色]
  shop: [店铺 门店]
  stock: [库存]
  supplier: [供应商]
  tag: [标签]
  task: [任务]
  user: [用户]
  warehouse: [仓库]
