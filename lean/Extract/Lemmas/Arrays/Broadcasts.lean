import Extract.Lemmas.Arrays.Arrangements

/-! For `simp`: a row or a column that is repeated to fill a matrix, and the keys that make one of a vector. -/

namespace Extract.Np
open Lanes
open Py (Yields Fine got)
variable {a b c : NDArray} {d h w k m n p q : Nat} {own other : List Nat} {f g : Nat → Nat → Int}

theorem padded_eq (own : List Nat) (rank : Nat) : padded own rank = List.replicate (rank - own.length) 1 ++ own := by
  spell [padded, Py.length_eq]
  induction rank - own.length with
  | zero => rfl
  | succ n ih => exact congrArg (1 :: ·) ih

theorem stretched_lt (fits : n = 1 ∨ n = h) (inside : k < h) : (if n = 1 then 0 else k) < n := by
  split
  · exact ‹n = 1› ▸ Nat.one_pos
  · exact fits.resolve_left ‹_› ▸ inside

theorem stretched_self (inside : k < n) : (if n = 1 then 0 else k) = k :=
  ite_eq_right_iff.mpr fun one => (Nat.lt_one_iff.mp (one ▸ inside)).symm

theorem Takes.stretch (fits : n = 1 ∨ n = h) : ∃ source,
    Takes n (if n = h then .span 0 n else .listed ((List.range h).map fun _ => 0)) h source ∧
    ∀ k < h, source k = if n = 1 then 0 else k := by
  split
  · subst h; exact ⟨_, .all, fun _ inside => (stretched_self inside).symm⟩
  · have one := fits.resolve_right ‹_›
    exact ⟨_, .listed fun _ _ => one ▸ Nat.one_pos, fun _ _ => (if_pos one).symm⟩

theorem Table.stretched (A : Table d own m n f a) (flat : padded own 2 = [m, n]) (down : m = 1 ∨ m = h)
    (across : n = 1 ∨ n = w) :
    Table d [h, w] h w (fun y x => f (if m = 1 then 0 else y) (if n = 1 then 0 else x)) (stretch a [h, w]) := by
  spell [stretch, NDArray.count, A.fields, show Py.length [h, w] = 2 from rfl, flat, Py.zipWith_eq, List.zipWith,
    Py.map_eq, upTo_eq]
  by_cases one : m * n = 1
  · cases Nat.eq_one_of_mul_eq_one_left one; cases Nat.eq_one_of_mul_eq_one_right one
    rw [if_pos one, A.first Nat.one_pos Nat.one_pos]; exact .filled (A.fits Nat.one_pos Nat.one_pos) ⟨Nat.mul_one _, rfl⟩
  by_cases same : own = [h, w]
  · subst own; cases flat
    rw [if_neg one, if_pos rfl]
    exact A.congr fun y x row column => by rw [stretched_self row, stretched_self column]
  rw [if_neg one, if_neg same]
  obtain ⟨_, P, first⟩ := Takes.stretch down; obtain ⟨_, Q, second⟩ := Takes.stretch across
  exact ((A.reframed (other := [m, n]) ⟨Nat.mul_one _, rfl⟩).picked P Q).congr fun y x row column => by
    rw [first y row, second x column]

/-- Two extents, and that to which they are broadcast. -/
abbrev Joins (m n both : Nat) : Prop := (m = 1 ∨ m = both) ∧ (n = 1 ∨ n = both) ∧ (m = both ∨ n = both)

theorem Joins.first (joins : Joins m n h) (like : n = 1 ∨ m = n) : m = h :=
  joins.2.2.elim id fun same => like.elim (fun one => joins.1.elim (·.trans (one.symm.trans same)) id) (·.trans same)

theorem Joins.symm (joins : Joins m n h) : Joins n m h := ⟨joins.2.1, joins.1, joins.2.2.symm⟩

