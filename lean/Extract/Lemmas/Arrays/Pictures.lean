import Extract.Arrays.Pictures
import Extract.Lemmas.Arrays.Arrangements

/-! For `grind`: the cells of the array of a screen or a sprite, and the pixels of a picture that is made of an array. -/

namespace Extract.Np
open Lanes
open Py (Yields Fine got Whole)
variable {a : NDArray} {h w bits : Nat} {y x : Int} {screen : Screen} {sprite : Sprite}

instance (a) : Whole (toScreen a) := ⟨⟩
instance (a) : Whole (toSprite a) := ⟨⟩

def nibble (bits w : Nat) (y x : Int) : Nat := get 4 bits (y.toNat * pitch w + x.toNat)
def screenAt (s : Screen) (y x : Int) : Int := nibble s.bits s.w y x
def spriteAt (s : Sprite) (y x : Int) : Int := if nibble s.mask s.w y x ≠ 0 then nibble s.bits s.w y x else -1

theorem plane_stride (w : Nat) : Plane.stride w = pitch w * 4 := (Nat.add_mul (w - 64) 64 4).symm

theorem pixel_eq (bits w : Nat) (y x : Int) :
    Plane.pixel bits (Plane.stride w) (Plane.above x) (Plane.above y) = nibble bits w y x := by
  rw [nibble, ← get_eq, Nat.add_mul, Nat.mul_assoc, ← plane_stride]; cases y <;> cases x <;> rfl

theorem inside_eq (x : Int) (w : Nat) : Plane.inside x (.ofNat 1) w = true ↔ 0 ≤ x ∧ x < w := by
  cases x <;> spell [Plane.inside, Plane.above, Plane.below] <;> omega

@[simp] theorem screen_pixel : screen.pixel x y =
    if (0 ≤ x ∧ x < screen.width) ∧ 0 ≤ y ∧ y < screen.height then .ok (screenAt screen y x) else .raised := by
  refine (rec_eq (Plane.inside x (.ofNat 1) screen.w && Plane.inside y (.ofNat 1) screen.h) ..).trans ?_
  exact ite_congr (by rw [Bool.and_eq_true, inside_eq, inside_eq]; rfl) (fun _ => by rw [pixel_eq]; rfl) fun _ => rfl

@[simp] theorem sprite_pixel : sprite.pixel x y =
    if (0 ≤ x ∧ x < sprite.width) ∧ 0 ≤ y ∧ y < sprite.height then .ok (spriteAt sprite y x) else .raised := by
  refine (rec_eq (Plane.inside x (.ofNat 1) sprite.w && Plane.inside y (.ofNat 1) sprite.h) ..).trans ?_
  refine ite_congr (by rw [Bool.and_eq_true, inside_eq, inside_eq]; rfl) (fun _ => congrArg _ ?_) fun _ => rfl
  refine (rec_eq ((Plane.pixel sprite.mask ..).beq 0) ..).trans ?_
  spell [pixel_eq, spriteAt, ne_eq, ite_not]; rfl

theorem nibble_range (bits w : Nat) (y x : Int) : 0 ≤ (nibble bits w y x : Int) ∧ (nibble bits w y x : Int) ≤ 15 :=
  ⟨Int.natCast_nonneg _, Int.ofNat_le.mpr (Nat.le_of_lt_succ (get_lt 4 ..))⟩

theorem screen_colour (s : Screen) (y x : Int) : 0 ≤ screenAt s y x ∧ screenAt s y x ≤ 15 := nibble_range ..

theorem sprite_colour (s : Sprite) (y x : Int) : -1 ≤ spriteAt s y x ∧ spriteAt s y x ≤ 15 := by
  unfold spriteAt; split
  · exact (nibble_range ..).imp_left (Int.le_trans (by decide))
  · decide

theorem screen_sides (s : Screen) : 0 ≤ s.width ∧ 0 ≤ s.height := ⟨Int.natCast_nonneg _, Int.natCast_nonneg _⟩
theorem sprite_sides (s : Sprite) : 0 ≤ s.width ∧ 0 ≤ s.height := ⟨Int.natCast_nonneg _, Int.natCast_nonneg _⟩

theorem colour_held {v : Int} (colour : -1 ≤ v ∧ v ≤ 15) : Fits 8 v ∧ InRange 17 v :=
  have low := Int.le_trans (a := -128) (by decide) colour.1
  ⟨⟨low, Int.lt_of_le_of_lt colour.2 (by decide)⟩, low, Int.le_trans colour.2 (by decide)⟩

