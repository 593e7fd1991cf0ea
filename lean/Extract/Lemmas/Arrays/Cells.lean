import Extract.Lemmas.Arrays.Scalars

/-! For `grind`: making an array, reading and writing its cells, and operations cell by cell. -/

namespace Extract.Np
open Lanes
open Py (Yields Fine got Whole)
variable {a b c : NDArray} {d e : Nat} {s : List Int} {y x v : Int}

/-! ## New arrays -/

@[grind =] theorem rank_vector (n : Int) : [n].length = 1 := rfl
@[grind =] theorem rank_matrix (m n : Int) : [m, n].length = 2 := rfl

instance (s) : Whole (extents s) := ⟨⟩
instance (s d) : Whole (zeros s d) := ⟨⟩
instance (s a d) : Whole (full s a d) := ⟨⟩

theorem product_le (axes : List Nat) : product axes ≤ product (axes.map (max 1)) := by
  induction axes with
  | nil => exact Nat.le_refl _
  | cons n _ ih => exact Nat.mul_le_mul (Nat.le_max_right ..) ih

theorem bounded_eq (axes : List Nat) :
    bounded axes = if product (axes.map (max 1)) ≤ 1048576 ∧ height axes ≤ 65536 then .ok axes else .unknown := by
  spell [bounded, Py.map_eq, funext (larger_eq 1)]

theorem extents_eq (s : List Int) : extents s =
    if (∀ n ∈ s, 0 ≤ n) ∧ product ((s.map Int.toNat).map (max 1)) ≤ 1048576 ∧ height (s.map Int.toNat) ≤ 65536
    then .ok (s.map Int.toNat) else if ∀ n ∈ s, 0 ≤ n then .unknown else .raised := by
  rw [extents, bounded_eq, Py.map_eq, funext Py.toNat_eq]
  by_cases signs : ∀ n ∈ s, 0 ≤ n
  · rw [Py.ite_eq, if_neg (by simpa)]; simp only [eq_true signs, true_and, if_true]
  · rw [Py.ite_eq, if_pos (by simpa using signs)]; simp only [signs, false_and, if_false]

theorem of_extents (fine : Fine (extents s)) : ∃ axes, extents s = .ok axes ∧ s = axes.map Nat.cast ∧
    height axes * width axes ≤ 1048576 := by
  obtain ⟨axes, same⟩ := fine
  refine ⟨axes, same, ?_⟩
  rw [extents_eq] at same
  split at same
  case isFalse => split at same <;> cases same
  obtain ⟨signs, few, _⟩ := ‹_ ∧ _›
  cases same
  refine ⟨?_, product_eq _ ▸ Nat.le_trans (product_le _) few⟩
  rw [List.map_map]
  exact (List.map_id s).symm.trans (List.map_congr_left fun n inside => (Int.toNat_of_nonneg (signs n inside)).symm)

@[simp] theorem extents_vector {n : Int} (size : 0 ≤ n ∧ n ≤ 1048576) : Fine (extents [n]) := by
  rw [extents_eq, if_pos (by simp; omega)]; exact Py.fine_ok

@[simp] theorem extents_matrix {m n : Int} (signs : 0 ≤ m ∧ 0 ≤ n)
    (size : m ≤ 1024 ∧ n ≤ 1024 ∨ m ≤ 65536 ∧ max 1 m * max 1 n ≤ 1048576) : Fine (extents [m, n]) := by
  obtain ⟨m, rfl⟩ := Int.eq_ofNat_of_zero_le signs.1; obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le signs.2
  have := @Nat.mul_le_mul (max 1 m) (max 1 n) 1024 1024
  rw [show max (1 : Int) m = (max 1 m : Nat) by
    omega, show max (1 : Int) n = (max 1 n : Nat) by omega, ← Int.natCast_mul] at size
  rw [extents_eq, if_pos (by simp; omega)]; exact Py.fine_ok

@[simp] theorem extents_cube {l m n : Int} (size : (0 ≤ l ∧ l ≤ 16) ∧ (0 ≤ m ∧ m ≤ 256) ∧ 0 ≤ n ∧ n ≤ 256) :
    Fine (extents [l, m, n]) := by
  have le {n : Int} {most : Nat} (h : n ≤ most) := Int.toNat_le.mpr h
  have up {n : Int} {most : Nat} (h : n ≤ (most + 1 : Nat)) := Nat.max_le.mpr ⟨Nat.succ_pos most, le h⟩
  rw [extents_eq, if_pos ⟨by simp [size], Nat.mul_le_mul (up (most := 15) size.1.2) (Nat.mul_le_mul (up (most := 255) size.2.1.2)
    (Nat.mul_le_mul_right 1 (up (most := 255) size.2.2.2))), Nat.le_trans (Nat.mul_le_mul (le (most := 16) size.1.2)
    (Nat.mul_le_mul_right 1 (le (most := 256) size.2.1.2))) (by decide)⟩]
  exact Py.fine_ok

