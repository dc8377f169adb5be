# The rules that rate an operation. Each is listed under a level and a name, the gravest first. The name picks the
# reason and the side effect in templates/draft/risk.*.yaml. The level `ask` is medium, but waits for a person.
#
#   when    Signs that must all hold. The first one is the evidence that the reason quotes.
#   unless  Signs of which none may hold.
#   like    Operations that get this name through this rule alone, in the notation of tests/analysis/examples.py.
#   but     Operations that the rule leaves alone, at least one for each sign.
#
# A sign, such as `object`, is a method of `Signs` in signs.py. It holds if it has one of the words given, or with `any`
# if it has a word at all. `$money` is a list in words/risk.yaml, and `$pay` a category of text/verbs.py. Words are in
# the singular, and two are written as one: `cardnumber`. tests/risk/test_rules.py runs the examples, then drops each
# rule and each sign in turn, and expects a difference.

reads:
  high:
    outward:
      - when: {object: $messages, verb: test}
        like: GET /admin/testEmail
        but: GET /admin/testConnection | GET /admin/email
      - when: {object: captcha otp 验证码, mentions: sms mail email phone mobile 短信 邮箱 邮件 手机}
        unless: {verb: check validate verify}
        like: POST /getSmsCaptcha | GET /x "获取手机验证码"
        but: GET /captcha | GET /sms | POST /checkSmsCaptcha
      - when: {object: captcha otp 验证码, takes: email phone telephone mobile}
        unless: {verb: check validate verify}
        like: GET /x "获取验证码" takes:telephone
        but: GET /captcha takes:width | GET /users takes:phone | GET /checkCaptcha takes:phone
    irreversible:
      - when: {mentions_in_path: seed, mentions: data database db}
        like: GET /Seed/SeedData
        but: GET /seeds/{id} | GET /plants/data
    secret:
      - when: {mentions_in_path: auth oauth oauth2 sso oidc login, object: callback}
        like: GET /auth/google/callback
        but: GET /auth/providers | GET /jobs/callback
    reveals:
      - when: {parent: 2fa mfa totp twofactor, object: qrcode qr setup}
        like: GET /2fa/qrcode
        but: GET /2fa/status | GET /tickets/qrcode
      - when: {object: $secrets}
        unless: {verb: check validate verify count, result: names_only, path_end: public activity,
          mentions: keyword 关键字}
        like: GET /apikeys | GET /secrets returns:name,value | GET /credentials returns:name,key |
          GET /user/token user_token_retrieve returns:name
        but: GET /orders | GET /keys/public | POST /password/validate | GET /secrets returns:name,created_at |
          GET /movies/key "Search by keyword"
      # A keyword explains a path that ends in `key`, but no other secret.
      - when: {object: $secrets, mentions: keyword 关键字}
        unless: {path_end: key}
        like: GET /apikeys "Search API keys by keyword"
        but: GET /orders "Search by keyword" | GET /movies/key "Search by keyword" | GET /keys/public
      - when: {object: $backups heapdump dump, verb: download export}
        like: GET /backups/{id}/download
        but: GET /backups/{id} | GET /reports/{id}/download
      - when: {object: env heapdump reveal, parent: actuator debug vault}
        like: GET /actuator/env
        but: GET /actuator/health | GET /apps/env
      - when: {returned_secret: any}
        like: GET /users returns:[name,password]
        but: GET /users returns:[name,password=boolean] | GET /users returns:[name,password=a|b]

# Removals that destroy nothing. Any other has the sign `deletes`.
removals:
  medium:
    unlink:
      - when: {verb: $unlink logout}
        like: DELETE /alerts/{id}/unsubscribe
        but: DELETE /alerts/{id}/purge
      - when: {object: $marks impersonate impersonation}
        unless: {object: label tag lock schedule cache 缓存}
        like: DELETE /posts/{id}/like
        but: DELETE /posts/{id} | DELETE /labels/{id}
      - when: {object: cache 缓存}
        unless: {many: any}
        like: POST /cache/clear
        but: POST /log/clear | POST /cache/clearAll
      - when: {object: label tag lock schedule, address: part, method: DELETE}
        like: DELETE /issues/{id}/labels
        but: DELETE /labels | POST /teams/{id}/schedules/delete | DELETE /issues/{id}/notes
      - when: {object: label tag lock schedule, verb: remove clear, address: nested}
        like: DELETE /issues/{id}/labels/{name} "Remove a label"
        but: DELETE /repos/{id}/labels/{name} | POST /labels/remove | DELETE /issues/{id}/notes/{n} "Remove a note"
      - when: {verb: remove, removed_from: $collections}
        unless: {many: any}
        like: DELETE /tracks/{t} "Remove a track from a playlist" | POST /albums/{id}/photos/remove
        but: DELETE /playlists/{id}/tracks/{t} | POST /photos/remove | POST /albums/{id}/photos/removeAll
      - when: {parent: cart basket wishlist favorite, object: item product line goods sku}
        unless: {many: any}
        like: DELETE /cart/items/{id}
        but: DELETE /order/items/{id} | DELETE /cart.coupon.delete | DELETE /cart/items "Delete all items"

