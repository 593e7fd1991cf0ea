"""The corpus functions for which Lean may answer "unknown", by file. It is never a wrong value.

Each must still be confirmed on some input. None of the corpus runs out of fuel.
"""

MAY_BE_UNKNOWN = {
    # NumPy's versions differ, or it gives NaN, or it reads what it is writing.
    "arrays": {
        *("counting", "index_arrays", "overlapping_write", "truth_of_many", "squared_flags"),
        *("mask_from_own_view", "column_from_own_row", "stride_from_own_line", "own_view_as_mask"),
    },
    # In a container CPython compares by identity first, and NaN leaves a sort's order to chance.
    "floats": {"sorted_floats", "float_in_list", "float_pairs_equal"},
    # An item of an iterator fails, and the reader might have stopped before it.
    "iteration": {
        "loop_over_generator_is_lazy",
        "map_is_lazy",
        "membership_stops_before_failure",
        "zip_is_lazy",
        "zip_strictly_but_leave_early",
    },
    "traps": {
        # NaN in a container again.
        "equal_zeros_keep_their_order",
        "optional_floats_equal",
        # Whether `None` raises depends on which items the sort compares.
        "optionals_sorted",
        # `map` takes StopIteration for its end, and any other failure for a failure.
        "stop_iteration_ends_a_map",
    },
    # One item of a set decides and another fails, so the set's order picks the outcome.
    "sets": {"failure_or_early_exit"},
    # Beyond ASCII, cases and digits depend on the version of Unicode.
    "text": {"cases", "kinds", "parse_integer"},
    "parsing": {"version"},
    "formats": {"more_kinds"},
    "patterns": {"by_class"},
    # The last bit is up to the platform's library.
    "powers": {
        *("float_power", "whole_power_of_a_float", "negative_power", "power_of_mixed_kind"),
        *("logarithms", "growth", "angles", "from_sides", "from_ratios", "exact_sum"),
    },
    # Python raises `UnboundLocalError` on some paths only.
    "timing": {"walrus_from_an_earlier_round"},
}
