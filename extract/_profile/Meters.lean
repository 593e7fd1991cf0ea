/-!
Has the kernel count its own work, by the line of Python that asked for it.

The kernel counts how often it unfolds each definition. So each site gets a *meter*: some identity
functions of its own, the *ticks*. The checks are copied with a tick inside every function body, and
the runtime's copy takes the meter as one more argument. Work that is put off, or found in the cache,
is so charged just as the kernel does it.

The copies are not well typed, and are added unchecked, to an environment that is thrown away.
-/

open Lean

namespace Meters

/-- The first tick counts how often the site runs. Each later one weighs twice the one before. -/
inductive Meter where
  | mk (runs t1 t2 t3 t4 t5 t6 t7 t8 t9 t10 t11 t12 t13 t14 : Nat → Nat)

def heaviest := 14
def weightOf (tick : Nat) : Nat := 8 <<< tick

/-- Entering a body costs as much as copying this many nodes of it. -/
def entry := 16

def tickFor (nodes : Nat) : Nat := min heaviest (((entry + nodes) * 7 / 40).log2)

def meterName (site : Nat) : Name := .num `meter site
def meterOf (site : Nat) : Expr := .const (meterName site) []
def ticked (meter : Expr) (tick : Nat) (e : Expr) : Expr := .app (.proj ``Meter tick meter) e

/-- Gives `value`, with one tick for each fourfold length of `size` from so many bits on. -/
noncomputable def bySize (bits : Nat) (a b c d e : Nat → Nat) (size value : Nat) : Nat :=
  let past (times : Nat) (tick : Nat → Nat) (further : Nat) : Nat :=
    Bool.rec value (tick further) (Nat.ble (Nat.shiftLeft (nat_lit 1) (Nat.mul bits times)) size)
  past 1 a (past 4 b (past 16 c (past 64 d (past 256 e value))))

/-- Big numbers are no unfoldings. Each operation takes time by its longest number. -/
noncomputable def linear (op : Nat → Nat → Nat) (meter : Meter) (x y : Nat) : Nat :=
  meter.casesOn fun _ _ t2 _ t4 _ t6 _ t8 _ t10 _ _ _ _ =>
    bySize 32768 t2 t4 t6 t8 t10 (Nat.lor x (op x y)) (op x y)

/-- A product takes far longer, if both of its factors are long. -/
noncomputable def product (op : Nat → Nat → Nat) (meter : Meter) (x y : Nat) : Nat :=
  meter.casesOn fun _ _ t2 _ _ t5 _ _ t8 _ _ t11 _ _ t14 =>
    bySize 4096 t2 t5 t8 t11 t14 (Bool.rec y x (Nat.ble x y)) (linear op meter x y)

def products := [``Nat.mul, ``Nat.div, ``Nat.mod, ``Nat.gcd]
def linears := [``Nat.add, ``Nat.sub, ``Nat.pow, ``Nat.land, ``Nat.lor, ``Nat.xor,
  ``Nat.shiftLeft, ``Nat.shiftRight]
/-- The kernel knows these by their names. -/
def others := [``Nat.beq, ``Nat.ble, ``Nat.log2, ``Char.ofNat, ``String.ofList]

/-- The nodes that the kernel copies when it fills in the variables from `low` up to `high`. -/
def copied (low high : Nat) (e : Expr) : Nat :=
  if e.looseBVarRange ≤ low then 0 else
  let node (inside : Nat) := if inside == 0 then 0 else inside + 1
  match e with
  | .bvar i => if i < high then 1 else 0
  | .app f a => node (copied low high f + copied low high a)
  | .lam _ _ body _ => node (copied (low + 1) (high + 1) body)
  | .letE _ _ value body _ => node (copied low high value + copied (low + 1) (high + 1) body)
  | .proj _ _ inner | .mdata _ inner => node (copied low high inner)
  | _ => 0

def siteOf : Expr → Option Nat
  | .app (.app (.app (.app (.const ``Function.const _) _) _) _) (.lit (.natVal site)) => site
  | _ => none

structure Copying where
  env : Environment
  /-- The definitions that have a site of their own. Others are charged to their caller's. -/
  home : Name → Option Nat
  /-- Without meters, only the marks are taken out, so that the real time can be measured. -/
  isMetered : Bool

def Copying.name (c : Copying) (n : Name) : Name := (if c.isMetered then `metered else `plain) ++ n

def Copying.takes (c : Copying) (n : Name) : Bool :=
  match c.env.find? n with
  | some (.defnInfo d) =>
    !d.type.getForallBody.isSort && !others.contains n && (c.isMetered || (`Game).isPrefixOf n)
  | _ => false

def Copying.tick (c : Copying) (meter : Expr) (variables : Nat) (body copy : Expr) : Expr :=
  if c.isMetered then ticked meter (tickFor (copied 0 variables body)) copy else copy

