prelude
import Init.Data.Int.OfNat
import Extract.Py.Lists

/-!
A loop that writes to containers has a fast copy, which holds them in other forms. The compiler proves
each fast copy equal to its loop, with one of these rules for each statement.

A form has a total function `items` to the list that it stands for. An operation that reads has a lemma
`_eq`, and one that writes a lemma `_is`. No definition holds a proof, so running a fast copy needs no axiom.
-/

namespace Extract.Py.Fast
variable {α β γ σ τ ρ π : Type}

/-- `let`, in a form that a rule can match. The kernel compares two of these part by part. -/
def named (value : α) (rest : α → β) : β := rest value

/-- The same, which the kernel unfolds before anything else. -/
abbrev unnamed (value : α) (rest : α → β) : β := rest value

theorem named_eq : @named = @unnamed := rfl

def onOk (f : σ → τ) (r : Res σ) : Res τ := Res.rec (fun a => .ok (f a)) .raised .unknown r

abbrev onFlow (f : σ → τ) (g : ρ → π) (flow : Flow σ ρ) : Flow τ π :=
  flow.casesOn (fun s => .next (f s)) (fun s => .stop (f s)) fun r => .done (g r)

abbrev onExit (f : σ → τ) (g : ρ → π) (exit : Exit σ ρ) : Exit τ π :=
  exit.casesOn (fun s => .after (f s)) fun r => .returned (g r)

/-- `fast` stands for `plain`. -/
structure Is (plainly : σ → τ) (fast : σ) (plain : τ) : Prop where
  eq : plainly fast = plain

namespace Is
variable {A : σ → τ}

theorem value {fast} : Is A fast (A fast) := ⟨rfl⟩
theorem ok {fast plain} (h : Is A fast plain) : Is (onOk A) (.ok fast) (.ok plain) := ⟨congrArg Res.ok h.eq⟩
theorem raised : Is (onOk A) .raised .raised := ⟨rfl⟩
theorem unknown : Is (onOk A) .unknown .unknown := ⟨rfl⟩
theorem never {e} : Is A (unreachable e) (unreachable e) := e.elim
theorem result {r : Res α} : Is (onOk fun a => a) r r := ⟨by cases r <;> rfl⟩

theorem ite {c a a' b b'} (yes : Is A a a') (no : Is A b b') : Is A (ite c a b) (ite c a' b') := by
  cases c <;> assumption

