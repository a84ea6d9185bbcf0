import Bunny.Game

/-!
# The further rules

With none of the further rules, a `Variant` is the game that it extends. With any of them, capture
is guaranteed exactly when the reachable set becomes empty.
-/

namespace Bunny

variable {Hole : Type} {checks : Sequence Hole}

theorem Within.mono {edge : Hole → Hole → Prop} {d e : Nat} {a b : Hole}
    (near : Within edge d a b) (le : d ≤ e) : Within edge e a b := by
  induction le with
  | refl => exact near
  | step _ ih => exact .inl ih

namespace Variant

/-- The bunny's steps do not depend on the checks, and a check catches only who is in its hole. -/
structure Plain (game : Variant Hole) : Prop where
  calm : game.flees = false
  noPoison : game.poison = 0
  visible : game.holeOf = some
  noTraps : game.deadEndsCatch = false

variable {game : Variant Hole}

theorem step_iff_move (calm : game.flees = false) {round : List Hole} {a b : Hole} :
    game.Step round a b ↔ game.Move a b := by
  simp [Step, calm]

theorem in_iff_mem (visible : game.holeOf = some) {a : Hole} {holes : List Hole} :
    game.In a holes ↔ a ∈ holes := by
  simp [In, visible]

theorem found_iff_in (noTraps : game.deadEndsCatch = false) {a : Hole} {round : List Hole} :
    game.Found a round ↔ game.In a round := by
  simp [Found, Trapped, noTraps]

theorem not_poisoned (noPoison : game.poison = 0) {t : Nat} {b : Hole} :
    ¬ game.Poisoned checks t b := by
  rintro ⟨s, _, _, _⟩
  omega

theorem Plain.caught_iff (plain : game.Plain) {walk : Nat → Hole} {t : Nat} :
    game.Caught checks walk t ↔ walk t ∈ checks t := by
  simp [Caught, found_iff_in plain.noTraps, in_iff_mem plain.visible, not_poisoned plain.noPoison]

/-! ## With no further rule, the two sets of definitions agree -/

section
variable (base : Game Hole)

theorem plain_default : Plain { toGame := base } := ⟨rfl, rfl, rfl, rfl⟩

theorem walk_default {walk : Nat → Hole} :
    Walk { toGame := base } checks walk ↔ base.Walk walk := by
  simp [Walk, Step, Move, Target, In, Game.Walk, Game.Step]

theorem catchesWithin_default {rounds : Nat} :
    CatchesWithin { toGame := base } checks rounds ↔ base.CatchesWithin checks rounds := by
  simp only [CatchesWithin, Game.CatchesWithin, walk_default, (plain_default base).caught_iff]

theorem catches_default : Catches { toGame := base } checks ↔ base.Catches checks := by
  simp only [Catches, Game.Catches, walk_default, (plain_default base).caught_iff]

theorem winnable_default {k rounds : Nat} : Winnable { toGame := base } k rounds ↔
    ∃ checks, ChecksAtMost k checks ∧ base.CatchesWithin checks rounds := by
  simp only [Winnable, catchesWithin_default]
  constructor
  · rintro ⟨checks, ⟨narrow, _⟩, catches⟩
    refine ⟨fun t => if t < rounds then checks t else [], fun t => ?_, fun walk legal => ?_⟩
    · by_cases early : t < rounds <;> simp [early, fun h => (narrow t h).1]
    · obtain ⟨t, early, met⟩ := catches walk legal
      exact ⟨t, early, by simpa [early] using met⟩
  · rintro ⟨checks, narrow, catches⟩
    exact ⟨checks, ⟨fun t _ => ⟨narrow t, fun _ _ => trivial⟩, nofun⟩, catches⟩

end

/-! ## The bunny always has a step -/

theorem exists_move (game : Variant Hole) (a : Hole) : ∃ b, game.Move a b := by
  by_cases way : ∃ b, game.Target a b
  · exact way.imp fun _ => .inl
  · exact ⟨a, .inr ⟨rfl, .inr (.inr fun b target => way ⟨b, target⟩)⟩⟩

theorem Near.mono {round : List Hole} {d e : Nat} {a : Hole} (near : game.Near round d a)
    (le : d ≤ e) : game.Near round e a :=
  near.imp fun _ h => ⟨h.1, h.2.mono le⟩

/-- Every hole has finitely many moves. Otherwise none of them might be the farthest. -/
def FewMoves (game : Variant Hole) : Prop :=
  ∀ a, ∃ moves : List Hole, ∀ b, b ∈ moves ↔ game.Move a b

theorem exists_farthest (round : List Hole) (first : Hole) (rest : List Hole) :
    ∃ b ∈ first :: rest, ∀ c ∈ first :: rest, ∀ d, game.Near round d b → game.Near round d c := by
  induction rest generalizing first with
  | nil => exact ⟨first, by simp, by simp⟩
  | cons second rest ih =>
    obtain ⟨b, listed, farthest⟩ := ih second
    by_cases stillFarthest : ∀ d, game.Near round d b → game.Near round d first
    · exact ⟨b, .tail _ listed, List.forall_mem_cons.2 ⟨stillFarthest, farthest⟩⟩
    · refine ⟨first, .head _, List.forall_mem_cons.2 ⟨fun _ => id, fun c other d near => ?_⟩⟩
      obtain ⟨e, nearB, farFirst⟩ : ∃ e, game.Near round e b ∧ ¬ game.Near round e first := by
        simpa using stillFarthest
      have le : e ≤ d := Nat.le_of_not_lt fun lt => farFirst (near.mono (Nat.le_of_lt lt))
      exact farthest c other d (nearB.mono le)

