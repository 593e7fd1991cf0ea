"""What is loaded is what is translated, and nothing beside it is passed over."""

import subprocess
import sys

import pytest

import extract
from extract._proof.source import ModelSource
from extract._runner.project import project_of

MODEL = """\
"About."
from dataclasses import dataclass
@dataclass(frozen=True)
class World:
    n: int
@dataclass(frozen=True)
class Tick:
    pass
@dataclass(frozen=True)
class Jump:
    pass
Action = Tick | Jump
CHECKS = __debug__
LIMIT = 3
def start(layout):
    return World(LIMIT)
def step(layout, w, action: Tick):
    return w
"""


@pytest.fixture
def root(tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "model/__init__.py").write_text(MODEL)
    return tmp_path


def test_the_annotation_of_step_hides_no_action(root):
    assert str(ModelSource(root).act) == "Jump | Tick"


def test_a_loaded_model_that_differs_from_its_source_is_refused(root):
    model = extract.load(root)
    assert ModelSource.of(project_of(model, need_record=False)).translation.declarations
    model.module.LIMIT = 4
    with pytest.raises(extract.ExtractError, match="`LIMIT` is not as it is translated"):
        _ = ModelSource.of(project_of(model, need_record=False)).translation


def test_a_constant_of_plain_objects_is_compared_by_their_attributes(root):
    ring = "class Ring:\n def __init__(self):\n  self.n, self.after = 3, self\nRING = Ring()\n"
    (root / "model/__init__.py").write_text(MODEL.replace("(LIMIT)", "(RING.after.n)") + ring)
    model = extract.load(root)
    assert ModelSource.of(project_of(model, need_record=False)).translation.declarations
    model.module.RING.n = 4
    with pytest.raises(extract.ExtractError, match="`RING` is not as it is translated"):
        _ = ModelSource.of(project_of(model, need_record=False)).translation


@pytest.mark.parametrize(
    "name",
    ["claims.txt", "model/claim.txt", "model/Claims.txt", "model/claims", "model/a/claims.txt"],
)
def test_a_stray_claims_file_is_reported(root, name):
    (root / name).parent.mkdir(exist_ok=True)
    (root / name).write_text("always capped\n")
    with pytest.raises(extract.ExtractError, match="never be proved") as error:
        extract.load(root)
    assert error.value.problems[0].place.path == root.resolve() / name


def test_optimising_python_leaves_a_model_as_it_is(root):
    code = "import extract; m = extract.load('.').module; print(m.CHECKS, m.__doc__)"
    run = subprocess.run([sys.executable, "-OO", "-c", code], cwd=root, capture_output=True)
    assert run.stdout.split() == [b"True", b"About."]