theorem broadcast_matrix (left : padded own 2 = [m, n]) (right : padded other 2 = [p, q])
    (two : max own.length other.length = 2) (size : bounded [h, w] = .ok [h, w]) (down : Joins m p h)
    (across : Joins n q w) : broadcastShapes own other = .ok [h, w] := by
  have whole {axes : List Nat} (two : axes.length = 2) : padded axes 2 = axes := by rw [padded_eq, two]; rfl
  have each {m n both} (joins : Joins m n both) :
      (if m = 1 then .ok n else if n = 1 ∨ m = n then .ok m else .raised) = Res.ok both := by
    split
    · rw [joins.symm.first (.inl ‹_›)]
    · have same := joins.1.resolve_left ‹_›
      rw [if_pos (joins.2.1.imp_right (same.trans ·.symm)), same]
  spell [broadcastShapes, Py.length_eq]
  split
  · rcases ‹_ ∨ _› with none | rfl
    · cases other <;> first | exact absurd rfl none | cases right
      rw [← whole (axes := own) ((Nat.max_zero _).symm.trans two), left, down.first (.inl rfl), across.first (.inl rfl)]
    · cases left.symm.trans right
      rw [← whole (axes := own) ((Nat.max_self _).symm.trans two), left, down.first (.inr rfl), across.first (.inr rfl)]
  split
  · cases own <;> first | exact absurd rfl ‹¬Py.nonEmpty (_ :: _) = true› | cases left
    rw [← whole (axes := other) ((Nat.zero_max _).symm.trans two), right, down.symm.first (.inl rfl),
      across.symm.first (.inl rfl)]
  have enough (axes : List Nat) {n} (two : max axes.length n = 2) : padded axes n = padded axes 2 := by
    rw [padded_eq, padded_eq, ← two, ← Nat.sub_max_sub_right, Nat.sub_self, Nat.zero_max]
  rw [enough own two, enough other (Nat.max_comm .. ▸ two), left, right]
  show Py.bind (Py.bind (if m = 1 then _ else _) fun _ => Py.bind (Py.bind (if n = 1 then _ else _) _) _) _ = _
  rw [each down, each across]; exact size

theorem Packed.flat (A : Packed a) (short : (shape a).length ≤ 2) : padded a.shape 2 = [a.h, a.w] := by
  rw [← A.table.framed.1, ← A.table.framed.2]
  rw [shape_eq, List.length_map] at short
  match a.shape, short with
  | [], _ | [_], _ => rfl
  | [_, _], _ => exact congrArg ([·, _]) (Nat.mul_one _).symm

/-- The cell that is broadcast to this place. -/
@[simp] abbrev stretched (a : NDArray) (y x : Int) : Int :=
  entry a (if rows (shape a) = 1 then 0 else y) (if columns (shape a) = 1 then 0 else x)

/-- It can be broadcast to a matrix of `m` rows and `n` columns. -/
@[simp] abbrev Covers (m n : Int) (a : NDArray) : Prop :=
  ((shape a).length = 1 ∨ (shape a).length ≤ 2 ∧ (rows (shape a) = 1 ∨ rows (shape a) = m)) ∧
    (columns (shape a) = 1 ∨ columns (shape a) = n)

theorem Packed.covers (A : Packed a) (covers : Covers h w a) :
    (shape a).length ≤ 2 ∧ (a.h = 1 ∨ a.h = h) ∧ (a.w = 1 ∨ a.w = w) := by
  have flat := covers.1.elim (fun one => And.intro (one ▸ by decide) (.inl (vector_rows one))) id
  have wide := covers.2
  rw [A.table.sides.2.1] at flat; rw [A.table.sides.2.2] at wide
  exact ⟨flat.1, flat.2.imp Int.ofNat_inj.mp Int.ofNat_inj.mp, wide.imp Int.ofNat_inj.mp Int.ofNat_inj.mp⟩

