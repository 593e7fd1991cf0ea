import Extract.Lemmas.Arrays.Tiles
import Extract.Lemmas.Comprehensions

/-! For `grind`: a new axis, arrays that are stacked along one, and the matrices in a stack. -/

namespace Extract.Np
open Lanes
open Py (Yields Fine got Whole)
variable {a : NDArray} {parts : List NDArray} {d h w k : Nat} {axis i l m n y x : Int}

instance (a axis) : Whole (expandDims a axis) := ⟨⟩
instance (parts axis) : Whole (stack parts axis) := ⟨⟩
instance (s) : Whole (indices s) := ⟨⟩

/-! ## Three axes -/

@[simp, grind =] theorem rank_cube (l m n : Int) : [l, m, n].length = 3 := rfl
@[simp, grind =] theorem rows_cube (l m n : Int) : rows [l, m, n] = l * m := congrArg (l * ·) (Int.mul_one m)
@[simp, grind =] theorem columns_cube (l m n : Int) : columns [l, m, n] = n := rfl
@[simp] theorem nth_third (l m n : Int) : Py.nth [l, m, n] 2 = n := rfl

theorem cube_sides (l m n : Int) : side [l, m, n] 0 = l ∧ side [l, m, n] 1 = m ∧ side [l, m, n] 2 = n := ⟨rfl, rfl, rfl⟩

grind_pattern cube_sides => [l, m, n]

/-- The number, among all rows, of row `y` in layer `i`. A layer has `m` rows. -/
def deep (m i y : Int) : Int := i * m + y

theorem deep_spec (row : 0 ≤ y ∧ y < m) : deep m i y / m = i ∧ deep m i y % m = y :=
  (Int.ediv_emod_unique (Int.lt_of_le_of_lt row.1 row.2)).mpr ⟨by rw [deep, Int.add_comm, Int.mul_comm], row⟩

theorem deep_within {tall : Int} (same : tall = m) (layer : 0 ≤ i ∧ i < l) (row : 0 ≤ y ∧ y < m) :
    0 ≤ deep m i y ∧ deep m i y < rows [l, tall, n] :=
  have pos := Int.lt_of_le_of_lt row.1 row.2
  ⟨Int.add_nonneg (Int.mul_nonneg layer.1 (Int.le_of_lt pos)) row.1,
    by rw [same, rows_cube, ← Int.ediv_lt_iff_lt_mul pos, (deep_spec row).1]; exact layer.2⟩

grind_pattern deep_spec => deep m i y
grind_pattern deep_within => deep m i y, [l, tall, n]

theorem plane_cube {n : Nat} {q : Pick} : plane [n, h, w] [.span k 1, .span 0 h, q] = (.span (k * h) h, q) := by
  simp [plane, Pick.nest, -nest_first, Nat.zero_mul]

theorem Packed.layers (A : Packed a) (three : (shape a).length = 3) : ∃ n h : Nat, shape a = [(n : Int), h, a.w] ∧
    a.shape = [n, h, a.w] ∧ ∀ k < n, Is ((select a [.span k 1, .span 0 h, .span 0 a.w]).shaped [h, a.w]) a.dtype [h, a.w]
      fun y x => entry a (deep h k y) x := by
  have T := A.table; have real := A.real (List.ne_nil_of_length_eq_add_one three)
  rw [shape_eq] at three ⊢
  match a.shape, three, T with | [n, h, w], _, T => ?_
  obtain ⟨tall, rfl⟩ : n * (h * 1) = a.h ∧ w = a.w := T.framed
  rw [Nat.mul_one] at tall
  refine ⟨n, h, rfl, rfl, fun k inside => ?_⟩
  have low : k * h + h ≤ a.h := tall ▸ Nat.succ_mul k h ▸ Nat.mul_le_mul_right h inside
  exact ((T.select plane_cube (.span low) .all ⟨(Nat.one_mul _).trans (Nat.mul_one h), rfl⟩).reframed (other := [h, a.w])
    ⟨Nat.mul_one h, rfl⟩).is rfl (Nat.le_trans (Nat.mul_le_mul_right _ (Nat.le_of_add_left_le low)) A.few) real
    fun y x row column => ⟨rfl, A.range real (Nat.lt_of_lt_of_le (Nat.add_lt_add_left row _) low) column⟩

