import Extract.Lemmas.Arrays.Searches
import Extract.Lemmas.Comprehensions

/-! For `grind`: the places of cells as values. Arrays of indices, the number of a cell, and that of an extreme. -/

namespace Extract.Np
open Lanes
open Py (Yields Fine got Whole)
variable {a b c : NDArray} {h w k : Nat} {axes : List Nat} {s : List Int} {m n v : Int} {key : List Index}

instance (a key) : Whole (gather a key) := ⟨⟩

/-! ## The number of a cell, in reading order -/

/-- The index along each axis of the cell with this number. -/
def unravelled (s : List Int) (n : Int) : List Int := (unravel (s.map Int.toNat) n.toNat).map Nat.cast

theorem after_extents {α : Type} {next : List Nat → Res α} {r : Res α}
    (same : ∀ axes, s = axes.map Nat.cast → s.map Int.toNat = axes → area s = product axes → next axes = r) :
    Py.bind (extents s) next = Py.bind (extents s) fun _ => r := by
  cases found : extents s <;> try rfl
  obtain ⟨axes, own, rfl, _⟩ := of_extents ⟨_, found⟩
  cases found.symm.trans own
  exact same _ rfl (List.map_map.trans (List.map_id _)) (by rw [area, rows_cast, columns_cast, product_eq]; rfl)

@[simp] theorem unravelIndex_eq : unravelIndex n s =
    Py.bind (extents s) fun _ => if 0 ≤ n ∧ n < area s then .ok (unravelled s n) else .raised :=
  after_extents fun axes _ own size => by
    spell [unravelled, own, size, Py.le_eq, decide_eq_true_eq, zero, Py.toNat_eq, Py.map_eq]
    exact ite_congr (propext (and_congr_right Int.toNat_lt)) (fun _ => rfl) fun _ => rfl

/-- The indices of all cells. -/
def places (s : List Int) : List (List Int) := (List.range (product (s.map Int.toNat))).map fun n : Nat => unravelled s n

@[simp] theorem ndindex_eq : ndindex s = Py.bind (extents s) fun _ => .ok (places s) :=
  after_extents fun axes _ own _ => by simp only [places, Py.map_eq, upTo_eq, unravelled, own]; rfl

