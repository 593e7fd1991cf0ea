prelude
import Extract.Py.Fast.Rules

/-! A list that is used only at its ends: a queue, a stack, or one that is being built. -/

namespace Extract.Py.Fast
variable {α : Type}

structure Queue (α : Type) where
  front : List α
  /-- The last item comes first. -/
  back : List α

namespace Queue

def items (q : Queue α) : List α := q.front ++ q.back.reverse

noncomputable section

def of (xs : List α) : Queue α := ⟨xs, []⟩
def kept (q : Queue α) : Queue α := Queue.rec mk q

def finished (q : Queue α) : List α :=
  Queue.rec (fun front back => ite (nonEmpty back) (append front (reverse back)) front) q

def len (q : Queue α) : Int := Queue.rec (fun front back => .ofNat ((length front).add (length back))) q
def nonEmpty (q : Queue α) : Bool := Queue.rec (fun front back => or (Py.nonEmpty front) (Py.nonEmpty back)) q
def push (q : Queue α) (x : α) : Queue α := Queue.rec (fun front back => ⟨front, x :: back⟩) q
def pushLeft (q : Queue α) (x : α) : Queue α := Queue.rec (fun front back => ⟨x :: front, back⟩) q

def append (q : Queue α) (more : List α) : Queue α :=
  Queue.rec (fun front back => ⟨front, fold more back fun back x => x :: back⟩) q

/-- Goes on with the item at the near end, and with what is left at both. -/
def taking {β : Type} (near far : List α) (none : β) (some : α → List α → List α → β) : β :=
  List.rec (List.rec none (fun x rest _ => some x rest []) (reverse far)) (fun x rest _ => some x rest far) near

def atAnEnd {β : Type} (q : Queue α) (i : Int) (elsewhere : Res β) (rest : α → Queue α → β) : Res β :=
  Queue.rec (fun front back => Int.rec
    (fun n => Bool.rec elsewhere (taking front back .raised fun x near far => .ok (rest x ⟨near, far⟩)) (n.beq (nat_lit 0)))
    (fun n => Bool.rec elsewhere (taking back front .raised fun x near far => .ok (rest x ⟨far, near⟩)) (n.beq (nat_lit 0))) i) q

def get (q : Queue α) (i : Int) : Res α := atAnEnd q i (Py.get q.finished i) fun x _ => x

def delete (q : Queue α) (i : Int) : Res (Queue α) :=
  atAnEnd q i (onOk of (Py.delete q.finished i)) fun _ rest => rest

def tail (q : Queue α) : Queue α := Queue.rec (fun front back => taking front back q fun _ => mk) q

end

variable {q : Queue α}

theorem finished_eq : @finished α = items := by
  funext ⟨front, back⟩
  show ite _ _ _ = _
  cases back <;> simp [items]

theorem len_eq : @len α = fun q => Py.len q.items := by funext ⟨_, _⟩; simp [len, items]

theorem nonEmpty_eq : @nonEmpty α = fun q => Py.nonEmpty q.items := by
  funext ⟨front, back⟩
  cases front <;> simp [nonEmpty, items]

theorem of_is {xs : List α} : Is items (of xs) xs := ⟨List.append_nil xs⟩
theorem kept_is : Is items q.kept (Py.kept q.items) := ⟨(Py.kept_eq _).symm⟩
theorem push_is {x} : Is items (q.push x) (Py.push q.items x) := ⟨by cases q; simp [push, items]⟩
theorem pushLeft_is {x} : Is items (q.pushLeft x) (Py.pushLeft q.items x) := ⟨rfl⟩
theorem append_is {more} : Is items (q.append more) (Py.append q.items more) := ⟨by cases q; simp [append, items]⟩

