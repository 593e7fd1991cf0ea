prelude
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
      Bool.rec (right (Nat.shiftRight m (nat_lit 1))) (left (Nat.shiftRight m (nat_lit 1)))
        (Nat.beq (Nat.land m (nat_lit 1)) (nat_lit 0))) t

def Tree.set (t : Tree α) (new : α) : Nat → Tree α :=
  Tree.rec (fun _ => .node new .leaf .leaf)
    (fun value l r left right n => Nat.casesOn n (.node new l r) fun m =>
      Bool.rec (.node value l (right (Nat.shiftRight m (nat_lit 1))))
        (.node value (left (Nat.shiftRight m (nat_lit 1))) r)
        (Nat.beq (Nat.land m (nat_lit 1)) (nat_lit 0))) t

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

end Store

/-- New numbers for a store's objects, in the order in which they are met. Both tables are packed,
with `width` bits an entry. -/
structure Numbering where
  width : Nat
  /-- For each old number, zero or one more than the new. -/
  numbers : Nat
  /-- For each new number, the old. -/
  order : Nat
  met : Nat
  read : Nat

namespace Numbering

def start (s : Store α) : Numbering :=
  ⟨Nat.succ (Nat.log2 s.next), nat_lit 0, nat_lit 0, nat_lit 0, nat_lit 0⟩

def entry (width table index : Nat) : Nat :=
  Nat.mod (Nat.shiftRight table (Nat.mul index width)) (Nat.shiftLeft (nat_lit 1) width)

def meet (n : Numbering) (r : Ref) : Numbering :=
  n.casesOn fun width numbers order met read =>
    Bool.rec ⟨width, numbers, order, met, read⟩
      ⟨width, Nat.lor numbers (Nat.shiftLeft (Nat.succ met) (Nat.mul r width)),
        Nat.lor order (Nat.shiftLeft r (Nat.mul met width)), Nat.succ met, read⟩
      (Nat.beq (entry width numbers r) (nat_lit 0))

def number (n : Numbering) (r : Ref) : Ref := Nat.sub (entry n.width n.numbers r) (nat_lit 1)
def hasUnread (n : Numbering) : Bool := Nat.ble (Nat.succ n.read) n.met
def firstUnread (n : Numbering) : Ref := entry n.width n.order n.read

/-- The old numbers, in the order of the new. -/
def olds (n : Numbering) : List Ref :=
  n.casesOn fun width _ order met _ =>
    Nat.rec [] (fun later rest => entry width order (Nat.sub met (Nat.succ later)) :: rest) met

def advance (n : Numbering) : Numbering :=
  n.casesOn fun width numbers order met read => ⟨width, numbers, order, met, Nat.succ read⟩

end Extract.Py.Numbering
