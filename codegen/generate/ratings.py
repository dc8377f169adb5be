"""Rating a spec's operations without drafting them, to see what an overlay or a word list does to their risk."""

from codegen.draft.risk.judge import Assessment, RiskJudge
from codegen.draft.vocabulary import Vocabulary
from codegen.generate.sources import spec_reader
from codegen.manifest.model import RISKS, Risk
from codegen.manifest.system import System
from codegen.manifest.workspace import Workspace
from codegen.spec.model import Spec


def assessments(spec: Spec, system: System, vocabulary: Vocabulary) -> dict[str, Assessment]:
    """By `Operation.key`."""
    judge = RiskJudge(spec, system.language, vocabulary)
    return {key: judge.assess(facts, "") for key, facts in vocabulary.facts(spec).items()}


def lowered_by_own_words(workspace: Workspace, name: str, system: System) -> dict[str, Risk]:
    """The operations that the workspace's word lists rate lower, each with its level by the bundled ones."""
    spec = spec_reader(workspace, name, system)(selected=system.select.selects).spec
    own, bundled = (assessments(spec, system, words) for words in (Vocabulary(workspace), Vocabulary()))
    return {
        key: each.risk_level
        for key, each in bundled.items()
        if RISKS.index(own[key].risk_level) < RISKS.index(each.risk_level)
    }
