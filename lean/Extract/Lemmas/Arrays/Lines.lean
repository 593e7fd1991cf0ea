import Extract.Lemmas.Arrays.Tallies
import Extract.Lemmas.Comprehensions

/-! For `grind`: sorting and running sums, along a vector or either axis of a matrix. -/

namespace Extract.Np
open Lanes
open Py (Yields Fine got Whole)
variable {a b : NDArray} {d n : Nat} {s : List Int} {axis y x z : Int} {f : List Int → Res (List Int)}
  {g : Int → Int → Int} {r : Res NDArray} {cell : NDArray → Int → Int → Int}

instance (a axis) : Whole (sort a axis) := ⟨⟩
instance (a axis) : Whole (cumsum a axis) := ⟨⟩
instance (a axis isStable) : Whole (argsort a axis isStable) := ⟨⟩

theorem Is.items (V : Is a d [n] g) : cells a = (List.range n).map fun x : Nat => g 0 x := by
  obtain ⟨A, _, _, shaped, each⟩ := V
  obtain ⟨T, _, tall, wide, _⟩ := A.vector (shaped ▸ rfl)
  cases Int.ofNat_inj.mp ((congrArg columns shaped).symm.trans wide)
  rw [cells, T.cells, inOrder_row]
  exact List.map_congr_left fun x column => each 0 x (shaped ▸ A.within (tall ▸ Nat.one_pos) (List.mem_range.mp column))

theorem by_nth {items : List Int} (length : items.length = n) : items = (List.range n).map fun k : Nat => Py.nth items k :=
  List.ext_getElem (by rw [List.length_map, List.length_range, length]) fun k inside _ => by
    rw [List.getElem_map, List.getElem_range, Py.nth_eq k inside (.inl rfl)]

/-- `f` makes of each row the cells `g`. -/
structure Relines (a : NDArray) (d : DType) (f : List Int → Res (List Int)) (g : Int → Int → Int) : Prop where
  each : ∀ y < a.h, f (rowAt a y) = .ok ((List.range a.w).map fun x : Nat => g y x)
  held : ∀ y x, y < a.h → x < a.w → InRange d (g y x)

theorem Relines.table (R : Relines a d f g) (A : Packed a) (real : IsDType d) :
    ∃ cells, Py.flatMapM (lines a) (f ·.cells) = .ok cells ∧ Table d a.shape a.h a.w (g · ·) (ofCells d a.shape cells) := by
  refine ⟨_, ?_, .inOrder A.table.framed fun y x row column => real.fits (R.held y x row column)⟩
  obtain ⟨line, listed, cells⟩ := A.byRows
  rw [Py.flatMapM_eq, listed, ← inOrder_eq, List.flatMap_def, (Py.mapM_is_ok ..).mpr]; rfl
  rw [List.map_map, List.map_map]
  exact List.map_congr_left fun y row => (congrArg f (cells y (List.mem_range.mp row))).trans (R.each y (List.mem_range.mp row))

/-- The axis is the last. -/
@[simp] abbrev Across (a : NDArray) (axis : Int) : Prop :=
  (shape a).length = 1 ∧ (axis = 0 ∨ axis = -1) ∨ (shape a).length = 2 ∧ (axis = 1 ∨ axis = -1)

theorem Relines.across (R : Relines a d f g) (A : Packed a) (real : IsDType d) (last : Across a axis) :
    Gives (mapLines a axis d f) d (shape a) g := by
  obtain ⟨cells, same, T⟩ := R.table A real
  obtain ⟨k, placed, order⟩ : ∃ k, position a.rank axis = .ok k ∧ swapped a.rank k (a.rank - 1) = upTo a.rank := by
    rcases last with ⟨rank, rfl | rfl⟩ | ⟨rank, rfl | rfl⟩ <;> rw [rank_eq, rank] <;> exact ⟨_, rfl, rfl⟩
  have kept (b : NDArray) (like : b.shape = a.shape) : permute b (upTo a.rank) = b := by
    spell [permute, NDArray.rank, like]
  exact gives ⟨_, by spell [mapLines, placed, order, kept a rfl, same, kept _ T.fields.2.1], T⟩ (shape_eq a) A.few real
    fun y x row column => ⟨rfl, R.held y x row column⟩

/-- What an operation gives along either axis, if it makes `cell b` of the rows of `b`. -/
abbrev Linewise (a : NDArray) (axis : Int) (r : Res NDArray) (d : DType) (cell : NDArray → Int → Int → Int) : Prop :=
  (Across a axis → Gives r d (shape a) (cell a)) ∧
  ((shape a).length = 2 ∧ axis = 0 → Gives r d (shape a) fun y x => cell (sideways a) x y)

