import Extract.Claims.Tactics
import Extract.Lemmas.Indices

/-! The last tactic of an induction that has the lemma library. -/

namespace Extract.Claim

/-- Proves a goal part by part, and at last with lemmas that may lead astray. It fails if it cannot. -/
syntax "finish_goal" : tactic
macro_rules
  | `(tactic| finish_goal) => `(tactic|
    (repeat' first | with_reducible intro _ | with_reducible apply And.intro) <;> fold_ranges <;> first
      | grind -verbose +splitImp (splits := 64)
      | ((split <;> try simp) <;> finish_goal)
      | (open Py.BySign in grind -verbose +splitImp (splits := 64))
      | (simp only [List.eq_nil_iff_forall_not_mem] at *; grind -verbose +splitImp (splits := 64))
      | (open Py.ByIndex Py.BySign in grind -verbose (splits := 64)))

end Extract.Claim
