"""What code outside the project is known to do with what it is given.

Whatever is not listed here is taken to change all that it can reach.
"""

from functools import cache
from typing import Literal


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These leave their receiver and their arguments as they are. The first give no container.
SCALAR_METHODS = (
    frozenset(name for kind in (str, int, float) for name in dir(kind) if name[0] != "_")
    - _names("split rsplit splitlines maketrans")
) | _names("issubset issuperset isdisjoint any all __contains__ __len__ __eq__ __hash__")
READING_METHODS = SCALAR_METHODS | _names(
    """
    split rsplit splitlines copy get keys values items union intersection difference
    symmetric_difference __getitem__ __iter__ _replace _asdict most_common elements total
    """
)
# These may change their receiver, and keep their arguments in it, but leave those as they are.
KEEPING_METHODS = _names(
    """
    add append appendleft clear difference_update discard extend extendleft insert
    intersection_update pop popitem popleft remove reverse rotate setdefault sort subtract
    symmetric_difference_update update move_to_end put put_nowait __init__ __setitem__
    """
)
# Of generators of chance. What they give holds items of their first argument, but not itself.
DRAWS = _names("choice choices sample permutation")
# Of files, loggers and the like.
ARGUMENT_READERS = DRAWS | _names(
    """
    write writelines writerow writerows debug info warning error critical exception log
    add_argument
    """
)

# These keep nothing of their arguments, and call none of them.
SCALAR_FUNCTIONS = _names(
    """
    abs all any ascii bin bool bytes callable chr divmod float format hasattr hash hex id input int
    isinstance issubclass len oct ord pow print range repr round str complex math cmath
    fractions statistics string textwrap time os.path pprint logging warnings enum.auto
    dataclasses.is_dataclass typing.TypeVar json.dumps json.dump pickle.dump pickle.dumps
    sys.stdin sys.stdout sys.stderr sys.maxsize sys.getsizeof sys.getrefcount operator.countOf
    operator.indexOf operator.truth operator.not_ operator.is_ operator.is_not operator.index
    """
)
# These give a new container of this kind, with the items of their arguments.
COLLECTORS: dict[str, Literal["list", "tuple", "iterator"]] = {
    **dict.fromkeys(_names("list sorted set collections.deque"), "list"),
    **dict.fromkeys(_names("tuple frozenset"), "tuple"),
    **dict.fromkeys(
        _names(
            """
            iter reversed filter itertools.chain itertools.islice itertools.cycle
            itertools.takewhile itertools.dropwhile itertools.filterfalse itertools.compress
            """
        ),
        "iterator",
    ),
}
MAPPINGS = _names(
    "dict collections.OrderedDict collections.defaultdict collections.Counter dict.fromkeys"
)
PLAIN_BASES = _names(
    "object typing enum abc Exception ValueError KeyError RuntimeError int str type extract"
)
# These give one of their arguments, or an item of one.
CHOOSERS = _names("min max next random.choice extract.choose")
# These change their first argument, and keep the others in it.
CHANGING_THE_FIRST = _names("heapq bisect.insort bisect.insort_left bisect.insort_right")
# These give what they were given, or something that stands for it.
WRAPPERS = _names(
    """
    staticmethod classmethod property functools.cache functools.lru_cache functools.wraps
    functools.cached_property functools.total_ordering dataclasses.dataclass enum.unique
    typing.final typing.cast typing.overload abc.abstractmethod contextlib.contextmanager
    """
)
# Of those, the ones that change a class.
CLASS_REWRITERS = _names("dataclasses.dataclass functools.total_ordering")
# These change nothing. What they give may hold anything that they were given.
READERS = _names(
    """
    slice open object bytearray memoryview dir itertools collections typing copy re json csv
    pathlib decimal array struct base64 hashlib zlib gzip io datetime argparse enum dataclasses
    functools.partial functools.reduce functools.cmp_to_key bisect.bisect
    bisect.bisect_left bisect.bisect_right
    heapq.nsmallest heapq.nlargest heapq.merge random
    operator.itemgetter operator.attrgetter operator.add operator.sub operator.mul
    operator.eq operator.ne operator.lt operator.le operator.gt operator.ge operator.or_
    operator.and_ operator.xor operator.neg operator.contains types.MappingProxyType
    operator.floordiv operator.truediv operator.mod operator.pow operator.abs operator.concat
    operator.lshift operator.rshift operator.invert
    queue graphlib difflib tomllib concurrent.futures multiprocessing.Pool threading.Thread
    networkx yaml tqdm rich tabulate termcolor colorama click typer loguru more_itertools
    sortedcontainers z3 ortools pulp pysat pytest.approx pytest.raises pytest.mark
    """
)
# Of those, the ones that only go through their first argument.
ITERATING = _names(
    """
    itertools.combinations itertools.combinations_with_replacement itertools.permutations
    itertools.pairwise itertools.batched itertools.groupby itertools.accumulate itertools.tee
    random.sample random.choices bytearray
    """
)
# And the ones whose items may be the very objects that they were given.
PASSING_ON = _names("itertools.repeat itertools.accumulate itertools.starmap")
# These too, and they copy nested lists into arrays or pictures of their own.
COPIERS = _names(
    "numpy scipy pandas PIL cv2 skimage sklearn imageio matplotlib sympy torch jax shapely extract"
)
# But not these, in any of them.
EXCEPTIONS = _names("shuffle update_wrapper check load prove testing global_enum")

