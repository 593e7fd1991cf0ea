import Extract.Lemmas.Results
import Extract.Py.Lists

/-!
Reading and writing a list at Python's indices, which are integers and may count from the end.

`grind` gets lost if it gives every item an index, so it does that only after `open Py.ByIndex`.
-/

namespace Extract.Py
variable {α β : Type}

@[simp] theorem take_eq (xs : List α) (n : Nat) : take xs n = xs.take n := by
  induction n generalizing xs with
  | zero => rfl
  | succ n ih =>
    cases xs with
    | nil => rfl
    | cons x xs => exact congrArg (x :: ·) (ih xs)

@[simp] theorem drop_eq (xs : List α) (n : Nat) : drop xs n = xs.drop n := drop_spec ..

/-- Where `xs[i]` stands in a list of this length. -/
def offset (length : Nat) (i : Int) : Nat := (if i < 0 then i + length else i).toNat

theorem offset_spec (length : Nat) (i : Int) :
    (0 ≤ i → (offset length i : Int) = i) ∧
      (i < 0 → -length ≤ i → (offset length i : Int) = i + length) := by
  unfold offset; omega

grind_pattern offset_spec => offset length i

/-- `grind` applies what holds of all `0 ≤ i` to every integer in sight, but this only where it fits. -/
def Inside (low high i : Int) : Prop := low ≤ i ∧ i < high

theorem inside_iff (low high i : Int) : Inside low high i ↔ low ≤ i ∧ i < high := .rfl
grind_pattern inside_iff => Inside low high i

/-- Marks a range of which something is said, so that `ByIndex` can try each index in sight on it. -/
def Span (_low _high : Int) : Prop := True

theorem span (low high : Int) : Span low high := trivial
grind_pattern span => Span low high

theorem forall_inside (low high : Int) (p : Int → Prop) :
    (∀ i, low ≤ i → i < high → p i) ↔ Span low high ∧ ∀ i, Inside low high i → p i := by
  simp [Inside, Span]

theorem exists_inside (low high : Int) (p : Int → Prop) :
    (∃ i, low ≤ i ∧ i < high ∧ p i) ↔ ∃ i, Inside low high i ∧ p i := by
  simp [Inside, and_assoc]

theorem index_inside (length : Nat) (i : Int) : (-length ≤ i ∧ i < length) ↔ Inside (-length) length i := .rfl

