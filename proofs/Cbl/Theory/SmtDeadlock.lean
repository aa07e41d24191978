import Cbl.Theory.SmtJoin

/-! # The SMT queries without ranks, which take over where a search through ranks bogs down -/

namespace Cbl.Smt

variable {n : Nat} {rows : List (Erc n)}

/-- Some constraints all block each other exactly when the rows are inconsistent. -/
theorem deadlock_inconsistent :
    (∃ U : Fin n → Prop, (∃ c, U c) ∧ ∀ c, U c → Blocked rows U c) ↔ ¬ Consistent rows := by
  constructor
  · rintro ⟨U, ⟨c, hc⟩, each⟩ ⟨r, sat⟩
    have shares : Shares rows (· = c) (fun _ => False) :=
      ⟨U, True, ⟨c, hc⟩, fun d hd => .inl (each d hd), by simp⟩
    obtain ⟨_, none, _⟩ := shares.exists_above rfl sat
    exact none
  · intro inconsistent
    have stuck : Rcd.unplaced rows (fun _ => false) ≠ [] := by simpa [← rcd_complete, rcd] using inconsistent
    exact ⟨_, List.exists_mem_of_ne_nil _ stuck, fun c hc => unplaced_blocked hc rfl⟩

/-- A consistent set entails `x` exactly when the L's of `x` lie in a set whose members are each blocked
or a W of `x`. -/
theorem deadlock_entails {x : Erc n} (consistent : Consistent rows) :
    (∃ U : Fin n → Prop, (∀ l, x l = .L → U l) ∧ ∀ c, U c → Blocked rows U c ∨ x c = .W) ↔ Entails rows x := by
  constructor
  · rintro ⟨U, held, each⟩ r sat
    refine Ranking.satisfies_iff.2 fun l hl => ?_
    have shares : Shares rows (· = l) (x · = .W) :=
      ⟨U, False, ⟨l, held l hl⟩, fun c hc => (each c hc).imp id (⟨·, id⟩), by simpa using held l hl⟩
    obtain ⟨w, hw, above⟩ := shares.exists_above rfl sat
    have := r.distinct w l
    exact ⟨w, by grind⟩
  · intro entails
    refine ⟨(· ∈ Rcd.unplaced rows (x · = .W)),
      of_decide_eq_true (entailmentTest_of_entails consistent entails), fun c hc => ?_⟩
    by_cases held : x c = .W
    · exact .inr held
    · exact .inl (unplaced_blocked hc (by simpa))

end Cbl.Smt
