# The questions that gen fill words itself. The others are the TODOs of the drafts.
success: "Which values of {field} in a reply of {system} mean success? (As in 0, or 0, 200.)"
codes: What does each code of {field} mean?
unit: What is the unit of {field}?
or_no_unit: "{question} (If it has none, answer {none}.)"
field: What is {field}?
purpose: What does this tool do?
use_when: Which requests should lead here?
do_not_use: When is another tool the right one?
parameter_notes: What must a model know about the parameters?
visible_effects: What do people see happen when it runs?
name: What is this tool called?
risky_argument: "{name} makes this tool {level}. Hide it, or allow only some of its values?"
level_without: With {names} hidden or narrowed, the tool is {level}.
and: " and "
default_fields: Which fields should each record show by default? The model can ask for the rest. (* shows all.)
record_size: Each record holds {size} values or more.
