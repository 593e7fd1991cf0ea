import Extract.Arrays.Arrangements
import Extract.Lemmas.Arrays.Totals
import Extract.Lemmas.Arrays.Views

/-! For `grind`: arrays that are made of lists, and of the cells of other arrays. -/

namespace Extract.Np
open Lanes
open Py (Yields Fine got Whole)
variable {a b : NDArray} {d h w : Nat} {f : Nat → Nat → Int} {s : List Int} {axis i n : Int}

instance (items) : Whole (dtypeOf items) := ⟨⟩
instance (items d) : Whole (ofScalars items d) := ⟨⟩
instance (start stop step) : Whole (arange start stop step) := ⟨⟩
instance (a s) : Whole (reshape a s) := ⟨⟩
instance (a n axis) : Whole (roll a n axis) := ⟨⟩
instance (a n axis) : Whole («repeat» a n axis) := ⟨⟩
instance (a i axis) : Whole (delete a i axis) := ⟨⟩
instance (parts axis) : Whole (concatenate parts axis) := ⟨⟩
instance (parts) : Whole (vstack parts) := ⟨⟩
instance (parts) : Whole (columnStack parts) := ⟨⟩

theorem extents_cast {axes : List Nat} (fine : Fine (extents (axes.map Nat.cast))) :
    extents (axes.map Nat.cast) = .ok axes := by
  obtain ⟨_, same, shaped, _⟩ := of_extents fine
  exact (List.map_inj_right fun _ _ => Int.ofNat_inj.mp).mp shaped ▸ same

theorem bounded_of {axes : List Nat} (fine : Fine (extents (axes.map Nat.cast))) :
    bounded axes = .ok axes ∧ height axes * width axes ≤ 1048576 := by
  obtain ⟨own, same, _, few⟩ := of_extents fine
  cases (extents_cast fine).symm.trans same
  rw [extents, Py.ite_eq, if_neg (by simp)] at same
  exact ⟨by simpa using same, few⟩

theorem extents_sides (fine : Fine (extents s)) : rows s ≤ 65536 ∧ columns s ≤ 1048576 := by
  obtain ⟨axes, _, rfl, _⟩ := of_extents fine
  have limits := (bounded_of fine).1
  rw [bounded_eq] at limits
  split at limits
  case isFalse => cases limits
  rename_i within
  have wide : width axes ≤ product (axes.map (max 1)) := by
    clear within limits fine
    rename_i same few; clear same few
    induction axes with
    | nil => exact Nat.le_refl _
    | cons n later ih =>
      cases later with
      | nil => exact Nat.le_trans (Nat.le_max_right 1 n) (Nat.le_of_eq (Nat.mul_one _).symm)
      | cons _ _ => exact Nat.le_trans ih (Nat.le_mul_of_pos_left _ (Nat.le_max_left 1 n))
  rw [rows_cast, columns_cast]; omega

grind_pattern extents_sides => extents s where
  guard Fine (extents s)

/-! ## From lists -/

operation ofList_spec {items : List Int} (real : IsDType d) (few : items.length ≤ 1048576) (held :
    ∀ v ∈ items, InRange d v) :
    Is (vector d items) d [items.length] fun _ x => Py.nth items x := by
  obtain ⟨A, _, typed, shaped, each⟩ := sound_ofCells (axes := [items.length]) real (by simp) (by simpa) held
  rw [vector, Py.length_eq]
  refine ⟨A, real, typed, shaped, fun y x inside => (each y x inside).trans ?_⟩
  simp [show y = 0 by simp [Within] at inside; omega]

operation ofScalars_spec {items : List Scalar} (real : IsDType d) (few : items.length ≤ 1048576)
    (held : ∀ item ∈ items, InRange d item.2) :
    Gives (ofScalars items d) d [items.length] fun _ x => Py.nth (items.map (·.2)) x := by
  have : Py.mapM items (assigned d) = .ok (items.map (·.2)) := by
    clear few; induction items with
    | nil => rfl
    | cons item _ ih =>
      show Py.bind (assigned d item) (fun _ => Py.bind (Py.mapM ..) _) = _
      rw [ih fun _ h => held _ (.tail _ h), assigned, holds_iff.mpr (.inr (held _ (.head _)))]; rfl
  rw [ofScalars, this, ← List.length_map (·.2)]
  exact ⟨Py.fine_ok, ofList_spec real (by simpa) (List.forall_mem_map.mpr held)⟩

