import Extract.Lemmas.Indices

/-! Slices, ranges, sums, and lists that are made of other lists. -/

namespace Extract.Py
variable {α β κ : Type}

theorem contains_spec [Same α] (xs : List α) (x : α) : contains xs x = true ↔ x ∈ xs := contains_iff ..
grind_pattern contains_spec => contains xs x

/-! ## Slices -/

theorem bound_spec (xs : List α) (i : Int) :
    (bound xs i : Int) = if i < 0 then Max.max (i + xs.length) 0 else Min.min i xs.length := by
  cases i <;> simp [bound] <;> omega

grind_pattern bound_spec => bound xs i

@[simp] theorem bound_zero (xs : List α) : bound xs 0 = 0 := by have := bound_spec xs 0; omega

@[simp] theorem bound_length (xs : List α) : bound xs xs.length = xs.length := by
  have := bound_spec xs xs.length; omega

@[simp] theorem slice_whole (xs : List α) : slice xs none none = xs := rfl

@[simp] theorem slice_from (xs : List α) (i : Int) : slice xs (some i) none = xs.drop (bound xs i) :=
  drop_eq ..

@[simp] theorem slice_until (xs : List α) (j : Int) : slice xs none (some j) = xs.take (bound xs j) :=
  take_eq ..

@[simp] theorem slice_between (xs : List α) (i j : Int) :
    slice xs (some i) (some j) = (xs.take (bound xs j)).drop (bound xs i) := by
  simp [slice, lowerBound]

@[simp] theorem drop_bound_one (xs : List α) : xs.drop (bound xs 1) = xs.tail := by
  cases xs with
  | nil => simp
  | cons x xs => rw [show bound (x :: xs) 1 = 1 by have := bound_spec (x :: xs) 1; simp at this; omega]; rfl

@[simp] theorem take_bound_last (xs : List α) : xs.take (bound xs (-1)) = xs.dropLast := by
  rw [List.dropLast_eq_take, show bound xs (-1) = xs.length - 1 by have := bound_spec xs (-1); omega]

theorem take_all {xs : List α} {n : Nat} : xs.length ≤ n → xs.take n = xs := List.take_of_length_le
theorem take_none {xs : List α} {n : Nat} (h : n = 0) : xs.take n = [] := h ▸ rfl
theorem drop_all {xs : List α} {n : Nat} : xs.length ≤ n → xs.drop n = [] := List.drop_of_length_le
theorem drop_none {xs : List α} {n : Nat} (h : n = 0) : xs.drop n = xs := h ▸ rfl

grind_pattern take_all => xs.take n
grind_pattern take_none => xs.take n
grind_pattern drop_all => xs.drop n
grind_pattern drop_none => xs.drop n
grind_pattern List.take_append_drop => l.take i, l.drop i
grind_pattern List.mem_of_mem_tail => a ∈ l.tail
grind_pattern List.mem_of_mem_take => a ∈ l.take i
grind_pattern List.mem_of_mem_drop => a ∈ l.drop i

section
variable [Nonempty α] (xs : List α) (n : Nat)

/-! What is said of the items of a slice is said of the indices of the whole. -/

theorem mem_take (x : α) : x ∈ xs.take n ↔ ∃ i : Int, 0 ≤ i ∧ i < n ∧ i < xs.length ∧ nth xs i = x := by
  constructor
  · intro h
    obtain ⟨i, low, high, rfl⟩ := exists_nth h
    simp at high
    exact ⟨i, low, by omega, by omega, (nth_take low (by omega) (by omega)).symm⟩
  · rintro ⟨i, low, high, inside, rfl⟩
    exact nth_take low high inside ▸ nth_mem (by omega) (by simp; omega)

theorem mem_drop (x : α) : x ∈ xs.drop n ↔ ∃ i : Int, n ≤ i ∧ i < xs.length ∧ nth xs i = x := by
  constructor
  · intro h
    obtain ⟨i, low, high, rfl⟩ := exists_nth h
    simp at high
    exact ⟨i + n, by omega, by omega, (nth_drop low (by omega)).symm⟩
  · rintro ⟨i, low, high, rfl⟩
    rw [show nth xs i = nth (xs.drop n) (i - n) by rw [nth_drop (by omega) (by omega)]; simp]
    exact nth_mem (by omega) (by simp; omega)

attribute [simp] mem_take mem_drop