theorem bytes_hold (bits w h : Nat) : Holds 8 h w (bytes bits w h) fun y x => nibble bits w y x := by
  have room := IsLane.byte.room w
  have area := Laid.area (L := 4) (h := h) ⟨by decide, room.2⟩
  rw [← plane_stride] at area
  have cut : Laid 4 (pitch w) h w (bits &&& Plane.whole w h) fun y x => nibble bits w y x := ⟨area.room, fun y x near => by
    rw [get_and, show get 4 (Plane.whole w h) _ = _ from area.digit y x near]; split
    · exact Nat.and_two_pow_sub_one_of_lt_two_pow (get_lt ..)
    · exact Nat.and_zero _⟩
  spell [bytes, stride_eq, Nat.mul_one]
  exact ⟨.byte, ⟨room, fun y x near => (get_spread (by decide) (by decide) (lt_of_get (by decide) cut.beyond) _).trans
    (cut.digit y x near)⟩, fun _ _ _ _ => (colour_held ((nibble_range ..).imp_left (Int.le_trans (by decide)))).1⟩

theorem picture_few (fine : Fine (extents [h, w])) : h * w ≤ 1048576 :=
  Nat.mul_one h ▸ (bounded_of (axes := [h, w]) fine).2

operation ofScreen_spec (fine : Fine (extents [screen.height, screen.width])) :
    Is (ofScreen screen) 17 [screen.height, screen.width] (screenAt screen) :=
  (Table.make (shape := [screen.h, screen.w]) (bytes_hold screen.bits ..) ⟨Nat.mul_one _, rfl⟩).is rfl (picture_few fine) (by decide)
    fun _ _ _ _ => ⟨rfl, (colour_held ((nibble_range ..).imp_left (Int.le_trans (by decide)))).2⟩

operation ofSprite_spec (fine : Fine (extents [sprite.height, sprite.width])) :
    Is (ofSprite sprite) 17 [sprite.height, sprite.width] (spriteAt sprite) := by
  have B := ((bytes_hold sprite.mask sprite.w sprite.h).nonzero.choose (bytes_hold sprite.bits ..)
    (.filled (v := -1) .byte (by decide))).congr (g := (spriteAt sprite · ·)) fun _ _ _ _ => by
      simp only [spriteAt, ne_eq, Int.natCast_eq_zero]
  exact (Table.make (shape := [sprite.h, sprite.w]) B ⟨Nat.mul_one _, rfl⟩).is rfl (picture_few fine) (by decide)
    fun _ _ _ _ => ⟨rfl, (colour_held (sprite_colour ..)).2⟩

/-- Its pixels are the cells of the array. -/
def OnScreen (s : Screen) (a : NDArray) : Prop := ∀ y x, Within (shape a) y x → screenAt s y x = entry a y x
def OnSprite (s : Sprite) (a : NDArray) : Prop := ∀ y x, Within (shape a) y x → spriteAt s y x = entry a y x

theorem on_screen (shown : OnScreen screen a) : Within (shape a) y x → screenAt screen y x = entry a y x := shown y x
theorem on_sprite (shown : OnSprite sprite a) : Within (shape a) y x → spriteAt sprite y x = entry a y x := shown y x

theorem Packed.coloured (A : Packed a) (colours : ∀ y x, y < a.h → x < a.w → -1 ≤ entry a y x ∧ entry a y x ≤ 15) :
    a.lane = 8 := by
  have T := A.table
  generalize a.dtype = d, a.shape = axes, a.h = h, a.w = w, entry a = f at T colours
  obtain ⟨_, tight, _⟩ := T
  exact tight fun y x row column => (colour_held (colours y x row column)).1

theorem Packed.nibbles {digits : Nat → Nat → Nat} (A : Packed a) (B : Laid 8 (pitch a.w) a.h a.w bits digits)
    (small : ∀ y x, y < a.h → x < a.w → digits y x < 2 ^ 4) {y x : Nat} (row : y < a.h) (column : x < a.w) :
    nibble (nibbles a bits) (if a.h = 0 then 0 else a.w) y x = digits y x := by
  rw [if_neg (Nat.ne_zero_of_lt row), Np.nibbles, A.table.lanes]
  exact (B.squeeze (by decide) (by decide) small).inside row column

/-- What the operations on bits make of the byte of each colour. -/
theorem colour_bits {v : Int} (colour : -1 ≤ v ∧ v ≤ 15) :
    let own := encode 8 v ^^^ if v < 0 then 255 else 0
    own &&& (240 ||| if v < 0 then 255 else 0) = 0 ∧ own < 2 ^ 4 ∧ v = (if v < 0 then -1 else (own : Int)) ∧
      (0 ≤ v → encode 8 v &&& 240 = 0 ∧ encode 8 v < 2 ^ 4 ∧ encode 8 v = v) := by
  obtain ⟨n, rfl⟩ := Int.le.dest colour.1
  have small : n < 17 := by omega
  clear colour; revert n; decide +kernel

