import Extract.Laws.Fixtures
import Extract.Laws.Exhaustion
import Extract.Laws.Bits

/-! What `extract contract` states its theorems with, and proves them by. -/

namespace Extract.Laws

/-- Lets `simp` go on into both arms of a condition that can fail. -/
theorem bind_ite {α β : Type} (c : Prop) [Decidable c] (yes no : Res α) (rest : α → Res β) :
    Py.bind (if c then yes else no) rest = if c then Py.bind yes rest else Py.bind no rest := by
  split <;> rfl

theorem ite_holds (c : Prop) [Decidable c] (yes no : Res Bool) :
    (if c then yes else no) = .ok true ↔ (c → yes = .ok true) ∧ (¬ c → no = .ok true) := by
  split <;> simp [*]

theorem same_bool (a b : Bool) : same a b = (a == b) := by cases a <;> cases b <;> rfl

end Extract.Laws