/-- The last step before `grind`. -/
macro "fold_ranges" : tactic =>
  `(tactic| try simp only [forall_inside, exists_inside, index_inside] at *)

theorem length_zero (xs : List α) : xs = [] ↔ xs.length = 0 := List.length_eq_zero_iff.symm

theorem item_eq (xs : List α) (n : Nat) : item xs n = unwrap xs[n]? := by
  rw [Compiled.item_eq]; rfl

theorem get_eq_unwrap (xs : List α) (i : Int) :
    get xs i = if -xs.length ≤ i ∧ i < xs.length then unwrap xs[offset xs.length i]? else .raised := by
  have := offset_spec xs.length i
  cases i with
  | ofNat n =>
    rw [show get xs (.ofNat n) = item xs n from rfl, item_eq]
    rw [Int.ofNat_eq_natCast] at *
    split
    · congr 2
    · rw [List.getElem?_eq_none (by omega)]; rfl
  | negSucc n =>
    rw [show get xs (.negSucc n) = item (reverse xs) n from rfl, item_eq, reverse_eq]
    split
    · rw [List.getElem?_reverse (by omega)]; congr 2; omega
    · rw [List.getElem?_eq_none (by simp; omega)]; rfl

/-- For items of a type that is not known to have a value. -/
theorem get_cases (xs : List α) (i : Int) :
    (-xs.length ≤ i ∧ i < xs.length ∧ ∃ x ∈ xs, get xs i = .ok x) ∨
      (¬(-xs.length ≤ i ∧ i < xs.length) ∧ get xs i = .raised) := by
  have := offset_spec xs.length i
  rw [get_eq_unwrap]
  split <;> rename_i h
  · have inside : offset xs.length i < xs.length := by omega
    exact .inl ⟨h.1, h.2, _, List.getElem_mem inside, by simp⟩
  · exact .inr ⟨h, rfl⟩

grind_pattern get_cases => get xs i

@[simp low, grind =] theorem yields_get {p : α → Prop} (xs : List α) (i : Int) :
    Yields (get xs i) p ↔ -xs.length ≤ i ∧ i < xs.length ∧ ∀ x, get xs i = .ok x → p x := by
  rcases get_cases xs i with ⟨_, _, _, _, got⟩ | ⟨outside, got⟩
  · simp [*]
  · simpa [got] using outside

theorem position_eq (xs : List α) (i : Int) :
    position xs i =
      if -xs.length ≤ i ∧ i < xs.length then .ok (offset xs.length i) else .raised := by
  simp [position, offset]; grind

theorem put_eq (xs : List α) (i : Int) (x : α) : put xs i x =
    if -xs.length ≤ i ∧ i < xs.length then xs.set (offset xs.length i) x else xs := by
  have := offset_spec xs.length i
  cases i with
  | ofNat n =>
    rw [show put xs (.ofNat n) x = replaced xs n x from rfl, replaced_eq]
    rw [Int.ofNat_eq_natCast] at *
    split
    · congr 1
    · exact List.set_eq_of_length_le (by omega)
  | negSucc n =>
    show (Res.rec (replaced xs · x) xs xs (position xs (.negSucc n)) : List α) = _
    rw [position_eq]
    split
    · exact replaced_eq ..
    · rfl

theorem set_eq_set (xs : List α) (i : Int) (x : α) : set xs i x =
    if -xs.length ≤ i ∧ i < xs.length then .ok (xs.set (offset xs.length i) x) else .raised := by
  rcases get_cases xs i with ⟨low, high, _, _, got⟩ | ⟨outside, got⟩
  · rw [set, got, put_eq, if_pos ⟨low, high⟩, if_pos ⟨low, high⟩]
  · rw [set, got, if_neg outside]

@[simp] theorem set_eq (xs : List α) (i : Int) (x : α) :
    set xs i x = if -xs.length ≤ i ∧ i < xs.length then .ok (put xs i x) else .raised := by
  rw [put_eq, set_eq_set]; split <;> rfl

@[simp, grind =] theorem length_put (xs : List α) (i : Int) (x : α) :
    (put xs i x).length = xs.length := by
  rw [put_eq]; split <;> simp

theorem mem_put {xs : List α} {i : Int} {x y : α} (h : y ∈ put xs i x) : y ∈ xs ∨ y = x := by
  rw [put_eq] at h
  split at h
  · exact List.mem_or_eq_of_mem_set h
  · exact .inl h

grind_pattern mem_put => y ∈ put xs i x

@[simp] theorem delete_eq (xs : List α) (i : Int) : delete xs i =
    if -xs.length ≤ i ∧ i < xs.length then .ok (xs.eraseIdx (offset xs.length i)) else .raised := by
  rw [delete, position_eq]
  split <;> simp [List.eraseIdx_eq_take_drop_succ]

@[simp] theorem offset_zero (length : Nat) : offset length 0 = 0 := rfl

@[simp] theorem eraseIdx_last (xs : List α) : xs.eraseIdx (offset xs.length (-1)) = xs.dropLast := by
  rw [show offset xs.length (-1) = xs.length - 1 by have := offset_spec xs.length (-1); simp [offset]; omega]
  exact List.eraseIdx_length_sub_one

variable [Nonempty α] [Nonempty β]

/-- `xs[i]`, where there is such an item. -/
noncomputable def nth (xs : List α) (i : Int) : α := xs[offset xs.length i]?.getD Classical.ofNonempty

theorem nth_eq {xs : List α} {i : Int} (n : Nat) (h : n < xs.length) (at_ : i = n ∨ i + xs.length = n) :
    nth xs i = xs[n] := by
  have := offset_spec xs.length i
  rw [nth, show offset xs.length i = n by omega, List.getElem?_eq_getElem h, Option.getD_some]

@[simp] theorem get_eq (xs : List α) (i : Int) :
    get xs i = if -xs.length ≤ i ∧ i < xs.length then .ok (nth xs i) else .raised := by
  have := offset_spec xs.length i
  rw [get_eq_unwrap]
  split
  · rw [nth, List.getElem?_eq_getElem (by omega)]; rfl
  · rfl

@[simp] theorem getOr_eq (xs : List α) (i : Int) (x : α) :
    getOr xs i x = if -xs.length ≤ i ∧ i < xs.length then nth xs i else x := by
  rw [getOr, get_eq]; split <;> rfl

theorem nth_mem {xs : List α} {i : Int} (low : -xs.length ≤ i) (high : i < xs.length) :
    nth xs i ∈ xs := by
  have := offset_spec xs.length i
  rw [nth_eq (offset xs.length i) (by omega) (by omega)]
  exact List.getElem_mem _

grind_pattern nth_mem => nth xs i

theorem nth_from_end {xs : List α} {i : Int} (negative : i < 0) (low : -xs.length ≤ i) :
    nth xs i = nth xs (i + xs.length) := by
  rw [nth_eq (i + xs.length).toNat (by omega) (by omega), nth_eq (i + xs.length).toNat (by omega) (by omega)]

grind_pattern nth_from_end => nth xs i where
  guard i < 0

theorem exists_nth {xs : List α} {x : α} (h : x ∈ xs) :
    ∃ i : Int, 0 ≤ i ∧ i < xs.length ∧ nth xs i = x := by
  obtain ⟨n, inside, rfl⟩ := List.getElem_of_mem h
  exact ⟨n, by omega, by omega, nth_eq n inside (.inl rfl)⟩

/-- Some index of an item. With it `grind` turns what it knows of every index to every item. -/
noncomputable def place (xs : List α) (x : α) : Int :=
  Classical.epsilon fun i => 0 ≤ i ∧ i < xs.length ∧ nth xs i = x

theorem nth_place {xs : List α} {x : α} (h : x ∈ xs) :
    0 ≤ place xs x ∧ place xs x < xs.length ∧ nth xs (place xs x) = x :=
  Classical.epsilon_spec (exists_nth h)

theorem index_in_span (xs : List α) (low high i : Int) :
    Span low high → nth xs i = nth xs i → (Inside low high i ↔ low ≤ i ∧ i < high) := fun _ _ => .rfl

namespace ByIndex
scoped grind_pattern index_in_span => Span low high, nth xs i where
  gen < 4
scoped grind_pattern nth_place => x ∈ xs where
  gen < 3
  guard x ∈ xs
end ByIndex

theorem nth_ext {xs ys : List α} (length : xs.length = ys.length)
    (items : ∀ i : Int, 0 ≤ i → i < xs.length → nth xs i = nth ys i) : xs = ys :=
  List.ext_getElem length fun n left right => by
    rw [← nth_eq n left (.inl rfl), ← nth_eq n right (.inl rfl), items n (by omega) (by omega)]

@[simp, grind =] theorem nth_cons_zero (x : α) (xs : List α) : nth (x :: xs) 0 = x := rfl

theorem nth_cons {x : α} {xs : List α} {i : Int} (low : 0 ≤ i) (high : i ≤ xs.length) :
    nth (x :: xs) i = if i = 0 then x else nth xs (i - 1) := by
  split
  · simp [*]
  · rw [nth_eq ((i - 1).toNat + 1) (by simp; omega) (by omega), nth_eq (i - 1).toNat (by omega) (by omega)]
    rfl

theorem nth_append {xs ys : List α} {i : Int} (low : 0 ≤ i) (high : i < xs.length + ys.length) :
    nth (xs ++ ys) i = if i < xs.length then nth xs i else nth ys (i - xs.length) := by
  rw [nth_eq i.toNat (by simp; omega) (by omega)]
  split
  · rw [nth_eq i.toNat (by omega) (by omega), List.getElem_append_left]
  · rw [nth_eq (i.toNat - xs.length) (by omega) (by omega), List.getElem_append_right (by omega)]

@[simp] theorem nth_last (xs : List α) (x : α) : nth (xs ++ [x]) (-1) = x := by
  rw [nth_eq xs.length (by simp) (by simp; omega)]; simp

theorem nth_put {xs : List α} {i j : Int} {x : α} (low : 0 ≤ j) (high : j < xs.length) :
    nth (put xs i x) j = if i = j ∨ i + xs.length = j then x else nth xs j := by
  have := offset_spec xs.length i
  rw [nth_eq j.toNat (by simp; omega) (by omega), nth_eq j.toNat (by omega) (by omega)]
  simp only [put_eq]
  grind

theorem nth_map {xs : List α} {f : α → β} {i : Int} (low : -xs.length ≤ i) (high : i < xs.length) :
    nth (xs.map f) i = f (nth xs i) := by
  have := offset_spec xs.length i
  rw [nth_eq (offset xs.length i) (by simp; omega) (by simp; omega),
    nth_eq (offset xs.length i) (by omega) (by omega), List.getElem_map]

theorem nth_take {xs : List α} {n : Nat} {i : Int} (low : 0 ≤ i) (high : i < n) (inside : i < xs.length) :
    nth (xs.take n) i = nth xs i := by
  rw [nth_eq i.toNat (by simp; omega) (by omega), nth_eq i.toNat (by omega) (by omega), List.getElem_take]

theorem nth_drop {xs : List α} {n : Nat} {i : Int} (low : 0 ≤ i) (high : i + n < xs.length) :
    nth (xs.drop n) i = nth xs (i + n) := by
  rw [nth_eq i.toNat (by simp; omega) (by omega), nth_eq (n + i.toNat) (by omega) (by omega), List.getElem_drop]

theorem nth_tail {xs : List α} {i : Int} (low : 0 ≤ i) (high : i + 1 < xs.length) :
    nth xs.tail i = nth xs (i + 1) := by
  rw [← List.drop_one]; exact nth_drop low high

theorem nth_dropLast {xs : List α} {i : Int} (low : 0 ≤ i) (high : i + 1 < xs.length) :
    nth xs.dropLast i = nth xs i := by
  rw [List.dropLast_eq_take]; exact nth_take low (by omega) (by omega)

theorem nth_reverse {xs : List α} {i : Int} (low : 0 ≤ i) (high : i < xs.length) :
    nth xs.reverse i = nth xs (xs.length - 1 - i) := by
  rw [nth_eq i.toNat (by simp; omega) (by omega), nth_eq (xs.length - 1 - i.toNat) (by omega) (by omega),
    List.getElem_reverse]

theorem nth_replicate {n : Nat} {x : α} {i : Int} (low : -n ≤ i) (high : i < n) :
    nth (List.replicate n x) i = x :=
  List.eq_of_mem_replicate (nth_mem (by simpa using low) (by simpa using high))

grind_pattern nth_cons => nth (x :: xs) i
grind_pattern nth_append => nth (xs ++ ys) i
grind_pattern nth_put => nth (put xs i x) j
grind_pattern nth_map => nth (xs.map f) i
grind_pattern nth_take => nth (xs.take n) i
grind_pattern nth_drop => nth (xs.drop n) i
grind_pattern nth_tail => nth xs.tail i
grind_pattern nth_dropLast => nth xs.dropLast i
grind_pattern nth_reverse => nth xs.reverse i
grind_pattern nth_replicate => nth (List.replicate n x) i

theorem first_and_tail {xs : List α} (h : xs ≠ []) : xs = nth xs 0 :: xs.tail := by
  cases xs <;> simp_all

theorem dropLast_and_last {xs : List α} (h : xs ≠ []) : xs = xs.dropLast ++ [nth xs (-1)] := by
  obtain ⟨ys, y, rfl⟩ := (List.eq_nil_or_concat xs).resolve_left h
  simp

theorem only_item {xs : List α} (h : xs.length = 1) : xs = [nth xs 0] := by
  obtain ⟨x, rfl⟩ := List.length_eq_one_iff.mp h
  rfl

namespace ByIndex
scoped grind_pattern length_zero => xs.length where
  gen < 1
scoped grind_pattern only_item => nth xs 0 where
  gen < 1
end ByIndex

grind_pattern first_and_tail => xs.tail where
  gen < 2
grind_pattern dropLast_and_last => xs.dropLast where
  gen < 2

theorem take_and_next {xs : List α} {m n : Nat} (next : m = n + 1) (inside : n < xs.length) :
    xs.take m = xs.take n ++ [nth xs n] := by
  rw [next, nth_eq n inside (.inl rfl), List.take_append_getElem]

theorem next_and_drop {xs : List α} {m n : Nat} (next : m = n + 1) (inside : n < xs.length) :
    xs.drop n = nth xs n :: xs.drop m := by
  rw [next, nth_eq n inside (.inl rfl), List.getElem_cons_drop]

grind_pattern take_and_next => xs.take m, xs.take n where
  gen < 2
grind_pattern next_and_drop => xs.drop m, xs.drop n where
  gen < 2

end Extract.Py
