import Bunny.Checker.Duel.BunnyReply

/-!
# The rule `hunter`

The hunter draws one of the sequences. When it ends, he draws again, or guesses from then on.
-/

namespace Bunny.Checker

variable {game : Variant Nat} (board : Board game) (k : Nat) (hunts : Hunts)

/-- A later draw finds the bunny in any state. -/
def againSuffices : Goal → Bool
  | .mean most =>
    0 ≤ most ∧ hunts.worst board (List.range board.size) most.den most.num.toNat ≤ most.num
  | .chance round least =>
    least ≤ 1 - hunts.worst board (List.range board.size) 0 1 ^ (round / hunts.rounds)

/-- Guessing takes `holes / width` rounds on average. -/
def guessSuffices (width : Nat) : Goal → Bool
  | .mean most => 0 < width ∧ hunts.worst board board.start width board.holes ≤ width * most
  | .chance round least =>
    let missing : Rat := (board.holes - width) / board.holes
    least ≤ 1 - hunts.worst board board.start 0 1 * missing ^ (round - hunts.rounds)

def Goal.fits (rounds : Nat) : Goal → Bool
  | .mean _ => true
  | .chance round _ => rounds ≤ round

variable {k hunts} {goal : Goal}

theorem again_sound (housed : board.Housed) (heavy : 0 < hunts.weight)
    (valid : hunts.stage.mix.Of (game.Playable k)) (fits : goal.fits hunts.rounds)
    (enough : againSuffices board hunts goal) : game.HunterEnsures k goal.ofHunter := by
  refine ⟨hunts.stage, hunts.stage, valid, valid, fun walk legal => ?_⟩
  have roams := board.roams_of_legal legal
  have worst {walk : Nat → Nat} (roams : board.Roams walk) :=
    hunts.le_worst board housed heavy roams (List.mem_range.2 (roams 0).1)
  cases goal with
  | mean most =>
    obtain ⟨nonneg, enough⟩ := of_decide_eq_true enough
    have whole : (most.num.toNat : Rat) = most.num := by
      rw [← Rat.intCast_natCast, Int.toNat_of_nonneg (Rat.num_nonneg.2 nonneg)]
    have positive : (0 : Rat) < most.den := Rat.natCast_pos.2 most.den_pos
    have fraction : most.num = most.den * most := by
      have := Rat.mkRat_eq_div most.num most.den ▸ Rat.mkRat_self most
      grind
    have steady (walk : Nat → Nat) (roams : board.Roams walk) :
        lasts game hunts.stage walk + outlasts game hunts.stage walk * most ≤ most := by
      have := Rat.le_trans (worst roams _ _) enough
      rw [whole, fraction] at this
      exact Rat.le_of_mul_le_mul_left (by grind) positive
    exact fun terms =>
      Rat.le_trans (mean_le board valid valid nonneg steady roams terms) (steady walk roams)
  | chance round least =>
    have steady (walk : Nat → Nat) (roams : board.Roams walk) :
        outlasts game hunts.stage walk ≤ hunts.worst board (List.range board.size) 0 1 := by
      simpa [Rat.zero_add] using worst roams 0 1
    obtain ⟨n, draws⟩ := Nat.exists_eq_add_one.2
      (Nat.div_pos (of_decide_eq_true fits) hunts.positive)
    have long : hunts.rounds + n * hunts.rounds ≤ round := by
      have := draws ▸ Nat.div_mul_le_self round hunts.rounds
      grind
    have := chanceFree_le board valid valid steady roams long (steady walk roams)
    have enough := of_decide_eq_true enough
    rw [draws, Rat.pow_succ, Rat.mul_comm] at enough
    show least ≤ 1 - _
    grind

