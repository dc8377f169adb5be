"""Tells what a person wrote from what was drafted: theirs is whatever differs from the merge base."""

from contextlib import suppress
from functools import cache

from codegen.common.data import Schema
from codegen.common.errors import InputError
from codegen.common.lazy import LazyMap
from codegen.manifest.drafts import Drafts
from codegen.schema.walk import SchemaSet


class Authorship:
    """For one system. With no base, everything counts as a person's."""

    def __init__(self, drafts: Drafts, schemas: SchemaSet) -> None:
        self._drafts, self._schemas = drafts, schemas
        self.drafted_schemas = SchemaSet(LazyMap(drafts.schema_names, cache(self._drafted)))
        self._edited: set[str] = set()
        self._leads_to_edit: dict[str, bool] = {}
        self._routes: dict[str, frozenset[str]] = {}

    def _drafted(self, name: str) -> Schema:
        """The schema itself while it is unedited, which spares a second copy."""
        draft = self._drafts.of_schema(name)
        with suppress(InputError):  # the file may be broken, and no longer in use
            if draft == (current := self._schemas.by_name.get(name, {})):
                return current
        return draft

    def routes_to_edits(self, start: str) -> frozenset[str]:
        """The shared schemas on a shortest way from this one to each edited one that it reaches."""
        if start not in self._routes:
            self._explore(start)
            came_from = {start: start} if self._leads_to_edit[start] else {}
            waiting, unseen = list(came_from), set(self._edited)
            on_route: set[str] = set()
            for name in waiting:  # grows as it goes
                for other in self._schemas.references_of(name):
                    if self._leads_to_edit[other] and other not in came_from:
                        came_from[other] = name
                        waiting.append(other)
                if name in unseen:
                    unseen.remove(name)
                    while name not in on_route:
                        on_route.add(name)
                        name = came_from[name]
                    if not unseen:
                        break
            self._routes[start] = frozenset(on_route)
        return self._routes[start]

    def _explore(self, start: str) -> None:
        """Settles all that `start` reaches. No schema is visited twice, however many tools reach it."""
        if start in self._leads_to_edit:
            return
        users: dict[str, list[str]] = {start: []}
        fresh, leading = [start], []
        for name in fresh:  # grows as it goes
            if self._schemas.by_name.get(name) != self.drafted_schemas.by_name.get(name):
                self._edited.add(name)
                leading.append(name)
            for other in self._schemas.references_of(name):
                if self._leads_to_edit.get(other):
                    leading.append(name)
                elif other not in self._leads_to_edit:
                    if other not in users:
                        fresh.append(other)
                    users.setdefault(other, []).append(name)
        self._leads_to_edit |= dict.fromkeys(fresh, False)
        for name in leading:  # grows as it goes
            if not self._leads_to_edit[name]:
                self._leads_to_edit[name] = True
                leading += users[name]
