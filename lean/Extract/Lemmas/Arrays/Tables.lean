import Extract.Arrays.Cells
import Extract.Lemmas.Arrays.Dtypes

/-! An array as the function that gives its cells. Here for the ways in which one is made and read. -/

namespace Extract.Np
open Lanes
open Py (Yields)
variable {d e : Nat} {shape other : List Nat} {L h w bits y x : Nat} {v : Int} {f g : Nat → Nat → Int} {a b : NDArray}

/-- The one array of this dtype and shape whose `h` rows of `w` cells hold `f`. -/
inductive Table (d : DType) (shape : List Nat) (h w : Nat) (f : Nat → Nat → Int) : NDArray → Prop
  | mk {L bits : Nat} (holds : Holds L h w bits f) (tight : (∀ y x, y < h → x < w → Fits 8 (f y x)) → L = 8)
    (framed : height shape = h ∧ width shape = w) : Table d shape h w f ⟨d, shape, h, w, L, bits⟩

@[simp] theorem product_nil : product [] = 1 := rfl
@[simp] theorem product_cons (n : Nat) (ns : List Nat) : product (n :: ns) = n * product ns := rfl
@[simp] theorem height_nil : height [] = 1 := rfl
@[simp] theorem height_single (n : Nat) : height [n] = 1 := rfl
@[simp] theorem height_cons (m n : Nat) (ns : List Nat) : height (m :: n :: ns) = m * height (n :: ns) := rfl
@[simp] theorem width_nil : width [] = 1 := rfl
@[simp] theorem width_single (n : Nat) : width [n] = n := rfl
@[simp] theorem width_cons (m n : Nat) (ns : List Nat) : width (m :: n :: ns) = width (n :: ns) := by simp [width]

theorem product_eq : ∀ shape, product shape = height shape * width shape
  | [] => rfl
  | [n] => by simp
  | m :: n :: ns => by rw [product_cons, product_eq (n :: ns)]; simp [Nat.mul_assoc]

@[simp] theorem larger_eq (m n : Nat) : larger m n = max m n := by spell [larger]; omega

theorem settle_eq {α : Type} (n : Nat) (k : Nat → α) : settle n k = k n := by
  spell [settle]
  rw [Nat.shiftRight_or_distrib, Nat.shiftLeft_shiftRight, Nat.shiftRight_eq_zero _ _ (by omega), Nat.or_zero]

@[simp] theorem settled_eq (a : NDArray) : a.settled = .ok a := by cases a; spell [NDArray.settled, settle_eq]