/-- The state collects the definitions that the copy needs. `bound` counts the binders just above. -/
def Copying.copy (c : Copying) (meter : Expr) (bound : Nat) (e : Expr) : StateM (List Name) Expr :=
  match e with
  | .const n levels => do
    if c.isMetered && products.contains n then return mkApp2 (.const ``product []) e meter
    if c.isMetered && linears.contains n then return mkApp2 (.const ``linear []) e meter
    if !c.takes n then return e
    modify (n :: ·)
    let copy := Expr.const (c.name n) levels
    return if c.isMetered && (c.home n).isNone then .app copy meter else copy
  | .app (.app (.app (.app (.const ``Function.const _) _) _) inner) (.lit (.natVal site)) => do
    let copy ← c.copy (meterOf site) 0 inner
    return if c.isMetered then ticked (meterOf site) 0 copy else copy
  | .app f a => do
    -- What only sequences statements goes with the statement.
    let isGlue := e.isAppOf ``Extract.Py.bind || e.isAppOf ``Extract.Py.ite
    let meter := if isGlue then ((e.getAppArgs.findSome? siteOf).map meterOf).getD meter else meter
    return .app (← c.copy meter 0 f) (← c.copy meter 0 a)
  | .lam n type body info => do
    let copy ← c.copy meter (bound + 1) body
    return .lam n type (if body.isLambda then copy else c.tick meter (bound + 1) body copy) info
  | .letE n type value body flag => do
    let meter := ((siteOf value).map meterOf).getD meter
    return .letE n type (← c.copy meter 0 value) (c.tick meter 1 body (← c.copy meter 0 body)) flag
  | .proj type i inner => return .proj type i (← c.copy meter 0 inner)
  | .mdata _ inner => c.copy meter bound inner
  | _ => return e

def define (env : Kernel.Environment) (name : Name) (levelParams : List Name) (type value : Expr) :
    IO Kernel.Environment :=
  let declared := .defnDecl { name, levelParams, type, value, hints := .abbrev, safety := .safe }
  IO.ofExcept ((env.addDeclWithoutChecking declared).mapError fun _ => s!"cannot add {name}")

def Copying.addAll (c : Copying) (env : Kernel.Environment) (roots : List Name) :
    IO Kernel.Environment := do
  let (given, meterType) := (Expr.fvar ⟨`meter⟩, Expr.const ``Meter [])
  let mut (env, pending) := (env, roots)
  while true do
    let n :: rest := pending | break
    pending := rest
    let some (.defnInfo d) := c.env.find? n | continue
    if (env.find? (c.name n)).isSome then continue
    let (copy, needed) := (c.copy (((c.home n).map meterOf).getD given) 0 d.value).run pending
    pending := needed
    env ← if c.isMetered && (c.home n).isNone then
      define env (c.name n) d.levelParams (.forallE `meter meterType d.type .default)
        (.lam `meter meterType (copy.abstract #[given]) .default)
    else define env (c.name n) d.levelParams d.type copy
  return env

def addMeters (env : Kernel.Environment) (sites : Nat) : IO Kernel.Environment := do
  let nat := Expr.const ``Nat []
  let (type, identity) := (Expr.forallE `x nat nat .default, Expr.lam `x nat (.bvar 0) .default)
  let mut env := env
  for site in [:sites] do
    let ticks := (Array.range (heaviest + 1)).map (Name.num (meterName site))
    env ← ticks.foldlM (define · · [] type identity) env
    env ← define env (meterName site) [] (.const ``Meter [])
      (mkAppN (.const ``Meter.mk []) (ticks.map (.const · [])))
  return env

def checked (env : Kernel.Environment) (check : Name) : IO Kernel.Environment := do
  let (bool, yes) := (Expr.const ``Bool [], Expr.const ``Bool.true [])
  let type := mkApp3 (.const ``Eq [1]) bool (.const check []) yes
  let value := mkApp2 (.const ``Eq.refl [1]) bool yes
  let result := env.addDeclCore 0 100000000 (.thmDecl { name := `passes, levelParams := [], type, value }) none
  IO.ofExcept (result.mapError fun _ => "the kernel does not accept the sample")

/-- Triples of a site, a weight and a count. The weight 0 stands for runs. -/
def readings (env : Kernel.Environment) : String :=
  env.diagnostics.unfoldCounter.foldl (init := "") fun text name count =>
    match name with
    | .num (.num `meter site) tick => s!"{text} {site},{if tick == 0 then 0 else weightOf tick},{count}"
    | _ => text

/-- Site 0 is for comparing with the record, and site 1 for unpacking it. -/
def profile (sites : Nat) (homes : List (Name × Nat)) (checks : List Name) : CoreM Unit := do
  let env ← getEnv
  let homes := Std.HashMap.ofList (homes ++ checks.map (·, 0))
  let home (n : Name) := homes[n]? <|>
    match (env.getModuleIdxFor? n).map (env.header.moduleNames[·.toNat]!) with
    | some `Game.Sample => some 1
    | some `Game.Interface => some 0
    -- A mask is computed once, for all who use it.
    | _ => if (env.find? n).any (·.type.isConstOf ``Nat) then some 0 else none
  let (plain, metered) : Copying × Copying := (⟨env, home, false⟩, ⟨env, home, true⟩)
  let ready ← metered.addAll (← plain.addAll (← addMeters env.toKernelEnv sites) checks) checks
  for check in checks do
    IO.eprintln "began"
    discard <| checked ready (plain.name check)
    IO.eprintln "ended"
    IO.eprintln s!"counted{readings (← checked (ready.enableDiag true) (metered.name check))}"

end Meters
