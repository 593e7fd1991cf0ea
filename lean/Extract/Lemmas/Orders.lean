import Extract.Lemmas.Lists

/-! Sorting, `min` and `max`. Every way to say that integers are in order becomes `List.Pairwise`. -/

namespace Extract.Py
variable {α β κ : Type}

theorem cmpNat_eq (m n : Nat) : cmpNat m n = if m < n then .lt else if m = n then .eq else .gt := by
  show Py.ite (m.ble n) (Py.ite (m.beq n) Ordering.eq .lt) .gt = _
  simp; grind

theorem cmp_int (a b : Int) : cmp a b = if a < b then .lt else if a = b then .eq else .gt := by
  cases a <;> cases b <;> simp only [cmp, cmpNat_eq, Int.ofNat_eq_natCast] <;> grind

@[simp] theorem before_int (a b : Int) : before a b = decide (a < b) := by
  rw [before, cmp_int]
  by_cases a < b <;> by_cases a = b <;> simp [*]

/-! ## Neighbours -/

theorem pairwise_iff_nth [Nonempty α] (xs : List α) (r : α → α → Prop) :
    xs.Pairwise r ↔ ∀ i j : Int, 0 ≤ i → i < j → j < xs.length → r (nth xs i) (nth xs j) := by
  rw [List.pairwise_iff_getElem]
  constructor
  · intro h i j _ _ _
    rw [nth_eq i.toNat (by omega) (by omega), nth_eq j.toNat (by omega) (by omega)]
    exact h _ _ _ _ (by omega)
  · intro h m n left right _
    rw [← nth_eq m left (.inl rfl), ← nth_eq n right (.inl rfl)]
    exact h _ _ (by omega) (by omega) (by omega)

theorem of_pairwise [Nonempty α] {xs : List α} {r : α → α → Prop} {i j : Int} (h : xs.Pairwise r) :
    0 ≤ i → i < j → j < xs.length → r (nth xs i) (nth xs j) :=
  (pairwise_iff_nth xs r).mp h i j

grind_pattern of_pairwise => xs.Pairwise r, nth xs i, nth xs j

attribute [simp] List.pairwise_append List.nodup_append

grind_pattern List.Pairwise.drop => (l.drop i).Pairwise R
grind_pattern List.Pairwise.take => (l.take i).Pairwise R

section
variable {r : Int → Int → Prop} [Trans r r r] (xs : List Int)

theorem neighbours_iff :
    (∀ i : Int, 0 ≤ i → i + 1 < xs.length → r (nth xs i) (nth xs (i + 1))) ↔ xs.Pairwise r := by
  rw [pairwise_iff_nth]
  refine ⟨fun h i j low less high => ?_, fun h i low high => h i _ low (by omega) high⟩
  obtain ⟨gap, rfl⟩ : ∃ gap : Nat, j = i + gap + 1 := ⟨(j - i - 1).toNat, by omega⟩
  induction gap with
  | zero => simpa using h i low (by omega)
  | succ gap ih =>
    refine Trans.trans (r := r) (s := r) (ih (by omega) (by omega)) ?_
    simpa [Int.add_assoc] using h (i + gap + 1) (by omega) (by omega)

theorem zip_tail_iff : (∀ a b, (a, b) ∈ xs.zip xs.tail → r a b) ↔ xs.Pairwise r := by
  rw [forall_zip, ← neighbours_iff]
  refine forall_congr' fun i => imp_congr_right fun low => ⟨fun h _ => ?_, fun h _ high => ?_⟩
  · rw [← nth_tail low ‹_›]; exact h (by omega) (by simp; omega)
  · simp at high; rw [nth_tail low (by omega)]; exact h (by omega)

theorem with_next_iff : (∀ i : Int, 0 ≤ i → i < xs.length - 1 →
    (-xs.length ≤ i ∧ i < xs.length) ∧ (-xs.length ≤ i + 1 ∧ i + 1 < xs.length) ∧
      r (nth xs i) (nth xs (i + 1))) ↔ xs.Pairwise r := by
  rw [← neighbours_iff]
  exact forall_congr' fun i => imp_congr_right fun _ =>
    ⟨fun h _ => (h (by omega)).2.2, fun h _ => ⟨by omega, by omega, h (by omega)⟩⟩

end

private instance : Trans (α := Int) (fun a b => b ≤ a) (fun a b => b ≤ a) (fun a b => b ≤ a) := ⟨by omega⟩
private instance : Trans (α := Int) (fun a b => b < a) (fun a b => b < a) (fun a b => b < a) := ⟨by omega⟩

