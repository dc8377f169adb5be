# What a parameter's name says of it. Names are in snake_case, and an entry may hold several.

# Names that mean the same in every API. Each key is a phrase of templates/draft/parameters.<language>.yaml.
# The names for paging are built in; add more under page, page_size, limit, offset and cursor.
known:
  query: [q keyword keywords search search_text search_term]
  sort: [sort_by order_by sort_field]
  direction: [sort_order sort_direction sort_dir]

# A name that ends in one of these explains itself. `phonenumber` stands for `phone_number` too.
plain:
  - name names username nickname title description email phone mobile password url uri address street city country
  - postcode zip comment remark remarks note notes reason message subject text latitude longitude timezone locale language
  - currency color colour filename hostname quantity slug website summary label labels tags
  - content body feedback explanation question answer company surname firstname lastname fullname phonenumber captcha
  - mail telephone icon image avatar photo link domain host port ip year month day age rating tag count
  - mobilenumber mimetype contenttype mediatype passwordrepeat passwordconfirm passwordconfirmation otp
  - path sort ordernum orderindex zipcode birthday address1 address2 billingstate shippingstate

# So do the switches with these names.
states: [active archived disabled enabled hidden locked pinned private public published visible]

# These names say too little, even for an optional parameter. So does a name that ends in an abbreviation.
vague: [flag flags data param params ext extra extend attr attrs filter filters expression expr condition mode op]
# Short words, and words with no vowel, that are no abbreviation to ask about.
short_words: [a an as be do go if is it my of we src msg img pwd tmp cc bcc db kv lng x y z base64 ipv4 ipv6 line1 line2]

# `<thing>_id` names a record that some tool can find.
identifiers: [id ids uuid uuids guid sid gid arn number no key slug code]
# These always name one, so that nobody can guess them.
opaque: [id ids uuid uuids guid sid gid pk]
# Before a thing's name these leave it the same thing: `parent_folder_id` is a folder's id.
roles: [parent child target source from to new old default primary assigned related linked owner current selected]
# A path may say `{repo}` where the list is of repositories.
abbreviations: {repository: repo, organization: org, organisation: org, department: dept, application: app,
  configuration: config, dictionary: dict, document: doc, environment: env, category: cat, message: msg}
# Result fields that often stand for a record in a path, the likeliest first.
handles: [number index slug name login username key code reference uuid]

# What signs in a wire name are called.
signs:
  "<=": lte
  ">=": gte
  "<": lt
  ">": gt
  "!": not
  "~": like
  "+": plus
