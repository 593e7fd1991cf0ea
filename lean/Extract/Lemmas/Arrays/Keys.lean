import Extract.Lemmas.Arrays.Moves

/-! The tables of what a key reads and writes. -/

namespace Extract.Np
open Lanes Table
open Py (Yields)
variable {d e h w n top left rows columns bits : Nat} {shape other : List Nat} {v : Int} {f g : Nat → Nat → Int}
  {a b : NDArray}

theorem bound_le (i : Option Int) {missing : Nat} (le : missing ≤ n) : bound n missing i ≤ n := by
  rcases i with _ | _ | _ <;> spell [bound] <;> omega

/-- How many lines a slice has. -/
def spanned (n : Nat) (start stop : Option Int) : Nat := bound n n stop - bound n 0 start

theorem spanned_le (start stop : Option Int) : bound n 0 start + spanned n start stop ≤ n := by
  have := bound_le start (Nat.zero_le n); have := bound_le stop (Nat.le_refl n); unfold spanned; omega

@[simp] theorem pick_span (start stop : Option Int) :
    Slice.pick (start, stop, none) n = .ok (.span (bound n 0 start) (spanned n start stop)) := rfl

@[simp] theorem pick_reversed : Slice.pick (none, none, some (-1)) n = .ok (.listed (List.range n).reverse) := by
  have each (xs : List Nat) : Py.everyNth xs 1 = xs := by induction xs; rfl; exact congrArg (_ :: ·) ‹_›
  simp [Slice.pick, each]

@[simp] theorem bound_none (missing : Nat) : bound n missing none = missing := rfl
@[simp] theorem spanned_all : spanned n none none = n := rfl

theorem Spreads.cast (B : Spreads e shape h w g b) (real : IsDType d) (flags : Flags e b.h b.w g) :
    Spreads d shape h w (fun y x => wrap d (g y x)) (Np.cast b d) := by
  rcases B with ⟨B, axes⟩ | ⟨B, framed, level⟩ <;> simp only [B.fields] at flags
  · exact .whole (B.cast real flags) axes
  · exact .scalar (B.cast real flags) framed fun y x row column => by rw [level y x row column]

theorem Spreads.fitted (B : Spreads e shape h w g b) (real : IsDType d) (flags : Flags e b.h b.w g) :
    Yields (fitted b d shape) (Table d shape h w fun y x => wrap d (g y x)) := by
  spell [Np.fitted, NDArray.rank, broadcast_with B.shapes]
  rw [if_neg (by rcases B.shapes with same | same <;> simp [same])]
  exact ⟨_, rfl, (B.cast real flags).stretch⟩

/-- The key names this block of an array of this shape, and gives it the `other` shape. -/
structure Names (key : List Index) (shape : List Nat) (top left rows columns : Nat) (other : List Nat) : Prop where
  picks : ∃ picks, resolve key shape = .ok (picks, other) ∧ plane shape picks = (.span top rows, .span left columns) ∧
    height (picks.map Pick.count) = rows ∧ width (picks.map Pick.count) = columns
  inside : top + rows ≤ height shape ∧ left + columns ≤ width shape
  /-- A column becomes a vector. -/
  form : height other = rows ∧ width other = columns ∨ columns = 1 ∧ height other = 1 ∧ width other = rows

section
variable {key : List Index} {i : Int} (start stop first last : Option Int)

theorem Names.box : Names (boxKey start stop first last) [h, w] (bound h 0 start) (bound w 0 first)
    (spanned h start stop)
    (spanned w first last) [spanned h start stop, spanned w first last] :=
  ⟨⟨[.span .., .span ..], rfl, plane_matrix, by simp [Pick.count, spanned]⟩, by simp [spanned_le], by simp⟩

theorem Names.band : Names [.slice (start, stop, none)] [h, w] (bound h 0 start) 0
    (spanned h start stop) w [spanned h start stop, w] :=
  ⟨⟨[.span .., .span ..], rfl, plane_matrix, by simp [Pick.count, spanned]⟩, by simp [spanned_le], by simp⟩