theorem exists_step (few : game.flees → game.FewMoves) (round : List Hole) (a : Hole) :
    ∃ b, game.Step round a b := by
  obtain ⟨some, move⟩ := game.exists_move a
  by_cases flees : game.flees
  · obtain ⟨moves, listed⟩ := few flees a
    obtain ⟨b, among, farthest⟩ := game.exists_farthest round some moves
    refine ⟨b, ?_, fun _ c move => farthest c (.tail _ ((listed c).2 move))⟩
    cases among with
    | head => exact move
    | tail _ among => exact (listed b).1 among
  · exact ⟨some, move, fun h => absurd h flees⟩

/-- A legal walk of `n` steps goes on for ever. -/
theorem extend_walk (few : game.flees → game.FewMoves) {walk : Nat → Hole} (n : Nat)
    (start : game.start (walk 0))
    (steps : ∀ t, t < n → game.Step (checks t) (walk t) (walk (t + 1))) :
    ∃ endless, game.Walk checks endless ∧ ∀ t, t ≤ n → endless t = walk t := by
  let onward (t : Nat) (a : Hole) := exists_step few (checks t) a
  let endless (t : Nat) : Hole :=
    t.rec (walk 0) fun t a => if t < n then walk (t + 1) else (onward t a).choose
  have agree : ∀ t, t ≤ n → endless t = walk t
    | 0, _ => rfl
    | _ + 1, early => if_pos early
  refine ⟨endless, ⟨start, fun t => ?_⟩, agree⟩
  by_cases early : t < n
  · rw [agree t (by omega), agree (t + 1) early]
    exact steps t early
  · rw [show endless (t + 1) = (onward t (endless t)).choose from if_neg early]
    exact (onward t _).choose_spec

/-! ## The reachable set -/

/-- Where an uncaught bunny may be after so many rounds. -/
def Reachable (game : Variant Hole) (checks : Sequence Hole) : Nat → Hole → Prop
  | 0, b => game.start b
  | t + 1, b =>
    (∃ a, game.Reachable checks t a ∧ ¬ game.Found a (checks t) ∧ game.Step (checks t) a b) ∧
      ¬ game.Poisoned checks t b

/-- **Sound**: an uncaught bunny is in the reachable set. -/
theorem reachable_sound {walk : Nat → Hole} (legal : game.Walk checks walk) :
    ∀ n, (∀ t, t < n → ¬ game.Caught checks walk t) → game.Reachable checks n (walk n)
  | 0, _ => legal.1
  | n + 1, free =>
    have before := reachable_sound legal n fun t _ => free t (by omega)
    have last := not_or.1 (free n (by omega))
    ⟨⟨_, before, last.1, legal.2 n⟩, last.2⟩

/-- **Complete**: an uncaught bunny can get to each state of the reachable set. -/
theorem reachable_complete (few : game.flees → game.FewMoves) {n : Nat} {b : Hole}
    (h : game.Reachable checks n b) :
    ∃ walk, game.Walk checks walk ∧ (∀ t, t < n → ¬ game.Caught checks walk t) ∧ walk n = b := by
  induction n generalizing b with
  | zero =>
    obtain ⟨walk, legal, agree⟩ := extend_walk (checks := checks) few (walk := fun _ => b) 0 h nofun
    exact ⟨walk, legal, nofun, agree 0 (Nat.le_refl 0)⟩
  | succ n ih =>
    obtain ⟨⟨a, before, unchecked, step⟩, clean⟩ := h
    obtain ⟨walk, legal, free, rfl⟩ := ih before
    obtain ⟨longer, legal, agree⟩ := extend_walk (checks := checks) few
      (walk := fun t => if t ≤ n then walk t else b) (n + 1) legal.1 fun t early => by
        by_cases last : t = n
        · simpa [last, Nat.not_succ_le_self] using step
        · simpa [show t ≤ n by omega, show t + 1 ≤ n by omega] using legal.2 t
    refine ⟨longer, legal, fun t early => ?_, by rw [agree _ (by omega), if_neg (by omega)]⟩
    rw [Caught, agree t (by omega), agree (t + 1) early, if_pos (by omega)]
    by_cases last : t = n
    · rw [if_neg (by omega), last]
      exact not_or.2 ⟨unchecked, clean⟩
    · rw [if_pos (by omega)]
      exact free t (by omega)

theorem catchesWithin_iff_empty (few : game.flees → game.FewMoves) {n : Nat} :
    game.CatchesWithin checks n ↔ ∀ b, ¬ game.Reachable checks n b := by
  constructor
  · intro catches b reachable
    obtain ⟨walk, legal, free, _⟩ := reachable_complete few reachable
    obtain ⟨t, early, caught⟩ := catches walk legal
    exact free t early caught
  · intro empty walk legal
    exact Classical.byContradiction fun never =>
      empty _ (reachable_sound legal n fun t early caught => never ⟨t, early, caught⟩)

theorem CatchesWithin.mono {rounds more : Nat} (h : game.CatchesWithin checks rounds)
    (le : rounds ≤ more) : game.CatchesWithin checks more :=
  fun walk legal => (h walk legal).imp fun _ h => ⟨Nat.lt_of_lt_of_le h.1 le, h.2⟩

theorem CatchesWithin.catches {rounds : Nat} (h : game.CatchesWithin checks rounds) :
    game.Catches checks :=
  fun walk legal => (h walk legal).imp fun _ => And.right

end Variant

end Bunny
