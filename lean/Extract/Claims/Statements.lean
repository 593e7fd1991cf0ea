import Extract.Search.Statements

/-!
The words in which claims are stated. To know what a claim's theorem says, read this file and the two
that it imports; the others in this folder only prove things.
-/

namespace Extract.Claim
open Replay

variable {W A R τ α : Type}

/-- The computation does not fail, and its value has the property. -/
def Gives (result : Res α) (property : α → Prop) : Prop :=
  ∃ value, result = .ok value ∧ property value

/-! ## Conditions. As in Python, the right side is evaluated only if it is needed. -/

def negated (a : Res Bool) : Res Bool := Py.bind a fun a => .ok (!a)
def both (a b : Res Bool) : Res Bool := Py.bind a fun a => if a then b else .ok false
def either (a b : Res Bool) : Res Bool := Py.bind a fun a => if a then .ok true else b

/-! ## What some run does. A condition gets the number of actions so far, and the world. -/

variable (start : Res W) (step : W → A → Res (Next W))

def Winnable : Prop :=
  Gives start fun first => ∃ as, everWon step first as = true

def Reachable (condition : Nat → W → Res Bool) : Prop :=
  Gives start fun first => ∃ as w,
    play step first as = .ok (.world w) ∧ condition as.length w = .ok true

/-! ## What all runs do. Each of these also says that no step of any run fails. -/

def Unwinnable : Prop :=
  Gives start fun first => ∀ as, everWon step first as = false ∧ everFails step first as = false

/-- This one is about the runs of fewer than `count` actions. -/
def NeedsAtLeast (count : Nat) : Prop :=
  Gives start fun first => ∀ as, as.length < count →
    everWon step first as = false ∧ everFails step first as = false

def Always (condition : Nat → W → Res Bool) : Prop :=
  Gives start fun first => ∀ as, everFails step first as = false ∧
    ∀ w, play step first as = .ok (.world w) → condition as.length w = .ok true

def Never (condition : Nat → W → Res Bool) : Prop :=
  Gives start fun first => ∀ as, everFails step first as = false ∧
    ∀ w, play step first as = .ok (.world w) → condition as.length w = .ok false

/-- The rule accepts every step that does not end the level. `transition` gives its arguments. -/
def Obeys (rule : Rule τ) (transition : Nat → W → A → W → Res τ) : Prop :=
  Gives start fun first => ∀ as, everFails step first as = false ∧
    ∀ w a next, play step first as = .ok (.world w) → step w a = .ok (.world next) →
      Gives (transition as.length w a next) rule.Accepts

/-! ## What all runs do over time. These also say that no step and no condition fails. -/

/-- Each world that a run comes to has the property. -/
def Everywhere (property : W → Prop) : Prop :=
  Gives start fun first => ∀ as, everFails step first as = false ∧
    ∀ w, play step first as = .ok (.world w) → property w

def StaysWinnable : Prop :=
  Everywhere start step fun w => Winnable (.ok w) step

def StaysReachable (goal : W → Res Bool) : Prop :=
  Everywhere start step fun w => Gives (goal w) fun _ => Reachable (.ok w) step fun _ => goal

/-- Whatever is done, the goal is met within `count` actions, unless the level ends first. -/
def Within (goal : W → Res Bool) : Nat → W → Prop
  | 0, w => goal w = .ok true
  | count + 1, w => goal w = .ok true ∨
    goal w = .ok false ∧ ∀ a next, step w a = .ok (.world next) → Within goal count next

def LeadsTo (premise goal : W → Res Bool) (count : Nat) : Prop :=
  Everywhere start step fun w => Gives (goal w) fun _ =>
    Gives (premise w) fun met => met = true → Within step goal count w

/-! ## Where termination is not proved -/

/-- A run ends at a step that has no answer, as when a loop or a recursion has used up its fuel. -/
def answering (w : W) (a : A) : Res (Next W) :=
  match step w a with
  | .unknown => .ok (.ended .LOST)
  | answer => answer

end Extract.Claim
