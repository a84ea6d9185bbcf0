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

/-- The `claim` of a proof file. -/
structure Claim where
  kind : Kind
  /-- A further claim: with fewer checks a round than this, no sequence wins. If this is 0, nothing
  further is claimed. -/
  checksNeeded : Nat := 0

/-- Both parts of the claim are true of the file's game. -/
def Claim.Holds (claim : Claim) (file : GameFile) : Prop :=
  claim.kind.Holds file.variant file.checks ∧
    ∀ k, k < claim.checksNeeded → file.variant.NeverWon k

end Bunny
