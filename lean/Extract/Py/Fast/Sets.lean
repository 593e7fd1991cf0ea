prelude
import Extract.Py.Fast.Journals

/-! A set that gains and loses items. -/

namespace Extract.Py.Fast
variable {α β : Type}

/-- The order has no ties and no circles. -/
class Strict (α : Type) [Ordered α] : Prop where
  tie : ∀ {a b : α}, cmp a b = .eq ↔ a = b
  swap : ∀ {a b : α}, cmp a b = .gt → cmp b a = .lt
  trans : ∀ {a b c : α}, cmp a b = .lt → cmp b c = .lt → cmp a c = .lt

private theorem cmpNat_cases (m n : Nat) : cmpNat m n = if m < n then .lt else if m = n then .eq else .gt := by
  show ite (m.ble n) (ite (m.beq n) Ordering.eq .lt) .gt = _
  simp; grind

private theorem cmp_cases (a b : Int) : cmp a b = if a < b then .lt else if a = b then .eq else .gt := by
  cases a <;> cases b <;> simp only [cmp, cmpNat_cases, Int.ofNat_eq_natCast] <;> grind

instance : Strict Nat := by constructor <;> simp only [cmp, cmpNat_cases] <;> grind
instance : Strict Int := by constructor <;> simp only [cmp_cases] <;> grind
instance : Strict Bool := by constructor <;> decide

instance [Ordered α] [Ordered β] [left : Strict α] [right : Strict β] : Strict (α × β) := by
  have both (a b : α × β) : cmp a b = (cmp a.1 b.1).then (cmp a.2 b.2) := by
    show thenCmp _ _ = _; cases cmp a.1 b.1 <;> rfl
  constructor <;> simp only [both, Ordering.then_eq_lt, Ordering.then_eq_gt, Ordering.then_eq_eq, Strict.tie]
  · exact Prod.ext_iff.symm
  · exact Or.imp left.swap (And.imp .symm right.swap)
  · rintro a b c (one | ⟨same, one⟩) (two | ⟨also, two⟩)
    · exact .inl (left.trans one two)
    · exact .inl (also ▸ one)
    · exact .inl (same ▸ two)
    · exact .inr ⟨same.trans also, right.trans one two⟩

instance [Ordered α] [items : Strict α] : Strict (List α) := by
  have both (x y : α) (xs ys : List α) : cmp (x :: xs) (y :: ys) = (cmp x y).then (cmp xs ys) := by
    show thenCmp _ _ = _; cases cmp x y <;> rfl
  have ends (x : α) (xs : List α) : cmp [] (x :: xs) = .lt ∧ cmp (x :: xs) [] = .gt := ⟨rfl, rfl⟩
  have none : cmp ([] : List α) [] = .eq := rfl
  refine ⟨fun {a b} => ?_, fun {a b} => ?_, fun {a b c} => ?_⟩
  · induction a generalizing b <;> cases b <;> simp [*, Strict.tie]
  · induction a generalizing b <;> cases b <;> simp [*, Strict.tie, Ordering.then_eq_lt, Ordering.then_eq_gt]
    have := @items.swap; grind
  · induction a generalizing b c <;> cases b <;> cases c <;> simp [*, Strict.tie, Ordering.then_eq_lt]
    have := @items.trans; grind

theorem Strict.through [Ordered α] [Ordered β] [Strict β] {parts : α → β} {whole : β → Option α}
    (back : ∀ a, whole (parts a) = some a) (order : ∀ a b, cmp a b = cmp (parts a) (parts b)) : Strict α := by
  constructor <;> simp only [order, Strict.tie]
  · exact ⟨fun h => Option.some.inj ((back _).symm.trans (h ▸ back _)), congrArg parts⟩
  · exact Strict.swap
  · exact Strict.trans

structure Members (α : Type) where
  first : List α
  /-- Whether each was added or taken out. -/
  journal : List (α × Bool)

namespace Members

noncomputable section

def of (s : List α) : Members α := ⟨s, []⟩
def kept (m : Members α) : Members α := Members.rec mk m
def setAdd (m : Members α) (x : α) : Members α := Members.rec (fun first journal => ⟨first, (x, true) :: journal⟩) m
def discard (m : Members α) (x : α) : Members α := Members.rec (fun first journal => ⟨first, (x, false) :: journal⟩) m

def union (m : Members α) (more : List α) : Members α :=
  Members.rec (fun first journal => ⟨first, List.rec journal (fun x _ rest => (x, true) :: rest) more⟩) m

variable [Same α] [Ordered α]

def replayed (s : List α) (journal : List (α × Bool)) : List α :=
  List.rec s (fun write _ earlier => ite write.2 (Py.setAdd earlier write.1) (Py.discard earlier write.1)) journal

def items (m : Members α) : List α := replayed m.first m.journal

