import Extract.Lemmas.Arrays.Operators

/-! The tables of what moves cells: picking lines, storing a block, and transposing. -/

namespace Extract.Np
open Lanes Table
open Py (Yields)
variable {d e L S h w y x n top left rows columns bits : Nat} {shape other : List Nat} {v : Int} {f g : Nat → Nat → Int}
  {a b : NDArray} {p q : Pick} {picks : List Pick} {down across : Nat → Nat}

/-- Of `n` lines it picks so many, and the function says which. -/
inductive Takes (n : Nat) : Pick → Nat → (Nat → Nat) → Prop
  | span {start count : Nat} (inside : start + count ≤ n) : Takes n (.span start count) count (start + ·)
  | listed {count : Nat} {source : Nat → Nat} (inside : ∀ k < count, source k < n) :
    Takes n (.listed ((List.range count).map source)) count source

theorem Takes.count (P : Takes n p rows down) : p.count = rows := by cases P <;> simp [Pick.count]
theorem Takes.lt (P : Takes n p rows down) (inside : y < rows) : down y < n := by cases P <;> grind
theorem Takes.all : Takes n (.span 0 n) n fun k => k := by
  simpa using Takes.span (start := 0) (Nat.le_of_eq (Nat.zero_add n))

@[simp] theorem nest_first : (Pick.span 0 1).nest n p = p := by cases p <;> simp [Pick.nest, Pick.positions]
@[simp] theorem plane_vector : plane [w] [q] = (.span 0 1, q) := by simp [plane]
@[simp] theorem plane_matrix : plane [h, w] [p, q] = (p, q) := by simp [plane]

