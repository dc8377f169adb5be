# Reasons can use {method}, {word} (the word of the spec that was the evidence) and {value} (an argument's value).
reason_read: "{method} that only reads."
reason_read_method: "{method} with no sign that it changes anything."
reason_read_word: '{method} that is named as a read ("{word}").'
reason_read_scope: "{method} that needs only read scopes."
reason_write: "{method} that writes, with no sign of lasting harm."
reason_write_word: '{method} that may write ("{word}"), with no sign of lasting harm.'
reason_write_by_get: 'May write ("{word}") although it is sent by {method}.'
reason_write_scope: Needs a write scope although it is sent by {method}.
reason_unlink: 'Rated by the word "{word}", which here likely takes away only what can be put back, such as a link or a mark.'
reason_bulk_write: May write to many resources at once, so a person is asked first.
reason_unknown_action: "{method} whose action is unknown, so a person is asked first. TODO: what does it do? If it deletes, sends something, moves money or changes access, raise the level."
reason_argument_value: Its argument "{word}" can be "{value}".
reason_any_action: 'Its argument "{word}" can name any action. TODO: which values does it take, and what is the worst that they do?'
reason_delete_flag: Its argument "{word}" makes it delete.
reason_free_code: Its argument "{word}" takes a command, which can do anything.
reason_may_grant: Its argument "{word}" can change who has access.
reason_password_field: Its argument "{word}" takes a password.
reason_stores_password: Takes a password or a key ("{word}"), so a person is asked first.
reason_lasting_state: Its argument "{word}" can set a state with lasting consequences, so a person is asked first.
reason_unknown_user_fields: "Writes a user, and the spec doesn't list the fields. TODO: can it set roles or a password? If neither, it is medium."
reason_unknown_get: "Some GETs of this API seem to write, and this action is unknown. TODO: does it change anything? If not, it is low, idempotent and retryable."
reason_delete_method: DELETE, and what it removes may be gone for good.
reason_delete_soft: Removes something, though the spec suggests that it can be restored.
reason_delete: Removes something ("{word}"), which may be gone for good.
reason_irreversible: May be hard to undo, or do harm until it is undone ("{word}").
reason_outward: Reaches other people ("{word}").
reason_secret: Handles a secret ("{word}").
reason_reveals: Reveals a secret ("{word}").
reason_money: Moves money ("{word}").
reason_money_record: May move money or change a record of it ("{word}").
reason_access: Changes who has access ("{word}").
reason_bulk_delete: Deletes in bulk ("{word}").
reason_account: Deletes or closes an account ("{word}").
reason_new_account: Creates an account ("{word}").
reason_runs: Runs something ("{word}"), whose effects the spec may not tell.
reason_device: Acts on a physical device ("{word}").
reason_sends_flag: Its argument "{word}" makes it send a message.
reason_free_sql: Its argument "{word}" takes SQL, which can do anything.
reason_unknown_concern: '{method} whose action is unknown, and which could do much harm ("{word}"). TODO: what does it do? If it only reads, it is low. If it can be undone and reaches nobody, it is medium.'
reason_sensitive_write: A person is asked first, since the word "{word}" often marks a change with lasting consequences.
reason_unproven: This action ("{word}") is not known to be harmless, so a person is asked first.
# For a hazard that follows from a noun or a field, and not from what the spec says that the call does.
reason_inferred: Rated by the word "{word}", which often means that a call {hazard}.
reason_own_rule: Set by a rule of this workspace.
reason_raised: The API's owner marks it {level} with {extension}.
reason_asks_lower: "{reason} {extension} asks for {level}; lowering is left to review."
reason_unreadable: "{reason} TODO: x-agent gives a risk that is not low, medium, high, critical or L0 to L3. Which is meant?"

effect_named: "{verb} {thing}"
effect_create: creates {thing}
effect_change: changes {thing}
effect_delete: deletes {thing}
effect_unknown: may change data
effect_creates_data: stores new data
effect_changes_data: changes existing data
effect_unlink: removes an item, a link, a mark or a cached copy
effect_deletes_data: deletes data
effect_login: signs a user in
effect_logout: ends a session
effect_money: moves money
effect_money_record: may move money or change a record of it
effect_access: changes who has access
effect_bulk_delete: deletes many records at once
effect_outward: reaches other people
effect_secret: handles a secret
effect_reveals: reveals a secret
effect_runs: runs a job or a command
effect_device: acts on a physical device
effect_account: deletes or closes an account
effect_new_account: creates an account
effect_may_reveal: may reveal a secret

retired: [reason_delete_part, effect_irreversible]
