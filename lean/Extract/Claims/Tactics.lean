import Extract.Claims.Induction
import Extract.Lemmas.Results
import Extract.Py.Lists

/-!
Turning a step into a formula, and the tactics of an induction. Each of those acts on all goals,
never fails, and keeps a true goal true. A proof that needs no lemma on collections imports only this.
-/

namespace Extract.Claim
open Replay

variable {W A α σ : Type}

/-- A statement says `Gives`, so that it can be read without the library. -/
@[simp, grind =] theorem gives_iff (r : Res α) (p : α → Prop) : Gives r p ↔ Py.Yields r p := .rfl

theorem loop_cases (p : σ → Prop) {xs : List α} {f : σ → α → σ} {first last : σ}
    (ran : xs.foldl f first = last) : p last ∨ ¬p first ∨ ∃ s x, x ∈ xs ∧ p s ∧ ¬p (f s x) := by
  subst ran
  induction xs generalizing first with
  | nil => exact (Classical.em (p first)).imp id .inl
  | cons x xs ih =>
    rcases @ih (f first x) with kept | lost | ⟨s, y, later, broken⟩
    · exact .inl kept
    · exact .inr ((Classical.em (p first)).symm.imp id fun had => ⟨first, x, .head _, had, lost⟩)
    · exact .inr (.inr ⟨s, y, .tail _ later, broken⟩)

theorem numbered_item {xs : List α} {n : Int} {pair : Int × α} (inside : pair ∈ Py.enumerate xs n) :
    pair.2 ∈ xs := by
  induction xs generalizing n with
  | nil => cases inside
  | cons x xs ih => exact (List.mem_cons.mp inside).elim (· ▸ .head _) fun later => .tail _ (ih later)

namespace Bare
scoped grind_pattern numbered_item => pair ∈ Py.enumerate xs n
end Bare

variable {inside : W → Prop} {ended : Outcome → Prop}

@[simp, grind =] theorem lands_world (w : W) : Lands inside ended (.world w) ↔ inside w := .rfl

@[simp, grind =] theorem lands_ended (o : Outcome) : Lands inside ended (.ended o) ↔ ended o := .rfl

@[simp] theorem lands_ite (c : Prop) [Decidable c] (yes no : Next W) :
    Lands inside ended (if c then yes else no) ↔
      (c → Lands inside ended yes) ∧ (¬c → Lands inside ended no) := by
  split <;> simp [*]

@[simp] theorem only_eq (allowed : W → A → Res Bool) (step : W → A → Res (Next W)) (w : W) (a : A) :
    Search.only allowed step w a =
      Py.bind (allowed w a) fun may => if may then step w a else .ok (.ended .LOST) := by
  unfold Search.only
  split <;> simp [*]

@[simp] theorem noReason_eq (scope : Res (Option α)) :
    noReason scope = Py.bind scope fun reason => .ok reason.isNone := by
  rcases scope with (_ | _) | _ | _ <;> rfl

attribute [simp] negated both either Rule.Accepts
  needingBoth needingBefore needingAfter needingNeither

open Lean.Parser.Tactic

/-- Unfolds the definitions, and simplifies. -/
macro "open_up " "[" names:simpLemma,* "]" : tactic =>
  `(tactic| all_goals try simp [$names,*] at *)

/-- Closes the goals that follow from logic and linear arithmetic. -/
macro "close_goals" : tactic => `(tactic| all_goals try grind -verbose (splits := 64))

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