/-- Lines that are moved one by one. `line` says to which a cell belongs. -/
theorem Lanes.Laid.gathered {digits : Nat → Nat → Nat} {moved : Nat → Nat → Nat} (room : 0 < L ∧ 0 < S ∧ w ≤ S)
    (line : Nat → Nat → Nat) (covered : ∀ y x, y < h → x < w → line y x < n)
    (each : ∀ k < n, Laid L S h w (moved (down k) k) fun y x => if line y x = k then digits y x else 0) :
    Laid L S h w (List.rec (motive := fun _ => Nat → Nat) (fun _ => 0) (fun i _ rest k => rest (k + 1) ||| moved i k)
      ((List.range n).map down) 0) digits := by
  suffices ∀ many k, k + many = n → Laid L S h w (List.rec (motive := fun _ => Nat → Nat) (fun _ => 0)
      (fun i _ rest k => rest (k + 1) ||| moved i k) ((List.range' k many).map down) k)
      fun y x => if k ≤ line y x then digits y x else 0 by
    simpa [List.range_eq_range'] using this n 0 (by omega)
  intro many
  induction many with
  | zero => exact fun k _ => (Laid.zero room).congr fun y x row column => (if_neg (by have := covered y x row column; omega)).symm
  | succ many ih =>
    refine fun k _ => ((ih (k + 1) (by omega)).or (each k (by omega))).congr fun y x _ _ => ?_
    (repeat' split) <;> first | omega | simp

theorem Takes.ofRows {digits : Nat → Nat → Nat} (P : Takes h p rows down) (A : Laid L S h w bits digits) :
    Laid L S rows w (p.move false bits (S * L) fun n => ones (n * (S * L))) fun y x => digits (down y) x := by
  cases P with
  | span inside => exact A.cut_rows inside
  | listed inside =>
    refine Laid.gathered (moved := fun i k => (bits >>> (i * (S * L)) &&& ones (1 * (S * L))) <<< (k * (S * L))) A.room
      (fun y _ => y) (fun _ _ row _ => row) fun k within => ?_
    have := (A.cut_rows (rows := 1) (inside k within)).place (left := 0) (w := w) within (by omega) A.room.2.2
    rw [Nat.add_zero, Nat.mul_assoc] at this
    exact this.congr fun y x _ _ => ite_congr (propext (by omega)) (fun same => by simp [same]) fun _ => rfl

theorem Takes.ofColumns {digits : Nat → Nat → Nat} (P : Takes w q columns across) (A : Laid L S h w bits digits) (wide :
    columns ≤ S) :
    Laid L S h columns (q.move false bits L (area L (S * L) h)) fun y x => digits y (across x) := by
  have room := A.room
  have cut {left n} (inside : left + n ≤ w) := A.cut (top := 0) (.area (h := h) (w := n) (by omega)) (by omega) inside
  simp only [Nat.zero_mul, Nat.zero_add] at cut
  cases P with
  | span inside => exact cut inside
  | listed inside =>
    refine Laid.gathered (moved := fun i k => (bits >>> (i * L) &&& area L (S * L) h 1) <<< (k * L)) (by omega)
      (fun _ x => x) (fun _ _ _ column => column) fun k within => ?_
    have := (cut (n := 1) (inside k within)).place (top := 0) (h := h) (by omega) within wide
    rw [Nat.zero_mul, Nat.zero_add] at this
    exact this.congr fun y x _ _ => ite_congr (propext (by omega)) (fun same => by simp [same]) fun _ => rfl

/-- The block of `rows` by `columns` cells from `(top, left)` holds `g`. -/
def overlaid (f : Nat → Nat → Int) (top left rows columns : Nat) (g : Nat → Nat → Int) (y x : Nat) : Int :=
  if top ≤ y ∧ y < top + rows ∧ left ≤ x ∧ x < left + columns then g (y - top) (x - left) else f y x

namespace Table

theorem select (A : Table d shape h w f a) (flat : plane shape picks = (p, q)) (P : Takes h p rows down)
    (Q : Takes w q columns across) (framed : height (picks.map Pick.count) = rows ∧ width (picks.map Pick.count) =
      columns) :
    Table d (picks.map Pick.count) rows columns (fun y x => f (down y) (across x)) (select a picks) := by
  obtain ⟨holds, _, _⟩ := A
  have wide := holds.lane.room (max w columns); have own := holds.lane.room columns
  spell [Np.select, flat, P.count, Q.count, stride_eq, larger_eq, Py.map_eq]
  exact make ⟨holds.lane, (Q.ofColumns ((P.ofRows holds.laid).restride wide.2.1 (by omega))
      (by omega)).restride own.2.1 own.2.2,
    fun y x row column => holds.fits _ _ (P.lt row) (Q.lt column)⟩ framed

theorem picked (A : Table d [h, w] h w f a) (P : Takes h p rows down) (Q : Takes w q columns across) :
    Table d [rows, columns] rows columns (fun y x => f (down y) (across x)) (Np.select a [p, q]) := by
  simpa [P.count, Q.count] using A.select plane_matrix P Q (by simp [P.count, Q.count])

theorem pickedItems (A : Table d [w] 1 w f a) (Q : Takes w q columns across) :
    Table d [columns] 1 columns (fun y x => f y (across x)) (Np.select a [q]) := by
  simpa [Q.count] using A.select plane_vector .all Q (by simp [Q.count])

theorem paste (A : Table d shape h w f a) (flat : plane shape picks = (.span top rows, .span left columns))
    (B : Table e other rows columns g (b.shaped [rows, columns])) (low : top + rows ≤ h) (right : left + columns ≤ w) :
    Table d shape h w (overlaid f top left rows columns g) (paste a picks b) := by
  have lane := A.holds.lane.max B.holds.lane
  have room := lane.room w
  have part := B.bitsIn lane (Nat.le_max_right ..)
  have := (A.bitsIn lane (Nat.le_max_left ..)).overlay (.area (by omega))
    (part.laid.restride room.2.1 (by omega)) part.fits low right
  spell [Np.paste, A.fields, flat, Pick.count, Pick.move, B.fields, stride_eq, larger_eq, ← Nat.shiftLeft_add]
  rw [Nat.add_comm (left * _), ← Nat.mul_assoc, ← Nat.add_mul]
  exact A.withBits this

theorem reversed (n : Nat) : Takes n (.listed (List.range n).reverse) n (n - 1 - ·) := by
  rw [List.range_eq_range', List.reverse_range', Nat.zero_add]; exact .listed (by omega)

theorem flip_rows (A : Table d [h, w] h w f a) : Table d [h, w] h w (fun y x => f (h - 1 - y) x) (flip a 0) := by
  simpa [flip, along, A.fields, List.range_succ] using A.picked (reversed h) .all

theorem flip_columns (A : Table d [h, w] h w f a) : Table d [h, w] h w (fun y x => f y (w - 1 - x)) (flip a 1) := by
  simpa [flip, along, A.fields, List.range_succ, show Py.nth [h, w] 1 = w from rfl] using A.picked .all (reversed w)

theorem flip_items (A : Table d [w] 1 w f a) : Table d [w] 1 w (fun y x => f y (w - 1 - x)) (flip a 0) := by
  simpa [flip, along, A.fields] using A.pickedItems (reversed w)

/-- One diagonal, which begins at digit `source`, after it has moved to begin at `target`. -/
theorem get_diagonal (pos : 0 < L) (source target i : Nat) :
    get L ((bits >>> (source * L) &&& repeated (ones L) (65 * L) n) <<< (target * L)) i =
      if ∃ t < n, i = target + 65 * t then get L bits (source + (i - target)) else 0 := by
  have on : (∃ t < n, i = target + 65 * t) ↔ target ≤ i ∧ (i - target) / 65 < n ∧ (i - target) % 65 < 1 :=
    ⟨fun ⟨_, _, _⟩ => by omega, fun _ => ⟨(i - target) / 65, by omega⟩⟩
  simp only [on]; clear on
  have mask := (Laid.area (L := L) (S := 65) (h := n) (w := 1) (by omega)).digit ((i - target) / 65) _
    (Nat.mod_lt (i - target) (by decide))
  spell [area, Nat.one_mul, Nat.div_add_mod'] at mask
  rw [get_shiftLeft, get_and, mask, get_shiftRight]
  (repeat' split) <;> first | omega | simp [Nat.mod_eq_of_lt (get_lt ..)]

theorem on_diagonal {k : Nat} (near : x < 64) (short : n ≤ 64) :
    (∃ t < n, y * 64 + x = 64 * k + 65 * t) ↔ y = k + x ∧ x < n :=
  ⟨fun ⟨t, _, _⟩ => by cases (by lia : t = x); lia, fun _ => ⟨x, by omega⟩⟩

theorem over_diagonal {k : Nat} (near : x < 64) (short : n ≤ 64 - k) : (∃ t < n, y * 64 + x = k + 65 * t) ↔ x = k + y ∧
    y < n :=
  ⟨fun ⟨t, _, _⟩ => by cases (by omega : t = y); lia, fun _ => ⟨y, by omega⟩⟩

theorem least_eq (m n : Nat) : Plane.least m n = min m n := by spell [Plane.least]; omega

/-- The diagonals on and under the main one, and those on and over it. -/
theorem get_turned (pos : 0 < L) (near : x < 64) :
    get L (union w (fun k => (bits >>> (k * L) &&& repeated (ones L) (65 * L) (min h (64 - k))) <<< (64 * k * L)))
      (y * 64 + x) =
      (if y - x < w ∧ x ≤ y ∧ x < h ∧ y < 64 then get L bits (x * 64 + y) else 0) ∧
    get L (union h fun k => (bits >>> (64 * k * L) &&& repeated (ones L) (65 * L) (min h (64 - k))) <<< (k * L))
      (y * 64 + x) =
      if x - y < h ∧ y ≤ x ∧ y < h then get L bits (x * 64 + y) else 0 := by
  refine ⟨get_union (y - x) fun k small => ?_, get_union (x - y) fun k small => ?_⟩ <;> clear small <;>
    rw [get_diagonal pos]
  · exact ite_congr (propext ((on_diagonal near (by omega)).trans (by omega))) (fun _ => congrArg _ (by omega)) fun _ =>
      rfl
  · exact ite_congr (propext ((over_diagonal near (by omega)).trans (by omega))) (fun _ => congrArg _ (by omega))
      fun _ => rfl

theorem transposed (A : Table d [h, w] h w f a) : Table d [w, h] w h (fun y x => f x y) (permute a [1, 0]) := by
  have sides : Py.getOr [h, w] (1 : Nat) 0 = w ∧ Py.getOr [h, w] (0 : Nat) 0 = h := ⟨rfl, rfl⟩
  have framed : height [w, h] = w ∧ width [w, h] = h := by simp
  spell [permute, NDArray.rank, A.fields, Py.length_eq, List.length, Py.map_eq, List.map, sides]
  rw [if_neg (by decide)]
  split
  · obtain @⟨L, bits, holds, tight, _⟩ := A
    have laid := holds.laid; have pos := laid.room.1
    have room := holds.lane.room h
    refine ⟨⟨holds.lane, ⟨room, fun y x near => ?_⟩, fun y x row column => holds.fits x y column row⟩,
      fun small => tight fun y x row column => small x y column row, framed⟩
    obtain ⟨⟨_, tall⟩, wide⟩ := ‹(_ ∧ h ≤ 64) ∧ w ≤ 64›
    rw [pitch, Nat.sub_eq_zero_of_le wide] at laid
    rw [pitch, Nat.sub_eq_zero_of_le tall] at near ⊢
    simp only [least_eq, Nat.zero_add, get_or, get_turned (h := h) (w := w) (y := y) (bits := bits) pos near]
    clear room sides framed
    by_cases far : y < 64
    · rw [laid.digit x y far]
      by_cases inside : x < h ∧ y < w
      · rw [if_pos inside, if_pos inside.symm]
        rcases Nat.le_total x y with _ | _
        · rw [if_pos (by omega)]; split <;> simp
        · rw [if_pos (c := x - y < h ∧ _) (by omega)]; split <;> simp
      · simp [inside, mt And.symm inside]
    · rw [if_neg (by omega), if_neg (by omega), if_neg (by omega)]; rfl
  · have := Table.inOrder (d := d) (f := fun y x => f x y) framed fun y x row column => A.fits column row
    refine _root_.cast (congrArg _ (congrArg _ ?_)) this
    simp [← inOrder_eq, List.map_flatMap]
    simp only [List.flatMap_def]
    exact congrArg _ <| List.map_congr_left fun y row => List.map_congr_left fun x column => by
      rw [Nat.add_comm, A.nth (List.mem_range.mp column) (List.mem_range.mp row)]

end Table

/-! ## Reading and writing cells -/

@[simp] theorem position_eq (n : Nat) (i : Int) :
    position n i = if -n ≤ i ∧ i < n then .ok (Py.offset n i) else .raised := by
  have := Py.offset_spec n i
  cases i <;> spell [position] at * <;> split <;> split <;> first | rfl | omega | (congr 1; omega)

@[simp] theorem locate_nil (found : Nat) : locate [] [] found = .ok found := rfl

@[simp] theorem locate_cons (i : Int) (indices : List Int) (n : Nat) (shape : List Nat) (found : Nat) :
    locate (i :: indices) (n :: shape) found = Py.bind (position n i) fun k => locate indices shape (found * n + k) :=
  rfl

theorem offset_lt {i : Int} (inside : -n ≤ i ∧ i < n) : Py.offset n i < n := by have := Py.offset_spec n i; omega
@[simp] theorem offset_cast (k : Nat) : Py.offset n k = k := by have := Py.offset_spec n k; lia

theorem Table.grid (A : Table d [h, w] h w f a) (short : isGrid [h, w] w a.lane = true) :
    a = ⟨d, [h, w], h, w, 8, a.bits⟩ ∧ Holds 8 h w a.bits f ∧ pitch w = 64 ∧ w ≤ 64 := by
  obtain @⟨L, _, holds, _, _⟩ := A
  spell [isGrid] at short
  obtain ⟨rfl, _⟩ : L = 8 ∧ w ≤ 64 := by have := holds.lane; unfold IsLane at this; omega
  exact ⟨rfl, holds, by unfold pitch; omega, ‹_›⟩

theorem Table.cellAt (A : Table d [h, w] h w f a) (i j : Int) : cellAt a i j =
    if (-h ≤ i ∧ i < h) ∧ -w ≤ j ∧ j < w then .ok (f (Py.offset h i) (Py.offset w j)) else .raised := by
  have long : cell a [i, j] = if (-h ≤ i ∧ i < h) ∧ -w ≤ j ∧ j < w then .ok (f (Py.offset h i) (Py.offset w j))
      else .raised := by
    by_cases row : -h ≤ i ∧ i < h <;> by_cases column : -w ≤ j ∧ j < w <;>
      simp only [cell, A.fields, locate_cons, position_eq, row, column] <;> simp
    exact A.nth (offset_lt row) (offset_lt column)
  cases i <;> cases j <;> try exact long
  rename_i y x
  cases short : isGrid [h, w] w a.lane
  · cases A; spell [Np.cellAt, cellIn, show isGrid _ _ _ = false from short, Bool.false_eq_true]; exact long
  obtain ⟨same, holds, pitched, _⟩ := A.grid short
  rw [same] at long short ⊢
  spell [Np.cellAt, cellIn, short] at long ⊢
  split
  · have := holds.laid.inside (y := y) (x := x) (by omega) (by omega)
    rw [pitched, ← get_eq, show (y * 64 + x) * 8 = y * 512 + x * 8 by omega] at this
    have spec := holds.spec (y := y) (x := x) (by omega) (by omega)
    rw [if_pos (by omega), offset_cast, offset_cast, show 255 = ones 8 from rfl, this]
    spell [byte, Fits, half_byte] at spec ⊢; congr 1; split <;> omega
  · exact long

theorem Table.setCell {indices : List Int} (A : Table d shape h w f a) (real : IsDType d)
    (found : locate indices shape 0 = .ok (y * w + x)) (row : y < h) (column : x < w) :
    Yields (setCell a indices v) (Table d shape h w fun i j => if i = y ∧ j = x then wrap d v else f i j) := by
  rw [Np.setCell, A.fields.2.1, found, A.fields.1]; exact A.writeNth row column (real.fits (real.wrap v))

theorem Table.setCellAt {i j : Int} (A : Table d [h, w] h w f a) (real : IsDType d) (row : -h ≤ i ∧ i < h) (column :
    -w ≤ j ∧ j < w) :
    Yields (setCellAt a i j v)
      (Table d [h, w] h w fun y x => if y = Py.offset h i ∧ x = Py.offset w j then wrap d v else f y x) := by
  have long := A.setCell (indices := [i, j]) (v := v) real (by simp [row, column]) (offset_lt row) (offset_lt column)
  cases i <;> cases j <;> cases v <;> try exact long
  rename_i y x n
  cases short : isGrid [h, w] w a.lane
  · cases A; spell [Np.setCellAt, setCellIn, show isGrid _ _ _ = false from short, Bool.false_eq_true]; exact long
  obtain ⟨same, holds, pitched, _⟩ := A.grid short
  rw [same] at long short ⊢
  spell [Np.setCellAt, setCellIn, short, writeByte, settle_eq] at long ⊢
  split
  · obtain ⟨fits, kept⟩ := byte_held (n := n) real (by omega)
    have := written (y := y) (x := x) holds (by lia) (by omega) fits
    rw [stride_eq, pitched] at this
    rw [offset_cast, offset_cast, kept]
    exact ⟨_, rfl, bytes this A.framed⟩
  · exact long

end Extract.Np
