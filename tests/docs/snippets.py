"""Joins the manual's C++ into the source of one program, whose argument says which example to run."""

import re
import sys
from pathlib import Path

from pages import PAGES, examples_of

INCLUDE = re.compile(r"^#include .*", re.M)


def program() -> str:
    includes, scopes, calls = ['#include "context.h"'], [], []
    examples = [example for page in PAGES for example in examples_of(page) if example.language == "cpp"]
    for number, example in enumerate(examples):
        includes += INCLUDE.findall(example.text)
        code = f'#line {example.line} "{example.page}"\n' + INCLUDE.sub("", example.text)
        if "int main()" in code:
            code = code.replace("int main()", "void run()")
        elif re.search("^namespace", code, re.M):
            code += "void run() {}\n"
        else:
            code = f"void run() {{\n{code}}}\n"
        scopes.append(f"namespace rastrum::docs::example{number} {{\n{code}}}")
        calls.append(f'if (place == "{example.place}") return rastrum::docs::example{number}::run(), 0;')
    return "\n".join([*includes, *scopes, "int main(int, char** argv) {", "const std::string_view place = argv[1];",
                      *calls, "return 2;", "}\n"])


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(program(), encoding="utf-8")
