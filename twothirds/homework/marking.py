"""Mark what has been collected: the student's cells, between the lecturer's own data and tests."""

import hashlib
import json
import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from typing import Any

import nbformat

from twothirds._checks import Progress
from twothirds._copies import ROOM_TO_ANSWER
from twothirds.homework import running
from twothirds.homework.checking import same
from twothirds.homework.collecting import Submission
from twothirds.homework.dealing import hidden_code
from twothirds.homework.folder import Folder
from twothirds.homework.lists import Student
from twothirds.homework.making import student_copy
from twothirds.homework.running import Limits, Outcome, Step

_REPORTER = "from twothirds.homework.checking import report as _report\n"
_parsing = threading.Lock()  # in Python 3.11, `ast.parse` can fail if two threads are in it


@dataclass(frozen=True)
class Part:
    """A test cell. Each hidden line has a label, and what went wrong with it, if anything."""

    title: str
    out_of: float
    lines: list[tuple[str, str]]

    @property
    def marks(self) -> float:
        return self.out_of * sum(not fault for _, fault in self.lines) / len(self.lines)


@dataclass(frozen=True)
class Essay:
    title: str
    out_of: float
    question: str
    guidance: str  # for the marker
    answer: str


@dataclass
class Script:
    """One student's work, and what the tests made of it."""

    student: Student
    title: str
    submission: Submission
    steps: list[Step] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)  # their own
    parts: list[Part] = field(default_factory=list)
    essays: list[Essay] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    marked: bool = False


def assemble(student: Student, answers: Any, submission: Submission) -> Script:
    """Only answers and added cells come from the student, so changing the rest changes nothing."""
    script = Script(student, answers.metadata.twothirds.title, submission)
    script.notes += submission.notes
    given = {cell.id: cell for cell in student_copy(answers).cells}
    theirs, found, place = defaultdict(list), defaultdict(list), answers.cells[0].id
    # A cell that was retyped, or went through another editor, has lost its name but not its text.
    lost = given.keys() - {name for name, _, _ in submission.cells}
    unnamed = [x for x in given.values() if x.id in lost and not x.metadata.nbgrader.solution]
    for name, kind, text in submission.cells:
        alike = [x for x in unnamed if x.source.strip() == text.strip()]
        if alike and name not in given:
            unnamed.remove(alike[0])
            name = alike[0].id
        place = name if name in given else place
        found[name].append(text.strip())
        if name not in given or given[name].metadata.nbgrader.solution:
            theirs[place].append((kind, text))
    changed = []
    for before, cell in zip([answers.cells[0], *answers.cells], answers.cells, strict=False):
        ours, added = cell.metadata.twothirds, theirs[cell.id]
        part = ours.get("part", script.title)
        if ours.kind in ("given", "test") and given[cell.id].source.strip() not in found[cell.id]:
            changed.append(f"“{part}”")
        if ours.kind == "given":
            script.steps.append(Step(part, cell.source))
        elif ours.kind == "test":
            code = _REPORTER + hidden_code(cell.id, cell.source)[0]
            script.steps.append(Step(part, code, tuple(ours.lines)))
        elif ours.kind == "written":
            words = [text for kind, text in [*theirs[before.id], *added] if kind != "code"]
            words += found[cell.id] * (not words)  # even if they have made it a code cell
            answer = "\n\n".join(x.strip().removeprefix(ROOM_TO_ANSWER.strip()) for x in words)
            out_of = cell.metadata.nbgrader.points
            question = before.source * (before.cell_type == "markdown")  # the rest hold answers
            script.essays.append(Essay(part, out_of, question, cell.source, answer.strip()))
            if submission.cells and not answer.strip():
                script.notes.append(f"No written answer was found under “{part}”.")
        script.cells += [text for _, text in added if text.strip()]
        script.steps += [Step(part, x) for kind, x in added if kind == "code" and x.strip()]
    if changed and submission.cells:
        where = ", ".join(dict.fromkeys(changed))
        script.notes.append(f"Data or checks were changed or deleted, and were put back: {where}.")
    return script


def _fault(report: dict[str, Any] | None, line: Any) -> str:
    if report is None or "value" not in report:
        return str((report or {}).get("error", "could not be run"))[:80]
    try:
        return "" if same(report["value"], json.loads(line.right), line.within) else "not right"
    except (TypeError, OverflowError, RecursionError):
        return "not right"


def score(answers: Any, reports: dict[str, Any]) -> list[Part]:
    """A line earns its share only on evidence: a value came back, and it is the right one."""
    return [
        Part(
            ours.part,
            cell.metadata.nbgrader.points,
            [(line.label, _fault(reports.get(name), line)) for name, line in ours.lines.items()],
        )
        for cell in answers.cells
        if (ours := cell.metadata.twothirds).kind == "test"
    ]


def _mark_one(student: Student, folder: Folder, limits: Limits, stop: threading.Event) -> Script:
    answers = nbformat.read(folder.answers(student), 4)
    submission = Submission(**folder.load(f"received/{student.version}", {}))
    with _parsing:
        script, outcome = assemble(student, answers, submission), Outcome()
    if submission.cells:
        digest = hashlib.sha256(ascii(script.steps).encode()).hexdigest()
        kept = folder.load(name := f"run/{student.version}", {})
        try:
            outcome = Outcome(**kept.get("outcome", {}))
            if kept.get("digest") != digest or (outcome.stopped and kept["limits"] != vars(limits)):
                outcome = running.run(script.steps, limits, stop)
                folder.save(
                    name, {"digest": digest, "limits": vars(limits), "outcome": vars(outcome)}
                )
            script.marked = True
        except Exception as error:  # such as a kernel that did not start. The next run tries again.
            outcome = Outcome(notes=[f"It could not be run ({error!r:.200}). Mark it again."])
    script.parts = score(answers, outcome.reports)
    script.notes += outcome.notes
    return script


def mark(folder: Folder, limits: Limits, jobs: int, progress: Progress) -> list[Script]:
    """Everyone's script. What was run before is kept, so an interrupted run carries on."""
    stop, pool = threading.Event(), ThreadPoolExecutor(jobs)
    try:
        futures = [pool.submit(_mark_one, x, folder, limits, stop) for x in folder.students]
        for done, future in enumerate(as_completed(futures), start=1):
            future.result()
            progress(done, len(futures))
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
    scripts = [future.result() for future in futures]
    writers = defaultdict[str, list[Script]](list)
    for script in scripts:
        for words in {" ".join(essay.answer.casefold().split()) for essay in script.essays}:
            writers[words] += [script] * (len(words) > 100)
    for alike in writers.values():
        for script in alike if len(alike) > 1 else ():
            others = ", ".join(str(other.student) for other in alike if other is not script)
            script.notes.append(f"A written answer is word for word another's [{others}].")
    return scripts
