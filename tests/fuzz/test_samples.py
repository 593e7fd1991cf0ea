"""Examples depend on the seed alone."""

from hypothesis.internal.conjecture.providers import HypothesisProvider


def test_the_private_method_that_is_patched_still_exists():
    """If Hypothesis renames it, the patch does nothing, and says nothing."""
    assert hasattr(HypothesisProvider, "_maybe_draw_constant")