theorem counted {α : Type} (n : Nat) (step : Nat → α → α) (last : α) :
    Nat.rec last (fun left rest => step (n - (left + 1)) rest) n = (List.range n).foldr step last := by
  suffices ∀ k ≤ n, Nat.rec last (fun left rest => step (n - (left + 1)) rest) k =
      (List.range' (n - k) k).foldr step last by
    simpa [List.range_eq_range'] using this n (Nat.le_refl n)
  intro k; induction k with
  | zero => exact fun _ => rfl
  | succ k ih => intro _; rw [List.range'_succ, show n - (k + 1) + 1 = n - k by omega, List.foldr_cons, ← ih (by omega)]

@[simp] theorem upTo_eq (n : Nat) : upTo n = List.range n := (counted n List.cons []).trans (by simp)

theorem numbered (row : y < h) (column : x < w) : y * w + x < h * w := (place_lt column).mpr row

theorem unnumbered {n : Nat} (inside : n < h * w) : n / w < h ∧ n % w < w :=
  ⟨Nat.div_lt_of_lt_mul (Nat.mul_comm .. ▸ inside), Nat.mod_lt _ (Nat.pos_of_lt_mul_left inside)⟩

/-- The cells in reading order. -/
def inOrder {α : Type} (h w : Nat) (f : Nat → Nat → α) : List α := (List.range (h * w)).map fun n => f (n / w) (n % w)

theorem inOrder_eq {α : Type} (f : Nat → Nat → α) :
    (List.range h).flatMap (fun y => (List.range w).map (f y)) = inOrder h w f := by
  induction h with
  | zero => simp [inOrder]
  | succ h ih =>
    rw [List.range_succ, List.flatMap_append, ih, inOrder, inOrder, Nat.succ_mul, List.range_add]
    simp +contextual [row_of, Nat.mod_eq_of_lt]

theorem mem_inOrder : v ∈ inOrder h w f ↔ ∃ y x, y < h ∧ x < w ∧ f y x = v := by simp [← inOrder_eq]

theorem laneOf_spec (fits : Fits 72 v) : IsLane (laneOf v) ∧ Fits (laneOf v) v := by
  spell [laneOf, isSmall_iff]; split
  · exact ⟨.byte, ‹_›⟩
  · exact ⟨.wide, fits⟩

theorem Lanes.IsLane.max {M : Nat} (left : IsLane L) (right : IsLane M) : IsLane (max L M) := by
  rcases left with rfl | rfl <;> rcases right with rfl | rfl <;> unfold IsLane <;> decide

theorem Lanes.IsLane.le (lane : IsLane L) : L ≤ 72 := by rcases lane with rfl | rfl <;> decide

theorem Lanes.IsLane.both {M : Nat} (left : IsLane L) (right : IsLane M) : L + M = 16 → L = 8 ∧ M = 8 := by
  rcases left with rfl | rfl <;> rcases right with rfl | rfl <;> decide

theorem Lanes.IsLane.fits {M : Nat} (small : IsLane L) (large : IsLane M) (le : L ≤ M) (fits : Fits L v) :
    Fits M v := by
  rcases small with rfl | rfl <;> rcases large with rfl | rfl <;> simp only [Fits, half_byte, half_wide] at * <;> omega

namespace Table

theorem fields (A : Table d shape h w f a) : a.dtype = d ∧ a.shape = shape ∧ a.h = h ∧ a.w = w := by
  cases A; exact ⟨rfl, rfl, rfl, rfl⟩

theorem holds (A : Table d shape h w f a) : Holds a.lane h w a.bits f := by cases A; assumption
theorem framed (A : Table d shape h w f a) : height shape = h ∧ width shape = w := by cases A; assumption

theorem fits (A : Table d shape h w f a) (row : y < h) (column : x < w) : Fits 72 (f y x) :=
  A.holds.lane.fits .wide A.holds.lane.le (A.holds.fits y x row column)

theorem congr (A : Table d shape h w f a) (same : ∀ y x, y < h → x < w → f y x = g y x) : Table d shape h w g a :=
  let ⟨holds, tight, framed⟩ := A
  ⟨holds.congr same, fun small => tight fun y x row column => same y x row column ▸ small y x row column, framed⟩

theorem bytes (holds : Holds 8 h w bits f) (framed : height shape = h ∧ width shape = w) :
    Table d shape h w f ⟨d, shape, h, w, 8, bits⟩ := ⟨holds, fun _ => rfl, framed⟩

theorem alike (A : Table d shape h w f a) (B : Table e other h w g b) :
    a.bits = b.bits ∧ a.lane = b.lane ↔ ∀ y x, y < h → x < w → f y x = g y x := by
  refine ⟨fun ⟨bits, lane⟩ => (A.holds.eq_iff (lane ▸ B.holds)).mp bits, fun same => ?_⟩
  obtain @⟨L, _, left, small, _⟩ := A.congr same
  obtain @⟨M, _, right, tight, _⟩ := B
  have lane : L = M :=
    left.lane.elim (fun byte => byte.trans (tight (byte ▸ left.fits)).symm) fun wide =>
      right.lane.elim (fun byte => (small (byte ▸ right.fits)).trans byte.symm) (wide.trans ·.symm)
  cases lane
  exact ⟨(left.eq_iff right).mpr fun _ _ _ _ => rfl, rfl⟩

theorem unique (A : Table d shape h w f a) (B : Table d shape h w f b) : a = b := by
  have := (A.alike B).mpr fun _ _ _ _ => rfl
  cases A; cases B; simp_all

theorem make (A : Holds L h w bits f) (framed : height shape = h ∧ width shape = w) :
    Table d shape h w f (make d shape h w L bits) := by
  spell [Np.make, stride_eq, Nat.mul_one]
  rcases A.lane with rfl | rfl
  · exact bytes A framed
  · rw [if_neg (by decide)]; split
    · exact bytes (A.narrow (A.narrow_iff.mp ‹_›)) framed
    · exact ⟨A, fun small => absurd (A.narrow_iff.mpr small) ‹_›, framed⟩

theorem withBits (A : Table e shape h w g a) (B : Holds L h w bits f) : Table d shape h w f (a.withBits d L bits) := by
  obtain ⟨_, _, framed⟩ := A
  spell [NDArray.withBits]; split
  · exact bytes (‹L = 8› ▸ B) framed
  · exact make B framed

theorem bitsIn (A : Table d shape h w f a) (lane : IsLane L) (le : a.lane ≤ L) : Holds L h w (a.bitsIn L) f := by
  obtain @⟨own, _, holds, _, _⟩ := A
  spell [NDArray.bitsIn, NDArray.lanes, stride_eq, Nat.mul_one]; split
  · exact ‹own = L› ▸ holds
  · obtain ⟨rfl, rfl⟩ : own = 8 ∧ L = 72 := by have := holds.lane; simp only [IsLane] at *; lia
    exact holds.widen

theorem wide (A : Table d shape h w f a) : Holds 72 h w (a.bitsIn 72) f :=
  A.bitsIn .wide A.holds.lane.le

theorem units (A : Table d shape h w f a) : a.units = units a.lane h w := by cases A; rfl

theorem typed (A : Table e shape h w f a) : Table d shape h w f (a.typed d) :=
  let ⟨holds, tight, framed⟩ := A; ⟨holds, tight, framed⟩

theorem nth (A : Table d shape h w f a) (row : y < h) (column : x < w) : a.nth (y * w + x) = f y x := by
  obtain ⟨holds, _, _⟩ := A
  spell [NDArray.nth, row_of column, column_of column, stride_eq]
  rw [← Nat.mul_assoc, ← Nat.add_mul, get_eq, holds.laid.inside row column,
    holds.lane.decode (holds.fits y x row column)]

theorem first (A : Table d shape h w f a) (row : 0 < h) (column : 0 < w) : a.nth 0 = f 0 0 := by
  simpa using A.nth row column

theorem _root_.Extract.Np.Lanes.Holds.cellsWith {α : Type} (holds : Holds L h w bits f) (k : Int → α) :
    NDArray.cellsWith ⟨d, shape, h, w, L, bits⟩ k = inOrder h w fun y x => k (f y x) := by
  let cell (y x : Nat) := k (decode L ((bits >>> (y * stride L w) &&& ones (w * L)) >>> (x * L) &&& ones L))
  have line (y : Nat) (later : List α) := counted w (fun x rest => cell y x :: rest) later
  spell [NDArray.cellsWith, settle_eq]
  refine (counted h (fun y later => Nat.rec later (fun right rest => cell y (w - (right + 1)) :: rest) w) []).trans ?_
  simp only [line, List.foldr_cons_eq_append, List.foldr_append_eq_append, List.append_nil, ← List.flatMap_def,
    inOrder_eq]
  refine List.map_congr_left fun n inside => ?_
  obtain ⟨row, column⟩ := unnumbered (List.mem_range.mp inside)
  have := (holds.laid.cut (top := n / w) (left := 0) (.line holds.laid.room) row (by omega)).inside Nat.one_pos column
  simp only [Nat.zero_mul, Nat.zero_add, Nat.add_zero, Nat.mul_assoc] at this
  simp only [cell, get_eq, stride_eq, this, holds.lane.decode (holds.fits _ _ row column)]

theorem cellsWith {α : Type} (A : Table d shape h w f a) (k : Int → α) :
    a.cellsWith k = inOrder h w fun y x => k (f y x) :=
  let ⟨holds, _, _⟩ := A; holds.cellsWith k

theorem cells (A : Table d shape h w f a) : a.cells = inOrder h w f := A.cellsWith _

theorem filled (fits : Fits 72 v) (framed : height shape = h ∧ width shape = w) :
    Table d shape h w (fun _ _ => v) (filled d shape v) := by
  spell [Np.filled, framed]
  exact make (.filled (laneOf_spec fits).1 (laneOf_spec fits).2) framed

theorem scalar (lane : IsLane L) (fits : Fits L v) : Holds L 1 1 (encode L v) fun _ _ => v :=
  ⟨lane, .single ⟨(lane.room 1).1, by decide⟩ (lane.encode_lt fits), fun _ _ _ _ => fits⟩

theorem lift (d : DType) (v : Int) : Table d [] 1 1 (fun _ _ => max (-2 ^ 68) (min v (2 ^ 68 - 1))) (lift d v) := by
  have long : Table d [] 1 1 (fun _ _ => max (-2 ^ 68) (min v (2 ^ 68 - 1))) (liftAny d v) := by
    spell [liftAny, isSmall_iff, Py.max_eq, Py.min_eq, show Int.negSucc (ones 68) = -2 ^ 68 by decide,
      show ((ones 68 : Nat) : Int) = 2 ^ 68 - 1 by decide]
    split <;> rename_i small
    · exact (bytes (scalar .byte small) ⟨rfl, rfl⟩).congr fun _ _ _ _ => by simp only [Fits, half_byte] at small; omega
    · refine ⟨scalar (v := max (-2 ^ 68) (min v (2 ^ 68 - 1))) .wide ?_, fun all => ?_, rfl, rfl⟩
      · simp only [Fits, half_wide]; omega
      · have := all 0 0 Nat.one_pos Nat.one_pos; simp only [Fits, half_byte] at small this; omega
  cases v with
  | negSucc => exact long
  | ofNat n =>
    show Table _ _ _ _ _ (Bool.rec _ _ (Nat.ble n 127))
    cases small : Nat.ble n 127
    · exact long
    · rwa [liftAny, show isSmall (.ofNat n) = true from small] at long

theorem ofDense {dense : Nat} {cell : Nat → Int} (lane : IsLane L) (framed : height shape = h ∧ width shape = w)
    (digits : ∀ n, get L dense n = if n < h * w then encode L (cell n) else 0) (fits : ∀ n < h * w, Fits L (cell n)) :
    Table d shape h w (fun y x => cell (y * w + x)) (ofDense d shape L dense) := by
  spell [Np.ofDense, framed, stride_eq]
  refine make ⟨lane, ?_, fun y x row column => fits _ (numbered row column)⟩ framed
  have room := lane.room w
  by_cases empty : w = 0
  · subst empty
    cases get_ext (b := 0) room.1 (by simpa using digits)
    rw [restride_zero]; exact (Laid.zero room).congr nofun
  · exact Laid.restride ⟨⟨room.1, by omega, Nat.le_refl w⟩, fun y x near => by
      simp [digits, place_lt near, near]⟩ room.2.1 room.2.2

theorem ofCells {cells : List Int} (framed : height shape = h ∧ width shape = w) (many : cells.length = h * w)
    (fits : ∀ v ∈ cells, Fits 72 v) :
      Table d shape h w (fun y x => cells.getD (y * w + x) 0) (ofCells d shape cells) := by
  have inLane {L} (lane : IsLane L) (fits : ∀ v ∈ cells, Fits L v) :
      Table d shape h w (fun y x => cells.getD (y * w + x) 0)
      (Np.ofDense d shape L (List.rec 0 (fun x _ rest => encode L x ||| rest <<< L) cells)) := by
    refine ofDense (cell := (cells.getD · 0)) lane framed (fun n => ?_) fun n inside => fits _ (by simp [many, inside])
    rw [← many]; clear many ‹∀ v ∈ cells, Fits 72 v›
    induction cells generalizing n with
    | nil => exact get_zero
    | cons v later ih =>
      have moved := @get_shiftLeft L (List.rec 0 (fun x _ rest => encode L x ||| rest <<< L) later) n 1
      rw [Nat.one_mul, ih fun _ h => fits _ (.tail _ h)] at moved
      refine get_or.trans ?_
      rw [moved, get_small (lane.encode_lt (fits v (.head _)))]
      cases n <;> simp
  spell [Np.ofCells, Py.all_eq, List.all_eq_true, isSmall_iff]; split
  · exact inLane .byte ‹_›
  · exact inLane .wide fits

theorem inOrder (framed : height shape = h ∧ width shape = w) (fits : ∀ y x, y < h → x < w → Fits 72 (f y x)) :
    Table d shape h w f (Np.ofCells d shape (inOrder h w f)) :=
  (ofCells framed (by simp [Np.inOrder]) fun _ inside => by
    obtain ⟨y, x, row, column, rfl⟩ := mem_inOrder.mp inside; exact fits y x row column).congr fun y x row column => by
      simp [Np.inOrder, numbered row column, row_of column, Nat.mod_eq_of_lt column]

/-- The same cells in reading order. -/
theorem shaped {rows columns : Nat} (A : Table d shape h w f a) (framed : height other = rows ∧ width other = columns)
    (size : rows * columns = h * w) :
    Table d other rows columns (fun y x => f ((y * columns + x) / w) ((y * columns + x) % w)) (a.shaped other) := by
  obtain @⟨L, bits, holds, tight, _⟩ := A
  have room := holds.laid.room
  spell [NDArray.shaped, framed, stride_eq]
  by_cases empty : w = 0
  · subst empty
    cases holds.zero_iff.mpr nofun
    cases tight nofun
    split
    · subst columns; exact bytes ⟨.byte, (Laid.zero room).congr nofun, nofun⟩ framed
    · rw [restride_zero]; exact ofDense (cell := fun n => f (n / 0) (n % 0)) .byte framed (by simp [size])
        (by simp [size])
  split
  · subst columns
    cases Nat.eq_of_mul_eq_mul_right (by omega) size
    exact congr ⟨holds, tight, framed⟩ fun y x _ column => by rw [row_of column, column_of column]
  · refine ofDense (cell := fun n => f (n / w) (n % w)) holds.lane framed (by_rows (S := w) (by omega) fun y x near =>
        ?_)
      fun n inside => holds.fits _ _ (unnumbered (size ▸ inside)).1 (unnumbered (size ▸ inside)).2
    rw [(holds.laid.restride (by omega) (Nat.le_refl w)).digit y x near, row_of near, column_of near]
    simp [size, place_lt near, near]

theorem reframed (A : Table d shape h w f a) (framed : height other = h ∧ width other = w) :
    Table d other h w f (a.shaped other) :=
  (A.shaped framed rfl).congr fun y x _ column => by rw [row_of column, column_of column]

theorem all_xor {n : Nat} (small : n < 2 ^ L) : 2 ^ L - 1 - n = 2 ^ L - 1 ^^^ n :=
  Nat.eq_of_testBit_eq fun j => by
    rw [Nat.sub_sub, Nat.add_comm, Nat.testBit_two_pow_sub_succ small]
    by_cases low : j < L
    · simp [low]
    · simp [low, Nat.testBit_lt_two_pow
        (Nat.lt_of_lt_of_le small (Nat.pow_le_pow_right (by decide) (Nat.le_of_not_lt low)))]

theorem written (A : Holds L h w bits f) (row : y < h) (column : x < w) (fits : Fits L v) :
    Holds L h w ((bits ||| ones L <<< (y * stride L w + x * L)) ^^^ (ones L - encode L v) <<< (y * stride L w + x * L))
      fun i j => if i = y ∧ j = x then v else f i j := by
  have room := A.laid.room
  rw [stride_eq, ← Nat.mul_assoc, ← Nat.add_mul, ones_eq, all_xor (A.lane.encode_lt fits)]
  refine (A.overlay (g := fun _ _ => v) (.single ⟨room.1, room.2.1⟩ (Nat.sub_one_lt_of_lt (Nat.two_pow_pos L)))
    (.single ⟨room.1, room.2.1⟩ (A.lane.encode_lt fits)) (fun _ _ _ _ => fits) row column).congr fun i j _ _ => ?_
  exact ite_congr (propext (by omega)) (fun _ => rfl) fun _ => rfl

theorem writeNth (A : Table d shape h w f a) (row : y < h) (column : x < w) (fits : Fits 72 v) :
    Yields (writeNth a (y * w + x) v) (Table d shape h w fun i j => if i = y ∧ j = x then v else f i j) := by
  obtain ⟨own, held⟩ := laneOf_spec fits
  have lane := A.holds.lane.max own
  spell [Np.writeNth, settled_eq, Py.yields_ok, A.fields, row_of column, column_of column, larger_eq]
  exact A.withBits (written (A.bitsIn lane (Nat.le_max_left ..)) row column (own.fits lane (Nat.le_max_right ..) held))

/-- Each cell of an array of booleans is 0 or 1. -/
def Flags (d : DType) (h w : Nat) (f : Nat → Nat → Int) : Prop := d = 2 → ∀ y x, y < h → x < w → f y x = 0 ∨ f y x = 1

theorem truths (A : Table d shape h w f a) (flags : Flags d h w f) :
    Table 2 shape h w (fun y x => if f y x ≠ 0 then 1 else 0) (truths a) := by
  spell [Np.truths, A.fields, A.units, bool]; split
  · exact ‹d = 2› ▸ A.congr fun y x row column => by have := flags ‹_› y x row column; lia
  · exact A.withBits A.holds.nonzero

theorem cast (A : Table e shape h w f a) (real : IsDType d) (flags : Flags e h w f) :
    Table d shape h w (fun y x => wrap d (f y x)) (cast a d) := by
  have range := real.range
  spell [Np.cast, A.fields, A.units, bool]; split
  · simpa only [‹d = 2›, wrap_bool] using A.truths flags
  rename_i number
  have size : 0 < d / 2 ∧ d / 2 ≤ 64 := by omega
  split
  · rename_i plain
    have holds := plain.1 ▸ A.holds
    rw [plain.1] at plain
    refine A.typed.congr fun y x row column => (wrap_held (holds_iff.mpr (.inr ?_))).symm
    have fits := holds.fits y x row column
    have sign := plain.2.imp id (holds.negative.zero_iff.mp · y x row column)
    simp only [Fits, half_byte] at fits; lia
  have low := A.wide.low (size := d / 2) (by omega)
  have small (v : Int) : (v % (2 ^ (d / 2) : Nat)).toNat < 2 ^ (d / 2) := by
    have pos := Nat.two_pow_pos (d / 2)
    have := Int.emod_lt_of_pos v (Int.natCast_pos.mpr pos); omega
  refine A.withBits ?_
  split
  · exact (Holds.extended low ⟨size.1, by omega⟩ fun _ _ _ _ => small _).congr fun _ _ _ _ => by
      rw [(wrap_eq real number).2.2, if_pos ‹_›]
  · refine .of .wide low fun y x _ _ => ⟨real.fits (real.wrap _), ?_⟩
    rw [(wrap_eq real number).2.2, if_neg ‹¬d % 2 = 1›, if_neg (by omega)]

theorem mapCells {k : Int → Int} (A : Table e shape h w f a) (fits : ∀ v, Fits 72 (k v)) :
    Table d shape h w (fun y x => k (f y x)) (mapCells a d k) := by
  spell [Np.mapCells, A.fields, A.units, A.cells, Py.map_eq, Py.fold_eq, Py.all_eq, List.all_eq_true, isSmall_iff,
    List.foldl_map]
  split
  case isFalse => rw [Np.inOrder, List.map_map]; exact inOrder (f := fun y x => k (f y x)) A.framed fun _ _ _ _ => fits _
  rename_i byte
  obtain ⟨sound, whole⟩ := (byte ▸ A.holds).groups
  rw [byte]
  generalize groups (Lanes.units 8 h w) a.bits = found at sound whole
  generalize chosen : (if ∀ image : Int × Nat, image ∈ found.map (fun group : Int × Nat => (k group.1, group.2)) →
    Fits 8 image.1 then 8 else 72) = L
  obtain ⟨lane, within⟩ : IsLane L ∧ ∀ group ∈ found, Fits L (k group.1) := by
    subst chosen; split <;> rename_i small
    · exact ⟨.byte, fun group listed => small _ (List.mem_map_of_mem listed)⟩
    · exact ⟨.wide, fun _ _ => fits _⟩
  have painted (some : List (Int × Nat)) (among : some ⊆ found) {start digits} (S : Laid L (pitch w) h w start digits) :
      Laid L (pitch w) h w (some.foldl (fun bits group =>
        bits ||| (a.withBits bool 8 group.2).bitsIn L * encode L (k group.1)) start)
        fun y x => if f y x ∈ some.map (·.1) then digits y x ||| encode L (k (f y x)) else digits y x := by
    induction some generalizing start digits with
    | nil => exact S
    | cons group later ih =>
      have listed := among (.head _)
      have M := (A.withBits (d := bool) (sound group listed).2).bitsIn lane
        (by cases A; exact lane.elim (Nat.le_of_eq ·.symm) (· ▸ (by decide : 8 ≤ 72)))
      refine (ih (fun _ h => among (.tail _ h)) (S.or (M.mask.times (lane.encode_lt (within group listed))))).congr
        fun y x _ _ => ?_
      by_cases same : f y x = group.1 <;> simp [same, Nat.or_assoc, -List.mem_map]
  refine A.withBits ⟨lane, (painted found (fun _ => id) (.zero (lane.room w))).congr fun y x row column => ?_,
    fun y x row column => (whole y x row column).elim fun group h => h.2 ▸ within group h.1⟩
  rw [if_pos (List.mem_map.mpr (whole y x row column)), Nat.zero_or]

end Extract.Np.Table
