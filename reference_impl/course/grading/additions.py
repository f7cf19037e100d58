"""What a student typed into cells that were not meant for it."""

import ast

from IPython.core.inputtransformer2 import TransformerManager


def lines_of(source: str) -> set[str]:
    return {line.strip() for line in source.splitlines()} | {""}


def added_text(source: str, printed: set[str]) -> str:
    """The lines of a cell that were not handed out, in their paragraphs."""
    lines = [
        line for line in source.splitlines() if not line.strip() or line.strip() not in printed
    ]
    return "\n".join(lines).strip("\n") if "".join(lines).strip() else ""


def added_code(source: str, original: str, printed: set[str]) -> str:
    """What was added to read-only code, as a cell of its own.

    Imports and new definitions stay as code, since the answers may need them. The rest could undo
    what the cell is there to do, and becomes comments.
    """
    taken = {name for statement in statements(original) for name in _defined(statement)}
    kept = []
    for statement in statements(source):
        names = _defined(statement)
        imports = isinstance(statement, ast.Import | ast.ImportFrom)
        if imports or (names and taken.isdisjoint(names)):
            first = min(part.lineno for part in ast.walk(statement) if hasattr(part, "lineno"))
            code = "\n".join(_as_python(source).split("\n")[first - 1 : statement.end_lineno])
            kept += [code] if added_text(code, printed) else []
    rest = added_text(source, printed | lines_of("\n".join(kept)))
    return "\n".join(kept + [f"# {line}" for line in rest.splitlines() if line.strip()])


def statements(source: str) -> list[ast.stmt]:
    """A code cell's statements, or none if it is not Python."""
    try:
        return ast.parse(_as_python(source)).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def _as_python(source: str) -> str:
    return TransformerManager().transform_cell(source)


def _defined(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef() | ast.ClassDef():
            return {statement.name}
        case ast.Import() | ast.ImportFrom():
            return {alias.asname or alias.name for alias in statement.names}
        case ast.Assign():
            parts = [part for target in statement.targets for part in ast.walk(target)]
            return {part.id for part in parts if isinstance(part, ast.Name)}
    return set()
