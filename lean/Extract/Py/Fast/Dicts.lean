prelude
import Extract.Py.Fast.Journals

/-! A dict whose entries are added and replaced. -/

namespace Extract.Py.Fast
variable {κ ν : Type}

structure Entries (κ ν : Type) where
  first : List (κ × ν)
  journal : List (κ × ν)

namespace Entries

noncomputable section

def of (d : List (κ × ν)) : Entries κ ν := ⟨d, []⟩
def kept (e : Entries κ ν) : Entries κ ν := Entries.rec mk e

def dictSet (e : Entries κ ν) (key : κ) (value : ν) : Entries κ ν :=
  Entries.rec (fun first journal => ⟨first, (key, value) :: journal⟩) e

variable [Same κ]

def replayed (d journal : List (κ × ν)) : List (κ × ν) :=
  List.rec d (fun write _ earlier => Py.dictSet earlier write.1 write.2) journal

def items (e : Entries κ ν) : List (κ × ν) := replayed e.first e.journal

variable [Coded κ] [Coded ν]

def latest (first journal : List (κ × ν)) (key : κ) : Option ν := recall journal key (search first key) some
def lookup (e : Entries κ ν) (key : κ) : Option ν := Entries.rec (latest · · key) e
def hasKey (e : Entries κ ν) (key : κ) : Bool := isSome (e.lookup key)
def dictGet (e : Entries κ ν) (key : κ) : Res ν := unwrap (e.lookup key)
def dictGetOr (e : Entries κ ν) (key : κ) (value : ν) : ν := getD (e.lookup key) value
def dictDefault (e : Entries κ ν) (key : κ) (value : ν) : Entries κ ν := ite (e.hasKey key) e.kept (e.dictSet key value)

/-- The writes that added a key, the latest first. -/
def added (first journal : List (κ × ν)) : List (κ × ν) :=
  List.rec [] (fun write earlier rest => Option.rec (write :: rest) (fun _ => rest) (latest first earlier write.1)) journal

def len (e : Entries κ ν) : Int :=
  Entries.rec (fun first journal => .ofNat ((length first).add (length (added first journal)))) e

def nonEmpty (e : Entries κ ν) : Bool := Entries.rec (fun first journal => or (Py.nonEmpty first) (Py.nonEmpty journal)) e

/-- Every dict's keys do, but its type does not say so. -/
def keysDiffer (d : List (κ × ν)) : Bool :=
  List.rec true (fun entry later rest => recall later entry.1 rest fun _ => false) d

def finished (e : Entries κ ν) : List (κ × ν) :=
  Entries.rec (fun first journal => ite (or ((length journal).ble (nat_lit 8)) (not (keysDiffer first)))
    (replayed first journal)
    (map (append first (reverse (added first journal))) fun entry => recall journal entry.1 entry (entry.1, ·))) e

end

variable [Same κ] {e : Entries κ ν}

theorem of_is {d : List (κ × ν)} : Is items (of d) d := ⟨rfl⟩
theorem kept_is : Is items e.kept (Py.kept e.items) := ⟨(Py.kept_eq _).symm⟩
theorem dictSet_is {key value} : Is items (e.dictSet key value) (Py.dictSet e.items key value) := ⟨rfl⟩

private theorem set_cons (entry : κ × ν) (d : List (κ × ν)) key value : Py.dictSet (entry :: d) key value =
    if same key entry.1 then (key, value) :: d else entry :: Py.dictSet d key value := ite_eq ..

private theorem lookup_set (d : List (κ × ν)) key value other :
    Py.lookup (Py.dictSet d key value) other = if same other key then some value else Py.lookup d other := by
  induction d with
  | nil => exact lookup_first ..
  | cons entry d ih =>
    by_cases found : key = entry.1 <;> by_cases asked : other = entry.1 <;> simp [set_cons, lookup_first, Ne.symm, *]

private theorem lookup_none {d : List (κ × ν)} {key} : Py.lookup d key = none ↔ key ∉ d.map Prod.fst := by
  induction d with
  | nil => simp [Py.lookup]
  | cons entry d ih => rw [lookup_first, List.map_cons, List.mem_cons]; split <;> simp_all

private theorem set_new {d : List (κ × ν)} {key value} (h : Py.lookup d key = none) :
    Py.dictSet d key value = d ++ [(key, value)] := by
  induction d with
  | nil => rfl
  | cons entry d ih => rw [lookup_first] at h; rw [set_cons]; split <;> simp_all

private theorem set_keys {d : List (κ × ν)} {key value old} (h : Py.lookup d key = some old) :
    (Py.dictSet d key value).map Prod.fst = d.map Prod.fst := by
  induction d with
  | nil => cases h
  | cons entry d ih => rw [lookup_first] at h; rw [set_cons]; split <;> simp_all

private theorem lookup_of_mem {d : List (κ × ν)} (differ : (d.map Prod.fst).Nodup) {entry} (h : entry ∈ d) :
    Py.lookup d entry.1 = some entry.2 := by
  induction d with
  | nil => cases h
  | cons other d ih => by_cases found : entry.1 = other.1 <;> simp [lookup_first, found] <;> grind

variable [Coded κ] [Coded ν] [Decodes κ] [Decodes ν]

private theorem latest_eq (first journal : List (κ × ν)) key :
    latest first journal key = Py.lookup (replayed first journal) key := by
  rw [latest, recall_eq, search_eq]
  induction journal with
  | nil => rfl
  | cons write journal ih => refine .trans ?_ (lookup_set (replayed first journal) ..).symm; rw [lookup_first, ← ih]; split <;> rfl

