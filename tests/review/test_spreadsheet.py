"""The questions as a spreadsheet, and its answers."""

import datetime
import io
import random
import re
import shutil
import subprocess
import zipfile

import openpyxl
import pytest

from codegen.api.fill import fill
from codegen.api.manifests import manifests
from codegen.api.spreadsheet import fill_from_spreadsheet, spreadsheet
from codegen.common.errors import InputError
from codegen.review import spreadsheet as module
from tests.learn.traffic import Erp, parameter, record, returning
from tests.support import edit_yaml, gen

FORMULA = '=HYPERLINK("http://example.com")'
PROPOSAL = {"x-enum-descriptions": {"value": {"01": FORMULA}, "source": "traffic", "reason": "seen"}}
ORDER = record(status={"type": "string", "enum": ["01", "02"], "x-proposals": PROPOSAL}, amount="integer")
OPERATIONS = {
    "GET /orders": returning(
        record(code="string", msg="string", data=ORDER), parameters=[parameter("zq", kind="string")]
    )
}
ROWS = {"success": "wrapper.success", "zq": "zq.description", "unit": "x-unit", "01": "01", "02": "02"}


@pytest.fixture
def erp(tmp_path):
    return Erp(tmp_path, OPERATIONS)


class Sheet:
    def __init__(self, content):
        self.book = openpyxl.load_workbook(io.BytesIO(content))

    def cell(self, row, heading="Answer"):
        headings, *rows = self.book.active.iter_rows()
        cells = [{name.value: cell for name, cell in zip(headings, each, strict=True)} for each in rows]
        return next(each for each in cells if (each["Code"].value or each["Id"].value).endswith(ROWS[row]))[
            heading
        ]

    def bytes(self):
        self.book.save(content := io.BytesIO())
        return content.getvalue()

    def send(self, erp):
        return fill_from_spreadsheet(self.bytes(), "answers.xlsx", out=erp.out)


def through_libreoffice(path):
    if not shutil.which("soffice"):
        pytest.skip("there is no soffice on PATH")
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = [
        "soffice",
        profile,
        "--headless",
        "--convert-to",
        "xlsx",
        "--outdir",
        path.parent / "saved",
        path,
    ]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    return path.parent / "saved" / path.name


@pytest.mark.parametrize("save", [lambda path: path, through_libreoffice], ids=["as written", "LibreOffice"])
def test_questions_go_out_and_answers_come_back(erp, save):
    gen(erp.folder, "fill", "--format", "xlsx", "--output", "q.xlsx")
    sheet = Sheet((erp.folder / "q.xlsx").read_bytes())
    assert (sheet.cell("01", "Proposed answer").value, sheet.cell("01", "Proposed answer").data_type) == (
        FORMULA,
        "s",
    )
    sheet.cell("success").value = "00000"
    sheet.cell("zq").value = "账期，\nin two lines"
    sheet.cell("02").value, sheet.cell("02").number_format = 30, "General"
    sheet.cell("01", "Use the proposal?").value = "Yes"
    sheet.book.active.insert_rows(1, 2)
    sheet.book.active.insert_cols(1)
    sheet.book.active["A1"] = "For Wu, by Friday"
    sheet.book.create_sheet("Notes", 0)["A1"] = "=1+1"
    (erp.folder / "q.xlsx").write_bytes(sheet.bytes())
    assert (
        "holds answers" in gen(erp.folder, "fill", "--format", "xlsx", "--output", "q.xlsx", expect=2).stderr
    )

    said = gen(erp.folder, "fill", "--answers", save(erp.folder / "q.xlsx")).stdout

    assert "3 answered, 1 question open" in said
    assert erp.system["wrapper"]["success"] == ["00000"]
    assert erp.parameters("GET /orders")["zq"]["description"] == "账期，\nin two lines"
    assert erp.result("GET /orders", "status")["x-enum-descriptions"] == {"01": FORMULA, "02": "30"}


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [(0, "General", "0"), (0.1 + 0.2, "General", "0.3"), (7, "00000", "00007"), (0.05, "0%", "5%"), (True, "General", "true"), (123456789012345, "0", "123456789012345"), ("a_x000D_\nb", "@", "a\nb")],
)  # fmt: skip
def test_a_cell_is_read_as_it_was_shown(erp, value, number_format, text):
    sheet = Sheet(spreadsheet(out=erp.out))
    sheet.cell("zq").value, sheet.cell("zq").number_format = value, number_format
    sheet.send(erp)
    assert erp.parameters("GET /orders")["zq"]["description"] == text


