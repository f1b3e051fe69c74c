"""Writes one workbook in each format that openpyxl cannot. Needs `pip install xlwt odfpy pyxlsbwriter`."""

import datetime
from pathlib import Path

import xlwt
from odf import opendocument, table, text
from pyxlsbwriter import XlsbWriter

HERE = Path(__file__).parent
ROWS = [
    ["day", "Größe", "mark"],
    [datetime.date(2024, 2, 27), 1.234, 52],
    [datetime.date(2024, 2, 28), 2.5, 55],
    [datetime.date(2024, 3, 1), "NA", 61],
    [datetime.date(2024, 3, 4), 4.125, 73],
    ["Total", 7.859, 241],
]
SHEETS = {"Notes": [["Read me"]], "Marks": ROWS, "Other": [["a", "b"], [1, 2], [3, 8]]}


def xls():
    book = xlwt.Workbook()
    for name, rows in SHEETS.items():
        sheet = book.add_sheet(name)
        for line, row in enumerate(rows):
            for place, value in enumerate(row):
                form = "DD/MM/YYYY" if isinstance(value, datetime.date) else "General"
                sheet.write(line, place, value, xlwt.easyxf(num_format_str=form))
    book.save(HERE / "marks.xls")


def ods():
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in SHEETS.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for value in row:
                kinds = {str: {"valuetype": "string"}, datetime.date: {"valuetype": "date", "datevalue": str(value)}}
                line.addElement(
                    cell := table.TableCell(**kinds.get(type(value), {"valuetype": "float", "value": value}))
                )
                cell.addElement(text.P(text=str(value)))
            line.addElement(table.TableCell(numbercolumnsrepeated=16_000))
        # LibreOffice pads a formatted sheet out to its last row and column.
        sheet.addElement(line := table.TableRow(numberrowsrepeated=1_048_000))
        line.addElement(table.TableCell(numbercolumnsrepeated=16_384))
    book.save(HERE / "marks.ods")


def xlsb():
    with XlsbWriter(str(HERE / "marks.xlsb")) as book:
        for name, rows in SHEETS.items():
            book.add_sheet(name)
            book.write_sheet(rows)


xls()
ods()
xlsb()