operation layer_spec (A : Packed a) (three : (shape a).length = 3) (inside : Reaches (side (shape a) 0) i) :
    Gives (view a (.key [.int i])) a.dtype [side (shape a) 1, columns (shape a)] fun y x =>
      entry a (deep (side (shape a) 1) (fromStart (side (shape a) 0) i) y) x := by
  obtain ⟨n, h, shaped, own, each⟩ := A.layers three
  rw [shaped] at inside ⊢
  have : view a (.key [.int i]) = .ok ((select a [.span (Py.offset n i) 1, .span 0 h, .span 0 a.w]).shaped [h, a.w]) := by
    show Py.bind (resolve _ a.shape) _ = _
    rw [own]; show Py.bind (Py.bind (position n i) _) _ = _
    rw [position_eq, if_pos (show Reaches n i from inside)]; rfl
  rw [this, (cube_sides ..).1, ← offset_eq (n := n) inside]
  exact ⟨Py.fine_ok, each _ (offset_lt inside)⟩

theorem layers_spec (A : Packed a) (three : (shape a).length = 3) : (items a).length = side (shape a) 0 ∧
    ∀ i, 0 ≤ i → i < side (shape a) 0 → Is (Py.nth (items a) i) a.dtype [side (shape a) 1, columns (shape a)] fun y x =>
      entry a (deep (side (shape a) 1) i y) x := by
  obtain ⟨n, h, shaped, own, each⟩ := A.layers three
  have listed : items a = (List.range n).map fun k => (select a [.span k 1, .span 0 h, .span 0 a.w]).shaped [h, a.w] := by
    rw [items, rank_eq, three, own, ← upTo_eq, ← Py.map_eq]; rfl
  have many : (items a).length = n := by rw [listed, List.length_map, List.length_range]
  rw [shaped]
  refine ⟨congrArg _ many, fun i low high => ?_⟩
  obtain ⟨k, rfl⟩ := Int.eq_ofNat_of_zero_le low
  rw [Py.nth_eq k (many ▸ Int.ofNat_lt.mp high) (.inl rfl)]
  simp only [listed, List.getElem_map, List.getElem_range]
  exact each k (Int.ofNat_lt.mp high)

@[simp, bitvec_to_nat] theorem length_layers (A : Packed a) (three : (shape a).length = 3) : (items a).length = side (shape a) 0 :=
  (layers_spec A three).1

operation nth_layers (A : Packed a) (three : (shape a).length = 3) (inside : 0 ≤ i ∧ i < side (shape a) 0) :
    Is (Py.nth (items a) i) a.dtype [side (shape a) 1, columns (shape a)] fun y x => entry a (deep (side (shape a) 1) i y) x :=
  (layers_spec A three).2 i inside.1 inside.2

grind_pattern layer_spec => view a (.key [.int i])
grind_pattern length_layers => items a
grind_pattern nth_layers => Py.nth (items a) i

/-! ## A new axis -/

operation expand_row (A : Packed a) (one : (shape a).length = 1) :
    Gives (expandDims a 0) a.dtype [1, columns (shape a)] fun _ x => entry a 0 x :=
  A.asRow one (by rw [expandDims, rank_eq, one, (A.vector one).1.fields.2.1]; rfl)

operation expand_column (A : Packed a) (one : (shape a).length = 1) (last : axis = 1 ∨ axis = -1) :
    Gives (expandDims a axis) a.dtype [columns (shape a), 1] fun y _ => entry a 0 y :=
  A.asColumn one (by rw [expandDims, rank_eq, one, (A.vector one).1.fields.2.1]; rcases last with rfl | rfl <;> rfl)

operation expand_layer (A : Packed a) (two : (shape a).length = 2) :
    Gives (expandDims a 0) a.dtype [1, rows (shape a), columns (shape a)] (entry a) := by
  obtain ⟨T, real, tall, wide, _⟩ := A.matrix two
  rw [tall, wide]
  exact gives ⟨_, by rw [expandDims, rank_eq, two, T.fields.2.1]; rfl,
    T.reframed (other := [1, a.h, a.w]) ⟨(Nat.one_mul _).trans (Nat.mul_one _), rfl⟩⟩ rfl A.few real
    fun _ _ row column => ⟨rfl, A.range real row column⟩

grind_pattern expand_row => expandDims a 0
grind_pattern expand_column => expandDims a axis
grind_pattern expand_layer => expandDims a 0

