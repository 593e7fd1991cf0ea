prelude
import Extract.Drawing.Planes
import Extract.Py.Res
import Extract.Py.Same

/-!
Screens and sprites, method for method as in Python. Only `pixel`, `crop` and `fromRows` can fail
here: the compiler guards the colours, sizes and factors that Python would refuse.
-/

namespace Extract
open Plane

/-- An opaque picture. `bits` is a plane. -/
structure Screen where
  (w h bits : Nat)

/-- Lets `#eval` run the bare recursor, which the kernel reduces faster than `casesOn`. -/
@[inline] def Screen.recImpl {motive : Screen → Sort u} (k : ∀ w h bits, motive ⟨w, h, bits⟩)
    (s : Screen) : motive s := k s.w s.h s.bits

@[csimp] theorem Screen.rec_eq : @Screen.rec = @Screen.recImpl := rfl

/-- A picture whose pixels may be clear. `mask` has colour 15 at each opaque pixel, and both planes
have colour 0 at the others. -/
structure Sprite where
  (w h mask bits : Nat)

private theorem beq_and {a b : Nat} {rest : Bool} :
    (Bool.casesOn (a.beq b) false rest : Bool) = true ↔ a = b ∧ rest = true := by
  cases h : a.beq b
  · exact ⟨nofun, fun both => absurd both.1 (Nat.ne_of_beq_eq_false h)⟩
  · exact ⟨fun r => ⟨Nat.eq_of_beq_eq_true h, r⟩, And.right⟩

instance : Same Screen where
  same a b := a.casesOn fun w h bits => b.casesOn fun w' h' bits' =>
    (w.beq w').casesOn false ((h.beq h').casesOn false (bits.beq bits'))
  same_iff := by
    intro ⟨_, _, _⟩ ⟨_, _, _⟩
    simp only [beq_and, Screen.mk.injEq, Nat.beq_eq]

instance : Same Sprite where
  same a b := a.casesOn fun w h mask bits => b.casesOn fun w' h' mask' bits' =>
    (w.beq w').casesOn false ((h.beq h').casesOn false
      ((mask.beq mask').casesOn false (bits.beq bits')))
  same_iff := by
    intro ⟨_, _, _, _⟩ ⟨_, _, _, _⟩
    simp only [beq_and, Sprite.mk.injEq, Nat.beq_eq]

instance : Inhabited Screen := ⟨⟨0, 0, 0⟩⟩
instance : Inhabited Sprite := ⟨⟨0, 0, 0, 0⟩⟩

namespace Sprite

def width (s : Sprite) : Int := .ofNat s.w

def height (s : Sprite) : Int := .ofNat s.h

def solid (width height colour : Int) : Sprite :=
  force (above width) fun w => force (above height) fun h =>
    ⟨w, h, whole w h, paint (whole w h) (above colour)⟩

def fromRows (rows : List (List Int)) : Res Sprite :=
  (valid rows (nat_lit 1)).casesOn .raised <| .ok
    ⟨Plane.width rows, count rows, pack rows (Int.rec (fun _ => nat_lit 15) fun _ => nat_lit 0), pack rows above⟩

private def colourAt (s : Sprite) (x y : Nat) : Int :=
  ((Plane.pixel s.mask (stride s.w) x y).beq (nat_lit 0)).casesOn
    (.ofNat (Plane.pixel s.bits (stride s.w) x y)) (.negSucc (nat_lit 0))

def rows (s : Sprite) : List (List Int) := tabulate s.w s.h s.colourAt

def pixel (s : Sprite) (x y : Int) : Res Int :=
  (inside x (.ofNat (nat_lit 1)) s.w && inside y (.ofNat (nat_lit 1)) s.h).casesOn .raised
    (.ok (s.colourAt (above x) (above y)))

