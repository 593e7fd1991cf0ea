import Extract.Lemmas.Arrays.Operators

/-! What the reductions find of a table. -/

namespace Extract.Np
open Lanes
open Py (Yields)
variable {d L h w y x : Nat} {shape : List Nat} {v : Int} {f g : Nat → Nat → Int} {a : NDArray}

def sumOver (h w : Nat) (f : Nat → Nat → Int) : Int := sumTo h fun y => sumTo w (f y)

theorem sumOver_le (le : ∀ y x, y < h → x < w → f y x ≤ g y x) : sumOver h w f ≤ sumOver h w g :=
  sumTo_le fun y row => sumTo_le fun x => le y x row

theorem sumOver_congr (same : ∀ y x, y < h → x < w → f y x = g y x) : sumOver h w f = sumOver h w g :=
  sumTo_congr fun y row => sumTo_congr fun x => same y x row

theorem sumOver_const : sumOver h w (fun _ _ => v) = (h * w : Nat) * v := by
  simp [sumOver, sumTo_const, Int.mul_assoc]

theorem sumOver_linear : sumOver h w (fun y x => f y x + v * g y x) = sumOver h w f + v * sumOver h w g := by
  simp only [sumOver, sumTo_linear]

theorem sumOver_single (row : y < h) (column : x < w) : sumOver h w (fun i j => if i = y ∧ j = x then 1 else 0) = 1 :=
  (sumTo_congr (g := fun i => if i = y then 1 else 0) fun i _ => by
    by_cases same : i = y <;> simp [same, sumTo_single, sumTo_const, column]).trans (by simp [sumTo_single, row])

namespace Table

theorem any_iff (A : Table d shape h w f a) : any a = false ↔ ∀ y x, y < h → x < w → f y x = 0 := by
  spell [any, Classical.not_not]; exact A.holds.zero_iff

theorem all_iff (A : Table d shape h w f a) : all a = true ↔ ∀ y x, y < h → x < w → f y x ≠ 0 := by
  spell [all, A.units]
  simpa using A.holds.nonzero.eq_iff (.ofMask (p := fun _ _ => True) A.holds.lane (A.holds.lane.units h w))

theorem lanes (A : Table d shape h w f a) : a.lanes = h * pitch w := by
  spell [NDArray.lanes, A.fields, stride_eq, Nat.mul_one]

theorem _root_.Extract.Np.Lanes.Holds.count {p : Nat → Nat → Prop} [∀ y x, Decidable (p y x)] {bits : Nat}
    (A : Holds 8 h w bits fun y x => if p y x then 1 else 0) (few : h * w ≤ 1048576) :
    total bits (h * pitch w) = sumOver h w fun y x => if p y x then 1 else 0 :=
  (A.mask.total few).trans (sumOver_congr fun _ _ _ _ => by split <;> rfl)

theorem countNonzero (A : Table d shape h w f a) (flags : Flags d h w f) (few : h * w ≤ 1048576) :
    countNonzero a = sumOver h w fun y x => if f y x ≠ 0 then 1 else 0 := by
  rw [Np.countNonzero, A.lanes]
  exact (((A.truths flags).mask fun _ _ _ _ _ => by split <;> simp).count few).trans (sumOver_congr (by simp))

theorem sum (A : Table d shape h w f a) (few : h * w ≤ 1048576) :
    ∃ total, reduce .sum a = .ok total ∧ (Np.holds (summed d) (sumOver h w f) = true → total = sumOver h w f) := by
  refine ⟨_, rfl, fun held => ?_⟩
  spell [A.lanes, A.units, A.fields, Py.difference_eq]; split
  · have holds := ‹a.lane = 8› ▸ A.holds
    rw [‹a.lane = 8›, Int.natCast_mul, holds.laid.total few, holds.negative.count few, Int.sub_eq_add_neg,
      ← Int.neg_mul]
    exact sumOver_linear.symm.trans <| sumOver_congr fun y x row column => by
      have := holds.spec row column; simp only [half_byte] at this; split <;> omega
  · have : Py.sum a.cells = sumOver h w f := by
      rw [Py.sum_eq, A.cells]
      exact (sumTo_mul ..).trans (sumOver_congr fun y x _ column => by rw [row_of column, column_of column])
    rw [this, wrap_held held]

theorem _root_.Extract.Np.Lanes.Holds.mem_values {bits : Nat} (A : Holds L h w bits f) :
    v ∈ NDArray.values ⟨d, shape, h, w, L, bits⟩ ↔ ∃ y x, y < h ∧ x < w ∧ f y x = v := by
  spell [NDArray.values, NDArray.cells, A.cellsWith, NDArray.units]; split
  · subst L
    obtain ⟨sound, whole⟩ := A.groups
    rw [Py.map_eq, List.mem_map]
    exact ⟨fun ⟨group, listed, same⟩ => same ▸ (sound group listed).1, fun ⟨y, x, row, column, same⟩ =>
      same ▸ whole y x row column⟩
  · exact mem_inOrder

theorem mem_values (A : Table d shape h w f a) : v ∈ a.values ↔ ∃ y x, y < h ∧ x < w ∧ f y x = v :=
  let ⟨holds, _, _⟩ := A; holds.mem_values

theorem extreme (A : Table d shape h w f a) (some : 0 < h ∧ 0 < w) {better : Int → Int → Int} (le : Int → Int → Prop)
    (picks : ∀ m n, (better m n = m ∨ better m n = n) ∧ le (better m n) m ∧ le (better m n) n)
    (order : (∀ m, le m m) ∧ ∀ l m n, le l m → le m n → le l n) :
    Yields (extreme a better) fun best => (∃ y x, y < h ∧ x < w ∧ f y x = best) ∧ ∀ y x, y < h → x < w →
      le best (f y x) := by
  have best (first : Int) (rest : List Int) :
      rest.foldl better first ∈ first :: rest ∧ ∀ v ∈ first :: rest, le (rest.foldl better first) v := by
    induction rest generalizing first with
    | nil => simp [order.1]
    | cons next rest ih => have := ih (better first next); have := picks first next; simp at *; grind
  have members := fun {v} => A.mem_values (v := v)
  unfold Np.extreme
  generalize a.values = values at members
  cases values with
  | nil => simpa using members.mpr ⟨0, 0, some.1, some.2, rfl⟩
  | cons first rest =>
    exact ⟨_, congrArg _ (Py.fold_eq ..), members.mp (best ..).1, fun y x row column =>
      (best ..).2 _ (members.mpr ⟨y, x, row, column, rfl⟩)⟩

end Extract.Np.Table
