import Extract.Claims.Lemmas

/-! The tactics of an induction. Each acts on all goals, never fails, and keeps a true goal true. -/

namespace Extract.Py

theorem lookup_le_sum {κ : Type} [Same κ] (d : List (κ × Int)) (key : κ) :
    (lookup d key).getD 0 ≤ (d.map Prod.snd).sum ∧ 0 ≤ (d.map Prod.snd).sum ∨
      ∃ other value, (other, value) ∈ d ∧ value < 0 := by
  induction d with
  | nil => exact .inl ⟨Int.le_refl _, Int.le_refl _⟩
  | cons entry d ih =>
    rw [show lookup (entry :: d) key = Bool.rec (lookup d key) (some entry.2) (same key entry.1) from rfl]
    rcases ih with ih | ⟨other, value, inside, negative⟩
    · by_cases negative : entry.2 < 0
      · exact .inr ⟨entry.1, _, .head _, negative⟩
      · left; cases same key entry.1 <;> simp <;> omega
    · exact .inr ⟨other, value, .tail _ inside, negative⟩

namespace BySign
scoped grind_pattern lookup_le_sum => lookup d key, (d.map Prod.snd).sum
end BySign

end Extract.Py

namespace Extract.Claim
open Lean.Parser.Tactic

/-- Unfolds the definitions, and simplifies. -/
macro "open_up " "[" names:simpLemma,* "]" : tactic =>
  `(tactic| all_goals try simp [$names,*] at *)

/-- Closes the goals that follow from logic and linear arithmetic. -/
macro "close_goals" : tactic => `(tactic| all_goals try grind (splits := 64))

/-- The same, for each part of a goal by itself, and then with lemmas that may lead astray. -/
macro "close_parts" : tactic => `(tactic| all_goals try
  ((repeat' first | with_reducible intro _ | with_reducible apply And.intro) <;> first
    | grind (splits := 64) | (open Py.BySign in grind (splits := 64))
    | (open Py.ByIndex Py.BySign in grind (splits := 64))))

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
