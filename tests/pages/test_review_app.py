"""`gen review`, in a browser."""

import openpyxl
import pytest
from selenium.webdriver import Keys

from codegen.api.fill import questions
from codegen.api.manifests import manifests
from codegen.gateway.config import load_config, write_first_config
from codegen.generate.model import Settings
from codegen.manifest.proposals import Proposal, write_suggestions
from codegen.manifest.workspace import Workspace
from tests.review.shop import put, replace
from tests.support import read_yaml

PRICE = "shop/Line:properties.price.x-unit"


@pytest.fixture
def visit(page, review):
    def open_view(shop, view):
        page.open(f"{review(shop).url}#/{view}")

    return open_view


def tick(page, tool_id):
    page.click(f"[aria-label='Select {tool_id}']")


def with_conflict(shop):
    shop.put("order.get", "parameters.properties.order_id.description", "Mine.")
    shop.put("order.delete", "parameters.properties.order_id.description", "Mine too.")
    shop.generate(
        lambda spec: spec["paths"]["/orders/{orderId}"]["parameters"][0].update(description="The spec's.")
    )


def test_operations_are_added_and_removed(page, visit, ready):
    manifests(out=ready.out, settings=Settings(remove=["order.delete"]), prune=True, yes=True)
    visit(ready, "tools")
    assert "High risk" in page.find("tr", "Not selected").text
    tick(page, "order.delete")
    page.click("button", "Add as a tool")
    page.find("#toast", "Added 1 tool")
    page.find("tr", "Draft")
    page.gone(".selection")
    tick(page, "order.list")
    page.click("button", "Remove 1")
    page.find("dialog", "takes 1 approved tool out of service")
    assert read_yaml(ready.manifest("order.list"))["status"] == "ready"
    page.click("dialog button", "Remove")
    page.find("tr", "Obsolete")
    statuses = [
        read_yaml(ready.manifest(each))["status"] for each in ("order.delete", "order.list", "order.get")
    ]
    assert statuses == ["draft", "obsolete", "ready"]


def test_a_tools_questions_are_answered_by_keyboard_and_it_is_approved(page, visit, drafted):
    replace(drafted.manifest("order.delete"), "\nstatus:", "\n# Ask Bo first.\nstatus:")
    visit(drafted, "tools?tool=order.delete")
    page.click(".panel button", "Approve")
    page.find("dialog", "unfinished-part")
    page.press(Keys.ESCAPE)
    page.click("a", "Answer its questions")
    page.find(".model", "order_delete")
    page.press("The order was entered twice.")
    page.click("button", "Skip")
    page.find(".position", "2 of 2")
    page.click("button", "Previous")
    page.find(".position", "1 of 2")
    page.press(Keys.CONTROL, Keys.ENTER)
    page.find(".model", "The order was entered twice.")
    page.type("textarea", "TODO: later", Keys.CONTROL, Keys.ENTER)
    page.find("[role=alert]", "would leave it open")
    page.type("textarea", "订单会消失。", Keys.CONTROL, Keys.ENTER)
    page.click("a", "Go to the tools")
    page.click(".panel button", "Approve")
    page.find(".panel .badge", "Ready")
    text = drafted.manifest("order.delete").read_text(encoding="utf-8")
    assert "# Ask Bo first.\nstatus: ready" in text and "订单会消失。" in text


def test_codes_are_explained_in_parts_and_place_by_place(page, visit, drafted):
    visit(drafted, "questions?kind=codes")
    page.type("[data-code=P]", "paid", Keys.ENTER)
    page.gone("[data-code=P]")
    page.click("button", "Answer each separately")
    page.find(".position", "1 of 2")
    page.type("[data-code=S]", "shipped", Keys.ENTER)
    page.find(".position", "1 of 1")
    page.type("[data-code=S]", "sent", Keys.ENTER)
    page.find("main", "No question is open")
    parameter = read_yaml(drafted.manifest("order.list"))["parameters"]["properties"]["order_state"]
    field = read_yaml(drafted.schema("Order"))["properties"]["orderState"]
    assert [each["x-enum-descriptions"] for each in (parameter, field)] == [
        {"P": "paid", "S": "shipped"},
        {"P": "paid", "S": "sent"},
    ]


