"""How strong and how honest the advisor is. Each study here writes one section of the strength page of the docs."""

import re
from importlib import import_module
from pathlib import Path
from typing import Final

from research.measures.study import Study

__all__ = ["NAMES", "Study", "rewrite", "section"]

NAMES: Final = ("strength", "fire", "hindsight", "holdings", "calibration", "luck", "company", "grades")


def section(name: str, study: Study) -> str:
    """Run one study, and word its findings in Markdown."""
    return str(import_module(f"{__name__}.{name}").run(study))


def rewrite(page: Path, name: str, text: str) -> None:
    """Put the text between a page's `<!-- name -->` and `<!-- /name -->`, or at its end if they are missing."""
    marked = f"<!-- {name} -->\n{text.strip()}\n<!-- /{name} -->"
    content = page.read_text(encoding="utf-8") if page.exists() else ""
    content, found = re.subn(f"<!-- {name} -->.*?<!-- /{name} -->", lambda _: marked, content, flags=re.DOTALL)
    page.write_text(content if found else f"{content}\n{marked}\n", encoding="utf-8", newline="\n")