theorem dtypeOf_spec {items : List Scalar} (some : items ≠ []) (plain : ∀ item ∈ items, item.1 = [1] ∧
    InRange 129 item.2) :
    dtypeOf items = .ok 129 := by
  obtain _ | ⟨item, later⟩ := items; contradiction
  clear some
  have step {found} (known : found = 2 ∨ found = 129) {s : Scalar} (h : s.1 = [1] ∧ InRange 129 s.2) :
      Py.ite (Py.or (holds int64 s.2) (same s.1 [uint64])) (common [found] (Py.map s.1 strong)) .unknown = .ok 129 := by
    rw [int64, holds_iff.mpr (.inr h.2), h.1]; rcases known with rfl | rfl <;> rfl
  refine (congrArg (Py.bind · _) (step (.inl rfl) (plain _ (.head _)))).trans ?_
  replace plain := (List.forall_mem_cons.mp plain).2
  induction later with
  | nil => rfl
  | cons _ _ ih => exact (congrArg (Py.bind · _) (step (.inr rfl) (plain _ (.head _)))).trans (ih fun _ h => plain _ (.tail _ h))

operation arange_spec {start stop : Int} (modest : -1000000000 ≤ start ∧ start ≤ stop ∧ stop ≤ 1000000000) (few :
    stop - start ≤ 1048576) :
    Gives (arange ([1], start) ([1], stop) ([1], 1)) 129 [stop - start] fun _ x => start + x := by
  have size : ((Py.range start stop).length : Int) = stop - start := by simp; omega
  obtain ⟨A, real, typed, shaped, each⟩ := ofList_spec (d := 129) (items := Py.range start stop) (by decide) (by omega)
    (by simp; omega)
  have : arange ([1], start) ([1], stop) ([1], 1) = .ok (vector 129 (Py.range start stop)) := by
    have steps : Py.rangeBy start stop 1 = Py.range start stop := by simp [Py.rangeBy_eq, Py.range_eq]
    simp [arange, bounded_eq, steps, div_eq]; omega
  rw [this]; rw [size] at shaped each
  exact ⟨Py.fine_ok, A, real, typed, shaped, fun y x inside => (each y x inside).trans
    (Py.nth_range inside.2.2.1 inside.2.2.2)⟩

/-- The cells of an array that is written out. `simp` computes those of a small one. -/
def unpacked (count lane dense : Nat) : List Int := (List.range count).map fun n => decode lane (get lane dense n)

@[simp] theorem unpacked_bytes {count dense : Nat} (_few : count ≤ 32) : unpacked count 8 dense =
    if count = 0 then [] else (if dense % 256 < 128 then dense % 256 else dense % 256 - 256 : Int) :: unpacked
      (count - 1) 8 (dense / 256) := by
  cases count; rfl
  simp [unpacked, List.range_succ_eq_map, get_succ, get_first]
  rw [decode_eq (L := 8) (n := dense % 256) (Nat.mod_lt dense (by decide)) rfl, half_byte]; lia

/-- What the kernel checks of it. -/
def Literal (d : DType) (s : List Int) (lane dense : Int) : Prop :=
  IsDType d ∧ Packed (literal d s lane dense) ∧ (literal d s lane dense).dtype = d ∧ shape (literal d s lane dense) =
      s ∧
    cells (literal d s lane dense) = unpacked (area s).toNat lane.toNat dense.toNat

instance {lane dense} : Decidable (Literal d s lane dense) := by unfold Literal; infer_instance

