import Extract.Lemmas.Arrays.Arrangements
import Extract.Lemmas.Orders

/-! For `grind`: the distinct values of an array, and how many cells have each. -/

namespace Extract.Np
open Lanes
open Py (Yields Fine got Whole)
variable {a b : NDArray} {d n : Nat} {s : List Int} {y x k v least : Int}

instance (a least) : Whole (bincount a least) := ⟨⟩

/-- `found` has each of the items once and in order, with its count. -/
structure Tallies (found : List (Int × Int)) (items : List Int) : Prop where
  rising : found.Pairwise (·.1 < ·.1)
  counted : ∀ one ∈ found, one.1 ∈ items ∧ one.2 = items.count one.1
  whole : ∀ v ∈ items, ∃ one ∈ found, one.1 = v

theorem Tallies.first {found : List (Int × Int)} {items : List Int} (T : Tallies found items)
    (below : ∀ one ∈ found, v < one.1) (n : Nat) : Tallies ((v, n + 1) :: found) (v :: (List.replicate n v ++ items)) := by
  have absent : v ∉ items := fun listed =>
    let ⟨one, among, same⟩ := T.whole v listed; Int.ne_of_gt (below one among) same
  refine ⟨.cons below T.rising, List.forall_mem_cons.mpr ⟨⟨.head _, ?_⟩, fun one among => ?_⟩, fun u listed => ?_⟩
  · rw [List.count_cons_self, List.count_append, List.count_replicate_self, List.count_eq_zero.mpr absent]; rfl
  · have other := Int.ne_of_lt (below one among)
    rw [List.count_cons_of_ne other, List.count_append, List.count_replicate, if_neg (mt eq_of_beq other), Nat.zero_add]
    exact (T.counted one among).imp_left fun listed => .tail _ (List.mem_append_right _ listed)
  · rcases List.mem_append.mp (List.replicate_succ ▸ listed : u ∈ List.replicate (n + 1) v ++ items) with same | later
    · exact ⟨_, .head _, (List.eq_of_mem_replicate same).symm⟩
    · exact (T.whole u later).imp fun _ h => ⟨.tail _ h.1, h.2⟩

/-- The runs of equal items in a sorted list. -/
theorem tallies_runs {items : List Int} (order : items.Pairwise (· ≤ ·)) {step : Int → List (Int × Int) → _}
    (last : ∀ v, step v [] = [(v, 1)])
    (more : ∀ v next later, step v (next :: later) =
      if v = next.1 then (v, next.2 + 1) :: later else (v, 1) :: next :: later) :
    Tallies (List.rec [] (fun v _ rest => step v rest) items) items := by
  suffices ∀ found, List.rec [] (fun v _ rest => step v rest) items = found → Tallies found items ∧
      ∀ next later, found = next :: later → ∃ (n : Nat) (rest : List Int), next.2 = n + 1 ∧
        items = next.1 :: (List.replicate n next.1 ++ rest) ∧ Tallies later rest from (this _ rfl).1
  induction items with
  | nil => rintro _ rfl; exact ⟨⟨.nil, nofun, nofun⟩, nofun⟩
  | cons v items ih =>
    obtain ⟨T, run⟩ := ih order.tail _ rfl
    have fresh {found} (T : Tallies found items) (below : ∀ one ∈ found, v < one.1) := T.first below 0
    rintro _ (rfl : step v _ = _)
    generalize List.rec (motive := fun _ => List (Int × Int)) [] _ items = found at T run
    cases found with
    | nil => exact last v ▸ ⟨fresh T nofun, fun _ _ same => by cases same; exact ⟨0, _, rfl, rfl, T⟩⟩
    | cons next later =>
      rw [more]; split
      · obtain ⟨n, rest, count, rfl, L⟩ := run _ _ rfl
        subst v; rw [count]
        exact ⟨L.first (fun _ => List.rel_of_pairwise_cons T.rising) (n + 1),
          fun _ _ same => by cases same; exact ⟨n + 1, _, rfl, rfl, L⟩⟩
      · have less := Int.lt_iff_le_and_ne.mpr ⟨List.rel_of_pairwise_cons order (T.counted _ (.head _)).1, ‹_›⟩
        exact ⟨fresh T (List.forall_mem_cons.mpr ⟨less, fun _ h => Int.lt_trans less (List.rel_of_pairwise_cons T.rising h)⟩),
          fun _ _ same => by cases same; exact ⟨0, _, rfl, rfl, T⟩⟩

