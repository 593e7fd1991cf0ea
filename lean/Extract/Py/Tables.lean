prelude
import Extract.Py.Lists

/-! A set is a sorted list without repeats. A dict is a list of pairs in the order of insertion. -/

namespace Extract.Py
variable {α κ ν : Type}

def setAdd [Ordered α] (s : List α) (x : α) : List α :=
  List.rec [x] (fun y ys rest => Ordering.rec (x :: y :: ys) (y :: ys) (y :: rest) (cmp x y)) s

def union [Ordered α] (s items : List α) : List α :=
  List.rec s (fun x _ rest => setAdd rest x) items

def toSet [Ordered α] (items : List α) : List α := union [] items

/-- The same set. Where there are many items out of order, it sorts them first. -/
def toLargeSet [Ordered α] (items : List α) : List α :=
  toSet <| ite (or (Nat.ble (length items) (nat_lit 40))
    (not (any (zipWith (drop items (nat_lit 1)) items before) fun falls => falls))) items (sorted items)

def discard [Same α] (s : List α) (x : α) : List α := filter s fun y => not (same x y)
def intersection [Same α] (s items : List α) : List α := filter s (contains items)
def minus [Same α] (s items : List α) : List α := filter s fun x => not (contains items x)
def subset [Same α] (s t : List α) : Bool := all s (contains t)
def properSubset [Same α] (s t : List α) : Bool := and (subset s t) (not (subset t s))
def disjoint [Same α] (s t : List α) : Bool := not (any s (contains t))

def symmetricDifference [Same α] [Ordered α] (s items : List α) : List α :=
  union (minus s items) (minus items s)

def lookup [Same κ] (d : List (κ × ν)) (key : κ) : Option ν :=
  List.rec none (fun entry _ rest => Bool.rec rest (some entry.2) (same key entry.1)) d

def hasKey [Same κ] (d : List (κ × ν)) (key : κ) : Bool := isSome (lookup d key)
def dictGet [Same κ] (d : List (κ × ν)) (key : κ) : Res ν := unwrap (lookup d key)
def keys (d : List (κ × ν)) : List κ := map d Prod.fst
def values (d : List (κ × ν)) : List ν := map d Prod.snd

def dictSet [Same κ] (d : List (κ × ν)) (key : κ) (value : ν) : List (κ × ν) :=
  List.rec [(key, value)] (fun entry others rest =>
    Bool.rec (entry :: rest) ((key, value) :: others) (same key entry.1)) d

def dictGetOr [Same κ] (d : List (κ × ν)) (key : κ) (value : ν) : ν := getD (lookup d key) value

/-- `d.setdefault(key, value)` -/
def dictDefault [Same κ] (d : List (κ × ν)) (key : κ) (value : ν) : List (κ × ν) :=
  ite (hasKey d key) d (push d (key, value))

def dictDiscard [Same κ] (d : List (κ × ν)) (key : κ) : List (κ × ν) :=
  filter d fun entry => not (same key entry.1)

def dictUpdate [Same κ] (d entries : List (κ × ν)) : List (κ × ν) :=
  fold entries d fun d entry => dictSet d entry.1 entry.2

def toDict [Same κ] (entries : List (κ × ν)) : List (κ × ν) := dictUpdate [] entries

/-- Dicts are equal whatever their order, so they are compared in this form. -/
def byKey [Ordered κ] (d : List (κ × ν)) : List (κ × ν) :=
  sortedByKey (map d fun entry => (entry.1, entry)) false

end Extract.Py