grind_pattern extents_cube => extents [l, m, n]
grind_pattern extents_vector => extents [n]
grind_pattern extents_matrix => extents [m, n]

operation zeros_spec (real : IsDType d) (fine : Fine (extents s)) : Gives (zeros s d) d s fun _ _ => 0 := by
  obtain ⟨axes, same, shaped, few⟩ := of_extents fine
  exact gives ⟨_, by rw [zeros, same]; rfl, .filled (v := 0) (by decide) ⟨rfl, rfl⟩⟩ shaped few real
    fun _ _ _ _ => by have := real.range; omega

instance : Decidable (Fine (extents s)) :=
  match extents s with
  | .ok _ => isTrue Py.fine_ok
  | .raised | .unknown => isFalse nofun

@[simp] theorem extents_of (two : (shape a).length = 2) (fine : Fine (extents (shape a))) :
    Fine (extents [rows (shape a), columns (shape a)]) := matrix_spec two rfl rfl ▸ fine

operation full_spec (real : IsDType d) (fine : Fine (extents s)) (A : Packed a) (fits : shape a = [] ∨ shape a = s) :
    Gives (full s a d) d s fun y x => wrap d (entry a y x) := by
  obtain ⟨axes, same, rfl, few⟩ := of_extents fine
  exact gives (by rw [full, same]; exact (A.spreads ⟨rfl, rfl⟩ fits).1.fitted real A.flags) rfl few real
    fun _ _ _ _ => ⟨rfl, real.wrap _⟩

grind_pattern zeros_spec => zeros s d
grind_pattern full_spec => full s a d where
  guard Packed a

/-! ## Cells -/

instance (a y x) : Whole (cellAt a y x) := ⟨⟩
instance (a indices) : Whole (cell a indices) := ⟨⟩
instance (a indices v) : Whole (setCell a indices v) := ⟨⟩
instance (a y x v) : Whole (setCellAt a y x v) := ⟨⟩

theorem rank_of_cell {indices : List Int} (fine : Fine (cell a indices)) : a.shape.length = indices.length := by
  obtain ⟨_, same⟩ := fine
  obtain ⟨n, found, -⟩ := Py.bind_eq_ok.mp same
  clear same
  generalize a.shape = axes at found ⊢
  generalize (nat_lit 0 : Nat) = start at found
  induction indices generalizing axes start <;> cases axes <;> try first | rfl | cases found
  obtain ⟨_, _, later⟩ := Py.bind_eq_ok.mp found
  rename_i ih _ _ _ _
  exact congrArg (· + 1) (ih _ _ later)

theorem got_cellAt (fine : Fine (cellAt a y x)) : got (cellAt a y x) = entry a y x := by
  have two : a.shape.length = 2 := by
    cases y <;> cases x <;> try exact rank_of_cell fine
    cases a; spell [cellAt, cellIn, isGrid, Py.length_eq] at fine
    split at fine
    · simp_all
    · split at fine; contradiction; exact rank_of_cell fine
  match same : a.shape, two with | [_, _], _ => simp only [entry, same]

theorem got_cell (fine : Fine (cell a [x])) : got (cell a [x]) = entry a 0 x := by
  match same : a.shape, rank_of_cell fine with | [_], _ => simp only [entry, same]

@[simp] theorem yields_cellAt {p : Int → Prop} : Yields (cellAt a y x) p ↔ Fine (cellAt a y x) ∧ p (entry a y x) :=
  Py.yields_got.trans (and_congr_right fun fine => by rw [got_cellAt fine])

@[simp] theorem yields_cell {p : Int → Prop} : Yields (cell a [x]) p ↔ Fine (cell a [x]) ∧ p (entry a 0 x) :=
  Py.yields_got.trans (and_congr_right fun fine => by rw [got_cell fine])

@[simp] theorem cellAt_is_ok : cellAt a y x = .ok v ↔ Fine (cellAt a y x) ∧ entry a y x = v :=
  (Py.is_ok_iff ..).trans yields_cellAt