/-- How many cells have this value. -/
def frequency (a : NDArray) (v : Int) : Int := (cells a).count v

theorem Packed.frequency (A : Packed a) (v : Int) :
    frequency a v = sumOver a.h a.w fun y x => if entry a y x = v then 1 else 0 := by
  refine (Py.sum_ones (cells a) (· = v)).symm.trans ?_
  rw [cells, A.table.cells, inOrder, List.map_map]
  exact (sumTo_mul ..).trans (sumOver_congr fun y x _ column => by
    simp only [Function.comp, row_of column, column_of column])

theorem Packed.tallies (A : Packed a) : Tallies (tally a) (cells a) := by
  spell [tally, A.table.units, A.table.lanes, Py.map_eq]; split
  case isFalse =>
    have order := Py.sorted_perm a.cells
    have T := tallies_runs (Py.sorted_ascending a.cells) (step := fun v rest => List.casesOn rest [(v, one)]
      fun next later => if v = next.1 then (v, Py.add next.2 one) :: later else (v, one) :: rest) (fun _ => rfl)
      fun _ _ _ => by rw [← Py.add_eq]; rfl
    exact ⟨T.rising, fun one among => order.count_eq _ ▸ (T.counted one among).imp_left order.mem_iff.mp,
      fun v listed => T.whole v (order.mem_iff.mpr listed)⟩
  have holds := ‹a.lane = 8› ▸ A.table.holds
  obtain ⟨sound, whole⟩ := holds.groups
  have apart := (holds.laid.groups (holds.lane.units ..)).2.2
  have members {v} : v ∈ cells a ↔ _ := A.table.cells ▸ mem_inOrder
  rw [‹a.lane = 8›]
  refine ⟨?_, fun _ among => ?_, fun v listed => ?_⟩
  · have ranks (p q : Int × Int) : (Py.before p q = true → p.1 ≤ q.1) ∧ (¬Py.before p q = true → q.1 ≤ p.1) := by
      simp only [Py.before, show cmp p q = Ordering.rec .lt (cmp p.2 q.2) .gt (cmp p.1 q.1) from rfl, Py.cmp_int p.1]
      split
      · exact ⟨fun _ => Int.le_of_lt ‹_›, fun no => absurd rfl no⟩
      split
      · exact ⟨fun _ => Int.le_of_eq ‹_›, fun _ => Int.not_lt.mp ‹_›⟩
      · exact ⟨nofun, fun _ => Int.not_lt.mp ‹_›⟩
    refine ((Py.mergeSort_ascending Prod.fst (ranks · · |>.1) (ranks · · |>.2) ..).and ?_).imp Int.lt_iff_le_and_ne.mpr
    refine ((Py.sorted_perm _).pairwise_iff Ne.symm).mpr (List.pairwise_map.mpr (apart.imp_of_mem ?_))
    exact fun left right => mt fun (same : _ = _) =>
      ((sound _ left).2.eq_iff (sound _ right).2).mpr fun _ _ _ _ => by rw [show _ = _ from same]
  · obtain ⟨group, listed, rfl⟩ := List.mem_map.mp ((Py.mem_sorted ..).mp among)
    exact ⟨members.mpr (sound _ listed).1, ((sound _ listed).2.count A.few).trans (A.frequency _).symm⟩
  · obtain ⟨y, x, row, column, rfl⟩ := members.mp listed
    obtain ⟨group, among, same⟩ := whole y x row column
    exact ⟨_, (Py.mem_sorted ..).mpr (List.mem_map_of_mem among), same⟩

theorem Packed.range_of (A : Sound a) (listed : v ∈ cells a) : InRange a.dtype v :=
  let ⟨y, x, inside, same⟩ := mem_cells A.1 listed; same ▸ entry_spec A.1 y x A.2 inside

