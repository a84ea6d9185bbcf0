import Bunny.Checker.Duel.Plans

/-!
# The two sides of a duel cannot both get their way

This tests the meaning that `Statement/Meaning.lean` gives to a duel. For any number of rounds, the
hunter's plan is simply a mix of sequences. So the bunny's mix can be played against it, and the
lower bound of a true claim is never above its upper bound. The checker does not need this file.
-/

namespace Bunny

open Checker

variable {game : Variant Nat} {k : Nat}

/-- So many rounds of one sequence, and then another. -/
def splice (rounds : Nat) (first later : Sequence Nat) : Sequence Nat :=
  fun t => if t < rounds then first t else later (t - rounds)

theorem free_splice {rounds t : Nat} {first later : Sequence Nat} {walk : Nat → Nat} :
    game.Free (splice rounds first later) walk t ↔ game.Free first walk (min t rounds) ∧
      game.Free later (fun s => walk (rounds + s)) (t - rounds) := by
  refine ⟨fun free => ⟨fun s early => ?_, fun s early => ?_⟩, fun ⟨before, after⟩ s early => ?_⟩
  · simpa [splice, show s < rounds by omega] using free s (by omega)
  · simpa [splice, show ¬ rounds + s < rounds by omega] using free (rounds + s) (by omega)
  · by_cases soon : s < rounds
    · simpa [splice, soon] using before s (by omega)
    · simpa [splice, soon, show rounds + (s - rounds) = s by omega] using
        after (s - rounds) (by omega)

/-- **`chanceFree` is the chance of being free against one mix of sequences**, up to any horizon. -/
theorem exists_mix_of_plan {first later : Stage} (validFirst : first.mix.Of (game.Playable k))
    (validLater : later.mix.Of (game.Playable k)) (horizon : Nat) :
    ∃ mix : Mix (Sequence Nat), mix.Of (ChecksAtMost k) ∧ ∀ walk t, t ≤ horizon →
      game.chanceFree first later walk t = mix.chance (game.Free · walk t) := by
  induction horizon generalizing first with
  | zero =>
    exact ⟨first.mix,
      ⟨fun item listed => (validFirst.1 item listed).imp_right And.left, validFirst.2⟩,
      fun _ _ _ => chanceFree_early (by omega)⟩
  | succ horizon ih =>
    obtain ⟨rest, valid, same⟩ := ih validLater
    refine ⟨first.mix.flatMap fun a => rest.map fun b => (a.1 * b.1, splice first.rounds a.2 b.2),
      ⟨List.forall_mem_flatMap.2 fun a one => List.forall_mem_map.2 fun b other => ?_, ?_⟩,
      fun walk t early => ?_⟩
    · refine ⟨Rat.mul_nonneg (validFirst.1 a one).1 (valid.1 b other).1, fun t => ?_⟩
      simp only [splice]
      split
      · exact (validFirst.1 a one).2.1 t
      · exact (valid.1 b other).2 _
    · show sumOf _ _ = 1
      simp only [sumOf_flatMap, sumOf_map, ← mul_sumOf, show sumOf rest (·.1) = 1 from valid.2,
        Rat.mul_one]
      exact validFirst.2
    have product : game.chanceFree first later walk t =
        first.mix.chance (game.Free · walk (min t first.rounds)) *
          rest.chance (game.Free · (fun s => walk (first.rounds + s)) (t - first.rounds)) := by
      by_cases soon : t ≤ first.rounds
      · rw [chanceFree_early soon, Nat.min_eq_left soon, Nat.sub_eq_zero_of_le soon,
          chance_certain (event := (game.Free · _ 0)) valid fun _ => nofun, Rat.mul_one]
      · have := first.positive
        rw [Variant.chanceFree, if_neg soon, same _ _ (by omega), Nat.min_eq_right (by omega)]
    simp only [product, chance_eq, sumOf_flatMap, sumOf_map, free_splice]
    rw [sumOf_mul]
    exact sumOf_congr fun _ _ => mul_sumOf.trans (sumOf_congr fun _ _ => by grind [ind])

/-- A sum of the chances of being free cannot be kept both above one bound and below a lower one. -/
theorem ensured_le {times : List Nat} {least most : Rat}
    (bunny : game.BunnyEnsures k (least ≤ sumOf times ·))
    (hunter : game.HunterEnsures k (sumOf times · ≤ most)) : least ≤ most := by
  obtain ⟨walks, legal, hides⟩ := bunny
  obtain ⟨first, later, validFirst, validLater, hunts⟩ := hunter
  obtain ⟨mix, valid, same⟩ := exists_mix_of_plan validFirst validLater (largest times id)
  have lower := sumOf_le fun (a : Rat × Sequence Nat) (listed : a ∈ mix) =>
    Rat.mul_le_mul_of_nonneg_left (hides a.2 (valid.1 a listed).2) (valid.1 a listed).1
  have upper := sumOf_le fun (b : Rat × (Nat → Nat)) (listed : b ∈ walks) =>
    Rat.mul_le_mul_of_nonneg_left (hunts b.2 (legal.1 b listed).2) (legal.1 b listed).1
  rw [← sumOf_mul, show sumOf mix (·.1) = 1 from valid.2, Rat.one_mul] at lower
  rw [← sumOf_mul, show sumOf walks (·.1) = 1 from legal.2, Rat.one_mul] at upper
  refine Rat.le_trans lower (Rat.le_trans (le_of_eq ?_) upper)
  simp only [mul_sumOf]
  rw [sumOf_comm, sumOf_comm (items := walks)]
  refine sumOf_congr fun t listed => ?_
  simp only [same _ t (le_largest id listed), chance_eq, mul_sumOf]
  rw [sumOf_comm]
  exact sumOf_congr fun _ _ => sumOf_congr fun _ _ => by grind

theorem duelMean_consistent {least most : Rat} (holds : (Kind.duelMean least most).Holds game k) :
    least ≤ most := by
  obtain ⟨⟨terms, bunny⟩, first, later, validFirst, validLater, hunts⟩ := holds
  exact ensured_le (times := List.range terms) bunny
    ⟨first, later, validFirst, validLater, fun walk legal => hunts walk legal terms⟩

theorem duelChance_consistent {round : Nat} {least most : Rat}
    (holds : (Kind.duelChance round least most).Holds game k) : least ≤ most := by
  obtain ⟨⟨first, later, validFirst, validLater, hunts⟩, walks, legal, hides⟩ := holds
  have : 1 - most ≤ 1 - least := ensured_le (game := game) (k := k) (times := [round])
    ⟨walks, legal, fun checks narrow => by
      have := hides checks narrow
      grind [sumOf_cons, sumOf_nil]⟩
    ⟨first, later, validFirst, validLater, fun walk legal => by
      have := hunts walk legal
      grind [sumOf_cons, sumOf_nil]⟩
  grind

end Bunny
