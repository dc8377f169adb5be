# What a parameter's name says of it. Names are in snake_case, and an entry may hold several.

# Names that mean the same in every API. Each key is a phrase of templates/draft/parameters.<language>.yaml.
known:
  page: [page page_no page_num page_number page_index current_page]
  page_size: [page_size per_page pagesize page_limit items_per_page]
  limit: [limit max_results max_items top take max_result_count]
  offset: [offset skip skip_count]
  cursor: [cursor page_token next_token next_page_token continuation_token next_cursor]
  query: [q keyword keywords search search_text search_term]
  sort: [sort_by order_by sort_field]
  direction: [sort_order sort_direction sort_dir]

# A name that ends in one of these explains itself.
plain:
  - name names username nickname title description email phone mobile password url uri address street city country
  - postcode zip comment remark remarks note notes reason message subject text latitude longitude timezone locale language
  - currency color colour filename hostname quantity slug website summary label labels tags

# A switch with one of these names explains itself, as does one that starts with is, include or enable.
states: [active archived disabled enabled hidden locked pinned private public published visible]

# `<thing>_id` names a record that some tool can find.
identifiers: [id ids uuid uuids guid sid gid arn number no key slug code]
# These always name one, so that nobody can guess them.
opaque: [id ids uuid uuids guid sid gid]

# What signs in a wire name are called.
signs:
  "<=": lte
  ">=": gte
  "<": lt
  ">": gt
  "!": not
  "~": like
  "+": plus
