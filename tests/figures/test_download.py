import subprocess
from decimal import Decimal

from openpyxl import load_workbook

from slopebook.data.download import to_csv
from tests.support import program


def test_cells_are_quoted_and_marked_as_utf8():
    written = to_csv(["Price (£)", "a,b"], [[Decimal("1.50"), None], [-2.5, 'say "hi"\n']])
    assert written == '\ufeffPrice (£),"a,b"\r\n1.50,\r\n-2.5,"say ""hi""\n"\r\n'.encode()


def test_a_spreadsheet_reads_numbers_as_numbers_and_runs_no_label(tmp_path):
    labels = ["=1+1", "+1+1", "-1+1", "@SUM(1)", "\t=1+1"]
    (tmp_path / "d.csv").write_bytes(to_csv(["=2+2", "y"], [[label, Decimal("-1.5E+3")] for label in labels]))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [program("soffice"), profile, "--headless", "--convert-to", "xlsx", "d.csv"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    names, values = load_workbook(tmp_path / "d.xlsx").active.columns
    assert {cell.data_type for cell in names} == {"s"}
    assert [cell.value for cell in values[1:]] == [-1500] * len(labels)
