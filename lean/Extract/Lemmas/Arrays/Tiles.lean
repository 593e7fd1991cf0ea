import Extract.Lemmas.Arrays.Broadcasts

/-! For `grind`: tiles, Kronecker products, and the numbers of the diagonals. -/

namespace Extract.Np
open Lanes
open Py (Yields Fine got Whole)
variable {a b : NDArray} {d e h w : Nat} {s t : List Int} {m n y x : Int} {f g : Int → Int → Int} {r : Res NDArray}

instance (a times) : Whole (tile a times) := ⟨⟩
instance (a b) : Whole (kron a b) := ⟨⟩
instance (m n) : Whole (diagonals m n) := ⟨⟩

theorem Gives.then {next : NDArray → Res NDArray} (R : Gives r d s f) (each : ∀ b, Is b d s f → Gives (next b) e t g) :
    Gives (Py.bind r next) e t g := by
  rw [R.1.eq]; exact each _ R.2

theorem Gives.congr (R : Gives r d s f) (same : ∀ y x, Within s y x → f y x = g y x) : Gives r d s g :=
  ⟨R.1, R.2.congr same⟩

theorem within_matrix : Within [m, n] y x ↔ (0 ≤ y ∧ y < m) ∧ 0 ≤ x ∧ x < n := by
  rw [Within, rows_matrix, columns_matrix, and_assoc]

theorem Retakes.inside {count source old} (R : Retakes m n count source old) (sign : 0 ≤ m) (within : 0 ≤ x ∧ x < n) :
    0 ≤ old x ∧ old x < m := by
  obtain ⟨m, rfl⟩ := Int.eq_ofNat_of_zero_le sign; obtain ⟨x, rfl⟩ := Int.eq_ofNat_of_zero_le within.1
  obtain ⟨rfl, each⟩ := R m rfl
  obtain ⟨less, same⟩ := each x (Int.ofNat_lt.mp within.2)
  exact same ▸ ⟨Int.natCast_nonneg _, Int.ofNat_lt.mpr less⟩

/-- Lines are taken along one axis, and then along the other. -/
theorem Is.taken {tall wide : Int} {count more source other up over} (A : Is a d [m, n] f)
    (down : Retakes m tall count source up) (across : Retakes n wide more other over)
    (fine : Fine (extents [tall, n]) ∧ Fine (extents [tall, wide])) :
    Gives (Py.bind (take a 0 count source) fun b => Py.bind (take b 1 more other) .ok) d [tall, wide] fun y x =>
      f (up y) (over x) := by
  obtain ⟨P, _, rfl, shaped, first⟩ := A
  obtain ⟨two, rfl, rfl⟩ := is_matrix.mp shaped
  refine (P.take two (.inl rfl) fine.1 down).then fun b ⟨B, _, typed, form, second⟩ => ?_
  obtain ⟨two, rfl, same⟩ := is_matrix.mp (form : _ = [tall, _])
  refine (B.take (many := wide) (old := over) two (.inr rfl) fine.2 (show Retakes (columns _) .. from same ▸ across)).then
    fun c C => ⟨Py.fine_ok, typed ▸ C.congr fun y x inside => ?_⟩
  obtain ⟨row, column⟩ := within_matrix.mp inside
  have column := across.inside (sides_spec a).2 column
  exact (second y _ (within_matrix.mpr ⟨row, column⟩)).trans
    (first _ _ (within_matrix.mpr ⟨down.inside (sides_spec a).1 row, column⟩))

theorem retakes_around (times : Nat) : Retakes n (n * times) (· * times) (fun n k => k % n) (· % n) :=
  fun _ same => same ▸ ⟨rfl, fun _ inside => ⟨Nat.mod_lt _ (Nat.pos_of_lt_mul_right inside), rfl⟩⟩

theorem retakes_each (times : Nat) : Retakes n (n * times) (· * times) (fun _ k => k / times) (· / times) :=
  fun _ same => same ▸ ⟨rfl, fun _ inside => ⟨(unnumbered inside).1, rfl⟩⟩

theorem Packed.asMatrix (A : Sound a) (short : (shape a).length ≤ 2) :
    Is (atLeast a 2) a.dtype [rows (shape a), columns (shape a)] (entry a) := by
  rw [atLeast, show Py.toNat 2 = 2 from rfl, A.1.flat short, A.1.table.sides.2.1, A.1.table.sides.2.2]
  exact (A.1.table.reframed (other := [a.h, a.w]) ⟨Nat.mul_one _, rfl⟩).is rfl A.1.few A.2 fun _ _ row column =>
    ⟨rfl, A.1.range A.2 row column⟩

/-- The tiles, and the rows of tiles on the way, are within the limits. -/
@[simp] abbrev Tiles (a : NDArray) (m n : Int) : Prop := Fine (extents [m, n]) ∧
  Fine (extents [rows (shape a) * m, columns (shape a)]) ∧ Fine (extents [rows (shape a) * m, columns (shape a) * n])

