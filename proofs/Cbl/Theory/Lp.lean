import Cbl.Theory.Rankings

/-! # The LP encoding, over the rationals -/

namespace Cbl.Lp

variable {n : Nat} {rows : List (Erc n)} {x : Erc n}

/-- The constraints that carry a given mark. -/
def marked (x : Erc n) (m : Mark) : List (Fin n) := (List.finRange n).filter (x · = m)

def total (weight : Fin n → Rat) (cs : List (Fin n)) : Rat := (cs.map weight).sum

/-- For a row with an L: (sum of W weights) − (number of W's + 1) × (sum of L weights) ≥ 1. -/
def Holds (weight : Fin n → Rat) (x : Erc n) : Prop :=
  (∃ l, x l = .L) →
    1 ≤ total weight (marked x .W) - ((marked x .W).length + 1) * total weight (marked x .L)

def Solves (weight : Fin n → Rat) (rows : List (Erc n)) : Prop :=
  (∀ c, 1 ≤ weight c) ∧ ∀ x ∈ rows, Holds weight x

variable {weight : Fin n → Rat} {cs : List (Fin n)}

@[simp] theorem mem_marked {m : Mark} {c : Fin n} : c ∈ marked x m ↔ x c = m := by simp [marked]

theorem length_marked (x : Erc n) (m : Mark) : ((marked x m).length : Rat) ≤ n :=
  Rat.natCast_le_natCast.2 (by simpa [marked] using (List.filter_sublist (l := List.finRange n)).length_le)

theorem total_le {bound : Rat} (h : ∀ c ∈ cs, weight c ≤ bound) :
    total weight cs ≤ cs.length * bound := by
  induction cs <;> simp_all [total] <;> grind

theorem total_nonneg (pos : ∀ c, 1 ≤ weight c) : 0 ≤ total weight cs := by
  induction cs <;> grind [total]

theorem le_total (pos : ∀ c, 1 ≤ weight c) {c : Fin n} (h : c ∈ cs) : weight c ≤ total weight cs := by
  induction h with
  | head rest => have := total_nonneg (cs := rest) pos; grind [total]
  | tail d _ ih => have := pos d; grind [total]

/-- In a solution each L is outweighed by a single W, so W's cannot gang up. -/
theorem Holds.heavier (holds : Holds weight x) (pos : ∀ c, 1 ≤ weight c) {l : Fin n} (hl : x l = .L) :
    ∃ w, x w = .W ∧ weight l < weight w := by
  refine Classical.byContradiction fun none => ?_
  have hl' := le_total (cs := marked x .L) pos (mem_marked.2 hl)
  have := total_le (weight := weight) (cs := marked x .W) (bound := total weight (marked x .L))
    (by grind [mem_marked])
  have := holds ⟨l, hl⟩
  have := pos l
  grind

/-- Any ranking that puts heavier constraints higher satisfies the rows. -/
theorem Solves.satisfies (solves : Solves weight rows) {r : Ranking n}
    (sorted : ∀ a b, weight b < weight a → r.Dominates a b) : r.SatisfiesAll rows :=
  fun x hx => Ranking.satisfies_iff.2 fun l hl =>
    ((solves.2 x hx).heavier solves.1 hl).imp fun w hw => ⟨hw.1, sorted w l hw.2⟩

/-- Powers of `base` give each constraint at least `base` times the weight of those below it. -/
theorem exists_steep (r : Ranking n) {base : Nat} (pos : 0 < base) : ∃ weight : Fin n → Rat,
    (∀ c, 1 ≤ weight c) ∧ ∀ a b, r.place a < r.place b → base * weight b ≤ weight a := by
  obtain ⟨height, fits⟩ := exists_hierarchy (fun b a => r.place a < r.place b) (by grind) (by grind)
  refine ⟨fun c => (base ^ height c : Nat), fun c => ?_, fun a b lt => ?_⟩
  · exact Rat.natCast_le_natCast.2 (Nat.one_le_pow _ _ pos)
  · rw [← Rat.natCast_mul, Rat.natCast_le_natCast, ← Nat.pow_succ']
    exact Nat.pow_le_pow_right pos (fits b a lt)

theorem exists_solution (consistent : Consistent rows) : ∃ weight, Solves weight rows := by
  obtain ⟨r, sat⟩ := consistent
  obtain ⟨weight, pos, steep⟩ := exists_steep r (base := (n + 1) * n + 1) (Nat.succ_pos _)
  refine ⟨weight, pos, fun x hx ⟨l, hl⟩ => ?_⟩
  -- The heaviest L bounds the sum of L weights, and one W outweighs the whole penalty.
  obtain ⟨order, fits⟩ := exists_hierarchy (fun a b => weight b < weight a) (by grind) (by grind)
  obtain ⟨byWeight, refines⟩ := order.exists_refinement
  obtain ⟨t, ht, top⟩ := byWeight.exists_top (p := (x · = .L)) hl
  obtain ⟨w, hw, lt⟩ := Ranking.satisfies_iff.1 (sat x hx) t ht
  have sumL : total weight (marked x .L) ≤ (marked x .L).length * weight t :=
    total_le fun c hc => Rat.not_lt.1 fun heavier =>
      Nat.not_le.2 (refines c t (fits c t heavier)) (top c (mem_marked.1 hc))
  have := pos t
  have sumL' := Rat.le_trans sumL (Rat.mul_le_mul_of_nonneg_right (length_marked x .L) (by grind))
  have := Rat.mul_le_mul_of_nonneg_left (c := n + 1) sumL' (by have := @Rat.natCast_nonneg n; grind)
  have := Rat.mul_le_mul_of_nonneg_right (length_marked x .W) (total_nonneg (cs := marked x .L) pos)
  have := le_total (cs := marked x .W) pos (mem_marked.2 hw)
  have := steep w t lt
  simp only [Rat.natCast_add, Rat.natCast_mul] at this
  grind

/-- The LP is feasible exactly when the set is consistent. -/
theorem feasible_iff : (∃ weight, Solves weight rows) ↔ Consistent rows := by
  refine ⟨fun ⟨weight, solves⟩ => ?_, exists_solution⟩
  obtain ⟨h, fits⟩ := exists_hierarchy (fun a b => weight b < weight a) (by grind) (by grind)
  exact h.exists_refinement.imp fun r refines =>
    solves.satisfies fun a b lt => refines a b (fits a b lt)

/-- The row with the W's and L's of `x` swapped. -/
def denial (x : Erc n) : Erc n := fun c =>
  if x c = .W then .L else if x c = .L then .W else .e

theorem satisfies_denial {r : Ranking n} {l : Fin n} (hl : x l = .L) :
    r.Satisfies (denial x) ↔ ¬ r.Satisfies x := by
  rw [Ranking.not_satisfies_iff]
  simp only [denial, Ranking.Satisfies, Ranking.Dominates]
  constructor
  · rintro (none | ⟨top, hw, above⟩)
    · exact ⟨l, hl, fun w hw => by have := none w; grind⟩
    · exact ⟨top, by grind, fun w hw => above w (by grind)⟩
  · rintro ⟨top, ht, above⟩
    exact .inr ⟨top, by grind, fun c hc => above c (by grind)⟩

/-- Entailment of an ERC with an L comes down to one question of consistency. -/
theorem entails_iff_denial {l : Fin n} (hl : x l = .L) :
    Entails rows x ↔ ¬ Consistent (denial x :: rows) := by
  constructor
  · rintro entails ⟨r, sat⟩
    obtain ⟨denied, sat⟩ := List.forall_mem_cons.1 sat
    exact (satisfies_denial hl).1 denied (entails r sat)
  · refine fun h r sat => Classical.byContradiction fun fails => ?_
    exact h ⟨r, List.forall_mem_cons.2 ⟨(satisfies_denial hl).2 fails, sat⟩⟩

end Cbl.Lp