/-! ## Stacks -/

@[simp] theorem ofItems_eq (parts : List NDArray) : ofItems parts = if parts ≠ [] then stack parts 0 else .unknown := by
  cases parts <;> rfl

/-- Each part has the shape `own`, is given the shape `thin`, and becomes the cells of which it is the `owner`. -/
theorem stack_table {own thin axes : List Nat} {place : Nat} {f : Nat → Nat → Int} (owner : Nat → Nat → Nat)
    (real : IsDType d) (some : parts ≠ []) (alike : ∀ b ∈ parts, b.dtype = d ∧ b.shape = own)
    (placed : position (own.length + 1) axis = .ok place ∧ Py.length thin = own.length + 1)
    (expanded : Py.append (Py.take own place) (1 :: Py.drop own place) = thin ∧ Py.getOr thin (.ofNat place) 0 = 1)
    (size : bounded (resized thin place parts.length) = .ok axes) (framed : height axes = h ∧ width axes = w)
    (owned : ∀ y x, y < h → x < w → owner y x < parts.length)
    (each : ∀ k (_ : k < parts.length), ∃ top left tall wide g, ∃ H W g',
      plane axes (along axes place (.span k 1)) = (.span top tall, .span left wide) ∧
      Table d thin H W g' (parts[k].shaped thin) ∧
      Table d [tall, wide] tall wide g ((parts[k].shaped thin).shaped [tall, wide]) ∧ top + tall ≤ h ∧ left + wide ≤ w ∧
      ∀ y x, y < h → x < w → ((top ≤ y ∧ y < top + tall ∧ left ≤ x ∧ x < left + wide) ↔ owner y x = k) ∧
        (owner y x = k → g (y - top) (x - left) = f y x)) : Yields (stack parts axis) (Table d axes h w f) := by
  have fields (b : NDArray) (among : b ∈ parts.map (·.shaped thin)) : b.dtype = d ∧ b.shape = thin := by
    obtain ⟨k, inside, rfl⟩ := List.getElem_of_mem among
    obtain ⟨_, _, _, _, _, _, _, _, _, T, _⟩ := each k (List.length_map .. ▸ inside)
    rw [List.getElem_map]; exact ⟨T.fields.1, T.fields.2.1⟩
  have extent (b) (among : b ∈ parts.map (·.shaped thin)) : extentAt b place = 1 := by
    rw [extentAt, (fields b among).2, expanded.2]
  have mapped : Py.mapM parts (expandDims · axis) = .ok (parts.map (·.shaped thin)) := by
    rw [Py.mapM_is_ok, List.map_map]
    exact List.map_congr_left fun b among => by
      spell [expandDims, NDArray.rank, alike b among, Py.length_eq, placed.1, expanded.1, Function.comp]
  have pasted (rest : List NDArray) (k : Nat) (c : NDArray) (later : (parts.map (·.shaped thin)).drop k = rest)
      (done : ∃ g, Table d axes h w g c ∧ ∀ y x, y < h → x < w → owner y x < k → g y x = f y x) :
      Table d axes h w f (rest.foldl (fun (done : NDArray × Nat) part => (paste done.1
        (along axes place (.span done.2 (extentAt part place))) part, done.2 + extentAt part place)) (c, k)).1 := by
    induction rest generalizing k c with
    | nil =>
      obtain ⟨g, T, same⟩ := done
      exact T.congr fun y x row column => same y x row column
        (Nat.lt_of_lt_of_le (owned y x row column) (List.length_map .. ▸ List.drop_eq_nil_iff.mp later))
    | cons b rest ih =>
      have inside := List.length_lt_of_drop_ne_nil (mt later.symm.trans (List.cons_ne_nil b rest))
      rw [List.drop_eq_getElem_cons inside] at later
      obtain ⟨rfl, others⟩ := List.cons.inj later
      obtain ⟨g, T, same⟩ := done
      obtain ⟨_, _, _, _, _, _, _, _, flat, _, B, low, right, cells⟩ := each k (List.length_map .. ▸ inside)
      rw [List.foldl_cons, extent _ (List.getElem_mem _), List.getElem_map]
      refine ih _ _ others ⟨_, T.paste flat B low right, fun y x row column early => ?_⟩
      obtain ⟨within, new⟩ := cells y x row column
      unfold overlaid; split
      · exact new (within.mp ‹_›)
      · exact same y x row column (Nat.lt_of_le_of_ne (Nat.le_of_lt_succ early) (mt within.mpr ‹_›))
  have result := pasted _ 0 (filled d axes zero) rfl ⟨_, .filled (by decide) framed, nofun⟩
  rw [stack, mapped]; rw [← List.length_map (·.shaped thin)] at size
  replace some := mt (List.map_eq_nil_iff (f := (NDArray.shaped · thin))).mp some
  clear mapped pasted each
  generalize parts.map (·.shaped thin) = all at *
  have counted (n : Nat) : all.foldl (· + extentAt · place) n = n + all.length := by
    clear result size some fields
    induction all generalizing n with
    | nil => rfl
    | cons b _ ih => rw [List.foldl_cons, ih fun _ h => extent _ (.tail _ h), extent b (.head _), Nat.add_right_comm]; rfl
  have typed (first) (same : promote first d = d) : Py.foldM all first (fun d part => common [d] [part.dtype]) = .ok d := by
    clear result size counted extent
    induction all generalizing first with
    | nil => contradiction
    | cons b later ih =>
      show Py.bind (common [first] [b.dtype]) (Py.foldM later · _) = _
      rw [(fields b (.head _)).1, show common [first] [d] = .ok d by
        simp [same, Nat.ne_zero_of_lt real.range.1, Nat.ne_of_gt real.range.1]]
      cases later
      · rfl
      · exact ih (fun _ h => fields _ (.tail _ h)) nofun d (promote_self d)
  have like : ¬Py.any all (fun part => Py.not (same (resized part.shape place 0) (resized thin place 0))) = true := by
    rw [Py.any_eq, List.any_eq_true]
    exact fun ⟨b, among, other⟩ => by rw [(fields b among).2, same_iff.mpr rfl] at other; cases other
  obtain _ | ⟨first, later⟩ := all; contradiction
  refine ⟨_, ?_, result⟩
  simp only [Py.bind_ok, concatenate, NDArray.rank, (fields first (.head _)).2, placed, Py.ite_eq, like, Py.fold_eq, Nat.add_eq,
    typed bool (promote_flag real).2, counted, Nat.zero_add, size, Bool.false_eq_true, if_false]; rfl

