import Bunny.Game
import Bunny.Statement.Json

/-!
# What a proof file claims

This part is trusted. `Claim.Holds`, at the end, says what a claim means in the terms of
`Game.lean`. A hole or a state is a number here: its place in the file's list, counted from 0.
-/

namespace Bunny

/-- Whether the bunny must move, may stay, or flees from the checks. -/
inductive Habit where
  | move | stay | flee
deriving DecidableEq

/-- The name of a hole or a state. The number 1 and the string "1" are different names. -/
inductive Label where
  | number (value : Int)
  | text (value : String)
deriving BEq, Hashable

/-- The `game` of a proof file. -/
structure GameFile where
  /-- How many holes there are. -/
  holes : Nat
  /-- The names of the holes and of the states. They are only for printing. -/
  holeNames : Array Label := #[]
  stateNames : Array Label := #[]
  /-- The hole that has this name in the file, if there is one. -/
  holeNamed : Json → Option Nat := fun _ => none
  /-- The file's `moves`: for each state, where its arcs lead. -/
  arcs : Array (List Nat)
  /-- The states in which the bunny may start. -/
  start : List Nat
  /-- The most holes that the hunter may check in one round. -/
  checks : Nat
  bunny : Habit
  jump : Option (List Nat) := none
  stayAt : List Nat := []
  poison : Nat := 0
  huntersWalk : Bool := false
  /-- The hole of each state, if the game has hidden states. A state may be in no hole. -/
  holeOf : Option (Array (Option Nat)) := none
  deadEndsCatch : Bool := false

/-- The game that the file describes. -/
def GameFile.variant (file : GameFile) : Variant Nat where
  start a := a ∈ file.start
  edge a b := b ∈ file.arcs.getD a []
  mayStay := file.bunny == .stay
  isHole a := a < file.holes
  jump := file.jump
  stayAt := file.stayAt
  flees := file.bunny == .flee
  poison := file.poison
  huntersWalk := file.huntersWalk
  deadEndsCatch := file.deadEndsCatch
  holeOf := match file.holeOf with
    | none => some
    | some table => fun state => table.getD state none

/-- The `first` rounds, and then the `cycle` for ever. With no cycle, the sequence is finite. -/
structure Play where
  first : List (List Nat)
  cycle : List (List Nat)

def Play.checks (play : Play) : Sequence Nat := repeating play.first play.cycle

/-- The sequence has at least so many rounds. One with a cycle has any number. -/
def Play.Has (play : Play) (rounds : Nat) : Prop := play.cycle = [] → rounds ≤ play.first.length

/-- With `k` checks a round, the hunter may play all of the sequence. -/
def Play.Allowed (play : Play) (game : Variant Nat) (k : Nat) : Prop :=
  ∀ rounds, play.Has rounds → game.Allows k play.checks rounds

/-- With `k` checks a round, no sequence guarantees capture. None catches every bunny by some round,
and no endless one catches every bunny sooner or later. -/
def Variant.NeverWon (game : Variant Nat) (k : Nat) : Prop :=
  (∀ rounds, ¬ game.Winnable k rounds) ∧
    ∀ checks, (∀ rounds, game.Allows k checks rounds) → ¬ game.Catches checks

/-! ## The duel

Both sides may toss coins, and neither sees the other's tosses. Each bound says that one side has a
way to play that is so good against every reply. A reply with coins is an average of replies without
them, so it does no better. The reader refuses a duel with poison, flight, walking hunters, or dead
ends that catch.
-/

/-- A draw: finitely many outcomes, each with its chance. -/
abbrev Mix (α : Type) := List (Rat × α)

/-- The chances are at least 0 and add up to 1, and every outcome is `legal`. -/
def Mix.Of {α : Type} (mix : Mix α) (legal : α → Prop) : Prop :=
  (∀ item ∈ mix, 0 ≤ item.1 ∧ legal item.2) ∧ (mix.map (·.1)).sum = 1

open Classical in
/-- The chance that the outcome has this property. -/
noncomputable def Mix.chance {α : Type} (mix : Mix α) (event : α → Prop) : Rat :=
  (mix.map fun item => if event item.2 then item.1 else 0).sum

/-- The hunter draws a sequence from the mix, and plays so many rounds of it. -/
structure Stage where
  mix : Mix (Sequence Nat)
  rounds : Nat
  positive : 0 < rounds

/-- If `free t` is the chance that the bunny is free after `t` rounds, the mean round of capture is
`free 0 + free 1 + ⋯`. These are the first terms of that sum. -/
def meanUpTo (terms : Nat) (free : Nat → Rat) : Rat := ((List.range terms).map free).sum

namespace Variant
variable (game : Variant Nat) (k : Nat)

/-- The walk begins in the start, and makes only this bunny's moves. -/
def Legal (walk : Nat → Nat) : Prop := game.start (walk 0) ∧ ∀ t, game.Move (walk t) (walk (t + 1))

