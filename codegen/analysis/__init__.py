"""What each operation of a spec does, and to what: worked out once, and read by all of drafting.

`analyse` takes these steps. The example is `POST /orders/{id}/refund`, with the id `orderRefundUsingPOST`.

1. `conventions` splits every path (`routes`, `glued`) and id (`operation_ids`) into words, and notes the spec's habits.
2. `evidence` reads a verb and its object (`phrases`) from the path, id, summary and description: refund, order.
3. `misreadings` drops the verbs that are really nouns, as `refund` would be on a GET that returns a list.
4. `actions` picks the action among the rest, or assumes one from the method, and gives its effect: refund, a write.
5. `resources` finds what is acted on, and `parents` what that belongs to: order.
6. `action_names` picks the word for the action in a tool id, such as `list` for a read of many: refund.
"""
