"""The signs that rules.yaml asks about: each is a few words drawn from an operation or from one argument."""

from collections.abc import Collection
from itertools import pairwise
from operator import attrgetter
from typing import cast

from codegen.analysis.facts import Facts
from codegen.analysis.fields import InputField
from codegen.analysis.lexicon import joined
from codegen.common.data import Schema
from codegen.common.patterns import pattern
from codegen.draft.risk.consequences import consequences
from codegen.draft.risk.field_names import grants_access, is_only_typed, meanings
from codegen.draft.risk.sensitivity import holds_text
from codegen.manifest.sensitive import secrecy
from codegen.text.verbs import Verb
from codegen.text.words import Words, character_pairs, folded, split_words

Sign = Collection[str]
"""Words. A dict gives each one's spelling in the spec too."""

_FOR_GOOD = frozenset("permanently permanent forever irreversibly 永久 彻底".split())
_GRAVE = ("outward", "delete", "pay")
_UNCOUNTED = frozenset("details preferences contents options metrics limits restrictions".split())
_LABELS = ("name", "id", "title", "label")
_KEY_VALUE = frozenset({"value", "kv"})
_KEYWORD = frozenset({"keyword", "关键"})
_VALUES = ("value", "plaintext", "content", "hash", "key", "code", "credential", "credentials")
_PLAIN_ROLES = frozenset("user member viewer guest reader read readonly customer".split())

_CODE_MEANING = r"\d\W{0,4}([a-z]+|[^\W\d]{2})"
_CHOICES = r"[a-z_]+(?: ?[/|] ?[a-z_]+)+"
_ADMIN = r"admin|owner|root|superuser|管理员"
_FURTHER_VERB = r" and (?:then )?(\w+) (?:the|an?|all|it|them|every|each)\b"
_OPENING = 200
_SCRIPTS = (".php", ".do", ".ashx", ".cgi")
_SMALL_RECORD = 8
_THING, _WORDS = attrgetter("thing"), attrgetter("words")