theorem nth_place {y x : Int} (A : Packed a) (inside : Within (shape a) y x) :
    entry a y x = Py.nth (cells a) (y * columns (shape a) + x) := by
  obtain ⟨y, x, rfl, rfl, row, column⟩ := inside.places A.table.sides.2
  rw [cells, A.table.cells, A.table.sides.2.2, Py.nth_eq (y * a.w + x) (by simpa [inOrder] using numbered row column)
    (.inl (by simp))]
  simp only [inOrder, List.getElem_map, List.getElem_range, row_of column, column_of column]

operation literal_spec {lane dense : Int} (checked : Literal d s lane dense) :
    Is (literal d s lane dense) d s fun y x => Py.nth (unpacked (area s).toNat lane.toNat dense.toNat)
      (y * columns s + x) :=
  have ⟨real, A, typed, shaped, listed⟩ := checked
  ⟨A, real, typed, shaped, fun y x inside => by rw [nth_place A (shaped.symm ▸ inside), listed, shaped]⟩

/-! ## Rows as lists -/

def rowAt (a : NDArray) (y : Int) : List Int := (List.range (columns (shape a)).toNat).map fun x : Nat => entry a y x

theorem length_rowAt {y : Int} : (rowAt a y).length = columns (shape a) := by
  rw [rowAt, List.length_map, List.length_range, ← (sides_eq a).2]

theorem nth_rowAt {y x : Int} (inside : 0 ≤ x ∧ x < columns (shape a)) : Py.nth (rowAt a y) x = entry a y x := by
  obtain ⟨x, rfl⟩ := Int.eq_ofNat_of_zero_le inside.1
  rw [Py.nth_eq x (Int.ofNat_lt.mp (length_rowAt ▸ inside.2)) (.inl rfl)]
  simp only [rowAt, List.getElem_map, List.getElem_range]

theorem inOrder_row : inOrder 1 w f = (List.range w).map (f 0) := (inOrder_eq f).symm.trans (List.append_nil _)

theorem Packed.byRows (A : Packed a) :
    ∃ line : Nat → NDArray, lines a = (List.range a.h).map line ∧ ∀ y < a.h, (line y).cells = rowAt a y :=
  (A.table.reframed (other := [a.h, a.w]) ⟨Nat.mul_one _, rfl⟩).rowsOf.imp fun _ ⟨listed, each⟩ =>
    ⟨listed, fun y row => by rw [(each y row).cells, inOrder_row, rowAt, A.table.sides.2.2]; rfl⟩

/-- The transpose, whose rows stand for the columns. -/
def sideways (a : NDArray) : NDArray := permute a [1, 0]

theorem sideways_spec (A : Packed a) (two : (shape a).length = 2) :
    Is (sideways a) a.dtype [columns (shape a), rows (shape a)] fun y x => entry a x y := by
  have := (transposed_spec A two).2
  rwa [show view a .transposed = .ok (permute a (Py.reverse (upTo a.rank))) from rfl, rank_eq, two] at this

grind_pattern sideways_spec => sideways a

/-! ## The same cells in another shape -/

theorem Packed.shaped {axes : List Nat} (A : Sound a) (size : product axes = a.h * a.w) :
    Is (a.shaped axes) a.dtype (axes.map Nat.cast) fun y x =>
      entry a ((y * width axes + x) / columns (shape a)) ((y * width axes + x) % columns (shape a)) := by
  rw [product_eq] at size
  refine (A.1.table.shaped ⟨rfl, rfl⟩ size).is rfl (size ▸ A.1.few) A.2 fun y x row column => ?_
  have inside := unnumbered (size ▸ numbered row column)
  exact ⟨by simp [A.1.table.sides.2], A.1.range A.2 inside.1 inside.2⟩

operation flatten_spec (A : Sound a) :
    Is (flatten a) a.dtype [area (shape a)] fun _ x => entry a (x / columns (shape a)) (x % columns (shape a)) := by
  obtain ⟨B, real, typed, shaped, each⟩ := Packed.shaped (axes := [a.count]) A (Nat.mul_one _)
  rw [← size_spec A.1]
  exact ⟨B, real, typed, shaped, fun y x inside => (each y x inside).trans
    (by simp [show y = 0 by simp [Within] at inside; omega])⟩

