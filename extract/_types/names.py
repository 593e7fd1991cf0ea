"""Users' names and text in Lean source, where they must stay names and text."""

import re
from collections.abc import Iterable
from unicodedata import ucd_3_2_0

# Of Lean 4.33 to 4.35.
_KEYWORDS = frozenset(
    """
    Prop Sort StateRefT Type abbrev add_decl_doc assert_not_exists assert_not_imported at attribute
    axiom bif binder_predicate break builtin_cbv_simproc builtin_cbv_simproc_decl builtin_dsimproc
    builtin_dsimproc_decl builtin_grind_propagator builtin_initialize builtin_simproc
    builtin_simproc_decl by by_elab calc catch cbv_eval cbv_simproc cbv_simproc_decl class
    coinductive coinductive_fixpoint continue dbg_trace declare_bitwise_int_theorems
    declare_bitwise_uint_theorems declare_int_theorems declare_simp_like_tactic declare_syntax_cat
    declare_uint_theorems decreasing_by def deprecated_module deprecated_syntax deriving do
    docs_to_verso dsimproc dsimproc_decl elab elab_rules else end eval_prec eval_prio example exists
    export extends finally for forall from fun generalizing grind_annotated grind_pattern
    grind_propagator have haveI hiding idbg if import in include include_str inductive
    inductive_fixpoint inferInstanceAs infix infixl infixr init_grind_norm init_quot initialize
    instance leading_parser let letI let_delayed let_expr let_fun let_tmp local logNamedError
    logNamedErrorAt logNamedWarning logNamedWarningAt macro macro_rules match match_expr matches
    max_prec meta mod_cast mut mutual namespace nat_lit no_index nofun nomatch noncomputable nonrec
    norm_cast_add_elim notation omit opaque open partial partial_fixpoint postfix prefix private
    protected public py recall recommended_spelling register_error_explanation register_sym_dsimp
    register_sym_simp register_tactic_tag renaming repeat return run_cmd run_elab run_meta scoped
    seal section set_library_suggestions set_option show show_term show_term_elab simproc
    simproc_decl sorry structure suffices syntax tactic_alt tactic_extension tactic_name tactic_tag
    termination_by then theorem throwNamedError throwNamedErrorAt trailing_parser try unif_hint
    universe unless unlock_limits unsafe unseal until using variable where while with
    with_weak_namespace without_expected_type
    """.split()  # noqa: SIM905
)

# What translated definitions refer to without a namespace.
RUNTIME_NAMES = frozenset(
    """
    Between Bool Empty Extract Float Int List NDArray Nat Next Np Number Option Ordered Ordering
    Outcome Prod Py Rat Res Same Screen Sprite Str Unit _root_ cmp false fuel none rfl same same_iff
    some true
    """.split()  # noqa: SIM905
)

# What Lean itself, or the printer, declares inside the namespace of a type.
MEMBER_NAMES = frozenset(
    """
    _sizeOf_1 _sizeOf_inst below brecOn casesOn ctorElim ctorElimType ctorIdx mk noConfusion
    noConfusionType ofNat rec recOn toCtorIdx
    """.split()  # noqa: SIM905
)

_PLAIN = re.compile(r"[A-Za-z_][A-Za-z0-9_']*")
# Each Python has other Unicode tables, but all have those of Unicode 3.2. A later character counts
# as a letter, unless it lies in one of these ranges.
_LATER_INVISIBLE = re.compile(
    r"[\u0600-\u0605\u061c\u0890\u0891\u08e2\u2064-\u2069\ufdd0-\ufdef\ufff0-\uffff"
    r"\U000110bd\U000110cd\U00013430-\U0001343f\U0001bca0-\U0001bca3\U00040000-\U0010ffff]"
)
_LATER_SYMBOLS = re.compile(r"[\u2000-\u206f\u20a0-\u20ff\u2190-\u2bff\U0001f000-\U0001ffff]")


def _category(c: str) -> str:
    """The first letter of its Unicode category, the same under every Python."""
    if (known := ucd_3_2_0.category(c)) != "Cn":
        return known[0]
    return "C" if _LATER_INVISIBLE.match(c) else "S" if _LATER_SYMBOLS.match(c) else "L"


def visible(text: str, kept: str = "") -> str:
    """With an escape for each character that cannot be seen, but for spaces and those `kept`."""
    shown = (c if c in f" {kept}" or _category(c) not in "CZ" else ascii(c)[1:-1] for c in text)
    return "".join(shown)


def identifier(name: str) -> str:
    """One part of a Lean name. Different texts give different names."""
    if _PLAIN.fullmatch(name) and name not in _KEYWORDS and name != "_":
        return name
    spelled = (c if _category(c) in "LN" or c in "_' -" else f"%{ord(c):x};" for c in name)
    return f"«{''.join(spelled) or '%'}»"


def comment_text(text: str) -> str:
    """Text that can neither open nor close a Lean comment."""
    return re.sub(r"(?<=/)(?=-)|(?<=-)(?=/)", " ", visible(text, kept="\n"))


def docstring(text: str) -> str:
    return f"/-- {comment_text(text)} -/"


def string(text: str) -> str:
    """A `Str` literal."""
    if all(c == "\n" or (c.isprintable() and c.isascii()) for c in text) and len(text) <= 100:
        escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
        return f'py"{escaped}"'
    pieces = [", ".join(f"nat_lit {ord(c)}" for c in text[i : i + 100]) for i in _steps(text)]
    return (
        "("
        + "".join(f"Py.append [{piece}] <| " for piece in pieces[:-1])
        + f"([{pieces[-1]}] : Str))"
    )


def _steps(text: str) -> range:
    return range(0, len(text), 100)


class Pool:
    """Hands out names, none of them twice."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self.taken = set(taken)

    def take(self, wanted: str, *alternatives: str) -> str:
        candidates = [identifier(name) for name in (wanted, *alternatives)]
        name = next((name for name in candidates if name not in self.taken), None)
        number = 1
        while name is None or name in self.taken:
            number += 1
            name = identifier(f"{wanted}_{number}")
        self.taken.add(name)
        return name