theorem Linewise.eq (L : Linewise a axis r d cell) : (∀ last, type_of% (L.1 last).eq) ∧ ∀ first, type_of% (L.2 first).eq :=
  ⟨(L.1 · |>.eq), (L.2 · |>.eq)⟩

theorem linewise (A : Sound a) (real : IsDType d) (each : ∀ b, Sound b → b.dtype = a.dtype → Relines b d f (cell b)) :
    Linewise a axis (mapLines a axis d f) d cell := by
  refine ⟨(each a A rfl).across A.1 real, ?_⟩
  rintro ⟨two, rfl⟩
  obtain ⟨B, _, typed, _⟩ := sideways_spec A.1 two
  obtain ⟨S, _, _, _, shaped⟩ := A.1.matrix two
  have R := each _ ⟨B, typed ▸ A.2⟩ typed
  obtain ⟨cells, same, T⟩ := R.table B real
  have held := R.held; have fields : (sideways a).dtype = _ ∧ (sideways a).shape = _ ∧ (sideways a).h = _ ∧
    (sideways a).w = _ := S.transposed.fields
  simp only [fields] at T held
  refine gives ⟨_, ?_, T.transposed⟩ shaped A.1.few real fun y x row column => ⟨rfl, held x y column row⟩
  rw [mapLines, rank_eq, two, ← fields.2.1]
  exact congrArg (Py.bind · _) same

/-! ## Sorting -/

/-- The item at `x` of a row once it is sorted, and where it stood before. -/
noncomputable def ranked (a : NDArray) (y x : Int) : Int := Py.nth (Py.sorted (rowAt a y)) x
noncomputable def origin (a : NDArray) (y x : Int) : Int :=
  Py.nth (Py.sortedByKey (Py.zip (rowAt a y) (Py.range zero (Py.len (rowAt a y)))) false) x

theorem sorted_origins (items : List Int) :
    let order := Py.sortedByKey (Py.zip items (Py.range zero (Py.len items))) false
    order.Perm (Py.range 0 items.length) ∧ Py.sorted items = order.map (Py.nth items) := by
  have keyed : Py.zip items (Py.range zero (Py.len items)) = (Py.range 0 items.length).map fun k => (Py.nth items k, k) := by
    rw [Py.zip_eq, Py.len_eq, ← List.zip_map', List.map_id']
    refine congrArg (List.zip · (Py.range 0 items.length)) ?_
    simp only [Py.range_eq, List.map_map, Int.zero_add]; exact by_nth rfl
  have perm := Py.sortedByKey_perm (Py.zip items (Py.range zero (Py.len items))) false
  have whole := List.map_fst_zip (l₁ := items) (l₂ := Py.range zero (Py.len items)) (by simp)
  rw [← Py.zip_eq] at whole
  rw [keyed] at perm whole ⊢; rw [List.map_map] at perm whole
  refine ⟨perm.trans (.of_eq (List.map_id _)), (Py.sorted_eq_iff ..).mpr ⟨?_, (perm.map _).trans (.of_eq ?_)⟩⟩
  · rw [Py.sortedByKey, Py.map_eq, List.map_map, List.pairwise_map]
    refine (Py.mergeSort_ascending Prod.fst (fun p q => (Py.before_le p.1 q.1).1) (fun p q => (Py.before_le p.1 q.1).2) ..).imp_of_mem
      fun left right le => ?_
    obtain ⟨_, _, rfl⟩ := List.mem_map.mp ((Py.mergeSort_perm ..).mem_iff.mp left)
    obtain ⟨_, _, rfl⟩ := List.mem_map.mp ((Py.mergeSort_perm ..).mem_iff.mp right)
    exact le
  · rwa [List.map_map]

theorem ranked_spec (inside : Within (shape a) y x) :
    Within (shape a) y (origin a y x) ∧ entry a y (origin a y x) = ranked a y x := by
  obtain ⟨perm, sorted⟩ := sorted_origins (rowAt a y)
  have length := perm.length_eq.trans (Py.length_range ..)
  have low (n : Nat) := Int.le_trans (Int.neg_natCast_le_natCast n 0) inside.2.2.1
  have high : x < ((rowAt a y).length : Int) := length_rowAt ▸ inside.2.2.2
  have range : 0 ≤ origin a y x ∧ origin a y x < columns (shape a) :=
    length_rowAt (y := y) ▸ (Py.mem_range ..).mp (perm.mem_iff.mp (Py.nth_mem (low _) (length ▸ high)))
  rw [ranked, sorted, Py.nth_map (low _) (length ▸ high)]
  exact ⟨⟨inside.1, inside.2.1, range⟩, (nth_rowAt range).symm⟩