/-- Every set does, but its type does not say so. -/
def rises (s : List α) : Bool :=
  List.rec true (fun x later rest => List.rec true (fun y _ _ => and (before x y) rest) later) s

variable [Coded α]

def has (first : List α) (journal : List (α × Bool)) (x : α) : Bool := recall journal x (occurs first x) fun is => is
def contains (m : Members α) (x : α) : Bool := Members.rec (has · · x) m

def count (first : List α) (journal : List (α × Bool)) : Nat :=
  List.rec (length first) (fun write earlier n =>
    ite (has first earlier write.1) (ite write.2 n (n.sub (nat_lit 1))) (ite write.2 n.succ n)) journal

def len (m : Members α) : Int :=
  Members.rec (fun first journal => .ofNat (ite (rises first) (count first journal) (length (replayed first journal)))) m

def nonEmpty (m : Members α) : Bool := lt (.ofNat (nat_lit 0)) m.len

/-- All that was ever in it, with few repeats. -/
def met (first : List α) (journal : List (α × Bool)) : List α :=
  List.rec first (fun write earlier rest => ite (has first earlier write.1) rest (write.1 :: rest)) journal

def finished (m : Members α) : List α :=
  Members.rec (fun first journal => ite (or ((length journal).ble (nat_lit 24)) (not (rises first)))
    (replayed first journal) (toSet (sorted (filter (met first journal) (has first journal))))) m

end

private theorem mem_sorted [Ordered α] {xs : List α} {x : α} : x ∈ sorted xs ↔ x ∈ xs := by
  have inserted (y : α) (ys : List α) : x ∈ insertSorted before y ys ↔ x = y ∨ x ∈ ys := by
    induction ys with
    | nil => simp [insertSorted]
    | cons z ys ih =>
      show x ∈ ite (before z y) (z :: insertSorted before y ys) (y :: z :: ys) ↔ _
      cases before z y <;> simp [ih, or_left_comm]
  rw [sorted]
  generalize halvings xs = depth
  induction depth generalizing xs with
  | zero => induction xs with
    | nil => exact .rfl
    | cons y ys ih => exact (inserted y _).trans (by rw [List.mem_cons]; exact or_congr_right ih)
  | succ depth ih =>
    show x ∈ merged before (mergeSort before depth (take xs _)) (mergeSort before depth (drop xs _)) ↔ _
    rw [Compiled.merged_eq, Compiled.merged, List.mem_merge]
    simp only [ih, take_eq, drop_spec, ← List.mem_append, List.take_append_drop]

section
variable [Ordered α] [Strict α] {s t : List α}

private abbrev Rising (s : List α) : Prop := s.Pairwise (cmp · · = .lt)

private theorem differ {a b : α} (h : cmp a b = .lt) : a ≠ b := fun same => by simp [Strict.tie.mpr same] at h

private theorem added (s : List α) (x : α) : (∀ y, y ∈ Py.setAdd s x ↔ y = x ∨ y ∈ s) ∧ (Rising s →
    Rising (Py.setAdd s x) ∧ (x ∈ s → (Py.setAdd s x).length = s.length) ∧ (x ∉ s → (Py.setAdd s x).length = s.length + 1)) := by
  induction s with
  | nil => simp [Py.setAdd]
  | cons y ys ih =>
    rw [show Py.setAdd (y :: ys) x = Ordering.rec (x :: y :: ys) (y :: ys) (y :: Py.setAdd ys x) (cmp x y) from rfl]
    cases order : cmp x y <;> simp only [List.pairwise_cons, List.mem_cons, List.length_cons] at ih ⊢
    · have := fun z => Strict.trans (c := z) order
      have := @differ α _ _ x
      grind
    · have := Strict.tie.mp order
      grind
    · have := differ (Strict.swap order)
      have := Strict.swap order
      grind

private theorem rising_of (h : rises s = true) : Rising s := by
  induction s with
  | nil => exact .nil
  | cons x later ih =>
    cases later with
    | nil => exact List.pairwise_singleton ..
    | cons y ys =>
      obtain ⟨less, rest⟩ := Bool.and_eq_true_iff.mp ((and_eq (before x y) (rises (y :: ys))).symm.trans h)
      have less : cmp x y = .lt := by revert less; rw [before]; cases cmp x y <;> simp
      exact .cons (List.forall_mem_cons.mpr ⟨less, fun _ h => Strict.trans less (List.rel_of_pairwise_cons (ih rest) h)⟩) (ih rest)

private theorem toSet_spec (xs : List α) : Rising (toSet xs) ∧ ∀ x, x ∈ toSet xs ↔ x ∈ xs := by
  induction xs with
  | nil => exact ⟨.nil, fun _ => .rfl⟩
  | cons y ys ih => exact ⟨((added _ y).2 ih.1).1, fun x => ((added (toSet ys) y).1 x).trans (by simp [ih.2])⟩