operation tile_spec (A : Sound a) (short : (shape a).length ≤ 2) (fine : Tiles a m n) :
    Gives (tile a [m, n]) a.dtype [rows (shape a) * m, columns (shape a) * n] fun y x =>
      entry a (y % rows (shape a)) (x % columns (shape a)) := by
  obtain ⟨m, n, rfl, rfl, _⟩ := matrix_size fine.1
  rw [tile, show extents [m, n] = _ from extents_cast (axes := [m, n]) fine.1]
  show Gives (Py.foldM (Py.enumerate (padded [m, n] a.rank) zero) ..) ..
  rw [padded_eq, rank_eq, Nat.sub_eq_zero_of_le (m := [m, n].length) short]
  exact (Packed.asMatrix A short).taken (retakes_around m) (retakes_around n) fine.2

operation tile_across (A : Sound a) (two : (shape a).length = 2) (times : Fine (extents [n]))
    (fine : Fine (extents (shape a)) ∧ Fine (extents [rows (shape a), columns (shape a) * n])) :
    Gives (tile a [n]) a.dtype [rows (shape a), columns (shape a) * n] fun y x => entry a y (x % columns (shape a)) := by
  obtain ⟨_ | ⟨n, _ | _⟩, same, shaped, _⟩ := of_extents times <;> cases shaped
  have M := Packed.asMatrix A (Nat.le_of_eq two)
  rw [A.1.unchanged two] at M
  rw [tile, same, rank_eq, two, Py.orUnknown, Py.bind_ok, show a.shaped (padded a.shape (Py.length [n])) = a by
    have T := (A.1.matrix two).1; rw [T.fields.2.1]; exact (T.reframed T.framed).unique T]
  have once := retakes_around (n := rows (shape a)) 1
  rw [Int.natCast_one, Int.mul_one] at once
  exact (M.taken once (retakes_around n) ⟨extents_of two fine.1, fine.2⟩).congr fun y _ inside => by
    rw [Int.emod_eq_of_lt inside.1 (within_matrix.mp inside).1.2]

operation tile_items (A : Packed a) (one : (shape a).length = 1) (times : Fine (extents [n]))
    (fine : Fine (extents [columns (shape a) * n])) :
    Gives (tile a [n]) a.dtype [columns (shape a) * n] fun y x => entry a y (x % columns (shape a)) := by
  obtain ⟨_ | ⟨n, _ | _⟩, same, shaped, _⟩ := of_extents times <;> cases shaped
  obtain ⟨T, real, tall, wide, _⟩ := A.vector one
  rw [wide] at fine ⊢
  have size := bounded_of (axes := [a.w * n]) fine
  have less {k} (inside : k < a.w * n) := Nat.mod_lt k (Nat.pos_of_lt_mul_right inside)
  refine gives ⟨_, ?_, T.pickedItems (.listed fun _ => less)⟩ rfl size.2 real fun y x row column =>
    ⟨rfl, A.range real (tall ▸ row) (less column)⟩
  rw [tile, same, rank_eq, one, T.fields.2.1]
  show Py.bind (take (a.shaped [a.w]) 0 (· * n) _) _ = _
  rw [(T.reframed T.framed).unique T, take, rank_eq, one]
  unfold extentAt; rw [T.fields.2.1]
  show Py.bind (Py.bind (bounded [a.w * n]) _) _ = _
  rw [size.1, ← upTo_eq, ← Py.map_eq]; rfl

operation kron_spec (A : Sound a) (B : Sound b) (two : (shape a).length = 2 ∧ (shape b).length = 2)
    (real : IsDType (promote a.dtype b.dtype)) (fine : Tiles b (rows (shape a)) (columns (shape a)))
    (spread : Fine (extents [rows (shape a) * rows (shape b), columns (shape a)])) :
    Gives (kron a b) (promote a.dtype b.dtype) [rows (shape a) * rows (shape b), columns (shape a) * columns (shape b)]
      fun y x => wrap (promote a.dtype b.dtype) (entry a (y / rows (shape b)) (x / columns (shape b)) *
        entry b (y % rows (shape b)) (x % columns (shape b))) := by
  have tiled := tile_spec B (Nat.le_of_eq two.2) fine
  have whole := fine.2.2
  rw [Int.mul_comm (rows _), Int.mul_comm (columns _)] at tiled whole
  have M := Packed.asMatrix A (Nat.le_of_eq two.1)
  obtain ⟨_, _, tall, wide, shaped⟩ := B.1.matrix two.2
  simp only [kron, ndim, rank_eq, two, show Py.max (.ofNat 2) (.ofNat 2) = 2 from rfl, A.1.unchanged two.1,
    B.1.unchanged two.2] at M ⊢
  rw [← matrix_spec two.1 rfl rfl] at tiled
  rw [tall, wide] at tiled whole ⊢; rw [tall] at spread; rw [shaped]
  refine (M.taken (retakes_each b.h) (retakes_each b.w) ⟨spread, whole⟩).then fun p ⟨P, first, left, own, large⟩ =>
    tiled.then fun q ⟨Q, second, right, other, small⟩ => ?_
  rw [← left, ← right] at real ⊢; rw [← own] at other large small ⊢
  exact ((binary_spec (op := .mul) P Q ⟨real, nofun, .inl (left ▸ first), .inl (right ▸ second), nofun, nofun⟩).1
    (.inr other)).congr fun y x inside => by rw [apply_mul, large y x inside, small y x inside]

