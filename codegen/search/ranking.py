"""How likely each tool is to be one that a query's own words ask for.

A query of several steps needs several tools, and one ranking by BM25 would fill up with variants of its
strongest step. So each word votes by itself. It divides its vote among the tools that have the word, by how
well each fits the rest of the step.
"""

import heapq
import math
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from codegen.search.profile import Profile
from codegen.search.query import Query, QueryWord

_FIELDS = {
    "head": 3,
    "use_when": 2,
    "phrases": 1,
    "purpose": 0.7,
    "choices": 0.5,
    "results": 0.35,
    "parameters": 0.25,
    "notes": 0.08,
}
"""`head` is the name, id and path; `phrases` their pairs of words; `choices` the values of enums."""
_LENGTH_EFFECT = 0.5
_OTHER_STEPS = 0.4
"""How much the rest of the query counts beside a word's own step."""
_UNCOVERED = 0.3
"""What is left of a tool's fit when the query has none of the words in its name."""
_NAME_AS_KIND = 0.5
"""How well a name stands in for its kind: "Casablanca" for "film"."""
_WRITE_HINTED = 0.5
_WRITE_UNASKED = 0.2
"""What is left of a write's fit when its verb is not the command, and when the query has no command."""
_READ_FOR_COMMAND = 0.02
"""What is left of a read's share of a command word: "follow" is seldom about the list of followers."""
_SHARPNESS = 3
_SPREAD = 0.65
"""Below 1, so that tools which fit a word almost as well as the best one keep a fair chance."""
_VOTE = 0.8
"""No one word makes a tool certain."""
_CANDIDATES = 60
_CONFIDENT = 0.6
"""The confidence that it takes to ask for a write. A synonym has it; a hint or a word of a name doesn't."""

Scores = dict[int, float]
"""By the tool's number."""
_Posting = tuple["array[int]", "array[float]"]


class Postings:
    """BM25F: how strongly each tool has each term, given the field that the term stands in."""

    def __init__(self, profiles: Sequence[Profile]) -> None:
        self._size = len(profiles)
        self.by_term: dict[str, _Posting] = defaultdict(lambda: (array("I"), array("d")))
        """The tools that have the term, and how strongly. Dicts would take eight times the memory."""
        usual = {
            field: _mean([len(each.fields[field]) for each in profiles if each.fields[field]])
            for field in _FIELDS
        }
        for number, profile in enumerate(profiles):
            counts: dict[str, float] = {}
            for field, terms in profile.fields.items():
                share = _FIELDS[field] / (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * len(terms) / usual[field])
                for term in terms:
                    counts[term] = counts.get(term, 0) + share
            for term, count in counts.items():
                numbers, strengths = self.by_term[term]
                numbers.append(number)
                strengths.append(count / (1 + count))

    def matches(self, terms: dict[str, float]) -> Scores:
        """Each tool's best match among these terms, each of which counts by its confidence."""
        best: Scores = {}
        for term in filter(self.by_term.__contains__, terms):
            for number, strength in zip(*self.by_term[term], strict=True):
                if (strength := strength * terms[term]) > best.get(number, 0):
                    best[number] = strength
        return best

    def idf(self, strengths: Iterable[float]) -> float:
        """A weak match counts as part of an occurrence, so a common parameter doesn't make a word common."""
        return math.log(1 + self._size / (1 + sum(strengths)))


@dataclass(frozen=True, slots=True)
class Ranked:
    chances: Scores
    fits: Scores
    """How well each tool fits the query as a whole, from 0 to 1."""