theorem ranked_order (low : 0 ≤ x) (less : x < z) (high : z < columns (shape a)) : ranked a y x ≤ ranked a y z :=
  Py.of_pairwise (Py.sorted_ascending _) low less (by rwa [Py.length_sorted, length_rowAt])

theorem origin_apart (low : 0 ≤ x) (less : x < z) (high : z < columns (shape a)) : origin a y x ≠ origin a y z := by
  have perm := (sorted_origins (rowAt a y)).1
  refine Py.of_pairwise (perm.nodup_iff.mpr ?_) low less ?_
  · rw [Py.range_eq]
    exact List.pairwise_map.mpr (List.nodup_range.imp (mt fun same => Int.ofNat_inj.mp (Int.add_left_cancel same)))
  · rwa [perm.length_eq, Py.length_range, Int.sub_zero, Int.toNat_natCast, length_rowAt]

/-- Where a cell comes to stand. -/
noncomputable def target (a : NDArray) (y x : Int) : Int := Py.place (Py.sorted (rowAt a y)) (entry a y x)

theorem target_spec (_y _x : Int) (inside : Within (shape a) y x) :
    Within (shape a) y (target a y x) ∧ ranked a y (target a y x) = entry a y x := by
  have listed : entry a y x ∈ rowAt a y := nth_rowAt inside.2.2 ▸
    Py.nth_mem (Int.le_trans (Int.neg_natCast_le_natCast _ 0) inside.2.2.1) (length_rowAt ▸ inside.2.2.2)
  obtain ⟨low, high, same⟩ := Py.nth_place ((Py.mem_sorted ..).mpr listed)
  exact ⟨⟨inside.1, inside.2.1, low, by rwa [Py.length_sorted, length_rowAt] at high⟩, same⟩

theorem Packed.length_row (A : Packed a) : (rowAt a y).length = a.w :=
  Int.ofNat_inj.mp (length_rowAt.trans A.table.sides.2.2)

operation sort_spec (A : Sound a) : Linewise a axis (sort a axis) a.dtype ranked :=
  linewise A A.2 fun _ B typed => ⟨fun _ _ => congrArg _ (by_nth ((Py.length_sorted _).trans B.1.length_row)),
    fun _ _ row column => have ⟨inside, same⟩ := ranked_spec (B.1.within row column)
      typed ▸ same ▸ entry_spec B.1 _ _ B.2 inside⟩

theorem Packed.origins {isStable : Bool} (A : Packed a)
    (known : ∀ y < a.h, isStable = true ∨ Py.all (tally (Np.vector int64 (rowAt a y))) (same ·.2 one) = true) :
    Relines a 129 (fun line => Py.ite (Py.or isStable (Py.all (tally (Np.vector int64 line)) (same ·.2 one)))
      (.ok (Py.sortedByKey (Py.zip line (Py.range zero (Py.len line))) false)) .unknown) (origin a) := by
  refine ⟨fun y row => ?_, fun y x row column => ?_⟩
  · rw [Py.ite_eq, Py.or_eq, if_pos (Bool.or_eq_true .. ▸ known y row)]
    exact congrArg _ (by_nth ((sorted_origins _).1.length_eq.trans ((Py.length_range ..).trans A.length_row)))
  · obtain ⟨_, _, low, high⟩ := (ranked_spec (A.within row column)).1
    rw [A.table.sides.2.2] at high
    exact ⟨Int.le_trans (by decide) low, Int.le_trans (Int.le_of_lt high)
      (Int.le_trans (Int.ofNat_le.mpr (A.narrow row)) (by decide))⟩

operation argsort_spec (A : Sound a) : Linewise a axis (argsort a axis true) 129 origin :=
  linewise A (by decide) fun _ B _ => B.1.origins fun _ _ => .inl rfl