class Signs(dict[str, Sign]):
    """`signs["object"]` is the result of the method of that name, worked out on first use.

    Four signs need no method: `method` (GET for any safe one), `kind`, `effect`, and `unknown`, which is the
    action if no word tells what it does.

    With `verb` and `thing`, they are those of the call that one value of an argument such as `action` makes.
    """

    __slots__ = ("_thing", "_verb", "facts", "it", "lexicon", "phrases")

    def __init__(self, facts: Facts, verb: Verb | None = None, thing: Words = ()) -> None:
        it = self.it = facts.evidence
        self.facts, self.lexicon, self._verb, self._thing = facts, it.lexicon, verb, thing
        self.phrases = [it.summary] if it.summary.sure or facts.summary_fits else []
        """The texts besides the path that are about this operation."""
        if not it.summary.thing and facts.description_fits:
            said = it.description
            self.phrases += [said] if said.sure or said.verb == facts.verbs[0] else []
        if not it.id_is_generated:
            self.phrases.append(it.id)
        self["method"] = ("GET" if it.is_safe else it.method,)
        self["kind"], self["effect"] = (facts.kind,), (facts.effect.value,)
        self["unknown"] = () if facts.effect.certain else (facts.action.value,)

    def __missing__(self, sign: str) -> Sign:
        found: Sign = getattr(self, sign)()
        self[sign] = found
        return found

    def spelling(self, word: str) -> str:
        """`invite link` for `invitelink`, if the spec has it as two words."""
        if word in self.lexicon.known_nouns and word.isascii():
            for words in (*self.facts.things, *map(_WORDS, self.phrases)):
                for pair in pairwise(words):
                    if "".join(self.lexicon.noun(pair)) == word:
                        return " ".join(pair)
        return word

    def verb(self) -> Sign:
        """Each believed verb and its category, such as `refund` and `$pay`. `$guessed` marks an unknown word."""
        action, found = self.facts.action, {"$delete": "delete"} if self.it.method == "DELETE" else {}
        spelt = [(self._verb, self._verb.name)] if self._verb else self._believed_verbs()
        for verb, word in reversed(spelt):
            found[verb.name.replace("_", "")] = found["$" + verb.category] = word
            if verb.category == "delete" and self.lexicon.verbs.inflected(word) != verb:  # "upload or delete"
                found["$delete"] = "delete"
        if action.source == "none":  # its verb only stands in for a POST that could do anything
            found.pop(action.value, None)
        elif action.source == "path" and not action.certain:
            found["$guessed"] = action.word
        return found

    def _believed_verbs(self) -> list[tuple[Verb, str]]:
        """A grave verb that opens the description of a write counts too, however mild its name."""
        facts, it = self.facts, self.it
        found = [(facts.verbs[0], facts.action.word or facts.verbs[0].name)]
        if others := facts.verbs[1:]:
            found += [(each.verb, each.word) for each in it.verb_phrases if each.verb in others]
        verb = self.lexicon.verbs.inflected(facts.operation.description[:20].partition(" ")[0].lower())
        if verb and verb.category in _GRAVE and "write" in self["effect"] and facts.description_fits:
            said = it.description  # "Sends the order to the server" reaches nobody
            if said.sure and (
                verb.name != "send" or self.lexicon.head(said.thing) in self.lexicon.nouns.messages
            ):
                found.append((said.verb, said.word))
        return found + self._further_verbs() if "read" not in self["effect"] else found

    def _further_verbs(self) -> list[tuple[Verb, str]]:
        """Grave verbs that end a summary or follow an `and`: 字段授权, "End the ride and charge the rider"."""
        operation, last = self.facts.operation, "".join(self.it.summary.words[-1:])
        if not last.isascii() and (verb := self.lexicon.verb(last)) and verb.category in ("grant", "pay"):
            return [(verb, last)] if self.facts.summary_fits else []
        text = f"{operation.summary}. {operation.description[:_OPENING]}".lower()
        words = pattern(_FURTHER_VERB).findall(text) if " and " in text else ()
        verbs = [(verb, word) for word in words if (verb := self.lexicon.verbs.inflected(word))]
        return [
            (verb, word)
            for verb, word in verbs
            if verb.category in ("pay", "outward") and verb.name != "send"
        ]

    def deletes(self) -> Sign:
        """The verb that removes something. The rules for removals empty this where nothing is destroyed."""
        verbs = cast("dict[str, str]", self["verb"])
        word = verbs.get("$wipe") or verbs.get("$delete")
        return (word,) if word else ()

    def object(self) -> Sign:
        """The main noun of what the path, the id and the summary each say is acted on, or `none`."""
        lexicon, nouns = self.lexicon, self.lexicon.nouns
        things = [self._thing] if self._thing else [*self.facts.things[-1:], *map(_THING, self.phrases)]
        heads = list(map(lexicon.head, filter(None, things)))
        if not "".join(heads).isascii():  # Chinese has no spaces, and a compound ends in its main noun
            heads += [head[-2:] for head in heads if not (head.isascii() or head in lexicon.known_nouns)]
        if lexicon.known_nouns.isdisjoint(heads):
            return heads or ["none"]
        if "key" in heads and "nested" not in self["address"]:  # `/ssh/keys`
            heads += [each + "key" for each in self["parent"]]
        # One text's `ssh keys` tells what another's bare `keys` are.
        for exact in (*nouns.harmless.intersection(heads), *nouns.public_keys.intersection(heads)):
            heads = [head for head in heads if head == exact or not exact.endswith(head)]
        if "key" in heads and self._key_is_no_secret():
            heads = [head for head in heads if head != "key"]
        if "admin" in heads and self._admin_is_an_area():
            heads = [head for head in heads if head != "admin"]
        return heads or ["none"]

    def _key_is_no_secret(self) -> bool:
        """That of a key and its value, or the keyword of `/movies/key`."""
        is_keyword = self.it.last.words == ("key",) and not _KEYWORD.isdisjoint(self["mentions"])
        return is_keyword or not _KEY_VALUE.isdisjoint(self["mentions"])

    def _admin_is_an_area(self) -> bool:
        """It is in `/admin/init` and `/invoices/admin/create`, but a person in `/system/admin/create`."""
        steps = self.it.steps
        places = [place for place, step in enumerate(steps) if "admin" in step.words]
        if len(places) != 1 or not places[0]:
            return places == [0]
        before, step = steps[places[0] - 1 : places[0] + 1]
        is_of_records = self.lexicon.is_plural(before.words[-1]) and not before.keys
        return step.words == ("admin",) and is_of_records and self.lexicon.head(before.words) != "user"

    def parent(self) -> Sign:
        """The nouns of what the object belongs to: `team` in `/teams/{id}/users` and in `/team-users`."""
        lexicon, (*_, above, own) = self.lexicon, [(), (), *self.facts.things]
        is_one_noun = lexicon.head(own) in lexicon.nouns.harmless
        modifier = "".join(self.it.summary.thing[-2:-1])
        found = lexicon.noun(above if is_one_noun else above + own[:-1])
        return (lexicon.head(above), *found, "" if modifier.isascii() else modifier)

    def record(self) -> Sign:
        """The noun of the one record that the path's end is under."""
        return [self.lexicon.head(step.words) for step in self.it.steps[-2:-1] if step.keys]

    def mentions(self) -> Sign:
        """The words of the texts and of the path's end, and each pair of them joined."""
        found: list[str] = []
        for words in (*[each.words for each in self.phrases], self.it.last.words, *self.facts.things[-2:]):
            nouns = self.lexicon.noun(words)
            found += [*nouns, *map("".join, pairwise(nouns))]
        if not self.facts.operation.summary.isascii():
            found += [pair for word in self.it.summary.words for pair in character_pairs(word)]
        return found

    def mentions_in_path(self) -> Sign:
        return sorted(map(self.lexicon.singular, self.it.route.words))

    def variables(self) -> Sign:
        """The words of the path's variables."""
        return [word for step in self.it.steps for key in step.keys for word in self.lexicon.words(key)]

    def path_end(self) -> Sign:
        """The path's last step or the one before its verb, and the last thing that it names."""
        steps = self.it.steps[-2:] if self.it.last.words == (self.facts.action.word,) else [self.it.last]
        return list(map("".join, (*map(_WORDS, steps), *self.facts.things[-1:])))

    def concerns(self) -> Sign:
        return [*self["object"], *self["parent"]]

    def resource(self) -> Sign:
        return ["_".join(self.facts.resource.value + self.facts.qualifier)]

    def removed_from(self) -> Sign:
        """What a text says that something is taken from, or else the parent."""
        said = [
            word
            for each in self.phrases
            if each.tail[:1] == ("from",)
            for word in self.lexicon.noun(each.tail)
        ]
        return said or self["parent"]

    def address(self) -> Sign:
        """`one` record by its key, `nested` in a record, a `part` of one with no key, `plural`, or at the `top`."""
        it, is_nested = self.it, self.it.is_nested
        found = {"one": it.last.keys, "nested": is_nested, "part": is_nested and not it.last.keys}
        found |= {"plural": it.ends_in_a_plural, "top": len(self.facts.things) < 2}
        return [name for name, holds in found.items() if holds]

    def many(self) -> Sign:
        """`all` in "delete all rules", or `bulk` in `bulkDelete`. One batch or bulk job is not many."""
        many, found = self.lexicon.nouns.many, []
        for phrase in (*self.phrases, self.it.path):
            if many.isdisjoint(phrase.words + phrase.thing):
                continue
            if phrase.source == "description" and not self["deletes"]:
                continue
            found += [*phrase.manner, phrase.words[0]] if phrase.word else []
            found += [each for each in phrase.thing if not (self.it.last.keys and each in ("batch", "bulk"))]
        return list(filter(many.__contains__, found))

    def ids(self) -> Sign:
        """The arguments that pick several records."""
        it = self.it
        if it.last.keys:
            key = it.last.keys[-1]
            is_list = any(each.name == key and each.schema.get("type") == "array" for each in it.arguments)
            return [key] if is_list or key.lower().endswith("ids") else ()
        inputs = [each for each in it.arguments if each.place in ("query", "body")]
        body = it.operation.body
        return [
            each.name
            for each in inputs
            if (last := "".join(split_words(each.name)[-1:])) in ("ids", "uuids")
            or (
                each.schema.get("type") == "array"
                and (len(inputs) == 1 or last in ("id", "keys") or each.name == "names")
            )
        ] or (["array"] if body and it.resolve(body.schema).get("type") == "array" else ())

    def collection(self) -> Sign:
        """The plural that is deleted. What belongs to one record is worth no more than that record."""
        it, lexicon = self.it, self.lexicon
        holders = lexicon.nouns.teams | lexicon.nouns.containers
        is_plural = any(map(lexicon.is_plural, it.id.thing[-1:]))  # `deleteNotesByCase`
        is_filtered = is_plural and it.id.tail[:1] == ("by",) and lexicon.keys.isdisjoint(it.id.tail[1:2])
        if (it.last.keys and not is_filtered) or not holders.issuperset(self["record"]):
            return ()
        said = [each.thing for each in (*self.phrases, it.path) if each.verb.category == "delete"]
        names_one = any(name.endswith(("id", "name", "path")) for name in self["takes_exactly"])
        thing = next(filter(None, said), it.last.words if it.method == "DELETE" and not names_one else ())
        return [word for word in thing[-1:] if lexicon.is_plural(word) and word not in _UNCOUNTED]

    def takes_exactly(self) -> Sign:
        """The names of the query's and the body's arguments."""
        return list(map(folded, self["inputs"]))

    def takes(self) -> Sign:
        """Those names, and the main word of each: the last, or the first of `amount_in_cents`."""
        names = filter(None, map(split_words, self["inputs"]))
        return [*self["takes_exactly"], *[words[0 if words[0] == "amount" else -1] for words in names]]

    def arguments(self) -> Sign:
        """What the names of those arguments suggest, such as `password`."""
        return [meaning for name in self["inputs"] for meaning in meanings(name, self.lexicon)]

    def inputs(self) -> Sign:
        return [each.name for each in self.it.arguments if each.place in ("query", "body")]

    def sent_later(self) -> Sign:
        """The neighbouring operations that send what this one stores."""
        here, neighbours = self.it.last.location, self.it.spec.neighbours
        if "notification" in self["object"] and "PUT" in self.it.here.record_methods:
            return ["PUT"]  # one that can be edited is a rule for sending them
        return [verb for verb in ("publish", "send") if neighbours(f"{here}/{{}}/{verb}").methods]

    def result(self) -> Sign:
        """`names_only` if the result tells records apart, and has no field that could hold a secret."""
        it = self.it
        names = {self.lexicon.singular(joined(name)) for name in it.result}
        if any(map(secrecy, it.result)) or any(name.endswith(_VALUES) for name in names):
            return ()
        # Django declares its view's record as the result of every extra action too.
        is_action = it.id_is_generated and {"plural", "one"}.isdisjoint(self["address"])
        return ["names_only"] if not is_action and any(name.endswith(_LABELS) for name in names) else ()

    def returned_secret(self) -> Sign:
        """The fields of the result, or of its settings, that surely grant access."""
        response = self.facts.operation.response
        found = self._secrets(response.schema if response else None, "writeOnly")
        return [name for name in found if not is_only_typed(name)]

    def given_secret(self) -> Sign:
        """The same, in the body's settings. Its own fields are arguments."""
        body = self.facts.operation.body
        return [
            name
            for name in self._secrets(body.schema if body else None, "readOnly")
            if name not in self["inputs"]
        ]

    def _secrets(self, schema: Schema | None, unless: str) -> list[str]:
        fields, resolve = self.it.with_settings(schema), self.it.resolve
        return [
            name
            for name in filter(secrecy, fields)
            if grants_access(name, self.lexicon)
            and holds_text(fields[name], resolve)
            and not resolve(fields[name]).get(unless)
        ]

    def new_secret(self) -> Sign:
        """Those in a new or a small record that the call wasn't given. A bare `password` is only a field."""
        is_new = self.facts.kind == "create" and "nested" not in self["address"]
        names = self["returned_secret"] if is_new or len(self.it.result) <= _SMALL_RECORD else ()
        given = ("password", *self["takes_exactly"], *map(folded, self["given_secret"] if names else ()))
        return [name for name in names if folded(name) not in given]

    def returns(self) -> Sign:
        """The names of the result's fields."""
        return list(map(folded, self.it.result))

    def says(self) -> Sign:
        """The hazards that the summary or the description plainly tells of."""
        operation = self.facts.operation
        said = consequences(f"{operation.summary}\n{operation.description}")
        for phrase in self.phrases:
            for word in filter(_FOR_GOOD.__contains__, phrase.words):
                said["irreversible"] = word
        return said


