import Extract.Claims.Dicts
import Extract.Claims.Lemmas

/-! The tactics of an induction. Each acts on all goals, never fails, and keeps a true goal true. -/

namespace Extract.Claim
open Lean.Parser.Tactic

/-- Unfolds the definitions, and simplifies. -/
macro "open_up " "[" names:simpLemma,* "]" : tactic =>
  `(tactic| all_goals try simp [$names,*] at *)

/-- Closes the goals that follow from logic and linear arithmetic. -/
macro "close_goals" : tactic => `(tactic| all_goals try grind -verbose (splits := 64))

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

/-- Takes each goal apart into cases, which are easier to read. -/
macro "split_goals" : tactic =>
  `(tactic| repeat' first | with_reducible intro _ | with_reducible apply And.intro | split)

/-- Where a `for` loop has a variable of this type, asks whether its rounds keep the property. -/
macro "through_loop " "(" type:term ")" " with " property:term : tactic =>
  `(tactic| all_goals try
    (generalize ran : @List.foldl $type _ _ _ _ = last at *
     -- If there is no such loop, nothing mentions `last`.
     fail_if_success (clear ran; clear last)
     rcases loop_cases $property ran with _ | _ | ⟨_, _, _, _, _⟩ <;> clear ran))

end Extract.Claim