class Ranking:
    def __init__(
        self, profiles: Sequence[Profile], postings: Postings, centrality: Mapping[str, float]
    ) -> None:
        self._profiles, self._postings = profiles, postings
        self._writes: dict[str, set[int]] = defaultdict(set)
        self._core_shares: dict[str, Scores] = defaultdict(dict)
        self._nameable: dict[str, Scores] = defaultdict(dict)
        idfs = {
            term: postings.idf(postings.by_term[term][1])
            for term in set().union(*(each.core for each in profiles))
        }
        for number, profile in enumerate(profiles):
            for verb in profile.verbs:
                self._writes[verb].add(number)
            whole = math.fsum(idfs[term] for term in profile.core)
            for term in profile.core:
                self._core_shares[term][number] = idfs[term] / whole
            if (kind := next(iter(profile.needs.values()), "")) in profile.core:
                self._nameable[kind][number] = self._core_shares[kind][number] * centrality[kind]

    def rank(self, query: Query, allowed: Callable[[int], bool]) -> Ranked:
        matches = [self._postings.matches(word.terms) for word in query.words]
        steps: dict[int, Scores] = defaultdict(dict)
        for word, strengths in zip(query.words, matches, strict=True):
            _add(steps[word.step], strengths, word.weight * self._postings.idf(strengths.values()))
        whole: Scores = {}
        for scores in steps.values():
            _add(whole, scores, 1)
        factors = self._factors(query, list(filter(allowed, whole)))
        candidates = {step: _candidates(scores, whole, factors) for step, scores in steps.items()}
        missed: Scores = {}
        for word, strengths in zip(query.words, matches, strict=True):
            weights = {
                number: weight * strengths[number] ** 2
                for number, weight in candidates[word.step].items()
                if number in strengths
            }
            if not self._writes_commanded(word).isdisjoint(weights):
                weights |= {
                    number: weight * _READ_FOR_COMMAND
                    for number, weight in weights.items()
                    if self._profiles[number].reads
                }
            total = sum(weights.values())
            for number, weight in weights.items():
                vote = _VOTE * word.weight * strengths[number] * (weight / total) ** _SPREAD
                missed[number] = missed.get(number, 1) * (1 - vote)
        fits = {number: factor * whole[number] for number, factor in factors.items()}
        best = max(fits.values(), default=1)
        return Ranked(
            {number: 1 - chance for number, chance in missed.items()},
            {number: fit / best for number, fit in fits.items()},
        )

    def _writes_commanded(self, word: QueryWord) -> set[int]:
        """The writes that this word could be the verb of."""
        verbs = [
            term
            for term, confidence in word.terms.items()
            if word.commands and confidence * word.weight > _CONFIDENT
        ]
        return set().union(*(self._writes.get(verb, ()) for verb in verbs))

    def _factors(self, query: Query, numbers: list[int]) -> Scores:
        """Less for a tool whose name has words that the query lacks, and for a write that it didn't ask for."""
        said: dict[str, float] = {}
        for word in query.words:
            for term, confidence in word.terms.items():
                said[term] = max(said.get(term, 0), confidence * word.weight)
        covered: Scores = {}
        for term, confidence in said.items():
            _add(covered, self._core_shares.get(term, {}), confidence)
        for kind, shares in self._nameable.items() if query.named else ():
            _add(covered, shares, _NAME_AS_KIND * query.named * (1 - said.get(kind, 0)))
        commanded = set().union(*map(self._writes_commanded, query.words))
        hinted = set().union(
            *(self._writes.get(term, ()) for term, confidence in said.items() if confidence > _CONFIDENT)
        )

        def write_factor(number: int) -> float:
            if number in commanded or not self._profiles[number].verbs:
                return 1
            return _WRITE_HINTED if commanded or number in hinted else _WRITE_UNASKED

        return {number: (_UNCOVERED + covered.get(number, 0)) * write_factor(number) for number in numbers}


def _mean(lengths: list[int]) -> float:
    return sum(lengths) / len(lengths) if lengths else 1


def _add(sums: Scores, scores: Scores, weight: float) -> None:
    for number, score in scores.items():
        sums[number] = sums.get(number, 0) + weight * score


def _candidates(step: Scores, whole: Scores, factors: Scores) -> Scores:
    """The tools that fit one step best, each with its weight."""
    fits = [
        ((score + _OTHER_STEPS * whole[number]) * factors[number], -number)
        for number, score in step.items()
        if number in factors
    ]
    return {-number: fit**_SHARPNESS for fit, number in heapq.nlargest(_CANDIDATES, fits)}