theorem Names.items : Names [.slice (first, last, none)] [w] 0 (bound w 0 first) 1
    (spanned w first last) [spanned w first last] :=
  ⟨⟨[.span ..], rfl, plane_vector, by simp [Pick.count, spanned]⟩, by simp [spanned_le], by simp⟩

theorem Names.row (inside : -h ≤ i ∧ i < h) :
    Names [.int i, .slice (first, last, none)] [h, w] (Py.offset h i) (bound w 0 first) 1
      (spanned w first last) [spanned w first last] :=
  ⟨⟨[.span .., .span ..], by show Py.bind (position h i) _ = _; rw [position_eq, if_pos inside]; rfl, plane_matrix,
    by simp [Pick.count]⟩, by simpa [spanned_le, Nat.add_one_le_iff] using offset_lt inside, by simp⟩

theorem Names.line (inside : -h ≤ i ∧ i < h) : Names [.int i] [h, w] (Py.offset h i) 0 1 w [w] :=
  let ⟨picks, inside, form⟩ := Names.row (w := w) none none inside; ⟨picks, inside, form⟩

theorem Names.column (inside : -w ≤ i ∧ i < w) :
    Names [.slice (start, stop, none), .int i] [h, w] (bound h 0 start) (Py.offset w i)
      (spanned h start stop) 1 [spanned h start stop] :=
  ⟨⟨[.span .., .span ..], by show Py.bind (Py.bind (position w i) _) _ = _; rw [position_eq, if_pos inside]; rfl, plane_matrix,
    by simp [Pick.count, spanned]⟩, by simpa [spanned_le, Nat.add_one_le_iff] using offset_lt inside, by simp⟩

theorem Names.cell {j : Int} (row : -(h : Int) ≤ i ∧ i < h) (column : -(w : Int) ≤ j ∧ j < w) :
    Names [.int i, .int j] [h, w] (Py.offset h i) (Py.offset w j) 1 1 [] :=
  ⟨⟨[.span .., .span ..], by
      show Py.bind (position h i) (fun _ => Py.bind (Py.bind (position w j) _) _) = _
      rw [position_eq, if_pos row, position_eq, if_pos column]; rfl,
    plane_matrix, by simp [Pick.count]⟩, ⟨by simpa [Nat.add_one_le_iff] using offset_lt row,
      by simpa [Nat.add_one_le_iff] using offset_lt column⟩, by simp⟩

theorem Names.vector : Names [.ellipsis] [w] 0 0 1 w [w] :=
  ⟨⟨[.span ..], rfl, plane_vector, rfl, rfl⟩, by simp, by simp⟩

theorem Names.matrix : Names [.ellipsis] [h, w] 0 0 h w [h, w] :=
  ⟨⟨[.span .., .span ..], rfl, plane_matrix, by simp [Pick.count]⟩, by simp, by simp⟩

theorem Names.view (K : Names key shape top left rows columns other) (A : Table d shape h w f a) :
    Yields (viewKey a key) (Table d other (height other) (width other) fun y x =>
      if height other = rows ∧ width other = columns then f (top + y) (left + x) else f (top + x) left) := by
  obtain ⟨⟨picks, resolved, flat, framed⟩, inside, form⟩ := K
  simp only [A.framed] at inside
  have block := A.select flat (.span inside.1) (.span inside.2) framed
  refine ⟨_, by rw [viewKey, A.fields.2.1, resolved]; rfl, ?_⟩
  by_cases same : height other = rows ∧ width other = columns
  · simpa [same] using block.reframed same
  · obtain ⟨rfl, one, long⟩ := form.resolve_left same
    exact (block.shaped ⟨rfl, rfl⟩ (by simp [one, long])).congr fun y x row _ => by
      rw [if_neg same, show y = 0 by omega]; simp [Nat.mod_one]