/-- There are parts, and all are like the first, which has so many axes. -/
@[simp] abbrev Alike (parts : List NDArray) (rank : Nat) : Prop :=
  parts ≠ [] ∧ (shape (Py.nth parts 0)).length = rank ∧
    ∀ b ∈ parts, Packed b ∧ b.dtype = (Py.nth parts 0).dtype ∧ shape b = shape (Py.nth parts 0)

theorem Alike.tables {rank : Nat} (alike : Alike parts rank) (first : Py.nth parts 0 = a) : Packed a ∧
    (∀ b ∈ parts, b.dtype = a.dtype ∧ b.shape = a.shape) ∧ ∀ k (_ : k < parts.length),
      Table a.dtype a.shape a.h a.w (entry (Py.nth parts k) · ·) parts[k] ∧
      (IsDType a.dtype → ∀ y x, y < a.h → x < a.w → InRange a.dtype (entry (Py.nth parts k) y x)) := by
  obtain ⟨some, _, each⟩ := alike
  have A := (each _ (Py.nth_mem (Int.neg_natCast_le_natCast _ 0) (Int.natCast_pos.mpr (List.length_pos_iff.mpr some)))).1
  subst first
  refine ⟨A, fun b among => (each b among).2.imp_right shape_inj.mp, fun k inside => ?_⟩
  obtain ⟨B, typed, shaped⟩ := each _ (List.getElem_mem inside)
  obtain ⟨own, tall, wide⟩ := Packed.like A B shaped
  rw [Py.nth_eq (i := k) k inside (.inl rfl)]
  exact typed ▸ own ▸ tall ▸ wide ▸ ⟨B.table, fun real _ _ => B.range real⟩

theorem band_iff {y x : Nat} (pos : 0 < h) (column : x < w) :
    (k * h ≤ y ∧ y < k * h + h ∧ 0 ≤ x ∧ x < 0 + w) ↔ y / h = k :=
  ⟨fun inside => Nat.div_eq_of_lt_le inside.1 ((Nat.succ_mul k h).symm ▸ inside.2.1), fun same =>
    same ▸ ⟨Nat.div_mul_le_self .., Nat.lt_div_mul_add pos, Nat.zero_le _, (Nat.zero_add w).symm ▸ column⟩⟩