@[simp] theorem forall_taken (p : α → Prop) :
    (∀ x (i : Int), 0 ≤ i → i < n → i < xs.length → nth xs i = x → p x) ↔
      ∀ i : Int, 0 ≤ i → i < n → i < xs.length → p (nth xs i) :=
  ⟨fun h i a b c => h _ i a b c rfl, fun h _ i a b c same => same ▸ h i a b c⟩

@[simp] theorem forall_dropped (p : α → Prop) :
    (∀ x (i : Int), n ≤ i → i < xs.length → nth xs i = x → p x) ↔
      ∀ i : Int, n ≤ i → i < xs.length → p (nth xs i) :=
  ⟨fun h i a b => h _ i a b rfl, fun h _ i a b same => same ▸ h i a b⟩

end

attribute [simp] firstFew lastFew setSlice insertAt lowerBound upperBound stride

theorem everyNth_sublist (xs : List α) (step : Int) : (everyNth xs step).Sublist xs := by
  unfold everyNth
  generalize (0 : Int) = zero
  conv => arg 1; arg 4; rw [show zero = id zero from rfl]
  generalize id zero = skip
  induction xs generalizing skip with
  | nil => exact .slnil
  | cons x xs ih =>
    dsimp only
    cases same skip zero
    · exact (ih _).cons _
    · exact (ih _).cons_cons _

grind_pattern everyNth_sublist => everyNth xs step

/-! ## Repetition -/

theorem times_eq (xs : List α) (n : Int) : times xs n = (List.replicate n.toNat xs).flatten := by
  rw [times, toNat_eq]
  induction n.toNat with
  | zero => rfl
  | succ n ih => exact (append_eq ..).trans (congrArg (xs ++ ·) ih)

@[simp] theorem times_single (x : α) (n : Int) : times [x] n = List.replicate n.toNat x := by
  simp [times_eq]

@[simp, grind =] theorem length_times (xs : List α) (n : Int) :
    (times xs n).length = n.toNat * xs.length := by
  simp [times_eq]

@[simp, grind =] theorem mem_times (xs : List α) (n : Int) (x : α) : x ∈ times xs n ↔ 0 < n ∧ x ∈ xs := by
  simp [times_eq, and_assoc]

/-! ## Ranges -/

theorem range_empty {start stop : Int} (h : stop ≤ start) : range start stop = [] := by
  rw [range_spec, show toNat (sub stop start) = 0 by simp; omega]; rfl

theorem range_cons {start stop : Int} (h : start < stop) :
    range start stop = start :: range (start + 1) stop := by
  rw [range_spec, range_spec, show toNat (sub stop start) = toNat (sub stop (start + 1)) + 1 by simp; omega]
  refine congrArg (· :: _) ?_
  simp; omega

theorem range_eq (start stop : Int) :
    range start stop = (List.range (stop - start).toNat).map fun n : Nat => start + n := by
  generalize count : (stop - start).toNat = n
  induction n generalizing start with
  | zero => exact range_empty (by omega)
  | succ n ih =>
    rw [range_cons (by omega), ih _ (by omega), List.range_succ_eq_map]
    simp; omega

attribute [grind =] mem_range
grind_pattern range_empty => range start stop

@[simp, grind =] theorem length_range (start stop : Int) :
    (range start stop).length = (stop - start).toNat := by
  simp [range_eq]

theorem range_and_next {start stop more : Int} (next : more = stop + 1) (h : start ≤ stop) :
    range start more = range start stop ++ [stop] := by
  rw [range_eq, range_eq, show (more - start).toNat = (stop - start).toNat + 1 by omega]
  simp [List.range_succ]; omega

grind_pattern range_and_next => range start more, range start stop

theorem nth_range {start stop i : Int} (low : 0 ≤ i) (high : i < stop - start) :
    nth (range start stop) i = start + i := by
  rw [nth_eq i.toNat (by simp; omega) (by omega)]
  simp [range_eq]; omega

grind_pattern nth_range => nth (range start stop) i

