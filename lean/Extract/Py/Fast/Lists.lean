prelude
import Extract.Py.Fast.Journals
import Extract.Py.Fast.Queues

/-! A list that is written by position. -/

namespace Extract.Py.Fast
variable {α β : Type}

/-- For a list that stands in for a set. -/
noncomputable def Queue.contains [Same α] [Coded α] (q : Queue α) (x : α) : Bool :=
  Queue.rec (fun front back => recall (map back (·, true)) x (occurs front x) fun _ => true) q

theorem Queue.contains_eq [Same α] [Coded α] [Decodes α] : contains (α := α) = fun q x => Py.contains q.items x := by
  funext ⟨front, back⟩ x
  simp only [contains, recall_eq, occurs_eq, map_eq, items]
  rw [Bool.eq_iff_iff, contains_iff]
  induction back with
  | nil => simp [lookup]
  | cons y back ih => rw [List.map_cons, lookup_first]; split <;> simp_all

structure Cells (α : Type) where
  first : List α
  /-- What was appended, the latest first. It is in the journal too. -/
  added : List α
  journal : List (Nat × α)

namespace Cells

noncomputable section

def replayed (xs : List α) (journal : List (Nat × α)) : List α :=
  List.rec xs (fun write _ earlier => replaced earlier write.1 write.2) journal

def items (c : Cells α) : List α := replayed (c.first ++ c.added.reverse) c.journal

/-- Each item becomes what `new` makes of it and its position. -/
def renewed (xs : List α) (new : Nat → α → α) : Nat → List α :=
  List.rec (fun _ => []) (fun x _ rest n => new n x :: Nat.rec [] (fun later _ => rest later) n.succ.succ) xs

def of (xs : List α) : Cells α := ⟨xs, [], []⟩
def kept (c : Cells α) : Cells α := Cells.rec mk c
def size (first added : List α) : Nat := (length first).add (length added)
def len (c : Cells α) : Int := Cells.rec (fun first added _ => .ofNat (size first added)) c
def nonEmpty (c : Cells α) : Bool := lt (.ofNat (nat_lit 0)) c.len

def push (c : Cells α) (x : α) : Cells α :=
  Cells.rec (fun first added journal => ⟨first, x :: added, (size first added, x) :: journal⟩) c

def append (c : Cells α) (more : List α) : Cells α := fold more c push

def put (c : Cells α) (i : Int) (x : α) : Cells α :=
  Cells.rec (fun first added journal =>
    Nat.rec c (fun n _ => ⟨first, added, (n, x) :: journal⟩) (place (size first added) i)) c

def set (c : Cells α) (i : Int) (x : α) : Res (Cells α) :=
  Cells.rec (fun first added journal =>
    Nat.rec .raised (fun n _ => .ok ⟨first, added, (n, x) :: journal⟩) (place (size first added) i)) c

variable [Coded α]

def get (c : Cells α) (i : Int) : Res α :=
  Cells.rec (fun first added journal => Nat.rec .raised (fun n _ => recall journal n
    (Bool.rec (item first n) (item (reverse added) (n.sub (length first))) ((length first).ble n)) .ok)
    (place (size first added) i)) c

def getOr (c : Cells α) (i : Int) (x : α) : α := Res.rec (fun y => y) x x (c.get i)

def finished (c : Cells α) : List α :=
  Cells.rec (fun first added journal =>
    let whole := ite (Py.nonEmpty added) (Py.append first (reverse added)) first
    ite (isShort journal) (replayed whole journal) (renewed whole (fun n x => recall journal n x fun y => y) (nat_lit 0))) c

end