@[simp] theorem cell_is_ok : cell a [x] = .ok v ↔ Fine (cell a [x]) ∧ entry a 0 x = v :=
  (Py.is_ok_iff ..).trans yields_cell

/-- An index that may count from the end. -/
@[simp] abbrev Reaches (n i : Int) : Prop := -n ≤ i ∧ i < n
def fromStart (n i : Int) : Int := if i < 0 then i + n else i

@[simp] theorem fromStart_eq {n i : Int} (sign : 0 ≤ i) : fromStart n i = i := if_neg (by omega)
attribute [grind =] fromStart.eq_1

theorem offset_eq {n : Nat} {i : Int} (inside : Reaches n i) : (Py.offset n i : Int) = fromStart n i := by
  have := Py.offset_spec n i; unfold fromStart; lia

@[simp] theorem cellAt_spec (A : Packed a) (two : (shape a).length = 2) :
    Fine (cellAt a y x) ↔ Reaches (rows (shape a)) y ∧ Reaches (columns (shape a)) x := by
  obtain ⟨T, _, tall, wide, _⟩ := A.matrix two
  rw [T.cellAt, tall, wide]; split <;> simp only [Fine, reduceCtorEq, exists_false, Res.ok.injEq, exists_eq'] <;> lia

@[simp] theorem cell_spec (A : Packed a) (one : (shape a).length = 1) :
    Fine (cell a [x]) ↔ Reaches (columns (shape a)) x := by
  obtain ⟨T, _, _, wide, _⟩ := A.vector one
  simp [cell, T.fields.2.1, wide, Fine]

grind_pattern cellAt_spec => cellAt a y x where
  guard Packed a
grind_pattern cell_spec => cell a [x] where
  guard Packed a

/-- Marks a cell that is written. It is one to think of, and one at which two sums may differ. -/
def Written (_y _x : Int) : Prop := True

/-- The cells of `a`, with `v` at `(y, x)`. -/
def changed (a : NDArray) (y x v i j : Int) : Int := if i = y ∧ j = x then v else entry a i j

theorem written_spec (a : NDArray) (y x v : Int) (_d _s) (_real : Possible _d _s (changed a y x v)) :
    Written y x ∧ (Within (shape a) y x → changed a y x v y x = v) :=
  ⟨trivial, fun _ => if_pos ⟨rfl, rfl⟩⟩

attribute [grind =] changed.eq_1
grind_pattern written_spec => made _d _s (changed a y x v) _real

operation setCellAt_spec (A : Packed a) (two : (shape a).length = 2) (row : Reaches (rows (shape a)) y)
    (column : Reaches (columns (shape a)) x) :
    Gives (setCellAt a y x v) a.dtype (shape a)
      (changed a (fromStart (rows (shape a)) y) (fromStart (columns (shape a)) x) (wrap a.dtype v)) := by
  obtain ⟨T, real, tall, wide, shaped⟩ := A.matrix two
  rw [tall] at row ⊢; rw [wide] at column ⊢
  refine gives (T.setCellAt real row column) shaped A.few real fun i j low right => ?_
  simp only [changed, ← offset_eq row, ← offset_eq column, Int.natCast_inj, true_and]
  split; exact real.wrap v; exact A.range real low right

operation setCell_spec (A : Packed a) (one : (shape a).length = 1) (column : Reaches (columns (shape a)) x) :
    Gives (setCell a [x] v) a.dtype (shape a) (changed a 0 (fromStart (columns (shape a)) x) (wrap a.dtype v)) := by
  obtain ⟨T, real, tall, wide, shaped⟩ := A.vector one
  rw [wide] at column ⊢
  refine gives (T.setCell (y := 0) real (by simp [column.1, column.2]) Nat.one_pos (offset_lt column)) shaped
    (tall ▸ A.few) real fun i j low right => ?_
  simp only [changed, ← offset_eq column, Int.natCast_inj, Int.natCast_eq_zero, true_and]
  split; exact real.wrap v; exact A.range real (by omega) right

grind_pattern setCellAt_spec => setCellAt a y x v where
  guard Packed a
grind_pattern setCell_spec => setCell a [x] v where
  guard Packed a

/-! ## Cell by cell -/

instance (test a b) : Whole (compare test a b) := ⟨⟩
instance (op a b) : Whole (binary op a b) := ⟨⟩
instance (op a b) : Whole (inPlace a op b) := ⟨⟩
instance (op a) : Whole (unary op a) := ⟨⟩
instance (c a b) : Whole (choose c a b) := ⟨⟩
instance (a c v) : Whole (fillBy a c v) := ⟨⟩

/-- The second is a scalar, or has the shape of the first. -/
@[simp] abbrev Suits (a b : NDArray) : Prop := shape b = [] ∨ shape b = shape a

/-- As an operand of this shape it holds `f`, which are cells of its own. -/
structure Reads (a : NDArray) (axes : List Nat) (h w : Nat) (f : Nat → Nat → Int) : Prop where
  operand : Operand a.dtype axes h w f a
  own : ∀ y x, y < h → x < w → holds a.dtype (f y x) = true ∧ ∃ i j, entry a i j = f y x

theorem Packed.beside (A : Packed a) (B : Packed b) (suits : Suits a b) : Reads b a.shape a.h a.w (entry b · ·) :=
  have ⟨spreads, held⟩ := B.spreads A.table.framed (shape_eq a ▸ suits)
  ⟨spreads.operand, fun y x row column => ⟨held y x row column, _, _, rfl⟩⟩

/-- What an operation gives in the shape of one operand. -/
abbrev Paired (a b : NDArray) (r : Res NDArray) (d : DType) (cells : Int → Int → Int) : Prop :=
  (Suits a b → Gives r d (shape a) cells) ∧ (shape a = [] → Gives r d (shape b) cells)

theorem Paired.eq {r cells} (P : Paired a b r d cells) :
    (∀ suits, type_of% (P.1 suits).eq) ∧ ∀ scalar, type_of% (P.2 scalar).eq := ⟨(P.1 · |>.eq), (P.2 · |>.eq)⟩

theorem paired {r cells} (A : Packed a) (B : Packed b) (h : ∀ c, Packed c → Suits c a → Suits c b →
    broadcastShapes a.shape b.shape = .ok c.shape → Gives r d (shape c) cells) : Paired a b r d cells :=
  ⟨fun suits => h a A (.inr rfl) suits (broadcast_with (suits.symm.imp shape_inj.mp shape_nil.mp)),
    fun scalar => h b B (.inl scalar) (.inr rfl) (by rw [shape_nil.mp scalar]; cases b.shape <;> rfl)⟩

operation compare_spec {test : Test} (A : Packed a) (B : Packed b) :
    Paired a b (compare test a b) 2 fun y x => if test.Holds (entry a y x) (entry b y x) then 1 else 0 :=
  paired A B fun c C left right joint => gives (compare_table test (C.beside A left).1 (C.beside B right).1 joint)
    (shape_eq c) C.few (by decide) fun _ _ _ _ => ⟨rfl, by split <;> decide⟩

/-- One of Python's integers must be a value of the result's dtype. -/
def Serves (d : DType) (a : NDArray) : Prop := IsDType a.dtype ∨ InRange d (first a)

@[simp] theorem serves_array (d : DType) (real : IsDType a.dtype) : Serves d a := .inl real
@[simp] theorem serves_int (real : IsDType d) (held : InRange d v) : Serves d (lift 1 v) :=
  .inr (by rwa [← (lift_held real held 1).first Nat.one_pos Nat.one_pos] at held)

@[simp ↓] theorem serves_made {cells} {real : Possible e s cells} : Serves d (made e s cells real) :=
  .inl (made_spec.2.1.symm ▸ made_typed real)

grind_pattern serves_array => Serves d a
grind_pattern serves_int => Serves d (lift 1 v)

section
variable {axes : List Nat} {h w : Nat} {f g : Nat → Nat → Int} {op : Op}

theorem Reads.promoted (R : Reads a axes h w f) (A : Packed a) (B : Packed b) (real : IsDType d)
    (among : d ∈ [promote a.dtype b.dtype, promote b.dtype a.dtype]) (weak : Serves d a) {y x : Nat} (row : y < h)
    (column : x < w) : InRange d (f y x) := by
  obtain ⟨held, i, j, same⟩ := R.own y x row column
  rcases A.typed with own | ⟨one, scalar⟩
  · have wider := promote_holds _ own _ (List.mem_cons.mpr (B.typed.symm.imp (·.1) id)) _ among real
    have range := (holds_iff.mp held).resolve_left (Nat.ne_of_gt own.range.1)
    exact ⟨Int.le_trans wider.1 range.1, Int.le_trans range.2 wider.2⟩
  · exact same ▸ Packed.level (shape_nil.mpr scalar) i j ▸ weak.resolve_left (one ▸ by decide)

theorem Reads.flags (R : Reads a axes h w f) (flag : a.dtype = 2) : Table.Flags 2 h w f := fun _ y x row column => by
  have : 0 ≤ f y x ∧ f y x ≤ 1 := (holds_iff.mp (flag ▸ (R.own y x row column).1)).resolve_left (by decide)
  omega

/-- The operation is defined on these dtypes. Bits are combined only in masks. -/
@[simp] abbrev Computes (op : Op) (a b : NDArray) : Prop :=
  IsDType (promote a.dtype b.dtype) ∧ op ≠ .pow ∧ Serves (promote a.dtype b.dtype) a ∧
  Serves (promote a.dtype b.dtype) b ∧ (op = .and ∨ op = .or ∨ op = .xor → a.dtype = 2 ∧ b.dtype = 2) ∧
  (op = .sub ∨ op = .floorDiv ∨ op = .mod ∨ op = .shiftLeft ∨ op = .shiftRight → promote a.dtype b.dtype ≠ 2)

theorem Reads.binary (P : Reads a axes h w f) (Q : Reads b axes h w g) (A : Packed a) (B : Packed b)
    (joint : broadcastShapes a.shape b.shape = .ok axes) (takes : Computes op a b) :
    ∀ r ∈ [binaryAny op a b, Np.binary op a b], Yields r (Table (promote a.dtype b.dtype) axes h w fun y x =>
      wrap (promote a.dtype b.dtype) (op.apply (f y x) (g y x))) := by
  obtain ⟨real, plain, first, second, masks, flags⟩ := takes
  have typed : op.dtype a.dtype b.dtype = .ok _ := Op.dtype_eq real fun flag => by
    have := mt flags (not_not_intro flag); cases op <;> simp [Op.IsBitwise] at this plain ⊢
  have bits (bitwise : op.IsBitwise) := And.intro (P.flags (masks bitwise).1) (Q.flags (masks bitwise).2)
  have long := binaryAny_table P.1 Q.1 joint typed real plain bits fun y x row column =>
    ⟨P.promoted A B real (.head _) first row column, Q.promoted B A real (.tail _ (.head _)) second row column⟩
  exact List.forall_mem_cons.mpr ⟨long, List.forall_mem_singleton.mpr (binary_table P.1 Q.1 joint typed real bits long)⟩

theorem Reads.inPlace {cells : Int → Int → Int} (Q : Reads b a.shape a.h a.w (cells · ·)) (A : Packed a) (B : Packed b)
    (takes : Computes op a b) (kept : promote a.dtype b.dtype = a.dtype) :
    Gives (inPlace a op b) a.dtype (shape a) fun y x => wrap a.dtype (op.apply (entry a y x) (cells y x)) := by
  obtain ⟨result, same, T⟩ := (A.beside A (.inr rfl)).binary Q A B Q.1.covered takes _ (.head _)
  have real := takes.1
  rw [kept] at T real
  refine gives ⟨_, by spell [Np.inPlace, same, T.fields, Nat.le_refl, and_self, settled_eq],
    T.cast real fun flag _ _ _ _ => ?_⟩ (shape_eq a) A.few real fun _ _ _ _ => ⟨wrap_spec (real.wrap _), real.wrap _⟩
  rw [flag]; dsimp only; rw [wrap_bool]; split <;> decide

/-- `np.where` can give cells of either. -/
@[simp] abbrev Blends (a b : NDArray) : Prop :=
  IsDType (promote a.dtype b.dtype) ∧ Serves (promote a.dtype b.dtype) a ∧ Serves (promote a.dtype b.dtype) b

theorem Reads.choose {yes no : Int → Int → Int} (P : Reads a c.shape c.h c.w (yes · ·))
    (Q : Reads b c.shape c.h c.w (no · ·)) (C : Packed c) (A : Packed a) (B : Packed b) (takes : Blends a b) :
    Gives (choose c a b) (promote a.dtype b.dtype) (shape c) fun y x => if entry c y x ≠ 0 then yes y x else no y x := by
  refine gives (choose_table C.table C.flags P.1 Q.1 (Nat.ne_zero_of_lt takes.1.range.1)) (shape_eq c) C.few takes.1
    fun y x row column => ⟨rfl, ?_⟩
  split
  · exact P.promoted A B takes.1 (.head _) takes.2.1 row column
  · exact Q.promoted B A takes.1 (.tail _ (.head _)) takes.2.2 row column

end

operation binary_spec {op : Op} (A : Packed a) (B : Packed b) (takes : Computes op a b) :
    Paired a b (binary op a b) (promote a.dtype b.dtype) fun y x =>
      wrap (promote a.dtype b.dtype) (op.apply (entry a y x) (entry b y x)) :=
  paired A B fun c C left right joint =>
    gives ((C.beside A left).binary (C.beside B right) A B joint takes _ (.tail _ (.head _))) (shape_eq c) C.few takes.1
      fun _ _ _ _ => ⟨rfl, takes.1.wrap _⟩

operation inPlace_spec {op : Op} (A : Packed a) (B : Packed b) (suits : Suits a b) (takes : Computes op a b)
    (kept : promote a.dtype b.dtype = a.dtype) :
    Gives (inPlace a op b) a.dtype (shape a) fun y x => wrap a.dtype (op.apply (entry a y x) (entry b y x)) :=
  (A.beside B suits).inPlace A B takes kept

operation unary_spec {op : Unary} (A : Sound a) (suits : a.dtype = 2 → op = .invert ∨ op = .abs) :
    Gives (unary op a) a.dtype (shape a) fun y x => op.apply a.dtype (entry a y x) :=
  gives (unary_table A.1.table A.2 A.1.flags (by cases op <;> simp_all)) (shape_eq a) A.1.few A.2 fun _ _ _ _ =>
    ⟨rfl, A.2.wrap _⟩

operation choose_spec (C : Packed c) (A : Packed a) (B : Packed b) (left : Suits c a) (right : Suits c b)
    (real : IsDType (promote a.dtype b.dtype)) (weak : Serves (promote a.dtype b.dtype) a ∧
      Serves (promote a.dtype b.dtype) b) :
    Gives (choose c a b) (promote a.dtype b.dtype) (shape c) fun y x => if entry c y x ≠ 0 then entry a y x
      else entry b y x :=
  (C.beside A left).choose (C.beside B right) C A B ⟨real, weak⟩

theorem Packed.masks (A : Packed a) (C : Packed c) (same : shape c = shape a) (flag : c.dtype = 2) :
    Table 2 a.shape a.h a.w (entry c · ·) c ∧ Table.Flags 2 a.h a.w (entry c · ·) := by
  have := And.intro C.table C.flags
  simpa only [A.like C same, flag] using this

operation fillBy_spec (A : Sound a) (C : Packed c) (same : shape c = shape a) (flag : c.dtype = 2) (held :
    InRange a.dtype v) :
    Gives (fillBy a c v) a.dtype (shape a) fun y x => if entry c y x ≠ 0 then v else entry a y x :=
  have M := A.1.masks C same flag
  gives (fillBy_table A.1.table A.2 M.1 M.2 held) (shape_eq a) A.1.few A.2 fun _ _ row column =>
    ⟨rfl, by split; exact held; exact A.1.range A.2 row column⟩

operation cast_spec (A : Packed a) (real : IsDType d) : Is (cast a d) d (shape a) fun y x => wrap d (entry a y x) :=
  (A.table.cast real A.flags).is (shape_eq a) A.few real fun _ _ _ _ => ⟨rfl, real.wrap _⟩

@[simp high] theorem truths_flags (flag : a.dtype = 2) : truths a = a := by spell [truths, flag, bool]

operation truths_spec (A : Packed a) : Is (truths a) 2 (shape a) fun y x => if entry a y x ≠ 0 then 1 else 0 :=
  (A.table.truths A.flags).is (shape_eq a) A.few (by decide) fun _ _ _ _ => ⟨rfl, by split <;> decide⟩

operation isin_spec {values : List Int} (A : Packed a) :
    Is (isin a values) 2 (shape a) fun y x => if entry a y x ∈ values then 1 else 0 :=
  (A.table.mapCells fun v => by cases Py.contains values v <;> decide).is (shape_eq a) A.few (by decide) fun _ _ _ _ =>
      by
    simp; split <;> simp

grind_pattern compare_spec => compare test a b where
  guard Packed a
  guard Packed b
grind_pattern binary_spec => binary op a b where
  guard Packed a
  guard Packed b
grind_pattern inPlace_spec => inPlace a op b where
  guard Packed a
  guard Packed b
grind_pattern unary_spec => unary op a where
  guard Packed a
grind_pattern choose_spec => choose c a b where
  guard Packed c
  guard Packed a
  guard Packed b
grind_pattern fillBy_spec => fillBy a c v where
  guard Packed a
  guard Packed c
grind_pattern cast_spec => cast a d where
  guard Packed a
grind_pattern truths_spec => truths a where
  guard Packed a
grind_pattern isin_spec => isin a values where
  guard Packed a

end Extract.Np
