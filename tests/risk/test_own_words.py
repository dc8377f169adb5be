"""A workspace's own words and rules, through `gen manifests`."""

import pytest

from tests.risk.support import document, record, returns
from tests.support import gen, read_yaml, write_yaml

OPERATIONS = {
    "POST /orders/{id}/write-off": {},
    "POST /orders/{id}/writeoff": {},
    "POST /credit-slips": {},
    "POST /dd/hx": {"summary": "订单销账"},
    "POST /ledger/entries": {},
    "POST /ledger/peekaboo": {},
    "POST /notes": {"x-agent": {"risk_level": "high"}},
    "GET /badges": returns(record("badgeCode")),
}


def test_own_words_and_rules_decide(tmp_path):
    write_yaml(tmp_path / "shop.yaml", document(OPERATIONS))
    rules = [
        {"paths": ["/ledger/*"], "methods": ["post"], "level": "L3", "reason": "Posts to the ledger."},
        {"paths": ["/ledger/peekaboo", "/notes"], "level": "low"},
    ]
    write_yaml(
        tmp_path / "out/words/risk.yaml",
        {"pay": ["write off", "销账"], "money": ["credit slips"], "rules": rules},
    )
    own = {"masked_fields": ["badge code"], "confidential_subjects": ["badge"]}
    write_yaml(tmp_path / "out/words/sensitivity.yaml", own)
    gen(tmp_path, "manifests", "shop.yaml")

    manifests = map(read_yaml, (tmp_path / "out/manifests").rglob("*.yaml"))
    by_path = {manifest["http"]["path"]: manifest for manifest in manifests}
    assert {path: manifest["risk_level"] for path, manifest in by_path.items()} == {
        "/orders/{id}/write-off": "critical",
        "/orders/{id}/writeoff": "critical",
        "/credit-slips": "critical",
        "/dd/hx": "critical",
        "/ledger/entries": "critical",
        "/ledger/peekaboo": "low",
        "/notes": "high",
        "/badges": "low",
    }
    assert by_path["/ledger/entries"]["risk_reason"] == "Posts to the ledger."
    assert by_path["/ledger/peekaboo"]["retryable"]
    assert by_path["/badges"]["sensitive_fields"] == ["badgeCode"]
    assert by_path["/badges"]["data_sensitivity"] == "confidential"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("rules:\n  - {paths: [/a], level: severe}\n", "Write one of"),
        ("rules:\n  - {path: [/a], level: high}\n", "Did you mean paths?"),
        ("rules:\n  - {level: low}\n", "needs paths, methods, operations or tags"),
        ("delete:\n  - {zap: yes}\n", "delete.0"),
        ("delete:\n  - write off for good\n", "one or two words"),
        ("delete:\n  - удалить\n", "one or two words"),
    ],
)
def test_mistakes_are_located_and_nothing_is_written(tmp_path, text, complaint):
    write_yaml(tmp_path / "shop.yaml", document(OPERATIONS))
    (tmp_path / "out/words").mkdir(parents=True)
    (tmp_path / "out/words/risk.yaml").write_text(text, encoding="utf-8")
    error = gen(tmp_path, "manifests", "shop.yaml", expect=2).stderr
    assert "words/risk.yaml:" in error
    assert complaint in error
    assert not list(tmp_path.glob("out/manifests/*/*"))


@pytest.mark.parametrize("spelling", ["usun", "Usuń", "skasuj, usuń."])
def test_own_foreign_words_join_the_bundled_ones_however_they_are_typed(tmp_path, spelling):
    paths = ["/uzytkownik/usun", "/usuario/eliminar"]
    write_yaml(tmp_path / "shop.yaml", document({f"POST {path}": {} for path in paths}))
    own = {"verbs": {"delete": [spelling]}, "nouns": {"user": ["Użytkownik"]}}
    write_yaml(tmp_path / "out/words/languages.yaml", own)
    gen(tmp_path, "manifests", "shop.yaml")

    manifests = map(read_yaml, (tmp_path / "out/manifests").rglob("*.yaml"))
    assert {each["tool_id"]: each["risk_level"] for each in manifests} == {
        "uzytkownik.delete": "critical",
        "usuario.delete": "critical",
    }
