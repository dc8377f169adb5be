# Sentences of a spec's description that don't belong in the purpose. Compared in lower case.

# The sentence starts with one of these, and goes to that part.
use_when: [use this, use it to, use when, call this, useful for, useful when, this is useful, you can use this, 适用于]
do_not_use: [do not use, don't use, 请勿, 不要用, 不适用]
# The sentence starts with one of these, and points to pages that a model can't open.
pointers: [for more info, for more detail, for further info, for details, for information about, for an example, learn more, read more, see also, "see the ", 详见, 参见]

# In the description of a write, the sentence holds one of these, and says who sees the effect.
seen_effects:
  - triggers notification
  - triggers a notification
  - is notified
  - are notified
  - be notified
  - notifies
  - sends an email
  - sends an e-mail
  - sends a notification
  - sends the customer
  - sends the user
  - emails the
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
# The same, but it leaves open who sees it.
lasting_effects: [be undone, irreversible, be reversed, be recovered, be restored, 不可恢复, 无法恢复, 不可撤销, 无法撤销]
