"""The open questions one at a time, and then the offers. Each answer is saved at once."""

from collections import deque
from collections.abc import Sequence

from codegen.common.errors import InputError
from codegen.lint.questions import GapGroup, gap_id
from codegen.manifest.workspace import Workspace
from codegen.review.fill.model import Answer, FillResult, Question
from codegen.review.fill.offers import Offer
from codegen.review.fill.questionnaire import Item, Questionnaire, fill_result


class Interview:
    def __init__(self, workspace: Workspace, patterns: Sequence[str]) -> None:
        self._workspace, self._patterns = workspace, patterns
        self._passed: set[str] = set()
        """The places and offers that were skipped or answered."""
        self._answered: list[str] = []
        self._load()

    def __len__(self) -> int:
        return len(self._waiting)

    @property
    def offers_left(self) -> int:
        return min(len(self._waiting), self._offer_count)

    @property
    def current(self) -> Question:
        return self._form.view(self._waiting[0])

    def answer(self, given: Answer) -> None:
        """Raises InputError if the answer does not fit, and the question then stays."""
        item = self._waiting[0]
        is_saved = self._form.save(item, given)
        self._answered.append(item.id)
        if given.hide is not False and is_saved:
            self._load()  # the field's other questions have gone with it
        else:
            self.skip()

    def accept_for_tool(self) -> None:
        """Accept the proposals to all the waiting questions of the current question's tool. Offers stay."""
        tool = self._form.example(self._waiting[0])
        for item in self._form.with_proposals(tool, self._waiting):
            self._waiting.remove(item)
            self._waiting.appendleft(item)
            self.answer(Answer(accept=True))

    def skip(self) -> None:
        item = self._waiting.popleft()
        self._passed.update([item.id] if isinstance(item, Offer) else map(gap_id, item.gaps))

    def split(self) -> None:
        """Ask for each place by itself."""
        item = self._waiting[0]
        if isinstance(item, Offer) or len(item.gaps) == 1:
            raise InputError("this question stands in one place only.")
        self._waiting.popleft()
        self._waiting.extendleft(GapGroup([gap]) for gap in reversed(item.gaps))

    def finish(self) -> FillResult:
        return fill_result(self._form, self._patterns, self._answered, [])

    def _load(self) -> None:
        self._form = Questionnaire.read(self._workspace, self._patterns)
        self._waiting: deque[Item] = deque(
            GapGroup(gaps)
            for question in self._form.questions
            if (gaps := [gap for gap in question.gaps if gap_id(gap) not in self._passed])
        )
        offers = [offer for offer in self._form.offers if offer.id not in self._passed]
        self._offer_count = len(offers)
        self._waiting += offers
