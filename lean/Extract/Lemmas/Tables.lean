import Extract.Lemmas.Orders
import Extract.Py.Tables

/-! Sets by their members, and dicts by `lookup`. No lemma assumes that a list is sorted, or that keys differ. -/

namespace Extract.Py
variable {α β κ ν : Type}

/-! ## Sets -/

/-- The order has no ties, so a set keeps every item that it is given. -/
class Untied (α : Type) [Ordered α] : Prop where
  cmp_eq : ∀ a b : α, cmp a b = .eq ↔ a = b

attribute [simp] Untied.cmp_eq

@[simp] theorem cmpNat_is_eq (m n : Nat) : cmpNat m n = .eq ↔ m = n := by rw [cmpNat_eq]; grind

@[simp] theorem thenCmp_is_eq (a b : Ordering) : thenCmp a b = .eq ↔ a = .eq ∧ b = .eq := by
  cases a <;> simp [thenCmp]

instance : Untied Nat := ⟨cmpNat_is_eq⟩
instance : Untied Int := ⟨fun a b => by rw [cmp_int]; grind⟩
instance : Untied Bool := ⟨by decide⟩
instance : Untied Unit := ⟨fun _ _ => ⟨fun _ => rfl, fun _ => rfl⟩⟩

instance {low high : Int} : Untied (Between low high) :=
  ⟨fun a b => (Untied.cmp_eq a.val b.val).trans Between.ext_iff.symm⟩

instance [Ordered α] [Ordered β] [Untied α] [Untied β] : Untied (α × β) :=
  ⟨fun a b => (thenCmp_is_eq (cmp a.1 b.1) (cmp a.2 b.2)).trans (by simp [Prod.ext_iff])⟩

instance [Ordered α] [Untied α] : Untied (Option α) :=
  ⟨fun a b => by
    cases a <;> cases b
    case some.some a b => exact (Untied.cmp_eq a b).trans (by simp)
    all_goals simp [cmp]⟩

instance [Ordered α] [Untied α] : Untied (List α) :=
  ⟨fun a b => by
    induction a generalizing b with
    | nil => cases b <;> simp [cmp]
    | cons x xs ih =>
      cases b with
      | nil => simp [cmp]
      | cons y ys => exact (thenCmp_is_eq (cmp x y) (cmp xs ys)).trans (by simp [ih])⟩