def is_plain_role(value: str) -> bool:
    return joined(value) in _PLAIN_ROLES


def listed_values(argument: InputField, signs: Signs) -> list[str]:
    return [value for value in signs.it.resolve(argument.schema).get("enum", ()) if isinstance(value, str)]


def described_actions(argument: InputField, signs: Signs) -> list[str]:
    """The verbs in a description such as "1 - Create, 2 - Delete" or "approve/reject"."""
    text = str(signs.it.resolve(argument.schema).get("description", ""))
    if pattern(_CHOICES).fullmatch(text):
        return pattern(r"\w+").findall(text)
    return [word for word in pattern(_CODE_MEANING).findall(text.lower()) if signs.lexicon.verb(word)]


def argument_signs(argument: InputField, signs: Signs) -> dict[str, Sign]:
    schema, values = signs.it.resolve(argument.schema), listed_values(argument, signs)
    named = meanings(argument.name, signs.lexicon)
    is_written = signs.facts.kind in ("create", "update") and argument.place == "body"
    value = {
        "listed": values or described_actions(argument, signs),
        "plain_roles": values and all(map(is_plain_role, values)),
        "names_admin": pattern(_ADMIN).search(f"{values} {schema.get('description')}".lower()),
        "free": schema.keys().isdisjoint(("enum", "const")) and schema.get("type", "string") == "string",
        "text": holds_text(schema, signs.it.resolve),
        "flag": schema.get("type") == "boolean",
        "lasting": any(_is_lasting(each, signs) for each in values),
        "nested": argument.within,
        "stored": is_written and len(split_words(argument.name)) > 1,  # a setting such as `delete_branches`
    }
    return {
        "argument": () if schema.get("readOnly") else named,
        "place": [argument.place],
        "value": [name for name, holds in value.items() if holds],
        "selects": _selects(argument, named, signs),
    }


