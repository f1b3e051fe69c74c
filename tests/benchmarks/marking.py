"""A class's files, from the drop to the gradebook. No two students' code is the same, so all of it is run."""

import json
import time

from playwright.sync_api import expect

from explorable.lesson import adopt
from tests.benchmarks.rig import row
from tests.support import coding
from tests.support.homework import COURSE, IDS, answer, posed, records, work_file

STUDENTS = 150
RIGHT = coding.RIGHT["write-it"]
ENDLESS = ["while True:\n    pass", "while True:\n    np.ones(1000).sum()", "sum(1 for _ in iter(int, 1))"]
USUAL = [RIGHT, RIGHT, RIGHT, RIGHT.replace("-2", "-1"), RIGHT.replace("-2", "2"), RIGHT.replace("-2", "-2.7")]


def handed_in(k):
    """Six never end, two of them where no loop's counter can see it, and five need a Python of their own."""
    name, code = f"Student {k}", ENDLESS[k % 3] if k < 6 else "import sys\n" * (k < 11) + USUAL[k % 6]
    work = {f"answers/questions-1/{one}": answer(posed(name, one).answer) for one in ("loss", "intercept")}
    work |= {"answers/questions-1/aim": answer("near"), "code": f"{code}\n# {name}"}
    return {"name": f"{k}.json", "mimeType": "", "buffer": work_file(records(name, work, IDS))}


def measure(rig):
    adopt()
    (rig.folder / "site" / "class.json").write_text(json.dumps(COURSE), encoding="utf-8")
    files = [handed_in(k) for k in range(STUDENTS)]
    with rig.reader() as reader:
        page = reader.page
        page.goto(f"{reader.address}#?course=class.json")
        page.get_by_text("For the instructor").click()
        page.get_by_role("button", name="Mark handed-in files").click()
        start = time.perf_counter()
        page.get_by_label("Handed-in files", exact=True).set_input_files(files)
        expect(page.locator("#homework--marking [role=status]")).to_contain_text(
            f"Marked {STUDENTS} students", timeout=300_000
        )
        yield row(f"Marking {STUDENTS} files", time.perf_counter() - start, unit="s", most=60)
