import Extract.Lemmas.Arrays.Arrangements

/-! For `grind`: the cells that a mask picks, reductions along an axis, and padding. -/

namespace Extract.Np
open Lanes
open Py (Yields Fine got Whole)
variable {a b c : NDArray} {d h w : Nat} {axis k v : Int}

instance (a c) : Whole (gatherBy a c) := ⟨⟩
instance (a key b) : Whole (scatter a key b) := ⟨⟩
instance (a c value b twin) : Whole (transfer a c value b twin) := ⟨⟩
instance (how a axis keeps) : Whole (reduceAlong how a axis keeps) := ⟨⟩
instance (a b value) : Whole (pad a b value) := ⟨⟩

theorem occupied_eq (depth bits first : Nat) (later : List Nat) (short : ∀ i, 2 ^ depth ≤ i → get 8 bits i = 0) :
    Lanes.occupied depth bits first later = ((List.range (2 ^ depth)).filter (get 8 bits · != 0)).map (first + ·) ++ later := by
  induction depth generalizing bits first later with
  | zero =>
    have small : bits < 2 ^ 8 := lt_of_get (n := 1) (by decide) short
    show Py.ite (bits.beq 0) later (first :: later) = _
    by_cases none : bits = 0 <;> simp [get_small small, none]
  | succ k ih =>
    show Py.ite (bits.beq 0) later (Lanes.occupied k (bits &&& ones (8 <<< k)) first
      (Lanes.occupied k (bits >>> (8 <<< k)) (first + 1 <<< k) later)) = _
    by_cases none : bits = 0
    · simp [none]
    have low (i) : get 8 (bits &&& ones (2 ^ k * 8)) i = if i < 2 ^ k then get 8 bits i else 0 := by
      rw [get_and, get_ones]; split; exact Nat.and_two_pow_sub_one_of_lt_two_pow (get_lt ..); exact Nat.and_zero _
    rw [Py.ite_eq, if_neg (by simpa), Nat.one_shiftLeft, Nat.shiftLeft_eq, Nat.mul_comm 8,
      ih _ _ _ fun i _ => by rw [low, if_neg (by omega)], ih _ _ _ fun i _ => by rw [get_shiftRight, short _ (by omega)],
      Nat.two_pow_succ, List.range_add, List.filter_congr (q := (get 8 bits · != 0)) fun i inside => by
        rw [low, if_pos (List.mem_range.mp inside)]]
    simp [get_shiftRight, List.filter_map, Nat.add_assoc]