theorem toScreen_spec (A : Packed a) (two : (shape a).length = 2) (numbers : a.dtype ≠ 2) :
    (∃ y x, Within (shape a) y x ∧ ¬(0 ≤ entry a y x ∧ entry a y x ≤ 15)) ∨
    Fine (toScreen a) ∧ (got (toScreen a)).height = rows (shape a) ∧
      (got (toScreen a)).width = (if rows (shape a) = 0 then 0 else columns (shape a)) ∧ OnScreen (got (toScreen a)) a := by
  refine Classical.or_iff_not_imp_left.mpr fun none => ?_
  have colours (y x) (row : y < a.h) (column : x < a.w) := Classical.not_not.mp fun h => none ⟨_, _, A.within row column, h⟩
  have wider (y x row column) := (colours y x row column).imp_left (Int.le_trans (a := -1) (by decide))
  have each (y x row column) := (colour_bits (wider y x row column)).2.2.2 (colours y x row column).1
  have byte := A.coloured wider; have B := (byte ▸ A.table.holds).laid
  have clean := ((B.and ((IsLane.byte.units a.h a.w).all (c := 240) (by decide))).eq_iff (.zero B.room)).mpr
    fun y x row column => (each y x row column).1
  have : toScreen a = .ok ⟨if a.h = 0 then 0 else a.w, a.h, nibbles a a.bits⟩ := by
    have units := A.table.units; rw [← rank_eq] at two
    cases a; cases byte; spell [toScreen, two, numbers, bool, units, clean, not_true, or_self, and_self]
  rw [this, A.table.sides.2.1, A.table.sides.2.2]
  exact ⟨Py.fine_ok, rfl, (apply_ite Nat.cast ..).trans (ite_congr (propext Int.natCast_eq_zero.symm) (fun _ => rfl) fun _ => rfl),
    (A.every _).mp fun y x row column => (congrArg Nat.cast (A.nibbles B (fun y x row column =>
      (each y x row column).2.1) row column)).trans (each y x row column).2.2⟩

theorem toSprite_spec (A : Packed a) (two : (shape a).length = 2) (numbers : a.dtype ≠ 2) :
    (∃ y x, Within (shape a) y x ∧ ¬(-1 ≤ entry a y x ∧ entry a y x ≤ 15)) ∨
    Fine (toSprite a) ∧ (got (toSprite a)).height = rows (shape a) ∧
      (got (toSprite a)).width = (if rows (shape a) = 0 then 0 else columns (shape a)) ∧ OnSprite (got (toSprite a)) a := by
  refine Classical.or_iff_not_imp_left.mpr fun none => ?_
  have colours (y x) (row : y < a.h) (column : x < a.w) := Classical.not_not.mp fun h => none ⟨_, _, A.within row column, h⟩
  have each (y x row column) := colour_bits (colours y x row column)
  have byte := A.coloured colours; have B := byte ▸ A.table.holds
  have clear := B.negative.mask.times (c := 255) (by decide)
  have C := B.laid.xor clear; have M := B.negative.not.mask.times (c := 15) (by decide)
  have clean := ((C.and (((IsLane.byte.units a.h a.w).all (c := 240) (by decide)).or clear)).eq_iff (.zero C.room)).mpr
    fun y x row column => (each y x row column).1
  have : toSprite a = .ok ⟨if a.h = 0 then 0 else a.w, a.h,
      nibbles a ((units 8 a.h a.w ^^^ negative 8 (units 8 a.h a.w) a.bits) * 15),
      nibbles a (a.bits ^^^ negative 8 (units 8 a.h a.w) a.bits * 255)⟩ := by
    have units := A.table.units; rw [← rank_eq] at two
    cases a; cases byte; spell [toSprite, two, numbers, bool, units, clean, not_true, or_self, and_self]
  rw [this, A.table.sides.2.1, A.table.sides.2.2]
  refine ⟨Py.fine_ok, rfl, (apply_ite Nat.cast ..).trans (ite_congr (propext Int.natCast_eq_zero.symm) (fun _ => rfl) fun _ => rfl),
    (A.every _).mp fun y x row column => Eq.trans ?_ (each y x row column).2.2.1.symm⟩
  simp only [Py.got_ok, spriteAt, A.nibbles C (fun y x row column => (each y x row column).2.1) row column,
    A.nibbles M (fun _ _ _ _ => by split <;> decide) row column]
  by_cases minus : entry a y x < 0 <;> simp only [minus] <;> rfl

grind_pattern screen_colour => screenAt s y x
grind_pattern sprite_colour => spriteAt s y x
grind_pattern screen_sides => s.width
grind_pattern screen_sides => s.height
grind_pattern sprite_sides => s.width
grind_pattern sprite_sides => s.height
grind_pattern ofScreen_spec => ofScreen screen
grind_pattern ofSprite_spec => ofSprite sprite
grind_pattern toScreen_spec => toScreen a
grind_pattern toSprite_spec => toSprite a
grind_pattern on_screen => OnScreen screen a, screenAt screen y x
grind_pattern on_sprite => OnSprite sprite a, spriteAt sprite y x

set_option allowUnsafeReducibility true in
attribute [irreducible] screenAt spriteAt

end Extract.Np
