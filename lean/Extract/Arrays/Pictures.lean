import Extract.Arrays.Cells
import Extract.Drawing

/-! From arrays to pictures and back. Both keep rows 64 cells apart, so only the lanes change. -/

namespace Extract.Np
open Raw

def nibbles (a : NDArray) (bits : Nat) : Nat := Lanes.squeeze bits a.lanes 8 4

/-- Only the pixels are read, so that any value of the type gives a sound array. -/
def bytes (bits w h : Nat) : Nat := Lanes.spread (bits &&& Plane.whole w h) (h * Lanes.stride 1 w) 8 4

def toSprite (a : NDArray) : Res Sprite :=
  a.casesOn fun _ _ h w lane bits =>
    let clear := Lanes.negative 8 a.units bits
    let colours := bits ^^^ clear * 255
    if !(a.rank == 2) || a.dtype == bool then .unknown
    else if lane == 8 && colours &&& (a.units * 240 ||| clear * 255) == 0
    then .ok ⟨if h == 0 then 0 else w, h, nibbles a ((a.units ^^^ clear) * 15), nibbles a colours⟩ else .raised

def toScreen (a : NDArray) : Res Screen :=
  a.casesOn fun _ _ h w lane bits =>
    if !(a.rank == 2) || a.dtype == bool then .unknown
    else if lane == 8 && bits &&& a.units * 240 == 0
    then .ok ⟨if h == 0 then 0 else w, h, nibbles a bits⟩ else .raised

def ofScreen (s : Screen) : NDArray :=
  s.casesOn fun w h bits => make int8 [h, w] h w 8 (bytes bits w h)

def ofSprite (s : Sprite) : NDArray :=
  s.casesOn fun w h mask bits =>
    let units := Lanes.units 8 h w
    make int8 [h, w] h w 8 (Lanes.choose 8 (Lanes.nonzero 8 units (bytes mask w h)) (bytes bits w h) (units * 255))

end Extract.Np
