"""What a test cell's outcome is worth.

nbgrader gives full marks for any last value that is not a plain number, False included.
"""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_output


def error_output(name: str, message: str) -> NotebookNode:
    return new_output("error", ename=name, evalue=message, traceback=[f"{name}: {message}"])


def verdict(cell: NotebookNode) -> list[NotebookNode]:
    """A test's error message or its partial credit, and nothing else.

    A warning would score zero. A traceback, or a print left in the student's function, would show
    the hidden test and its inputs.
    """
    if errors := [output for output in cell.outputs if output.output_type == "error"]:
        return [error_output(errors[-1].ename, errors[-1].evalue[:2000])]
    results = [output for output in cell.outputs if output.output_type == "execute_result"]
    if not results:
        return []
    value = str(results[-1].data.get("text/plain", ""))
    try:
        credit = float(re.sub(r"^(?:np\.\w+|array)\((.*)\)$", r"\1", value))
    except ValueError:
        false = re.search(r"\bFalse_?\b", value)
        return [error_output("AssertionError", "The test ended in False.")] if false else []
    if not 0 <= credit <= cell.metadata.nbgrader.get("points", 0):
        return [error_output("ValueError", f"The test ended in {credit:g}, which is not a mark.")]
    count = results[-1].execution_count
    return [new_output("execute_result", {"text/plain": f"{credit:g}"}, execution_count=count)]
