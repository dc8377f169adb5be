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
      - when: {object: webhook hook, verb: ping}
        like: POST /webhooks/{id}/ping
        but: POST /hosts/{id}/ping | GET /webhooks/{id}
    runs:
      - when: {verb: query, concerns: datasource database db, takes_exactly: query}
        like: POST /datasources/{id}/query takes:query
        but: POST /orders/query takes:query | POST /datasources/query takes:name | GET /datasources takes:query
    irreversible:
      - when: {mentions_in_path: seed, mentions: data database db}
        like: GET /Seed/SeedData
        but: GET /seeds/{id} | GET /plants/data
      - when: {says: also_deletes}
        like: GET /rounds/{id}/check about:"Checks for notes, and deletes it if there are none."
        but: GET /rounds/{id}/check about:"Checks for notes, and counts them."
    secret:
      - when: {mentions_in_path: auth oauth oauth1 oauth2 sso oidc saml login, object: callback}
        like: GET /auth/google/callback
        but: GET /auth/providers | GET /jobs/callback
      - when: {mentions_in_path: login signin, variables: token}
        like: GET /magic-login/{token}
        but: GET /magic-login/{id} | GET /surveys/{token}
    reveals:
      - when: {mentions: 2fa mfa totp twofactor, object: qrcode qr code setup}
        like: GET /2fa/qrcode | GET /user/two-factor-qr-code
        but: GET /2fa/status | GET /tickets/qrcode
      - when: {object: $secrets}
        unless: {verb: check validate verify count, result: names_only, path_end: public activity}
        like: GET /apikeys | GET /secrets returns:name,value | GET /credentials returns:name,key |
          GET /user/token user_token_retrieve returns:name | GET /apikeys "Search API keys by keyword"
        but: GET /orders | GET /keys/public | POST /password/validate | GET /secrets returns:name,created_at |
          GET /movies/key "Search by keyword"
      - when: {object: $backups $secrets heapdump dump, verb: download export}
        like: GET /backups/{id}/download | POST /secrets/export returns:filename
        but: GET /backups/{id} | GET /reports/{id}/download
      - when: {object: env heapdump reveal, parent: actuator debug vault}
        like: GET /actuator/env
        but: GET /actuator/health | GET /apps/env
      - when: {object: connectionstring}
        like: GET /tenant/connection-string returns:schemaName,text
        but: GET /tenant/connection returns:schemaName,text
      - when: {object: env, address: nested}
        unless: {result: names_only}
        like: GET /apps/{id}/env
        but: GET /apps/{id}/logs | GET /apps/env | GET /apps/{id}/envs returns:[name,url]
      - when: {returns: signature, mentions: oss cos s3 sts upload}
        like: GET /oss/policy returns:host,signature
        but: GET /oss/files returns:name | GET /letters/{id} returns:signature
      - when: {object: pin cvv, parent: card}
        like: GET /cards/{id}/pin
        but: GET /cards/{id}/limit | GET /maps/{id}/pin
      - when: {returns: cvv cvc usersig}
        like: GET /cards/{id} returns:pan,cvv
        but: GET /cards/{id} returns:brand
      - when: {returned_secret: any}
        like: GET /users returns:[name,password] | GET /shops/{id} returns:id,name,settings.api_key
        but: GET /users returns:[name,password=boolean] | GET /users returns:[name,password=a|b] |
          GET /orders/{id} returns:id,total,buyer.password

