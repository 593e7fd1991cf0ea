prelude
import Extract.Py.Fast.Lists

/-! A list of lists whose cells are written. The rows may differ in length. -/

namespace Extract.Py.Fast
variable {α β σ τ : Type}

structure Rows (α : Type) where
  first : List (List α)
  /-- By row and column. -/
  journal : List ((Nat × Nat) × α)

/-- All that may be asked of one row. -/
structure Line (α : Type) where
  get : Int → Res α
  len : Int

abbrev Line.of (row : List α) : Line α := ⟨Py.get row, Py.len row⟩

namespace Rows
open Cells (renewed)

noncomputable section

def replayed (rows : List (List α)) (journal : List ((Nat × Nat) × α)) : List (List α) :=
  List.rec rows (fun write _ earlier =>
    Res.rec (fun row => replaced earlier write.1.1 (replaced row write.1.2 write.2)) earlier earlier (item earlier write.1.1)) journal

def items (r : Rows α) : List (List α) := replayed r.first r.journal
def of (rows : List (List α)) : Rows α := ⟨rows, []⟩
def kept (r : Rows α) : Rows α := Rows.rec mk r
def len (r : Rows α) : Int := Rows.rec (fun first _ => Py.len first) r

/-- Goes on with the position of a row, and with the row as it was at first. -/
def atRow (first : List (List α)) (y : Int) (rest : Nat → List α → Res β) : Res β :=
  Nat.rec .raised (fun y _ => bind (item first y) (rest y)) (place (length first) y)

/-- `rows[y][x] = value` -/
def set (r : Rows α) (y x : Int) (value : α) : Res (Rows α) :=
  Rows.rec (fun first journal => atRow first y fun y row =>
    Nat.rec .raised (fun x _ => .ok ⟨first, ((y, x), value) :: journal⟩) (place (length row) x)) r

variable [Coded α]

def lineAt (r : Rows α) (y : Int) : Res (Line α) :=
  Rows.rec (fun first journal => List.rec (onOk Line.of (Py.get first y))
    (fun _ _ _ => atRow first y fun y row => .ok
      ⟨fun x => Nat.rec .raised (fun x _ => recall journal (y, x) (item row x) .ok) (place (length row) x), Py.len row⟩)
    journal) r

/-- Goes on with `rows[y]`. -/
def get (r : Rows α) (y : Int) (rest : Line α → Res β) : Res β := Res.rec rest .raised .unknown (r.lineAt y)

/-- A row that was not written stays the same term, which the kernel may have compared before. -/
def finished (r : Rows α) : List (List α) :=
  Rows.rec (fun first journal => ite (isShort journal) (replayed first journal) <|
    renewed first (fun y row => recall (map journal fun write => (write.1.1, true)) y row fun _ =>
      renewed row (fun x old => recall journal (y, x) old fun new => new) (nat_lit 0)) (nat_lit 0)) r

end

private noncomputable def line (journal : List ((Nat × Nat) × α)) (y : Nat) (row : List α) : List α :=
  renewed row (fun x old => (lookup journal (y, x)).getD old) 0

private theorem line_at (journal : List ((Nat × Nat) × α)) (y x : Nat) (row : List α) :
    (line journal y row)[x]? = row[x]?.map fun old => (lookup journal (y, x)).getD old := by
  rw [line, Cells.renewed_at, Nat.zero_add]

private theorem length_of_at {xs : List α} {ys : List β} {f : Nat → α → β} (h : ∀ n : Nat, ys[n]? = xs[n]?.map (f n)) :
    ys.length = xs.length := by
  have := h xs.length; have := h ys.length; grind

private theorem replayed_cons (rows : List (List α)) (y x : Nat) (value : α) journal :
    replayed rows (((y, x), value) :: journal) = (replayed rows journal).modify y (·.set x value) := by
  simp only [replayed]
  generalize (List.rec rows _ journal : List (List α)) = earlier
  cases h : earlier[y]? <;> simp only [item_eq, h, unwrap, replaced_eq] <;> exact List.ext_getElem? (by grind)

