"""The pages of the manual, and their fenced examples."""

import re
from dataclasses import dataclass
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").glob("*.md"))]
FENCE = re.compile(r"^( *)```(.*)\n((?s:.*?))^\1```$", re.M)


@dataclass(frozen=True)
class Example:
    page: Path
    line: int
    language: str
    text: str

    @property
    def place(self) -> str:
        return f"{self.page.relative_to(SOURCE)}:{self.line}"


def examples_of(page: Path) -> list[Example]:
    """A block without a language only shows something, such as a message, unless it starts like an example."""
    text, examples = page.read_text(encoding="utf-8"), []
    for block in FENCE.finditer(text):
        language, line = block[2], text.count("\n", 0, block.start(3)) + 1
        if language == "sh" or not language and re.match(r"rastrum |build/|tools/", block[3]):
            for command in re.finditer(r"^[^#\n](?:.*[\\|]\n)*.*", block[3], re.M):
                examples.append(Example(page, line + block[3].count("\n", 0, command.start()), "sh", command[0]))
        elif language or re.match(r'[${"#]', block[3]):
            examples.append(Example(page, line, "transcript" if block[3][0] == "$" else language, block[3]))
    return examples