theorem guess_sound (housed : board.Housed) (heavy : 0 < hunts.weight)
    (valid : hunts.stage.mix.Of (game.Playable k)) (fits : goal.fits hunts.rounds)
    (enough : guessSuffices board hunts (min k board.holes) goal) :
    game.HunterEnsures k goal.ofHunter := by
  have guesses := guessing_valid (k := k) board
  refine ⟨hunts.stage, _, valid, guesses, fun walk legal => ?_⟩
  have roams := board.roams_of_legal legal
  have worst := hunts.le_worst board housed heavy roams (board.mem_start.2 legal.1)
  have misses (walk : Nat → Nat) :=
    outlasts_guessing (walk := walk) board housed (Nat.min_le_right k _)
  have once (walk : Nat → Nat) := lasts_guessing (walk := walk) (k := k) board
  generalize min k board.holes = width at *
  cases goal with
  | mean most =>
    obtain ⟨wide, enough⟩ := of_decide_eq_true enough
    have wide := Rat.natCast_pos.2 wide
    have holes := Rat.natCast_pos.2 board.some_hole
    have nonneg := div_nonneg (Rat.le_of_lt holes) wide
    refine fun terms => Rat.le_trans (mean_le board valid guesses nonneg ?_ roams terms) ?_
    · intro walk roams
      have := Rat.mul_le_mul_of_nonneg_right (misses walk roams) nonneg
      have : (board.holes - width : Rat) / board.holes * (board.holes / width) =
        board.holes / width - 1 := by grind
      grind
    · refine Rat.le_of_mul_le_mul_left (Rat.le_trans ?_ enough) wide
      exact Rat.le_trans (le_of_eq (by grind)) (worst width board.holes)
  | chance round least =>
    have early : hunts.rounds ≤ round := of_decide_eq_true fits
    have := chanceFree_le (n := round - hunts.rounds) (t := round) board valid guesses misses roams
      (by simp only [guessing, Hunts.stage]; omega)
      (firstShare := hunts.worst board board.start 0 1) (by simpa [Rat.zero_add] using worst 0 1)
    have enough := of_decide_eq_true enough
    show least ≤ 1 - _
    grind

/-- Every round of every sequence passes the test. -/
def Hunts.Each (hunts : Hunts) (test : List Nat → Prop) : Prop :=
  ∀ sequence ∈ hunts.sequences.toList, ∀ round ∈ sequence.toList, test round

instance {test : List Nat → Prop} [DecidablePred test] : Decidable (hunts.Each test) :=
  inferInstanceAs (Decidable (∀ _ ∈ _, _))

theorem Hunts.Each.checks {test : List Nat → Prop} (each : hunts.Each test) (waits : test [])
    (i t : Nat) : test (hunts.checks i t) := by
  by_cases listed : i < hunts.sequences.size
  · by_cases early : t < hunts.sequences[i].size
    · simpa [Hunts.checks, listed, early] using
        each hunts.sequences[i] (by simp) hunts.sequences[i][t] (by simp)
    · simpa [Hunts.checks, listed, early] using waits
  · simpa [Hunts.checks, listed] using waits

def hunts? (file : GameFile) (json : Json) : Option Hunts := do
  let items ← array? (pair? weight? fun rounds => (file.rounds? rounds).map List.toArray) json
  let rounds := (← items[0]?).2.size
  guard (items.all (·.2.size = rounds))
  if positive : 0 < rounds then return ⟨items.map (·.1), items.map (·.2), rounds, positive⟩
  else none

def checkHunter {file : GameFile} (board : Board file.variant) (goal : Goal) (evidence : Json) :
    Result Unit := do
  requireFields evidence ["then", "sequences"]
  let again ← given (word? [("again", true), ("guess", false)] (evidence.get "then"))
  let hunts ← given (hunts? file (evidence.get "sequences"))
  require (0 < hunts.weight ∧ goal.fits hunts.rounds ∧ hunts.Each (∀ hole ∈ ·, hole < board.holes))
    "evidence"
  require (hunts.Each (·.length ≤ file.checks)) "checks-a-round"
  afford (hunts.rounds * max board.size board.holes)
  let enough :=
    if again then againSuffices board hunts goal
    else guessSuffices board hunts (min file.checks board.holes) goal
  require enough "bunny-reply"

theorem checkHunter_sound {file : GameFile} (board : Board file.variant) {evidence : Json}
    (housed : board.Housed) (accepted : checkHunter board goal evidence = .ok ()) :
    file.variant.HunterEnsures file.checks goal.ofHunter := by
  simp only [checkHunter, bind_eq_ok, exists_unit, require_eq_ok, decide_eq_true_eq] at accepted
  obtain ⟨_, again, _, hunts, _, ⟨heavy, fits, real⟩, narrow, _, enough⟩ := accepted
  have valid : hunts.stage.mix.Of (file.variant.Playable file.checks) :=
    mixOf_valid (by rw [← cast_total]; exact Rat.natCast_pos.2 heavy) fun i _ =>
      ⟨Rat.natCast_nonneg, narrow.checks (Nat.zero_le _) i,
        fun t hole listed => board.isHole_iff.2 (real.checks nofun i t hole listed)⟩
  cases again
  · exact guess_sound board housed heavy valid fits enough
  · exact again_sound board housed heavy valid fits enough

end Bunny.Checker