theorem progression_eq (start step : Int) (n : Nat) :
    progression start step n = (List.range n).map fun k : Nat => start + step * k := by
  suffices ∀ m ≤ n, (Nat.rec [] (fun left rest =>
      add start (mul step (.ofNat (Nat.sub n (Nat.succ left)))) :: rest) m : List Int) =
      (List.range' (n - m) m).map fun k : Nat => start + step * k by
    rw [progression, this n (Nat.le_refl n), Nat.sub_self, List.range_eq_range']
  intro m
  induction m with
  | zero => exact fun _ => rfl
  | succ m ih =>
    intro inside
    rw [List.range'_succ, List.map_cons, show n - (m + 1) + 1 = n - m by omega, ← ih (by omega)]
    simp

/-- How many numbers `range(start, stop, step)` has. -/
@[simp] def steps (start stop step : Int) : Int :=
  ((if 0 < step then stop - start else start - stop) + (step.natAbs - 1)) / step.natAbs

theorem rangeBy_eq (start stop step : Int) :
    rangeBy start stop step = (range 0 (steps start stop step)).map (start + step * ·) := by
  simp [rangeBy, progression_eq, range_eq]

@[simp] theorem length_rangeBy (start stop step : Int) :
    (rangeBy start stop step).length = (steps start stop step).toNat := by
  simp [rangeBy_eq]

@[simp] theorem mem_rangeBy (start stop step i : Int) : i ∈ rangeBy start stop step ↔
    ∃ k, 0 ≤ k ∧ k < steps start stop step ∧ start + step * k = i := by
  simp only [rangeBy_eq, List.mem_map, mem_range, and_assoc]

/-! ## Sums -/

attribute [grind =] List.sum_append_int List.sum_reverse_int

theorem sum_nonneg (xs : List Int) : 0 ≤ xs.sum ∨ ∃ x ∈ xs, x < 0 := by
  induction xs with
  | nil => simp
  | cons x xs ih =>
    rcases ih with _ | ⟨y, later, negative⟩
    · exact if h : x < 0 then .inr ⟨x, .head _, h⟩ else .inl (by simp; omega)
    · exact .inr ⟨y, .tail _ later, negative⟩

theorem le_sum {xs : List Int} {y : Int} (h : y ∈ xs) : y ≤ xs.sum ∨ ∃ x ∈ xs, x < 0 := by
  obtain ⟨left, right, rfl⟩ := List.append_of_mem h
  rcases sum_nonneg (left ++ right) with rest | ⟨x, inside, negative⟩
  · simp at rest ⊢; omega
  · exact .inr ⟨x, by simp at inside ⊢; exact inside.imp id .inr, negative⟩

namespace BySign
scoped grind_pattern sum_nonneg => xs.sum where
  gen < 1
scoped grind_pattern le_sum => xs.sum, y ∈ xs where
  gen < 3
  guard y ∈ xs
end BySign

theorem sum_put {xs : List Int} {i x : Int} (low : -xs.length ≤ i) (high : i < xs.length) :
    (put xs i x).sum = xs.sum - nth xs i + x := by
  have := offset_spec xs.length i
  have inside : offset xs.length i < xs.length := by omega
  rw [put_eq, if_pos ⟨low, high⟩, nth_eq _ inside (by omega)]
  clear this
  generalize offset xs.length i = n at inside
  clear low high
  induction xs generalizing n with
  | nil => cases inside
  | cons y ys ih =>
    cases n with
    | zero => simp; omega
    | succ n => simp [ih n (by simpa using inside)]; omega

grind_pattern sum_put => (put xs i x).sum

@[simp, grind =] theorem map_put (xs : List α) (i : Int) (x : α) (f : α → β) :
    (put xs i x).map f = put (xs.map f) i (f x) := by
  simp only [put_eq, List.length_map]; split <;> simp

/-- `xs.count(x)`, and any other sum of conditions. -/
@[simp] theorem sum_ones (xs : List α) (p : α → Prop) [DecidablePred p] :
    (xs.map fun x => if p x then (1 : Int) else 0).sum = xs.countP (decide <| p ·) := by
  induction xs <;> grind

/-- The same before `simp` has moved a slice or a reversal out of the `map`. -/
@[simp ↓] theorem sum_conditions (xs : List α) (p : α → Bool) :
    sum (map xs fun x => ofBool (p x)) = xs.countP p := by
  simp

/-- `sum(1 for x in xs if p(x))` -/
@[simp] theorem sum_kept_ones (xs : List α) (p : α → Prop) [DecidablePred p] :
    (xs.flatMap fun x => if p x then [(1 : Int)] else []).sum = xs.countP (decide <| p ·) := by
  induction xs <;> grind

/-! ## Lists side by side -/

@[simp] theorem zipWith_eq (xs : List α) (ys : List β) (f : α → β → κ) :
    zipWith xs ys f = List.zipWith f xs ys := by
  induction xs generalizing ys with
  | nil => rfl
  | cons x xs ih =>
    cases ys with
    | nil => rfl
    | cons y ys => exact congrArg (f x y :: ·) (ih ys)

@[simp] theorem zip_eq (xs : List α) (ys : List β) : zip xs ys = xs.zip ys := zipWith_eq ..

theorem mem_zip [Nonempty α] [Nonempty β] (xs : List α) (ys : List β) (a : α) (b : β) :
    (a, b) ∈ xs.zip ys ↔
      ∃ i : Int, 0 ≤ i ∧ i < xs.length ∧ i < ys.length ∧ nth xs i = a ∧ nth ys i = b := by
  simp only [List.mem_iff_getElem, List.getElem_zip, List.length_zip, Prod.mk.injEq]
  constructor
  · rintro ⟨n, inside, rfl, rfl⟩
    exact ⟨n, by omega, by omega, by omega, nth_eq n _ (.inl rfl), nth_eq n _ (.inl rfl)⟩
  · rintro ⟨i, _, _, _, rfl, rfl⟩
    exact ⟨i.toNat, by omega, (nth_eq _ _ (by omega)).symm, (nth_eq _ _ (by omega)).symm⟩

@[simp] theorem forall_zip [Nonempty α] [Nonempty β] (xs : List α) (ys : List β) (p : α → β → Prop) :
    (∀ a b, (a, b) ∈ xs.zip ys → p a b) ↔
      ∀ i : Int, 0 ≤ i → i < xs.length → i < ys.length → p (nth xs i) (nth ys i) := by
  simp only [mem_zip]
  exact ⟨fun h i _ _ _ => h _ _ ⟨i, ‹_›, ‹_›, ‹_›, rfl, rfl⟩,
    fun h _ _ ⟨i, low, left, right, a, b⟩ => a ▸ b ▸ h i low left right⟩

grind_pattern mem_zip => (a, b) ∈ xs.zip ys

@[simp] theorem enumerate_nil (n : Int) : enumerate ([] : List α) n = [] := rfl

@[simp] theorem enumerate_cons (x : α) (xs : List α) (n : Int) :
    enumerate (x :: xs) n = (n, x) :: enumerate xs (n + 1) := by
  rw [← add_eq]; rfl

@[simp] theorem enumerate_append (xs ys : List α) (n : Int) :
    enumerate (xs ++ ys) n = enumerate xs n ++ enumerate ys (n + xs.length) := by
  induction xs generalizing n <;> simp [*, Int.add_assoc, Int.add_comm 1]

theorem enumerate_eq (xs : List α) (n : Int) : enumerate xs n = (range n (n + xs.length)).zip xs := by
  induction xs generalizing n with
  | nil => simp
  | cons x xs ih => rw [range_cons (by simp; omega)]; simp [ih, Int.add_assoc, Int.add_comm 1]

@[simp, grind =] theorem length_enumerate (xs : List α) (n : Int) :
    (enumerate xs n).length = xs.length := by
  simp [enumerate_eq]; omega

/-- For items of a type that is not known to have a value. -/
theorem of_mem_enumerate {xs : List α} {n : Int} {pair : Int × α} (h : pair ∈ enumerate xs n) :
    pair.2 ∈ xs ∧ n ≤ pair.1 ∧ pair.1 < n + xs.length := by
  have := List.of_mem_zip (enumerate_eq xs n ▸ h)
  exact ⟨this.2, (mem_range ..).mp this.1⟩

grind_pattern of_mem_enumerate => pair ∈ enumerate xs n

@[simp, grind =] theorem mem_enumerate [Nonempty α] (xs : List α) (n i : Int) (x : α) :
    (i, x) ∈ enumerate xs n ↔ n ≤ i ∧ i < n + xs.length ∧ nth xs (i - n) = x := by
  rw [enumerate_eq, mem_zip]
  constructor
  · rintro ⟨k, low, _, _, rfl, rfl⟩
    rw [nth_range low (by omega)]
    exact ⟨by omega, by omega, by congr 1; omega⟩
  · rintro ⟨_, _, rfl⟩
    exact ⟨i - n, by omega, by simp; omega, by omega, by rw [nth_range (by omega) (by omega)]; omega, rfl⟩

@[simp high] theorem forall_enumerate [Nonempty α] (xs : List α) (n : Int) (p : Int → α → Prop) :
    (∀ i x, n ≤ i → i < n + xs.length → nth xs (i - n) = x → p i x) ↔
      ∀ i, n ≤ i → i < n + xs.length → p i (nth xs (i - n)) :=
  ⟨fun h i low high => h i _ low high rfl, fun h i _ low high same => same ▸ h i low high⟩

@[simp, grind =] theorem mem_product (xs : List α) (ys : List β) (pair : α × β) :
    pair ∈ product xs ys ↔ pair.1 ∈ xs ∧ pair.2 ∈ ys := by
  cases pair; simp [product]

@[simp] theorem length_product (xs : List α) (ys : List β) :
    (product xs ys).length = xs.length * ys.length := by
  simp [product, List.map_const']

@[simp] theorem forall_pairs (xs : List α) (p : α → α → Prop) :
    (∀ a b, (a, b) ∈ pairs xs → p a b) ↔ xs.Pairwise p := by
  induction xs with
  | nil => simp [pairs]
  | cons x xs ih =>
    rw [List.pairwise_cons, ← ih, show pairs (x :: xs) = append (map xs (x, ·)) (pairs xs) from rfl]
    simp; grind

@[simp] theorem mem_choose (xs ys : List α) (n : Int) :
    ys ∈ choose xs n ↔ ys.Sublist xs ∧ ys.length = n.toNat := by
  rw [choose, toNat_eq]
  generalize n.toNat = k
  induction xs generalizing k ys with
  | nil =>
    cases k
    · show ys ∈ [[]] ↔ _; simp
    · show ys ∈ [] ↔ _; simp +contextual
  | cons x xs ih =>
    cases k with
    | zero => show ys ∈ [[]] ↔ _; simp +contextual
    | succ k =>
      show ys ∈ append (map (combinations xs k) (x :: ·)) (combinations xs (k + 1)) ↔ _
      simp only [append_eq, map_eq, List.mem_append, List.mem_map, ih, List.sublist_cons_iff]
      grind

/-! ## Rows and columns -/

@[simp] theorem rectangular_iff (rows : List (List α)) :
    rectangular rows = true ↔ ∀ a ∈ rows, ∀ b ∈ rows, a.length = b.length := by
  cases rows <;> simp [rectangular]; grind

@[simp] theorem rectangular_eq_false (rows : List (List α)) :
    rectangular rows = false ↔ ∃ a ∈ rows, ∃ b ∈ rows, a.length ≠ b.length := by
  simp [← Bool.not_eq_true]

theorem transpose_cons (row : List α) (others : List (List α)) : transpose (row :: others) =
    if others = [] then row.map ([·]) else List.zipWith List.cons row (transpose others) := by
  show ite (nonEmpty others) (zipWith row (transpose others) List.cons) (map row ([·])) = _
  cases others <;> simp

theorem mem_transpose {rows : List (List α)} {column : List α} (h : column ∈ transpose rows) :
    column.length = rows.length ∧ ∀ x ∈ column, ∃ row ∈ rows, x ∈ row := by
  induction rows generalizing column with
  | nil => cases h
  | cons row others ih =>
    rw [transpose_cons] at h
    split at h
    · obtain ⟨x, _, rfl⟩ := List.mem_map.mp h
      simp_all
    · rw [← List.map_uncurry_zip_eq_zipWith] at h
      obtain ⟨⟨x, below⟩, both, rfl⟩ := List.mem_map.mp h
      have ⟨top, rest⟩ := List.of_mem_zip both
      have := ih rest
      simp_all

grind_pattern mem_transpose => column ∈ transpose rows

@[simp] theorem transpose_map (rows : List (List α)) (f : α → β) :
    transpose (rows.map (·.map f)) = (transpose rows).map (·.map f) := by
  induction rows with
  | nil => rfl
  | cons row others ih => by_cases others = [] <;> simp_all [transpose_cons]

@[simp] theorem transpose_reverse_map (rows : List (List α)) (f : α → β) :
    transpose (rows.map (·.map f)).reverse = (transpose rows.reverse).map (·.map f) := by
  rw [← List.map_reverse, transpose_map]

attribute [simp] Function.comp_def

end Extract.Py