@[simp high] theorem ascending_iff (xs : List Int) :
    (∀ a b, (a, b) ∈ xs.zip xs.tail → a ≤ b) ↔ xs.Pairwise (· ≤ ·) := zip_tail_iff xs
@[simp high] theorem rising_iff (xs : List Int) :
    (∀ a b, (a, b) ∈ xs.zip xs.tail → a < b) ↔ xs.Pairwise (· < ·) := zip_tail_iff xs
@[simp high] theorem descending_iff (xs : List Int) :
    (∀ a b, (a, b) ∈ xs.zip xs.tail → b ≤ a) ↔ xs.Pairwise fun a b => b ≤ a :=
  zip_tail_iff (r := fun a b => b ≤ a) xs
@[simp high] theorem falling_iff (xs : List Int) :
    (∀ a b, (a, b) ∈ xs.zip xs.tail → b < a) ↔ xs.Pairwise fun a b => b < a :=
  zip_tail_iff (r := fun a b => b < a) xs

attribute [simp high] with_next_iff

/-- A list that is out of order has two such items; and neighbours, if the order is transitive. -/
theorem pairwise_or_not [Nonempty α] (xs : List α) (r : α → α → Prop) :
    xs.Pairwise r ∨ ∃ i j : Int, 0 ≤ i ∧ i < j ∧ j < xs.length ∧ ¬r (nth xs i) (nth xs j) ∧
      (j = i + 1 ∨ r (nth xs i) (nth xs (j - 1)) ∧ r (nth xs (j - 1)) (nth xs j)) := by
  refine Classical.or_iff_not_imp_right.mpr fun none => (pairwise_iff_nth ..).mpr fun i j low less high => ?_
  obtain ⟨gap, rfl⟩ : ∃ gap : Nat, j = i + gap + 1 := ⟨(j - i - 1).toNat, by omega⟩
  have holds i j a b c e := Classical.not_not.mp fun d => none ⟨i, j, a, b, c, d, e⟩
  induction gap with
  | zero => exact holds _ _ low less high (.inl (by omega))
  | succ gap ih =>
    refine holds _ _ low less high (.inr ⟨?_, holds _ _ (by omega) (by omega) high (.inl (by omega))⟩)
    simpa [Int.add_assoc, Int.add_sub_assoc] using ih (by omega) (by omega)

theorem nodup_iff (xs : List α) : xs.Nodup ↔ xs.Pairwise (· ≠ ·) := .rfl

namespace ByIndex
scoped grind_pattern nodup_iff => xs.Nodup
scoped grind_pattern pairwise_or_not => xs.Pairwise r where
  gen < 2
end ByIndex

/-! ## Sorting -/

theorem insertSorted_cons (precedes : α → α → Bool) (x y : α) (ys : List α) :
    insertSorted precedes x (y :: ys) =
      if precedes y x then y :: insertSorted precedes x ys else x :: y :: ys :=
  ite_eq (precedes y x) _ _

theorem insertSorted_perm (precedes : α → α → Bool) (x : α) (xs : List α) :
    (insertSorted precedes x xs).Perm (x :: xs) := by
  induction xs with
  | nil => exact .refl _
  | cons y ys ih =>
    rw [insertSorted_cons]
    split
    · exact (ih.cons y).trans (.swap ..)
    · exact .refl _

theorem mergeSort_succ (precedes : α → α → Bool) (depth : Nat) (xs : List α) :
    mergeSort precedes (depth + 1) xs = (mergeSort precedes depth (xs.take (4 <<< depth))).merge
      (mergeSort precedes depth (xs.drop (4 <<< depth))) fun x y => !precedes y x := by
  rw [← take_eq, ← drop_eq, ← Compiled.merged, ← Compiled.merged_eq]; rfl

theorem mergeSort_perm (precedes : α → α → Bool) (depth : Nat) (xs : List α) :
    (mergeSort precedes depth xs).Perm xs := by
  induction depth generalizing xs with
  | zero =>
    induction xs with
    | nil => exact .refl _
    | cons x xs ih => exact (insertSorted_perm ..).trans (ih.cons x)
  | succ depth ih =>
    rw [mergeSort_succ]
    exact (List.merge_perm_append _).trans (((ih _).append (ih _)).trans (.of_eq (List.take_append_drop ..)))

theorem sorted_perm [Ordered α] (xs : List α) : (sorted xs).Perm xs := mergeSort_perm ..

theorem sortedByKey_perm [Ordered κ] (keyed : List (κ × α)) (descending : Bool) :
    (sortedByKey keyed descending).Perm (keyed.map Prod.snd) := by
  simp only [sortedByKey, map_eq]
  exact (mergeSort_perm ..).map _

