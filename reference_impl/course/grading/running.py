"""Run one notebook through nbgrader's executor, within limits of time, memory and output."""

import logging
import os
import re
import shutil
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbgrader.preprocessors import Execute, LimitOutput

from reference_impl.course.grading.cells import grade_id, is_test
from reference_impl.course.grading.folder import Assignment, files_in
from reference_impl.course.grading.verdicts import error_output, verdict

CELLS_PER_NOTEBOOK = 15  # a notebook may take as long as this many cells that run out of time
OUTPUT_PER_CELL = 2_000_000  # characters

QUIET = logging.Logger("nbgrader")
QUIET.addHandler(logging.NullHandler())


class Limits(NamedTuple):
    seconds: int  # for a cell
    megabytes: int


def run(
    notebook: NotebookNode,
    assignment: Assignment,
    student: str,
    limits: Limits,
    cancelled: threading.Event,
) -> dict[str, str]:
    """Fill in the notebook's outputs, and return each fault of the run with an explanation."""
    with tempfile.TemporaryDirectory(prefix="grading-", ignore_cleanup_errors=True) as scratch:
        # `personal_rng` reads the student's id from this path, as it would under plain nbgrader.
        workplace = Path(scratch) / "work" / student / assignment.name
        workplace.mkdir(parents=True)
        for path in files_in(assignment.source):
            if path.suffix != ".ipynb":
                (workplace / path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(assignment.source / path, workplace / path)
        executor = _LimitedExecute(limits, cancelled, Path(scratch))
        try:
            executor.preprocess(notebook, {"metadata": {"path": str(workplace)}})
        finally:
            executor.finished.set()
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = verdict(cell) if is_test(cell) else _inert(cell.outputs)
    LimitOutput(max_lines=200).preprocess(notebook, {})
    return executor.faults


class _LimitedExecute(Execute):
    """When the kernel is lost, the cells so far keep their results and the rest fail."""

    def __init__(self, limits: Limits, cancelled: threading.Event, scratch: Path) -> None:
        super().__init__(
            log=QUIET,
            timeout=limits.seconds,
            kernel_name="python3",
            shutdown_kernel="immediate",
            store_widget_state=False,
            record_timing=False,
            extra_arguments=["--InteractiveShell.xmode=Minimal"],
        )
        self.limits, self.cancelled, self.scratch = limits, cancelled, scratch
        self.finished = threading.Event()
        self.faults: dict[str, str] = {}
        self.killed_for: tuple[str, str] | None = None
        self.lost = ""
        self.place = "a cell at the top"
        self.printed = 0

    def create_kernel_manager(self) -> AsyncKernelManager:
        # With no folder to search, the kernel is this Python, which has the course installed.
        specs = KernelSpecManager(kernel_dirs=[])
        self.km = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=specs, log=QUIET)
        return self.km

    def start_new_kernel(self, **kwargs: Any) -> None:
        env = os.environ | {
            "NBGRADER_EXECUTION": "autograde",
            "IPYTHONDIR": str(self.scratch / "ipython"),
            "OMP_NUM_THREADS": "1",
            "OPENBLAS_NUM_THREADS": "1",
        }
        silent = subprocess.DEVNULL
        super().start_new_kernel(env=env, stdout=silent, stderr=silent)
        kernel = psutil.Process(self.km.provisioner.pid)  # type: ignore[union-attr]
        threading.Thread(target=self._watch, args=[kernel], daemon=True).start()

    def _watch(self, kernel: psutil.Process) -> None:
        """Kill the kernel and its children once they pass a limit. This works on every system."""
        seconds, megabytes = self.limits.seconds * CELLS_PER_NOTEBOOK, self.limits.megabytes
        deadline = time.monotonic() + seconds
        while not self.finished.wait(0.1):
            with suppress(psutil.Error):
                family = [kernel, *kernel.children(recursive=True)]
                if sum(process.memory_info().rss for process in family) > megabytes * 2**20:
                    self.killed_for = "out of memory", f"The notebook took over {megabytes} MB"
                elif time.monotonic() > deadline or self.cancelled.is_set():
                    self.killed_for = "timeout", f"The notebook took over {seconds} s"
                if self.killed_for:
                    for process in family:
                        with suppress(psutil.Error):
                            process.kill()

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Any:
        name = grade_id(cell)
        where = f"the cell {name}" if name else self.place
        self.place = f"a cell after {name}" if name else self.place
        if cell.cell_type == "code" and not self.lost:
            self._execute(cell, index, where)
        elif is_test(cell):
            cell.outputs = [error_output("NotRun", self.lost)]
        return cell, resources

    def _execute(self, cell: NotebookNode, index: int, where: str) -> None:
        self.printed = 0
        slow = f"The limit of {self.limits.seconds} s was reached"
        try:
            self.execute_cell(cell, index, store_history=True)
        except (DeadKernelError, CellTimeoutError) as error:
            died = isinstance(error, DeadKernelError)
            fault, reason = self.killed_for or (
                ("dead kernel", "The kernel died") if died else ("timeout", slow)
            )
            self.lost = self.faults[fault] = f"{reason} in {where}; later tests score 0."
            cell.outputs = [error_output("NotRun", self.lost)]
        errors = {output.get("ename") for output in cell.outputs}
        if "CellTimeoutError" in errors:
            self.faults.setdefault("timeout", f"{slow} in {where}; grading went on after it.")
            cell.outputs = [error_output("CellTimeoutError", f"{slow}. Does a loop never end?")]
        elif "MemoryError" in errors:
            self.faults.setdefault("out of memory", f"Memory ran out in {where}.")

    def process_message(self, msg: dict[str, Any], cell: NotebookNode, cell_index: int) -> Any:
        if msg["msg_type"] in ("stream", "display_data"):
            self.printed += len(str(msg["content"])) + 1000
            if self.printed > OUTPUT_PER_CELL:
                return None
        return super().process_message(msg, cell, cell_index)


def _inert(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Only text and bitmaps: HTML and scripts would run in the marker's browser."""
    for output in outputs:
        if "data" in output:
            output.metadata = {}
            output.data = {
                kind: value
                for kind, value in output.data.items()
                if kind == "text/plain"
                or (kind in ("image/png", "image/jpeg") and re.fullmatch(r"[\w+/=\s]*", str(value)))
            }
    return [output for output in outputs if output.get("data", True)]
