"""Random programs on arrays, which take views and write through them carelessly.

Each statement is tried on sample arguments as it is written, so that most programs run to their
end. Real NumPy decides there what is a view; the compiler has to find that out by itself.
"""

import random
import warnings

import numpy as np

PRELUDE = """\
import copy

import numpy as np

np.seterr(all="ignore")

Grid = np.ndarray[tuple[int, int], np.dtype[np.int64]]
Bytes = np.ndarray[tuple[int, int], np.dtype[np.int8]]
Line = np.ndarray[tuple[int], np.dtype[np.uint8]]
Cube = np.ndarray[tuple[int, int, int], np.dtype[np.int16]]


def _bump(a, n):
    a[-1] += n


def _inner(a):
    return a[1:]


def _sized(a, *shape):
    zeros = np.zeros(shape, a.dtype).flatten()
    return np.concatenate([a.flatten(), zeros])[: zeros.size].reshape(shape).copy()
"""
_PARAMETERS = {
    "Grid": ("int64", 2),
    "Bytes": ("int8", 2),
    "Line": ("uint8", 1),
    "Cube": ("int16", 3),
    "np.ndarray": ("int64", 2),
}
# A stands for an array, M for a mask, K for a key, S for a scalar, I for an index, X for an axis,
# and D for a dtype.
_CHOICES = {
    "O": "+ ; - ; * ; // ; % ; & ; | ; ^ ; << ; >> ; + ; -",
    "C": "== ; != ; < ; <= ; > ; >=",
    "D": "int ; bool ; np.int8 ; np.uint8 ; np.int16 ; np.uint16 ; np.int32 ; np.uint32 ; A.dtype",
    "I": "0 ; 1 ; -1 ; -2 ; 2 ; n % 2 ; n % 3 - 1",
    "X": "0 ; 1 ; -1 ; 0 ; 2",
    "N": "0 ; 1 ; 2 ; 3 ; 7 ; -1 ; 100 ; 127 ; 200 ; -129 ; 70000 ; n % 5 ; n % 300 - 150 ; True",
    "P": ": ; : ; I: ; :I ; I:I ; ::-1 ; ::2 ; I::-2 ; 1:9 ; I ; I",
    "K": "P ; P, P ; P, P ; P, P, P ; ..., P ; None, P ; P, None ; I ; M ; M ; [I, I]"
    " ; P, [I, I, I] ; [I, I], [I, I] ; [I], P, [I, I] ; I, P, [I, I] ; A % 2"
    " ; M, P ; P, M ; np.where(M)"
    " ; np.ix_([I, I], [I, I]) ; np.s_[P, P]",
    "M": "(A C N) ; (A C A) ; (A C S) ; (A % 2 == 0) ; ~(A C N) ; ((A C N) & (A C N))"
    " ; np.isin(A, [N, N]) ; np.logical_or(A, A) ; A.astype(bool)",
    "S": "N ; N ; A[I] ; A[I, I] ; A[I][I] ; A[I, I, I] ; A.sum() ; A.max() ; A.min() ; A.argmax()"
    " ; A.argmin() ; A.any() ; A.all() ; A.prod() ; np.count_nonzero(A) ; (S O S) ; (S C S) ; -S"
    " ; abs(S) ; np.int8(S) ; np.uint8(S) ; int(S) ; max(S, S) ; len(A) ; A.size ; sum(A.flatten())"
    " ; np.array_equal(A, A) ; (S in A) ; np.maximum(S, S) ; len(set(A.flatten())) ; int(S / 3)",
    "V": "A[K] ; A[P, P] ; A[P] ; A[I] ; A.T ; np.rot90(A, I) ; np.flip(A) ; np.flip(A, X)"
    " ; np.fliplr(A) ; np.swapaxes(A, X, X) ; A.transpose(1, 2, 0) ; _inner(A) ; np.asarray(A) ; A",
    "E": "(A O A) ; (A O S) ; (S O A) ; A ** 2 ; -A ; ~A ; abs(A) ; np.sign(A) ; M ; A.copy()"
    " ; A[K] ; A.astype(D) ; np.where(M, A, S) ; np.where(M, S, S)"
    " ; np.where(M, A, A) ; np.minimum(A, S)"
    " ; np.clip(A, 0, S) ; A.sum(X) ; A.max(axis=X) ; A.any(X) ; A.argmin(X) ; A.all(axis=(0, 1))"
    " ; np.count_nonzero(A, axis=X) ; A.min(X, keepdims=True) ; np.cumsum(A, X) ; np.sort(A, X)"
    " ; np.argsort(A, X, kind='stable') ; np.unique(A) ; np.unique(A, return_counts=True)[1]"
    " ; np.bincount(A.flatten() % 4) ; np.argwhere(A) ; np.nonzero(A)[I] ; np.flatnonzero(A)"
    " ; A.flatten() ; A.reshape(-1, 2) ; A.ravel() ; A.reshape(2, -1, 1) ; np.expand_dims(A, X)"
    " ; np.concatenate([A, A], X) ; np.stack([A, A], X) ; np.hstack((A, A)) ; np.vstack([A, A])"
    " ; np.column_stack([A, A]) ; np.append(A, S) ; np.repeat(A, 2, X) ; np.repeat(A, n % 3)"
    " ; np.tile(A, (2, 1)) ; np.tile(A, (1, 23))[:, 1:] ; np.roll(A, N, X) ; np.roll(A, I)"
    " ; np.delete(A, I, X) ; np.kron(A, [[1, 0], [S, 1]]) ; np.pad(A, 1, constant_values=S)"
    " ; np.pad(A, (0, 2), 'edge') ; np.triu(_sized(A, 2, 3), I)"
    " ; np.diag(_sized(A, 3, 2), I) ; np.diff(A, axis=X) ; _sized(A, 2, 3) @ _sized(A, 3)"
    " ; np.outer(A[I], [1, S]) ; np.full((2, 3), S) ; np.full_like(A, S) ; np.zeros_like(A, D)"
    " ; np.ones(A.shape, D) ; np.array([S, S]) ; np.array([[S, S], [N, N]], D) ; np.array([A, A])"
    " ; np.arange(I, 4) ; np.meshgrid(A[I], [1, 2])[I] ; np.indices((2, 3)) ; copy.deepcopy(A)",
    "W": "A[K] = S ; A[K] = S ; A[K] = E ; A[K] = V ; A[P, P] = A[P, P] ; A[P] = A[P] ; A[I, I] = S"
    " ; A[K] O= S ; A O= S ; A O= A ; A[P] O= A[P] ; A[I] = [N, N, N] ; A.fill(S) ; A.sort(X)"
    " ; _bump(A, 1) ; _bump(V, 2) ; V[P] = S ; V[I] O= S"
    " ; mask = M\n A[mask] = E[mask] ; for row in A:\n\t row[I] = S"
    " ; for row in A:\n\t total += int(np.sum(row))\n\t A[I] = 1"
    " ; for at in np.argwhere(M)[:3]:\n\t A[tuple(at)] O= S ; if S:\n\t A[K] = S",
}
_OPTIONS = {kind: text.split(" ; ") for kind, text in _CHOICES.items()}