private theorem rising_ext (left : Rising s) (right : Rising t) (same : ∀ x, x ∈ s ↔ x ∈ t) : s = t :=
  ((List.perm_ext_iff_of_nodup (left.imp differ) (right.imp differ)).mpr same).eq_of_pairwise
    (fun _ _ _ _ one two => (differ (Strict.trans one two) rfl).elim) left right

end

variable [Same α] [Ordered α] {m : Members α}

theorem of_is {s : List α} : Is items (of s) s := ⟨rfl⟩
theorem kept_is : Is items m.kept (Py.kept m.items) := ⟨(Py.kept_eq _).symm⟩
theorem setAdd_is {x} : Is items (m.setAdd x) (Py.setAdd m.items x) := ⟨rfl⟩
theorem discard_is {x} : Is items (m.discard x) (Py.discard m.items x) := ⟨rfl⟩

theorem union_is {more} : Is items (m.union more) (Py.union m.items more) := by
  induction more with
  | nil => exact ⟨rfl⟩
  | cons x more ih => exact ⟨congrArg (Py.setAdd · x) ih.eq⟩

private theorem replayed_cons (s : List α) (write : α × Bool) journal : replayed s (write :: journal) =
    if write.2 then Py.setAdd (replayed s journal) write.1 else Py.discard (replayed s journal) write.1 := ite_eq ..

variable [Strict α]

private theorem replayed_rises {s : List α} (h : Rising s) journal : Rising (replayed s journal) := by
  induction journal with
  | nil => exact h
  | cons write journal ih =>
    rw [replayed_cons, Py.discard, filter_eq]
    split
    · exact ((added ..).2 ih).1
    · exact ih.filter _

variable [Coded α] [Decodes α]

private theorem has_iff (first : List α) journal (x : α) : has first journal x = true ↔ x ∈ replayed first journal := by
  rw [has, recall_eq, occurs_eq]
  induction journal with
  | nil => exact contains_iff ..
  | cons write journal ih =>
    rw [lookup_first, replayed_cons]
    by_cases same : x = write.1 <;> cases write.2 <;> simp [same, (added _ _).1, Py.discard, ← ih, Ne.symm]

theorem contains_eq : contains (α := α) = fun m x => Py.contains m.items x := by
  funext ⟨_, _⟩ x; exact Bool.eq_iff_iff.mpr ((has_iff ..).trans (contains_iff ..).symm)

private theorem count_eq {first : List α} (h : Rising first) journal : count first journal = (replayed first journal).length := by
  induction journal with
  | nil => exact length_eq _
  | cons write journal ih =>
    have rising := replayed_rises h journal
    have grown := ((added _ write.1).2 rising).2
    let _ : BEq α := ⟨same⟩
    have : LawfulBEq α := { eq_of_beq := same_iff.mp, rfl := same_self _ }
    have erased : Py.discard (replayed first journal) write.1 = (replayed first journal).erase write.1 := by
      rw [List.Nodup.erase_eq_filter (rising.imp differ), Py.discard, filter_eq]
      exact List.filter_congr fun _ _ => Bool.eq_iff_iff.mpr (by simp [eq_comm (a := write.1)])
    show ite (has first journal write.1) (ite write.2 (count first journal) (count first journal - 1))
      (ite write.2 (count first journal + 1) (count first journal)) = _
    simp only [ite_eq, has_iff, ih, replayed_cons, erased]
    by_cases inside : write.1 ∈ replayed first journal <;> cases write.2 <;> simp [inside, grown.1, grown.2, List.erase_of_not_mem]

theorem len_eq : len (α := α) = fun m => Py.len m.items := by
  funext ⟨first, journal⟩
  cases h : rises first
  · simp [len, items, h]
  · simp [len, items, count_eq (rising_of h)]

theorem nonEmpty_eq : nonEmpty (α := α) = fun m => Py.nonEmpty m.items := by
  funext m; simp only [nonEmpty, len_eq]; cases m.items <;> simp <;> omega

private theorem mem_met {first : List α} {journal} {x : α} (h : x ∈ replayed first journal) : x ∈ met first journal := by
  induction journal with
  | nil => exact h
  | cons write journal ih =>
    have : x = write.1 ∨ x ∈ replayed first journal := by
      rw [replayed_cons] at h; split at h <;> simp_all [(added _ _).1, Py.discard]
    show x ∈ ite (has first journal write.1) (met first journal) (write.1 :: met first journal)
    have := has_iff first journal write.1
    rw [ite_eq]; grind

theorem finished_eq : finished (α := α) = items := by
  funext ⟨first, journal⟩
  simp only [finished, items, ite_eq]
  split
  · rfl
  refine rising_ext (toSet_spec _).1 (replayed_rises (rising_of (by simp_all)) _) fun x => ?_
  simpa [(toSet_spec _).2, mem_sorted, has_iff] using mem_met

end Extract.Py.Fast.Members