theorem Packed.reads (A : Packed a) (covers : Covers h w a) (size : bounded [h, w] = .ok [h, w]) :
    Reads a [h, w] h w (stretched a · ·) := by
  obtain ⟨short, down, across⟩ := A.covers covers
  have cast (n k : Nat) : (if (n : Int) = 1 then 0 else k : Int) = (if n = 1 then 0 else k : Nat) := by
    rw [apply_ite Nat.cast]; exact ite_congr (propext Int.ofNat_inj) (fun _ => rfl) fun _ => rfl
  simp only [stretched, A.table.sides.2, cast]
  have T := A.table; have S := T.stretched (A.flat short) down across
  refine ⟨?_, fun y x row column => ⟨A.held _ _ (stretched_lt down row) (stretched_lt across column), _, _, rfl⟩⟩
  have single (one : a.count = 1) : a.h = 1 ∧ a.w = 1 :=
    ⟨Nat.eq_one_of_mul_eq_one_right one, Nat.eq_one_of_mul_eq_one_left one⟩
  by_cases scalar : a.shape = []
  · obtain ⟨tall, wide⟩ : 1 = a.h ∧ 1 = a.w := by have := T.framed; rwa [scalar] at this
    rw [scalar] at T; rw [← tall, ← wide] at T ⊢
    exact (Spreads.scalar T.level S.framed fun _ _ _ _ => rfl).operand
  refine ⟨rfl, T.holds.lane, S.framed, broadcast_matrix rfl (A.flat short) (Nat.max_eq_left ?_) size
    ⟨.inr rfl, down, .inl rfl⟩ ⟨.inr rfl, across, .inl rfl⟩, fun one _ _ _ _ => ?_, fun lane le => ?_, fun same => ?_⟩
  · rwa [shape_eq, List.length_map] at short
  · rw [if_pos (single one).1, if_pos (single one).2]
    exact T.first ((single one).1 ▸ Nat.one_pos) ((single one).2 ▸ Nat.one_pos)
  · rw [if_pos (by simpa using scalar)]
    refine S.bitsIn lane (Nat.le_trans (T.holds.lane.elim (fun byte => ?_) (· ▸ S.holds.lane.le)) le)
    generalize stretch a [h, w] = wide at S
    obtain ⟨_, tight, _⟩ := S
    exact Nat.le_of_eq ((tight fun y x row column =>
      byte ▸ T.holds.fits _ _ (stretched_lt down row) (stretched_lt across column)).trans byte.symm)
  · have flat := A.flat short
    rw [same.resolve_right scalar] at flat T; cases flat
    exact (T.congr fun y x row column => by rw [stretched_self row, stretched_self column]).spreads

theorem matrix_size {m n : Int} (fine : Fine (extents [m, n])) :
    ∃ h w : Nat, m = h ∧ n = w ∧ bounded [h, w] = .ok [h, w] ∧ h * w ≤ 1048576 := by
  obtain ⟨_ | ⟨h, _ | ⟨w, _ | _⟩⟩, _, shaped, few⟩ := of_extents fine <;> cases shaped
  exact ⟨h, w, rfl, rfl, (bounded_of (axes := [h, w]) fine).1, Nat.mul_one h ▸ few⟩

/-- The second is broadcast to the first, which is a matrix. -/
@[simp] abbrev Fills (a b : NDArray) : Prop :=
  (shape a).length = 2 ∧ Covers (rows (shape a)) (columns (shape a)) b ∧ Fine (extents (shape a))

theorem Packed.filled (A : Packed a) (B : Packed b) (fills : Fills a b) :
    Reads b a.shape a.h a.w (stretched b · ·) ∧ broadcastShapes b.shape a.shape = .ok a.shape := by
  obtain ⟨two, covers, fine⟩ := fills
  obtain ⟨T, _, tall, wide, shaped⟩ := A.matrix two
  rw [tall, wide] at covers
  obtain ⟨short, down, across⟩ := B.covers covers
  have size := (bounded_of (shaped ▸ fine)).1
  rw [T.fields.2.1]
  exact ⟨B.reads covers size, broadcast_matrix (B.flat short) rfl
    (Nat.max_eq_right (by rwa [shape_eq, List.length_map] at short)) size ⟨down, .inr rfl, .inr rfl⟩
    ⟨across, .inr rfl, .inr rfl⟩⟩

/-- The first is a column, and the second a row. -/
@[simp] abbrev Crosses (a b : NDArray) : Prop :=
  ((shape a).length = 2 ∧ columns (shape a) = 1) ∧
    ((shape b).length = 1 ∨ (shape b).length = 2 ∧ rows (shape b) = 1) ∧
    Fine (extents [rows (shape a), columns (shape b)])