def _is_lasting(state: str, signs: Signs) -> bool:
    """`CANCELLED` is, since to set it is to cancel."""
    verb = signs.lexicon.verbs.of_participle(state.lower())
    return verb is not None and verb.category in (*_GRAVE, "irreversible")


def _selects(argument: InputField, named: list[str], signs: Signs) -> Sign:
    """`yes` if its value may choose what the call does, and `open` if nothing else does.

    On a read or a new record, `action` is only a filter or a stored value. JSON Patch's `op` edits fields.
    """
    facts, it = signs.facts, signs.it
    if argument.place in ("path", "header"):
        return ["open"]
    if "override" in named:
        selects = True
    elif argument.within or (it.method == "PATCH" and "op" in signs["takes"]):
        selects = False
    elif facts.effect.value == "read":
        selects = not (facts.returns_list or any(phrase.verb.reads for phrase in it.verb_phrases))
    else:
        stores = facts.kind == "create" and "action" not in signs["object"]
        selects = not stores and (argument.name.lower() != "method" or facts.kind == "other")
    is_script = facts.action.source == "method" and facts.operation.path.endswith(_SCRIPTS)
    is_vague = facts.verbs[0].category == "light" and (argument.name.lower() != "method" or len(it.steps) < 2)
    return ["open" if is_script or is_vague else "yes"] if selects else ()
