prelude
import Extract.Py.Lists

/-! Strings. Case and character classes are known for ASCII alone, and unknown beyond it. -/

namespace Extract

/-- A string as its code points: the kernel is slow on Lean's own `String`. -/
abbrev Str := List Nat

open Lean in
macro:max "py" noWs text:str : term => do
  let mut result ← `(@List.nil Nat)
  for c in text.getString.toList.reverse do
    result ← `(@List.cons Nat (nat_lit $(Syntax.mkNumLit (toString c.toNat))) $result)
  return result

namespace Py

def chars (s : Str) : List Str := map s ([·])
def startsWith (s p : Str) : Bool := same (take s (length p)) p
def endsWith (s p : Str) : Bool := startsWith (reverse s) (reverse p)
def removePrefix (s p : Str) : Str := ite (startsWith s p) (drop s (length p)) s
def removeSuffix (s p : Str) : Str := reverse (removePrefix (reverse s) (reverse p))

def join (separator : Str) (parts : List Str) : Str :=
  List.casesOn parts [] fun part rest => append part (flatMap rest (append separator))

def suffixes (s : Str) : List Str := List.rec [[]] (fun c cs rest => (c :: cs) :: rest) s
def hasPart (s p : Str) : Bool := any (suffixes s) (startsWith · p)
def find (s p : Str) : Int := getD (indexWhere (suffixes s) (startsWith · p)) (-1)

def rfind (s p : Str) : Int :=
  let fromEnd := find (reverse s) (reverse p)
  ite (lt fromEnd 0) (-1) (len s - len p - fromEnd)

/-- What a method with `start` and `stop` looks at, and where that begins. If the bounds cross, not
even the empty string is found there. -/
def window (s : Str) (start stop : Option Int) : Option (Int × Str) :=
  let low := lowerBound s start
  ite (lt (len s) (getD start 0) || Nat.blt (upperBound s stop) low) none
    (some (.ofNat low, slice s start stop))

def found (position : Int) : Res Int := ite (lt position 0) .raised (.ok position)

def addToFirst (c : Nat) (parts : List Str) : List Str :=
  List.casesOn parts [[c]] fun part rest => (c :: part) :: rest

/-- Splits at a separator that is not empty, at most `limit` times unless that is negative. -/
def splitAt (s separator : Str) (limit : Int) : List Str :=
  List.rec (motive := fun _ => Nat → Int → List Str) (fun _ _ => [[]])
    (fun c cs rest skip limit =>
      bif Nat.blt 0 skip then rest (skip - 1) limit
      else bif and (not (same limit 0)) (startsWith (c :: cs) separator) then
        [] :: rest (length separator - 1) (sub limit 1)
      else addToFirst c (rest 0 limit)) s 0 limit

def split (s separator : Str) (limit : Int) : Res (List Str) :=
  ite (nonEmpty separator) (.ok (splitAt s separator limit)) .raised

def rsplit (s separator : Str) (limit : Int) : Res (List Str) :=
  bind (split (reverse s) (reverse separator) limit) fun parts => .ok (reverse (map parts reverse))

def partition (s separator : Str) : Res (Str × Str × Str) :=
  bind (split s separator 1) fun
    | [head, tail] => .ok (head, separator, tail)
    | _ => .ok (s, [], [])

def rpartition (s separator : Str) : Res (Str × Str × Str) :=
  bind (rsplit s separator 1) fun
    | [head, tail] => .ok (head, separator, tail)
    | _ => .ok ([], [], s)

def countParts (s p : Str) : Int :=
  ite (nonEmpty p) (sub (len (splitAt s p (-1))) 1) (add (len s) 1)

def replace (s old new : Str) (limit : Int) : Str :=
  ite (nonEmpty old) (join new (splitAt s old limit)) <|
    flatMap (enumerate (push (chars s) []) 0) fun (i, c) =>
      ite (or (lt limit 0) (lt i limit)) (append new c) c

def whitespace : Str :=
  [9, 10, 11, 12, 13, 28, 29, 30, 31, 32, 0x85, 0xa0, 0x1680, 0x2000, 0x2001, 0x2002, 0x2003,
    0x2004, 0x2005, 0x2006, 0x2007, 0x2008, 0x2009, 0x200a, 0x2028, 0x2029, 0x202f, 0x205f, 0x3000]

def splitWhere (s separators : Str) : List Str :=
  List.rec [[]] (fun c _ rest => ite (contains separators c) ([] :: rest) (addToFirst c rest)) s

def words (s : Str) : List Str := filter (splitWhere s whitespace) nonEmpty

def lines (s : Str) : List Str :=
  let parts := splitWhere (replace s [13, 10] [10] (-1))
    [10, 11, 12, 13, 28, 29, 30, 0x85, 0x2028, 0x2029]
  ite (same (get parts (-1)) (.ok [])) (slice parts none (some (-1))) parts

def lstrip (s cut : Str) : Str := List.rec [] (fun c cs rest => ite (contains cut c) rest (c :: cs)) s
def rstrip (s cut : Str) : Str := reverse (lstrip (reverse s) cut)
def strip (s cut : Str) : Str := rstrip (lstrip s cut) cut

/-- `s.split(None, limit)` -/
def someWords (s : Str) (limit : Int) : List Str :=
  ite (lt limit 0) (words s) <|
    let taken := take (words s) (toNat limit)
    let rest := lstrip (fold taken s fun s word => drop (lstrip s whitespace) (length word)) whitespace
    ite (nonEmpty rest) (push taken rest) taken