@[simp high, bitvec_to_nat high] theorem flatten_vector (A : Packed a) (one : (shape a).length = 1) : flatten a = a := by
  have real := (A.vector one).2.1
  have F := flatten_spec ⟨A, real⟩
  rw [area, vector_rows one, Int.one_mul, ← vector_spec one rfl] at F
  refine (F.congr (other := entry a) fun y x inside => ?_).eq.trans (Is.eq ⟨A, real, rfl, rfl, fun _ _ _ => rfl⟩).symm
  obtain ⟨low, high, near, far⟩ := inside
  rw [Int.ediv_eq_zero_of_lt near far, Int.emod_eq_of_lt near far, show y = 0 by have := vector_rows one; omega]

operation reshape_spec (A : Sound a) (fine : Fine (extents s)) (size : area s = area (shape a)) :
    Gives (reshape a s) a.dtype s fun y x => entry a ((y * columns s + x) / columns (shape a))
      ((y * columns s + x) % columns (shape a)) := by
  obtain ⟨axes, same, rfl, _⟩ := of_extents fine
  have count : product axes = a.h * a.w := by
    simp only [area, rows_cast, columns_cast, A.1.table.sides.2, ← Int.natCast_mul, Int.natCast_inj] at size
    rw [product_eq, size]
  have : reshape a (axes.map Nat.cast) = .ok (a.shaped axes) := by
    have closed : (axes.map Nat.cast).filter (fun n : Int => decide (n < 0)) = [] := by simp
    have own (k) : axes.map (fun n : Nat => (Int.rec (fun n => n) k (n : Int) : Nat)) = axes := axes.map_id
    simp [reshape, closed, own, count, NDArray.count, bounded_of fine]
  rw [this, columns_cast]
  exact ⟨Py.fine_ok, Packed.shaped A count⟩

/-! ## Lines that are repeated, moved or left out -/

/-- The shape of a matrix, with so many lines along an axis. -/
@[simp] abbrev lined (a : NDArray) (axis n : Int) : List Int :=
  if axis = 0 then [n, columns (shape a)] else [rows (shape a), n]
@[simp] abbrev extentOf (a : NDArray) (axis : Int) : Int := if axis = 0 then rows (shape a) else columns (shape a)

/-- Its cells, where line `k` is the old `source k`. -/
@[simp] abbrev taken (a : NDArray) (axis : Int) (source : Int → Int) (y x : Int) : Int :=
  if axis = 0 then entry a (source y) x else entry a y (source x)

/-- Of `extent` lines `take` makes `many`, of which line `k` is the `old k`. -/
abbrev Retakes (extent many : Int) (count : Nat → Nat) (source : Nat → Nat → Nat) (old : Int → Int) : Prop :=
  ∀ n : Nat, extent = n → many = count n ∧ ∀ k < count n, source n k < n ∧ source n k = old k

theorem Packed.take {count : Nat → Nat} {source : Nat → Nat → Nat} {many : Int} {old : Int → Int} (A : Packed a)
    (two : (shape a).length = 2) (known : axis = 0 ∨ axis = 1) (fine : Fine (extents (lined a axis many)))
    (each : Retakes (extentOf a axis) many count source old) :
    Gives (take a axis count source) a.dtype (lined a axis many) (taken a axis old) := by
  obtain ⟨T, real, tall, wide, _⟩ := A.matrix two
  rcases known with rfl | rfl <;>
      simp only [lined, extentOf, tall, wide, Int.reduceEq, if_true, if_false] at fine each ⊢ <;>
    obtain ⟨rfl, lines⟩ := each _ rfl
  · have size := bounded_of (axes := [count a.h, a.w]) fine
    refine A.moved (up := fun y _ => old y) (over := fun _ x => x) real
        ⟨_, ?_, T.picked (.listed fun k h => (lines k h).1) .all⟩ rfl
      (by simpa using size.2) fun y x row _ => by have := lines y row; omega
    simp [Np.take, two, T.fields.2.1, extentAt, resized, Py.put_eq, size.1, along, List.range_succ]
  · have size := bounded_of (axes := [a.h, count a.w]) fine
    refine A.moved (up := fun y _ => y) (over := fun _ x => old x) real
        ⟨_, ?_, T.picked .all (.listed fun k h => (lines k h).1)⟩ rfl
      (by simpa using size.2) fun y x _ column => by have := lines x column; omega
    simp [Np.take, two, T.fields.2.1, extentAt, resized, Py.put_eq, Py.offset, Py.nth, size.1, along, List.range_succ]

