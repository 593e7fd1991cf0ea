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

macro "fit_types" : tactic => `(tactic|
  simp (disch := first | at_hand | simp [*]) only [in_any, extents_vector, extents_matrix, extents_of, serves_int,
    serves_array, promote_int, promote_number, promote_real, promote_flag, promote_long, lift_spec, begins_inside,
    spans_inside, spans_rest, and_true, true_and])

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
  try simp (disch := first | at_hand | (simp [*]; first | done | omega)) only [fromStart_eq, begins_inside, spans_inside,
    spans_rest] $[$place]?)

/-- Replaces operations by the cells of their results. With a discharger `simp` forgets under each
binder what it has done, so it must not go through its own results. -/
macro "by_cells" place:(location)? : tactic => `(tactic| (
  simp +singlePass +contextual (disch := fit) only [Py.got_ok,
    zeros_spec_eq, full_spec_eq, stored_spec, weak_spec, arithmetic_spec, cellAt_spec, cell_spec, setCellAt_spec_eq,
      setCell_spec_eq,
    compare_spec_eq, binary_spec_eq, inPlace_spec_eq, unary_spec_eq, choose_spec_eq, fillBy_spec_eq, cast_spec_eq,
    isin_spec_eq, count_flags, count_cells, sum_small, size_spec, row_spec_eq, row_part_spec_eq, column_spec_eq,
    band_spec_eq, part_spec_eq, whole_spec_eq, box_spec_eq, fillBox_spec_eq, storeBox_spec_eq, transposed_spec_eq,
    flipped_spec_eq, turned_spec_eq, reversed_spec_eq, mirrored_spec_eq, backwards_spec_eq, length_items,
    literal_spec_eq, ofList_spec_eq, ofScalars_spec_eq, arange_spec_eq, flatten_spec_eq, reshape_spec_eq, roll_spec_eq,
    repeat_spec_eq, delete_spec_eq, above_spec_eq, beside_spec_eq, append_spec_eq, vstack_eq, columnStack_eq,
      dtypeOf_spec, pad_spec_eq,
    argwhere_spec_eq, nonzero_spec_eq, gatherBy_spec_eq, transfer_spec_eq, scatter_spec_eq, along_spec_eq] $[$place]?
  all_goals try simp $[$place:location]?))

macro "fold_cells" : tactic => `(tactic| (
  all_goals try simp only [Py.forall_inside, Py.exists_inside, Py.index_inside] at *
  all_goals try simp only [in_turn]))

macro_rules
  | `(tactic| fold_ranges) => `(tactic| (
    (repeat with_reducible intro _) <;> name_sides at * <;> (try by_cells at *) <;> fold_cells))

end Extract.Np