@[simp, grind =] theorem length_sorted [Ordered α] (xs : List α) : (sorted xs).length = xs.length :=
  (sorted_perm xs).length_eq

@[simp, grind =] theorem mem_sorted [Ordered α] (xs : List α) (x : α) : x ∈ sorted xs ↔ x ∈ xs :=
  (sorted_perm xs).mem_iff

@[simp, grind =] theorem sum_sorted (xs : List Int) : (sorted xs).sum = xs.sum :=
  (sorted_perm xs).foldr_eq' (by omega) 0

@[simp, grind =] theorem length_sortedByKey [Ordered κ] (keyed : List (κ × α)) (descending : Bool) :
    (sortedByKey keyed descending).length = keyed.length := by
  simpa using (sortedByKey_perm keyed descending).length_eq

@[simp, grind =] theorem mem_sortedByKey [Ordered κ] (keyed : List (κ × α)) (descending : Bool) (x : α) :
    x ∈ sortedByKey keyed descending ↔ x ∈ keyed.map Prod.snd :=
  (sortedByKey_perm keyed descending).mem_iff

/-- A sort leaves in order whatever number its comparison goes by. -/
theorem mergeSort_ascending {precedes : α → α → Bool} (rank : α → Int)
    (yes : ∀ a b, precedes a b = true → rank a ≤ rank b) (no : ∀ a b, ¬precedes a b = true → rank b ≤ rank a)
    (depth : Nat) (xs : List α) : (mergeSort precedes depth xs).Pairwise (rank · ≤ rank ·) := by
  have least {x y : α} {ys : List α} (le : rank x ≤ rank y) (order : (y :: ys).Pairwise (rank · ≤ rank ·)) :
      ∀ z ∈ y :: ys, rank x ≤ rank z :=
    List.forall_mem_cons.mpr ⟨le, fun _ later => Int.le_trans le (List.rel_of_pairwise_cons order later)⟩
  induction depth generalizing xs with
  | zero =>
    induction xs with
    | nil => exact .nil
    | cons x xs ih =>
      show (insertSorted precedes x (mergeSort precedes 0 xs)).Pairwise _
      generalize mergeSort precedes 0 xs = ys at ih
      induction ys with
      | nil => exact List.pairwise_singleton ..
      | cons y ys more =>
        rw [insertSorted_cons]; split
        · exact .cons (fun z h => (List.mem_cons.mp ((insertSorted_perm ..).mem_iff.mp h)).elim (· ▸ yes _ _ ‹_›)
            (List.rel_of_pairwise_cons ih)) (more ih.tail)
        · exact .cons (least (no _ _ ‹_›) ih) ih
  | succ depth ih =>
    have left := ih (xs.take (4 <<< depth)); have right := ih (xs.drop (4 <<< depth))
    rw [mergeSort_succ]
    generalize mergeSort precedes depth (xs.take _) = ys, mergeSort precedes depth (xs.drop _) = zs at left right
    induction ys generalizing zs with
    | nil => rwa [List.nil_merge]
    | cons y ys first =>
      induction zs with
      | nil => rwa [List.merge_right]
      | cons z zs second =>
        rw [List.cons_merge_cons]; split <;> rename_i order
        · exact .cons (fun _ h => (List.mem_merge.mp h).elim (List.rel_of_pairwise_cons left)
            (least (no _ _ (by simpa using order)) right _)) (first _ left.tail right)
        · exact .cons (fun _ h => (List.mem_merge.mp h).elim (least (yes _ _ (by simpa using order)) left _)
            (List.rel_of_pairwise_cons right)) (second right.tail)

theorem before_le (a b : Int) : (before a b = true → a ≤ b) ∧ (¬before a b = true → b ≤ a) := by
  rw [before_int, decide_eq_true_eq]; exact ⟨Int.le_of_lt, Int.not_lt.mp⟩

@[simp] theorem sorted_ascending (xs : List Int) : (sorted xs).Pairwise (· ≤ ·) :=
  mergeSort_ascending id (before_le · · |>.1) (before_le · · |>.2) ..

grind_pattern sorted_ascending => sorted xs

@[simp] theorem eq_sorted_iff (xs ys : List Int) :
    ys = sorted xs ↔ ys.Pairwise (· ≤ ·) ∧ ys.Perm xs :=
  ⟨fun h => h ▸ ⟨sorted_ascending xs, sorted_perm xs⟩, fun ⟨order, same⟩ =>
    (same.trans (sorted_perm xs).symm).eq_of_pairwise (by omega) order (sorted_ascending xs)⟩

