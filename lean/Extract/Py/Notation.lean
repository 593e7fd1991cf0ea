import Extract.Py.Lists

/-!
The notation of translated definitions. Numerals and arithmetic are on `Int`, and conditions on
`Bool`. Each symbol stands for a primitive whose `simp` lemma equates it with Lean's own, and spares
the kernel the type classes in between.
-/

namespace Extract.Py.Notation

/-- Goes on with the value of something that can fail, or fails as it did. -/
scoped syntax:10 "let " Lean.binderIdent (" : " term)? " ← " term "; " term : term

scoped macro_rules
  | `(let $x:ident : $type ← $value; $rest) => `(Py.bind $value fun ($x : $type) => $rest)
  | `(let _ : $type ← $value; $rest) => `(Py.bind $value fun (_ : $type) => $rest)
  | `(if $c then $yes else $no) => `(Py.ite $c $yes $no)
  | `($a && $b && $c) => `($a && ($b && $c))
  | `($a || $b || $c) => `($a || ($b || $c))
  | `($a && $b) => `(Py.and $a $b)
  | `($a || $b) => `(Py.or $a $b)
  | `(!$a) => `(Py.not $a)
  | `($a == $b) => `(Same.same $a $b)
  | `($a != $b) => `(Py.not (Same.same $a $b))
  | `($a < $b) => `(Py.lt $a $b)
  | `($a ≤ $b) => `(Py.le $a $b)
  | `($a > $b) => `(Py.lt $b $a)
  | `($a ≥ $b) => `(Py.le $b $a)
  | `($a + $b) => `(Py.add $a $b)
  | `($a - $b) => `(Py.sub $a $b)
  | `($a * $b) => `(Py.mul $a $b)
  | `($a / $b) => `(Py.div $a $b)
  | `($a % $b) => `(Py.mod $a $b)
  | `(-$a) => `(Py.neg $a)
  | `($a ++ $b) => `(Py.append $a $b)

scoped macro_rules
  | `($n:num) => `(@OfNat.ofNat Int (nat_lit $n) (@instOfNat (nat_lit $n)))

end Extract.Py.Notation