writes:
  critical:
    money:
      - when: {verb: $pay}
        unless: {verb: withdraw, mentions: battery 充电}
        like: POST /orders/{id}/reimburse
        but: POST /purchaseOrders | POST /batteries/{id}/charge | POST /applications/{id}/withdraw
      - when: {verb: withdraw}
        unless: {object: application consent candidate offer approval submission proposal task}
        like: POST /wallets/{id}/withdraw
        but: POST /wallets/{id}/rename | POST /applications/{id}/withdraw
      - when: {object: $money}
        unless: {verb: update edit modify $produce $delete $wipe email notify remind export print}
        like: POST /payments | POST /withdrawals/{id}/approve
        but: POST /orders | PUT /refunds/{id} | POST /refunds/{id}/email
      - when: {parent: pay payment payout refund withdraw withdrawal 支付 付款 转账 提现 退款 充值, object: run batch order 单 订单}
        unless: {verb: update edit modify close $produce $delete}
        like: POST /pay-runs/{id}/approve | POST /x "创建转账单"
        but: POST /test-runs/{id}/approve | POST /payment-terms | POST /pay/order/close
      - when: {verb: capture, object: invoice order authorization}
        like: POST /invoices/{id}/capture
        but: POST /screens/{id}/capture | POST /invoices/{id}/copy
      - when: {object: credit coin, verb: transfer move adjust increase decrease give}
        like: POST /credits/adjust
        but: PUT /credits/{id} | POST /stock/adjust
      - when: {verb: mark set, mentions: paid refunded settled}
        like: POST /invoices/{id}/markAsPaid
        but: POST /invoices/{id}/markAsSeen | POST /paid-leaves
      - when: {object: $balances, verb: update edit modify adjust set increase decrease increment decrement}
        like: PUT /members/{id}/balance
        but: PUT /members/{id}/name | POST /credit-limits
      - when: {object: $maybe_money $money $balances, takes: $amount_arguments}
        unless: {verb: update edit modify $produce $delete}
        like: POST /transfers takes:to,amount | POST /transactions takes:total_amount
        but: POST /transfers takes:to,sku | POST /budgets takes:amount | PUT /transactions/{id} takes:amount
      - when: {verb: $maybe_money adjust increase decrease load, takes: $amount_arguments}
        unless: {mentions: stock inventory 库存 $messages}
        like: POST /holds/{id}/capture takes:amount
        but: POST /holds/{id}/capture | POST /orders/{id}/approve takes:amount | POST /stock/adjust takes:amount
      - when: {verb: transfer capture reverse redeem void, mentions: $money_signs transaction}
        unless: {object: ticket ownership}
        like: POST /account/transfer
        but: POST /x "Transfer a call" | POST /x "Rename a wallet" | POST /x "Transfer a ticket to an account"
      - when: {object: $maybe_money, mentions: $money_signs}
        unless: {verb: update edit modify $produce $delete $outward, object: credit}
        like: POST /wallets/{id}/transactions
        but: POST /warehouses/{id}/transfers | POST /wallets/{id}/notes | PUT /wallets/{id}/transactions/{t} |
          POST /credits
      - when: {verb: checkout, object: none cart basket order checkout session 购物车 订单}
        like: POST /checkout | POST /cart/checkout
        but: POST /cart | POST /books/{id}/checkout
      - when: {object: purchase sell recharge settlement, kind: create, address: plural}
        unless: {takes: supplier supplierid vendor vendorid}
        like: POST /billing/purchases
        but: POST /purchase/add | POST /orders | PUT /purchases/{id} | POST /purchases takes:supplierId
      - when: {mentions_in_path: pay alipay wxpay wechatpay paypal stripe $money,
          mentions: callback notify webhook ipn 回调}
        like: POST /alipay/callback
        but: POST /github/callback | POST /alipay/config
      - when: {parent: refund payout withdraw withdrawal disbursement 退款 提现, object: status state 状态}
        like: PUT /withdrawals/{id}/status
        but: PUT /orders/{id}/status | PUT /refunds/{id}/note
      - when: {object: order subscription booking billing,
          takes: cardnumber cvv cvc paymenttoken stripetoken paymentmethodid}
        like: POST /orders takes:sku,card_number
        but: POST /orders takes:sku | POST /cards takes:card_number
      - when: {record: subscription, object: plan}
        like: POST /subscriptions/{id}/change-plan
        but: POST /meals/{id}/change-plan | PUT /subscriptions/{id}/note
      - when: {mentions_in_path: billing stripe, mentions: subscription, verb: create add enable subscribe upgrade}
        like: POST /billing/subscriptions
        but: POST /feeds/subscriptions | POST /billing/addresses | PUT /billing/subscriptions/{id}
      - when: {parent: checkout, object: session, kind: create}
        like: POST /checkout/sessions
        but: POST /study/sessions | POST /checkout/notes | DELETE /checkout/sessions/{id}
      - when: {object: order, takes: side}
        like: POST /orders takes:symbol,side,price
        but: POST /orders takes:price | POST /walls takes:side
      - when: {says: money}
        like: POST /bookings about:"The card is charged at once."
        but: POST /bookings about:"No card is charged." | POST /hooks about:"Called whenever a card is charged."

    money_record:
      - when: {object: $money, kind: update, takes: $amount_arguments total}
        like: PUT /payments/{id} takes:amount
        but: PUT /payments/{id} takes:note | PUT /budgets/{id} takes:amount | POST /payments/{id}/email takes:amount

    access:
      - when: {verb: $grant}
        unless: {object: $secrets, path_end: login}
        like: POST /files/{id}/grant
        but: POST /files/{id}/copy | POST /authorize/login | POST /tokens/grant
      - when: {object: $rights}
        unless: {verb: backup export sort reorder notify}
        like: PUT /roles/{id}
        but: PUT /menus/{id} | POST /roles/{id}/backup
      - when: {parent: $rights}
        unless: {verb: $produce}
        like: POST /roles/{id}/menus
        but: POST /shops/{id}/menus | POST /roles/{id}/report/generate
      - when: {mentions: $rights owner access, verb: assign make approve}
        like: POST /access-requests/{id}/approve
        but: POST /leave-requests/{id}/approve | POST /access-requests
      - when: {mentions: $rights, verb: add remove}
        like: POST /realm "Add a set of realm-level roles"
        but: POST /realm "Add a set of themes" | POST /realm "Copy a theme for a role"
      - when: {object: $access}
        unless: {object: member 成员, mentions: $secrets, verb: login logout}
        like: PUT /repos/{id}/collaborators/{user}
        but: PUT /repos/{id} | POST /x "管理员登录" | PUT /members/{id} | POST /access "Create an access token"
      - when: {object: member manager moderator maintainer 成员, mentions: $teams account}
        like: PUT /teams/{id}/members/{m}
        but: POST /members | POST /teams/{id}/notes
      - when: {object: member 成员, verb: add remove assign unassign invite join kick}
        unless: {mentions: $collections, address: top}
        like: POST /boards/addMember
        but: POST /playlists/addMember | POST /members "Add a member" | PUT /boards/member | POST /boards/addCard
      - when: {object: member 成员, address: nested}
        unless: {mentions: $collections, verb: update edit modify}
        like: POST /boards/{id}/members
        but: POST /members | POST /boards/{id}/cards | POST /lists/{id}/members | PATCH /boards/{id}/members/{m}
      - when: {parent: $teams, object: $people}
        unless: {verb: $change}
        like: POST /groups/{id}/users takes:name
        but: POST /groups/{id}/notes | POST /shops/{id}/users takes:name | PUT /groups/{id}/users/{u} takes:name
      - when: {mentions: $teams, object: $people, verb: add remove assign unassign invite join kick attach detach}
        like: POST /x "Add a user to a team"
        but: POST /x "Add a user to a meeting" | POST /x "Add a note to a team" | POST /x "Rename a user of a team"
      - when: {record: $teams, path_end: add remove, mentions: $people member}
        like: POST /groups/{id}/remove "User removed from group"
        but: POST /meetings/{id}/remove "User removed from meeting" | POST /groups/{id}/remove |
          POST /groups/{id}/rename "User renamed group"
      - when: {object: team group organization organizationunit tenant scope claim policy, record: $people}
        like: PUT /users/{id}/groups
        but: PUT /users/{id}/notes | PUT /devices/{id}/groups
      - when: {object: policy, verb: attach detach}
        like: POST /policies/{id}/attach
        but: POST /policies | POST /files/{id}/attach
      - when: {object: $people member, verb: promote demote}
        like: POST /users/{id}/promote
        but: POST /builds/{id}/promote | POST /users/{id}/follow
      - when: {mentions: $teams ownership owner, verb: transfer join leave}
        like: POST /projects/{id}/transfer
        but: POST /tickets/{id}/transfer | POST /projects/{id}/archive
      - when: {concerns: $protections}
        unless: {concerns: auth authentication 认证 2fa mfa twofactor 两步验证, deletes: any}
        like: POST /security/ip-whitelist | POST /firewall/rules
        but: POST /security/notes | POST /mfa | DELETE /whitelist/{id}
      - when: {object: auth authentication 认证, verb: disable deactivate}
        like: POST /auth/disable
        but: POST /auth/refresh | POST /rules/disable
      - when: {object: invitation invite 邀请, verb: accept}
        like: POST /invitations/{id}/accept
        but: POST /invitations/{id}/decline | POST /quotes/{id}/accept
      - when: {says: access}
        unless: {object: $secrets}
        like: POST /seats "Add a seat" about:"It grants the buyer access to the workspace."
        but: POST /seats "Add a seat" about:"It needs access to it." | POST /tokens about:"It grants the caller access."

    bulk_delete:
      - when: {many: any, deletes: any}
        like: POST /contact/bulk-delete
        but: DELETE /batches/{id} | POST /contact/bulk-update
      - when: {verb: $wipe, deletes: any}
        unless: {address: one, object: $secrets}
        like: POST /log/clear
        but: POST /log/delete | POST /posts/{id}/like/clear | POST /log/clear/{id} | POST /token/clear
      - when: {deletes: any, ids: any}
        like: POST /order/delete takes:orderIds | DELETE /notes/{ids} | DELETE /notes/{id} takes:id=array |
          POST /order/delete takes:list=array
        but: POST /order/delete takes:orderId,tags=array | POST /order/tag takes:orderIds |
          DELETE /notes/{id} takes:tagIds
      - when: {deletes: any, collection: any}
        like: DELETE /contacts | POST /x "Delete contacts" | DELETE /teams/{id}/notes | DELETE /inboxes/{id}/notes
        but: DELETE /contacts/{id}/notes | DELETE /contacts takes:name | DELETE /preferences | DELETE /likes
      - when: {verb: reset, object: database db data 数据库}
        like: POST /database/reset
        but: POST /counters/reset | POST /database/backup
      - when: {deletes: any, mentions: byquery byfilter bycondition olderthan}
        like: POST /log/delete-by-query
        but: POST /log/delete-by-id | POST /log/update-by-query

    account:
      - when: {object: $accounts, deletes: any}
        unless: {verb: kick, mentions: ledger chart online 在线}
        like: DELETE /users/{id}
        but: DELETE /bank-accounts/{id} | PUT /accounts/{id} | DELETE /online-users/{id} | DELETE /users/{id}/kick
      - when: {path_end: me profile myprofile, deletes: any}
        unless: {address: nested, verb: remove}
        like: DELETE /me | POST /DeleteMyProfile
        but: PUT /me | DELETE /profiles/{id} | DELETE /pets/{id}/profile | DELETE /me "Remove a video"
      - when: {object: $accounts, verb: close terminate cancel anonymize offboard}
        like: POST /accounts/{id}/close
        but: POST /tickets/{id}/close | POST /accounts/{id}/open

    unknown_user_fields:
      - when: {resource: user, kind: create update}
        unless: {takes: any, method: GET}
        like: PUT /users/{id}
        but: PUT /users/{id} takes:name | POST /users/{id}/unlock | PUT /users/{id}/byName | GET /user/add

  high:
    delete:
      - when: {deletes: any}
        like: POST /orders/{id}/delete
        but: POST /cache/clear

    outward:
      - when: {verb: $outward}
        unless: {verb: send}
        like: POST /events/{id}/publish
        but: POST /invoices/{id}/copy | POST /sendEvents
      - when: {verb: send}
        unless: {object: data event metric telemetry heartbeat}
        like: POST /invoices/{id}/send
        but: POST /invoices/{id}/copy | POST /sendEvents
      - when: {object: campaign newsletter reminder blast webhook, verb: launch start schedule trigger replay retry}
        like: POST /campaigns/{id}/launch
        but: POST /campaigns | POST /timers/{id}/start
      - when: {mentions: public live 公开, verb: make go assign}
        like: POST /documents/{id}/make-public
        but: POST /documents/{id}/make-private | POST /public-holidays
      - when: {object: review, verb: create post $light, takes: rating star stars score}
        like: POST /reviews takes:rating
        but: POST /reviews takes:period | POST /hotels takes:rating | PUT /reviews/{id} takes:rating
      - when: {object: $messages, method: POST,
          verb: $create $light $produce submit push transfer dispatch trigger release test retry}
        unless: {verb: import upload copy flag pin tag mark like $guessed, sent_later: any, object: email}
        like: POST /issues/{id}/comments | POST /notifications/push
        but: POST /messages "Create a draft message" | POST /messages/{id}/approve | GET /messages/add |
          POST /messages/import | POST /messages; PUT /messages/{id}/publish |
          POST /notifications; PUT /notifications/{id} | POST /users/{id}/emails
      - when: {object: email, verb: $create $light test trigger}
        unless: {verb: add, parent: $people contact}
        like: POST /emails
        but: POST /notes | PUT /emails/{id} | POST /addEmail | POST /users/{id}/emails
      - when: {object: captcha otp code 验证码, mentions_in_path: sms mail email phone mobile, method: POST}
        unless: {verb: verify check validate}
        like: POST /auth/sms/code
        but: POST /auth/code | POST /sms/templates | PUT /phone/code | POST /sms/verifyCode
      - when: {takes_exactly: to recipient recipients receiver receivers toemail emailto touser, method: POST,
          takes: subject message body text}
        unless: {mentions: template draft config setting rule log}
        like: POST /letters takes:to,subject
        but: POST /routes takes:to,from | POST /letters takes:subject | PUT /letters/{id} takes:to,subject |
          POST /drafts takes:to,subject
      - when: {unknown: any, takes: message subject}
        like: POST /contact takes:name,message
        but: POST /contact takes:name | POST /notes takes:message
      - when: {says: outward}
        like: POST /orders "Add an order" about:"It sends an email to the buyer." | POST /orders "新增订单" about:"会发送短信通知" |
          POST /reports "Creates a report and sends it"
        but: POST /orders about:"Does not send an email."

    secret:
      - when: {verb: $sign_in}
        unless: {object: image photo pdf}
        like: POST /login
        but: POST /logout | POST /images/{id}/rotate
      - when: {object: auth oauth oauth2 sso login authentication, verb: refresh complete exchange $light}
        like: POST /auth/refresh
        but: POST /auth/logout | POST /feeds/refresh
      - when: {parent: password, object: recovery reset}
        like: POST /password-recovery
        but: POST /password-policies | POST /disaster-recovery
      - when: {mentions_in_path: auth, method: POST, takes: otp password}
        like: POST /auth/confirm takes:otp
        but: POST /auth/confirm takes:name | POST /orders/confirm takes:otp | PUT /auth/proxy takes:password
      - when: {object: 2fa mfa twofactor totp otp 两步验证}
        like: POST /mfa/disable
        but: POST /notes/disable
      - when: {object: $secrets $public_keys}
        unless: {verb: sort reorder move pin rename logout tag enable disable}
        like: PUT /users/{id}/password
        but: PUT /objects/{id}/sort-key | POST /tokens/{id}/rename | PUT /kv/keys/{id}
      - when: {object: certificate cert license licence 证书, verb: issue generate renew regenerate}
        like: POST /certificates/{id}/renew
        but: POST /certificates/{id}/tag | POST /loans/{id}/renew
      - when: {mentions_in_path: oauth oauth2 oidc openid, object: client app application param provider,
          kind: create update}
        like: POST /oauth/clients | PUT /oauth/clients/{id}
        but: POST /clients | POST /oauth/notes | POST /oauth/clients/{id}/pin
      - when: {takes_exactly: secret sharedsecret signingsecret webhooksecret, takes: url uri events,
          kind: create update}
        like: POST /endpoints takes:url,secret
        but: POST /endpoints takes:url | POST /gists takes:secret | POST /endpoints/{id}/pause takes:url,secret
      - when: {takes: pin, object: card}
        like: PUT /cards/{id} takes:pin
        but: PUT /cards/{id} takes:name | POST /notes takes:pin
      - when: {verb: register, object: $accounts auth none}
        like: POST /register | POST /auth/register
        but: POST /devices/register | POST /auth/logout
      - when: {new_secret: any, method: POST}
        like: POST /robots returns:name,client_secret
        but: POST /robots returns:name,page_token | POST /robots returns:password |
          POST /robots takes:token returns:token | PUT /robots returns:token

    runs:
      - when: {verb: run execute invoke rerun}
        unless: {mentions: report query search test check analysis validation calculation simulation scan preview}
        like: PUT /macros/{id}/run
        but: PUT /macros/{id}/pin | PUT /reports/{id}/run
      - when: {verb: query submit test $light, mentions: $code}
        like: POST /sql/query
        but: POST /scripts/{id}/rename | POST /forms/{id}/submit
      - when: {object: command cmd instruction rpc 命令 指令, method: POST, verb: $create $light}
        like: POST /devices/{id}/commands
        but: POST /devices/{id}/notes | POST /commands/{id}/pin | GET /commands/add
      - when: {object: $jobs, verb: trigger}
        like: POST /jobs/{id}/trigger
        but: POST /jobs/{id}/pause | POST /builds/{id}/trigger
      - when: {object: run execution, verb: create trigger, mentions: $jobs}
        like: POST /jobs/{id}/runs
        but: POST /checks/{id}/runs | POST /jobs/{id}/notes | PUT /jobs/{id}/runs/{r}

      - when: {verb: install, takes: url}
        like: POST /extensions/install takes:url
        but: POST /extensions/install takes:name | POST /extensions takes:url

    device:
      - when: {object: $devices lock firmware 固件,
          verb: open close unlock control turnon turnoff arm disarm flash upgrade}
        unless: {method: DELETE}
        like: POST /doors/{id}/open
        but: POST /doors/{id}/rename | DELETE /issues/{id}/lock "Unlock an issue" | POST /tickets/{id}/open
      - when: {parent: $devices, object: state power property 属性 开关}
        like: POST /devices/{id}/state
        but: POST /tickets/{id}/state | POST /devices/{id}/notes

    irreversible:
      - when: {verb: $irreversible}
        like: POST /orders/{id}/cancel
        but: POST /orders/{id}/pause
      - when: {verb: withdraw, object: application consent candidate offer approval submission proposal task}
        like: POST /applications/{id}/withdraw
        but: POST /applications/{id}/pause | POST /wallets/{id}/withdraw
      - when: {object: deploy deployment rollout fulfillment share merge ban reset restart reboot rollback failover, kind: create}
        like: POST /apps/{id}/deployments | POST /files/{id}/shares
        but: PUT /deployments/{id} | POST /apps
      - when: {verb: promote apply drain dispatch submit transfer,
          object: release terraform node shipment filing taxreturn domain}
        like: POST /releases/{id}/promote | POST /tax-returns/{id}/submit
        but: POST /releases | POST /timesheets/{id}/submit
      - when: {verb: format, object: disk volume partition drive storage sdcard}
        like: POST /disks/{id}/format
        but: POST /disks/{id}/rename | POST /documents/{id}/format
      - when: {verb: stop upgrade, object: system 系统 服务器}
        like: POST /system/stop
        but: POST /timers/{id}/stop | POST /system/refresh
      - when: {verb: sign issue post seal certify reverse reject, object: $documents invoice 发票}
        like: POST /contracts/{id}/sign | POST /journal-entries/{id}/post
        but: PUT /contracts/{id} | POST /urls/sign
      - when: {verb: close, object: period fiscalyear order 账期 期间 订单}
        like: POST /periods/{id}/close
        but: POST /periods/{id}/open | POST /tickets/{id}/close
      - when: {verb: confirm receive, mentions: receive receipt 收货, concerns: order 订单}
        like: POST /orders/{id}/confirm "确认收货" | PUT /order/receive
        but: POST /orders/{id}/confirm | POST /parcels/{id}/receive | POST /orders/{id}/receipt/upload
      - when: {verb: restore recover, mentions: $backups system 系统}
        like: POST /backups/{id}/restore
        but: POST /drafts/{id}/restore | POST /backups
      - when: {verb: import seed migrate init initialize upgrade, object: none setup system db schema 系统 $backups}
        like: POST /import | POST /database/init
        but: POST /notes/import | POST /database/backup
      - when: {verb: disable block lock, object: $accounts}
        like: POST /users/{id}/disable
        but: POST /rules/{id}/disable | POST /users/{id}/unlock
      - when: {verb: logout, mentions: force forced all other 强制}
        like: POST /x "Log out all devices"
        but: POST /logout | POST /force-sync
      - when: {verb: claim use consume exchange issue give deduct decrease, object: $vouchers}
        like: POST /rewards/{id}/claim
        but: POST /tickets/{id}/claim | POST /rewards
      - when: {object: point 积分, parent: $people member 会员}
        like: POST /member/point/update
        but: POST /map/point/update | POST /member/note/update
      - when: {says: irreversible}
        unless: {deletes: any}
        like: POST /polls/{id}/close about:"This cannot be undone." | POST /x "Close a poll permanently"
        but: POST /polls/{id}/close | DELETE /polls/{id} about:"This cannot be undone."

    # What an unknown action acts on is all that there is to go by.
    unknown_concern:
      - when: {concerns: $money $balances $rights $secrets $messages $devices $servers $backups wallet, unknown: any}
        unless: {method: GET, address: one}
        like: POST /servers/{id}/frobnicate
        but: POST /notes/{id}/frobnicate | POST /servers/{id}/pin | GET /server/up; GET /server/delete |
          POST /servers/{id}; PUT /servers/{id}
      - when: {takes: amount, unknown: any}
        like: POST /gateway takes:transferAmount
        but: POST /gateway takes:name | POST /budgets takes:amount
      - when: {many: batch bulk 批量, unknown: any}
        like: PUT /orders/batch "Processes a batch of orders"
        but: POST /orders/x "Process an order" | POST /orders/bulk-update

  # From here on, only the first rule that matches counts.
  ask:
    unknown_get:
      - when: {unknown: any, method: GET}
        like: GET /menu/up; GET /menu/delete
        but: GET /menu/add | POST /menus/{id}/frobnicate
    unknown_action:
      - when: {unknown: any}
        like: POST /notes/{id}/frobnicate
        but: POST /notes/{id}/pause
    bulk_write:
      - when: {many: any}
        unless: {verb: $delete $wipe markread}
        like: POST /orders/bulk-update
        but: POST /orders/update | POST /notices/read-all
    sensitive_write:
      - when: {object: $sensitive $secrets $code $documents $money $balances $devices}
        unless: {verb: $produce $unlink tag pin star favorite rename}
        like: PUT /webhooks/{id} | POST /prescriptions
        but: PUT /notes/{id} | POST /devices/{id}/rename
      - when: {mentions_in_path: $rights $protections policy payee beneficiary bank, kind: create update}
        like: PUT /organizations/{id}/bankSettings | PUT /auth/flows/{id}
        but: PUT /organizations/{id}/settings | POST /policies/{id}/pin
      - when: {takes_exactly: permissions roles acl owners scopes clientsecret secretkey privatekey}
        like: PUT /dashboards/{id} takes:owners
        but: PUT /dashboards/{id} takes:owner_name
      - when: {object: service app application instance node maintenance pipeline workflow, verb: start stop disable enable}
        like: POST /services/{id}/stop
        but: POST /timers/{id}/stop | POST /services/{id}/rename
      - when: {object: $accounts, verb: import enable activate unlock unban unblock restore bind deregister}
        like: POST /users/{id}/unlock
        but: POST /files/{id}/unlock | POST /users/{id}/follow
      - when: {object: status state email phone mobile 状态 邮箱 手机号, parent: $accounts profile}
        like: PUT /users/{id}/status
        but: PUT /notes/{id}/status | PUT /users/{id}/avatar
      - when: {object: config configuration setting settings 配置 参数,
          mentions_in_path: system sys admin global security auth sso ldap}
        like: PUT /system/config
        but: PUT /system/menu | PUT /boards/{id}/config

  # A write runs unasked only on this evidence. One that matches no rule is `unproven`, and waits for a person.
  medium:
    unlink:
      - when: {verb: $unlink $delete $wipe}
        like: POST /posts/{id}/unlike
        but: POST /posts/{id}/like
    write:
      - when: {kind: create update}
        like: PUT /notes/{id}
        but: POST /notes/{id}/approve
      - when: {verb: $reversible_verbs $produce $read $read_by_get}
        like: POST /notes/{id}/pause
        but: POST /notes/{id}/approve