/-- Every round checks at most `k` holes, and only holes of the board. -/
def Playable (checks : Sequence Nat) : Prop :=
  ChecksAtMost k checks ∧ ∀ t, ∀ hole ∈ checks t, game.isHole hole

/-- No check of the first `rounds` rounds meets the walk. -/
def Free (checks : Sequence Nat) (walk : Nat → Nat) (rounds : Nat) : Prop :=
  ∀ t, t < rounds → ¬ game.In (walk t) (checks t)

/-- The chance that the walk is free after `t` rounds. The hunter plays the stage `first`, and then
the stage `later` again and again, with a fresh draw each time. -/
noncomputable def chanceFree (first later : Stage) (walk : Nat → Nat) (t : Nat) : Rat :=
  if t ≤ first.rounds then first.mix.chance (game.Free · walk t)
  else first.mix.chance (game.Free · walk first.rounds) *
    chanceFree later later (fun s => walk (first.rounds + s)) (t - first.rounds)
termination_by t
decreasing_by have := first.positive; omega

/-- The hunter has a plan such that, against every walk, the chances of being free after 0, 1, 2, …
rounds meet the goal. -/
def HunterEnsures (goal : (Nat → Rat) → Prop) : Prop :=
  ∃ first later : Stage, first.mix.Of (game.Playable k) ∧ later.mix.Of (game.Playable k) ∧
    ∀ walk, game.Legal walk → goal (game.chanceFree first later walk)

/-- The bunny has a mix of walks such that, against every sequence, those chances meet the goal. -/
def BunnyEnsures (goal : (Nat → Rat) → Prop) : Prop :=
  ∃ walks : Mix (Nat → Nat), walks.Of game.Legal ∧
    ∀ checks, ChecksAtMost k checks → goal fun t => walks.chance (game.Free checks · t)

end Variant

/-! ## The claims -/

/-- The kinds of claim. `Kind.Holds` gives the exact meaning of each. -/
inductive Kind where
  /-- This sequence catches every bunny, and the last of them in exactly this round. -/
  | captures (play : Play) (rounds : Nat)
  /-- Some bunny survives every round of this sequence. -/
  | escapes (play : Play)
  /-- Some sequence wins in so many rounds, and none wins in fewer. -/
  | shortest (rounds : Nat)
  /-- No sequence wins in fewer rounds than these. -/
  | atLeast (rounds : Nat)
  /-- No sequence wins, however long it is. -/
  | impossible
  /-- With best play on both sides, the mean round of capture is within these bounds. -/
  | duelMean (least most : Rat)
  /-- With best play on both sides, the chance of capture by this round is within these bounds. -/
  | duelChance (round : Nat) (least most : Rat)

/-- What each kind of claim says about the game with `k` checks a round. -/
def Kind.Holds (game : Variant Nat) (k : Nat) : Kind → Prop
  | captures play rounds =>
    play.Allowed game k ∧ play.Has rounds ∧ game.CatchesWithin play.checks rounds ∧
      ∀ fewer, fewer < rounds → ¬ game.CatchesWithin play.checks fewer
  | escapes play =>
    play.Allowed game k ∧ ∃ walk, game.Walk play.checks walk ∧
      ∀ t, play.Has (t + 1) → ¬ game.Caught play.checks walk t
  | shortest rounds => game.Winnable k rounds ∧ ∀ fewer, fewer < rounds → ¬ game.Winnable k fewer
  | atLeast rounds => ∀ fewer, fewer < rounds → ¬ game.Winnable k fewer
  | impossible => game.NeverWon k
  | duelMean least most =>
    (∃ terms, game.BunnyEnsures k (fun free => least ≤ meanUpTo terms free)) ∧
      game.HunterEnsures k (fun free => ∀ terms, meanUpTo terms free ≤ most)
  | duelChance round least most =>
    game.HunterEnsures k (fun free => least ≤ 1 - free round) ∧
      game.BunnyEnsures k (fun free => 1 - free round ≤ most)

/-- The `claim` of a proof file. -/
structure Claim where
  kind : Kind
  /-- A further claim: with fewer checks a round than this, no sequence wins. If this is 0, nothing
  further is claimed. -/
  checksNeeded : Nat := 0
  /-- If given, the further claim is only that no sequence wins within so many rounds. -/
  within : Option Nat := none

/-- Both parts of the claim are true of the file's game. -/
def Claim.Holds (claim : Claim) (file : GameFile) : Prop :=
  claim.kind.Holds file.variant file.checks ∧
    ∀ k, k < claim.checksNeeded →
      match claim.within with
      | none => file.variant.NeverWon k
      | some limit => ∀ rounds, rounds ≤ limit → ¬ file.variant.Winnable k rounds

end Bunny
