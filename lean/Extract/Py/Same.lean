prelude
import Extract.Py.Logic

/-! Equality and order that the kernel computes quickly. -/

namespace Extract
variable {α β : Type}

/-- Structural equality. It is Python's `==` on all types but floats and dicts. -/
class Same (α : Type) where
  same : α → α → Bool
  same_iff : ∀ {a b : α}, same a b = true ↔ a = b

export Same (same same_iff)
attribute [simp] Same.same_iff

@[simp] theorem same_self [Same α] (a : α) : same a a = true := same_iff.mpr rfl

@[simp] theorem same_eq_false [Same α] {a b : α} : same a b = false ↔ a ≠ b := by
  rw [← Bool.not_eq_true, same_iff]

/-- Equality of a type whose values are told apart by a number. -/
@[reducible] def Same.byIndex (index : α → Nat) (injective : ∀ a b, index a = index b → a = b) :
    Same α where
  same a b := Nat.beq (index a) (index b)
  same_iff := ⟨fun h => injective _ _ (Nat.eq_of_beq_eq_true h), fun h => h ▸ Nat.beq_refl _⟩

/-- Equality of a type whose values are all in a list, each at its index. -/
@[reducible] def Same.byList (index : α → Nat) (all : List α)
    (listed : ∀ a, all[index a]? = some a) : Same α :=
  .byIndex index fun a b h => Option.some.inj ((listed a).symm.trans (h ▸ listed b))

instance : Same Nat := ⟨Nat.beq, Nat.eq_of_beq_eq_true, fun h => h ▸ Nat.beq_refl _⟩
instance : Same Unit := ⟨fun _ _ => true, fun _ => rfl, fun _ => rfl⟩
instance : Same Empty := ⟨fun _ _ => true, fun {a} => nomatch a⟩
instance : Same Float := ⟨fun a b => decide (a = b), decide_eq_true_iff⟩
instance : Same Rat := ⟨fun a b => decide (a = b), decide_eq_true_iff⟩

instance : Same Bool where
  same a b := Bool.rec (Py.not b) b a
  same_iff {a b} := by cases a <;> cases b <;> decide

instance : Same Int where
  same a b :=
    Int.rec (fun m => Int.rec (Nat.beq m) (fun _ => false) b)
      (fun m => Int.rec (fun _ => false) (Nat.beq m) b) a
  same_iff {a b} := by
    cases a <;> cases b
    · exact ⟨fun h => congrArg _ (Nat.eq_of_beq_eq_true h), fun h => Int.ofNat.inj h ▸ Nat.beq_refl _⟩
    · exact ⟨nofun, nofun⟩
    · exact ⟨nofun, nofun⟩
    · exact ⟨fun h => congrArg _ (Nat.eq_of_beq_eq_true h), fun h => Int.negSucc.inj h ▸ Nat.beq_refl _⟩

instance [Same α] [Same β] : Same (α × β) where
  same a b := Bool.rec false (same a.2 b.2) (same a.1 b.1)
  same_iff {a b} := by
    show Py.and _ _ = true ↔ _
    cases a; cases b; simp only [Py.and_eq, Bool.and_eq_true, same_iff, Prod.mk.injEq]

instance [Same α] : Same (Option α) where
  same a b :=
    Option.rec (Option.rec true (fun _ => false) b) (fun x => Option.rec false (same x) b) a
  same_iff {a b} := by cases a <;> cases b <;> simp

noncomputable def Py.sameList [Same α] (a : List α) : List α → Bool :=
  List.rec (fun b => List.rec true (fun _ _ _ => false) b)
    (fun x _ rest => List.rec false fun y ys _ => Py.and (same x y) (rest ys)) a

def Py.Compiled.sameList [Same α] : List α → List α → Bool
  | [], [] => true
  | x :: xs, y :: ys => same x y && sameList xs ys
  | _, _ => false

@[csimp] theorem Py.Compiled.sameList_eq : @Py.sameList = @sameList := by
  funext _ _ a b
  induction a generalizing b with
  | nil => cases b <;> rfl
  | cons x xs ih =>
    cases b with
    | nil => rfl
    | cons y ys => exact (Py.and_eq (same x y) (Py.sameList xs ys)).trans (by rw [ih]; rfl)

instance [Same α] : Same (List α) where
  same := Py.sameList
  same_iff {a b} := by
    induction a generalizing b with
    | nil => cases b <;> simp [Py.sameList]
    | cons x xs ih =>
      cases b with
      | nil => simp [Py.sameList]
      | cons y ys =>
        show Py.and (same x y) (Py.sameList xs ys) = true ↔ _
        simp only [Py.and_eq, Bool.and_eq_true, same_iff, ih, List.cons.injEq]

instance [Same α] : Same (Res α) where
  same
    | .ok a, .ok b => same a b
    | .raised, .raised | .unknown, .unknown => true
    | _, _ => false
  same_iff {a b} := by cases a <;> cases b <;> simp

def Outcome.index : Outcome → Nat
  | .WON => 0
  | .LOST => 1

instance : Same Outcome :=
  .byIndex Outcome.index fun a b => by cases a <;> cases b <;> simp [Outcome.index]

instance [Same α] : Same (Next α) where
  same
    | .world a, .world b | .ended a, .ended b => same a b
    | _, _ => false
  same_iff {a b} := by cases a <;> cases b <;> simp

/-- A total order, which keeps sets canonical. Where Python has a `<`, this is the same order. -/
class Ordered (α : Type) where
  cmp : α → α → Ordering

export Ordered (cmp)

@[macro_inline] def Py.thenCmp (first second : Ordering) : Ordering :=
  Ordering.rec .lt second .gt first

def Py.cmpNat (m n : Nat) : Ordering :=
  Bool.rec .gt (Bool.rec .lt .eq (Nat.beq m n)) (Nat.ble m n)

instance : Ordered Nat := ⟨Py.cmpNat⟩
instance : Ordered Unit := ⟨fun _ _ => .eq⟩
instance : Ordered Empty := ⟨fun _ _ => .eq⟩
instance : Ordered Bool := ⟨fun a b => Py.cmpNat a.toNat b.toNat⟩
instance : Ordered Outcome := ⟨fun a b => Py.cmpNat a.index b.index⟩

instance : Ordered Int where
  cmp a b :=
    Int.rec (fun m => Int.rec (Py.cmpNat m) (fun _ => .gt) b)
      (fun m => Int.rec (fun _ => .lt) (fun n => Py.cmpNat n m) b) a

instance : Ordered Rat := ⟨fun a b => cmp (a.num * b.den) (b.num * a.den)⟩

instance [Ordered α] [Ordered β] : Ordered (α × β) :=
  ⟨fun a b => Ordering.rec .lt (cmp a.2 b.2) .gt (cmp a.1 b.1)⟩

instance [Ordered α] : Ordered (Option α) where
  cmp a b := Option.rec (Option.rec .eq (fun _ => .lt) b) (fun x => Option.rec .gt (cmp x) b) a

instance [Ordered α] : Ordered (List α) where
  cmp a :=
    List.rec (motive := fun _ => List α → Ordering) (fun b => List.casesOn b .eq fun _ _ => .lt)
      (fun x _ rest b => List.casesOn b .gt fun y ys => Py.thenCmp (cmp x y) (rest ys)) a

instance [Ordered α] : Ordered (Next α) where
  cmp
    | .world a, .world b | .ended a, .ended b => cmp a b
    | .world _, .ended _ => .lt
    | .ended _, .world _ => .gt

def Py.before [Ordered α] (a b : α) : Bool := Ordering.rec true false false (cmp a b)

end Extract