theorem Packed.occupied (A : Packed a) : (occupied a).length = countNonzero a ∧
    ∀ n, n ∈ occupied a ↔ ∃ y x, y < a.h ∧ x < a.w ∧ entry a y x ≠ 0 ∧ y * a.w + x = n := by
  have M := ((A.table.truths A.flags).mask fun _ _ _ _ _ => by split <;> simp).mask
  have enough : a.h * pitch a.w ≤ 2 ^ doublings (a.h * pitch a.w) := by
    have : 2 * (a.h * pitch a.w) - 1 < 2 ^ (doublings (a.h * pitch a.w) + 1) := Nat.lt_log2_self
    omega
  spell [Np.occupied, A.table.lanes, stride_eq, Nat.mul_one, Py.map_eq, countNonzero]
  rw [occupied_eq _ _ _ _ fun i far => M.beyond i (by omega)]
  generalize (truths a).bits = bits, 2 ^ doublings _ = many at M enough
  constructor
  · have flags := M.each M (fun m _ => m ≤ 1) (by decide) fun _ _ _ _ => by split <;> decide
    have counted (n : Nat) : ((List.range n).filter (get 8 bits · != 0)).length = sumTo n (get 8 bits ·) := by
      induction n with
      | zero => rfl
      | succ n ih => have := flags n; by_cases none : get 8 bits n = 0 <;> simp [List.range_succ, sumTo_succ, none, ih]; omega
    simp only [List.append_nil, List.length_map, counted]
    rw [M.total A.few, ← M.sum_digits, sumTo_cut enough fun i far _ => by rw [M.beyond i far]; rfl]
  · intro n
    simp only [List.append_nil, List.map_map, List.mem_map, List.mem_filter, List.mem_range, Function.comp,
      Nat.zero_add, bne_iff_ne]
    constructor
    · rintro ⟨i, ⟨_, set⟩, same⟩
      rw [← Nat.div_add_mod' i (pitch a.w), M.digit _ _ (Nat.mod_lt _ M.room.2.1)] at set
      simp at set
      exact ⟨_, _, set.1, set.2.1, set.2.2, same⟩
    · rintro ⟨y, x, row, column, set, rfl⟩
      have near := Nat.lt_of_lt_of_le column M.room.2.2
      exact ⟨y * pitch a.w + x, ⟨Nat.lt_of_lt_of_le (numbered row near) enough, by simpa [M.inside row column]⟩,
        by rw [row_of near, column_of near]⟩

/-- The place of the cell with this number among those that are not zero. -/
def spotRow (a : NDArray) (k : Int) : Int := (occupied a).getD k.toNat 0 / a.w
def spotColumn (a : NDArray) (k : Int) : Int := (occupied a).getD k.toNat 0 % a.w

theorem Packed.spot {n : Nat} (A : Packed a) (inside : n < (Np.occupied a).length) : ∃ y x, y < a.h ∧ x < a.w ∧
    entry a y x ≠ 0 ∧
    (Np.occupied a)[n] = y * a.w + x ∧ spotRow a n = y ∧ spotColumn a n = x := by
  obtain ⟨y, x, row, column, set, same⟩ := (A.occupied.2 _).mp (List.getElem_mem inside)
  refine ⟨y, x, row, column, set, same.symm, ?_⟩
  simp only [spotRow, spotColumn, Int.toNat_natCast, List.getD_eq_getElem?_getD, List.getElem?_eq_getElem inside,
      ← same,
    Option.getD_some, ← Int.natCast_ediv, ← Int.natCast_emod, row_of column, column_of column, and_self]

theorem spot_spec (A : Packed a) (inside : 0 ≤ k ∧ k < countNonzero a) :
    Within (shape a) (spotRow a k) (spotColumn a k) ∧ entry a (spotRow a k) (spotColumn a k) ≠ 0 := by
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le inside.1
  obtain ⟨y, x, _, _, set, _, row, column⟩ := A.spot (n := n) (by have := A.occupied.1; omega)
  rw [row, column]
  exact ⟨by have := A.table.sides.2; unfold Within; lia, set⟩

grind_pattern spot_spec => spotRow a k
grind_pattern spot_spec => spotColumn a k

theorem Packed.spots (A : Packed a) : (Np.occupied a).length ≤ 1048576 ∧
    (0 < (Np.occupied a).length → a.h ≤ 1048576 ∧ a.w ≤ 1048576) := by
  have count := A.occupied.1; have few := A.few
  obtain ⟨T, _, flag, shaped, _⟩ := truths_spec A
  have most := (total_flags T flag).2
  rw [← count_spec A, shaped, area, A.table.sides.2.1, A.table.sides.2.2, ← Int.natCast_mul] at most
  refine ⟨by omega, fun some => ?_⟩
  obtain ⟨_, _, row, column, _⟩ := A.spot some
  have := Nat.le_mul_of_pos_right a.h (Nat.zero_lt_of_lt column); have :=
    Nat.le_mul_of_pos_left a.w (Nat.zero_lt_of_lt row)
  omega

/-- A vector with an item for each cell that is not zero. -/
theorem Packed.picks {item : Nat → Int} {cells : Int → Int} (C : Packed c) (real : IsDType d)
    (each : ∀ (n : Nat) y x, n < (Np.occupied c).length → y < c.h → x < c.w → spotRow c n = y → spotColumn c n = x →
      item (y * c.w + x) = cells n ∧ InRange d (cells n)) :
    Is (Np.vector d ((Np.occupied c).map item)) d [countNonzero c] fun _ k => cells k := by
  have own (n) (inside : n < (Np.occupied c).length) : item (Np.occupied c)[n] = cells n ∧ InRange d (cells n) := by
    obtain ⟨y, x, row, column, _, same, places⟩ := C.spot inside
    exact same ▸ each n y x inside row column places.1 places.2
  obtain ⟨V, _, typed, shaped, items⟩ := ofList_spec (items := (Np.occupied c).map item) real (by simpa using C.spots.1)
      fun v listed => by
    obtain ⟨n, inside, rfl⟩ := List.getElem_of_mem listed
    have := own n (by simpa using inside); simp [this]
  rw [List.length_map] at shaped items; rw [← C.occupied.1]
  refine ⟨V, real, typed, shaped, fun y x inside => (items y x inside).trans ?_⟩
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le inside.2.2.1
  have within : n < (Np.occupied c).length := Int.ofNat_lt.mp inside.2.2.2
  dsimp only; rw [Py.nth_eq n (by simpa) (.inl rfl), List.getElem_map, (own n within).1]

theorem unravel_matrix {y x : Nat} (row : y < h) (column : x < w) : unravel [h, w] (y * w + x) = [y, x] := by
  show [_ / (w * 1) % h, _ / 1 % w] = _
  rw [Nat.mul_one, Nat.div_one, row_of column, column_of column, Nat.mod_eq_of_lt row]

operation nonzero_spec (A : Packed a) (two : (shape a).length = 2) (known : axis = 0 ∨ axis = 1) :
    Is (nonzero a axis) 129 [countNonzero a] fun _ k => if axis = 0 then spotRow a k else spotColumn a k := by
  rw [nonzero, Py.map_eq, (A.matrix two).1.fields.2.1]
  refine A.picks (by decide) fun n y x inside row column down across => ?_
  have := A.spots.2 (by omega)
  rw [unravel_matrix row column, down, across]
  rcases known with rfl | rfl <;> exact ⟨rfl, by simp; lia⟩

operation argwhere_spec (A : Packed a) (two : (shape a).length = 2) (few : countNonzero a ≤ 524288 ∨
    area (shape a) ≤ 524288) :
    Is (argwhere a) 129 [countNonzero a, 2] fun k axis => if axis = 0 then spotRow a k else spotColumn a k := by
  have count := A.occupied.1
  obtain ⟨T, _, flag, shaped, _⟩ := truths_spec A
  have most := shaped ▸ count_spec A ▸ (total_flags T flag).2
  have held (n j : Nat) (inside : n < (occupied a).length) :
      InRange 129 (if j = 0 then spotRow a n else spotColumn a n) := by
    obtain ⟨y, x, _, _, _, _, row, column⟩ := A.spot inside
    have := A.spots.2 (by omega); rw [in_int64]; split <;> omega
  have listed : Py.flatMap (occupied a) (fun n => Py.map (unravel a.shape n) Int.ofNat) =
      inOrder (occupied a).length 2 fun n j => if j = 0 then spotRow a n else spotColumn a n := by
    rw [← inOrder_eq, Py.flatMap_eq, List.flatMap_def, List.flatMap_def, (A.matrix two).1.fields.2.1]
    refine congrArg _ (List.ext_getElem (by simp) fun n inside _ => ?_)
    obtain ⟨y, x, row, column, _, same, down, across⟩ := A.spot (n := n) (by simpa using inside)
    simp [same, unravel_matrix row column, down, across, List.range_succ]
  rw [argwhere, listed, Py.length_eq, rank_eq, two, ← count]
  exact (Table.inOrder (by simp) fun n j inside _ => IsDType.fits (d := 129) (by decide) (held n j inside)).is rfl
      (by omega) (by decide)
    fun n j inside _ => ⟨by simp, held n j inside⟩

operation gatherBy_spec (A : Sound a) (C : Packed c) (same : shape c = shape a) (flag : c.dtype = 2) :
    Gives (gatherBy a c) a.dtype [countNonzero c] fun _ k => entry a (spotRow c k) (spotColumn c k) := by
  obtain ⟨shaped, tall, wide⟩ := A.1.like C same
  have : gatherBy a c = .ok (vector a.dtype ((occupied c).map a.nth)) := by
    cases a; cases c; simp_all [gatherBy, masks]
  rw [this]
  refine ⟨Py.fine_ok, C.picks A.2 fun n y x _ row column down across => ?_⟩
  rw [down, across, wide]
  exact ⟨A.1.table.nth (tall ▸ row) (wide ▸ column), A.1.range A.2 (tall ▸ row) (wide ▸ column)⟩

operation scatter_spec (A : Sound a) (C : Packed c) (same : shape c = shape a) (flag : c.dtype = 2) (B : Packed b)
    (scalar : shape b = []) :
    Gives (scatter a [.array c] b) a.dtype (shape a) fun y x => if entry c y x ≠ 0 then wrap a.dtype (first b)
      else entry a y x := by
  have M := A.1.masks C same flag
  have T := (B.spreads (axes := []) ⟨rfl, rfl⟩ (.inl scalar)).1.table (shape_nil.mp scalar)
  have flags := B.flags
  simp only [T.fields.2.2, Packed.level scalar] at T flags
  exact gives (scatter_table A.1.table A.2 M.1 M.2 T flags) (shape_eq a) A.1.few A.2 fun _ _ row column =>
    ⟨rfl, by split; exact A.2.wrap _; exact A.1.range A.2 row column⟩

/-- `a[mask] = b[mask]` -/
operation transfer_spec {value : NDArray} (A : Sound a) (B : Packed b) (C : Packed c) (same :
    shape c = shape a ∧ shape b = shape a)
    (flag : c.dtype = 2) :
    Gives (transfer a c value b c) a.dtype (shape a) fun y x => if entry c y x ≠ 0 then wrap a.dtype (entry b y x)
      else entry a y x := by
  have M := A.1.masks C same.1 flag
  have like := A.1.like B same.2
  have T := B.table; have flags := B.flags; have held := B.held
  simp only [like] at T flags held
  refine gives (f := fun y x => if entry c y x ≠ 0 then wrap a.dtype (entry b y x) else entry a y x) ?_
      (shape_eq a) A.1.few A.2
    fun _ _ row column => ⟨rfl, by split; exact A.2.wrap _; exact A.1.range A.2 row column⟩
  show Yields (Bool.rec (motive := fun _ => Res NDArray) _
      (Bool.rec (motive := fun _ => Res NDArray) (chooseAny c (cast b a.dtype) a)
    (.ok ⟨a.dtype, a.shape, a.h, a.w, 8, blend c.bits b.bits a.bits⟩)
      (Py.and ((a.lane + b.lane).beq 16) (takes a.dtype b.dtype)))
    (Py.and (Py.and (Py.and (masks c.dtype a.shape c.shape 8) (masks c.dtype b.shape c.shape 8))
        (Extract.same a.shape b.shape))
      (c.bits.beq c.bits))) _
  spell [masks, flag, M.1.fields.2.1, like, bool, and_self]
  split <;> rename_i plain
  · have left := A.1.table.holds; have right := T.holds
    obtain ⟨own, other⟩ : a.lane = 8 ∧ b.lane = 8 := by have := left.lane; have := right.lane; unfold IsLane at *; omega
    rw [own] at left; rw [other] at right
    exact ⟨_, rfl, .bytes ((M.1.mask M.2).choose (right.congr fun y x row column =>
      (takes_held A.2 plain.2 (right.fits y x row column) (held y x row column)).symm) left) A.1.table.framed⟩
  · simpa using chooseAny_table M.1 M.2 (T.cast A.2 flags).spreads.operand A.1.table.spreads.operand
      (by have := A.2.range; simp; lia)

/-! ## Along an axis -/

/-- A row, or with axis 0 a column. -/
noncomputable def lineOf (a : NDArray) (axis k : Int) : NDArray :=
  Py.nth (items (if axis = 0 then permute a [1, 0] else a)) k

theorem Packed.lines (A : Packed a) (two : (shape a).length = 2) (known : axis = 0 ∨ axis = 1) :
    Is (if axis = 0 then permute a [1, 0] else a) a.dtype [extentOf a (1 - axis), extentOf a axis]
      fun k x => if axis = 0 then entry a x k else entry a k x := by
  obtain ⟨T, real, tall, wide, _⟩ := A.matrix two
  rcases known with rfl | rfl
  · exact T.transposed.is (by simp [tall, wide]) (Nat.mul_comm .. ▸ A.few) real fun _ _ row column =>
      ⟨rfl, A.range real column row⟩
  · exact ⟨A, real, rfl, by simpa, fun _ _ _ => rfl⟩

theorem lineOf_spec (A : Packed a) (two : (shape a).length = 2) (known : axis = 0 ∨ axis = 1) (inside :
    0 ≤ k ∧ k < extentOf a (1 - axis)) :
    Is (lineOf a axis k) a.dtype [extentOf a axis] fun _ x => if axis = 0 then entry a x k else entry a k x := by
  obtain ⟨T, real, typed, shaped, each⟩ := A.lines two known
  obtain ⟨B, _, own, form, cells⟩ := nth_items (y := k) T (by rw [shaped]; rfl) (by rwa [shaped, rows_matrix])
  rw [shaped] at form cells
  exact ⟨B, real, own.trans typed, form, fun y x within => (cells y x within).trans
    (each k x ⟨inside.1, (rows_matrix ..).symm ▸ inside.2, within.2.2⟩)⟩

/-- `any` and `all` of each line. -/
operation along_spec {how : Reduction} (A : Packed a) (two : (shape a).length = 2) (known : axis = 0 ∨ axis = 1)
    (flags : how = .any ∨ how = .all) (few : extentOf a (1 - axis) ≤ 1048576 ∨ 0 < extentOf a axis) :
    Gives (reduceAlong how a axis false) 2 [extentOf a (1 - axis)] fun _ k => got (reduce how (lineOf a axis k)) := by
  obtain ⟨T, _, _, shaped, _⟩ := A.lines two known
  obtain ⟨S, _, tall, wide, _⟩ := A.matrix two
  unfold lineOf
  generalize turned : (if axis = 0 then permute a [1, 0] else a) = b at T shaped
  obtain ⟨B, _, high, broad, _⟩ := T.matrix (by rw [shaped]; rfl)
  have many := length_items T (by rw [shaped]; rfl)
  rw [shaped, rows_matrix] at many high; rw [shaped, columns_matrix] at broad
  have sure (c) : reduce how c = .ok (got (reduce how c)) ∧ InRange 2 (got (reduce how c)) := by
    rcases flags with rfl | rfl <;> simp <;> split <;> decide
  have mapped (parts : List NDArray) : Py.mapM parts (reduce how) = .ok (parts.map fun c => got (reduce how c)) := by
    induction parts with
    | nil => rfl
    | cons c _ ih => show Py.bind _ (fun _ => Py.bind (Py.mapM ..) _) = _; rw [ih, (sure c).1]; rfl
  have : reduceAlong how a axis false = .ok (vector 2 ((items b).map fun c => got (reduce how c))) := by
    have own : b.shaped [b.h, b.w] = b := (B.reframed B.framed).unique B
    have step : permute a (lastly 2 axis.toNat) = b := by
      rcases known with rfl | rfl; exact turned; rw [← turned, permute, rank_eq, two]; rfl
    have kept : a.shape.take axis.toNat ++ a.shape.drop (axis.toNat + 1) = [(items b).length] := by
      rcases known with rfl | rfl <;> simp [S.fields.2.1, tall, wide] at many ⊢ <;> omega
    have placed : position 2 axis = .ok axis.toNat := by rcases known with rfl | rfl <;> rfl
    have typed : how.dtype a.dtype = 2 := by rcases flags with rfl | rfl <;> rfl
    spell [reduceAlong, rank_eq, two, placed, step, Np.lines, own, mapped, typed, vector, Py.length_eq, List.length_map,
        Py.take_eq,
      Py.drop_eq, Py.append_eq, Bool.false_eq_true, List.append_nil, kept]
    split; rw [(sure b).1]; rfl; rfl
  obtain ⟨V, real, typed, form, each⟩ := ofList_spec (d := 2) (items := (items b).map fun c => got (reduce how c))
      (by decide)
    (by have := T.few; have := @Nat.le_mul_of_pos_right b.w b.h; rw [List.length_map]; omega)
      (List.forall_mem_map.mpr fun c _ => (sure c).2)
  rw [List.length_map] at form each; rw [this, ← many]
  exact ⟨Py.fine_ok, V, real, typed, form, fun y x inside => (each y x inside).trans
    (Py.nth_map (by have := inside.2.2.1; omega) inside.2.2.2)⟩

/-! ## Borders -/

operation pad_spec {e : DType} {n : Int} (A : Packed a) (two : (shape a).length = 2) (thin : 0 ≤ n ∧ n ≤ 32) (typed :
    e = 1 ∨ e = 129)
    (held : InRange a.dtype v) (fine : Fine (extents [rows (shape a) + (n + n), columns (shape a) + (n + n)])) :
    Gives (pad a (lift e n) (some v)) a.dtype [rows (shape a) + (n + n), columns (shape a) + (n + n)] fun y x =>
      if n ≤ y ∧ y < n + rows (shape a) ∧ n ≤ x ∧ x < n + columns (shape a) then entry a (y - n) (x - n) else v := by
  obtain ⟨T, real, tall, wide, _⟩ := A.matrix two
  have long : InRange 129 n := by simp; omega
  obtain ⟨widths, fitted, W⟩ :=
      (Spreads.scalar (shape := [2, 2]) (h := 2) (w := 2) (lift_held (d := 129) (by decide) long e) ⟨rfl, rfl⟩
    fun _ _ _ _ => rfl).fitted (d := 129) (by decide) fun flag => by lia
  simp only [wrap_spec long] at W
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le thin.1
  have each : widths.nth 0 = n ∧ widths.nth 1 = n ∧ widths.nth 2 = n ∧ widths.nth 3 = n :=
    have cell (y x) := W.nth (y := y) (x := x)
    ⟨cell 0 0 (by decide) (by decide), cell 0 1 (by decide) (by decide), cell 1 0 (by decide) (by decide),
      cell 1 1 (by decide) (by decide)⟩
  obtain ⟨_, small⟩ := (by decide +kernel : ∀ n ≤ 32, Fine (extents (inOrder 2 2 fun _ _ => ((n : Nat) : Int)))) n
    (by lia)
  rw [tall, wide] at fine ⊢
  have size := bounded_of (axes := [a.h + (n + n), a.w + (n + n)]) fine
  refine gives ⟨_, ?_, (Table.filled (d := a.dtype) (shape := [a.h + (n + n), a.w + (n + n)]) (real.fits held)
      ⟨rfl, rfl⟩).paste
    (top := n) (left := n) plane_matrix (T.reframed T.framed) (by simp; lia) (by simp; lia)⟩ rfl size.2 real
      fun y x _ _ => ?_
  · simp only [pad, rank_eq, two, int64, fitted, Py.orUnknown, Py.bind_ok, W.cells, small]
    simp [List.range_succ, each, extentAt, T.fields.2.1, show Py.nth [a.h, a.w] 1 = a.w from rfl, size.1, held]
  · unfold overlaid; split
    · rw [if_pos (by lia), ← Int.natCast_sub (by omega), ← Int.natCast_sub (by lia)]; exact
        ⟨rfl, A.range real (by lia) (by lia)⟩
    · rw [if_neg (by lia)]; exact ⟨rfl, held⟩

grind_pattern lineOf_spec => lineOf a axis k
grind_pattern nonzero_spec => nonzero a axis
grind_pattern argwhere_spec => argwhere a
grind_pattern gatherBy_spec => gatherBy a c
grind_pattern scatter_spec => scatter a [.array c] b
grind_pattern transfer_spec => transfer a c value b c
grind_pattern along_spec => reduceAlong how a axis false
grind_pattern pad_spec => pad a (lift e n) (some v)

end Extract.Np
