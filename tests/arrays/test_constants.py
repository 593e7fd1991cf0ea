"""An array that is translated as a constant must stay as it is, whatever other code does."""

import pytest

from extract import ExtractError
from tests.differential.subjects import translate

CHANGES = [
    "def other(): A.fill(1)",
    "def other(): np.fill_diagonal(A, 1)",
    "def other(): np.copyto(A, 1)",
    "def other(): np.add(A, 1, out=A)",
    "def other(): np.add(A, 1, A)",
    "def other(): A[0][0] = 1",
    "def other(): A.T[0] = 1",
    "def other(): np.flip(A)[0] = 1",
    "def other(): A.reshape(4)[0] = 1",
    "def other(): A.flat[0] = 1",
    "def other():\n    v = A[0:1]\n    v += 1",
    "def other():\n    for row in A: row[0] = 1",
    "def other():\n    v = A[0:1]\n    v[0] = 1",
    "def other(): np.add.at(A, 0, 1)",
    "def other(): A.clip(1, 2, out=A)",
    "def other(): np.asarray(A)[0] = 1",
    "def other(): A.shape = (4,)",
    "def other(): np.put(A, 0, 1)",
    "def other(): A.sort()",
    "def other(): np.random.default_rng().shuffle(A)",
    "np.fill_diagonal(A, 1)",
    "V = A[0]\nV[0] = 1",
    "def other(): (A == 1).any(out=A)",
    "def other(): np.ones(2).sum(out=A)",
    "def other():\n    a, b = A\n    a[0] = 1",
    "def other(): A.view()[0] = 1",
    "def other(): list(A)[0][0] = 1",
    "def other(): np.split(A, 2)[0][0] = 1",
    "A = np.indices((2, 2))[0] < 1\ndef other(): A[0] = 1",
    "Y, X = np.indices((2, 2))\nA = (Y + X).any(axis=0)[None]\ndef other(): A[0] = 1",
    "def other():\n    e = ...\n    A[0, 0, e].fill(1)",
    "def other(): A[np.s_[:], np.s_[:]].fill(1)",
    "def other(): list(map(A.fill, [1]))",
    "import copy\ndef other(): copy.copy([A])[0].fill(1)",
    "def other(): np.array(A, copy=False).fill(1)",
    "import scipy.ndimage as s\ndef other(): s.label(A, output=A)",
]
HARMLESS = [
    "def other(): np.array(A, dtype=np.int8).fill(1); np.zeros_like(A, int).fill(1)",
    "K = np.s_[:1]\ndef step(layout, w, action):\n    w.g[K] = 1\n    np.where(A, w.c, A)[0] = 1",
    "A.fill(3)",
    "A += 1",
    "V = A[0]\nA[0, 0] = 1\nA = V[None]",
    "def other(): return A.sum() + A.shape[0] + A.astype(int).max()",
    "def other():\n    g = A.copy()\n    g[0] = 1\n    g[0][0] = 2\n    g += 1",
    "def other(g): return (g[A == 1] == A[A > 0]).all()",
    "def other(g):\n    g[A == 1] = A[0, 0]\n    g[0:2] = A",
    "def other(g):\n    h = np.where(A, 1, A + 1)\n    h[0] = 1\n    k = np.array(A)\n"
    "    k[0] = 1\n    z = np.zeros_like(A)\n    z[0] = 1",
    "def other():\n    n = A[0, 0]\n    n += 1\n    return A.tolist(), A.T.flatten(), A.any()",
    "A[0, 0] = 4\nA[1] = 2",
    "def other():\n    h = A + 1\n    h[0] = 1\n    m = A == 1\n    m[0] = 1",
    "import copy\ndef other(): copy.deepcopy(A).fill(1); copy.copy(A).fill(1)",
    "def step(layout, w, action):\n    w.c = A[0, 1]\n    w.g[A > 0] = 2\n"
    "    w.g[0:2, :] = A\n    w.n += 1\n    w.g[0][0] = 1\n    for row in A:\n"
    "        for c in row: c += 1",
]


def translated(folder, code, subject="int(A[0, 0])"):
    first = "" if code.startswith(("A = ", "Y, X")) else "A = np.zeros((2, 2), int)"
    path = folder / "program.py"
    path.write_text(f"import numpy as np\n{first}\n{code}\ndef subject(): return {subject}\n")
    return translate(path, ["subject"])[0]


@pytest.mark.parametrize("code", CHANGES)
def test_a_change_is_refused(tmp_path, code):
    with pytest.raises(ExtractError, match="this changes `A`"):
        translated(tmp_path, code)


@pytest.mark.parametrize("code", HARMLESS)
def test_reading_copying_and_building_are_accepted(tmp_path, code):
    assert "subject" in translated(tmp_path, code)


def test_a_list_made_of_an_array_is_followed_too(tmp_path):
    with pytest.raises(ExtractError, match="this changes `ROWS`"):
        translated(tmp_path, "ROWS = A.tolist()\ndef other(): ROWS[0].append(1)", "len(ROWS[0])")
