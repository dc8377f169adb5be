"""Every rule. Lint, approve, the rule listing and the reference all follow this table."""

from collections.abc import Iterator

from codegen.common.errors import did_you_mean
from codegen.lint.gaps import RULE_OF, UNWAIVABLE, Kind
from codegen.lint.rules import coverage, files, lookalikes, mentions, pins, safety, schemas
from codegen.lint.rules.rule import Fault, Rule, each_tool
from codegen.lint.rules.smuggling import check_smuggling
from codegen.lint.rules.unfinished import check_gaps
from codegen.lint.scope import waives
from codegen.manifest.registry import UNREADABLE, Registry
from codegen.manifest.tool import Tool


def _gap(kind: Kind, summary: str) -> Rule:
    return Rule(RULE_OF[kind], summary, check_gaps(kind), waivable=kind not in UNWAIVABLE)


@each_tool
def _check_waivers(tool: Tool, _: Registry) -> Iterator[Fault]:
    for rule_id in tool.manifest.waive:
        keys = ("waive", rule_id)
        if rule_id not in BY_ID:
            yield (
                keys,
                f"there is no rule {rule_id}.{did_you_mean(rule_id, BY_ID) or ' gen lint --rules lists them.'}",
            )
        elif not BY_ID[rule_id].waivable:
            yield keys, f"{rule_id} can't be waived. Remove the waiver, and fix what it reports."
        elif not waives(tool, rule_id):
            yield keys, f"a waiver counts only with a reason. Write why {rule_id} does not apply."


TOOL_RULES = (
    Rule(UNREADABLE, "Every file parses, with known keys and values.", files.check_readable),
    Rule("duplicate-tool-id", "No two tools share a name.", files.check_loading("duplicate-tool-id")),
    Rule("misnamed-file", "A manifest is named after its tool id.", files.check_file_names),
    Rule("unsettled-conflict", "No field waits for gen resolve.", files.check_conflicts),
    Rule("bad-waiver", "A waiver names a waivable rule and gives a reason.", _check_waivers),
    _gap("success", "A system's wrapper says which codes mean success."),
    _gap("risk", "The question in risk_reason is answered."),
    _gap("part", "None of the five parts is empty or holds a TODO."),
    _gap("parameter", "Every visible parameter has a description."),
    _gap("codes", "Every code has a meaning."),
    _gap("unit", "Every question about a unit is answered."),
    _gap("id_field", "Every question about the field that holds an id is answered."),
    _gap("text", "No other text for the model holds a TODO."),
    Rule("risky-auto-execute", "High and critical tools never have auto_execute.", safety.check_auto_execute),
    Rule("unsafe-retry", "Only idempotent tools are retryable.", safety.check_retry),
    Rule("bad-precondition", "A check calls a low-risk tool correctly.", safety.check_preconditions),
    Rule("bad-approval-context", "The approver's read is called correctly.", safety.check_approval_context),
    Rule("bad-exclusion", "An exclusion names a tool and shared parameters.", safety.check_exclusions),
    Rule("unwritten-stub", "A tool with no http has a stub that does something.", safety.check_stub_written),
    Rule("bad-hidden", "A hidden parameter exists, and is filled if required.", safety.check_hidden),
    Rule(
        "unapplied-rule", "The system's rules and selection have reached the tool.", safety.check_system_rules
    ),
    Rule(
        "unknown-field", "Masked, kept and dropped fields exist.", safety.check_result_fields, waivable=True
    ),
    Rule("invalid-schema", "Schemas are valid JSON Schema 2020-12.", schemas.check_validity),
    Rule("unknown-keyword", "Schema keywords are spelt correctly.", schemas.check_keywords, waivable=True),
    Rule("dangling-ref", "Every $ref leads to a shared schema.", schemas.check_references),
    Rule("bad-example", "Examples fit their schema.", schemas.check_examples, waivable=True),
    Rule("unknown-tool", "Descriptions name only tools that exist.", mentions.check_unknown, waivable=True),
    Rule("unsent-parameter", "Parameters and request match.", coverage.check_arguments, waivable=True),
)
"""What a tool must pass to be approved."""

PIN_RULES = (
    Rule("missing-pin", "A ready tool has a pin.", pins.check_pinned),
    Rule("weaker-than-pin", "No safeguard is looser than it was approved.", pins.check_weakening),
    Rule("unreviewed-drift", "A ready tool's contract is the one that was approved.", pins.check_drift),
    Rule("below-inferred-risk", "A pin below the inferred risk gives a reason.", pins.check_reasons),
)
"""What approving settles, and a release checks too."""

LEFTOVER_RULES = (
    Rule("orphan-pin", "Every pin has a tool.", pins.check_orphans),
    Rule("orphan-adapter", "Every stub has a tool.", coverage.check_adapters, waivable=True),
)

SPEC_RULES = (
    Rule("unreadable-spec", "Every system's spec can be read.", coverage.check_spec),
    Rule("missing-manifest", "Every selected operation has a manifest.", coverage.check_operations),
    Rule("orphan-manifest", "Every manifest has an operation.", coverage.check_manifests, waivable=True),
    Rule("stale-file", "Ready tools are up to date with their spec.", coverage.check_stale),
    Rule("stale-workspace", "All files are up to date with their spec.", coverage.check_behind, "warning"),
)
"""The only ones that need the specs."""

WARNINGS = (
    Rule(
        "bad-id-source",
        "An id source names a parameter and a tool that reads.",
        mentions.check_id_sources,
        "warning",
        True,
    ),
    Rule("stricter-than-pin", "The pin holds all of a tool's safeguards.", pins.check_tightening, "warning"),
    Rule("unreviewed-addition", "A ready tool's result has no new field.", pins.check_additions, "warning"),
    Rule("old-pin", "Pins are in the current format.", pins.check_versions, "warning"),
    Rule(
        "obsolete-tool",
        "Ready tools name and call none that is gone.",
        mentions.check_retired,
        "warning",
        True,
    ),
    Rule("confusable-tools", "Similar tools name each other.", lookalikes.check_confusable, "warning", True),
    Rule("two-versions", "Only the newest version is ready.", lookalikes.check_versions, "warning", True),
    Rule("smuggled-instructions", "No text gives the model covert orders.", check_smuggling, "warning", True),
)

RULES = (*TOOL_RULES, *PIN_RULES, *LEFTOVER_RULES, *SPEC_RULES, *WARNINGS)
BY_ID = {rule.id: rule for rule in RULES}