def ljust (s : Str) (width : Int) (fill : Str) : Str := append s (times fill (sub width (len s)))
def rjust (s : Str) (width : Int) (fill : Str) : Str := append (times fill (sub width (len s))) s

/-- `str.center`, which leans right when both the margin and the width are odd. -/
def center (s : Str) (width : Int) (fill : Str) : Str :=
  let margin := max 0 (width - len s)
  ljust (append (times fill (margin / 2 + margin % 2 * (width % 2))) s) width fill

/-- The `^` of a format, which always leans left. -/
def centerLeft (s : Str) (width : Int) (fill : Str) : Str :=
  ljust (append (times fill ((width - len s) / 2)) s) width fill

def zfill (s : Str) (width : Int) : Str :=
  ite (startsWith s py"-" || startsWith s py"+")
    (append (take s 1) (rjust (drop s 1) (width - 1) py"0")) (rjust s width py"0")

def within (low high c : Nat) : Bool := and (Nat.ble low c) (Nat.ble c high)
def digit := within 48 57
def capital := within 65 90
def small := within 97 122
def letter (c : Nat) : Bool := or (capital c) (small c)
def toCapital (c : Nat) : Nat := ite (small c) (c - 32) c
def toSmall (c : Nat) : Nat := ite (capital c) (c + 32) c
def isAscii (s : Str) : Bool := all s (Nat.ble · 127)
def ifAscii {α : Type} (s : Str) (result : α) : Res α := ite (isAscii s) (.ok result) .unknown

def upper (s : Str) : Res Str := ifAscii s (map s toCapital)
def lower (s : Str) : Res Str := ifAscii s (map s toSmall)
def swapCase (s : Str) : Res Str := ifAscii s (map s fun c => ite (small c) (c - 32) (toSmall c))

def capitalize (s : Str) : Res Str :=
  ifAscii s (append (map (take s 1) toCapital) (map (drop s 1) toSmall))

def title (s : Str) : Res Str :=
  ifAscii s (zipWith (32 :: s) s fun last c => ite (letter last) (toSmall c) (toCapital c))

def isSpace (s : Str) : Bool := and (nonEmpty s) (all s (contains whitespace))
def isDigit (s : Str) : Res Bool := ifAscii s (and (nonEmpty s) (all s digit))
def isAlpha (s : Str) : Res Bool := ifAscii s (and (nonEmpty s) (all s letter))
def isAlnum (s : Str) : Res Bool := ifAscii s (and (nonEmpty s) (all s fun c => letter c || digit c))
def isUpper (s : Str) : Res Bool := ifAscii s (and (any s capital) (not (any s small)))
def isLower (s : Str) : Res Bool := ifAscii s (and (any s small) (not (any s capital)))

def ord : Str → Res Int
  | [c] => .ok (.ofNat c)
  | _ => .raised

def chr (code : Int) : Res Str := ite (and (le 0 code) (le code 0x10ffff)) (.ok [toNat code]) .raised

def digitsOf (base n : Nat) : Str :=
  Nat.rec (motive := fun _ => Nat → Str → Str) (fun _ done => done)
    (fun _ more n done =>
      let done := ite (Nat.blt (n % base) 10) (48 + n % base) (87 + n % base) :: done
      bif Nat.blt n base then done else more (n / base) done) (n.log2 + 1) n []

/-- A number in a base, with `marker`, such as `0x`, after its sign. -/
def numeral (n base : Int) (marker : Str) : Str :=
  append (ite (lt n 0) py"-" []) (append marker (digitsOf (toNat base) n.natAbs))

/-- `str(n)`. CPython raises past 4,300 digits, unless it is told otherwise. -/
def decimal (n : Int) : Res Str :=
  ite (Nat.ble n.natAbs.log2 14000) (.ok (numeral n 10 [])) .unknown

/-- `int(s, base)`. Base 0, which goes by the text, is left unknown. -/
def parseInt (s : Str) (base : Int) : Res Int :=
  let text := map (strip s [9, 10, 11, 12, 13, 32]) toSmall
  let negative := startsWith text py"-"
  let text := ite (negative || startsWith text py"+") (drop text 1) text
  let marked := any [(2, py"0b"), (8, py"0o"), (16, py"0x")] fun (b, marker) =>
    same base b && startsWith text marker
  let text := ite marked (removePrefix (drop text 2) py"_") text
  let groups := splitAt text py"_" (-1)
  let digits : List Int := map (join [] groups) fun c =>
    ite (digit c) (c - 48) (ite (small c) (c - 87) 36)
  ite (same base 0 || lt 4000 (len s) || !isAscii s || any s (within 28 31)) .unknown <|
    ite (le 2 base && le base 36 && all groups nonEmpty && all digits (lt · base))
      (.ok (mul (ite negative (-1) 1) (fold digits 0 fun n d => add (mul n base) d))) .raised

def signed (numeral : Str) : Str := ite (startsWith numeral py"-") numeral (43 :: numeral)

def tupleText (items : List Str) : Str :=
  40 :: append (join py", " items) (ite (Nat.beq (length items) 1) py",)" py")")

/-- `repr(s)`, known where nothing needs an escape. -/
def quoted (s : Str) : Res Str :=
  ite (all s fun c => within 32 126 c && !contains py"'\\" c) (.ok (39 :: push s 39)) .unknown

end Extract.Py
