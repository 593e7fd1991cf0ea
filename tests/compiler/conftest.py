import textwrap

import pytest

from extract import ExtractError
from extract._compiler.program import Compiler
from extract._lean.checker import check_text


class Sources:
    """Python files in a folder, translated at their annotated types."""

    def __init__(self, root):
        self.root = root

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    def translate(self, path, *names, **options):
        compiler = Compiler(self.root, [self.root, self.root / "model"])
        self.functions = {
            name: compiler.function(
                path, name, [*compiler.parameters(path, name).values()], **options
            )
            for name in names
        }
        return compiler.finish()

    def refusals(self, path, *names):
        with pytest.raises(ExtractError) as refusal:
            self.translate(path, *names)
        return refusal.value.problems

    @staticmethod
    def lean(translation, *facts, command=""):
        """Has the kernel decide each fact about the translation."""
        examples = "".join(f"example : {fact} := by decide +kernel\n" for fact in facts)
        text = f"import Extract.Py\nnamespace Test\nopen Extract\n{translation.text}\n{examples}"
        return check_text(text + command)


@pytest.fixture
def sources(tmp_path):
    return Sources(tmp_path)
