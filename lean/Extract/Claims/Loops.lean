import Extract.Claims.Finish
import Extract.Laws.Induction

/-! A step is followed through its loops and recursions as a law is. This joins the two. -/

namespace Extract.Claim
open Py Laws
variable {W A α : Type} {step : W → A → Res (Next W)} {w : W} {a : A}

theorem only_ite (allowed : W → A → Res Bool) : Search.only allowed step w a =
    Py.bind (allowed w a) fun may => Py.ite may (step w a) (.ok (.ended .LOST)) := by
  simp

theorem gives_of_ends {r : Res α} {p : α → Prop} (ends : Ends true r fun x => Asked 0 (p x)) :
    Gives r p := ends_total.mp ends

theorem answers_of_ends {r : Res α} {p : α → Prop} (ends : Ends false r fun x => Asked 0 (p x)) :
    Gives r p ∨ r = .unknown := ends.imp id (·.2)

@[simp] theorem yields_answering (p : Next W → Prop) :
    Yields (answering step w a) p ↔ Yields (step w a) p ∨ p (.ended .LOST) ∧ step w a = .unknown := by
  unfold answering
  cases step w a <;> simp

theorem gives_answering {p : Next W → Prop} (ends : Ends false (step w a) fun x => Asked 0 (p x))
    (lost : p (.ended .LOST) := by simp) : Gives (answering step w a) p :=
  (yields_answering p).mpr (ends.imp id fun dry => ⟨lost, dry.2⟩)

/-- What a law's tactic leaves is given to that of claims, which knows more of records. -/
macro "settle_claim" : tactic =>
  `(tactic| all_goals first
    | ((with_reducible apply Asked.again); with_reducible assumption)
    | ((with_reducible apply Asked.intro); settle)
    | ((with_reducible refine Asked.intro (part := 0) ?_); (try simp) <;> finish_goal)
    | try with_reducible apply Asked.open)

end Extract.Claim