theorem Packed.area_le (A : Packed a) : area (shape a) ≤ 1048576 := size_spec A ▸ Int.ofNat_le.mpr A.few

theorem frequency_spec (A : Packed a) (v : Int) : 0 ≤ frequency a v ∧ frequency a v ≤ area (shape a) ∧
    (frequency a v = 0 ∨ ∃ y x, Within (shape a) y x ∧ entry a y x = v) :=
  ⟨Int.natCast_nonneg _, (cells_spec A).1 ▸ Int.ofNat_le.mpr List.count_le_length,
    (Classical.em (v ∈ cells a)).symm.imp (fun h => congrArg Nat.cast (List.count_eq_zero.mpr h)) (mem_cells A)⟩

theorem frequency_pos (A : Packed a) (inside : Within (shape a) y x) (same : entry a y x = v) : 0 < frequency a v :=
  Int.natCast_pos.mpr (List.count_pos_iff.mpr (same ▸ (cells_spec A).2.2 y x inside))

/-- It is the sum of the mask `a == v`. -/
theorem frequency_total (A : Packed a) (v : Int) (same : shape b = shape a) : frequency a v = total b ∨
    ∃ y x, Within (shape a) y x ∧ entry b y x ≠ if entry a y x = v then 1 else 0 :=
  (each_or ..).imp_left fun none => by
    simp only [A.frequency, total, same, A.table.sides.2, Int.toNat_natCast] at none ⊢
    exact sumOver_congr fun y x row column => (Classical.not_not.mp (none y x row column)).symm

theorem Packed.counted (A : Packed a) (v : Int) : InRange 129 (Np.frequency a v) :=
  have ⟨low, high, _⟩ := frequency_spec A v
  ⟨Int.le_trans (by decide) low, Int.le_trans high (Int.le_trans A.area_le (by decide))⟩

grind_pattern Packed.area_le => area (shape a) where
  guard Packed a
grind_pattern frequency_spec => frequency a v
grind_pattern frequency_pos => frequency a v, entry a y x
grind_pattern frequency_total => frequency a v, total b where
  guard b.dtype = 2

/-- Each cell is counted under one key. -/
theorem total_frequencies {key : Int → Int} (A : Packed a) (B : Is b 129 [n] fun _ k => frequency a (key k))
    (once : ∀ v ∈ cells a, ∃ k < n, ∀ j < n, v = key j ↔ j = k) : total b = area (shape a) := by
  obtain ⟨_, _, _, shaped, each⟩ := B
  rw [total, shaped, ← (cells_spec A).1]
  refine (Int.add_zero _).trans ((sumTo_congr (n := n) fun k inside =>
    each 0 k ⟨Int.le_refl _, Int.one_pos, Int.natCast_nonneg _, Int.ofNat_lt.mpr inside⟩).trans ?_)
  unfold frequency
  generalize cells a = items at once
  induction items with
  | nil => exact (sumTo_const 0).trans (Int.mul_zero _)
  | cons v later ih =>
    obtain ⟨k, inside, only⟩ := once v (.head _)
    rw [sumTo_congr (g := fun j => later.count (key j) + 1 * if j = k then 1 else 0) fun j within => by
      simp only [List.count_cons, beq_iff_eq, only j within]; split <;> rfl,
      sumTo_linear, sumTo_single, if_pos inside, ih fun _ h => once _ (.tail _ h)]; rfl

/-! ## `np.unique` -/

/-- How many distinct values it has, and which they are, from the least. -/
def kinds (a : NDArray) : Int := (tally a).length
noncomputable def kind (a : NDArray) (k : Int) : Int := (Py.nth (tally a) k).1
noncomputable def tallied (a : NDArray) (_y k : Int) : Int := frequency a (kind a k)

theorem Packed.listed (A : Packed a) (inside : 0 ≤ k ∧ k < kinds a) :
    kind a k ∈ cells a ∧ (Py.nth (tally a) k).2 = Np.frequency a (kind a k) :=
  A.tallies.counted _ (Py.nth_mem (Int.le_trans (Int.neg_natCast_le_natCast _ 0) inside.1) inside.2)