/-- Without `kind="stable"` the order is known only if no two items of a row are equal. -/
theorem argsort_distinct (A : Sound a) (signed : a.dtype ≠ 128) (last : Across a axis) :
    (∃ y x z, Within (shape a) y x ∧ Within (shape a) y z ∧ x < z ∧ entry a y x = entry a y z) ∨
    Gives (argsort a axis false) 129 (shape a) (origin a) := by
  refine Classical.or_iff_not_imp_left.mpr fun none => (A.1.origins fun y row => .inr ?_).across A.1 (by decide) last
  have line : rowAt a y = (List.range a.w).map fun x : Nat => entry a y x := by rw [rowAt, A.1.table.sides.2.2]; rfl
  have range := A.2.range
  have V := ofList_spec (d := 129) (items := rowAt a y) (by decide) (A.1.length_row ▸ A.1.narrow row)
    (line ▸ List.forall_mem_map.mpr fun x column => have held := A.1.range A.2 row (List.mem_range.mp column)
      ⟨Int.le_trans range.2.2.1 held.1, Int.le_trans held.2 (range.2.2.2.2.2.2.2.2.2 signed)⟩)
  have distinct : (cells (vector 129 (rowAt a y))).Nodup := by
    rw [V.items, ← by_nth rfl, line]
    exact List.pairwise_map.mpr (List.pairwise_lt_range.imp_of_mem fun left right less same => none ⟨y, _, _,
      A.1.within row (List.mem_range.mp left), A.1.within row (List.mem_range.mp right), Int.ofNat_lt.mpr less, same⟩)
  rw [Py.all_eq]
  refine List.all_eq_true.mpr fun one among => same_iff.mpr ?_
  obtain ⟨listed, count⟩ := V.1.tallies.counted one among
  rw [count, distinct.count, if_pos listed]; rfl

theorem total_ranked (real : Possible d s (ranked a)) (same : s = shape a) : total (made d s (ranked a) real) = total a := by
  subst s
  rw [total, total, made_spec.2.2]
  refine sumTo_congr fun y row => Eq.trans ?_ (Py.sum_sorted (rowAt a y))
  rw [by_nth ((Py.length_sorted (rowAt a y)).trans ((List.length_map _).trans List.length_range))]
  exact sumTo_congr fun x column => made_entry ⟨Int.natCast_nonneg _, Int.lt_toNat.mp row, Int.natCast_nonneg _,
    Int.lt_toNat.mp column⟩

grind_pattern sort_spec => sort a axis
grind_pattern argsort_spec => argsort a axis true
grind_pattern argsort_distinct => argsort a axis false
grind_pattern total_ranked => made d s (ranked a) real
grind_pattern ranked_spec => ranked a y x where
  gen < 4
grind_pattern ranked_spec => origin a y x
grind_pattern ranked_order => ranked a y x, ranked a y z where
  x =/= z
grind_pattern origin_apart => origin a y x, origin a y z where
  x =/= z
grind_pattern target_spec => ranked a _y _x, entry a y x where
  gen < 4

/-! ## Running sums -/

/-- The sum of a row up to `x`, as Python's integers, and as NumPy holds it. -/
def running (a : NDArray) (y x : Int) : Int := sumTo (x + 1).toNat (entry a y ·)
def cumulated (a : NDArray) (y x : Int) : Int := wrap (summed a.dtype) (running a y x)

