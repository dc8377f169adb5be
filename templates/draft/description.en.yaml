# The phrases of a drafted description. To change one, copy it into templates/draft/description.en.yaml in the workspace.
space: " "
comma: ", "
or: " or "
semicolon: "; "
sentence: "{text}."
nothing: None.

ask_purpose: "TODO: what does {tool} do, and what does it return?"
ask_use_when: "TODO: which requests should lead here? Quote two or three."
ask_effects: "TODO: who is notified, and is anything charged or reserved?"
ask_delete_effects: "TODO: what goes with it, who is notified, and can it be restored?"

only_headers: It returns only the headers, with no body.

title: "{verb} {thing}"
title_of: "{title} for one {parent}"
title_to: "{title} to one {parent}"
title_from: "{title} from one {parent}"

when_get: Use it when you need one {thing} and can identify it.
when_list: Use it when you need to see which {thing} there are.
when_list_of: Use it when you need to see the {thing} of one {parent}.
when_search: Use it when you need to find {thing} by what you know of them.
when_create: Use it when asked to add a new {thing}.
when_create_of: Use it when asked to add one {thing} to one {parent}.
when_update: Use it when asked to change an existing {thing}.
when_delete: Use it when asked to remove an existing {thing}.
when_read: Use it whenever it helps, since it only reads.
when_needed: Use it whenever you need what it returns.
when_other: Use it only when the user asks for it.
changes_data: Changes data in the system.

instead_get: to read one use {tool}
instead_list: to list them use {tool}
instead_search: to search use {tool}
instead_create: to add one use {tool}
instead_update: to change one use {tool}
instead_delete: to remove one use {tool}
instead_patch: to change only some fields use {tool}
instead_titled: for "{title}" use {tool}

unit: "{names} is in {unit}."
units: "{names} are in {unit}."
needed: "Required whenever data is sent: {names}."
one_of: "Give {choices}."
together: " with "

deprecated: The spec marks it as deprecated.
switched_off: "The spec keeps it from agents with {extension}."
unknown_sign_in: "It signs in with {schemes}, which takes an adapter."

retired: [ask_do_not_use, ask_supplier, instead_other, similar, supplier]