@pytest.mark.parametrize(
    ("heading", "value", "message"),
    [
        ("Answer", datetime.date(2027, 1, 2), "holds a date"),
        ("Answer", "=A1", "holds a formula"),
        ("Use the proposal?", "maybe", "should be yes, no or empty"),
        ("Use the proposal?", "yes", "has no proposal"),
        ("New risk level", "huge", "one of: low"),
    ],
)
def test_a_cell_in_doubt_is_named_and_nothing_is_written(erp, heading, value, message):
    sheet, before = Sheet(spreadsheet(out=erp.out)), erp.text()
    sheet.cell("unit").value = "cents"
    (cell := sheet.cell("zq", heading)).value = value
    with pytest.raises(InputError, match=f"answers.xlsx: cell {cell.coordinate} .*{message}"):
        sheet.send(erp)
    assert erp.text() == before


def test_a_stale_sheet_gives_the_answers_that_still_fit(erp):
    sheet = Sheet(spreadsheet(out=erp.out))
    for row in ("zq", "unit", "01", "02"):
        sheet.cell(row).value = "from the sheet"
    fill({sheet.cell("01", "Id").value: {"01": "paid"}}, out=erp.out)
    asked_anew = {"description": "TODO: which region?"}
    edit_yaml(
        erp.tool("GET /orders").document.path,
        lambda data: data["parameters"]["properties"]["zq"].update(asked_anew),
    )
    edit_yaml(
        erp.spec,
        lambda data: data["paths"]["/orders"]["get"]["responses"]["200"]["content"]["application/json"][
            "schema"
        ]["properties"]["data"]["properties"].pop("amount"),
    )
    manifests(out=erp.out)

    result = sheet.send(erp)

    assert (len(result.answered), len(result.already_answered)) == (1, 3)
    assert erp.result("GET /orders", "status")["x-enum-descriptions"] == {
        "01": "paid",
        "02": "from the sheet",
    }
    assert erp.parameters("GET /orders")["zq"]["description"] == asked_anew["description"]


def test_other_files_and_the_limits(erp, monkeypatch):
    openpyxl.Workbook().save(other := io.BytesIO())
    for content, message in (
        (b"Id,Answer\n", "is not an .xlsx"),
        (other.getvalue(), "no sheet with the headings"),
    ):
        with pytest.raises(InputError, match=message):
            fill_from_spreadsheet(content, "x.xlsx", out=erp.out)
    for limit, message in (("MAX_ROWS", "rows. Split it"), ("MAX_BYTES", "unpacks to more")):
        monkeypatch.setattr(module, limit, 2)
        with pytest.raises(InputError, match=message):
            fill_from_spreadsheet(spreadsheet(out=erp.out), "x.xlsx", out=erp.out)


def test_a_damaged_workbook_gives_a_clear_error(erp):
    chance, whole, refused = random.Random(1), zipfile.ZipFile(io.BytesIO(spreadsheet(out=erp.out))), 0
    for _ in range(20):
        victim = chance.choice(whole.namelist())
        with zipfile.ZipFile(content := io.BytesIO(), "w") as damaged:
            for name in whole.namelist():
                part, cut = whole.read(name), chance.randrange(len(whole.read(name)))
                damaged.writestr(name, part[:cut] + part[cut + 5 :] if name == victim else part)
        try:
            assert not fill_from_spreadsheet(content.getvalue(), "x.xlsx", out=erp.out).answered
        except InputError as error:
            refused += error.file == "x.xlsx"
    assert refused


def test_a_chinese_system_is_asked_every_question_in_chinese(erp):
    edit_yaml(erp.system_file, lambda system: system.update(language="zh"))
    manifests(out=erp.out, yes=True)
    rows = openpyxl.load_workbook(io.BytesIO(spreadsheet(out=erp.out))).active.iter_rows(values_only=True)
    texts = [row[1] for row in rows]
    assert len(texts) > len(ROWS)
    assert not [text for text in texts if re.search("[a-z]+ [a-z]+ [a-z]+", text)]


def test_a_workbook_is_known_by_its_content(erp):
    sheet = Sheet(spreadsheet(out=erp.out))
    sheet.cell("unit").value = "cents"
    (erp.folder / "answers (1)").write_bytes(sheet.bytes())
    assert "1 answered" in gen(erp.folder, "fill", "--answers", "answers (1)").stdout


@pytest.mark.parametrize(
    ("unit", "success", "codes"),
    [("None.", "0, 200.", [0, 200]), ("ＮＯＮＥ", "０，２００。", [0, 200]), ("无", "TRUE", [True])],
)
def test_keywords_are_understood_as_people_type_them(erp, unit, success, codes):
    sheet = Sheet(spreadsheet(out=erp.out))
    sheet.cell("unit").value, sheet.cell("success").value = unit, success
    sheet.send(erp)
    assert erp.result("GET /orders", "amount")["x-unit"] == "none"
    assert erp.system["wrapper"]["success"] == codes