operation roll_spec (A : Packed a) (two : (shape a).length = 2) (known : axis = 0 ∨ axis = 1) (fine :
    Fine (extents (shape a))) :
    Gives (roll a n axis) a.dtype (shape a) (taken a axis fun k => (k - n) % extentOf a axis) := by
  have same : lined a axis (extentOf a axis) = shape a := by rw [eq_comm]; rcases known with rfl | rfl <;> simpa
  refine same ▸ A.take two known (same.symm ▸ fine) fun m size => ⟨size, fun k (inside : k < m) => ?_⟩
  have := Int.emod_nonneg (k - n) (b := m) (by omega); have := Int.emod_lt_of_pos (k - n) (b := m) (by omega)
  simp only [size, Py.toNat_eq, Py.mod_eq, Py.sub_eq, Int.ofNat_eq_natCast]; omega

operation repeat_spec (A : Packed a) (two : (shape a).length = 2) (known : axis = 0 ∨ axis = 1) (sign : 0 ≤ n)
    (fine : Fine (extents (lined a axis (extentOf a axis * n)))) :
    Gives («repeat» a n axis) a.dtype (lined a axis (extentOf a axis * n)) (taken a axis (· / n)) := by
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le sign
  exact A.take (count := (· * n)) (source := fun _ k => k / n) two known fine fun m size =>
    ⟨by rw [size]; rfl, fun k inside => ⟨(unnumbered inside).1, rfl⟩⟩

operation delete_spec (A : Packed a) (two : (shape a).length = 2) (known : axis = 0 ∨ axis = 1)
    (inside : 0 ≤ i ∧ i < extentOf a axis) (fine : Fine (extents (lined a axis (extentOf a axis - 1)))) :
    Gives (delete a i axis) a.dtype (lined a axis (extentOf a axis - 1))
      (taken a axis fun k => if k < i then k else k + 1) := by
  obtain ⟨T, _, tall, wide, _⟩ := A.matrix two
  obtain ⟨i, rfl⟩ := Int.eq_ofNat_of_zero_le inside.1
  have : delete a i axis = take a axis (· - 1) fun _ k => if k < i then k else k + 1 := by
    rcases known with rfl | rfl <;> simp [tall, wide] at inside <;>
      simp [delete, two, T.fields.2.1, extentAt, show Py.offset 2 1 = 1 from rfl, show Py.nth [a.h, a.w] 1 =
          a.w from rfl,
        inside, show ∀ n : Nat, -(n : Int) ≤ i by omega, Nat.add_one_le_iff]
  exact this ▸ A.take two known fine fun m size => by lia

/-! ## Joining two arrays of one dtype -/

theorem Table.joined {axes : List Nat} {first second : List Pick} {own other} {g : Nat → Nat → Int}
    {top left tall wide : Nat}
    (A : Table d own h w f a) (B : Table d other tall wide g b) (one : plane axes first = (.span 0 h, .span 0 w))
    (two : plane axes second = (.span top tall, .span left wide))
    (tiled : h ≤ top + tall ∧ w ≤ left + wide ∧ height axes = top + tall ∧ width axes = left + wide) :
    Table d axes (top + tall) (left + wide) (overlaid (overlaid (fun _ _ => 0) 0 0 h w f) top left tall wide g)
      (Np.paste (Np.paste (Np.filled d axes 0) first a) second b) :=
  ((filled (by decide) tiled.2.2).paste one (A.reframed (other := [h, w]) (by simp)) (by omega) (by omega)).paste two
    (B.reframed (other := [tall, wide]) (by simp)) (by omega) (by omega)

