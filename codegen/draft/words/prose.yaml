# Sentences of a spec's description that belong in another part than the purpose. Compared in lower case.

# The sentence starts with one of these.
use_when: [use this, use it to, use when, call this, useful for, useful when, this is useful, you can use this, 适用于, 用于]
do_not_use: [do not use, don't use, should not be used, 请勿, 不要用, 不适用]

# The sentence holds one of these, in the description of a write.
visible_effects:
  - triggers notification
  - triggers a notification
  - is notified
  - are notified
  - be notified
  - notifies
  - sends an email
  - sends an e-mail
  - sends a notification
  - email is sent
  - email will be sent
  - receive an email
  - is charged
  - be charged
  - be billed
  - 会通知
  - 会收到
  - 会发送
  - 会扣
