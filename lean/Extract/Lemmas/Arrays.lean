import Extract.Lemmas.Arrays.Broadcasts
import Extract.Lemmas.Arrays.Searches

/-!
What `simp` and `grind` know about NumPy's arrays. `Arrays/Sound.lean` explains the words.

`simp` replaces each operation whose operands it finds fit by the cells of its result. `grind` has
the same facts for the others, but derives them again in each case that it splits.
-/

namespace Extract.Np

-- To see whether a term is a literal, `grind` would otherwise run these.
set_option allowUnsafeReducibility true in
attribute [irreducible] promote wrap Op.apply Py.got entry rows columns total begins spans lift first size countNonzero
  made patched side spotRow spotColumn changed fromStart

/-- `Fine r ∧ p`. At a conjunction `grind` would split the goal, and derive all about `r` in each case. -/
def Then {α : Type} (r : Res α) (p : Prop) : Prop := Py.Fine r ∧ p

variable {α : Type} {r : Res α} {p : Prop}

theorem in_turn : Py.Fine r ∧ p ↔ Then r p := .rfl
theorem then_rest (fine : Py.Fine r) (unmet : ¬Then r p) : ¬p := fun holds => unmet ⟨fine, holds⟩
theorem then_both (both : Then r p) : Py.Fine r ∧ p := both

grind_pattern then_rest => Then r p where
  guard Py.Fine r
grind_pattern then_both => Then r p where
  guard Then r p

macro "at_hand" : tactic => `(tactic| first | with_reducible assumption | omega)

macro "in_sight" : tactic => `(tactic| first | at_hand | (simp [*]; first | done | omega))

macro "fit_types" : tactic => `(tactic|
  simp (disch := in_sight) only [in_any, extents_vector, extents_matrix, extents_cube, extents_of,
    serves_int, serves_array, promote_int, promote_number, promote_real, promote_flag, promote_long, lift_spec,
    begins_inside, spans_inside, spans_rest, and_true, true_and])

/-- Shows from the hypotheses that an operation's operands are fit. -/
macro "fit" : tactic => `(tactic| first
  | with_reducible assumption
  | (simp only [↓made_spec, lift_int]; done)
  | ((with_reducible show Literal ..); decide +kernel)
  | ((try simp [*])
     first | done | omega | (fit_types; first | done | omega)))

open Lean.Parser.Tactic

macro "name_sides" place:(location)? : tactic =>
  `(tactic| try simp (disch := first | with_reducible assumption | simp [*]) only [matrix_sides, vector_sides] $[$place]?)

macro "place_cells" place:(location)? : tactic => `(tactic|
  try simp (disch := in_sight) only [fromStart_eq, begins_inside, spans_inside, spans_rest] $[$place]?)

attribute [bitvec_to_nat] Py.got_ok stored_spec weak_spec arithmetic_spec cellAt_spec cell_spec count_flags count_cells
  sum_small size_spec length_items vstack_eq columnStack_eq dtypeOf_spec setCell_row

/-- Replaces operations by the cells of their results. With a discharger `simp` forgets under each
binder what it has done, so it must not go through its own results. -/
macro "by_cells" place:(location)? : tactic => `(tactic| (
  simp +singlePass +contextual (disch := fit) only [bitvec_to_nat] $[$place]?
  all_goals try simp $[$place:location]?))

macro "fold_cells" : tactic => `(tactic| (
  all_goals try simp only [Py.forall_inside, Py.exists_inside, Py.index_inside] at *
  all_goals try simp only [in_turn]))

macro_rules
  | `(tactic| fold_ranges) => `(tactic| (
    (repeat with_reducible intro _) <;> name_sides at * <;> (try by_cells at *) <;> fold_cells))

end Extract.Np
