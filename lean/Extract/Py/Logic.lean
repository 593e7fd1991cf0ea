prelude
import Extract.Py.Res

/-! Conditions, optional values, and the sequencing of what can fail. -/

namespace Extract.Py
variable {α β : Type}

-- Under `#eval` these may compute both branches, so a primitive that recurses in both uses `bif`.
@[macro_inline] def ite (c : Bool) (yes no : α) : α := Bool.rec no yes c
@[macro_inline] def and (a b : Bool) : Bool := Bool.rec false b a
@[macro_inline] def or (a b : Bool) : Bool := Bool.rec b true a
def not (a : Bool) : Bool := Bool.rec true false a

@[simp] theorem ite_eq (c : Bool) (a b : α) : ite c a b = if c = true then a else b := by
  cases c <;> rfl
@[simp] theorem and_eq (a b : Bool) : and a b = (a && b) := by cases a <;> rfl
@[simp] theorem or_eq (a b : Bool) : or a b = (a || b) := by cases a <;> rfl
@[simp] theorem not_eq (a : Bool) : not a = !a := by cases a <;> rfl

@[always_inline, inline] def Compiled.res.{u} {α : Type} {motive : Res α → Sort u}
    (ok : ∀ a, motive (.ok a)) (raised : motive .raised) (unknown : motive .unknown)
    (r : Res α) : motive r :=
  match r with
  | .ok a => ok a
  | .raised => raised
  | .unknown => unknown

@[csimp] theorem Compiled.res_eq : @Res.rec = @Compiled.res := by
  funext _ _ _ _ _ r; cases r <;> rfl

def bind (r : Res α) (rest : α → Res β) : Res β := Res.rec rest .raised .unknown r

@[simp] theorem bind_ok (a : α) (f : α → Res β) : bind (.ok a) f = f a := rfl
@[simp] theorem bind_raised (f : α → Res β) : bind .raised f = .raised := rfl
@[simp] theorem bind_unknown (f : α → Res β) : bind .unknown f = .unknown := rfl

theorem bind_eq_ok {r : Res α} {f : α → Res β} {b : β} :
    bind r f = .ok b ↔ ∃ a, r = .ok a ∧ f a = .ok b := by
  cases r <;> simp

/-- For work that Python does lazily, and so may never come to the exception. -/
def orUnknown (r : Res α) : Res α := Res.rec .ok .unknown .unknown r

/-- Inside `try`: an exception becomes `none`. What is unknown is never caught. -/
def caught (r : Res α) : Res (Option α) := Res.rec (fun a => .ok (some a)) (.ok none) .unknown r

def isSome (o : Option α) : Bool := Option.rec false (fun _ => true) o
def getD (o : Option α) (default : α) : α := Option.rec default (fun a => a) o

/-- Python raises when `None`, a missing key or an unbound variable is used as a value. -/
def unwrap (o : Option α) : Res α := Option.rec .raised .ok o

@[simp] theorem isSome_eq (o : Option α) : isSome o = o.isSome := by cases o <;> rfl
@[simp] theorem getD_eq (o : Option α) (a : α) : getD o a = o.getD a := by cases o <;> rfl
@[simp] theorem unwrap_some (a : α) : unwrap (some a) = .ok a := rfl
@[simp] theorem unwrap_none : unwrap (none : Option α) = .raised := rfl

/-- Code that no run reaches, such as the body of a loop over `[]`. -/
def unreachable (impossible : Empty) : α := nomatch impossible

end Extract.Py
