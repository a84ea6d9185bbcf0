import Bunny.Variants

/-!
# No capture without a deadline

On a finite board, a sequence that catches every bunny sooner or later does so within some number
of rounds. So "no number of rounds suffices" rules out endless sequences too. This is Kőnig's lemma.
-/

namespace Bunny.Variant

variable {Hole : Type} {game : Variant Hole} {checks : Sequence Hole}

/-- A bunny that is at `a` at time `t` can stay free for `n` more rounds. -/
def Lasts (game : Variant Hole) (checks : Sequence Hole) : (n t : Nat) → (a : Hole) → Prop
  | 0, _, _ => True
  | n + 1, t, a => ∃ b, game.Step (checks t) a b ∧
    ¬ (game.Found a (checks t) ∨ game.Poisoned checks t b) ∧ game.Lasts checks n (t + 1) b

theorem Lasts.mono : ∀ {n fewer t : Nat} {a : Hole},
    game.Lasts checks n t a → fewer ≤ n → game.Lasts checks fewer t a
  | _, 0, _, _, _, _ => trivial
  | _ + 1, _ + 1, _, _, ⟨b, step, free, lasts⟩, le =>
    ⟨b, step, free, lasts.mono (Nat.le_of_succ_le_succ le)⟩

/-- If for every `n` one of finitely many candidates is good for `n`, then one is good for all. -/
theorem exists_always {Good : Nat → Hole → Prop} (candidates : List Hole)
    (mono : ∀ n fewer a, Good n a → fewer ≤ n → Good fewer a)
    (some : ∀ n, ∃ a ∈ candidates, Good n a) : ∃ a, ∀ n, Good n a := by
  induction candidates with
  | nil => simpa using some 0
  | cons first rest ih =>
    by_cases always : ∀ n, Good n first
    · exact ⟨first, always⟩
    obtain ⟨limit, fails⟩ := Classical.not_forall.1 always
    refine ih fun n => ?_
    obtain ⟨a, listed, good⟩ := some (n + limit)
    cases listed with
    | head => exact absurd (mono _ _ _ good (by omega)) fails
    | tail _ listed => exact ⟨a, listed, mono _ _ _ good (by omega)⟩

/-- With finitely many starts and moves, capture sooner or later is capture by some round. -/
theorem Catches.within (few : game.FewMoves) (starts : List Hole)
    (listed : ∀ a, game.start a → a ∈ starts) (catches : game.Catches checks) :
    ∃ rounds, game.CatchesWithin checks rounds := by
  refine Classical.byContradiction fun never => ?_
  have lasts {walk : Nat → Hole} (legal : game.Walk checks walk) (n t : Nat)
      (free : ∀ s, s < t + n → ¬ game.Caught checks walk s) : game.Lasts checks n t (walk t) := by
    induction n generalizing t with
    | zero => trivial
    | succ n ih => exact ⟨_, legal.2 t, free t (by omega), ih _ fun s _ => free s (by omega)⟩
  obtain ⟨first, start⟩ := exists_always (Good := fun n a => game.start a ∧ game.Lasts checks n 0 a)
    starts (fun _ _ _ good le => ⟨good.1, good.2.mono le⟩) fun n => by
      obtain ⟨walk, legal, free⟩ :
          ∃ walk, game.Walk checks walk ∧ ∀ t, t < n → ¬ game.Caught checks walk t := by
        simpa [CatchesWithin] using not_exists.1 never n
      exact ⟨_, listed _ legal.1, legal.1, lasts legal n 0 (by simpa using free)⟩
  let Safe (t : Nat) := { a : Hole // ∀ n, game.Lasts checks n t a }
  have onward (t : Nat) (a : Safe t) : ∃ b : Safe (t + 1), game.Step (checks t) a b ∧
      ¬ (game.Found a (checks t) ∨ game.Poisoned checks t b) := by
    obtain ⟨moves, all⟩ := few a
    obtain ⟨b, good⟩ := exists_always moves
      (Good := fun n b => game.Step (checks t) a b ∧
        ¬ (game.Found a (checks t) ∨ game.Poisoned checks t b) ∧ game.Lasts checks n (t + 1) b)
      (fun _ _ _ good le => ⟨good.1, good.2.1, good.2.2.mono le⟩)
      fun n => (a.2 (n + 1)).imp fun b good => ⟨(all b).2 good.1.1, good⟩
    exact ⟨⟨b, fun n => (good n).2.2⟩, (good 0).1, (good 0).2.1⟩
  let walk (t : Nat) : Safe t := t.rec ⟨first, fun n => (start n).2⟩ fun t a => (onward t a).choose
  obtain ⟨t, caught⟩ :=
    catches (walk · |>.1) ⟨(start 0).1, fun t => (onward t (walk t)).choose_spec.1⟩
  exact (onward t (walk t)).choose_spec.2 caught

end Bunny.Variant
