import Extract.Py.Str

/-! Regular expressions, matched by backtracking in the order in which CPython tries. -/

namespace Extract.Py

inductive Regex where
  /-- Each two characters of `ranges` are the ends of one. -/
  | among (ranges : Str) (wanted : Bool)
  | text (s : Str)
  | seq (first second : Regex)
  | alt (first second : Regex)
  | group (number : Int) (body : Regex)
  /-- What that group has matched. -/
  | again (number : Int)
  /-- A negative `most` is no limit. Unless the count is small or fixed, the body is never empty. -/
  | loop (least most : Int) (greedy : Bool) (body : Regex)
  /-- Whether the body matches from `back` characters ago, without moving on. -/
  | look (back : Int) (wanted : Bool) (body : Regex)

namespace Regex

structure Place where
  index : Int
  rest : Str
  /-- The latest span of each group comes first. -/
  spans : List (Int × Int × Int)

abbrev Then := Place → Option Place

def inRanges : Str → Nat → Bool
  | low :: high :: others, c => within low high c || inRanges others c
  | _, _ => false

def Place.span (p : Place) (number : Int) : Option (Int × Int) :=
  first p.spans fun entry => ite (same entry.1 number) (some entry.2) none

def past (s : Str) (next : Then) : Then
  | ⟨index, rest, spans⟩ =>
    bif startsWith rest s then next ⟨add index (len s), drop rest (length s), spans⟩ else none

def either (first : Option Place) (second : Unit → Option Place) : Option Place :=
  match first with
  | some found => some found
  | none => second ()

def repeated (body : Then → Then) (least most : Int) (greedy : Bool) (next : Then) :
    Nat → Int → Then
  | 0, _, _ => none
  | fuel + 1, count, p =>
    let more := fun _ : Unit => body (repeated body least most greedy next fuel (add count 1)) p
    bif lt count least then more () else bif same count most then next p
    else bif greedy then either (more ()) fun _ => next p else either (next p) more

def run (whole : Str) : Regex → Then → Then
  | among ranges wanted, next, p =>
    match p with
    | ⟨index, c :: rest, spans⟩ =>
      bif same (inRanges ranges c) wanted then next ⟨add index 1, rest, spans⟩ else none
    | _ => none
  | text s, next, p => past s next p
  | seq first second, next, p => run whole first (run whole second next) p
  | alt first second, next, p => either (run whole first next p) fun _ => run whole second next p
  | group number body, next, p =>
    run whole body (fun q => next { q with spans := (number, p.index, q.index) :: q.spans }) p
  | again number, next, p =>
    (p.span number).bind fun span => past (slice whole span.1 span.2) next p
  | loop least most greedy body, next, p =>
    repeated (run whole body) least most greedy next (length whole + toNat least + 2) 0 p
  | look back wanted body, next, p =>
    let index := sub p.index back
    let start := bif same back 0 then p else { p with index, rest := drop whole (toNat index) }
    match bif lt index 0 then none else run whole body some start with
    | some found => bif wanted then next { p with spans := found.spans } else none
    | none => bif wanted then none else next p

/-- The spans of the whole match and of each group, with -1 for a group that took no part. -/
def spans (groups : Int) (p : Place) : List (Int × Int) :=
  map (range 0 (add groups 1)) fun number => getD (p.span number) (-1, -1)

def attempt (r : Regex) (whole : Str) (index : Int) (mayBeEmpty : Bool) : Option Place :=
  run whole (group 0 r) (fun p => bif mayBeEmpty || lt index p.index then some p else none)
    ⟨index, drop whole (toNat index), []⟩

/-- The match that begins at `start`, if there is one. -/
def anchored (r : Regex) (groups : Int) (whole : Str) (start : Int) : List (List (Int × Int)) :=
  map (attempt r whole start true).toList (spans groups)

def scan (r : Regex) (whole : Str) : Nat → Int → Bool → List Place
  | 0, _, _ => []
  | fuel + 1, index, mayBeEmpty =>
    bif lt (len whole) index then [] else
    match attempt r whole index mayBeEmpty with
    | some p => p :: scan r whole fuel p.index (lt index p.index)
    | none => scan r whole fuel (add index 1) true

/-- All the matches from `start` on. After an empty one, the next may begin at the same place. -/
def every (r : Regex) (groups : Int) (whole : Str) (start : Int) : List (List (Int × Int)) :=
  map (scan r whole (2 * length whole + 2) start true) (spans groups)

end Extract.Py.Regex
