import json
import shutil

import pytest
from playwright.sync_api import expect

from codegen.api.approve import approve
from tests.review.shop import TOOLS, Shop
from tests.support import gen

MARKUP = "</script><img src=x><!-- <b>订单</b>"


@pytest.fixture(scope="module")
def shop(stages, tmp_path_factory):
    shop = Shop(shutil.copytree(stages / "filled", tmp_path_factory.mktemp("page") / "project"))
    shop.put("order.get", "name", MARKUP)
    shop.put("order.delete", "description.use_when", "TODO: when is one deleted?")
    approve(["order.get", "order.refund"], out=shop.out)
    gen(shop.folder, "inventory", "--format", "html", "--output", "tools.html")
    return shop


@pytest.fixture
def page(browser, shop):
    page, trouble = browser.new_page(), []
    address = (shop.folder / "tools.html").as_uri()
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: request.url.startswith(address) or trouble.append(request.url))
    page.goto(address)
    yield page
    page.close()
    assert trouble == []


def listed(page):
    return page.locator("tbody a")


def test_progress_search_filters_and_sorting(page):
    expect(page.locator("#progress-text")).to_have_text("2 of 5 tools ready, 1 open question")
    expect(listed(page)).to_have_text(TOOLS)
    page.get_by_role("searchbox").fill("post REFUND")
    expect(listed(page)).to_have_text(["order.refund"])
    page.get_by_role("searchbox").fill("")
    page.get_by_role("combobox", name="Status").select_option("draft")
    page.get_by_role("button", name="Risk").click()
    expect(listed(page)).to_have_text(["order.delete", "order.create", "order.list"])
    page.get_by_label("With open questions").check()
    expect(listed(page)).to_have_text(["order.delete"])
    page.get_by_role("combobox", name="Risk").select_option("low")
    expect(page.get_by_role("status")).to_contain_text("Nothing matches")


def test_a_tool_is_shown_as_the_catalog_gives_it(page, shop):
    catalog = json.loads(gen(shop.folder, "catalog", "--drafts", "--format", "anthropic", "--stdout").stdout)
    given = next(tool for tool in catalog["tools"] if tool["name"] == "order_delete")
    page.get_by_role("link", name="order.delete").click()
    expect(page.locator("#detail li")).to_have_text(["use_when When is one deleted?"])
    assert page.locator("#model-description").text_content() == given["description"]
    assert json.loads(page.locator("#model-schema").text_content()) == given["input_schema"]
    page.keyboard.press("Escape")
    expect(page.locator("#detail")).to_be_hidden()
    expect(page.get_by_role("link", name="order.delete")).to_be_focused()


def test_markup_in_a_manifest_stays_text(page):
    page.get_by_role("link", name="order.get").click()
    expect(page.get_by_text(MARKUP)).to_have_count(2)
    expect(page.locator("img, b")).to_have_count(0)
