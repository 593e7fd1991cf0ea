import Extract.Laws.Induction
import Extract.Lemmas.Arrays

/-! Laws about arrays. A cell of a result is several lemmas away from the cells that it comes of. -/

namespace Extract.Laws

theorem met {p q : Prop} (h : p → q) (premise : p) : q := h premise

macro_rules
  | `(tactic| piece $h) => `(tactic| first
    | ((with_reducible replace $h := met $h (by at_hand)); apart $h)
    | (name_sides at $h:ident <;> try (by_cells at $h:ident <;> apart $h)))

theorem named {d s cells real} {a : NDArray} (h : Np.made d s cells real = a) : a = Np.made d s cells real := h.symm

-- The result of an operation keeps its name, so that the next one is not about all those before.
macro_rules
  | `(tactic| apart $h) => `(tactic| (
    (with_reducible change Py.Fine _ ∧ _ at $h:ident)
    name_sides at $h:ident
    all_goals by_cells at $h:ident
    all_goals first | ((with_reducible replace $h := named $h); place_cells at $h:ident) | apart $h))

macro "prepare" : tactic => `(tactic| (
  repeat with_reducible clear ‹Asked _ _›
  (try simp only [List.mem_append, List.mem_cons, true_or, or_true] at *)
  all_goals (try simp) <;> (repeat (with_reducible intro h) <;> digest h) <;> name_sides <;> (try by_cells) <;> fold_cells))

macro_rules
  | `(tactic| settle) => `(tactic| (
    prepare
    all_goals first
    | with_reducible assumption
    | omega
    | grind -verbose -funext (splits := 100) (ematch := 20) (gen := 16) (instances := 1000)
    | open Py.BySign in grind -verbose -funext (splits := 100) (ematch := 20) (gen := 16) (instances := 1000)))

end Extract.Laws