theorem kind_spec (A : Packed a) (inside : 0 ≤ k ∧ k < kinds a) : ∃ y x, Within (shape a) y x ∧ entry a y x = kind a k :=
  mem_cells A (A.listed inside).1

theorem kind_order {j : Int} (A : Packed a) : 0 ≤ j → j < k → k < kinds a → kind a j < kind a k :=
  Py.of_pairwise A.tallies.rising

theorem Packed.kind_of (A : Packed a) (listed : v ∈ cells a) : ∃ k, 0 ≤ k ∧ k < kinds a ∧ kind a k = v :=
  let ⟨_, among, same⟩ := A.tallies.whole v listed
  (Py.exists_nth among).imp fun _ h => ⟨h.1, h.2.1, (congrArg Prod.fst h.2.2).trans same⟩

/-- Where a value stands among the distinct ones. -/
noncomputable def rankOf (a : NDArray) (v : Int) : Int := Classical.epsilon fun k => 0 ≤ k ∧ k < kinds a ∧ kind a k = v

theorem kind_rank (A : Packed a) (inside : Within (shape a) y x) :
    Within [kinds a] 0 (rankOf a (entry a y x)) ∧ kind a (rankOf a (entry a y x)) = entry a y x :=
  have ⟨low, high, same⟩ := Classical.epsilon_spec (A.kind_of ((cells_spec A).2.2 y x inside))
  ⟨⟨Int.le_refl _, Int.one_pos, low, high⟩, same⟩

theorem kinds_spec (A : Packed a) : 0 ≤ kinds a ∧ kinds a ≤ area (shape a) ∧ (0 < area (shape a) → 0 < kinds a) := by
  rw [← (cells_spec A).1]
  refine ⟨Int.natCast_nonneg _, Int.ofNat_le.mpr ?_, fun some => ?_⟩
  · rw [← List.length_map Prod.fst]
    exact List.Nodup.length_le_of_subset (List.pairwise_map.mpr (A.tallies.rising.imp Int.ne_of_lt))
      (List.forall_mem_map.mpr fun one among => (A.tallies.counted one among).1)
  · obtain ⟨k, low, high, _⟩ := A.kind_of (List.getElem_mem (Int.natCast_pos.mp some))
    exact Int.lt_of_le_of_lt low high

theorem Packed.ofTally {part : Int × Int → Int} (A : Packed a) (real : IsDType d)
    (held : ∀ one ∈ tally a, InRange d (part one)) :
    Is (Np.vector d (Py.map (tally a) part)) d [kinds a] fun _ k => part (Py.nth (tally a) k) := by
  have V := ofList_spec (items := (tally a).map part) real
    (by rw [List.length_map]; exact Int.ofNat_le.mp (Int.le_trans (kinds_spec A).2.1 A.area_le))
    (List.forall_mem_map.mpr held)
  rw [List.length_map] at V; rw [Py.map_eq]
  exact V.congr fun _ _ inside => Py.nth_map (Int.le_trans (Int.neg_natCast_le_natCast _ 0) inside.2.2.1) inside.2.2.2

operation unique_spec (A : Sound a) : Is (unique a) a.dtype [kinds a] fun _ k => kind a k :=
  A.1.ofTally A.2 fun one among => Packed.range_of A (A.1.tallies.counted one among).1

operation counts_spec (A : Packed a) : Is (counts a) 129 [kinds a] (tallied a) :=
  (A.ofTally (part := (·.2)) (by decide) fun one among => (A.tallies.counted one among).2 ▸ A.counted _).congr
    fun _ _ inside => (A.listed inside.2.2).2

