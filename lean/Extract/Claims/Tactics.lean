import Extract.Claims.Lemmas

/-! The tactics of an induction. Each acts on all goals, never fails, and keeps a true goal true. -/

namespace Extract.Claim
open Lean.Parser.Tactic

/-- Unfolds the definitions, and simplifies. -/
macro "open_up " "[" names:simpLemma,* "]" : tactic =>
  `(tactic| all_goals try simp [$names,*] at *)

/-- Closes the goals that follow from logic and linear arithmetic. -/
macro "close_goals" : tactic => `(tactic| all_goals try grind (splits := 64))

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