theorem replayed_at (xs : List α) (journal : List (Nat × α)) (n : Nat) :
    (replayed xs journal)[n]? = xs[n]?.map fun x => (lookup journal n).getD x := by
  induction journal with
  | nil => simp [replayed, lookup]
  | cons write journal ih =>
    rw [show replayed xs (write :: journal) = replaced (replayed xs journal) _ _ from rfl, replaced_eq,
      List.getElem?_set', ih, lookup_first]
    cases xs[n]? <;> simp <;> grind

theorem renewed_at (xs : List α) (new : Nat → α → α) (start n : Nat) :
    (renewed xs new start)[n]? = xs[n]?.map (new (start + n)) := by
  induction xs generalizing start n with
  | nil => rfl
  | cons x xs ih =>
    cases n with
    | zero => rfl
    | succ n => exact (ih (start + 1) n).trans (by rw [Nat.add_right_comm]; rfl)

private theorem length_replayed (xs : List α) (journal : List (Nat × α)) : (replayed xs journal).length = xs.length := by
  induction journal with
  | nil => rfl
  | cons write journal ih => exact ((congrArg List.length (replaced_eq ..)).trans List.length_set).trans ih

private theorem size_eq (first added : List α) journal : size first added = (items ⟨first, added, journal⟩).length := by
  simp [size, items, length_replayed]

variable {c : Cells α}

theorem len_eq : @len α = fun c => Py.len c.items := by
  funext ⟨_, _, journal⟩; simp [len, size_eq _ _ journal]

theorem nonEmpty_eq : @nonEmpty α = fun c => Py.nonEmpty c.items := by
  funext c; simp only [nonEmpty, len_eq]; cases c.items <;> simp <;> omega

theorem of_is {xs : List α} : Is items (of xs) xs := ⟨List.append_nil xs⟩
theorem kept_is : Is items c.kept (Py.kept c.items) := ⟨(Py.kept_eq _).symm⟩

theorem push_is {x} : Is items (c.push x) (Py.push c.items x) := by
  obtain ⟨first, added, journal⟩ := c
  refine ⟨List.ext_getElem? fun n => ?_⟩
  simp only [push, items, Py.push_eq, List.reverse_cons, ← List.append_assoc]
  rw [show size first added = (first ++ added.reverse).length by simp [size]]
  generalize first ++ added.reverse = xs
  simp only [replayed_at, List.getElem?_append, length_replayed, lookup_first, same_iff]
  grind

theorem append_is {more} : Is items (c.append more) (Py.append c.items more) := by
  induction more generalizing c with
  | nil => exact ⟨by simp [append]⟩
  | cons x more ih => exact ⟨(ih (c := c.push x)).eq.trans (by simp [push_is.eq])⟩

theorem put_is {i x} : Is items (c.put i x) (Py.put c.items i x) := by
  obtain ⟨first, added, journal⟩ := c
  rcases place_cases (items ⟨first, added, journal⟩) i with ⟨at_, _, h⟩ | ⟨n, _, at_, _, h⟩ <;>
    simp only [put, size_eq _ _ journal, at_, h]
  · exact ⟨rfl⟩
  · exact ⟨replaced_eq ..⟩

theorem set_is {i x} : Is (onOk items) (c.set i x) (Py.set c.items i x) := by
  obtain ⟨first, added, journal⟩ := c
  rcases place_cases (items ⟨first, added, journal⟩) i with ⟨at_, got, h⟩ | ⟨n, _, at_, got, h⟩ <;>
    simp only [set, Py.set, size_eq _ _ journal, at_, got, h]
  · exact ⟨rfl⟩
  · exact .ok ⟨replaced_eq ..⟩

variable [Coded α] [Decodes α]

theorem get_eq : get (α := α) = fun c i => Py.get c.items i := by
  funext ⟨first, added, journal⟩ i
  rcases place_cases (items ⟨first, added, journal⟩) i with ⟨at_, got, _⟩ | ⟨n, inside, at_, got, _⟩ <;>
    simp only [get, size_eq _ _ journal, at_, got]
  · rfl
  have found := replayed_at (first ++ added.reverse) journal n
  rw [show replayed _ _ = items ⟨first, added, journal⟩ from rfl, List.getElem?_eq_getElem inside] at found
  obtain ⟨old, was, now⟩ := Option.map_eq_some_iff.mp found.symm
  have unwritten : ite ((length first).ble n) (item (reverse added) (n - length first)) (item first n) = .ok old := by
    rw [List.getElem?_append] at was
    simp only [item_eq, ite_eq, Nat.ble_eq, length_eq, reverse_eq]
    split at was <;> split <;> first | omega | rw [was]; rfl
  show recall journal n (ite _ _ _) Res.ok = _
  rw [recall_eq, ← now]
  cases lookup journal n with
  | none => exact unwritten
  | some => rfl

theorem getOr_eq : getOr (α := α) = fun c i x => Py.getOr c.items i x := by
  funext c i x; rw [getOr, get_eq]; rfl

theorem finished_eq : finished (α := α) = items := by
  funext ⟨first, added, journal⟩
  have whole : ite (Py.nonEmpty added) (Py.append first (reverse added)) first = first ++ added.reverse := by
    cases added <;> simp
  simp only [finished, whole, items]
  cases isShort journal
  · refine List.ext_getElem? fun n => (renewed_at ..).trans ?_
    simp only [replayed_at, recall_eq, Nat.zero_add]
    cases lookup journal n <;> rfl
  · rfl

end Extract.Py.Fast.Cells