theorem accumulate_eq (n : Nat) (item : Nat → Int) :
    Py.accumulate ((List.range n).map item) = (List.range n).map fun k => sumTo (k + 1) item := by
  rw [List.range_eq_range', Py.accumulate, ← sumTo_zero item]
  generalize 0 = first
  induction n generalizing first with
  | zero => rfl
  | succ n ih =>
    rw [List.range'_succ, List.map_cons, List.map_cons, ← ih, sumTo_succ, ← Py.add_eq]

theorem summed_real (d : DType) : IsDType (summed d) := by
  unfold summed; rw [Py.ite_eq]; split <;> decide

operation cumsum_spec (A : Sound a) : Linewise a axis (cumsum a axis) (summed a.dtype) cumulated :=
  linewise A (summed_real _) fun b B typed => typed ▸ ⟨fun y _ => by
    rw [rowAt, B.1.table.sides.2.2, accumulate_eq, Py.map_eq, List.map_map]; rfl, fun _ _ _ _ => (summed_real _).wrap _⟩

theorem running_between (inside : Within (shape a) y x) (v : Int) :
    (running a y x ≤ (x + 1) * v ∨ ∃ x, Within (shape a) y x ∧ v < entry a y x) ∧
    ((x + 1) * v ≤ running a y x ∨ ∃ x, Within (shape a) y x ∧ entry a y x < v) := by
  obtain ⟨x, rfl⟩ := Int.eq_ofNat_of_zero_le inside.2.2.1
  have before {k} (less : k < x + 1) : Within (shape a) y k :=
    ⟨inside.1, inside.2.1, Int.natCast_nonneg _, Int.lt_of_le_of_lt (Int.ofNat_le.mpr (Nat.le_of_lt_succ less)) inside.2.2.2⟩
  rw [← Int.natCast_succ, ← sumTo_const]
  constructor <;> exact Classical.or_iff_not_imp_right.mpr fun none =>
    sumTo_le fun k less => Int.not_lt.mp fun far => none ⟨k, before less, far⟩

/-- It does not wrap unless a cell is huge. -/
theorem cumulated_spec (A : Sound a) (inside : Within (shape a) y x) : cumulated a y x = running a y x ∨
    65 < a.dtype ∧ ∃ x, Within (shape a) y x ∧ (entry a y x < -2 ^ 42 ∨ 2 ^ 42 < entry a y x) := by
  refine Classical.or_iff_not_imp_right.mpr fun none => wrap_spec ?_
  have modest (x) (inside : Within (shape a) y x) : ¬(entry a y x < -2 ^ 42 ∨ 2 ^ 42 < entry a y x) := fun huge =>
    none ⟨Nat.lt_of_not_le fun small => have held := entry_spec A.1 y x A.2 inside; have ends := A.2.modest small
      huge.elim (Int.not_lt.mpr (Int.le_trans ends.1 held.1)) (Int.not_lt.mpr (Int.le_trans held.2 ends.2)), x, inside, huge⟩
  have high := (running_between inside (2 ^ 42)).1.resolve_right fun ⟨x, inside, far⟩ => modest x inside (.inr far)
  have low := (running_between inside (-2 ^ 42)).2.resolve_right fun ⟨x, inside, far⟩ => modest x inside (.inl far)
  have near : x < 1048576 := by
    obtain ⟨y, x, rfl, rfl, row, column⟩ := inside.places A.1.table.sides.2
    exact Int.ofNat_lt.mpr (Nat.lt_of_lt_of_le column (A.1.narrow row))
  clear none modest
  spell [summed]; split
  · exact (in_int64 _).mpr (by omega)
  · have unsigned := A.2.range.2.2.2.2.2.2.2.2.1 (Nat.mod_two_not_eq_one.mp (not_or.mp ‹_›).1)
    have sign := (running_between inside 0).2.resolve_right fun ⟨x, inside, less⟩ =>
      Int.not_lt.mpr (unsigned ▸ (entry_spec A.1 y x A.2 inside).1) less
    exact (in_uint64 _).mpr (by omega)

theorem running_ends (a : NDArray) (y x : Int) : (x = 0 → running a y x = entry a y x) ∧
    (rows (shape a) = 1 → y = 0 → x + 1 = columns (shape a) → running a y x = total a) :=
  ⟨fun first => first ▸ Int.add_zero _, fun one first last => by rw [running, total, one, first, last]; exact (Int.add_zero _).symm⟩

theorem running_next (low : 0 ≤ x) (next : z = x + 1) : running a y z = running a y x + entry a y z := by
  obtain ⟨x, rfl⟩ := Int.eq_ofNat_of_zero_le low
  subst z; exact sumTo_succ (n := x + 1) _

theorem running_rises (low : 0 ≤ x) (le : x ≤ z) (inside : Within (shape a) y z) :
    0 ≤ running a y x ∧ running a y x ≤ running a y z ∨ ∃ x, Within (shape a) y x ∧ entry a y x < 0 := by
  refine Classical.or_iff_not_imp_right.mpr fun none => ⟨Int.mul_zero (x + 1) ▸ (running_between
    ⟨inside.1, inside.2.1, low, Int.lt_of_le_of_lt le inside.2.2.2⟩ 0).2.resolve_right none, ?_⟩
  obtain ⟨gap, rfl⟩ := Int.le.dest le
  induction gap with
  | zero => exact Int.le_of_eq (congrArg _ (Int.add_zero x).symm)
  | succ gap ih =>
    have later := Int.le.intro (a := x) gap rfl
    rw [running_next (x := x + gap) (z := x + (gap + 1 : Nat)) (Int.le_trans low later) (Int.add_assoc x gap 1).symm]
    exact Int.le_trans (ih later ⟨inside.1, inside.2.1, Int.le_trans low later,
      Int.lt_trans (Int.add_lt_add_left (Int.lt_succ _) x) inside.2.2.2⟩)
      (Int.le_add_of_nonneg_right (Int.not_lt.mp fun less => none ⟨_, inside, less⟩))

grind_pattern cumsum_spec => cumsum a axis
grind_pattern cumulated_spec => cumulated a y x
grind_pattern running_ends => running a y x
grind_pattern running_next => running a y x, running a y z where
  x =/= z

set_option allowUnsafeReducibility true in
attribute [irreducible] ranked origin target running cumulated

end Np

namespace Py.BySign
scoped grind_pattern Np.running_rises => Np.running a y x, Np.running a y z
end Extract.Py.BySign
