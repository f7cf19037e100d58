"""Source code as the panel shows it: lines of (kind, text) tokens, which need no escaping."""

import zlib
from functools import lru_cache
from typing import Any

from pygments.lexers import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String

from reference_impl.trace import Trace
from reference_impl.trace.definitions import Definition

KINDS = {
    Keyword: "keyword",
    Operator.Word: "keyword",
    String: "string",
    Comment: "comment",
    Number: "number",
    Name.Function: "def",
}


def listings_of(run: Trace) -> dict[str, Any]:
    """Every function that the reader can reach, with the keys of the helpers that it names."""
    return {
        key_of(definition): {
            "name": definition.name,
            "lines": tokens_of(tuple(definition.listing.values()), frozenset(helpers)),
            "helpers": {word: [key_of(h) for h in named] for word, named in helpers.items()},
        }
        for definition, helpers in run.definitions.items()
    }


def key_of(definition: Definition) -> str:
    text = "".join(definition.listing.values())
    return f"{definition.name}-{zlib.crc32(text.encode('utf-8')):x}"


@lru_cache(maxsize=512)
def tokens_of(lines: tuple[str, ...], helpers: frozenset[str]) -> list[list[list[str]]]:
    rows: list[list[list[str]]] = [[]]
    for token, text in PythonLexer(stripnl=False).get_tokens("\n".join(lines)):
        kind = next((name for family, name in KINDS.items() if token in family), "")
        kind = kind or ("helper" if text in helpers else "")
        for position, piece in enumerate(text.split("\n")):
            if position:
                rows.append([])
            if rows[-1] and rows[-1][-1][0] == kind != "helper":
                rows[-1][-1][1] += piece
            elif piece:
                rows[-1].append([kind, piece])
    return rows[: len(lines)]
