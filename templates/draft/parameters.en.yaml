# Descriptions of parameters that the spec leaves without one.
page: Page number.
page_size: Results per page.
limit: Maximum number of results.
offset: Results to skip.
cursor: Cursor from the previous page's result.
query: Text to search for.
sort: Field to sort by.
direction: Direction of the sort.

identifier: "{kind} of the {thing}."
gt: "Only where {words} is above this."
gte: "Only where {words} is at least this."
lt: "Only where {words} is below this."
lte: "Only where {words} is at most this."
file: The file to send.
files: The files to send.
records: The records to send.
union: What to send, in one of these shapes.
other_fields: Further fields, sent beside the named ones.

ask: "TODO: what is {name}, and what values does it take?"
ask_choice: "TODO: what does {name} decide?"
ask_list: "TODO: what does the list {name} hold?"
ask_values: "TODO: which values can {name} take, and what does each mean?"
ask_id: "TODO: what does {name} identify, and where does the agent get it?"
ask_id_source: "TODO: no tool here finds {name}. Where does the agent get it?"
ask_id_field: "TODO: which field in the result of {tool} holds the {name}?"
ask_usual_id_field: "TODO: the spec doesn't say what this system's lists return. Which field holds a listed record's id?"
likely_field: It is the likeliest of the result's fields.

retired: [plain, is, include, enable]