theorem common_self (real : IsDType d) (same : b.dtype = d) (own : a.dtype = d) :
    Py.foldM [a, b] bool (fun d part => common [d] [part.dtype]) = .ok d := by
  have := real.range
  show Py.bind _ (fun _ => Py.bind _ _) = _
  simp [*, show d ≠ 0 by omega, show d ≠ 1 by omega]

theorem side_by_side (A : Packed a) (B : Packed b) (real : IsDType a.dtype) (same : b.dtype = a.dtype) (equal :
    b.h = a.h)
    (y x : Nat) (row : y < 0 + b.h) (column : x < a.w + b.w) :
    let cell := overlaid (overlaid (fun _ _ => 0) 0 0 a.h a.w (entry a · ·)) 0 a.w b.h b.w (entry b · ·) y x
    cell = (if (x : Int) < a.w then entry a y x else entry b y (x - a.w)) ∧ lowest a.dtype ≤ cell ∧
      cell ≤ highest a.dtype := by
  by_cases first : x < a.w
  · simpa [overlaid, first, Nat.not_le.mpr first, show y < a.h by omega] using A.range real (by omega) first
  · simpa [overlaid, first, Nat.le_of_not_lt first, Int.natCast_sub (Nat.le_of_not_lt first), column,
        show y < b.h by omega, same] using
      B.range (same ▸ real) (y := y) (x := x - a.w) (by omega) (by omega)

operation above_spec (A : Packed a) (B : Packed b) (two : (shape a).length = 2 ∧ (shape b).length = 2) (same :
    b.dtype = a.dtype)
    (fits : columns (shape b) = columns (shape a)) (fine :
      Fine (extents [rows (shape a) + rows (shape b), columns (shape a)])) :
    Gives (concatenate [a, b] 0) a.dtype [rows (shape a) + rows (shape b), columns (shape a)] fun y x =>
      if y < rows (shape a) then entry a y x else entry b (y - rows (shape a)) x := by
  obtain ⟨S, real, tall, wide, _⟩ := A.matrix two.1
  obtain ⟨T, _, high, broad, _⟩ := B.matrix two.2
  have equal : b.w = a.w := by omega
  rw [tall, wide, high] at fine ⊢
  have size := bounded_of (axes := [a.h + b.h, a.w]) fine
  refine gives ⟨_, ?_, S.joined (axes := [a.h + b.h, a.w]) (top := a.h) (left := 0) (same ▸ T) plane_matrix plane_matrix
      (by simp [equal])⟩
    rfl (by simpa [equal] using size.2) real fun y x _ _ => ?_
  · simp only [concatenate, common_self real same rfl]
    simp [two, S.fields.2.1, T.fields.2.1, extentAt, resized, Py.put_eq, size.1, along, List.range_succ, equal]
  · by_cases upper : y < a.h
    · simpa [overlaid, upper, Nat.not_le.mpr upper, show x < a.w by omega] using A.range real upper (by omega)
    · simpa [overlaid, upper, Nat.le_of_not_lt upper, Int.natCast_sub (Nat.le_of_not_lt upper), ‹y < _›,
          show x < b.w by omega, same] using
        B.range (same ▸ real) (y := y - a.h) (x := x) (by omega) (by omega)