operation stack_rows (alike : Alike parts 1) (fine : Fine (extents [parts.length, columns (shape (Py.nth parts 0))])) :
    Gives (stack parts 0) (Py.nth parts 0).dtype [parts.length, columns (shape (Py.nth parts 0))] fun y x =>
      entry (Py.nth parts y) 0 x := by
  have one := alike.2.1
  generalize first : Py.nth parts 0 = a at fine one ⊢
  obtain ⟨A, fields, each⟩ := alike.tables first
  obtain ⟨T, real, tall, wide, _⟩ := A.vector one
  rw [wide] at fine ⊢; rw [T.fields.2.1] at fields each; rw [tall] at each
  have size := bounded_of (axes := [parts.length, a.w]) fine
  refine gives (stack_table (thin := [1, a.w]) (place := 0) (f := fun y x => entry (Py.nth parts y) 0 x) (fun y _ => y) real alike.1
    fields ⟨rfl, rfl⟩ ⟨rfl, rfl⟩ size.1 ⟨Nat.mul_one _, rfl⟩ (fun _ _ row _ => row) fun k inside => ?_) rfl
    (Nat.mul_one parts.length ▸ size.2) real fun y x row column => ⟨rfl, (each y row).2 real 0 x Nat.one_pos column⟩
  have B := (each k inside).1.reframed (other := [1, a.w]) ⟨rfl, rfl⟩
  refine ⟨k, 0, 1, a.w, _, _, _, _, plane_matrix, B, B.reframed B.framed, inside, Nat.le_of_eq (Nat.zero_add _),
    fun y x _ column => ⟨by simpa only [Nat.mul_one, Nat.div_one] using band_iff (w := a.w) Nat.one_pos column, ?_⟩⟩
  rintro rfl; rw [Nat.sub_self]; rfl

operation stack_columns (alike : Alike parts 1) (last : axis = 1 ∨ axis = -1)
    (fine : Fine (extents [columns (shape (Py.nth parts 0)), parts.length])) :
    Gives (stack parts axis) (Py.nth parts 0).dtype [columns (shape (Py.nth parts 0)), parts.length] fun y x =>
      entry (Py.nth parts x) 0 y := by
  have one := alike.2.1
  generalize first : Py.nth parts 0 = a at fine one ⊢
  obtain ⟨A, fields, each⟩ := alike.tables first
  obtain ⟨T, real, tall, wide, _⟩ := A.vector one
  rw [wide] at fine ⊢; rw [T.fields.2.1] at fields each; rw [tall] at each
  have size := bounded_of (axes := [a.w, parts.length]) fine
  refine gives (stack_table (thin := [a.w, 1]) (place := 1) (f := fun y x => entry (Py.nth parts x) 0 y) (fun _ x => x) real alike.1
    fields ⟨by rcases last with rfl | rfl <;> rfl, rfl⟩ ⟨rfl, rfl⟩ size.1 ⟨Nat.mul_one _, rfl⟩ (fun _ _ _ column => column)
    fun k inside => ?_) rfl (Nat.mul_one a.w ▸ size.2) real fun y x row column => ⟨rfl, (each x column).2 real 0 y Nat.one_pos row⟩
  have B := (each k inside).1.shaped (other := [a.w, 1]) (columns := 1) ⟨Nat.mul_one _, rfl⟩ (Nat.mul_comm ..)
  refine ⟨0, k, a.w, 1, _, _, _, _, plane_matrix, B, B.reframed B.framed, Nat.le_of_eq (Nat.zero_add _), inside,
    fun y x row _ => ⟨by omega, ?_⟩⟩
  rintro rfl
  rw [Nat.sub_self, Nat.sub_zero, Nat.mul_one, Nat.add_zero, Nat.div_eq_of_lt row, Nat.mod_eq_of_lt row]; rfl