def test_a_proposal_is_accepted_and_a_parameter_hidden(page, visit, drafted):
    write_suggestions(
        drafted.out, {PRICE: Proposal(value="cents", source="model", reason="Prices are whole.")}
    )
    visit(drafted, f"questions?id={PRICE}")
    page.find(".proposal", "Suggested by a model")
    page.click("button", "Accept")
    page.gone(".proposal")
    page.choose("[name=kind]", "parameter")
    page.find("h2", "shop_code")
    page.click("summary", "Hide this field")
    page.click("button", "Hide it")
    page.find("[role=alert]", "requires shop_code")
    page.choose("details select", "caller")
    page.type("details input", "tenant", Keys.ENTER)
    page.find("main", "No question is open")
    assert read_yaml(drafted.schema("Line"))["properties"]["price"]["x-unit"] == "cents"
    assert read_yaml(drafted.manifest("order.create"))["hidden"] == {"shop_code": {"caller": "tenant"}}


def test_an_edit_made_on_disk_meanwhile_is_never_overwritten(page, visit, drafted):
    visit(drafted, "questions?tool=order.delete")
    page.type("textarea", "From the page.")
    drafted.put("order.delete", "name", "Renamed on disk")
    page.click("button", "Save")
    page.find(".position", "1 of 1")
    page.type("textarea", "Too late.")
    drafted.put("order.delete", "description.visible_effects", "From the editor.")
    page.click("button", "Save")
    page.find("[role=alert]", "changed on disk")
    assert page.value("textarea") == "Too late."
    page.type("textarea", " ")
    saved = read_yaml(drafted.manifest("order.delete"))
    assert saved["name"] == "Renamed on disk" and "From the page." in saved["description"]["use_when"]
    assert saved["description"]["visible_effects"] == "From the editor."


def test_only_what_was_seen_is_approved_and_a_loosening_needs_a_reason(page, visit, ready):
    ready.put("order.create", "required_permissions", [])
    visit(ready, "tools?tool=order.create")
    page.find(".panel", "weaker than those approved")
    ready.put("order.create", "name", "Renamed unseen")
    page.click(".panel button", "Approve")
    page.find("#toast", "changed on disk")
    page.find(".panel", "Renamed unseen")
    page.click(".panel button", "Approve")
    page.type("dialog textarea", "Anyone may order.")
    page.click("dialog button", "Approve with this reason")
    page.find(".panel .badge", "Ready")
    assert "Anyone may order." in read_yaml(ready.pin("order.create"))["reasons"][0]


def test_conflicts_are_settled_one_by_one(page, visit, ready):
    with_conflict(ready)
    visit(ready, "conflicts")
    page.click("li:first-child button", "Keep this")
    page.find("li:first-child", "Kept")
    page.click("li:last-child button", "Take this")
    page.find("li:last-child", "Taken")
    saved = [read_yaml(ready.manifest(each)) for each in ("order.delete", "order.get")]
    assert [each["parameters"]["properties"]["order_id"]["description"] for each in saved] == [
        "Mine too.",
        "The spec's.",
    ]
    assert not any("conflicts" in each for each in saved)


def test_findings_and_changes_are_those_of_lint_and_diff(page, visit, ready):
    ready.commit()
    ready.put("order.delete", "auto_execute", True)
    ready.change_spec(lambda spec: spec["paths"]["/orders"]["get"].update(summary="Browse orders"))
    visit(ready, "findings")
    assert "order.delete.yaml:" in page.find("li", "weaker-than-pin").text
    page.click("button", "Update the manifests")
    page.find("#toast", "Saved")
    assert not page.all("li", "stale-file")
    page.click("nav a", "Changes")
    assert "order.delete" in page.find("li", "Loosened").text
    page.type("input", "no-such-branch", Keys.ENTER)
    page.find(".notice", "no-such-branch")