theorem total_counts (A : Packed a) : total (counts a) = area (shape a) :=
  total_frequencies A (counts_spec A) fun v listed => by
    obtain ⟨k, low, high, rfl⟩ := A.kind_of listed
    obtain ⟨k, rfl⟩ := Int.eq_ofNat_of_zero_le low
    refine ⟨k, Int.ofNat_lt.mp high, fun j inside => ⟨fun same => Nat.le_antisymm ?_ ?_, (· ▸ rfl)⟩⟩ <;>
      refine Nat.le_of_not_lt fun less => ?_
    · exact Int.ne_of_lt (kind_order A low (Int.ofNat_lt.mpr less) (Int.ofNat_lt.mpr inside)) same
    · exact Int.ne_of_gt (kind_order A (Int.natCast_nonneg _) (Int.ofNat_lt.mpr less) high) same

theorem total_tallied (real : Possible d s (tallied a)) (A : Packed a) : d = 129 → s = [kinds a] →
    total (made d s (tallied a) real) = area (shape a) := by
  rintro rfl rfl; rw [← (counts_spec A).eq, total_counts A]

attribute [grind =] tallied.eq_1
grind_pattern unique_spec => unique a
grind_pattern counts_spec => counts a
grind_pattern total_counts => counts a
grind_pattern total_tallied => made d s (tallied a) real
grind_pattern kinds_spec => kinds a
grind_pattern kind_spec => kind a k where
  gen < 5
grind_pattern kind_order => kind a j, kind a k where
  j =/= k
grind_pattern kind_rank => kinds a, entry a y x where
  gen < 5

/-! ## `np.bincount` -/

/-- How many counts it gives. -/
def bins (a : NDArray) (least : Int) : Int := (tally a).foldl (fun n one => max n (one.1 + 1)) least

theorem Packed.bins (A : Packed a) (least : Int) : least ≤ bins a least ∧ (∀ v ∈ cells a, v < bins a least) ∧
    (bins a least = least ∨ ∃ v ∈ cells a, v + 1 = bins a least) := by
  have found : (least :: (tally a).map (·.1 + 1)).max? = some (Np.bins a least) := congrArg some List.foldl_map
  obtain ⟨among, most⟩ := List.max?_eq_some_iff.mp found
  refine ⟨most _ (.head _), fun v listed => ?_, (List.mem_cons.mp among).imp_right fun among => ?_⟩
  · obtain ⟨one, among, rfl⟩ := A.tallies.whole v listed
    exact most _ (.tail _ (List.mem_map.mpr ⟨one, among, rfl⟩))
  · obtain ⟨one, among, same⟩ := List.mem_map.mp among
    exact ⟨_, (A.tallies.counted one among).1, same⟩

theorem bins_spec (A : Packed a) (least : Int) : least ≤ bins a least ∧
    (∀ y x, Within (shape a) y x → entry a y x < bins a least) ∧
    (bins a least = least ∨ ∃ y x, Within (shape a) y x ∧ entry a y x + 1 = bins a least) :=
  have ⟨low, each, last⟩ := A.bins least
  ⟨low, fun y x inside => each _ ((cells_spec A).2.2 y x inside), last.imp_right fun ⟨_, listed, last⟩ =>
    let ⟨y, x, inside, same⟩ := mem_cells A listed; ⟨y, x, inside, same ▸ last⟩⟩