THROUGHOUT = COPIERS | _names("math cmath string fractions random re pathlib")
# Modules that a library has imported, and that lead to anything.
LEAKS = _names("sys _sys builtins importlib inspect gc ctypes _os")

# The standard modules that reach nothing but their arguments. Other libraries are trusted so far.
CONFINED = _names(
    """
    __future__ abc argparse array asyncio atexit base64 binascii bisect bz2 calendar cmath codecs
    collections colorsys concurrent configparser contextlib contextvars copy csv dataclasses
    datetime decimal difflib enum errno fnmatch fractions functools getpass glob graphlib gzip
    hashlib heapq hmac html http io ipaddress itertools json keyword locale logging lzma math
    mimetypes mmap multiprocessing numbers operator os pathlib pickle platform pprint queue random
    re reprlib resource secrets select shelve shlex shutil signal socket sqlite3 stat statistics
    string struct subprocess tarfile tempfile textwrap threading time tomllib traceback types
    typing unicodedata urllib uuid warnings wave weakref xml zipfile zlib zoneinfo ast
    curses email faulthandler fcntl filecmp fileinput getopt linecache ntpath optparse posixpath
    readline sched sysconfig termios tkinter token tokenize tracemalloc tty turtle webbrowser
    timeit.default_timer gc.get_count gc.set_threshold gc.isenabled sys.getrefcount
    importlib.resources importlib.metadata importlib.util.find_spec inspect.signature
    inspect.getdoc inspect.cleandoc inspect.getsource inspect.isclass inspect.isfunction
    gc.collect gc.disable gc.enable gc.freeze unittest.TestCase unittest.main
    sys.argv sys.exit sys.stdin sys.stdout sys.stderr sys.path sys.maxsize sys.platform sys.version
    sys.version_info sys.float_info sys.executable sys.getrecursionlimit sys.setrecursionlimit
    sys.getsizeof sys.intern sys.byteorder sys.flags sys.set_int_max_str_digits sys.prefix
    sys.dont_write_bytecode sys.implementation
    """
)
# These only hand out a way to anything. Using that for more than reading is a change.
WINDOWS = _names(
    """
    importlib.import_module __import__ sys._getframe inspect.currentframe inspect.getmembers
    inspect.getmodule inspect.stack sys.exc_info
    """
)
EVERYTHING = _names("sys.modules sys.meta_path sys.path_hooks __main__ __loader__ __spec__")
RUNNING_TEXT = _names("exec eval breakpoint types.FunctionType types.LambdaType")
# Texts that every module has. `builtins` has them too.
MODULE_TEXTS = _names("__name__ __doc__ __package__")
# The special attributes that lead nowhere else.
PLAIN_SPECIALS = _names(
    """
    __name__ __qualname__ __doc__ __module__ __file__ __package__ __version__ __members__ __init__
    __post_init__ __new__ __eq__ __ne__ __lt__ __le__ __gt__ __ge__ __hash__ __len__ __repr__
    __str__ __contains__ __getitem__ __setitem__ __iter__ __next__ __enter__ __exit__ __call__
    __setattr__ __delattr__ __init_subclass__ __slots__ __match_args__ __args__ __all__ __add__
    __dataclass_fields__ __annotations__ __cause__ __context__ __traceback__
    """
)
FRAME_ATTRIBUTES = _names("f_globals f_locals f_builtins f_back tb_frame gi_frame cr_frame")
# The translation takes these for what they are.
RELIED_ON = _names(
    """
    bisect builtins collections copy dataclasses enum extract fractions functools heapq itertools
    math numpy operator random re statistics string typing
    """
)


@cache
def is_among(dotted: str, names: frozenset[str]) -> bool:
    """Whether the name is listed, or something that it is in."""
    parts = dotted.split(".")
    return any(".".join(parts[: count + 1]) in names for count in range(len(parts)))
