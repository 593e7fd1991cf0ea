import Extract.Py.Int

/-! The objects that several names refer to. A store holds those of one type, by their numbers. -/

namespace Extract.Py
variable {α : Type}

abbrev Ref := Nat

/-- A Braun tree: 0 is at the top, odd numbers are on the left, and the others on the right. -/
inductive Tree (α : Type) where
  | leaf
  | node (value : α) (left right : Tree α)

def Compiled.tree.{u} {α : Type} {motive : Tree α → Sort u} (leaf : motive .leaf)
    (node : ∀ v l r, motive l → motive r → motive (.node v l r)) : ∀ t, motive t
  | .leaf => leaf
  | .node v l r => node v l r (tree leaf node l) (tree leaf node r)

@[csimp] theorem Compiled.tree_eq.{u} : @Tree.rec.{u} = @Compiled.tree.{u} := by
  funext _ _ _ _ t; induction t <;> simp [Compiled.tree, *]

def Tree.get (t : Tree α) : Nat → Res α :=
  Tree.rec (fun _ => .unknown)
    (fun value _ _ left right n => Nat.casesOn n (.ok value) fun m =>
      bif Nat.beq (Nat.land m (nat_lit 1)) (nat_lit 0) then left (Nat.shiftRight m (nat_lit 1))
      else right (Nat.shiftRight m (nat_lit 1))) t

def Tree.set (t : Tree α) (new : α) : Nat → Tree α :=
  Tree.rec (fun _ => .node new .leaf .leaf)
    (fun value l r left right n => Nat.casesOn n (.node new l r) fun m =>
      bif Nat.beq (Nat.land m (nat_lit 1)) (nat_lit 0)
      then .node value (left (Nat.shiftRight m (nat_lit 1))) r
      else .node value l (right (Nat.shiftRight m (nat_lit 1)))) t

structure Store (α : Type) where
  /-- The number that the next object gets. -/
  next : Ref
  objects : Tree α

namespace Store

def empty : Store α := ⟨nat_lit 0, .leaf⟩
def add (s : Store α) (new : α) : Store α := ⟨Nat.succ s.next, s.objects.set new s.next⟩
def get (s : Store α) (r : Ref) : Res α := s.objects.get r
def getOr (s : Store α) (r : Ref) (old : α) : α := Res.rec (fun a => a) old old (s.get r)
def set (s : Store α) (r : Ref) (new : α) : Store α := ⟨s.next, s.objects.set new r⟩

end Extract.Py.Store