theorem bincount_spec (A : Packed a) (one : (shape a).length = 1) (signed : a.dtype ≠ 128)
    (few : 0 ≤ least ∧ least ≤ 1048576) : (∃ y x, Within (shape a) y x ∧ ¬(0 ≤ entry a y x ∧ entry a y x < 1048576)) ∨
    Gives (bincount a least) 129 [bins a least] (fun _ v => frequency a v) ∧
      total (got (bincount a least)) = area (shape a) := by
  refine Classical.or_iff_not_imp_left.mpr fun none => ?_
  have small (v) (listed : v ∈ cells a) : 0 ≤ v ∧ v < 1048576 := Classical.not_not.mp fun far =>
    let ⟨y, x, inside, same⟩ := mem_cells A listed; none ⟨y, x, inside, same ▸ far⟩
  obtain ⟨low, below, last⟩ := A.bins least
  have size : bins a least ≤ 1048576 := last.elim (·.symm ▸ few.2) fun ⟨v, listed, same⟩ => same ▸ (small v listed).2
  have fine := extents_vector ⟨Int.le_trans few.1 low, size⟩
  obtain ⟨n, length⟩ := Int.eq_ofNat_of_zero_le (Int.le_trans few.1 low)
  rw [length] at fine below ⊢
  have place (v) (listed : v ∈ cells a) : ∃ k : Nat, v = k ∧ k < n :=
    (Int.eq_ofNat_of_zero_le (small v listed).1).imp fun _ same => ⟨same, Int.ofNat_lt.mp (same ▸ below v listed)⟩
  have written (found : List (Int × Int)) (each : ∀ one ∈ found, one.1 ∈ cells a ∧ one.2 = frequency a one.1) {f b}
      (B : Table 129 [n] 1 n f b) (rest : ∀ y (k : Nat), f y k = frequency a k ∨ ∃ one ∈ found, one.1 = k) :
      Yields (Py.foldM found b fun b one => writeNth b (Py.toNat one.1) one.2)
        (Table 129 [n] 1 n fun _ k => frequency a k) := by
    induction found generalizing f b with
    | nil => exact ⟨b, rfl, B.congr fun y k _ _ => (rest y k).resolve_right nofun⟩
    | cons one later ih =>
      obtain ⟨listed, count⟩ := each one (.head _)
      obtain ⟨k, same, inside⟩ := place _ listed
      refine (Py.yields_bind (writeNth b (Py.toNat one.1) one.2) _).mpr ?_
      rw [count, same, show Py.toNat k = 0 * n + k by rw [Nat.zero_mul, Nat.zero_add]; rfl]
      refine (B.writeNth Nat.one_pos inside (are_dtypes.2.2.2.2.2.2.2.2.fits (A.counted _))).mono fun _ W =>
        ih (fun _ h => each _ (.tail _ h)) (W.congr (g := fun y j => if j = k then frequency a k else f y j)
          fun y j row _ => by simp only [Nat.lt_one_iff.mp row, true_and]) fun y j => ?_
      split
      · exact .inl (‹j = k› ▸ rfl)
      · exact (rest y j).imp_right fun ⟨other, among, own⟩ => ⟨other, (List.mem_cons.mp among).resolve_left fun first =>
          ‹¬j = k› (Int.ofNat_inj.mp (own.symm.trans (first ▸ same))), own⟩
  have result : Gives (bincount a least) 129 [n] fun _ v => frequency a v := by
    refine gives (axes := [n]) ?_ rfl (bounded_of (axes := [n]) fine).2 (by decide) (h := 1) (w := n)
      (f := fun _ k => frequency a k) fun _ _ _ _ => ⟨rfl, A.counted _⟩
    have signs : ¬Py.any (tally a) (Py.lt ·.1 zero) = true := by
      simp only [Py.any_eq, List.any_eq_true, Py.lt_eq, decide_eq_true_eq]
      exact fun ⟨one, among, less⟩ => Int.not_lt.mpr (small _ (A.tallies.counted one among).1).1 less
    have most : Py.fold (tally a) least (fun n one => Py.max n (Py.add one.1 Np.one)) = n := by
      simp only [Py.fold_eq, Py.max_eq, Py.add_eq]; exact length
    have same : extents [n] = _ := extents_cast (axes := [n]) fine
    spell [bincount, uint64, signed, rank_eq, one, signs, most, zeros, same]
    rw [if_neg (by simpa using few.1)]
    exact written _ A.tallies.counted (Table.filled (shape := [n]) (v := zero) (by decide) ⟨rfl, rfl⟩) fun _ k =>
      (Classical.em ((k : Int) ∈ cells a)).symm.imp (fun h => congrArg Nat.cast (List.count_eq_zero.mpr h).symm)
        (A.tallies.whole _)
  exact ⟨result, total_frequencies (key := fun k => k) A result.2 fun v listed =>
    let ⟨k, same, inside⟩ := place v listed; ⟨k, inside, fun _ _ => same ▸ Int.ofNat_inj.trans eq_comm⟩⟩

grind_pattern bins_spec => bins a least
grind_pattern bincount_spec => bincount a least

set_option allowUnsafeReducibility true in
attribute [irreducible] frequency kinds kind rankOf bins

end Extract.Np