theorem Names.store (K : Names key shape top left rows columns other) (A : Table d shape h w f a) (real : IsDType d)
    (B : Spreads e other (height other) (width other) g b) (flags : Flags e b.h b.w g) :
    Yields (store a key b) (Table d shape h w (overlaid f top left rows columns fun y x =>
      wrap d (if height other = rows ∧ width other = columns then g y x else g 0 y))) := by
  obtain ⟨⟨picks, resolved, flat, _⟩, inside, form⟩ := K
  obtain ⟨part, fitted, P⟩ := B.fitted real flags
  simp only [A.framed] at inside
  spell [Np.store, A.fields, resolved, fitted, settled_eq, Py.yields_ok]
  refine A.paste (e := d) (other := [rows, columns]) flat ?_ inside.1 inside.2
  by_cases same : height other = rows ∧ width other = columns
  · simpa [same] using P.reframed (other := [rows, columns]) (by simp [same])
  · obtain ⟨rfl, one, long⟩ := form.resolve_left same
    exact (P.shaped (by simp) (by simp [one, long])).congr fun y x row _ => by
      rw [if_neg same, show x = 0 by lia]; simp [long, Nat.div_eq_of_lt row, Nat.mod_eq_of_lt row]

/-- What the short ways through a block work with. -/
theorem block_spec (narrow : w ≤ 64) : blockSize h w start stop first last / 128 = spanned h start stop ∧
    blockSize h w start stop first last % 128 = spanned w first last ∧ pitch (spanned w first last) = 64 ∧
    corner h w start first = (bound h 0 start * 64 + bound w 0 first) * 8 := by
  have := spanned_le (n := w) first last
  spell [blockSize, corner, spanned, pitch] at *; omega

theorem Table.viewBox (A : Table d [h, w] h w f a) : Yields (view a (.box start stop first last))
    (Table d [spanned h start stop, spanned w first last] (spanned h start stop) (spanned w first last)
      fun y x => f (bound h 0 start + y) (bound w 0 first + x)) := by
  cases short : isGrid [h, w] w a.lane
  · have long := (Names.box start stop first last).view A
    cases A; spell [view, Np.viewBox, show isGrid _ _ _ = false from short,
      Bool.false_eq_true]; simpa [anyView] using long
  obtain ⟨same, holds, pitched, narrow⟩ := A.grid short
  obtain ⟨tall, wide, own, begins⟩ := block_spec (h := h) start stop first last narrow
  have low := spanned_le (n := h) start stop; have right := spanned_le (n := w) first last
  rw [same] at short ⊢
  spell [view, Np.viewBox, short, cut, blockArea, blockUnits, tall, wide, begins, Py.yields_ok]
  refine bytes ⟨.byte, ?_, fun y x _ _ => holds.fits _ _ (by omega) (by omega)⟩ (by simp)
  have mask := (IsLane.byte.units (spanned h start stop) (spanned w first last)).all (c := 255) (by decide)
  have laid := holds.laid
  rw [own] at mask ⊢; rw [pitched] at laid
  exact laid.cut mask low right

theorem Lanes.Holds.block {new : Nat} (A : Holds 8 h w bits f) (narrow : w ≤ 64)
    (B : Holds 8 (spanned h start stop) (spanned w first last) new g) :
    Holds 8 h w (Np.overlay bits (corner h w start first) (blockSize h w start stop first last) new)
      (overlaid f (bound h 0 start) (bound w 0 first) (spanned h start stop) (spanned w first last) g) := by
  obtain ⟨tall, wide, own, begins⟩ := block_spec (h := h) start stop first last narrow
  have pitched : pitch w = 64 := by unfold pitch; omega
  have mask := (IsLane.byte.units (spanned h start stop) (spanned w first last)).all (c := 255) (by decide)
  have laid := B.laid
  rw [own, ← pitched] at mask laid
  spell [Np.overlay, blockArea, blockUnits, tall, wide, begins]
  rw [← pitched]
  exact A.overlay mask laid B.fits (spanned_le ..) (spanned_le ..)