theorem named (B : α → β) {v v' f g} (h : Is B v v') (rest : ∀ x, Is A (f x) (g (B x))) :
    Is A (named v f) (named v' g) := h.eq ▸ rest v

/-- For a place that several branches go on to. -/
theorem joined {k : α} {k' : β} {f g} (R : α → β → Prop) (h : R k k') (rest : ∀ k k', R k k' → Is A (f k) (g k')) :
    Is A (Fast.named k f) (Fast.named k' g) := rest k k' h

theorem bind (B : α → β) {v v' f g} (h : Is (onOk B) v v') (rest : ∀ x, Is (onOk A) (f x) (g (B x))) :
    Is (onOk A) (bind v f) (bind v' g) := by
  obtain ⟨rfl⟩ := h
  cases v with
  | ok x => exact rest x
  | _ => exact ⟨rfl⟩

theorem given {v : Res α} {f g} (rest : ∀ x, v = .ok x → Is (onOk A) (f x) (g x)) :
    Is (onOk A) (Py.bind v f) (Py.bind v g) := by
  cases v with
  | ok x => exact rest x rfl
  | _ => exact ⟨rfl⟩

theorem state {e : Exit σ Empty} : Is A e.state (onExit A (fun a => a) e).state := by
  cases e with
  | after => exact ⟨rfl⟩
  | returned never => exact never.elim

/-- A fast copy ends by turning its result into the loop's. -/
theorem ended (A : σ → τ) {v v'} (h : Is A v v') : Fast.named v A = v' := h.eq

theorem endedM (A : σ → τ) {v v'} (h : Is (onOk A) v v') : Py.bind v (fun x => .ok (A x)) = v' := h.eq

theorem via {a c : α} (b : α) (first : a = b) (second : b = c) : a = c := first.trans second

variable {xs : List α} {s : σ} {s' : τ}

theorem fold {f g} (first : Is A s s') (round : ∀ s x, Is A (f s x) (g (A s) x)) :
    Is A (fold xs s f) (fold xs s' g) := by
  induction xs generalizing s s' with
  | nil => exact first
  | cons x xs ih => exact ih (first.eq ▸ round s x)

theorem foldM {f g} (first : Is A s s') (round : ∀ s x, Is (onOk A) (f s x) (g (A s) x)) :
    Is (onOk A) (foldM xs s f) (foldM xs s' g) := by
  induction xs generalizing s s' with
  | nil => exact first.ok
  | cons x xs ih => exact bind A (first.eq ▸ round s x) fun _ => ih value

variable {B : ρ → π}

theorem loop {f g} (first : Is A s s') (round : ∀ s x, Is (onFlow A B) (f s x) (g (A s) x)) :
    Is (onExit A B) (loop xs s f) (loop xs s' g) := by
  obtain ⟨rfl⟩ := first
  induction xs generalizing s with
  | nil => exact ⟨rfl⟩
  | cons x xs ih =>
    show Is _ (Flow.casesOn (f s x) (Py.loop xs · f) .after .returned : Exit σ ρ)
      (Flow.casesOn (g (A s) x) (Py.loop xs · g) .after .returned : Exit τ π)
    rw [← (round s x).eq]
    cases f s x with
    | next => exact ih
    | _ => exact ⟨rfl⟩

theorem loopM {f g} (first : Is A s s') (round : ∀ s x, Is (onOk (onFlow A B)) (f s x) (g (A s) x)) :
    Is (onOk (onExit A B)) (loopM xs s f) (loopM xs s' g) := by
  obtain ⟨rfl⟩ := first
  induction xs generalizing s with
  | nil => exact ⟨rfl⟩
  | cons x xs ih =>
    refine bind _ (round s x) fun flow => ?_
    cases flow with
    | next => exact ih
    | _ => exact ⟨rfl⟩

theorem whileM {f g} (first : Is A s s') (round : ∀ s, Is (onOk (onFlow A B)) (f s) (g (A s))) :
    Is (onOk (onExit A B)) (whileM s f) (whileM s' g) := by
  obtain ⟨rfl⟩ := first
  suffices ∀ fuel s, Is (onOk (onExit A B)) (rounds f fuel s) (rounds g fuel (A s)) from this _ s
  intro fuel
  induction fuel with
  | zero => exact fun _ => ⟨rfl⟩
  | succ fuel ih =>
    intro s
    rw [rounds, rounds, ← (round s).eq]
    rcases f s with (_ | _ | _) | _ | _
    · exact ih _
    all_goals exact ⟨rfl⟩

end Is

/-! What the plain operations give, for the lemmas of the forms. -/

theorem item_eq (xs : List α) (n : Nat) : item xs n = unwrap xs[n]? :=
  congrFun (congrFun (congrFun Compiled.item_eq α) xs) n

theorem take_eq (xs : List α) (n : Nat) : take xs n = xs.take n := by
  induction n generalizing xs with
  | zero => rfl
  | succ n ih =>
    cases xs with
    | nil => rfl
    | cons x xs => exact congrArg (x :: ·) (ih xs)

/-- One more than the position of `xs[i]` among `size` items, or zero if there is none. -/
def place (size : Nat) (i : Int) : Nat :=
  Int.rec (fun n => Bool.rec (nat_lit 0) n.succ (n.succ.ble size)) size.sub i

theorem position_eq (xs : List α) (i : Int) :
    position xs i = Nat.rec .raised (fun n _ => .ok n) (place xs.length i) := by
  have cases (n : Nat) : (Nat.rec .raised (fun n _ => .ok n) n : Res Nat) = if n = 0 then .raised else .ok (n - 1) := by
    cases n <;> rfl
  rw [cases]
  cases i with
  | ofNat n =>
    rw [show place xs.length (.ofNat n) = Py.ite (n.succ.ble xs.length) n.succ 0 from rfl]
    simp [position]; grind
  | negSucc n =>
    rw [show place xs.length (.negSucc n) = xs.length - n from rfl]
    simp [position, Int.negSucc_eq]; grind

/-- Either there is no such item, or both reading and writing go to one position. -/
theorem place_cases (xs : List α) (i : Int) :
    (place xs.length i = 0 ∧ get xs i = .raised ∧ ∀ x, put xs i x = xs) ∨
      ∃ n, ∃ h : n < xs.length, place xs.length i = n + 1 ∧ get xs i = .ok xs[n] ∧ ∀ x, put xs i x = xs.set n x := by
  cases i with
  | ofNat n =>
    rw [show place xs.length (.ofNat n) = Py.ite (n.succ.ble xs.length) n.succ 0 from rfl]
    simp only [get, put, item_eq, replaced_eq]
    by_cases h : n < xs.length
    · exact .inr ⟨n, h, by simp [h, Nat.succ_le_iff]⟩
    · exact .inl (by simp [h, Nat.succ_le_iff, List.set_eq_of_length_le (Nat.le_of_not_lt h)])
  | negSucc n =>
    simp only [get, put, item_eq, replaced_eq, position_eq, reverse_eq]
    rw [show place xs.length (.negSucc n) = xs.length - n from rfl]
    by_cases h : n < xs.length
    · have at_ : xs.length - n = xs.length - 1 - n + 1 := by omega
      exact .inr ⟨xs.length - 1 - n, by omega, at_, by simp [h], fun _ => by rw [at_]⟩
    · have at_ : xs.length - n = 0 := by omega
      exact .inl ⟨at_, by simp [h], fun _ => by rw [at_]; rfl⟩

end Extract.Py.Fast
