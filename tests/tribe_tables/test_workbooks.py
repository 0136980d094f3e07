import io
import zipfile

import pytest

from .kin import ROWS, TWO, tribes_in, trouble_with, with_sheet_xml, workbook

WITH_FORMULA = [*ROWS[:2], ("Ape", 180, 45, "=0+1")]


def test_the_table_may_be_anywhere_on_any_sheet():
    across = [(None, *row) for row in zip(*ROWS, ("Total", 380.0, None, "=SUM(C6:D6)"), strict=True)]
    assert tribes_in(workbook([("Read me",)], [("The valley",), (), *across])) == TWO


def test_a_formula_counts_by_its_saved_result():
    saved = with_sheet_xml(workbook(WITH_FORMULA), b"<f>0+1</f><v />", b"<f>0+1</f><v>1</v>")
    assert tribes_in(saved) == TWO


def test_a_formula_with_no_result_is_not_taken_for_no_cells():
    assert "Sheet “Sheet 1”, cell D3 (Ape): Cells is the formula" in trouble_with(workbook(WITH_FORMULA))


def test_a_percentage_is_read_as_it_is_shown():
    def as_percent(sheet):
        sheet["C3"], sheet["C3"].number_format = 0.45, "0%"

    assert tribes_in(workbook(ROWS, change=as_percent)) == TWO


def test_two_sheets_that_differ_are_refused_unless_one_is_hidden():
    assert "at sheet “Sheet 1”, row 1 and at sheet “Sheet 2”, row 1" in trouble_with(workbook(ROWS, ROWS[:2]))
    assert tribes_in(workbook(ROWS, ROWS[:2], change=lambda s: setattr(s, "sheet_state", "hidden"))) == TWO


@pytest.mark.parametrize("stated", [b"A1:XFD1048576", b"A1:A1"])
def test_a_sheets_stated_size_is_not_believed(stated):
    assert tribes_in(with_sheet_xml(workbook(ROWS), b"A1:D3", stated)) == TWO


def test_a_sheet_that_reaches_far_is_refused():
    far = b'<row r="999999999"><c r="XFD999999999"><v>1</v></c></row></sheetData>'
    assert "far more rows or columns" in trouble_with(with_sheet_xml(workbook(ROWS), b"</sheetData>", far))


def test_a_workbook_that_unpacks_to_something_huge_is_refused():
    bomb = with_sheet_xml(workbook(ROWS), b"</sheetData>", b" " * 11_000_000 + b"</sheetData>")
    assert "10 MB unpacked" in trouble_with(bomb)


def test_damage_and_xml_entities_are_refused():
    entities = with_sheet_xml(workbook(ROWS), b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet')
    assert "damaged" in trouble_with(entities)
    assert "damaged" in trouble_with(workbook(ROWS)[:900])


def test_a_struck_out_value_gives_way_to_its_successor():
    # openpyxl writes texts into their cells, where spreadsheets share them in a part of their own.
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/texts.xml" ContentType="{kind}"/></Types>'.encode()
    book = with_sheet_xml(workbook(ROWS), b't="n"><v>180</v>', b't="s"><v>0</v>')
    book = io.BytesIO(with_sheet_xml(book, b"</Types>", listed, "[Content_Types].xml"))
    with zipfile.ZipFile(book, "a") as package:
        runs = "<r><rPr><strike/></rPr><t>190</t></r><r><t>180</t></r>"
        package.writestr("xl/texts.xml", f'<sst xmlns="{main}"><si>{runs}</si></sst>')
    assert tribes_in(book.getvalue()) == TWO


@pytest.mark.parametrize(
    ("part", "end", "element", "reason"),
    [
        ("xl/styles.xml", b"</cellXfs>", b"<xf/>", "too much formatting"),
        ("xl/workbook.xml", b"</sheets>", b"<sheet/>", "far more rows or columns"),
        ("xl/worksheets/sheet1.xml", b"</sheetData>", b"<mergeCell/>", "too much formatting"),
        ("xl/worksheets/sheet1.xml", b"</row></sheetData>", b"<c/>", "far more rows or columns"),
    ],
)
def test_a_small_workbook_of_very_many_elements_is_refused_unread(monkeypatch, part, end, element, reason):
    swollen = with_sheet_xml(workbook(ROWS), end, element * 200_001 + end, part)
    monkeypatch.delattr("openpyxl.load_workbook")
    assert reason in trouble_with(swollen)