theorem Table.fillBox (A : Table d [h, w] h w f a) (real : IsDType d) (held : lowest d ≤ v ∧ v ≤ highest d) :
    Yields (fillBox a start stop first last v) (Table d [h, w] h w
      (overlaid f (bound h 0 start) (bound w 0 first) (spanned h start stop) (spanned w first last) fun _ _ => v)) := by
  have long := (Names.box start stop first last).store A real
    (.scalar (lift_held real held int) ⟨rfl, rfl⟩ fun _ _ _ _ => rfl) nofun
  simp only [ite_self, wrap_held (holds_iff.mpr (.inr held))] at long
  cases v <;> try exact long
  rename_i n
  cases short : isGrid [h, w] w a.lane
  · cases A; spell [Np.fillBox, show isGrid _ _ _ = false from short, Bool.false_eq_true]; exact long
  obtain ⟨same, holds, _, narrow⟩ := A.grid short
  obtain ⟨tall, wide, _⟩ := block_spec (h := h) start stop first last narrow
  rw [same] at long short ⊢
  spell [Np.fillBox, short, fillBlock, blockUnits, tall, wide]
  split
  · exact ⟨_, rfl, bytes (holds.block start stop first last narrow (.filled .byte (byte_held real ‹_›).1)) A.framed⟩
  · exact long

/-- Bytes that are stored as they are keep their values. -/
theorem takes_held (real : IsDType d) (plain : takes d e = true) (small : Fits 8 v) (own : holds e v = true) :
    wrap d v = v := by
  have := real.range
  spell [takes, bool] at plain
  simp only [Fits, half_byte, holds_iff] at small own
  refine wrap_held (holds_iff.mpr ?_)
  rcases plain with (_ | rfl) | rfl <;> try simp only [ranges] at own
  all_goals omega

theorem Table.storeBox (A : Table d [h, w] h w f a) (real : IsDType d)
    (B : Spreads e [spanned h start stop, spanned w first last] (spanned h start stop) (spanned w first last) g b)
    (flags : Flags e b.h b.w g) (held : ∀ y x, y < b.h → x < b.w → Np.holds e (g y x) = true) :
    Yields (storeBox a start stop first last b) (Table d [h, w] h w
      (overlaid f (bound h 0 start) (bound w 0 first) (spanned h start stop) (spanned w first last) fun y x =>
        wrap d (g y x))) := by
  have long := (Names.box start stop first last).store (e := e) (b := b) (g := g) A real (by simpa using B) flags
  simp only [height_cons, height_single, Nat.mul_one, width_cons, width_single, and_self, if_true] at long
  cases short : isGrid [h, w] w a.lane
  · cases A; spell [Np.storeBox, show isGrid _ _ _ = false from short, Bool.false_eq_true]; exact long
  obtain ⟨same, holds, _, narrow⟩ := A.grid short
  rw [same] at long short ⊢
  show Yields (Bool.rec (motive := fun _ => Res NDArray) _ (Bool.rec (motive := fun _ => Res NDArray) _
    (.ok ⟨d, _, h, w, 8, overlay _ _ _ b.bits⟩) (fills d b.dtype b.shape b.h b.w b.lane _)) _) _
  spell [short, fills, B.dtype]
  split <;> try exact long
  obtain ⟨⟨grid, plain⟩, _⟩ := ‹_ ∧ _›
  have T := B.table (B.shapes.resolve_right fun none => by simp [isGrid, none] at grid)
  simp only [T.fields] at grid held
  have part := (T.grid grid).2.1
  exact ⟨_, rfl, bytes (holds.block start stop first last narrow (part.congr fun y x row column =>
    (takes_held real plain (part.fits y x row column) (held y x row column)).symm)) A.framed⟩

end

theorem Table.rowsOf (A : Table d [h, w] h w f a) :
    ∃ row : Nat → NDArray, items a = (List.range h).map row ∧ ∀ y < h, Table d [w] 1 w (fun _ x => f y x) (row y) := by
  obtain @⟨L, bits, holds, _, _⟩ := A
  refine ⟨fun y => Np.make d [w] 1 w L (bits >>> (y * stride L w) &&& ones (w * L)),
      (Py.map_eq ..).trans (by rw [upTo_eq]; rfl),
    fun y row => make ⟨holds.lane, ?_, fun _ x _ => holds.fits y x row⟩ ⟨rfl, rfl⟩⟩
  have := holds.laid.cut (top := y) (left := 0) (.line holds.laid.room) row (by omega)
  rw [Nat.add_zero, Nat.mul_assoc] at this
  exact this.congr fun i x _ _ => by simp [show i = 0 by omega]

end Extract.Np
