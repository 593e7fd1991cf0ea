"""NumPy's arrays and scalars: `lean/Extract/Arrays/`."""

from functools import cache, cached_property

from ...._types.dtypes import DTYPES, WEAK
from ..paths import ITEM, Path
from ..primitive import Lens, Primitive

_NAMES = {
    "A": "NDArray",
    "D": "Np.DType",
    "S": "Np.Scalar",
    "V": "Np.View",
    "Key": "List Np.Index",
    "Ints": "List Int",
    "Bound": "Option Int",
}
_INDEX, _VALUE = (IndexError,), (ValueError,)
# NumPy's `AxisError` is both.
_EITHER = (IndexError, ValueError)
_OPERATOR = (ValueError, TypeError, OverflowError, ZeroDivisionError)


def _spelled(signature: str) -> str:
    return " ".join(_NAMES.get(word, word) for word in signature.split())


def _np(name: str, signature: str, raises: tuple[type[BaseException], ...] = ()) -> Primitive:
    module = "Arrays.Pictures" if "Screen" in signature or "Sprite" in signature else "Arrays"
    return Primitive(f"Np.{name}", _spelled(signature), raises, module=module)


class _Sharing(Primitive):
    """Its result may share cells with the arrays that it is given, which no signature can say.

    Ownership takes the two for one object. With a lens the result is a loan, and a write reaches
    both. Without, a write to one is refused if the other is read later.
    """

    @cached_property
    def flows(self) -> list[tuple[Path, int, Path]]:
        target: Path = () if self.result == "NDArray" else (ITEM,)
        return [(target, at, ()) for at, one in enumerate(self.parameters) if one == "NDArray"]


@cache
def named(kind: str, name: str) -> Primitive:
    """A constructor without arguments, such as `Np.Op.add`."""
    return _np(f"{kind}.{name}", f"Np.{kind}")


DTYPE_NAMED = {name: _np(name, "D") for name in (WEAK, *DTYPES)}

SCALAR = _np("scalar", "List D → Int → S")
CLASSES = _np("Scalar.classes", "S → List D")
VALUE = _np("Scalar.value", "S → Int")
AS_INDEX = _np("Scalar.index", "S → Res Int")
EXACT = _np("exact", "Int → Res Int")
ARITHMETIC = _np("arithmetic", "Np.Op → S → S → Res Int", _OPERATOR)
TAGGED_ARITHMETIC = _np("scalarArithmetic", "Np.Op → S → S → Res S", _OPERATOR)
SCALAR_UNARY = _np("scalarUnary", "Np.Unary → S → Res Int", (TypeError,))
COMMON = _np("common", "List D → List D → Res D")
SUMMED = _np("summed", "D → D")
# Which comes first, this or a bad key, depends on the key.
STORED = _np("stored", "D → S → Res Int", (OverflowError, *_EITHER))
CONVERTED = _np("converted", "D → S → Res Int", (OverflowError,))

COPY = Primitive("", "NDArray → NDArray", purpose="copy")
MAYBE_VIEW = _Sharing("", "NDArray → NDArray → NDArray", purpose="maybe_view")
DTYPE = _np("dtype", "A → D")
SHAPE = _np("shape", "A → Ints")
NDIM = _np("ndim", "A → Int")
SIZE = _np("size", "A → Int")
EXTENT = _np("extent", "A → Int → Int")
CELLS = _np("cells", "A → Ints")
SCALARS = _np("scalars", "A → List S")
FIRST = _np("first", "A → Int")
ITEM_OF = _np("item", "A → Res Int", _VALUE)
EQUAL = _np("equal", "A → A → Bool")
IS_WRITTEN = _np("isWritten", "A → Bool")
LIFT = _np("lift", "D → Int → A")
LITERAL = _np("literal", "D → Ints → Int → Int → A")
ZEROS = _np("zeros", "Ints → D → Res A", _VALUE)
EMPTY = _np("empty", "Ints → D → Res A", _VALUE)
FULL = _np("full", "Ints → A → D → Res A", _VALUE)
ARANGE = _np("arange", "S → S → S → Res A", (ZeroDivisionError,))
FILLING = _np("filling", "D → S → Res A")
MAYBE_CAST = _Sharing("Np.cast", _spelled("A → D → A"))
CAST = _np("cast", "A → D → A")
OF_SCALARS = _np("ofScalars", "List S → D → Res A", (OverflowError, ValueError))
DTYPE_OF = _np("dtypeOf", "List S → Res D")
OF_ITEMS = _np("ofItems", "List A → Res A", _VALUE)