operation stack_layers (alike : Alike parts 2)
    (fine : Fine (extents [parts.length, rows (shape (Py.nth parts 0)), columns (shape (Py.nth parts 0))])) :
    Gives (stack parts 0) (Py.nth parts 0).dtype
      [parts.length, rows (shape (Py.nth parts 0)), columns (shape (Py.nth parts 0))] fun y x =>
      entry (Py.nth parts (y / rows (shape (Py.nth parts 0)))) (y % rows (shape (Py.nth parts 0))) x := by
  have two := alike.2.1
  generalize first : Py.nth parts 0 = a at fine two ⊢
  obtain ⟨A, fields, each⟩ := alike.tables first
  obtain ⟨T, real, tall, wide, _⟩ := A.matrix two
  rw [tall, wide] at fine ⊢; rw [T.fields.2.1] at fields each
  have size := bounded_of (axes := [parts.length, a.h, a.w]) fine
  have high : height [parts.length, a.h, a.w] = parts.length * a.h := congrArg (_ * ·) (Nat.mul_one _)
  refine gives (stack_table (thin := [1, a.h, a.w]) (place := 0) (f := fun y x => entry (Py.nth parts (y / a.h : Nat)) (y % a.h : Nat) x)
    (fun y _ => y / a.h) real alike.1 fields ⟨rfl, rfl⟩ ⟨rfl, rfl⟩ size.1 ⟨high, rfl⟩ (fun _ _ row _ => (unnumbered row).1)
    fun k inside => ?_) rfl (high ▸ size.2) real fun y x row column =>
    ⟨rfl, (each _ (unnumbered row).1).2 real _ x (unnumbered row).2 column⟩
  have B := (each k inside).1.reframed (other := [1, a.h, a.w]) ⟨(Nat.one_mul _).trans (Nat.mul_one _), rfl⟩
  refine ⟨k * a.h, 0, a.h, a.w, _, _, _, _, plane_cube, B, B.reframed ⟨Nat.mul_one _, rfl⟩,
    Nat.succ_mul k a.h ▸ Nat.mul_le_mul_right _ inside, Nat.le_of_eq (Nat.zero_add _),
    fun y x row column => ⟨band_iff (Nat.pos_of_lt_mul_left row) column, ?_⟩⟩
  rintro rfl; rw [← Nat.mod_eq_sub_div_mul]; rfl

operation indices_spec (fine : Fine (extents [m, n])) (both : Fine (extents [2, m, n])) :
    Gives (indices [m, n]) 129 [2, m, n] fun y x => if y / m = 0 then y % m else x := by
  obtain ⟨h, w, rfl, rfl, size, few⟩ := matrix_size fine
  have ramps := ramp_spec size few
  rw [indices, show extents [h, w] = _ from extents_cast (axes := [h, w]) fine, Py.bind_ok,
    show upTo (Py.length [h, w]) = [0, 1] from rfl, Py.map_eq, List.map_cons, List.map_singleton, ofItems_eq, if_pos (List.cons_ne_nil _ _)]
  generalize ramp [h, w] 0 = a, ramp [h, w] 1 = b at ramps
  obtain ⟨⟨Y, _, left, own, down⟩, X, _, right, other, across⟩ := ramps
  have S := stack_layers (parts := [a, b]) ⟨nofun, congrArg List.length own,
    List.forall_mem_cons.mpr ⟨⟨Y, rfl, rfl⟩, List.forall_mem_singleton.mpr ⟨X, right.trans left.symm, other.trans own.symm⟩⟩⟩
  simp only [Py.nth_cons_zero, left, own, rows_matrix, columns_matrix] at S
  refine Gives.congr (S both) fun y x inside => ?_
  obtain ⟨y, x, rfl, rfl, row, column⟩ := inside.places (h := 2 * h) (w := w) ⟨rows_cube .., rfl⟩
  have within : Within [h, w] (y % h) x := within_matrix.mpr ⟨⟨Int.natCast_nonneg (y % h),
    Int.ofNat_lt.mpr (unnumbered row).2⟩, Int.natCast_nonneg _, Int.ofNat_lt.mpr column⟩
  rw [← Int.natCast_ediv]
  match y / h, (unnumbered row).1 with
  | 0, _ => exact down _ _ within
  | 1, _ => exact across _ _ within

grind_pattern stack_rows => stack parts 0
grind_pattern stack_columns => stack parts axis
grind_pattern stack_layers => stack parts 0
grind_pattern indices_spec => indices [m, n]

set_option allowUnsafeReducibility true in
attribute [irreducible] deep

end Extract.Np