theorem Packed.crossed (A : Packed a) (B : Packed b) (crosses : Crosses a b) : ∃ h w : Nat,
    [rows (shape a), columns (shape b)] = [h, w].map Nat.cast ∧ h * w ≤ 1048576 ∧
    Reads a [h, w] h w (stretched a · ·) ∧ Reads b [h, w] h w (stretched b · ·) ∧
    broadcastShapes a.shape b.shape = .ok [h, w] ∧ broadcastShapes b.shape a.shape = .ok [h, w] := by
  obtain ⟨⟨two, thin⟩, low, fine⟩ := crosses
  obtain ⟨h, w, tall, wide, size, few⟩ := matrix_size fine
  have first : Covers h w a := ⟨.inr ⟨Nat.le_of_eq two, .inr tall⟩, .inl thin⟩
  have second : Covers h w b := ⟨low.imp_right fun h => ⟨Nat.le_of_eq h.1, .inl h.2⟩, .inr wide⟩
  have P := A.covers first; have Q := B.covers second
  have down : Joins a.h b.h h := ⟨P.2.1, Q.2.1, .inl (Int.ofNat_inj.mp (A.table.sides.2.1 ▸ tall))⟩
  have across : Joins a.w b.w w := ⟨P.2.2, Q.2.2, .inr (Int.ofNat_inj.mp (B.table.sides.2.2 ▸ wide))⟩
  have ranks : max a.shape.length b.shape.length = 2 := by
    have := Q.1; rw [shape_eq, List.length_map] at two this; exact two.symm ▸ Nat.max_eq_left this
  exact ⟨h, w, by rw [tall, wide]; rfl, few, A.reads first size, B.reads second size,
    broadcast_matrix (A.flat P.1) (B.flat Q.1) ranks size down across,
    broadcast_matrix (B.flat Q.1) (A.flat P.1) (Nat.max_comm .. ▸ ranks) size down.symm across.symm⟩

section
variable {r : Res NDArray} {fit : Prop} {cell : Int → Int → Int}

/-- What an operation gives of operands in different shapes. `simp` asks last whether they are `fit`. -/
abbrev Broadcast (a b : NDArray) (fit : Prop) (r : Res NDArray) (d : DType) (cell : Int → Int → Int) : Prop :=
  (Fills a b → fit → Gives r d (shape a) fun y x => cell (entry a y x) (stretched b y x)) ∧
  (Fills b a → fit → Gives r d (shape b) fun y x => cell (stretched a y x) (entry b y x)) ∧
  (Crosses a b → fit →
    Gives r d [rows (shape a), columns (shape b)] fun y x => cell (stretched a y x) (stretched b y x)) ∧
  (Crosses b a → fit →
    Gives r d [rows (shape b), columns (shape a)] fun y x => cell (stretched a y x) (stretched b y x))

theorem Broadcast.eq (B : Broadcast a b fit r d cell) :
    (∀ shapes fits, type_of% (B.1 shapes fits).eq) ∧ (∀ shapes fits, type_of% (B.2.1 shapes fits).eq) ∧
    (∀ shapes fits, type_of% (B.2.2.1 shapes fits).eq) ∧ ∀ shapes fits, type_of% (B.2.2.2 shapes fits).eq :=
  ⟨(B.1 · · |>.eq), (B.2.1 · · |>.eq), (B.2.2.1 · · |>.eq), (B.2.2.2 · · |>.eq)⟩

theorem broadcast (A : Packed a) (B : Packed b)
    (each : fit → ∀ {axes h w s} (left right : Int → Int → Int), Reads a axes h w (left · ·) →
      Reads b axes h w (right · ·) → broadcastShapes a.shape b.shape = .ok axes → s = axes.map Nat.cast →
      h * w ≤ 1048576 → Gives r d s fun y x => cell (left y x) (right y x)) : Broadcast a b fit r d cell :=
  ⟨fun fills fits => have Q := (A.filled B fills).1
    each fits _ (stretched b) (A.beside A (.inr rfl)) Q Q.1.covered (shape_eq a) A.few,
  fun fills fits => have ⟨P, joint⟩ := B.filled A fills
    each fits (stretched a) _ P (B.beside B (.inr rfl)) joint (shape_eq b) B.few,
  fun crosses fits => have ⟨_, _, shaped, few, P, Q, joint, _⟩ := A.crossed B crosses
    each fits (stretched a) (stretched b) P Q joint shaped few,
  fun crosses fits => have ⟨_, _, shaped, few, Q, P, _, joint⟩ := B.crossed A crosses
    each fits (stretched a) (stretched b) P Q joint shaped few⟩

end

operation low compare_wide {test : Test} (A : Packed a) (B : Packed b) :
    Broadcast a b True (compare test a b) 2 fun u v => if test.Holds u v then 1 else 0 :=
  broadcast A B fun _ _ _ _ _ _ _ P Q joint shaped few =>
    gives (compare_table test P.1 Q.1 joint) shaped few (by decide) fun _ _ _ _ => ⟨rfl, by split <;> decide⟩

operation low binary_wide {op : Op} (A : Packed a) (B : Packed b) :
    Broadcast a b (Computes op a b) (binary op a b) (promote a.dtype b.dtype) fun u v =>
      wrap (promote a.dtype b.dtype) (op.apply u v) :=
  broadcast A B fun takes _ _ _ _ _ _ P Q joint shaped few =>
    gives (P.binary Q A B joint takes _ (.tail _ (.head _))) shaped few takes.1 fun _ _ _ _ => ⟨rfl, takes.1.wrap _⟩