SLICE = _np("slice", "Bound → Bound → Bound → Np.Slice")
SLICE_ENDS = {end: _np(f"Slice.{end}", "Np.Slice → Bound") for end in ("start", "stop", "step")}
INT_INDEX = _np("Index.int", "Int → Np.Index")
SLICE_INDEX = _np("Index.slice", "Np.Slice → Np.Index")
ARRAY_INDEX = _np("Index.array", "A → Np.Index")
BOX = _np("View.box", "Bound → Bound → Bound → Bound → V")
KEY = _np("View.key", "Key → V")
PERMUTED = _np("View.permuted", "Ints → V")
SWAPPED = _np("View.swapped", "Int → Int → V")
FLIPPED = _np("View.flipped", "Bound → V")
TURNED = _np("View.turned", "Int → V")
_LENS = Lens(_np("putView", "A → V → A → A"), _np("viewOr", "A → V → A → A"))
VIEW = _Sharing("Np.view", _spelled("A → V → Res A"), _EITHER, lens=_LENS)
ITEMS = _Sharing("Np.items", _spelled("A → List A"))
CELL = _np("cell", "A → Ints → Res Int", _INDEX)
SET_CELL = _np("setCell", "A → Ints → Int → Res A", _INDEX)
ASSIGNABLE = _np("assignable", "A → D → Res A")
CELL_AT = _np("cellAt", "A → Int → Int → Res Int", _INDEX)
SET_CELL_AT = _np("setCellAt", "A → Int → Int → Int → Res A", _INDEX)
LINE = _np("line", "A → Int → Int → Res Int", _INDEX)
STORE = _np("store", "A → Key → A → Res A", _EITHER)
STORE_BOX = _np("storeBox", "A → Bound → Bound → Bound → Bound → A → Res A", _EITHER)
FILL_BOX = _np("fillBox", "A → Bound → Bound → Bound → Bound → Int → Res A", _INDEX)
GATHER_BY = _np("gatherBy", "A → A → Res A", _INDEX)
FILL_BY = _np("fillBy", "A → A → Int → Res A", _INDEX)
GATHER = _np("gather", "A → Key → Res A", _EITHER)
SCATTER = _np("scatter", "A → Key → A → Res A", (*_EITHER, TypeError))
TRANSFER = _np("transfer", "A → A → A → A → A → Res A", (*_EITHER, TypeError))

COMPARE = _np("compare", "Np.Test → A → A → Res A", _VALUE)
OPERAND = _np("operand", "S → List D → Res A", (OverflowError, ValueError, TypeError))
WEAK_OPERAND = _np("weak", "Int → List D → Bool → Res A", OPERAND.raises)
ARGUMENT = _np("argument", "S → List D → Res A")
BINARY = _np("binary", "Np.Op → A → A → Res A", (ValueError, TypeError))
IN_PLACE = _np("inPlace", "A → Np.Op → A → Res A", (ValueError, TypeError))
UNARY = _np("unary", "Np.Unary → A → Res A", (TypeError,))
CHOOSE = _np("choose", "A → A → A → Res A", _VALUE)
TRUTH = _np("truth", "A → Res Bool", _VALUE)

ANY = _np("any", "A → Bool")
ALL = _np("all", "A → Bool")
REDUCE = _np("reduce", "Np.Reduction → A → Res Int", _VALUE)
REDUCE_ALONG = _np("reduceAlong", "Np.Reduction → A → Int → Bool → Res A", _EITHER)
CUMSUM = _np("cumsum", "A → Int → Res A", _EITHER)
SORT = _np("sort", "A → Int → Res A", _EITHER)
ARGSORT = _np("argsort", "A → Int → Bool → Res A", _EITHER)
UNIQUE = _np("unique", "A → A")
COUNTS = _np("counts", "A → A")
BINCOUNT = _np("bincount", "A → Int → Res A", _VALUE)
IS_IN = Primitive("Np.isin", _spelled("A → Ints → A"), order="ignores")
ARGWHERE = _np("argwhere", "A → A")
NONZERO = _np("nonzero", "A → Int → A")
MATMUL = _np("matmul", "A → A → Res A", _VALUE)

FLATTEN = _np("flatten", "A → A")
RESHAPE = _np("reshape", "A → Ints → Res A", _VALUE)
EXPAND_DIMS = _np("expandDims", "A → Int → Res A", _EITHER)
JOINS = {
    "concatenate": _np("concatenate", "List A → Int → Res A", _EITHER),
    "stack": _np("stack", "List A → Int → Res A", _EITHER),
    "hstack": _np("hstack", "List A → Res A", _VALUE),
    "vstack": _np("vstack", "List A → Res A", _VALUE),
    "column_stack": _np("columnStack", "List A → Res A", _VALUE),
}
REPEAT = _np("repeat", "A → Int → Int → Res A", _EITHER)
TILE = _np("tile", "A → Ints → Res A")
ROLL = _np("roll", "A → Int → Int → Res A", _EITHER)
DELETE = _np("delete", "A → Int → Int → Res A", _EITHER)
KRON = _np("kron", "A → A → Res A")
PAD = _np("pad", "A → A → Bound → Res A", _VALUE)
INDICES = _np("indices", "Ints → Res A", _VALUE)
NDINDEX = _np("ndindex", "Ints → Res ( List ( Ints ) )", _VALUE)
UNRAVEL = _np("unravelIndex", "Int → Ints → Res ( Ints )", _VALUE)
DIAGONALS = _np("diagonals", "Int → Int → Res A", _VALUE)

TO_PICTURE = {one: _np(f"to{one}", f"A → Res {one}", _VALUE) for one in ("Screen", "Sprite")}
OF_PICTURE = {one: _np(f"of{one}", f"{one} → A") for one in ("Screen", "Sprite")}
