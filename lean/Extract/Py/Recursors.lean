prelude
import Init.Data.Float
import Init.Data.List
import Init.Data.Option.Lemmas
import Init.Data.Rat.Basic
import Init.Data.String.Basic
import Init.Grind
import Init.Omega

/-!
The kernel reduces a bare recursor several times faster than a `match`, so the primitives are
written with recursors. These lemmas let `#eval` run the same definitions.

A file that begins with `prelude` gets only these parts of Lean's library, which start in two thirds
of the time and memory. Any other file gets all of it, and so do those that import that file.
-/

namespace Extract.Py.Compiled

@[always_inline, inline] def bool.{u} {motive : Bool → Sort u} (no : motive false) (yes : motive true)
    (b : Bool) : motive b :=
  match b with
  | false => no
  | true => yes

@[csimp] theorem bool_eq : @Bool.rec = @bool := by
  funext _ _ _ b; cases b <;> rfl

@[always_inline, inline] def int.{u} {motive : Int → Sort u} (ofNat : ∀ n, motive (.ofNat n))
    (negSucc : ∀ n, motive (.negSucc n)) (i : Int) : motive i :=
  match i with
  | .ofNat n => ofNat n
  | .negSucc n => negSucc n

@[csimp] theorem int_eq : @Int.rec = @int := by
  funext _ _ _ i; cases i <;> rfl

@[always_inline, inline] def option.{u_1, u} {α : Type u} {motive : Option α → Sort u_1}
    (none : motive .none) (some : ∀ a, motive (.some a)) (o : Option α) : motive o :=
  match o with
  | .none => none
  | .some a => some a

@[csimp] theorem option_eq : @Option.rec = @option := by
  funext _ _ _ _ o; cases o <;> rfl

@[always_inline, inline] def ordering.{u} {motive : Ordering → Sort u} (lt : motive .lt) (eq : motive .eq)
    (gt : motive .gt) (o : Ordering) : motive o :=
  match o with
  | .lt => lt
  | .eq => eq
  | .gt => gt

@[csimp] theorem ordering_eq : @Ordering.rec = @ordering := by
  funext _ _ _ _ o; cases o <;> rfl

def list.{u_1, u} {α : Type u} {motive : List α → Sort u_1} (nil : motive [])
    (cons : ∀ x xs, motive xs → motive (x :: xs)) : ∀ xs, motive xs
  | [] => nil
  | x :: xs => cons x xs (list nil cons xs)

@[csimp] theorem list_eq.{u_1, u} : @List.rec.{u_1, u} = @list.{u_1, u} := by
  funext _ _ _ _ xs; induction xs <;> simp [list, *]

def nat.{u} {motive : Nat → Sort u} (zero : motive .zero)
    (succ : ∀ n, motive n → motive n.succ) : ∀ n, motive n
  | 0 => zero
  | n + 1 => succ n (nat zero succ n)

@[csimp] theorem nat_eq : @Nat.rec = @nat := by
  funext _ _ succ n
  induction n with
  | zero => rfl
  | succ n ih => exact congrArg (succ n) ih

end Extract.Py.Compiled