theorem taking_cases (near far : List α) :
    (near ++ far.reverse = [] ∧ ∀ β none some, taking (β := β) near far none some = none) ∨
      ∃ x near' far', near ++ far.reverse = x :: (near' ++ far'.reverse) ∧
        ∀ β none some, taking (β := β) near far none some = some x near' far' := by
  cases near with
  | cons x rest => exact .inr ⟨x, rest, far, rfl, fun _ _ _ => rfl⟩
  | nil =>
    simp only [taking, reverse_eq]
    cases far.reverse with
    | nil => exact .inl ⟨rfl, fun _ _ _ => rfl⟩
    | cons x rest => exact .inr ⟨x, rest, [], by simp, fun _ _ _ => rfl⟩

theorem tail_is : Is items q.tail q.items.tail := by
  obtain ⟨front, back⟩ := q
  rcases taking_cases front back with ⟨h, took⟩ | ⟨_, _, _, h, took⟩ <;> exact ⟨by simp only [tail, took, items, h]; rfl⟩

private theorem at_last (xs : List α) (x : α) :
    Py.get (xs ++ [x]) (.negSucc 0) = .ok x ∧ Py.delete (xs ++ [x]) (.negSucc 0) = .ok xs := by
  have : position (xs ++ [x]) (.negSucc 0) = .ok xs.length := by rw [position_eq, List.length_append]; rfl
  refine ⟨by simp [Py.get, item_eq], ?_⟩
  rw [Py.delete, this]
  simp [take_eq, drop_spec]

private theorem atAnEnd_cases (q : Queue α) (i : Int) :
    (∀ β elsewhere rest, atAnEnd (β := β) q i elsewhere rest = elsewhere) ∨
    (Py.get q.items i = .raised ∧ Py.delete q.items i = .raised ∧ ∀ β e rest, atAnEnd (β := β) q i e rest = .raised) ∨
    ∃ x left, Py.get q.items i = .ok x ∧ Py.delete q.items i = .ok left.items ∧
      ∀ β e rest, atAnEnd (β := β) q i e rest = .ok (rest x left) := by
  obtain ⟨front, back⟩ := q
  rcases i with (_ | n) | (_ | n)
  · rcases taking_cases front back with ⟨h, took⟩ | ⟨x, near, far, h, took⟩ <;> rw [items, h]
    · exact .inr (.inl ⟨rfl, rfl, fun _ _ _ => by simp only [atAnEnd, took]; rfl⟩)
    · exact .inr (.inr ⟨x, ⟨near, far⟩, rfl, by rw [Py.delete, position_eq]; rfl, fun _ _ _ => by simp only [atAnEnd, took]; rfl⟩)
  · exact .inl fun _ _ _ => rfl
  · rw [show items ⟨front, back⟩ = (back ++ front.reverse).reverse by simp [items]]
    rcases taking_cases back front with ⟨h, took⟩ | ⟨x, near, far, h, took⟩ <;> rw [h]
    · exact .inr (.inl ⟨rfl, rfl, fun _ _ _ => by simp only [atAnEnd, took]; rfl⟩)
    · rw [List.reverse_cons, show (near ++ far.reverse).reverse = items ⟨far, near⟩ by simp [items]]
      exact .inr (.inr ⟨x, ⟨far, near⟩, (at_last ..).1, (at_last ..).2, fun _ _ _ => by simp only [atAnEnd, took]; rfl⟩)
  · exact .inl fun _ _ _ => rfl

theorem get_eq : @get α = fun q i => Py.get q.items i := by
  funext q i
  rcases atAnEnd_cases q i with h | ⟨got, _, h⟩ | ⟨_, _, got, _, h⟩ <;> simp only [get, finished_eq, *]

theorem delete_is {i} : Is (onOk items) (q.delete i) (Py.delete q.items i) := by
  rcases atAnEnd_cases q i with h | ⟨_, left, h⟩ | ⟨_, _, _, left, h⟩ <;> simp only [delete, finished_eq, *]
  · cases Py.delete q.items i with
    | ok => exact of_is.ok
    | _ => exact ⟨rfl⟩
  all_goals exact ⟨rfl⟩

end Extract.Py.Fast.Queue