private theorem replayed_at (rows : List (List α)) journal (y : Nat) :
    (replayed rows journal)[y]? = rows[y]?.map (line journal y) := by
  induction journal with
  | nil =>
    have : line (α := α) [] y = id := funext fun row => List.ext_getElem? fun x => by simp [line_at, lookup]
    simp [this, replayed]
  | cons write journal ih =>
    obtain ⟨⟨y', x'⟩, value⟩ := write
    rw [replayed_cons, List.getElem?_modify, ih]
    cases rows[y]? with
    | none => rfl
    | some row =>
      refine congrArg some (List.ext_getElem? fun x => ?_)
      dsimp only
      split <;> simp only [List.getElem?_set', line_at, lookup_first, same_iff] <;> cases row[x]? <;> simp <;> grind

/-- Either there is no such row, or the plain operations go to the one that `atRow` finds. -/
private theorem atRow_cases (first : List (List α)) journal (y : Int) :
    (Py.get (replayed first journal) y = .raised ∧ ∀ β rest, atRow (β := β) first y rest = .raised) ∨
      ∃ n row, Py.get (replayed first journal) y = .ok (line journal n row) ∧ (∀ β rest, atRow (β := β) first y rest = rest n row) ∧
        ∀ f : List α → List α, put (replayed first journal) y (f (line journal n row)) = (replayed first journal).modify n f := by
  have size := length_of_at (replayed_at first journal)
  rcases place_cases (replayed first journal) y with ⟨at_, got, _⟩ | ⟨n, inside, at_, got, h⟩ <;>
    simp only [atRow, length_eq, ← size, at_, got]
  · exact .inl ⟨trivial, fun _ _ => rfl⟩
  have found := replayed_at first journal n
  obtain ⟨row, was, now⟩ := Option.map_eq_some_iff.mp (found.symm.trans (List.getElem?_eq_getElem inside))
  refine .inr ⟨n, row, by rw [now], fun _ _ => by simp [item_eq, was], fun f => ?_⟩
  rw [h, now]; exact List.ext_getElem? (by grind)

variable {r : Rows α}

theorem of_is {rows : List (List α)} : Is items (of rows) rows := ⟨rfl⟩
theorem kept_is : Is items r.kept (Py.kept r.items) := ⟨(Py.kept_eq _).symm⟩

theorem len_eq : @len α = fun r => Py.len r.items := by
  funext ⟨first, journal⟩; simp [len, items, length_of_at (replayed_at first journal)]

/-- The plain loop takes the row, writes into it, and puts it back. -/
theorem set_is {A : σ → τ} {y x row value f g} (took : Py.get r.items y = .ok row)
    (rest : ∀ r, Is (onOk A) (f r) (g (items r))) :
    Is (onOk A) (bind (r.set y x value) f) (bind (Py.set row x value) fun row => named (put r.items y row) g) := by
  obtain ⟨first, journal⟩ := r
  rcases atRow_cases first journal y with ⟨got, _⟩ | ⟨n, old, got, found, back⟩ <;> cases got.symm.trans took
  simp only [set, found, length_eq, ← length_of_at (line_at journal n · old), Py.set]
  rcases place_cases (line journal n old) x with ⟨at_, got, _⟩ | ⟨m, _, at_, got, h⟩ <;> rw [at_, got]
  · exact ⟨rfl⟩
  · have := rest ⟨first, ((n, m), value) :: journal⟩
    rwa [items, replayed_cons, ← back, ← h] at this

variable [Coded α] [Decodes α]

private theorem lineAt_eq (r : Rows α) (y : Int) : r.lineAt y = onOk Line.of (Py.get r.items y) := by
  obtain ⟨first, journal⟩ := r
  cases written : journal with
  | nil => rfl
  | cons =>
  show atRow _ _ _ = onOk _ (Py.get (replayed _ _) y)
  rw [← written]
  rcases atRow_cases first journal y with ⟨got, found⟩ | ⟨n, row, got, found, _⟩ <;> rw [got, found]
  · rfl
  have size := length_of_at (line_at journal n · row)
  refine congrArg Res.ok (congr (congrArg Line.mk (funext fun x => ?_)) (by simp [size]))
  rcases place_cases (line journal n row) x with ⟨at_, got, _⟩ | ⟨m, inside, at_, got, _⟩ <;> rw [length_eq, ← size, at_, got]
  · rfl
  obtain ⟨old, was, now⟩ := Option.map_eq_some_iff.mp ((line_at journal n m row).symm.trans (List.getElem?_eq_getElem inside))
  simp only [recall_eq, item_eq, was, ← now]
  cases lookup journal (n, m) <;> rfl

theorem get_eq : get (α := α) (β := β) = fun r y rest => bind (Py.get r.items y) fun row => rest (.of row) := by
  funext r y rest; rw [get, lineAt_eq]; cases Py.get r.items y <;> rfl

omit [Coded α] [Decodes α] in
private theorem unwritten {journal : List ((Nat × Nat) × α)} {y : Nat}
    (h : lookup (journal.map fun write => (write.1.1, true)) y = none) (x : Nat) : lookup journal (y, x) = none := by
  induction journal with
  | nil => rfl
  | cons write journal ih =>
    rw [List.map_cons, lookup_first] at h
    split at h <;> simp_all [lookup_first, Prod.ext_iff]

theorem finished_eq : finished (α := α) = items := by
  funext ⟨first, journal⟩
  simp only [finished, items, ite_eq]
  split
  · rfl
  have (o : Option α) old : o.elim old (fun new => new) = o.getD old := by cases o <;> rfl
  refine List.ext_getElem? fun y => ?_
  simp only [Cells.renewed_at, replayed_at, recall_eq, Nat.zero_add, this, map_eq]
  cases h : lookup (journal.map fun write => (write.1.1, true)) y with
  | some => rfl
  | none => exact congrArg (Option.map · _) (funext fun _ => List.ext_getElem? fun x => by simp [line_at, unwritten h x])

end Extract.Py.Fast.Rows
