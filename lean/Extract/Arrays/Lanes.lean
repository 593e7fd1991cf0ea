import Extract.Drawing.Planes
import Extract.Py.Lists

/-!
Rows of integers in one `Nat`, so that the kernel treats all of them in one operation on big
numbers. Each has a lane of 8 or 72 bits, in two's complement. Cell `(y, x)` begins at bit
`y * stride lane w + x * lane`, and every bit outside the cells is zero.

`units` is always the number with 1 in each cell. A *mask* has 0 or 1 in each.
-/

namespace Extract.Np.Raw

/-! Here numerals and arithmetic are on `Nat`, with no type class for the kernel to unfold. -/

open Lean in
private def call (primitive : Name) (arguments : Array Term) : MacroM Syntax :=
  pure (Syntax.mkApp (mkCIdent primitive) arguments)

scoped macro_rules
  | `(if $c then $yes else $no) => call ``Py.ite #[c, yes, no]
  | `($a && $b) => call ``Py.and #[a, b]
  | `($a || $b) => call ``Py.or #[a, b]
  | `(!$a) => call ``Py.not #[a]
  | `($a == $b) => call ``Nat.beq #[a, b]
  | `($a ≤ $b) => call ``Nat.ble #[a, b]
  | `($a < $b) => do call ``Nat.ble #[⟨← call ``Nat.succ #[a]⟩, b]
  | `($a + $b) => call ``Nat.add #[a, b]
  | `($a - $b) => call ``Nat.sub #[a, b]
  | `($a * $b) => call ``Nat.mul #[a, b]
  | `($a / $b) => call ``Nat.div #[a, b]
  | `($a % $b) => call ``Nat.mod #[a, b]
  | `($a <<< $b) => call ``Nat.shiftLeft #[a, b]
  | `($a >>> $b) => call ``Nat.shiftRight #[a, b]
  | `($a &&& $b) => call ``Nat.land #[a, b]
  | `($a ||| $b) => call ``Nat.lor #[a, b]
  | `($a ^^^ $b) => call ``Nat.xor #[a, b]
  | `($a ++ $b) => call ``Py.append #[a, b]
  | `($a >>= $b) => call ``Py.bind #[a, b]

scoped macro_rules
  | `($n:num) => `(nat_lit $n)

end Raw

open Raw
export Plane (force union ones)

def larger (a b : Nat) : Nat := a - b + b

def upTo (n : Nat) : List Nat := Nat.rec [] (fun left rest => (n - left.succ) :: rest) n

def product (ns : List Nat) : Nat := List.rec 1 (fun n _ rest => n * rest) ns

/-- `k n`, with `n` computed first, so that a long series of writes does not nest. The kernel hashes
a number by its lowest bits, in which most grids are alike, so a checksum stands there. -/
def settle (n : Nat) (k : Nat → α) : α :=
  force (n <<< 32 ||| n % 4294967291) fun literal => k (literal >>> 32)

namespace Lanes

/-- The bits in a row. All arrays up to 64 cells wide have the same, so that one shift moves a
block to its place in another. -/
def stride (lane w : Nat) : Nat := (w - 64 + 64) * lane

def repeated (pattern period count : Nat) : Nat := pattern * (ones (period * count) / ones period)

/-- All bits of `h` rows of `w` cells. -/
def area (lane stride h w : Nat) : Nat := repeated (ones (w * lane)) stride h

def units (lane h w : Nat) : Nat := area lane (stride lane w) h w / ones lane

def encode (lane : Nat) (value : Int) : Nat := Int.rec (fun n => n) (fun n => ones lane - n) value

def decode (lane n : Nat) : Int :=
  force n fun n => if n >>> (lane - 1) == 0 then .ofNat n else .negSucc (ones lane - n)

def isSmall (value : Int) : Bool := Int.rec (· ≤ 127) (· ≤ 127) value

/-- The same rows, `target` bits apart. -/
def restride (bits h source target : Nat) : Nat :=
  if source == target || h ≤ 1 then bits
  else union h fun y => (bits >>> (y * source) &&& ones source) <<< (y * target)

/-- The number of doublings that reach `n`. -/
def doublings (n : Nat) : Nat := Nat.log2 (2 * n - 1)

/-- The first halves of blocks of `2 * size` lanes, among `count`. -/
def halves (wide narrow size count : Nat) : Nat :=
  repeated (ones (narrow * size)) (2 * wide * size) (count / (2 * size) + 1)

/-- Lanes that hold only `narrow` bits move together: in pairs, then in pairs of pairs. -/
def squeeze (bits count wide narrow : Nat) : Nat :=
  force count fun count => Nat.rec bits (fun k bits => force (1 <<< k) fun size =>
    let first := bits &&& halves wide narrow size count
    first ||| (bits ^^^ first) >>> ((wide - narrow) * size)) (doublings count)

/-- The inverse of `squeeze`. -/
def spread (bits count wide narrow : Nat) : Nat :=
  force count fun count => Nat.rec (motive := fun _ => Nat → Nat) (fun bits => bits)
    (fun k rest bits => force (1 <<< k) fun size =>
      let first := bits &&& halves wide narrow size count
      rest (first ||| (bits ^^^ first) <<< ((wide - narrow) * size))) (doublings count) bits

/-- All bits of each lane from this one up. -/
def above (lane units bit : Nat) : Nat := units * (1 <<< lane - 1 <<< bit)

def negative (lane units a : Nat) : Nat := a >>> (lane - 1) &&& units

/-- Lanes of 72 bits that hold only `size` bits, with the last of those repeated upwards. -/
def extended (units size low : Nat) : Nat := low ||| above 72 (negative size units low) size

def nonzero (lane units a : Nat) : Nat :=
  let low := units * ones (lane - 1)
  negative lane units (((a &&& low) + low) ||| a)

/-- `a` where the mask has 1, and `b` elsewhere. -/
def choose (lane mask a b : Nat) : Nat := b ^^^ ((a ^^^ b) &&& mask * ones lane)

/-- No carry leaves a lane, since the top bits are added apart. -/
def add (lane units a b : Nat) : Nat :=
  let low := units * ones (lane - 1)
  ((a &&& low) + (b &&& low)) ^^^ ((a ^^^ b) &&& units <<< (lane - 1))

def sub (lane units a b : Nat) : Nat :=
  let top := units <<< (lane - 1)
  ((a ||| top) - (b &&& top - units)) ^^^ ((a ^^^ b ^^^ top) &&& top)

/-- Where signs differ, the negative one is less. Elsewhere the difference cannot overflow. -/
def less (lane units a b : Nat) : Nat :=
  let difference := sub lane units a b
  negative lane units (difference ^^^ ((a ^^^ b) &&& (a ^^^ difference)))

/-- The sum of unsigned bytes. A number's digits add up to it modulo one less than their base. -/
def total (bits count : Nat) : Nat :=
  let fourth := repeated 255 32 (count / 4 + 1)
  ((bits &&& fourth) + (bits >>> 8 &&& fourth) + (bits >>> 16 &&& fourth)
    + (bits >>> 24 &&& fourth)) % ones 32

/-- The numbers of the bytes that are not zero, among `2 ^ depth` from `first`, before `later`. -/
def occupied (depth : Nat) : (bits first : Nat) → (later : List Nat) → List Nat :=
  Nat.rec (fun bits first later => if bits == 0 then later else force first (· :: later))
    (fun k half bits first later => if bits == 0 then later else
      half (bits &&& ones (8 <<< k)) first (half (bits >>> (8 <<< k)) (first + 1 <<< k) later))
    depth

def groupsAmong (units bits most : Nat) : (mask : Nat) → List (Int × Nat) :=
  Nat.rec (fun _ => [])
    (fun _ rest left => if left == 0 then [] else
      force (bits / (left ^^^ (left &&& left - 1)) &&& 255) fun byte =>
        let mask := units ^^^ nonzero 8 units (bits ^^^ units * byte)
        (decode 8 byte, mask) :: rest (left ^^^ mask)) most

/-- Each distinct byte, with the mask of the cells that have it. -/
def groups (units bits : Nat) : List (Int × Nat) := groupsAmong units bits 256 units

end Extract.Np.Lanes
