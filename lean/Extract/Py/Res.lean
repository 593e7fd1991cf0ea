prelude
import Extract.Py.Recursors

/-! Results of computations that can fail, and how a step can end. -/

namespace Extract

/-- What a Python expression gives: a value, an exception, or no answer within the fuel. -/
inductive Res (α : Type) where
  | ok (value : α)
  | raised
  | unknown
  deriving Repr

/-- How a step ends a level. -/
inductive Outcome where
  | WON
  | LOST
  deriving Repr

/-- Python's `World | Outcome`. -/
inductive Next (σ : Type) where
  | world (w : σ)
  | ended (outcome : Outcome)
  deriving Repr

end Extract