operation beside_spec (A : Packed a) (B : Packed b) (two : (shape a).length = 2 ∧ (shape b).length = 2) (same :
    b.dtype = a.dtype)
    (fits : rows (shape b) = rows (shape a)) (fine :
      Fine (extents [rows (shape a), columns (shape a) + columns (shape b)])) :
    Gives (concatenate [a, b] 1) a.dtype [rows (shape a), columns (shape a) + columns (shape b)] fun y x =>
      if x < columns (shape a) then entry a y x else entry b y (x - columns (shape a)) := by
  obtain ⟨S, real, tall, wide, _⟩ := A.matrix two.1
  obtain ⟨T, _, high, broad, _⟩ := B.matrix two.2
  have equal : b.h = a.h := by omega
  rw [tall, wide, broad] at fine ⊢
  have size := bounded_of (axes := [a.h, a.w + b.w]) fine
  refine gives ⟨_, ?_, S.joined (axes := [a.h, a.w + b.w]) (top := 0) (left := a.w) (same ▸ T) plane_matrix plane_matrix
      (by simp [equal])⟩
    rfl (by simpa [equal] using size.2) real (side_by_side A B real same equal)
  simp only [concatenate, common_self real same rfl]
  simp [two, S.fields.2.1, T.fields.2.1, extentAt, resized, Py.put_eq, Py.offset, Py.nth, size.1, along,
    List.range_succ, equal]

operation append_spec (A : Packed a) (B : Packed b) (one : (shape a).length = 1 ∧ (shape b).length = 1) (same :
    b.dtype = a.dtype)
    (fine : Fine (extents [columns (shape a) + columns (shape b)])) :
    Gives (concatenate [a, b] 0) a.dtype [columns (shape a) + columns (shape b)] fun y x =>
      if x < columns (shape a) then entry a y x else entry b y (x - columns (shape a)) := by
  obtain ⟨S, real, tall, wide, _⟩ := A.vector one.1
  obtain ⟨T, _, high, broad, _⟩ := B.vector one.2
  rw [wide, broad] at fine ⊢
  have size := bounded_of (axes := [a.w + b.w]) fine
  refine gives ⟨_, ?_, S.joined (axes := [a.w + b.w]) (top := 0) (left := a.w) (same ▸ T) plane_vector plane_vector
      (by simp)⟩
    rfl (by simpa using size.2) real (by simpa only [tall, high] using side_by_side A B real same (by omega))
  simp only [concatenate, common_self real same rfl]
  simp [one, S.fields.2.1, T.fields.2.1, extentAt, resized, Py.put_eq, size.1, along]

@[simp] theorem hstack_eq (later : List NDArray) :
    hstack (a :: later) = concatenate (a :: later) (if 1 < (shape a).length then 1 else 0) := by
  simp [hstack, Nat.add_one_le_iff]

theorem Packed.unchanged (A : Packed a) (two : (shape a).length = 2) : atLeast a 2 = a := by
  have T := (A.matrix two).1
  rw [atLeast, T.fields.2.1]; exact (T.reframed T.framed).unique T

@[simp] theorem vstack_eq (A : Packed a) (B : Packed b) (two : (shape a).length = 2 ∧ (shape b).length = 2) :
    vstack [a, b] = concatenate [a, b] 0 := by
  simp [vstack, A.unchanged two.1, B.unchanged two.2]

@[simp] theorem columnStack_eq (two : (shape a).length = 2 ∧ (shape b).length = 2) :
    columnStack [a, b] = concatenate [a, b] 1 := by
  simp [columnStack, two]

grind_pattern ofList_spec => vector d items
grind_pattern ofScalars_spec => ofScalars items d
grind_pattern dtypeOf_spec => dtypeOf items
grind_pattern arange_spec => arange ([1], start) ([1], stop) ([1], 1)
grind_pattern flatten_spec => flatten a where
  guard Packed a
grind_pattern reshape_spec => reshape a s where
  guard Packed a
grind_pattern roll_spec => roll a n axis where
  guard Packed a
grind_pattern repeat_spec => «repeat» a n axis where
  guard Packed a
grind_pattern delete_spec => delete a i axis where
  guard Packed a
grind_pattern above_spec => concatenate [a, b] 0 where
  guard Packed a
  guard Packed b
grind_pattern beside_spec => concatenate [a, b] 1 where
  guard Packed a
  guard Packed b
grind_pattern append_spec => concatenate [a, b] 0 where
  guard Packed a
  guard Packed b

end Extract.Np
