import Lean
import Cbl

/-!
# What the proofs rest on

Prints the axioms of each main theorem. Fails if anything in the library rests on an axiom beyond
Lean's standard three, which catches unfinished proofs and `native_decide` too, or if the compiler
could run other code than the definitions that the theorems speak of.
-/

open Lean Cbl

def mainTheorems : List Name := [
  ``satisfies_ercOf_iff, ``satisfies_fusion, ``inconsistent_iff_fusion,
  ``rcd_sound, ``rcd_complete, ``entailmentTest_iff, ``entails_iff_fusion,
  ``join_entailed, ``join_entails, ``merchant_sound, ``merchant_complete, ``merchant_closures,
  ``Smt.order_consistent, ``Smt.rank_consistent, ``Smt.order_entails, ``Smt.rank_entails,
  ``Smt.joinMisses_iff, ``Smt.deadlock_inconsistent, ``Smt.deadlock_entails,
  ``Lp.feasible_iff, ``Lp.Solves.satisfies, ``Lp.entails_iff_denial,
  ``Counterexample.join_needs_satisfiable, ``Counterexample.merchant_needs_closure,
  ``Counterexample.merchant_needs_consistency, ``Counterexample.unit_coefficients_are_wrong,
  ``faults_sound, ``Run.Holds.none_lost]

def standardAxioms : List Name := [``propext, ``Classical.choice, ``Quot.sound]

def audit (info : ConstantInfo) : CoreM Unit := do
  let env ← getEnv
  for used in ← collectAxioms info.name do
    unless standardAxioms.contains used do
      logError m!"{info.name} rests on {used}"
  if info.isUnsafe || isExtern env info.name || (Compiler.getImplementedBy? env info.name).isSome then
    logError m!"{info.name} is unsafe, or is compiled from other code"

run_meta do
  for name in mainTheorems do
    IO.println s!"{name}: {(← collectAxioms name).qsort Name.lt |>.toList}"
  let header := (← getEnv).header
  let mut count := 0
  for module in header.moduleNames, data in header.moduleData do
    if module.getRoot == `Cbl then
      data.constants.forM (audit ·)
      count := count + data.constants.size
  IO.println s!"Audited {count} declarations."