/-- For two values of an enumeration or a union, whose constructors are known. -/
macro "untied" : tactic => `(tactic| first
  | exact ⟨fun _ => rfl, fun _ => rfl⟩
  | exact ⟨fun h => Ordering.noConfusion h, fun h => by cases h⟩
  | (rename_i a b; exact (Untied.cmp_eq a b).trans (by simp)))

section
variable [Ordered α]

theorem setAdd_cons (x y : α) (ys : List α) : setAdd (y :: ys) x = match cmp x y with
    | .lt => x :: y :: ys | .eq => y :: ys | .gt => y :: setAdd ys x := by
  show (Ordering.rec (x :: y :: ys) (y :: ys) (y :: setAdd ys x) (cmp x y) : List α) = _
  cases cmp x y <;> rfl

theorem length_setAdd (s : List α) (x : α) :
    s.length ≤ (setAdd s x).length ∧ (setAdd s x).length ≤ s.length + 1 ∧ 0 < (setAdd s x).length := by
  induction s with
  | nil => simp [setAdd]
  | cons y ys ih => rw [setAdd_cons]; split <;> simp; omega

theorem length_union (s items : List α) :
    s.length ≤ (union s items).length ∧ (union s items).length ≤ s.length + items.length := by
  induction items with
  | nil => simp [union]
  | cons x xs ih =>
    have := length_setAdd (union s xs) x
    rw [show union s (x :: xs) = setAdd (union s xs) x from rfl, List.length_cons]; omega

theorem length_toSet (items : List α) : (toSet items).length ≤ items.length := by
  simpa [toSet] using (length_union [] items).2

grind_pattern length_setAdd => (setAdd s x).length
grind_pattern length_union => (union s items).length
grind_pattern length_toSet => (toSet items).length

@[simp, grind =] theorem toSet_nil : toSet ([] : List α) = [] := rfl

variable [Untied α]

@[simp, grind =] theorem mem_setAdd (s : List α) (x y : α) : y ∈ setAdd s x ↔ y = x ∨ y ∈ s := by
  induction s with
  | nil => simp [setAdd]
  | cons z zs ih => rw [setAdd_cons]; split <;> simp_all [or_left_comm]

@[simp, grind =] theorem mem_union (s items : List α) (y : α) : y ∈ union s items ↔ y ∈ s ∨ y ∈ items := by
  induction items with
  | nil => simp [union]
  | cons x xs ih => show y ∈ setAdd (union s xs) x ↔ _; simp [ih, or_left_comm]

@[simp, grind =] theorem mem_toSet (items : List α) (y : α) : y ∈ toSet items ↔ y ∈ items := by
  simp [toSet]

theorem length_setAdd_new {s : List α} {x : α} (h : x ∉ s) : (setAdd s x).length = s.length + 1 := by
  induction s with
  | nil => rfl
  | cons y ys ih => rw [setAdd_cons]; split <;> simp_all

grind_pattern length_setAdd_new => (setAdd s x).length

/-- `len(set(xs)) == 1` -/
@[simp] theorem one_kind_iff (items : List α) :
    ((toSet items).length : Int) = 1 ↔ items ≠ [] ∧ ∀ a ∈ items, ∀ b ∈ items, a = b := by
  rw [show ((toSet items).length : Int) = 1 ↔ (toSet items).length = 1 by omega, List.length_eq_one_iff]
  constructor
  · rintro ⟨only, h⟩
    have all y : y ∈ items ↔ y = only := by rw [← mem_toSet, h, List.mem_singleton]
    exact ⟨List.ne_nil_of_mem ((all only).mpr rfl), by simp +contextual [all]⟩
  · rintro ⟨some, alike⟩
    induction items with
    | nil => exact absurd rfl some
    | cons x xs ih =>
      refine ⟨x, show setAdd (toSet xs) x = _ from ?_⟩
      by_cases none : xs = []
      · subst none; rfl
      · obtain ⟨y, h⟩ := ih none fun a left b right => alike a (.tail _ left) b (.tail _ right)
        cases alike x (.head _) y (.tail _ ((mem_toSet ..).mp (h ▸ .head _)))
        rw [h, setAdd_cons, (Untied.cmp_eq x x).mpr rfl]

end

/-! With a transitive order, a set has one form. -/

open Std (TransCmp)

theorem transCmp_of {order : α → α → Ordering} (known : α → α → Ordering) [TransCmp known]
    (same : ∀ a b, order a b = known a b) : TransCmp order :=
  (funext fun a => funext (same a) : order = known) ▸ ‹_›

instance : TransCmp (α := Int) cmp := transCmp_of compare cmp_int
instance : TransCmp (α := Nat) cmp := transCmp_of compare cmpNat_eq

theorem thenCmp_eq (a b : Ordering) : thenCmp a b = a.then b := by cases a <;> rfl

instance [Ordered α] [TransCmp (α := α) cmp] : TransCmp (α := List α) cmp :=
  transCmp_of (List.compareLex cmp) fun a b => by
    induction a generalizing b with
    | nil => cases b <;> rfl
    | cons x xs ih =>
      cases b with
      | nil => rfl
      | cons y ys => rw [List.compareLex_cons_cons, ← ih]; exact thenCmp_eq ..

instance [Ordered α] [Ordered β] [left : TransCmp (α := α) cmp] [right : TransCmp (α := β) cmp] :
    TransCmp (α := α × β) cmp :=
  have : TransCmp fun a b : α × β => cmp a.1 b.1 := { eq_swap := left.eq_swap, isLE_trans := left.isLE_trans }
  have : TransCmp fun a b : α × β => cmp a.2 b.2 := { eq_swap := right.eq_swap, isLE_trans := right.isLE_trans }
  transCmp_of (compareLex (fun a b => cmp a.1 b.1) fun a b => cmp a.2 b.2) fun _ _ => thenCmp_eq ..

section
variable [Ordered α] [Untied α] [TransCmp (α := α) cmp]

theorem setAdd_rising {s : List α} (x : α) (h : s.Pairwise (cmp · · = .lt)) :
    (setAdd s x).Pairwise (cmp · · = .lt) := by
  induction s with
  | nil => exact List.pairwise_singleton ..
  | cons y ys ih =>
    have ⟨first, later⟩ := List.pairwise_cons.mp h
    rw [setAdd_cons]
    split <;> rename_i order
    · exact .cons (List.forall_mem_cons.mpr ⟨order, fun z inside => TransCmp.lt_trans order (first z inside)⟩) h
    · exact h
    · exact .cons (by simpa using ⟨Std.OrientedCmp.lt_of_gt order, first⟩) (ih later)

theorem toSet_rising (items : List α) : (toSet items).Pairwise (cmp · · = .lt) := by
  induction items with
  | nil => exact .nil
  | cons x xs ih => exact setAdd_rising x ih

theorem rising_ext {s t : List α} (left : s.Pairwise (cmp · · = .lt)) (right : t.Pairwise (cmp · · = .lt))
    (same : ∀ x, x ∈ s ↔ x ∈ t) : s = t := by
  have differ {a b : α} (h : cmp a b = .lt) : a ≠ b := fun same => by simp [(Untied.cmp_eq a b).mpr same] at h
  exact ((List.perm_ext_iff_of_nodup (left.imp differ) (right.imp differ)).mpr same).eq_of_pairwise
    (fun a b _ _ h other => absurd other (Std.OrientedCmp.not_lt_of_lt (cmp := cmp) (a := a) (b := b) h)) left right

@[simp] theorem toSet_eq_iff (xs ys : List α) : toSet xs = toSet ys ↔ ∀ x, x ∈ xs ↔ x ∈ ys :=
  ⟨fun h x => by rw [← mem_toSet, h, mem_toSet],
    fun h => rising_ext (toSet_rising xs) (toSet_rising ys) (by simpa using h)⟩

/-- With the next, this gives every expression of sets the form `toSet _`. -/
@[simp] theorem filter_toSet (xs : List α) (p : α → Bool) : (toSet xs).filter p = toSet (xs.filter p) :=
  rising_ext ((toSet_rising xs).filter p) (toSet_rising _) (by simp)

omit [Untied α] [TransCmp (α := α) cmp] in
@[simp] theorem union_toSet (xs ys : List α) : union (toSet xs) ys = toSet (ys ++ xs) := by
  induction ys with
  | nil => rfl
  | cons y ys ih => exact congrArg (setAdd · y) ih

@[simp, grind =] theorem toLargeSet_eq (xs : List α) : toLargeSet xs = toSet xs := by
  rw [toLargeSet, ite_eq]; split <;> simp

@[grind =] theorem toSet_push (xs : List α) (x : α) : toSet (xs ++ [x]) = setAdd (toSet xs) x :=
  (toSet_eq_iff _ (x :: xs)).mpr (by simp [or_comm])

theorem setAdd_old {xs : List α} {x : α} (h : x ∈ xs) : setAdd (toSet xs) x = toSet xs :=
  (toSet_eq_iff (x :: xs) xs).mpr (by simpa using h)

grind_pattern setAdd_old => setAdd (toSet xs) x

/-- `len(set(xs)) == len(xs)` -/
@[simp] theorem all_distinct_iff (xs : List α) : ((toSet xs).length : Int) = xs.length ↔ xs.Nodup := by
  induction xs with
  | nil => simp
  | cons x xs ih =>
    have := length_toSet xs
    rw [List.nodup_cons, ← ih, List.length_cons, show toSet (x :: xs) = setAdd (toSet xs) x from rfl]
    by_cases old : x ∈ xs
    · simp [setAdd_old, old]; omega
    · simp [length_setAdd_new, old]

@[simp] theorem distinct_all_iff (xs : List α) : (xs.length : Int) = (toSet xs).length ↔ xs.Nodup :=
  eq_comm.trans (all_distinct_iff xs)

grind_pattern all_distinct_iff => (toSet xs).length

end

attribute [simp] discard intersection minus subset properSubset disjoint symmetricDifference

/-! ## Dicts -/

attribute [simp] keys values hasKey dictGet dictGetOr dictDefault toDict

@[simp, grind =] theorem length_byKey [Ordered κ] (d : List (κ × ν)) : (byKey d).length = d.length := by
  simp [byKey]

@[simp, grind =] theorem mem_byKey [Ordered κ] (d : List (κ × ν)) (entry : κ × ν) :
    entry ∈ byKey d ↔ entry ∈ d := by
  simp [byKey]

variable [Same κ]

@[simp, grind =] theorem lookup_nil (key : κ) : lookup ([] : List (κ × ν)) key = none := rfl

@[simp, grind =] theorem lookup_cons (entry : κ × ν) (d : List (κ × ν)) (key : κ) :
    lookup (entry :: d) key = if same key entry.1 then some entry.2 else lookup d key :=
  ite_eq (same key entry.1) _ _

@[simp, grind =] theorem dictSet_nil (key : κ) (value : ν) : dictSet [] key value = [(key, value)] := rfl

theorem dictSet_cons (entry : κ × ν) (d : List (κ × ν)) (key : κ) (value : ν) :
    dictSet (entry :: d) key value =
      if same key entry.1 then (key, value) :: d else entry :: dictSet d key value :=
  ite_eq (same key entry.1) _ _

@[simp, grind =] theorem lookup_append (d e : List (κ × ν)) (key : κ) :
    lookup (d ++ e) key = (lookup d key).or (lookup e key) := by
  induction d with
  | nil => simp
  | cons entry d ih => simp only [List.cons_append, lookup_cons, ih]; split <;> simp

@[simp, grind =] theorem lookup_dictSet (d : List (κ × ν)) (key other : κ) (value : ν) :
    lookup (dictSet d key value) other = if same other key then some value else lookup d other := by
  induction d with
  | nil => simp
  | cons entry d ih => rw [dictSet_cons]; split <;> simp only [lookup_cons, ih] <;> grind

@[simp, grind =] theorem lookup_dictDiscard (d : List (κ × ν)) (key other : κ) :
    lookup (dictDiscard d key) other = if same other key then none else lookup d other := by
  simp only [dictDiscard, filter_eq, not_eq]
  induction d with
  | nil => simp
  | cons entry d ih => rw [List.filter_cons]; split <;> simp only [lookup_cons, ih] <;> grind

theorem mem_of_lookup {d : List (κ × ν)} {key : κ} {value : ν} (h : lookup d key = some value) :
    (key, value) ∈ d := by
  induction d with
  | nil => cases h
  | cons entry d ih => rw [lookup_cons] at h; split at h <;> simp_all [Prod.ext_iff]

theorem lookup_cases (d : List (κ × ν)) (key : κ) :
    lookup d key = none ∨ ∃ value, lookup d key = some value ∧ (key, value) ∈ d := by
  cases h : lookup d key
  · exact .inl rfl
  · exact .inr ⟨_, rfl, mem_of_lookup h⟩

theorem lookup_of_mem {d : List (κ × ν)} {entry : κ × ν} (h : entry ∈ d) : lookup d entry.1 ≠ none := by
  induction d with
  | nil => cases h
  | cons first d ih => rw [lookup_cons]; split <;> simp_all [Prod.ext_iff]

grind_pattern lookup_cases => lookup d key
grind_pattern lookup_of_mem => entry ∈ d, lookup d entry.1
grind_pattern lookup_of_mem => entry ∈ d where
  gen < 2

theorem mem_dictSet {d : List (κ × ν)} {key : κ} {value : ν} {entry : κ × ν}
    (h : entry ∈ dictSet d key value) : entry = (key, value) ∨ entry ∈ d := by
  induction d with
  | nil => simpa using h
  | cons first d ih =>
    rw [dictSet_cons] at h
    split at h <;> rcases List.mem_cons.mp h with h | h
    · exact .inl h
    · exact .inr (.tail _ h)
    · exact .inr (h ▸ .head _)
    · exact (ih h).imp id (.tail _)

grind_pattern mem_dictSet => entry ∈ dictSet d key value

@[simp, grind =] theorem mem_dictDiscard (d : List (κ × ν)) (key : κ) (entry : κ × ν) :
    entry ∈ dictDiscard d key ↔ entry ∈ d ∧ key ≠ entry.1 := by
  simp [dictDiscard]

theorem length_dictDiscard (d : List (κ × ν)) (key : κ) :
    (dictDiscard d key).length + (if (lookup d key).isSome then 1 else 0) ≤ d.length := by
  simp only [dictDiscard, filter_eq]
  cases h : lookup d key with
  | none => exact List.length_filter_le ..
  | some value => exact List.length_filter_lt_length_iff_exists.mpr ⟨_, mem_of_lookup h, by simp⟩

grind_pattern length_dictDiscard => (dictDiscard d key).length

@[grind =] theorem keys_dictSet (d : List (κ × ν)) (key : κ) (value : ν) :
    (dictSet d key value).map Prod.fst =
      if (lookup d key).isSome then d.map Prod.fst else d.map Prod.fst ++ [key] := by
  induction d with
  | nil => simp
  | cons entry d ih =>
    rw [dictSet_cons, lookup_cons]
    split
    · simp_all
    · rw [List.map_cons, ih]; split <;> rfl

@[simp, grind =] theorem length_dictSet (d : List (κ × ν)) (key : κ) (value : ν) :
    (dictSet d key value).length = if (lookup d key).isSome then d.length else d.length + 1 := by
  rw [← List.length_map Prod.fst, keys_dictSet]; split <;> simp

/-- Any sum over the entries, such as that of the values. -/
@[simp, grind =] theorem sum_dictSet (d : List (κ × ν)) (key : κ) (value : ν) (f : κ × ν → Int) :
    ((dictSet d key value).map f).sum =
      (d.map f).sum - ((lookup d key).map fun old => f (key, old)).getD 0 + f (key, value) := by
  induction d with
  | nil => simp
  | cons entry d ih => cases entry; rw [dictSet_cons, lookup_cons]; split <;> simp_all <;> omega

@[simp, grind =] theorem dictUpdate_nil (d : List (κ × ν)) : dictUpdate d [] = d := rfl

@[simp, grind =] theorem dictUpdate_cons (d entries : List (κ × ν)) (entry : κ × ν) :
    dictUpdate d (entry :: entries) = dictUpdate (dictSet d entry.1 entry.2) entries := rfl

@[simp, grind =] theorem lookup_dictUpdate (d entries : List (κ × ν)) (key : κ) :
    lookup (dictUpdate d entries) key = (lookup entries.reverse key).or (lookup d key) := by
  induction entries generalizing d with
  | nil => simp
  | cons entry entries ih => simp [ih]; split <;> simp

theorem mem_dictUpdate {d entries : List (κ × ν)} {entry : κ × ν} (h : entry ∈ dictUpdate d entries) :
    entry ∈ d ∨ entry ∈ entries := by
  induction entries generalizing d with
  | nil => exact .inl h
  | cons first entries ih =>
    rcases ih (d := dictSet d first.1 first.2) h with h | h
    · exact (mem_dictSet h).symm.imp id fun (same : entry = first) => same ▸ .head _
    · exact .inr (.tail _ h)

grind_pattern mem_dictUpdate => entry ∈ dictUpdate d entries

end Extract.Py
