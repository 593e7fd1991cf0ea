import Extract.Claims.Evaluation
import Extract.Search.Chance

/-! What an induction needs where `start` or `step` chooses. -/

namespace Extract.Claim
open Py
variable {α : Type}

/-- Whatever is chosen, the call gives what it would with some dice. -/
theorem rolled (call : Dice → Res (α × Dice)) (choices : List Int) :
    ∃ dice, chosen call choices = Py.bind (call dice) fun result => .ok result.1 :=
  chosen_cases (fun result => ∃ dice, result = Py.bind (call dice) _) (fun dice => ⟨dice, rfl⟩) _ _

/-- The kernel goes through every way to choose. -/
theorem gives_chosen [Same α] {call : Dice → Res (α × Dice)} {p : α → Prop} [DecidablePred p]
    (every : Search.always call (fun value => decide (p value)) = true) (choices : List Int) :
    Gives (chosen call choices) p :=
  (Search.of_always every choices).imp fun _ => .imp id of_decide_eq_true

end Extract.Claim
