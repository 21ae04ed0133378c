"""Shows that the checks can fail: each of these pages has one fault, which must be named."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from .examples import check_examples
from .links import check_links
from .names import Commands, check_nothing_is_invented, check_nothing_is_missing
from .pages import read_manual

PLANTED = {
    "```sh\ntrue\nplumbline test absent\n```": "ended with 2, not 0",
    "```sh\nfalse | true\n```": "ended with 1, not 0",
    "<!-- status: 1 -->\n```sh\ntrue\n```": "ended with 0, not 1",
    "<!-- status: 0 -->\n```sh\ntrue\nfalse\n```": "1 statuses for 2 commands",
    "```console\n$ echo 12 pixels\n2 pixels\n```": "does not show",
    "```console\n$ echo one two three\none ... two\n```": "does not show",
    "```sh\n./dev test\n```": "ended with 127",
    "```bash\ntrue\n```": "name the block's language",
    "```text\n$ true\n```": "commands go in",
    "Run:\n\n    plumbline test shots": "between backticks",
    "<!-- slow -->\nText.": "right before a block",
    "```sh\ntrue": "never closed",
    "<!-- tested by: absent.c watch -->\n```sh\nfalse\n```": "there is no test",
    "<!-- tested by: schema.json watch -->\n```sh\nfalse\n```": "there is no test",
    "<!-- tested by: schema.json size -->\n```sh\nplumbline test . --wach\n```": "no option --wach",
    "Run `plumbline rendr a`.": "is no command",
    '```json\n{"size": [4, 4],}\n```': "not JSON",
    '```json\n"objects": [{"mesh": "spere"}]\n```': "spere",
    "![A picture](absent.png)": "there is no absent.png",
    "# Title\n[A link](#titel)": "no heading #titel",
    "[A link](commands.md#absent)": "no heading #absent",
}


def faults_of(text: str, top: Path, commands: Commands) -> list[str]:
    (top / "README.md").write_text(f"[Commands](commands.md)\n\n{text}\n", encoding="utf-8")
    pages = read_manual(top)
    return [*pages[0].faults, *check_links(pages), *check_nothing_is_invented(pages, commands),
            *check_examples(pages[0], top, top, slow=False)]


def check_planted_faults(commands: Commands) -> Iterator[str]:
    with tempfile.TemporaryDirectory(prefix="plumbline-manual-") as folder:
        top = Path(folder)
        (top / "commands.md").write_text("# Commands\n", encoding="utf-8")
        (top / "schema.json").write_text('{"properties": {"size": {}}}', encoding="utf-8")
        for text, message in PLANTED.items():
            found = faults_of(text, top, commands)
            if len(found) != 1 or message not in found[0]:
                yield f"the fault in {text!r} gave {found}"
        (top / "unlisted.md").touch()
        pages = read_manual(top)
        found = [*check_links(pages),
                 *check_nothing_is_missing(pages, commands, top / "schema.json")]
        for message in ("leads to unlisted.md", "command render", "test --shard", "scene key size"):
            if not any(message in fault for fault in found):
                yield f'no fault says "{message}"'
