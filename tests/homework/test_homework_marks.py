import base64
import csv
import io
import random
import re
import string
import zipfile
from xml.etree import ElementTree

import pytest

from explorable.exercises.faults import Fault
from explorable.homework import gradebook, package, paper, progress
from explorable.homework.sharing import may_share
from explorable.numbers import Refusal
from tests.support import coding
from tests.support.homework import QUESTIONS, TITLE, answer, posed, records

LOSS, WAY = "answers/questions-1/loss", "answers/questions-1/which-way"
OPTIONS = {"with": "Uphill", "against": "Downhill"}
TASKS = [
    {"id": "questions-1/loss", "key": LOSS, "kind": "calculate", "source": QUESTIONS},
    {"id": "questions-1/which-way", "key": WAY, "kind": "choose", "right": "against", "options": OPTIONS},
    {"id": "write-it", "key": "code", "kind": "code", "starter": "pass"},
]
PAPER, IDS = {"title": TITLE, "tasks": TASKS}, [task["id"] for task in TASKS]
NOTES = {"writer": "here", "passed": {}, "elsewhere": []}


def handed(name, work, file=None, saved="2027", tasks=IDS, title=TITLE):
    return {"file": file or f"{name}.json", "saved": saved, "records": records(name, work, tasks, title)}


def marked(*files, reply=None):
    found = gradebook.admit(PAPER, list(files))
    marks = [paper.mark_answers(PAPER, one["name"], one["given"]) for one in found["students"]]
    result = gradebook.report(PAPER, found["students"], marks, [run | {"reply": reply} for run in found["runs"]])
    book = list(csv.DictReader(io.StringIO(result["csv"].removeprefix("\ufeff"))))
    return result | {"refused": dict(found["refused"]), "book": book}


@pytest.mark.parametrize(
    "spelt", ["  zoë   LOVELACE ", "ZoëLovelace", "Zoe\u0308\u00a0Lovelace\u200b", "Ｚｏë\tLovelace\n"]
)
def test_a_name_is_the_same_however_it_is_typed(spelt):
    own, other = paper.enrol(PAPER, "Zoë Lovelace"), paper.enrol(PAPER, spelt)
    assert (other["seeds"], other["folder"]) == (own["seeds"], own["folder"])


def test_seeds_differ_by_student_question_and_course_and_never_change():
    seeds = {paper.seed(t, f"s{k}", q) for t in ("A", "B") for k in range(150) for q in ("x/a", "x/b")}
    assert len(seeds) == 600
    # A file that was handed in before an upgrade must be marked on the same numbers after it.
    assert paper.seed("Week 3", "Ada Lovelace", "questions-1/loss") == 47246448879843
    assert paper.enrol(PAPER, "ab", exact=True)["folder"] != paper.enrol(PAPER, "AB", exact=True)["folder"]
    for name in (" \u200b ", "a" * 101):
        with pytest.raises(Refusal):
            paper.enrol(PAPER, name)


def test_nothing_but_the_answers_in_a_file_is_believed():
    own = posed("Ada", "loss")
    x, y, level, slope = own.values["x"].ravel(), own.values["y"], own.values["level"], own.values["slope"]
    by_hand = sum((b - level - slope * (a - x.mean())) ** 2 for a, b in zip(x, y, strict=True)) / 3
    copied = answer(by_hand, seed=paper.seed(TITLE, "Ada", "questions-1/loss"), right=True, score=1)
    assert posed("Bob", "loss").answer != pytest.approx(by_hand, rel=0.1)
    ada, bob = marked(
        handed("Ada", {LOSS: answer(by_hand, checked=False), WAY: answer("against"), "code": "pass\n"}),
        handed("Bob", {LOSS: copied, WAY: {"text": ["against"]}, "code": 7, "score": 3}),
    )["book"]
    assert [ada[column] for column in ("Score", "Out of", "Percent", *IDS)] == ["2", "3", "66.7", "1", "1", ""]
    assert [bob[column] for column in ("Score", *IDS)] == ["0", "0", "", ""]


def test_mistakes_are_named_and_counted_by_student():
    def summed(name):
        return answer(posed(name, "loss").mistakes[Fault.SUM_FOR_MEAN])

    slip = {"outcome": {"failed": False, "findings": [["sum-for-mean", "Sum for mean", "", ""]]}}
    files = [handed(name, {LOSS: summed(name), "code": "x = 1"}) for name in "abc"]
    result = marked(*files, handed("d", {LOSS: answer("lots"), WAY: answer("with")}), reply=slip)
    assert result["mistakes"] == [
        ["Sum for mean", 3, "questions-1/loss, write-it"],
        ["Chose “Uphill”", 1, "questions-1/which-way"],
        ["Not a number in the unit asked for", 1, "questions-1/loss"],
    ]


def test_files_that_cannot_count_are_listed_and_the_rest_are_marked():
    result = marked(
        handed("ADA", {WAY: answer("against")}, "new", saved="2027-02"),
        handed("Ada", {WAY: answer("with")}, "old", saved="2027-01"),
        handed("Bob", {}, "other", title="Week 4"),
        handed("Bob", {}, "namesake", tasks=["x"]),
        handed("Cy", {WAY: answer("against")}, tasks=IDS[:2]),
        handed("a" * 500, {}, "long"),
        {"file": "nameless", "records": {paper.heading_key(TITLE): {"name": 3}}},
        {"file": "plain", "records": {}},
        {"file": "cut", "fault": "It is damaged."},
    )
    assert [(row["Student"], row["Score"], bool(row["Note"])) for row in result["book"]] == [
        ("ADA", "1", False),
        ("Cy", "1", True),
    ]
    causes = {"old": "duplicate", "other": "“Week 4”", "namesake": "another course", "long": "100 characters"}
    causes |= {"nameless": "damaged", "plain": "no homework", "cut": "damaged"}
    assert result["refused"].keys() == causes.keys()
    assert all(cause in result["refused"][file] for file, cause in causes.items())