theorem lookup_eq : lookup (κ := κ) (ν := ν) = fun e key => Py.lookup e.items key := by
  funext ⟨_, _⟩ _; exact latest_eq ..

theorem hasKey_eq : hasKey (κ := κ) (ν := ν) = fun e key => Py.hasKey e.items key := by
  funext _ _; rw [hasKey, lookup_eq]; rfl

theorem dictGet_eq : dictGet (κ := κ) (ν := ν) = fun e key => Py.dictGet e.items key := by
  funext _ _; rw [dictGet, lookup_eq]; rfl

theorem dictGetOr_eq : dictGetOr (κ := κ) (ν := ν) = fun e key value => Py.dictGetOr e.items key value := by
  funext _ _ _; rw [dictGetOr, lookup_eq]; rfl

theorem dictDefault_is {key value} : Is items (e.dictDefault key value) (Py.dictDefault e.items key value) := by
  simp only [dictDefault, Py.dictDefault, hasKey_eq, Py.hasKey]
  cases h : Py.lookup e.items key with
  | none => exact ⟨(set_new h).trans (push_eq ..).symm⟩
  | some => exact ⟨rfl⟩

private theorem keys_replayed (first journal : List (κ × ν)) :
    (replayed first journal).map Prod.fst = (first ++ (added first journal).reverse).map Prod.fst ∧
      ((first.map Prod.fst).Nodup → ((replayed first journal).map Prod.fst).Nodup) ∧ ∀ entry ∈ added first journal, entry ∈ journal := by
  induction journal with
  | nil => simp [replayed, added]
  | cons write journal ih =>
    rw [show replayed first (write :: journal) = Py.dictSet (replayed first journal) write.1 write.2 from rfl,
      show added first (write :: journal) = Option.rec (write :: added first journal) (fun _ => added first journal)
        (latest first journal write.1) from rfl, latest_eq]
    cases h : Py.lookup (replayed first journal) write.1 with
    | none =>
      have := lookup_none.mp h
      rw [set_new h, List.map_append]
      exact ⟨by simp [ih.1], fun h => List.nodup_append.mpr ⟨ih.2.1 h, by simp, by grind⟩, by grind⟩
    | some => rw [set_keys h]; exact ⟨ih.1, ih.2.1, fun _ h => .tail _ (ih.2.2 _ h)⟩

theorem len_eq : len (κ := κ) (ν := ν) = fun e => Py.len e.items := by
  funext ⟨first, journal⟩
  have := congrArg List.length (keys_replayed first journal).1
  simp_all [len, items]

omit [Coded κ] [Coded ν] [Decodes κ] [Decodes ν] in
theorem nonEmpty_eq : nonEmpty (κ := κ) (ν := ν) = fun e => Py.nonEmpty e.items := by
  funext ⟨first, journal⟩
  cases journal with
  | nil => cases first <;> rfl
  | cons write journal =>
    show or (Py.nonEmpty first) true = Py.nonEmpty (Py.dictSet (replayed first journal) _ _)
    cases replayed first journal with
    | nil => simp [Py.dictSet]
    | cons => rw [set_cons]; split <;> simp

private theorem differ_of {d : List (κ × ν)} (h : keysDiffer d = true) : (d.map Prod.fst).Nodup := by
  induction d with
  | nil => exact .nil
  | cons entry d ih =>
    rw [show keysDiffer (entry :: d) = recall d entry.1 (keysDiffer d) fun _ => false from rfl, recall_eq] at h
    cases seen : Py.lookup d entry.1 <;> rw [seen] at h
    · exact List.nodup_cons.mpr ⟨lookup_none.mp seen, ih h⟩
    · cases h

theorem finished_eq : finished (κ := κ) (ν := ν) = items := by
  funext ⟨first, journal⟩
  simp only [finished, items, ite_eq]
  split
  · rfl
  have differ := differ_of (d := first) (by simp_all)
  obtain ⟨keys, still, written⟩ := keys_replayed first journal
  rw [map_eq, append_eq, reverse_eq]
  -- Both lists have the same keys, and each value is the one that a search gives.
  suffices (first ++ (added first journal).reverse).map (fun entry => (entry.1, some (recall journal entry.1 entry (entry.1, ·)).2))
      = (replayed first journal).map fun entry => (entry.1, some entry.2) by
    refine (List.map_inj_right (f := fun entry : κ × ν => (entry.1, some entry.2)) (by simp)).mp ?_
    rw [← this, List.map_map]
    exact List.map_congr_left fun entry _ => by simp only [Function.comp, recall_eq]; cases Py.lookup journal entry.1 <;> rfl
  have searched := congrArg (List.map fun key => (key, Py.lookup (replayed first journal) key)) keys
  rw [List.map_map, List.map_map] at searched
  refine (List.map_congr_left fun entry inside => ?_).trans (searched.symm.trans (List.map_congr_left fun entry inside => ?_))
  · simp only [Function.comp, ← latest_eq, latest, recall_eq, search_eq]
    cases seen : Py.lookup journal entry.1 with
    | some => rfl
    | none =>
      have : entry ∈ first := by have := lookup_none.mp seen; grind
      simp [lookup_of_mem differ this]
  · simp [lookup_of_mem (still differ) inside]

end Extract.Py.Fast.Entries
