# The words that tool ids are made from. An entry may hold several words, separated by spaces.

# The bundled verbs are in codegen/text/verbs.py, and the bundled plurals in codegen/text/words.py.
# These seven keys add to them.
kinds: {}           # verbs for get, list, search, create, update or delete, such as {delete: [zap]}
reading: []         # other verbs that only look
verbs: []           # verbs that change something
verbs_or_nouns: []  # the same, but as often nouns
synonyms: {}        # spellings that become another verb, such as {qry: query}
invariable: []      # nouns that are the same in the singular and the plural
plurals: {}         # from a plural to its singular

# Verbs that can be the action of a DELETE.
undoing:
  - abort archive cancel close deactivate deauthorize decline disable dismiss invalidate kick kill logout reject release
  - refresh reset revoke stop terminate uninstall void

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
manners: [batch bulk mass force partial quick soft hard all many multi multiple several collection]

# They pick among a resource's records: `/movies/popular` is movie.list_popular.
adjectives:
  - active available current default hot inactive latest mine newest next pending popular previous private public
  - basic full open simple random recent similar top trending upcoming now today my own unread online first second third last final
  - hourly daily weekly monthly quarterly yearly

# What follows says which records, not which resource.
prepositions: [about by since for from to of in on with without as at into via if and or using por para pour]

# They say nothing in an id.
filler: [a an the s aggregated async namespaced one single specific existing new]
# They say nothing in the name of a group of operations.
group_filler: [api apis rest controller handler resource endpoint endpoints service viewset default]
# They name an area of a back end, so as a resource they are only a guess.
areas: [admin app auth base batch common core default graphql home main public rpc system backoffice console internal
  manage management open panel portal private sys web]
# At the start of a path they say nothing either.
path_filler: [api apis rest restful openapi webapi json]

# At the end of a name they say what shape the answer has.
list_shapes: [list page paged paging pagination pagelist paginated index]
record_shapes: [info information detail details data entity form]

# Alone they don't say whose they are, so the owner's name is put before them.
dependent:
  - action activity attribute avatar child code config configuration content count data detail entry field history id info
  - item key level line list log member metadata name note operation option parameter password profile property ref result
  - setting settings size state statistics stats status summary total tree type url usage value version
  - overview trend template report format

# What a record is looked up by.
keys: [id pk uuid guid name slug email code key number username date]

# The signed-in user.
selves: [me self myself whoami]

# Short words with no vowel that are not pinyin initials.
acronyms: [csv css dns html http jpg log pdf png pwd rss sms sql ssh ssl svg tls txt xls xlsx xml]

# Formats that a path may end in.
formats: [csv excel html jpeg jpg json pdf png svg xls xlsx xml yaml]

# Query keys whose value, written into a path, names the operation: `/api?method=order.get`.
operation_keys: [a action act do method service op operation cmd command function target]

# Capitals inside them don't start a new word.
one_word: [OAuth IPv GitHub GitLab GraphQL MySQL PostgreSQL NoSQL OpenAPI OpenID IoT QoS WiFi WebHook WeChat YouTube PayPal iOS]

# Real words, though they look like two: `userinfo` is split into user_info, but these are not.
compounds:
  - addon backend backlog blacklist blocklist callback catalog changelog checklist dashboard dataset datasource denylist
  - endpoint feedback filename filesystem frontend gateway heartbeat hostname keyword lifecycle metadata network
  - notebook offline payload runtime screenshot timeline timeout timesheet timestamp timezone webhook website workload

# Chinese words in operation ids, paths and summaries.
chinese:
  batch: [批量]
  captcha: [验证码]
  list: [列表 分页]
  detail: [详情]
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