theorem matrix_short (size : bounded [h, w] = .ok [h, w]) : h ≤ 1048576 ∧ w ≤ 1048576 := by
  rw [bounded_eq] at size; split at size <;> try contradiction
  have few : max 1 h * (max 1 w * 1) ≤ 1048576 := ‹_ ∧ _›.1
  rw [Nat.mul_one] at few
  exact ⟨Nat.le_trans (Nat.le_max_right 1 h) (Nat.le_trans (Nat.le_mul_of_pos_right _ (Nat.le_max_left ..)) few),
    Nat.le_trans (Nat.le_max_right 1 w) (Nat.le_trans (Nat.le_mul_of_pos_left _ (Nat.le_max_left ..)) few)⟩

theorem ramp_spec (size : bounded [h, w] = .ok [h, w]) (few : h * w ≤ 1048576) :
    Is (ramp [h, w] 0) 129 [h, w] (fun y _ => y) ∧ Is (ramp [h, w] 1) 129 [h, w] fun _ x => x := by
  have short := matrix_short size
  have counted (m n : Nat) (few : m * n ≤ 1048576) :
      Table 129 [m, n] m n (fun y x => (y * n + x : Nat)) (ofCells int64 [m, n] (Py.map (upTo (m * (n * 1))) .ofNat)) := by
    have := Table.inOrder (d := 129) (shape := [m, n]) (w := n) (f := fun y x => (y * n + x : Nat)) ⟨Nat.mul_one m, rfl⟩
      fun _ _ row column => IsDType.fits (d := 129) (by decide) (in_long (Nat.lt_of_lt_of_le (numbered row column) few))
    simp only [inOrder, Nat.div_add_mod'] at this
    rwa [Py.map_eq, upTo_eq, Nat.mul_one]
  constructor
  · refine ((counted h 1 (by rw [Nat.mul_one]; exact short.1)).stretched rfl (.inr rfl) (.inl rfl)).is rfl few (by decide) fun y _ row _ => ?_
    rw [stretched_self row, Nat.mul_one]; exact ⟨rfl, in_long (Nat.lt_of_lt_of_le row short.1)⟩
  · refine ((counted 1 w (by rw [Nat.one_mul]; exact short.2)).stretched rfl (.inl rfl) (.inr rfl)).is rfl few (by decide) fun _ x _ column => ?_
    rw [stretched_self column, if_pos rfl, Nat.zero_mul, Nat.zero_add]
    exact ⟨rfl, in_long (Nat.lt_of_lt_of_le column short.2)⟩

/-- What `np.eye`, `np.tril`, `np.triu` and `np.diag` go by. -/
operation diagonals_spec (fine : Fine (extents [m, n])) : Gives (diagonals m n) 129 [m, n] fun y x => x - y := by
  obtain ⟨h, w, rfl, rfl, size, few⟩ := matrix_size fine
  have ramps := ramp_spec size few
  rw [diagonals, show extents [h, w] = _ from extents_cast (axes := [h, w]) fine, Py.bind_ok]
  generalize ramp [h, w] 0 = a, ramp [h, w] 1 = b at ramps
  obtain ⟨⟨Y, real, right, other, down⟩, X, _, left, own, across⟩ := ramps
  have D := (binary_spec (op := .sub) X Y ⟨by rw [left, right]; decide, nofun, .inl (left ▸ real), .inl (right ▸ real), nofun,
    by rw [left, right]; exact fun _ => by decide⟩).1 (.inr (other.trans own.symm))
  rw [left, right, own] at D
  refine D.congr fun y x inside => ?_
  rw [apply_sub, down y x inside, across y x inside]
  have := within_matrix.mp inside; have := matrix_short size
  exact wrap_spec (v := x - y) ((in_int64 _).mpr (by omega))

/-- `grind` knows `/` and `%` only for a constant divisor. These serve for the first two tiles. -/
theorem division_near (k n : Int) :
    (0 ≤ k → k < n → k / n = 0 ∧ k % n = k) ∧ (n ≤ k → k < n + n → k / n = 1 ∧ k % n = k - n) :=
  ⟨fun low high => ⟨Int.ediv_eq_zero_of_lt low high, Int.emod_eq_of_lt low high⟩,
    fun low high => (Int.ediv_emod_unique (by omega)).mpr (by omega)⟩

grind_pattern division_near => k % n where
  not_value n
grind_pattern division_near => k / n where
  not_value n
grind_pattern tile_spec => tile a [m, n]
grind_pattern tile_across => tile a [n]
grind_pattern tile_items => tile a [n]
grind_pattern kron_spec => kron a b
grind_pattern diagonals_spec => diagonals m n

end Extract.Np