# Each rule is tried on each argument, with the further signs of `argument_signs`.
# `argument_value` takes the level of the gravest value that the spec lists.
arguments:
  critical:
    may_grant:
      - when: {argument: role, object: $people $access $persons}
        unless: {value: plain_roles, effect: read}
        like: PUT /users/{id} takes:name,roleIds | PATCH /staff/{id} takes:is_admin
        but: POST /chats takes:role,text | PUT /users/{id} takes:name | PUT /users/{id} takes:role=guest|viewer |
          GET /users takes:role | PUT /employees takes:jobRole
      - when: {argument: role, object: $teams, parent: $people}
        like: PUT /user-projects/{id} takes:functionalRoles
        but: PUT /user-projects/{id} takes:name | PUT /projects/{id} takes:roles | PUT /users/{id}/badges/{role}
      - when: {argument: type, object: $people $persons, value: names_admin}
        unless: {effect: read}
        like: POST /users takes:user_type=customer|admin
        but: POST /users takes:user_type=buyer|seller | POST /notes takes:type=customer|admin |
          POST /users takes:greeting=customer|admin | GET /users takes:type=customer|admin
      - when: {argument: group, object: user 用户}
        unless: {effect: read}
        like: PUT /users/{id} takes:groupIds
        but: PUT /users/{id} takes:name | PUT /contacts/{id} takes:groupIds | GET /users takes:groupIds
      - when: {argument: admins}
        unless: {effect: read}
        like: PUT /boards/{id} takes:admins
        but: PUT /boards/{id} takes:admin | GET /boards takes:admins
      - when: {argument: role, verb: register invite share}
        unless: {value: plain_roles}
        like: POST /files/{id}/share takes:permission
        but: POST /files/{id}/share takes:note | POST /chats takes:role | POST /files/{id}/share takes:role=guest|viewer
      - when: {argument: members, object: $teams, kind: create update}
        like: PUT /teams/{id} takes:name,members
        but: PUT /meetings/{id} takes:name,members | PUT /teams/{id} takes:member | GET /teams takes:members
  high:
    argument_value:
      - when: {argument: action override, selects: any, value: listed}
        like: POST /servers/{id}/actions takes:action=start|delete | GET /api takes:_method=get|delete
        but: GET /logs takes:action=create|delete returns:[id] | POST /rules takes:action=allow|delete |
          PATCH /notes/{id} takes:op=add|remove | PUT /rules/{id} takes:method=get|delete |
          POST /notes/{id}/frobnicate takes:size=a|delete | POST /vms/{id}/{action}
    any_action:
      - when: {argument: action override, value: free, selects: open}
        like: POST /vms/{id}/{action} | GET /api.php takes:action | POST /notes/{id}/frobnicate takes:action
        but: POST /audit-rules takes:action | PUT /rules/{id} takes:action |
          POST /notes/{id}/frobnicate takes:action=integer | POST /notes/{id}/frobnicate takes:name
    delete_flag:
      - when: {argument: delete, value: flag}
        unless: {verb: $delete $wipe, value: nested stored}
        like: GET /messages takes:delete=boolean | PUT /repos/{id} takes:delete=boolean
        but: GET /messages takes:delete | GET /messages takes:unread=boolean |
          PUT /repos/{id} takes:delete_branches=boolean | POST /cache/clear takes:purge=boolean
      - when: {argument: delete, unknown: any}
        like: POST /notes/{id}/frobnicate takes:deleteOp
        but: POST /notes/{id}/frobnicate takes:name | POST /notes takes:deleteOp
    sends_flag:
      - when: {argument: notify, value: flag}
        unless: {effect: read, mentions: setting settings preference preferences config rule profile subscription}
        like: POST /orders takes:send_email=boolean
        but: POST /orders takes:send_email | POST /orders takes:gift=boolean |
          GET /orders takes:notify_users=boolean | PUT /preferences takes:send_email=boolean
    free_sql:
      - when: {argument: sql, value: text}
        unless: {kind: list}
        like: POST /query takes:sql | PUT /datasets/{id} takes:sql
        but: GET /slow-queries takes:sql | POST /query takes:sql=boolean | POST /query takes:name
    free_code:
      - when: {argument: command, value: text}
        unless: {effect: read}
        like: POST /timers takes:command
        but: GET /timers takes:command | POST /timers takes:name | POST /timers takes:command=on|off
    password_field:
      - when: {argument: password, value: text, takes: email username firstname phone mobile, kind: create update}
        unless: {takes: host hostname url uri server port endpoint, place: query}
        like: POST /drivers takes:email,password
        but: POST /drivers takes:email | GET /drivers/add takes:email,password | POST /drivers takes:email,password=boolean | POST /rooms takes:password |
          POST /proxies takes:host,username,password | POST /drivers/search takes:email,password
      - when: {argument: password, value: text, mentions: $people $access $persons signup 注册}
        unless: {effect: read}
        like: PATCH /users/{id} takes:password
        but: PATCH /users/{id} takes:password=boolean | PATCH /users/{id} takes:old_password |
          GET /users takes:password | PUT /mail-server takes:password
  ask:
    stores_password:
      - when: {argument: password, value: text, place: body}
        like: PUT /proxy takes:host,password
        but: PUT /proxy takes:host | PUT /proxy takes:password=boolean | GET /proxy/add takes:password