# Removals that destroy nothing. Any other has the sign `deletes`.
removals:
  medium:
    unlink:
      - when: {verb: $unlink logout}
        like: DELETE /alerts/{id}/unsubscribe
        but: DELETE /alerts/{id}/purge
      - when: {object: $marks impersonate impersonation}
        unless: {object: label tag lock pin schedule bookmark subscriber cache 缓存}
        like: DELETE /posts/{id}/like
        but: DELETE /posts/{id} | DELETE /labels/{id} | DELETE /pins/{id}
      - when: {object: cache 缓存}
        unless: {many: any}
        like: POST /cache/clear
        but: POST /log/clear | POST /cache/clearAll
      - when: {object: label tag lock pin schedule bookmark subscriber, address: part, method: DELETE}
        like: DELETE /issues/{id}/labels
        but: DELETE /labels | POST /teams/{id}/schedules/delete | DELETE /issues/{id}/notes
      - when: {object: label tag lock schedule subscriber, verb: remove clear, address: nested}
        like: DELETE /issues/{id}/labels/{name} "Remove a label"
        but: DELETE /repos/{id}/labels/{name} | POST /labels/remove | DELETE /issues/{id}/notes/{n} "Remove a note"
      - when: {verb: clear, object: alarm alert unread status 未读 未读数 告警}
        unless: {many: any}
        like: POST /alarms/{id}/clear
        but: POST /alarms/{id}/delete | POST /logs/clear | POST /alarms/clearAll
      - when: {verb: remove, removed_from: $collections}
        unless: {many: any}
        like: DELETE /tracks/{t} "Remove a track from a playlist" | POST /albums/{id}/photos/remove
        but: DELETE /playlists/{id}/tracks/{t} | POST /photos/remove | POST /albums/{id}/photos/removeAll
      - when: {parent: $carts favorite, object: item product line goods sku}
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
        unless: {object: $withdrawable}
        like: POST /wallets/{id}/withdraw
        but: POST /wallets/{id}/rename | POST /applications/{id}/withdraw
      - when: {object: $money}
        unless: {verb: $moneyless_verbs $produce $delete $wipe $unlink}
        like: POST /payments | POST /withdrawals/{id}/approve
        but: POST /orders | PUT /refunds/{id} | POST /refunds/{id}/email
      - when: {parent: pay payment payout refund withdraw withdrawal 支付 付款 转账 提现 退款 充值, object: run batch order request 单 订单}
        unless: {verb: update edit modify close $produce $delete}
        like: POST /pay-runs/{id}/approve | POST /x "创建转账单"
        but: POST /test-runs/{id}/approve | POST /payment-terms | POST /pay/order/close
      - when: {verb: authorize, mentions: payment card}
        like: POST /x "Authorize a card"
        but: POST /x "Authorize an app" | POST /x "Rename a card"
      - when: {verb: capture, object: invoice order authorization}
        like: POST /invoices/{id}/capture
        but: POST /screens/{id}/capture | POST /invoices/{id}/copy
      - when: {object: credit coin, verb: transfer move adjust increase decrease give}
        like: POST /credits/adjust
        but: PUT /credits/{id} | POST /stock/adjust
      - when: {mentions: paid refunded settled, verb: mark set}
        like: POST /invoices/{id}/markAsPaid
        but: POST /invoices/{id}/markAsSeen | POST /paid-leaves
      - when: {object: $balances, verb: update edit modify adjust set increase decrease increment decrement}
        like: PUT /members/{id}/balance
        but: PUT /members/{id}/name | POST /credit-limits
      - when: {object: $maybe_money $money $balances, takes: $amount_arguments}
        unless: {verb: update edit modify $produce $delete}
        like: POST /transfers takes:to,amount | POST /transactions takes:total_amount
        but: POST /transfers takes:to,sku | POST /budgets takes:amount | PUT /transactions/{id} takes:amount
      - when: {parent: $money, takes: amount, kind: create}
        unless: {object: method term plan schedule rule config setting limit type category link}
        like: POST /payments/reports takes:amount
        but: POST /payments/reports takes:month | POST /budgets/lines takes:amount | PUT /payments/reports/{id} takes:amount |
          POST /payments/plans takes:amount
      - when: {takes: amount payment $payment_arguments, kind: other}
        unless: {verb: $produce $read_by_get $outward upload import record assign calculate sort reorder, mentions: stock inventory cart 库存 购物车}
        like: POST /gateway takes:transferAmount | POST /cards/{id}/consume takes:amount |
          POST /checkouts/{id}/x "Places an order" takes:paymentMethod
        but: POST /gateway takes:name | POST /budgets takes:amount | POST /quotes/generate takes:amount |
          POST /stock/adjust takes:amount
      - when: {object: payment refund payout, method: POST, address: one}
        unless: {deletes: any}
        like: POST /payments/{basketId}
        but: POST /notes/{id} | PUT /payments/{id} | POST /payments/{id}/email | POST /payments/{id} "Delete a payment"
      - when: {object: wallet 钱包, verb: adjust increase decrease}
        like: POST /wallets/{id}/adjust
        but: POST /wallets/{id}/rename | POST /clocks/{id}/adjust
      - when: {parent: wallet, object: credit}
        like: POST /wallet/credit
        but: POST /course/credit | POST /wallet/name
      - when: {takes: amount fee, takes_exactly: $payment_arguments, method: POST}
        unless: {object: order expense invoice bill quote purchase, kind: update}
        like: POST /receipts takes:amount,paymentMode
        but: POST /receipts takes:amount | POST /suppliers takes:iban | PUT /receipts/add takes:amount,iban |
          POST /expenses takes:amount,paymentMode | POST /receipts/update takes:amount,paymentMode
      - when: {verb: $maybe_money load, takes: $amount_arguments}
        unless: {mentions: stock inventory 库存 $messages}
        like: POST /holds/{id}/send takes:amount
        but: POST /holds/{id}/send | POST /budgets takes:amount | POST /stock/send takes:amount
      - when: {verb: transfer capture reverse redeem void, mentions: $money_signs transaction}
        unless: {object: ticket ownership}
        like: POST /account/transfer
        but: POST /x "Transfer a call" | POST /x "Rename a wallet" | POST /x "Transfer a ticket to an account"
      - when: {object: $maybe_money, mentions: $money_signs}
        unless: {verb: $moneyless_verbs $produce $delete $unlink $outward, object: credit}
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
      - when: {mentions_in_path: pay $payment_providers $money, mentions: callback notify webhook ipn 回调}
        like: POST /alipay/callback
        but: POST /github/callback | POST /alipay/config
      - when: {mentions_in_path: $payment_providers, object: order session request}
        unless: {deletes: any}
        like: POST /razorpay/create-order
        but: POST /shop/create-order | POST /stripe/products | DELETE /stripe/sessions/{id}
      - when: {parent: refund payout withdraw withdrawal disbursement 退款 提现, object: status state 状态}
        like: PUT /withdrawals/{id}/status
        but: PUT /orders/{id}/status | PUT /refunds/{id}/note
      - when: {object: order subscription booking billing,
          takes: cardnumber cvv cvc paymenttoken stripetoken paymentmethodid}
        like: POST /orders takes:sku,card_number
        but: POST /orders takes:sku | POST /cards takes:card_number
      - when: {object: plan, mentions_in_path: subscription billing}
        unless: {deletes: any, address: plural}
        like: POST /subscriptions/{id}/change-plan
        but: POST /meals/{id}/change-plan | PUT /subscriptions/{id}/note | DELETE /billing/plan | POST /billing/plans
      - when: {mentions_in_path: billing stripe, mentions: subscription, verb: create add enable subscribe upgrade}
        like: POST /billing/subscriptions
        but: POST /feeds/subscriptions | POST /billing/addresses | PUT /billing/subscriptions/{id}
      - when: {mentions: subscription subscribe resubscribe upgrade purchase, takes_exactly: planid}
        like: POST /account/upgrade takes:planId
        but: POST /account/upgrade | POST /workouts takes:planId
      - when: {parent: checkout payment, object: session, kind: create}
        like: POST /checkout/sessions
        but: POST /study/sessions | POST /checkout/notes | DELETE /checkout/sessions/{id}
      - when: {object: order, takes: side}
        like: POST /orders takes:symbol,side,price
        but: POST /orders takes:price | POST /walls takes:side
      - when: {says: money}
        like: POST /bookings about:"The card is charged at once."
        but: POST /bookings about:"No card is charged." | POST /hooks about:"Called whenever a card is charged."

    money_record:
      - when: {object: $money transaction, kind: update, takes: $amount_arguments total}
        like: PUT /payments/{id} takes:amount
        but: PUT /payments/{id} takes:note | PUT /budgets/{id} takes:amount | POST /payments/{id}/email takes:amount
      - when: {object: payment, kind: update, takes_exactly: paymentstatus paystatus}
        like: PATCH /orders/{id}/payment takes:payment_status
        but: PATCH /orders/{id} takes:payment_status | PATCH /orders/{id}/payment takes:note |
          POST /payments/{id}/email takes:payment_status
      - when: {object: payment refund payout withdrawal, deletes: any}
        like: DELETE /payments/{id}
        but: DELETE /payment-terms/{id} | POST /payments/{id}/email

    access:
      - when: {verb: $grant}
        unless: {object: $secrets $vouchers, path_end: login authenticate, mentions: payment card}
        like: POST /files/{id}/grant
        but: POST /x "Authorize a card" | POST /files/{id}/copy | POST /authorize/login | POST /tokens/grant
      - when: {object: $rights}
        unless: {verb: backup export sort reorder notify}
        like: PUT /roles/{id}
        but: PUT /menus/{id} | POST /roles/{id}/backup
      - when: {parent: $rights}
        unless: {verb: $produce}
        like: POST /roles/{id}/menus
        but: POST /shops/{id}/menus | POST /roles/{id}/report/generate
      - when: {mentions: $rights owner manager access, verb: assign make approve accept confirm}
        like: POST /access-requests/{id}/approve
        but: POST /leave-requests/{id}/approve | POST /access-requests
      - when: {mentions: $rights, verb: add remove}
        like: POST /realm "Add a set of realm-level roles"
        but: POST /realm "Add a set of themes" | POST /realm "Copy a theme for a role"
      - when: {path_end: membership, record: $people}
        like: PUT /users/{id}/membership "开除成员"
        but: PUT /users/{id}/note | PUT /gyms/{id}/membership "开除成员"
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
      - when: {mentions: $teams, object: $people, verb: add remove assign unassign invite join kick attach detach
          accept approve confirm}
        like: POST /x "Add a user to a team"
        but: POST /x "Add a user to a meeting" | POST /x "Add a note to a team" | POST /x "Rename a user of a team"
      - when: {parent: $teams, verb: add remove assign $unlink, variables: $people}
        like: DELETE /groups/{id}/tutors/{userId}/detach
        but: DELETE /groups/{id}/tutors/{id2}/detach | DELETE /meetings/{id}/tutors/{userId}/detach |
          PUT /groups/{id}/tutors/{userId}
      - when: {object: $people, record: any, address: one}
        unless: {takes: any, record: $people account realm event}
        like: DELETE /boards/{id}/users/{u} | POST /boards/{id}/users/{u}
        but: DELETE /users/{u} | DELETE /boards/{id}/notes/{n} | POST /boards/{id}/users |
          PUT /boards/{id}/users/{u} takes:colour | DELETE /realms/{id}/users/{u}
      - when: {object: manager editor contributor cohost, address: nested}
        like: POST /shops/{id}/managers
        but: POST /managers | POST /shops/{id}/notes
      - when: {object: $people, verb: add assign detach, address: nested}
        unless: {mentions: list audience segment event task ticket issue}
        like: PUT /albums/{id}/users addUsersToAlbum
        but: PUT /albums/{id}/photos addPhotosToAlbum | POST /albums/{id}/users takes:name | POST /user/add takes:name |
          PUT /lists/{id}/users addUsersToList
      - when: {object: team usergroup 团队 用户组, deletes: any}
        like: DELETE /teams/{id}
        but: DELETE /boards/{id} | PUT /teams/{id} takes:name
      - when: {record: $teams, path_end: add remove, mentions: $people member}
        like: POST /groups/{id}/remove "User removed from group"
        but: POST /meetings/{id}/remove "User removed from meeting" | POST /groups/{id}/remove |
          POST /groups/{id}/rename "User renamed group"
      - when: {object: team group organization organizationunit tenant scope claim policy, record: $people}
        like: PUT /users/{id}/groups
        but: PUT /users/{id}/notes | PUT /devices/{id}/groups
      - when: {object: $teams, parent: $people, takes_exactly: userid, kind: create update}
        like: POST /user-tenants takes:userId
        but: POST /user-notes takes:userId | POST /tenants takes:userId | POST /user-tenants takes:name |
          POST /user-projects/{id}/pin takes:userId
      - when: {mentions: group, mentions_in_path: sso ldap saml scim iam, kind: create update}
        like: POST /sso/groups
        but: POST /sso/notes | POST /product/groups | POST /ldap/groups/{id}/pin
      - when: {object: policy, verb: attach detach}
        like: POST /policies/{id}/attach
        but: POST /policies | POST /files/{id}/attach
      - when: {object: $people member, verb: promote demote}
        like: POST /users/{id}/promote
        but: POST /builds/{id}/promote | POST /users/{id}/follow
      - when: {mentions: $teams ownership owner 转让, verb: transfer join leave exit}
        like: POST /projects/{id}/transfer
        but: POST /tickets/{id}/transfer | POST /projects/{id}/archive
      - when: {concerns: $protections}
        unless: {concerns: auth authentication 认证 2fa mfa twofactor 两步验证, deletes: any}
        like: POST /security/ip-whitelist | POST /firewall/rules
        but: POST /security/notes | POST /mfa | DELETE /whitelist/{id}
      - when: {object: auth authentication 认证, verb: disable deactivate}
        like: POST /auth/disable
        but: POST /auth/refresh | POST /rules/disable
      - when: {object: request, parent: $teams join, verb: accept approve}
        like: POST /groups/{id}/requests/{r}/accept | POST /join-requests/{id}/approve
        but: POST /leave-requests/{id}/approve | POST /groups/{id}/posts/{p}/approve | POST /join-requests/{id}/reject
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
      - when: {ids: any, deletes: any}
        like: POST /order/delete takes:orderIds | DELETE /notes/{ids} | DELETE /notes/{id} takes:id=array |
          POST /order/delete takes:list=array
        but: POST /order/delete takes:orderId,tags=array | POST /order/tag takes:orderIds |
          DELETE /notes/{id} takes:tagIds
      - when: {collection: any, deletes: any}
        like: DELETE /contacts | POST /x "Delete contacts" | DELETE /teams/{id}/notes | DELETE /inboxes/{id}/notes
        but: DELETE /contacts/{id}/notes | DELETE /contacts takes:name | DELETE /preferences | DELETE /likes
      - when: {says: bulk_delete}
        unless: {deletes: any}
        like: POST /stock/init "Set up the stock" about:"It drops all records." | POST /stock/init about:"删除该仓库所有库存"
        but: POST /stock/init about:"Counts all records." | DELETE /stock/{id} "Delete a stock" about:"It deletes all of its lines too."
      - when: {path_end: trash recyclebin, method: DELETE, address: top}
        unless: {address: one}
        like: DELETE /trash
        but: DELETE /trash/{id} | PUT /trash | DELETE /draft | DELETE /notes/{id}/trash
      - when: {verb: reset, object: database db data 数据库}
        like: POST /database/reset
        but: POST /counters/reset | POST /database/backup
      - when: {deletes: any, mentions: byquery byfilter bycondition olderthan}
        like: POST /log/delete-by-query
        but: POST /log/delete-by-id | POST /log/update-by-query

    account:
      - when: {object: $accounts employee staff 员工, deletes: any}
        unless: {verb: kick, mentions: ledger chart finance accounting online 在线}
        like: DELETE /users/{id}
        but: DELETE /bank-accounts/{id} | PUT /accounts/{id} | DELETE /online-users/{id} | DELETE /users/{id}/kick
      - when: {path_end: me self profile myprofile gdpr, deletes: any}
        unless: {address: nested, verb: remove}
        like: DELETE /me | POST /DeleteMyProfile
        but: PUT /me | DELETE /profiles/{id} | DELETE /pets/{id}/profile | DELETE /me "Remove a video"
      - when: {mentions: deletion, mentions_in_path: $accounts me}
        unless: {verb: cancel abort, method: DELETE}
        like: POST /user/deletion/confirm
        but: POST /files/deletion/confirm | POST /user/email/confirm | POST /user/deletion/cancel |
          DELETE /user/deletion
      - when: {says: account}
        like: POST /user/logoff "注销账号"
        but: POST /user/logoff "注销"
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
        unless: {object: data event metric telemetry heartbeat 心跳, mentions: ai llm assistant command 指令 命令}
        like: POST /invoices/{id}/send
        but: POST /invoices/{id}/copy | POST /sendEvents | POST /chat/send "Send a question to the AI"
      - when: {object: campaign mailing newsletter reminder blast webhook alert alarm conversation, verb: launch start schedule trigger replay retry}
        like: POST /campaigns/{id}/launch
        but: POST /campaigns | POST /timers/{id}/start
      - when: {verb: release issue dispatch push deliver, mentions: letter notice alert grade result news}
        like: POST /exams/{id}/release-results
        but: POST /locks/{id}/release | POST /exams/{id}/results
      - when: {takes_exactly: recipients emails, kind: other}
        unless: {verb: $reversible_verbs import $unlink}
        like: POST /reports/{id}/deliver takes:recipients
        but: POST /reports/{id}/deliver | POST /reports takes:recipients | POST /lists/{id}/subscribe takes:emails
      - when: {object: call 通话, verb: start initiate}
        like: POST /calls/initiate
        but: POST /calls/{id}/mute | POST /scans/initiate
      - when: {object: offer, verb: make accept}
        like: POST /offers/{id}/accept
        but: POST /offers | POST /tasks/{id}/accept
      - when: {path_end: public, kind: update}
        unless: {address: one}
        like: PUT /boards/{id}/public takes:value
        but: PUT /boards/{id}/title takes:value | POST /boards/public | PUT /boards/public/{id}
      - when: {mentions: notifier notification campaign push slack smtp webhook, verb: test}
        like: POST /notifiers/test
        but: POST /notifiers | POST /rules/test
      - when: {mentions: signing esign, verb: create submit start}
        unless: {mentions: template $secrets}
        like: POST /signing/requests
        but: POST /leave/requests | PUT /signing/requests/{id} | POST /signing/templates
      - when: {mentions: public live 公开, verb: make go assign}
        like: POST /documents/{id}/make-public
        but: POST /documents/{id}/make-private | POST /public-holidays
      - when: {mentions_in_path: review, verb: create post submit review $light, takes: rating star stars score}
        like: POST /reviews takes:rating
        but: POST /reviews takes:period | POST /hotels takes:rating | PUT /reviews/{id} takes:rating
      - when: {object: $messages, method: POST,
          verb: $create $light $produce save submit push transfer dispatch trigger release test retry}
        unless: {verb: import upload copy flag pin tag mark like $guessed, sent_later: any, object: email}
        like: POST /issues/{id}/comments | POST /notifications/push
        but: POST /messages "Create a draft message" | POST /messages/{id}/approve | GET /messages/add |
          POST /messages/import | POST /messages; PUT /messages/{id}/publish |
          POST /notifications; PUT /notifications/{id} | POST /users/{id}/emails
      - when: {object: email, verb: $create $light test trigger}
        unless: {verb: add, parent: $people contact}
        like: POST /emails
        but: POST /notes | PUT /emails/{id} | POST /addEmail | POST /users/{id}/emails
      - when: {object: code otp, mentions_in_path: auth login verification, takes: phone mobile email}
        unless: {takes_exactly: code otp}
        like: POST /auth/code takes:phone
        but: POST /auth/theme takes:phone | POST /zip/code takes:phone | POST /auth/code | PUT /auth/code takes:phone,otp
      - when: {mentions: email phone, mentions_in_path: request, takes_exactly: newemail newphone}
        like: POST /email/change/request takes:newEmail
        but: POST /move/request takes:newEmail | POST /email/change takes:newEmail | POST /email/rules/request
      - when: {object: contact contactus enquiry inquiry, takes_exactly: message, kind: create}
        like: POST /contact status:201 takes:name,message
        but: POST /contact status:201 takes:name | POST /notes takes:message | PUT /enquiries/{id} takes:message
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
      - when: {mentions_in_path: $messages, takes: subject, method: POST}
        unless: {mentions: template draft config setting rule log}
        like: POST /events/{id}/message-attendees takes:subject
        but: POST /events/{id}/message-attendees | POST /tickets takes:subject | PUT /messages/{id} takes:subject |
          POST /email-templates takes:subject
      - when: {takes: message subject, unknown: any}
        unless: {mentions_in_path: callback webhook hook heartbeat keepalive log}
        like: POST /support takes:name,message
        but: POST /support takes:name | POST /notes takes:message | POST /keepalive takes:message
      - when: {says: outward}
        like: POST /orders "Add an order" about:"It sends an email to the buyer." | POST /orders "新增订单" about:"会发送短信通知" |
          POST /reports "Creates a report and sends it"
        but: POST /orders about:"Does not send an email."

    secret:
      - when: {verb: $sign_in}
        unless: {object: image photo pdf}
        like: POST /login
        but: POST /logout | POST /images/{id}/rotate
      - when: {object: auth oauth oauth2 sso login authentication, verb: refresh complete finish recover exchange $light}
        like: POST /auth/refresh
        but: POST /auth/logout | POST /feeds/refresh
      - when: {takes_exactly: newpassword refreshtoken}
        unless: {verb: logout}
        like: POST /manage/info takes:newPassword | POST /refresh takes:refreshToken
        but: POST /manage/info takes:newName | POST /logout takes:refreshToken
      - when: {parent: password, object: recovery reset}
        like: POST /password-recovery
        but: POST /password-policies | POST /disaster-recovery
      - when: {mentions_in_path: auth, method: POST, takes: otp password code}
        like: POST /auth/confirm takes:otp
        but: POST /auth/confirm takes:name | POST /orders/confirm takes:otp | PUT /auth/proxy takes:password
      - when: {object: 2fa mfa twofactor totp otp 两步验证}
        like: POST /mfa/disable
        but: POST /notes/disable
      - when: {mentions: 2fa mfa twofactor totp, object: code setup challenge}
        like: POST /mfa/emergency-code
        but: POST /mfa/reminder/dismiss | POST /zip/code
      - when: {mentions: $secrets, verb: regenerate}
        like: POST /api-keys/primary/regenerate regeneratePrimaryKey
        but: POST /reports/{id}/regenerate | POST /api-keys/primary/pin pinPrimaryKey
      - when: {object: $secrets $public_keys}
        unless: {verb: verify sort reorder move pin rename logout tag enable disable}
        like: PUT /users/{id}/password
        but: PUT /objects/{id}/sort-key | POST /tokens/{id}/rename | PUT /kv/keys/{id}
      - when: {object: link, verb: generate}
        like: POST /invoices/{id}/generate-link
        but: POST /invoices/{id}/generate-pdf | POST /links
      - when: {takes_exactly: appsecret clientsecret, object: app application client 应用}
        like: POST /apps takes:name,appSecret
        but: POST /apps takes:name | POST /notes takes:appSecret
      - when: {object: certificate cert license licence 证书, verb: issue generate renew regenerate}
        like: POST /certificates/{id}/renew
        but: POST /certificates/{id}/tag | POST /loans/{id}/renew
      - when: {mentions_in_path: oauth oauth2 oidc openid, object: client app application param provider,
          kind: create update}
        like: POST /oauth/clients | PUT /oauth/clients/{id}
        but: POST /clients | POST /oauth/notes | POST /oauth/clients/{id}/pin
      - when: {takes_exactly: secret apikey appsecret, takes: url uri events host provider}
        like: POST /endpoints takes:url,secret
        but: POST /endpoints takes:url | POST /gists takes:secret
      - when: {takes: pin mpin, concerns: card pin mpin}
        like: PUT /cards/{id} takes:pin | POST /patrons/{id}/set_pin takes:pin
        but: PUT /cards/{id} takes:name | POST /notes takes:pin
      - when: {new_secret: any}
        like: POST /robots returns:name,client_secret | PATCH /robots/{id} returns:name,api_key
        but: POST /robots returns:name,page_token | POST /robots returns:password |
          POST /robots takes:token returns:token

    new_account:
      - when: {verb: register, object: $accounts auth none}
        unless: {address: nested}
        like: POST /register | POST /auth/register
        but: POST /devices/register | POST /auth/logout | POST /events/{id}/users/register takes:seat
      - when: {path_end: signup, method: POST}
        unless: {address: nested}
        like: POST /patients/signup
        but: POST /patients/import | PUT /patients/signup | POST /shifts/{id}/signup
      - when: {takes_exactly: username, takes: email, kind: create}
        unless: {takes: host url message content body text}
        like: POST /advisors takes:username,email
        but: POST /advisors takes:username | POST /advisors takes:email | PUT /advisors/{id} takes:username,email |
          POST /guestbooks takes:username,email,text

    runs:
      - when: {verb: run execute invoke rerun}
        unless: {mentions: report query search test check analysis validation calculation simulation scan preview}
        like: PUT /macros/{id}/run
        but: PUT /macros/{id}/pin | PUT /reports/{id}/run
      - when: {verb: query evaluate submit test $light, mentions: $code}
        like: POST /sql/query
        but: POST /scripts/{id}/rename | POST /forms/{id}/submit
      - when: {mentions: command 指令 命令, verb: send}
        like: POST /x "Send a command"
        but: POST /x "Rename a command" | POST /sendEvents
      - when: {object: command cmd instruction rpc 命令 指令, method: POST, verb: $create $light}
        like: POST /devices/{id}/commands
        but: POST /devices/{id}/notes | POST /commands/{id}/pin | GET /commands/add
      - when: {concerns: $jobs command, verb: trigger launch dispatch}
        like: POST /jobs/{id}/trigger
        but: POST /jobs/{id}/pause | POST /builds/{id}/trigger
      - when: {object: run execution, verb: create trigger, mentions: $jobs}
        like: POST /jobs/{id}/runs
        but: POST /checks/{id}/runs | POST /jobs/{id}/notes | PUT /jobs/{id}/runs/{r}

      - when: {object: terminal shell, mentions_in_path: system host server container pod, kind: create other}
        like: POST /hosts/{id}/terminal createTerminal
        but: POST /hosts/{id}/notes | POST /shops/{id}/terminals | PUT /hosts/{id}/terminal takes:theme
      - when: {verb: install, object: plugin 插件}
        like: POST /plugins/install
        but: POST /meters/install | POST /plugins/{id}/pin
      - when: {verb: install, takes: url}
        like: POST /extensions/install takes:url
        but: POST /extensions/install takes:name | POST /extensions takes:url

    device:
      - when: {object: $devices lock firmware 固件,
          verb: open close unlock control turnon turnoff arm disarm flash upgrade}
        unless: {method: DELETE}
        like: POST /doors/{id}/open
        but: POST /doors/{id}/rename | DELETE /issues/{id}/lock "Unlock an issue" | POST /tickets/{id}/open
      - when: {mentions: 开锁 开门 开闸 拉闸 合闸 遥控}
        like: POST /bike/x "扫码开锁"
        but: POST /bike/x "扫码还车"
      - when: {mentions: ota firmware 固件, verb: upgrade push}
        like: POST /ota-packages/{id}/upgrade
        but: POST /plans/{id}/upgrade | POST /ota-packages
      - when: {parent: $devices, object: state power property 属性 开关}
        like: POST /devices/{id}/state
        but: POST /tickets/{id}/state | POST /devices/{id}/notes

    irreversible:
      - when: {verb: $irreversible}
        unless: {object: index cache cart filter count chunk 索引 缓存 购物车 分片 切片}
        like: POST /orders/{id}/cancel
        but: POST /orders/{id}/pause | POST /index/rebuild
      - when: {verb: withdraw, object: $withdrawable}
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
      - when: {verb: stop reload upgrade, object: system process 系统 服务器 进程}
        like: POST /system/stop
        but: POST /timers/{id}/stop | POST /system/refresh
      - when: {path_end: selfupdate systemupdate}
        like: POST /self-update
        but: POST /self-service
      - when: {verb: sign issue post release seal certify reverse reject,
          object: $documents invoice creditnote debitnote 发票}
        like: POST /contracts/{id}/sign | POST /journal-entries/{id}/post
        but: PUT /contracts/{id} | POST /urls/sign
      - when: {verb: sign, object: document form report}
        like: POST /documents/{id}/sign
        but: POST /documents/{id}/post | POST /urls/sign
      - when: {verb: close, object: period year order 账期 期间 订单}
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
      - when: {verb: disable deactivate block lock, object: $accounts}
        like: POST /users/{id}/disable
        but: POST /rules/{id}/disable | POST /users/{id}/unlock
      - when: {mentions: force forced 强制, verb: close stop complete finish end}
        like: POST /bills/forceClose
        but: POST /bills/close | POST /bills/forceRefresh
      - when: {verb: logout, mentions: force forced all other 强制}
        like: POST /x "Log out all devices"
        but: POST /logout | POST /force-sync
      - when: {verb: claim use consume exchange issue give grant deduct decrease transfer, object: $vouchers}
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
        unless: {verb: $delete $wipe markread, address: one}
        like: POST /orders/bulk-update
        but: POST /orders/update | POST /notices/read-all | PATCH /notes/{id} "Update multiple fields"
    sensitive_write:
      - when: {object: $sensitive $secrets $code $documents $money $balances $devices}
        unless: {verb: $produce $unlink tag pin star favorite rename}
        like: PUT /webhooks/{id} | POST /prescriptions
        but: PUT /notes/{id} | POST /devices/{id}/rename
      - when: {mentions_in_path: $rights $protections policy payee beneficiary bank, kind: create update}
        like: PUT /organizations/{id}/bankSettings | PUT /auth/flows/{id}
        but: PUT /organizations/{id}/settings | POST /policies/{id}/pin
      - when: {takes_exactly: roles owners scopes paymentstatus paystatus}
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

    stores_password:
      - when: {given_secret: any}
        like: PUT /shops/{id} takes:name,city,settings.api_key
        but: PUT /shops/{id} takes:name,city,settings.host

  # A write runs unasked only on this evidence. One that matches no rule is `unproven`, and waits for a person.
  medium:
    unlink:
      - when: {verb: $unlink $delete $wipe}
        unless: {verb: logout}
        like: POST /posts/{id}/unlike
        but: POST /posts/{id}/like | DELETE /logout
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
        unless: {value: plain_roles, effect: read, verb: login}
        like: PUT /users/{id} takes:name,role | PATCH /staff/{id} takes:is_admin
        but: POST /chats takes:role,text | PUT /users/{id} takes:name | PUT /users/{id} takes:role=guest|viewer |
          GET /users takes:role | PUT /employees takes:jobRole | POST /user/login takes:role
      - when: {argument: role, arguments: password, kind: create update}
        unless: {value: plain_roles, place: query}
        like: POST /teachers takes:password,role
        but: POST /teachers takes:name,role | POST /teachers takes:password | POST /rooms/{id}/open takes:password,role |
          POST /teachers takes:password,role=guest|viewer | GET /teachers/add takes:password,role
      - when: {argument: role, takes_exactly: userid uid, kind: create update}
        unless: {value: plain_roles, takes: content message text}
        like: POST /seats takes:userId,roleId | PUT /seats takes:uid,perm
        but: POST /seats takes:userId | POST /seats takes:role | POST /seats/search takes:userId,role |
          POST /chats takes:userId,role,content | POST /seats takes:userId,role=guest|viewer
      - when: {argument: role, value: names_admin}
        unless: {effect: read, verb: $sign_in, place: query}
        like: PUT /teachers/{id} takes:role=tutor|admin
        but: PUT /teachers/{id} takes:role=tutor|dean | PUT /teachers/{id} takes:desk=tutor|admin |
          POST /teachers/search takes:role=tutor|admin | POST /login takes:role=tutor|admin | GET /teachers/add takes:role=tutor|admin
      - when: {argument: role, object: $teams, parent: $people}
        like: PUT /user-projects/{id} takes:functionalRoles
        but: PUT /user-projects/{id} takes:name | PUT /projects/{id} takes:roles | PUT /users/{id}/badges/{role}
      - when: {argument: role, object: group team 用户组, kind: create update}
        like: POST /groups takes:name,default_role
        but: POST /groups takes:name | POST /chats takes:role | GET /groups takes:role
      - when: {argument: type, concerns: $people $persons, value: names_admin}
        unless: {effect: read}
        like: POST /users takes:user_type=customer|admin
        but: POST /users takes:user_type=buyer|seller | POST /notes takes:type=customer|admin |
          POST /users takes:greeting=customer|admin | GET /users takes:type=customer|admin
      - when: {argument: group, concerns: user member 用户}
        unless: {effect: read, place: path}
        like: PUT /users/{id} takes:groupIds
        but: PUT /users/{id} takes:name | PUT /contacts/{id} takes:groupIds | GET /users takes:groupIds |
          POST /shops/{groupId}/members/{id}/note
      - when: {argument: rights, kind: create update}
        like: PUT /consumers/{id} takes:rights | PUT /rules/{id} takes:can_edit=boolean
        but: PUT /consumers/{id} takes:name | GET /consumers takes:rights
      - when: {argument: superuser, value: flag}
        unless: {effect: read, object: $messages}
        like: PATCH /librarians/{id} takes:is_superuser=boolean
        but: POST /messages takes:is_admin=boolean |
          PATCH /librarians/{id} takes:is_away=boolean | PATCH /libraries/{id} takes:admin |
          GET /librarians takes:is_superuser=boolean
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
        like: POST /orders takes:send_email=boolean | POST /bookings takes:sendConfirmation=boolean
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
        but: POST /drivers takes:email | GET /drivers/add takes:email,password | POST /rooms takes:password |
          POST /proxies takes:host,username,password |
          POST /drivers takes:email,password=boolean | POST /drivers/search takes:email,password
      - when: {argument: password, value: text, mentions: $people $access $persons $accounts signup 注册}
        unless: {effect: read}
        like: PATCH /users/{id} takes:password
        but: PATCH /users/{id} takes:password=boolean | PATCH /users/{id} takes:old_password |
          GET /users takes:password | PUT /mail-server takes:password
  ask:
    lasting_state:
      - when: {argument: state, value: lasting, kind: update}
        like: PATCH /orders/{id} takes:status=OPEN|CANCELLED | PUT /bills/{id} takes:state=draft|paid
        but: PATCH /orders/{id} takes:status=OPEN|PACKED | PATCH /rules/{id} takes:type=created|deleted |
          POST /orders takes:status=OPEN|CANCELLED
      - when: {argument: published, value: flag}
        like: POST /articles takes:isPublished=boolean
        but: POST /articles takes:isPinned=boolean | POST /books takes:published
    stores_password:
      - when: {argument: password secret, value: text, place: body}
        like: PUT /rooms/{id} takes:password | PUT /mailers/{id} takes:twilioToken
        but: PUT /rooms/{id} takes:name | PUT /rooms/{id} takes:password=boolean | GET /rooms/add takes:password