@[simp] theorem sorted_eq_iff (xs ys : List Int) :
    sorted xs = ys ↔ ys.Pairwise (· ≤ ·) ∧ ys.Perm xs := eq_comm.trans (eq_sorted_iff xs ys)

@[simp] theorem sorted_perm_iff [Ordered α] (xs ys : List α) : (sorted xs).Perm ys ↔ xs.Perm ys :=
  ⟨(sorted_perm xs).symm.trans, (sorted_perm xs).trans⟩

/-! ## Extremes -/

/-- The first item that no later one beats, where there are items. -/
noncomputable def top [Nonempty α] (xs : List α) (beats : α → α → Bool) : α :=
  (best xs beats).getD Classical.ofNonempty

@[simp] theorem best_eq [Nonempty α] (xs : List α) (beats : α → α → Bool) :
    best xs beats = if xs ≠ [] then some (top xs beats) else none := by
  cases xs <;> rfl

@[simp] theorem top_single [Nonempty α] (x : α) (beats : α → α → Bool) : top [x] beats = x := rfl

theorem top_step [Nonempty α] (x y : α) (ys : List α) (beats : α → α → Bool) :
    top (x :: y :: ys) beats = top ((if beats y x then y else x) :: ys) beats := by
  rw [← ite_eq]; rfl

theorem top_mem [Nonempty α] {xs : List α} {beats : α → α → Bool} (h : xs ≠ []) : top xs beats ∈ xs := by
  obtain ⟨x, ys, rfl⟩ := List.exists_cons_of_ne_nil h
  clear h
  induction ys generalizing x with
  | nil => simp
  | cons y ys ih =>
    rw [top_step]
    rcases List.mem_cons.mp (ih (if beats y x then y else x)) with first | later
    · rw [first]; split <;> simp
    · simp [later]

grind_pattern top_mem => top xs beats

theorem top_ranks_first [Nonempty α] {xs : List α} {beats : α → α → Bool} (rank : α → Int)
    (by_rank : ∀ a b, beats a b = true ↔ rank a < rank b) {z : α} (h : z ∈ xs) :
    rank (top xs beats) ≤ rank z := by
  obtain ⟨x, ys, rfl⟩ := List.exists_cons_of_ne_nil (List.ne_nil_of_mem h)
  induction ys generalizing x z with
  | nil => simp_all
  | cons y ys ih =>
    rw [top_step]
    have first := ih (if beats y x then y else x) (.head _)
    have lower : rank (if beats y x then y else x) ≤ Min.min (rank x) (rank y) := by
      split <;> rename_i order <;> rw [by_rank] at order <;> omega
    simp only [List.mem_cons] at h
    rcases h with rfl | rfl | later
    · omega
    · omega
    · exact ih _ (.tail _ later)

/-- `min(xs)`, where there are items. -/
noncomputable def lowest (xs : List Int) : Int := top xs lt
/-- `max(xs)`, where there are items. -/
noncomputable def highest (xs : List Int) : Int := top xs fun a b => lt b a

@[simp high] theorem least_eq (xs : List Int) :
    least lt xs = if xs ≠ [] then some (lowest xs) else none := best_eq ..

@[simp high] theorem greatest_eq (xs : List Int) :
    greatest lt xs = if xs ≠ [] then some (highest xs) else none := best_eq ..

attribute [simp ↓] least_eq greatest_eq

theorem lowest_spec (xs : List Int) : (xs ≠ [] → lowest xs ∈ xs) ∧ ∀ x ∈ xs, lowest xs ≤ x :=
  ⟨top_mem, fun _ => top_ranks_first id (by simp)⟩

theorem highest_spec (xs : List Int) : (xs ≠ [] → highest xs ∈ xs) ∧ ∀ x ∈ xs, x ≤ highest xs :=
  ⟨top_mem, fun _ h => Int.le_of_neg_le_neg (top_ranks_first (-·) (by simp) h)⟩

grind_pattern lowest_spec => lowest xs
grind_pattern highest_spec => highest xs

@[simp, grind =] theorem lowest_push (xs : List Int) (x : Int) :
    lowest (xs ++ [x]) = if xs = [] then x else Min.min (lowest xs) x := by
  cases xs <;> simp [lowest, top, best, -best_eq]; omega

@[simp, grind =] theorem highest_push (xs : List Int) (x : Int) :
    highest (xs ++ [x]) = if xs = [] then x else Max.max (highest xs) x := by
  cases xs <;> simp [highest, top, best, -best_eq]; omega

end Extract.Py
