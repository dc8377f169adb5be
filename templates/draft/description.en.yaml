# The phrases of a drafted description. To change one, copy it into templates/draft/description.en.yaml in the workspace.
space: " "
comma: ", "
or: " or "
semicolon: "; "
sentence: "{text}."
nothing: None.

ask_purpose: "TODO: what does {tool} do, and what does it return?"
ask_use_when: "TODO: which requests should lead here? Quote two or three."
ask_do_not_use: "TODO: which requests look like a job for {tool} but are not?"
ask_effects: "TODO: who is notified, and is anything charged or reserved?"
ask_delete_effects: "TODO: what goes with it, who is notified, and can it be restored?"
ask_supplier: "TODO: no tool here finds {names}. Where does the agent get it?"

instead_get: to read one use {tool}
instead_list: to list them use {tool}
instead_search: to search use {tool}
instead_create: to add one use {tool}
instead_update: to change one use {tool}
instead_delete: to remove one use {tool}
instead_other: to {verb} use {tool}
similar: "Not the same as {tools}."

supplier: "Get {name} from {tools}."
unit: "{names} is in {unit}."
units: "{names} are in {unit}."
needed: "Required whenever data is sent: {names}."
one_of: "Give {choices}."
together: " with "

deprecated: The spec marks it as deprecated.
switched_off: "The spec keeps it from agents with {extension}."
unknown_sign_in: "It signs in with {schemes}, which takes an adapter."