theorem places_matrix : places [m, n] = (Py.product (Py.range 0 m) (Py.range 0 n)).map fun p => [p.1, p.2] := by
  have each := inOrder_eq (h := m.toNat) (w := n.toNat) fun y x => [(y : Int), x]
  simp only [Py.product, Py.flatMap_eq, Py.map_eq, Py.range_eq, Int.sub_zero, Int.zero_add, List.map_flatMap, List.flatMap_map,
    List.map_map, Function.comp_def, each, places, List.map_cons, List.map_nil, product_cons, product_nil, Nat.mul_one]
  exact List.map_congr_left fun k inside => have ⟨row, column⟩ := unnumbered (List.mem_range.mp inside)
    congrArg (List.map Nat.cast) ((congrArg _ (Nat.div_add_mod' k n.toNat).symm).trans (unravel_matrix row column))

theorem mem_places {y x : Int} (two : s.length = 2) : [y, x] ∈ places s ↔ Within s y x := by
  match s, two with | [m, n], _ => ?_
  rw [places_matrix, List.mem_map, Within, rows_matrix, columns_matrix, ← and_assoc, ← Py.mem_range, ← Py.mem_range,
      ← Py.mem_product (pair := (y, x))]
  exact ⟨fun ⟨_, listed, same⟩ => by cases same; exact listed, (⟨_, ·, rfl⟩)⟩

theorem of_places {place : List Int} (two : s.length = 2) (listed : place ∈ places s) :
    place.length = 2 ∧ Within s (Py.nth place 0) (Py.nth place 1) := by
  match s, two with | [m, n], _ => ?_
  obtain ⟨_, _, rfl⟩ := List.mem_map.mp (places_matrix ▸ listed)
  exact ⟨rfl, (mem_places rfl).mp listed⟩

/-- The translation makes a tuple of each list of indices. -/
@[simp ↓] theorem mapM_places {β : Type} (f : List Int → Res β) :
    Py.mapM (places [m, n]) f = Py.mapM (Py.product (Py.range 0 m) (Py.range 0 n)) fun p => f [p.1, p.2] := by
  rw [places_matrix]
  induction Py.product (Py.range 0 m) (Py.range 0 n) with
  | nil => rfl
  | cons _ _ ih => rw [List.map_cons, Py.mapM_cons, ih, Py.mapM_cons]

@[simp] theorem mapM_pairs (pairs : List (Int × Int)) : Py.mapM pairs (fun p => .ok (p.1, p.2)) = .ok pairs :=
  (Py.mapM_is_ok ..).mpr rfl

grind_pattern mem_places => places s, Within s y x
grind_pattern of_places => place ∈ places s

@[simp, grind =] theorem length_unravelled (s : List Int) (n : Int) : (unravelled s n).length = s.length := by
  rw [unravelled, List.length_map]
  induction s with
  | nil => rfl
  | cons _ _ ih => exact congrArg (· + 1) ih

theorem unravelled_spec (two : s.length = 2) (sign : 0 ≤ columns s) (inside : 0 ≤ n ∧ n < area s) :
    Py.nth (unravelled s n) 0 = n / columns s ∧ Py.nth (unravelled s n) 1 = n % columns s ∧
      Within s (n / columns s) (n % columns s) := by
  match s, two with | [m, w], _ => ?_
  obtain ⟨w, rfl⟩ := Int.eq_ofNat_of_zero_le (a := w) sign; obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le inside.1
  rw [area_matrix] at inside
  obtain ⟨h, rfl⟩ := Int.eq_ofNat_of_zero_le (Int.not_lt.mp fun minus => Int.not_le.mpr (Int.lt_of_le_of_lt inside.1 inside.2)
    (Int.mul_nonpos_of_nonpos_of_nonneg (Int.le_of_lt minus) sign))
  obtain ⟨row, column⟩ := unnumbered (Int.ofNat_lt.mp inside.2)
  have : unravel [h, w] n = _ := Nat.div_add_mod' n w ▸ unravel_matrix row column
  rw [show unravelled [h, w] n = _ from congrArg (List.map Nat.cast) this]
  exact ⟨rfl, rfl, Int.natCast_nonneg (n / w), (rows_matrix ..).symm ▸ Int.ofNat_lt.mpr row, Int.natCast_nonneg (n % w),
    Int.ofNat_lt.mpr column⟩

theorem area_of (m n : Int) : area [m, n] = m * n := area_matrix m n

grind_pattern unravelled_spec => unravelled s n
grind_pattern area_of => area [m, n]

/-- The number of a cell that has the value. -/
abbrev Finds (r : Res Int) (a : NDArray) (v : Int) : Prop := Fine r ∧ (0 ≤ got r ∧ got r < area (shape a)) ∧
  Within (shape a) (got r / columns (shape a)) (got r % columns (shape a)) ∧
  entry a (got r / columns (shape a)) (got r % columns (shape a)) = v ∧
  (rows (shape a) = 1 → got r / columns (shape a) = 0 ∧ got r % columns (shape a) = got r)

theorem Extreme.found {r : Res Int} {le} (E : Extreme r a le) (A : Sound a) : Finds (Py.bind r (firstAt a)) a (got r) := by
  obtain ⟨⟨v, rfl⟩, ⟨i, j, inside, rfl⟩, _⟩ := E
  have value := (lift_held A.2 (entry_spec A.1 i j A.2 inside) 1).first Nat.one_pos Nat.one_pos
  obtain ⟨⟨mask, same⟩, M, _, _, shaped, each⟩ := (compare_spec (test := .eq) A.1 (lift_int (entry a i j)).1).1 (.inl (shape_lift ..))
  simp only [same, Py.got_ok, entry_lift, first, value, Test.Holds] at M shaped each
  obtain ⟨_, tall, wide⟩ := A.1.like M shaped
  have members := M.occupied.2
  rw [tall, wide] at members
  obtain ⟨m, n, rfl, rfl, low, right⟩ := inside.places A.1.table.sides.2
  have some := List.ne_nil_of_mem ((members _).mpr ⟨m, n, low, right, by rw [each _ _ inside, if_pos rfl]; decide, rfl⟩)
  obtain ⟨y, x, row, column, set, number⟩ := (members _).mp (List.head_mem some)
  have : Py.bind (.ok (entry a m n)) (firstAt a) = .ok (y * a.w + x : Nat) := by
    rw [number, Py.bind_ok, firstAt, int, same, Py.bind_ok, List.headD_eq_head?_getD, List.head?_eq_some_head some]; rfl
  simp only [Finds, this, Py.got_ok, area, A.1.table.sides.2, ← Int.natCast_ediv, ← Int.natCast_emod, row_of column, column_of column]
  refine ⟨Py.fine_ok, ⟨Int.natCast_nonneg _, Int.ofNat_lt.mpr (numbered row column)⟩, A.1.within row column,
    Classical.not_not.mp fun other => set ((each _ _ (A.1.within row column)).trans (if_neg other)), fun one => ?_⟩
  rw [Nat.lt_one_iff.mp (Int.ofNat_inj.mp one ▸ row : y < 1), Nat.zero_mul, Nat.zero_add]; exact ⟨rfl, rfl⟩

theorem argmin_spec (A : Sound a) (some : 0 < rows (shape a) ∧ 0 < columns (shape a)) :
    Finds (reduce .argmin a) a (got (reduce .min a)) := (min_spec A.1 some).found A

theorem argmax_spec (A : Sound a) (some : 0 < rows (shape a) ∧ 0 < columns (shape a)) :
    Finds (reduce .argmax a) a (got (reduce .max a)) := (max_spec A.1 some).found A

grind_pattern argmin_spec => reduce .argmin a
grind_pattern argmax_spec => reduce .argmax a

/-! ## Arrays of indices -/

/-- An array of integers that may serve as indices. -/
@[simp] abbrev Indexes (b : NDArray) : Prop := Packed b ∧ b.dtype ≠ 2 ∧ b.dtype ≠ 128

/-- One of them is beyond an axis of this extent. -/
abbrev Strays (b : NDArray) (n : Int) : Prop := ∃ y x, Within (shape b) y x ∧ ¬Reaches n (entry b y x)

theorem Packed.reach (B : Packed b) (none : ¬Strays b k) {y x : Nat} (row : y < b.h) (column : x < b.w) :
    Reaches k (entry b y x) := Classical.not_not.mp fun far => none ⟨_, _, B.within row column, far⟩

/-- Its offsets, along an axis of `k` lines of `step` cells, are added to those so far. -/
theorem Indexes.added {later : List Nat} {f : Nat → Nat → Nat} (I : Indexes b) (none : ¬Strays b k)
    (C : Spreads 129 b.shape b.h b.w (f · ·) c)
    (small : ∀ y x, y < b.h → x < b.w → f y x + Py.offset k (entry b y x) * product later < 1048576) :
    Yields (Py.bind (offsets b (k :: later)) (binaryAny .add c))
      (Table 129 b.shape b.h b.w fun y x => (f y x + Py.offset k (entry b y x) * product later : Nat)) := by
  have own (y x row column) := in_long (Nat.lt_of_add_left_lt (small y x row column))
  have O := Table.inOrder (d := 129) I.1.table.framed fun y x row column => IsDType.fits (d := 129) (by decide) (own y x row column)
  have placed : Py.mapM b.cells (position k) = .ok (inOrder b.h b.w fun y x => Py.offset k (entry b y x)) := by
    rw [Py.mapM_is_ok, I.1.table.cells, inOrder, inOrder, List.map_map, List.map_map]
    exact List.map_congr_left fun n inside => have ⟨row, column⟩ := unnumbered (List.mem_range.mp inside)
      (position_eq ..).trans (if_pos (I.1.reach none row column))
  spell [offsets, bool, uint64, I.2, false_and, placed, Py.map_eq, inOrder, List.map_map]
  refine (binaryAny_table (op := .add) (result := 129) C.operand O.spreads.operand ?_ rfl (by decide) nofun nofun fun y x row column =>
    ⟨in_long (Nat.lt_of_add_right_lt (small y x row column)), own y x row column⟩).mono fun _ T =>
    T.congr fun y x row column => by rw [apply_add]; exact wrap_spec (in_long (small y x row column))
  rw [O.fields.2.1]
  rcases C.shapes with same | same <;> rw [same]
  · exact broadcast_with (.inl rfl)
  · cases b.shape <;> rfl

theorem no_offsets (framed : height axes = h ∧ width axes = w) : Spreads 129 axes h w (fun _ _ => (0 : Nat)) (lift int64 zero) :=
  .scalar (lift_held (d := 129) (by decide) (by decide) _) framed fun _ _ _ _ => rfl

/-- The index arrays come first in the key, and `rest` are the blocks of the other axes. -/
theorem named_eq {full : List Index} {found} {rest : List Block} {f : Nat → Nat → Nat}
    (complete : completed key a.rank = .ok full) (parted : blocks full a.shape = .ok found)
    (leading : Py.any ((found.dropWhile Sum.isLeft).dropWhile Sum.isRight) Sum.isRight = false ∧
      found.takeWhile Sum.isLeft = [] ∧ found.filterMap Sum.getLeft? = rest)
    (joined : Yields (Py.foldM (found.filterMap Sum.getRight?) (lift int64 zero) fun total one => Py.bind one (binaryAny .add total))
      (Table 129 axes h w (f · ·))) : named a key = .ok (rest.foldl (fun whole block =>
        (whole.1 ++ block.1, whole.2.flatMap fun n => block.2.map (n + ·))) (axes, inOrder h w f)) := by
  obtain ⟨_, same, J⟩ := joined
  spell [named, complete, parted, same, Py.orUnknown, ite_self, leading, Bool.false_eq_true, Py.length_eq, List.length_nil, Py.take_eq,
    Py.drop_eq, List.take_zero, List.drop_zero, Py.append_eq, List.nil_append, Py.fold_eq, List.foldl_cons, Py.flatMap_eq, Py.map_eq,
    List.flatMap_singleton, Nat.zero_add, J.fields, J.cells, inOrder, List.map_map]; rfl

theorem Packed.fetched {down across : Nat → Nat → Nat} {up over : Int → Int → Int} {places : List Nat} (A : Sound a)
    (framed : height axes = h ∧ width axes = w) (shaped : s = axes.map Nat.cast) (few : h * w ≤ 1048576)
    (named : named a key = .ok (axes, places)) (listed : places = inOrder h w fun y x => down y x * a.w + across y x)
    (each : ∀ y x : Nat, y < h → x < w → down y x < a.h ∧ across y x < a.w ∧ down y x = up y x ∧ across y x = over y x) :
    Gives (Py.bind (Np.named a key) fun block => .ok (ofCells a.dtype block.1 (Py.map block.2 a.nth))) a.dtype s fun y x =>
      entry a (up y x) (over y x) := by
  have own (y x row column) := A.1.table.nth (each y x row column).1 (each y x row column).2.1
  refine A.1.moved A.2 ⟨_, ?_, (Table.inOrder framed fun y x row column =>
    (own y x row column).symm ▸ A.1.table.fits (each y x row column).1 (each y x row column).2.1).congr own⟩ shaped few each
  rw [named, listed, Py.bind_ok, Py.map_eq, inOrder, List.map_map]; rfl

theorem Indexes.completes (I : Indexes b) : (Index.array b).axes = 1 := by spell [Index.axes, bool, I.2]

theorem Indexes.gatherBy (I : Indexes b) : gatherBy a b = gather a [.array b] ∧ wholeMask a [.array b] = none := by
  have flag := I.2.1
  cases a; cases b; spell [Np.gatherBy, wholeMask, masks, bool, flag, false_and, and_self]

theorem then_ok {α : Type} {r : Res α} {p : α → Prop} (made : Yields r p) : Yields (Py.bind r .ok) p :=
  (Py.yields_bind ..).mpr (made.mono fun _ => (Py.yields_ok _).mpr)

/-- `colours[grid]` -/
theorem gather_items (A : Sound a) (one : (shape a).length = 1) (I : Indexes b) : Strays b (columns (shape a)) ∨
    Gives (gatherBy a b) a.dtype (shape b) fun y x => entry a 0 (fromStart (columns (shape a)) (entry b y x)) := by
  obtain ⟨T, _, tall, wide, _⟩ := A.1.vector one
  rw [wide]
  refine Classical.or_iff_not_imp_left.mpr fun none => ?_
  have reach := @I.1.reach _ _ none
  have each (y x) (row : y < b.h) (column : x < b.w) : 0 < a.h ∧ Py.offset a.w (entry b y x) < a.w ∧ ((0 : Nat) : Int) = 0 ∧ _ :=
    ⟨tall ▸ Nat.one_pos, offset_lt (reach row column), rfl, offset_eq (reach row column)⟩
  spell [I.gatherBy, gather]; split
  case isFalse =>
    refine Packed.fetched (up := fun _ _ => 0) (over := fun y x => fromStart a.w (entry b y x)) A I.1.table.framed (shape_eq b) I.1.few
      (named_eq (full := [.array b]) (found := [.inr (offsets b [a.w])]) (rest := []) ?_ (by rw [T.fields.2.1]; rfl) ⟨rfl, rfl, rfl⟩
        (then_ok <| I.added (later := []) none (no_offsets I.1.table.framed) fun y x row column => ?_)) ?_ each
    · simp only [completed, Py.fold_eq, List.foldl, I.completes, rank_eq, one]; rfl
    · rw [Nat.zero_add, product_nil, Nat.mul_one]
      exact Nat.lt_of_lt_of_le (each y x row column).2.1 (A.1.narrow (each y x row column).1)
    · simp only [product_nil, Nat.mul_one, Nat.zero_mul]
  rename_i short
  have byte := short.1.1.2
  obtain ⟨_, same⟩ := (Py.mapM_ends (groups b.units b.bits) (position a.w ·.1)).mpr fun group listed => by
    rw [I.1.table.units, byte] at listed
    obtain ⟨y, x, row, column, value⟩ := ((byte ▸ I.1.table.holds).groups.1 group listed).1
    exact ⟨_, (position_eq ..).trans (if_pos (value ▸ reach row column)), trivial⟩
  have cell {v} (inside : Reaches a.w v) : Res.rec a.nth zero zero (position a.w v) = entry a 0 (Py.offset a.w v) := by
    rw [position_eq, if_pos inside]; simpa only [Nat.zero_mul, Nat.zero_add] using! T.nth Nat.one_pos (offset_lt inside)
  refine A.1.moved (down := fun _ _ => 0) (up := fun _ _ => 0) (over := fun y x => fromStart a.w (entry b y x)) A.2 ⟨_, by rw [same]; rfl,
    (I.1.table.mapCells fun v => ?_).congr fun y x row column => cell (reach row column)⟩ (shape_eq b) I.1.few each
  by_cases inside : Reaches a.w v
  · exact (cell inside).symm ▸ T.fits Nat.one_pos (offset_lt inside)
  · rw [position_eq, if_neg inside]; exact (by decide : Fits 72 0)

/-- `grid[ys]` -/
theorem gather_rows (A : Sound a) (two : (shape a).length = 2) (I : Indexes b) (one : (shape b).length = 1)
    (fine : Fine (extents [columns (shape b), columns (shape a)])) : Strays b (rows (shape a)) ∨
    Gives (gatherBy a b) a.dtype [columns (shape b), columns (shape a)] fun y x =>
      entry a (fromStart (rows (shape a)) (entry b 0 y)) x := by
  obtain ⟨T, _, tall, wide, _⟩ := A.1.matrix two
  obtain ⟨V, _, low, many, _⟩ := I.1.vector one
  rw [wide, many] at fine ⊢; rw [tall]
  refine Classical.or_iff_not_imp_left.mpr fun none => ?_
  have reach {y} := @I.1.reach _ _ none 0 y (low ▸ Nat.one_pos)
  have J := I.added (later := [a.w]) none (no_offsets I.1.table.framed) fun y x row column => by
    rw [Nat.zero_add, product_cons, product_nil, Nat.mul_one]
    refine (Nat.eq_zero_or_pos a.w).elim (fun none => by rw [none]; exact Nat.succ_pos _) fun pos => ?_
    exact Nat.lt_of_lt_of_le (Nat.mul_lt_mul_of_pos_right (offset_lt (I.1.reach none row column)) pos) A.1.few
  rw [V.fields.2.1, low] at J
  spell [I.gatherBy, gather, rank_eq, two, Nat.reduceEqDiff, false_and]
  refine Packed.fetched (axes := [b.w, a.w]) (down := fun y _ => Py.offset a.h (entry b 0 y)) (across := fun _ x => x) (over := fun _ x => x)
    (up := fun y _ => fromStart a.h (entry b 0 y)) A ⟨Nat.mul_one _, rfl⟩ rfl (Nat.mul_one b.w ▸ (bounded_of (axes := [b.w, a.w]) fine).2)
    (named_eq (full := [.array b, .slice (.none, .none, .none)]) (rest := [([a.w], Py.map (Pick.span 0 a.w).positions (· * 1))])
      (found := [.inr (offsets b [a.h, a.w]), .inl ([a.w], Py.map (Pick.span 0 a.w).positions (· * 1))]) ?_ ?_ ⟨rfl, rfl, rfl⟩
      (then_ok J)) ?_ fun y x row column => ⟨offset_lt (reach row), column, offset_eq (reach row), rfl⟩
  · simp only [completed, Py.fold_eq, List.foldl, I.completes, rank_eq, two]; rfl
  · rw [T.fields.2.1]; simp only [blocks, I.completes]; rfl
  · simp [← inOrder_eq, Pick.positions, List.flatMap_map]

/-- `grid[ys, xs]` -/
theorem gather_cells (A : Sound a) (two : (shape a).length = 2) (I : Indexes b) (J : Indexes c) (same : shape c = shape b) :
    Strays b (rows (shape a)) ∨ Strays c (columns (shape a)) ∨ Gives (gather a [.array b, .array c]) a.dtype (shape b) fun y x =>
      entry a (fromStart (rows (shape a)) (entry b y x)) (fromStart (columns (shape a)) (entry c y x)) := by
  obtain ⟨T, _, tall, wide, _⟩ := A.1.matrix two
  rw [tall, wide]
  refine Classical.or_iff_not_imp_left.mpr fun down => Classical.or_iff_not_imp_left.mpr fun across => ?_
  have like := I.1.like J.1 same
  have second {first} := J.added (c := first) (later := []) (f := fun y x => 0 + Py.offset a.h (entry b y x) * product [a.w])
    across
  have reach := @J.1.reach _ _ across
  simp only [like] at second reach
  have each (y x) (row : y < b.h) (column : x < b.w) := have left := I.1.reach down row column; have right := reach row column
    And.intro (offset_lt left) (And.intro (offset_lt right) (And.intro (offset_eq left) (offset_eq right)))
  have number (y x : Nat) : 0 + y * product [a.w] + x * product [] = y * a.w + x := by
    simp only [product_cons, product_nil, Nat.mul_one, Nat.zero_add]
  have small (y x row column) := (number ..).symm ▸
    Nat.lt_of_lt_of_le (numbered (each y x row column).1 (each y x row column).2.1) A.1.few
  obtain ⟨_, first, F⟩ := I.added down (no_offsets I.1.table.framed) fun y x row column =>
    Nat.lt_of_add_right_lt (small y x row column)
  obtain ⟨both, later, G⟩ := then_ok (second F.spreads small)
  refine Packed.fetched (up := fun y x => fromStart a.h (entry b y x)) (over := fun y x => fromStart a.w (entry c y x)) A I.1.table.framed
    (shape_eq b) I.1.few (named_eq (full := [.array b, .array c]) (found := [.inr (offsets b [a.h, a.w]), .inr (offsets c [a.w])])
      (rest := []) ?_ ?_ ⟨rfl, rfl, rfl⟩ ⟨both, ?_, G⟩) (by simp only [number]) each
  · simp only [completed, Py.fold_eq, List.foldl, I.completes, J.completes, rank_eq, two]; rfl
  · rw [T.fields.2.1]; simp only [blocks, I.completes]; rfl
  · exact (congrArg (Py.bind · _) first).trans later

grind_pattern gather_items => gatherBy a b where
  guard ¬b.dtype = 2
grind_pattern gather_rows => gatherBy a b where
  guard ¬b.dtype = 2
grind_pattern gather_cells => gather a [.array b, .array c]

end Extract.Np