def test_settings_are_validated_and_keep_the_files_comments(page, visit, ready):
    workspace = Workspace(ready.out)
    write_first_config(workspace)

    def comments():
        return {
            line.partition("#")[2] for line in workspace.gateway_file.read_text(encoding="utf-8").splitlines()
        }

    before = comments()
    visit(ready, "settings")
    page.click("button", "Add a role")
    page.type("[name=name]", "support", Keys.TAB, "order:read, stock:*", Keys.ENTER)
    page.find("[data-name=support]", "may use 2 tools")
    user = "[data-section=budgets] [data-name=user]"
    page.type(f"{user} [name=calls_per_minute]", "60")
    page.click(f"{user} button", "Add an exception")
    page.press("nightly")
    page.type(f"{user} .exception [list]", "no limit", Keys.ENTER)
    page.gone(f"{user} .primary")
    rule = "[data-name=many-deletes]"
    page.type(f"{rule} [name=lock_minutes]", "0", Keys.ENTER)
    page.find(f"{rule} [role=alert]", "lock_minutes")
    page.click(f"{rule} button", "Remove")
    page.click("dialog button", "Remove")
    page.gone(rule)
    put(workspace.gateway_file, "roles.reader.max_risk", "medium")
    page.type("[data-name=reader] [name=permissions]", "order:*", Keys.ENTER)
    page.click("dialog button", "Show what is on disk")
    page.until(lambda: page.value("[data-name=reader] [name=max_risk]") == "medium")
    config = load_config(workspace)
    support, budget = config.all_roles["support"], config.budgets.user
    assert (support.permissions, support.max_risk) == (["order:read", "stock:*"], "low")
    assert (budget.calls_per_minute, budget.overrides["nightly"].calls_per_minute) == (60, None)
    assert config.all_rules == {} and config.all_roles["reader"].permissions == ["*"]
    assert comments() == before


def test_the_spreadsheet_goes_out_and_comes_back(page, visit, drafted):
    visit(drafted, "questions?tool=order.delete")
    page.click("button", "Download")
    path = page.downloads / "questions.xlsx"
    page.until(lambda: path.exists() and path.stat().st_size)
    book = openpyxl.load_workbook(path)
    heading = next(
        cell
        for row in book.active.iter_rows()
        for cell in row
        if str(cell.value).lower() in ("answer", "your answer")
    )
    book.active.cell(heading.row + 1, heading.column, "Entered twice.")
    book.save(path)
    before = questions(out=drafted.out).open
    page.driver.find_element("css selector", "[type=file]").send_keys(str(path))
    page.find("#toast", "Saved 1 answer")
    page.find(".position", "1 of 1")
    assert questions(out=drafted.out).open == before - 1


def test_the_token_leaves_the_address_and_is_needed(page, review, ready):
    url = review(ready).url
    page.open(url.partition("?")[0])
    page.find(".notice", "Open the address that gen review printed")
    page.open(url)
    page.find("tbody tr")
    assert "token" not in page.driver.current_url


def test_every_view_is_accessible(page, visit, drafted, accessible):
    drafted.commit()
    with_conflict(drafted)
    write_suggestions(
        drafted.out, {PRICE: Proposal(value="cents", source="model", reason="Prices are whole.")}
    )
    visit(drafted, "tools")
    tick(page, "order.get")
    page.click("button", "Remove 1")
    page.find("dialog")
    accessible()
    page.press(Keys.ESCAPE)
    for view, part in [
        ("tools", ".selection"),
        ("questions?kind=codes", ".model"),
        (f"questions?id={PRICE}", ".proposal"),
        ("conflicts", ".side"),
        ("findings?strict=1", "li .badge"),
        ("changes", "li h3"),
        ("settings", ".setting"),
    ]:
        page.script("location.hash = arguments[0]", f"#/{view}")
        page.find(part)
        accessible()