def crop (s : Sprite) (x y width height : Int) : Res Sprite :=
  s.casesOn fun w h mask bits => (inside x width w && inside y height h).casesOn .raised <|
    force (above x) fun x => force (above y) fun y =>
    force (above width) fun w' => force (above height) fun h' =>
      .ok ⟨w', h', window mask (stride w) x y w' h' (stride w'),
        window bits (stride w) x y w' h' (stride w')⟩

def recolour (s : Sprite) (old new : Int) : Sprite :=
  s.casesOn fun w h mask bits => force (above old) fun old => force (above new) fun new =>
    ⟨w, h, mask, Plane.recolour bits mask old new⟩

def rotate (s : Sprite) (turns : Int) : Sprite :=
  s.casesOn fun w h mask bits => force (quarters turns) fun n =>
    ((n.mod (nat_lit 2)).beq (nat_lit 0)).casesOn
      ⟨h, w, Plane.rotate mask w h n, Plane.rotate bits w h n⟩
      ⟨w, h, Plane.rotate mask w h n, Plane.rotate bits w h n⟩

def mirror (s : Sprite) : Sprite :=
  s.casesOn fun w h mask bits => ⟨w, h, Plane.mirror mask w h, Plane.mirror bits w h⟩

def scale (s : Sprite) (factor : Int) : Sprite :=
  force (above factor) fun n => (n.beq (nat_lit 1)).casesOn
    (s.casesOn fun w h mask bits =>
      ⟨w.mul n, h.mul n, Plane.scale mask w h n, Plane.scale bits w h n⟩)
    s

def tint (s : Sprite) (colour : Int) : Sprite :=
  s.casesOn fun w h mask _ => force (above colour) fun c => ⟨w, h, mask, paint mask c⟩

private def within (w h bits mask : Nat) : Sprite := ⟨w, h, mask, bits.land mask⟩

def without (s : Sprite) (colour : Int) : Sprite :=
  s.casesOn fun w h mask bits => force (above colour) fun c =>
    within w h bits (mask.xor (matching bits mask c))

def only (s : Sprite) (colour : Int) : Sprite :=
  s.casesOn fun w h mask bits => force (above colour) fun c =>
    within w h bits (matching bits mask c)

def masked (s cover : Sprite) (x y : Int) : Sprite :=
  s.casesOn fun w h mask bits => cover.casesOn fun coverW coverH coverMask _ =>
    within w h bits (mask.land (placed coverMask coverW coverH x y w h))

end Sprite

namespace Screen

def width (s : Screen) : Int := .ofNat s.w

def height (s : Screen) : Int := .ofNat s.h

def sprite (s : Screen) : Sprite := s.casesOn fun w h bits => ⟨w, h, whole w h, bits⟩

/-- The operations that screens share with sprites keep every pixel opaque. The kernel is lazy, so
it never computes the mask that this drops. -/
private def ofOpaque (s : Sprite) : Screen := s.casesOn fun w h _ bits => ⟨w, h, bits⟩

def blank (width height colour : Int) : Screen := ofOpaque (.solid width height colour)

def fromRows (rows : List (List Int)) : Res Screen :=
  (valid rows (nat_lit 0)).casesOn .raised (.ok ⟨Plane.width rows, count rows, pack rows above⟩)

def rows (s : Screen) : List (List Int) := s.sprite.rows

def pixel (s : Screen) (x y : Int) : Res Int :=
  s.casesOn fun w h bits =>
    (inside x (.ofNat (nat_lit 1)) w && inside y (.ofNat (nat_lit 1)) h).casesOn .raised
      (.ok (.ofNat (Plane.pixel bits (stride w) (above x) (above y))))

def crop (s : Screen) (x y width height : Int) : Res Screen :=
  (s.sprite.crop x y width height).casesOn (fun part => .ok (ofOpaque part)) .raised .unknown

def recolour (s : Screen) (old new : Int) : Screen := ofOpaque (s.sprite.recolour old new)

def rotate (s : Screen) (turns : Int) : Screen := ofOpaque (s.sprite.rotate turns)

def mirror (s : Screen) : Screen := ofOpaque s.sprite.mirror

def scale (s : Screen) (factor : Int) : Screen := ofOpaque (s.sprite.scale factor)

/-! Drawing sets some pixels to 15, then turns bits off. A screen's bits are used once and never
forced: as keys in the kernel's cache, screens that begin alike would collide. -/

private def unpainted (mask : Nat) (colour : Int) : Nat :=
  paint mask ((nat_lit 15).sub (above colour))

def fill (s : Screen) (x y width height colour : Int) : Screen :=
  Screen.rec (fun w h bits =>
    let mask := box x y width height w h
    ⟨w, h, (bits.lor mask).xor (unpainted mask colour)⟩) s

private def stampClipped (bits w h : Nat) (s : Sprite) (x y : Int) : Nat :=
  s.casesOn fun sw sh mask colours =>
    (bits.lor (placed mask sw sh x y w h)).xor (placed (mask.xor colours) sw sh x y w h)

/-- The bit at which a sprite begins, plus one, if it needs no clipping and has the common stride;
otherwise zero. -/
private def corner (w h sw sh x y : Nat) : Nat :=
  ((nat_lit 1).sub ((((x.add sw).sub w).add ((y.add sh).sub h)).add (w.sub (nat_lit 64)))).mul
    (((y.mul (nat_lit 256)).add (x.mul (nat_lit 4))).add (nat_lit 1))

private def stampAt (bits w h : Nat) (s : Sprite) (x y : Nat) : Nat :=
  s.casesOn fun sw sh mask colours =>
    (corner w h sw sh x y).casesOn (stampClipped bits w h s (.ofNat x) (.ofNat y)) fun bit =>
      (bits.lor (mask.shiftLeft bit)).xor ((mask.xor colours).shiftLeft bit)

private def stampBits (bits w h : Nat) (s : Sprite) (x y : Int) : Nat :=
  x.casesOn
    (fun left => y.casesOn (stampAt bits w h s left) fun _ => stampClipped bits w h s x y)
    fun _ => stampClipped bits w h s x y

def stamp (s : Screen) (sprite : Sprite) (x y : Int) : Screen :=
  Screen.rec (fun w h bits => ⟨w, h, stampBits bits w h sprite x y⟩) s

end Screen

end Extract
