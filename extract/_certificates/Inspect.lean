import Lean.Replay
import Lean.Util.FoldConsts

/-!
Judges the modules that hold, or import, Lean from a certificate's author. This is a program, and
part of no proof.

To import such a module is to take on its notation and macros, after which neither a statement nor
`#print axioms` means anything. So they are not imported. Their declarations are read as data, and
the kernel adds them one by one to an environment of trusted modules, whose names they cannot take.

Usage: `lean --run Inspect.lean LIBRARY MODULE... -- THEOREM...`. The n-th theorem must prove
`Certificate.statement<n>`, from the trusted module `Game.Certificate`. Prints its axioms on a line.
-/

open Lean

def allowed : List Name := [``propext, ``Quot.sound, ``Classical.choice]

def refuse (cause : String) : IO α := throw (.userError cause)

def axiomsOf (env : Kernel.Environment) (root : Name) : IO (Array Name) := do
  let mut (waiting, seen, found) := (#[root], NameSet.empty, #[])
  while !waiting.isEmpty do
    let name := waiting.back!
    waiting := waiting.pop
    if seen.contains name then continue
    seen := seen.insert name
    let some constant := env.find? name | refuse s!"{name} is not declared"
    if constant matches .axiomInfo _ then found := found.push name
    for used in constant.getUsedConstantsAsSet do waiting := waiting.push used
  return found

/-- A name that is taken keeps its meaning. -/
def extended (env : Environment) (module : ModuleData) : IO Environment := do
  let fresh := module.constants.filter fun constant => (env.toKernelEnv.find? constant.name).isNone
  env.replay (.ofList (fresh.toList.map fun constant => (constant.name, constant)))

def main (arguments : List String) : IO Unit := do
  let (library :: names, _ :: theorems) := arguments.span (· != "--") | refuse "bad arguments"
  initSearchPath (← findSysroot)
  let mut waiting ← names.mapM fun name => do
    return (name.toName, (← readModuleData (modToFilePath library name.toName "olean")).1)
  let isWaiting (modules : List (Name × ModuleData)) (i : Import) := modules.any (·.1 == i.module)
  let imports := (waiting.flatMap (·.2.imports.toList)).filter (!isWaiting waiting ·)
  let trusted := (`Game.Certificate :: imports.map (·.module)).map fun module => { module }
  let mut env ← importModules trusted.toArray {}
  while !waiting.isEmpty do
    let (ready, later) := waiting.partition (!·.2.imports.any (isWaiting waiting))
    if ready.isEmpty then refuse "the modules import each other"
    for (_, module) in ready do env ← extended env module
    waiting := later
  for (name, n) in theorems.zipIdx do
    let check := Name.num `Certificate.check n
    let type := .const (.str `Certificate s!"statement{n}") []
    let proof := .thmInfo { name := check, levelParams := [], type, value := .const name.toName [] }
    let checked ← try env.replay (.ofList [(check, proof)])
      catch _ => refuse s!"{name} does not prove the statement that the toolkit generates"
    let axioms ← axiomsOf checked.toKernelEnv check
    if let some other := axioms.find? (!allowed.contains ·) then
      refuse s!"{name}: it rests on {other}, which is not an allowed axiom"
    IO.println s!"AXIOMS {" ".intercalate (axioms.toList.map toString)}"