operation low inPlace_wide {op : Op} (A : Packed a) (B : Packed b) (fills : Fills a b) (takes : Computes op a b)
    (kept : promote a.dtype b.dtype = a.dtype) :
    Gives (inPlace a op b) a.dtype (shape a) fun y x => wrap a.dtype (op.apply (entry a y x) (stretched b y x)) :=
  Reads.inPlace (cells := stretched b) (A.filled B fills).1 A B takes kept

operation low choose_wide (C : Packed c) (A : Packed a) (B : Packed b) (left : Fills c a) (right : Fills c b)
    (takes : Blends a b) : Gives (choose c a b) (promote a.dtype b.dtype) (shape c) fun y x =>
      if entry c y x ≠ 0 then stretched a y x else stretched b y x :=
  Reads.choose (yes := stretched a) (no := stretched b) (C.filled A left).1 (C.filled B right).1 C A B takes

/-! ## A vector as a row or a column -/

theorem Packed.asRow {r : Res NDArray} (A : Packed a) (one : (shape a).length = 1)
    (same : r = .ok (a.shaped [1, a.w])) : Gives r a.dtype [1, columns (shape a)] fun _ x => entry a 0 x := by
  obtain ⟨T, real, tall, wide, _⟩ := A.vector one
  refine gives ⟨_, same, T.reframed (other := [1, a.w]) ⟨rfl, rfl⟩⟩ (wide ▸ rfl) (tall ▸ A.few) real
    fun y x row column => ?_
  cases Nat.lt_one_iff.mp row
  exact ⟨rfl, A.range real (tall ▸ row) column⟩

theorem Packed.asColumn {r : Res NDArray} (A : Packed a) (one : (shape a).length = 1)
    (same : r = .ok (a.shaped [a.w, 1])) : Gives r a.dtype [columns (shape a), 1] fun y _ => entry a 0 y := by
  obtain ⟨T, real, tall, wide, _⟩ := A.vector one
  refine gives ⟨_, same, T.shaped (other := [a.w, 1]) (columns := 1) ⟨Nat.mul_one _, rfl⟩ (Nat.mul_comm ..)⟩ (wide ▸ rfl)
    (Nat.mul_comm .. ▸ tall ▸ A.few) real fun y x row column => ?_
  cases Nat.lt_one_iff.mp column
  rw [Nat.mul_one, Nat.add_zero, Nat.div_eq_of_lt row, Nat.mod_eq_of_lt row]
  exact ⟨rfl, A.range real (tall ▸ column) row⟩

theorem Packed.reviewed {key : List Index} (A : Packed a) (one : (shape a).length = 1)
    (resolved : resolve key [a.w] = .ok ([.span 0 a.w], own)) : view a (.key key) = .ok (a.shaped own) := by
  have T := (A.vector one).1
  show Py.bind (resolve key a.shape) _ = _
  rw [T.fields.2.1, resolved]
  exact congrArg (fun b : NDArray => Res.ok (b.shaped own)) ((T.pickedItems .all).unique T)

/-- `a[:, None]` -/
operation upright_spec (A : Packed a) (one : (shape a).length = 1) :
    Gives (view a (.key [.slice (none, none, none), .newaxis])) a.dtype [columns (shape a), 1] fun y _ => entry a 0 y :=
  A.asColumn one (A.reviewed one rfl)

/-- `a[None, :]` -/
operation level_spec (A : Packed a) (one : (shape a).length = 1) :
    Gives (view a (.key [.newaxis, .slice (none, none, none)])) a.dtype [1, columns (shape a)] fun _ x => entry a 0 x :=
  A.asRow one (A.reviewed one rfl)

/-- `a[None]` -/
operation wrapped_spec (A : Packed a) (one : (shape a).length = 1) :
    Gives (view a (.key [.newaxis])) a.dtype [1, columns (shape a)] fun _ x => entry a 0 x :=
  A.asRow one (A.reviewed one rfl)

grind_pattern upright_spec => view a (.key [.slice (none, none, none), .newaxis])
grind_pattern level_spec => view a (.key [.newaxis, .slice (none, none, none)])
grind_pattern wrapped_spec => view a (.key [.newaxis])

end Extract.Np
