import Extract.Claims.Induction
import Extract.Lemmas

/-! What `simp` and `grind` need to know, beyond the library, to turn a step into a formula. -/

namespace Extract.Claim
open Replay

variable {W A α σ : Type}

/-- A statement says `Gives`, so that it can be read without the library. -/
@[simp, grind =] theorem gives_iff (r : Res α) (p : α → Prop) : Gives r p ↔ Py.Yields r p := .rfl

theorem loop_cases (p : σ → Prop) {xs : List α} {f : σ → α → σ} {first last : σ}
    (ran : xs.foldl f first = last) : p last ∨ ¬p first ∨ ∃ s x, x ∈ xs ∧ p s ∧ ¬p (f s x) :=
  Py.fold_cases p ran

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

end Extract.Claim