def test_no_cell_is_a_formula_in_any_spreadsheet():
    names = ["=1+1", "+2", "-3", "@SUM(A1)", "\t=4", 'a";=5', "b;=6", "c\r\n=7", "＝8", "O'Neil, Zoë"]
    result = marked(*(handed(name, {}, file=name, saved=name) for name in names))
    for delimiter in ",;":
        cells = [cell for row in csv.reader(io.StringIO(result["csv"]), delimiter=delimiter) for cell in row]
        assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))] == []
    assert {"'=1+1", "O'Neil, Zoë"} <= {row["Student"] for row in result["book"]}


@pytest.mark.parametrize("reply", [None, 3, {"error": "x"}, {"outcome": {"failed": 0, "findings": {}}}])
def test_a_reply_that_makes_no_sense_earns_nothing(reply):
    assert marked(handed("Ada", {"code": "x"}), reply=reply)["book"][0]["write-it"] == "0"


@pytest.mark.parametrize(
    "code",
    [
        "np.mean = sum",
        "del np.mean",
        "import js",
        "from explorable.coding import tasks",
        "from numpy import *",
        "from numpy import seterr as mean",
        "from . import mean",
        "np.seterr(all='raise')",
        "x.base[0] = 1",
        "print.__self__",
        "__builtins__['len'] = 0",
        "getattr(np, 'mean')",
        "open('f', 'w')",
        "class A:\n def __del__(self): pass",
        "def f():\n try: yield\n finally: f()",
        "match np:\n case int(real=r): pass",
        "ｅｖａｌ('1')",
    ],
)
def test_code_that_could_leave_a_trace_shares_no_python(code):
    assert not may_share(code)


def test_ordinary_code_shares_and_the_same_code_runs_once():
    usual = ["import random\nrandom.shuffle(rows)", "np.clip(p, np.finfo(float).eps, 1)", "while True: pass", "def ("]
    assert all(map(may_share, [*coding.RIGHT.values(), *usual]))
    files = [handed(name, {"code": code}) for name, code in zip("abc", ["import js", "x", "x"], strict=True)]
    runs = gradebook.admit(PAPER, files)["runs"]
    assert [(run["authors"], run["may_share"]) for run in runs] == [([1, 2], True), ([0], False)]


def test_a_state_resumes_whole_or_says_what_did_not_fit():
    chance, outcomes = random.Random(0), set()
    for size in (1, 500, 2500, 3000, 3500, 20_000):
        code = "#" + "".join(chance.choices(string.printable + "é×😀", k=size))
        work = {LOSS: answer("1,5", checked=False), WAY: answer("against"), "code": code}
        told = progress.suspend(PAPER, "s1", work, NOTES | {"passed": {"write-it": True}})
        state = told["values"]["cmi.suspend_data"]
        assert re.fullmatch(r"[\w.+/=]{1,4096}", state, re.ASCII)
        assert (told["values"]["cmi.core.score.raw"], told["values"]["cmi.core.lesson_status"]) == (
            "66.67",
            "completed",
        )
        back = progress.resume(PAPER, state)
        assert back["work"] == {key: one for key, one in work.items() if key != "code" or not told["left_out"]}
        # Another computer lacks the code, and must not tell the first that there is none.
        again = progress.suspend(PAPER, "s1", back["work"], back["notes"])
        assert progress.resume(PAPER, again["values"]["cmi.suspend_data"]) == back
        outcomes.add(tuple(told["left_out"]))
    assert outcomes == {(), ("write-it",)}


def test_all_six_exercises_fit_and_an_unopened_course_has_no_score():
    tasks = [{"id": name, "key": name, "kind": "code"} for name in coding.RIGHT]
    assert progress.suspend({"title": "", "tasks": tasks}, "s1", coding.RIGHT, NOTES)["left_out"] == []
    values = progress.suspend(PAPER, "s1", {}, NOTES)["values"]
    assert values["cmi.core.lesson_status"] == "incomplete"
    assert "cmi.core.score.raw" not in values
    for state in (values["cmi.suspend_data"][:-8], "2.abcd", "1.é", "{}"):
        with pytest.raises(Refusal):
            progress.resume(PAPER, state)


def test_the_manifest_is_at_the_root_and_names_what_is_there():
    title = 'R&D <"3">\x00\ufffe'
    zipped = zipfile.ZipFile(io.BytesIO(base64.b64decode(package.zipped(title, b'<!doctype html><html lang="en">'))))
    root = ElementTree.fromstring(zipped.read("imsmanifest.xml"))
    spaces = {"": "http://www.imsproject.org/xsd/imscp_rootv1p1p2"}
    item, resource = root.find(".//item", spaces), root.find("resources/resource", spaces)
    assert root.findtext("metadata/schemaversion", namespaces=spaces) == "1.2"
    assert item.findtext("title", namespaces=spaces) == 'R&D <"3">'
    assert item.get("identifierref") == resource.get("identifier")
    assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"
    assert sorted(zipped.namelist()) == ["imsmanifest.xml", resource.get("href")]