class _Writer:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.lines, self.arrays, self.scalars = [], [], []

    def filled(self, template, depth=0):
        text = ""
        for at, letter in enumerate(template):
            around = template[max(at - 1, 0) : at] + template[at + 1 : at + 2]
            is_word = any(one.isalnum() or one == "_" for one in around)
            if is_word or letter not in "A" + "".join(_OPTIONS):
                text += letter
            elif letter == "A":
                text += self.chance.choice(self.arrays[-4:])
            elif letter == "S" and self.scalars and self.chance.random() < 0.3:
                text += self.chance.choice(self.scalars)
            else:
                options = _OPTIONS["N" if letter == "S" and depth > 2 else letter]
                text += self.filled(self.chance.choice(options), depth + 1)
        return text

    def runs(self, lines, samples):
        """The variables after these further lines, or None if they raise or grow too large."""
        names = dict(_NAMES) | {name: np.copy(value) for name, value in samples.items()} | {"n": 1}
        try:
            with warnings.catch_warnings(action="ignore"):
                exec("\n".join([*self.lines, *lines]), names)
        except Exception:
            return None
        return names

    def statement(self, samples):
        kind, name = self.chance.choice("VVVEEESSWWWW"), f"v{len(self.lines)}"
        template = "W" if kind == "W" else f"{name} = {kind}"
        for _ in range(30):
            lines = self.filled(template).replace("\n ", "\n").replace("\t ", "    ").split("\n")
            if (names := self.runs(lines, samples)) is None:
                continue
            value = np.asarray(names.get(name, 0))
            if value.dtype.kind in "biu" and 0 < value.size <= 400 and value.ndim <= 3:
                if kind in "VE" and value.ndim:
                    self.arrays.append(name)
                elif kind == "S" and not value.ndim:
                    self.scalars.append(name)
                elif kind != "W":
                    continue
                self.lines += lines
                return


def program(name, seed):
    writer = _Writer(seed)
    chance, samples, parameters = writer.chance, {}, []
    writer.lines.append("total = 0")
    for parameter in "ab":
        annotation = chance.choice(list(_PARAMETERS))
        dtype, rank = _PARAMETERS[annotation]
        shape = [chance.choice([2, 3, 3, 4]) for _ in range(rank)]
        samples[parameter] = (np.arange(np.prod(shape)) * 7 % 5).astype(dtype).reshape(shape)
        parameters.append(f"{parameter}: {annotation}")
        if parameter == "b" or chance.random() < 0.6:
            # Arguments of any shape would seldom fit each other.
            writer.lines.append(f"{parameter}0 = _sized({parameter}, {str(shape)[1:-1]})")
            parameter += "0"
        writer.arrays.append(parameter)
    for _ in range(chance.randint(3, 6)):
        writer.statement(samples)
    results = [*(f"{one}.copy()" for one in writer.arrays[-4:]), *writer.scalars, "total"]
    body = [*writer.lines, f"return {', '.join(results)}"]
    return "\n    ".join([f"def {name}({', '.join(parameters)}, n: int):", *body])


_NAMES = {}
with np.errstate():
    exec(PRELUDE, _NAMES)
