import Std.Data.HashMap.Basic
import Bunny.Statement.Meaning

/-!
# Reading the game and the claim

This part is trusted: it decides which game and which claim the theorem is about. What it does not
understand, it refuses. `docs/internals/proof-format.md` describes the fields.

A function whose name ends in `?` gives `none` if the JSON is not what it expects.
-/

namespace Bunny

def maxHoles := 2 ^ 20
def maxMoves := 10 ^ 7
def maxRounds := 10 ^ 7
def maxDuelRounds := 10 ^ 4
def maxDuelNumber := 10 ^ 18

/-- Refuse the file as malformed, with this cause, unless the condition holds. -/
def expect (holds : Bool) (cause : String) : Result Unit :=
  if holds then pure () else throw (.malformed cause)

/-- Read a field with the function `value?`. An absent field gets the `default`. The file is
malformed if `value?` refuses the field, or if the field is absent and there is no default. -/
def readField {α : Type} (object : Json) (key : String) (value? : Json → Option α)
    (default : Option α := none) : Result α :=
  match (object.field? key).elim default value? with
  | some value => pure value
  | none => throw (.malformed s!"{key} is missing, or is not as the format says")

def label? : Json → Option Label
  | .integer value => some (.number value)
  | .string value => some (.text value)
  | _ => none

/-- A list of names. No name may stand twice. -/
def labels? (json : Json) : Option (Array Label) := do
  let labels ← json.list? label?
  let different := (Std.HashSet.ofList labels).size
  guard (different = labels.length ∧ 0 < different ∧ different ≤ maxHoles)
  return labels.toArray

/-- A string that is one of the listed words. The result is the meaning that is listed with it. -/
def word? {α : Type} (meanings : List (String × α)) (json : Json) : Option α :=
  json.string?.bind (meanings.lookup ·)

/-- Fields that a file may have from the format `first` on. -/
def since (first version : Nat) (fields : List String) : List String :=
  if first ≤ version then fields else []

def readGame (version : Nat) (game : Json) : Result GameFile := do
  let fields := ["holes", "moves", "checks", "bunny", "start"] ++
    since 2 version ["jump", "stay_at", "poison", "hunter", "states", "hole_of"] ++
    since 3 version ["dead_end"]
  expect (game.hasOnly fields) "the game is not an object, or has a field that is not checked"
  let holes ← readField game "holes" labels?
  let hole? := Json.index? holes.size

  -- Hidden states need both fields. Without them, the states are the holes.
  let hidden := (game.field? "states").isSome || (game.field? "hole_of").isSome
  let states ← if hidden then readField game "states" labels? else pure holes
  let holeOf ←
    if hidden then readField game "hole_of" (Json.list? (Json.orNull? hole?)) else pure []
  expect (!hidden || holeOf.length = states.size) "hole_of has one entry for each state"
  let state? := Json.index? states.size

  let arcs ← readField game "moves" (Json.list? (Json.list? state?))
  expect (arcs.length = states.size) "moves has one list for each hole or state"
  expect ((arcs.map List.length).sum ≤ maxMoves) s!"it has more than {maxMoves} moves"
  let start ← readField game "start" (Json.list? state?)
  expect (start ≠ []) "start is empty"
  let checks ← readField game "checks" Json.nat?
  expect (checks ≥ 1) "checks is at least 1"
  let bunny ← readField game "bunny" (word? [("move", .move), ("stay", .stay), ("flee", .flee)])
  let jump ←
    readField game "jump" (fun json => (json.list? Json.nat?).map some) (default := some none)
  expect (jump ≠ some []) "jump is empty"
  let stayAt ← readField game "stay_at" (Json.list? hole?) (default := some [])
  let poison ← readField game "poison" Json.nat? (default := some 0)
  let huntersWalk ←
    readField game "hunter" (word? [("free", false), ("walk", true)]) (default := some false)
  expect (!hidden || (bunny ≠ Habit.flee && !huntersWalk))
    "with hidden states, the bunny cannot flee and hunters cannot walk"
  let deadEndsCatch ←
    readField game "dead_end" (word? [("stay", false), ("caught", true)]) (default := some false)
  let indices := Std.HashMap.ofList holes.toList.zipIdx
  return {
    holes := holes.size
    holeNames := holes
    stateNames := states
    holeNamed := fun name => (label? name).bind (indices[·]?)
    arcs := arcs.toArray
    holeOf := if hidden then some holeOf.toArray else none
    start, checks, bunny, jump, stayAt, poison, huntersWalk, deadEndsCatch }

/-- A list of at least one round. A hole that a round names twice is checked once. -/
def GameFile.rounds? (game : GameFile) (json : Json) : Option (List (List Nat)) := do
  let rounds ← json.list? (Json.list? game.holeNamed)
  guard (rounds ≠ [])
  return rounds.map fun round => round.mergeSort.eraseReps

/-- The claim's sequence. Its rounds from the index `repeat_from` on are its cycle. -/
def readPlay (game : GameFile) (claim : Json) : Result Play := do
  let rounds ← readField claim "sequence" game.rounds?
  let repeatFrom ←
    readField claim "repeat_from" (Json.orNull? (Json.index? rounds.length)) (default := some none)
  let cut := repeatFrom.getD rounds.length
  return { first := rounds.take cut, cycle := rounds.drop cut }

/-- `[p, q]` is the fraction p/q. -/
def fraction? (json : Json) : Option Rat :=
  match json.list? (Json.between? 0 maxDuelNumber) with
  | some [p, q] => if q = 0 then none else some ((p : Rat) / (q : Rat))
  | _ => none

def readDuel (game : GameFile) (claim : Json) : Result Kind := do
  expect (claim.hasOnly ["kind", "by", "at_least", "at_most"])
    "the claim has a field that is not checked"
  expect (game.bunny ≠ Habit.flee && game.poison = 0 && !game.huntersWalk && !game.deadEndsCatch)
    "a duel has no fleeing bunny, poison, walking hunters or dead ends that catch"
  expect (game.holeOf.all (·.all Option.isSome)) "in a duel, every state is in a hole"
  let least ← readField claim "at_least" fraction?
  let most ← readField claim "at_most" fraction?
  if (claim.field? "by").isNone then return .duelMean least most
  return .duelChance (← readField claim "by" (Json.between? 1 maxDuelRounds)) least most

def readClaim (version : Nat) (game : GameFile) (claim : Json) : Result Claim := do
  if version ≥ 3 && (claim.get "kind").string? = some "duel" then
    return { kind := ← readDuel game claim }
  let readRounds := readField claim "rounds" (Json.between? 0 maxRounds)
  let ((kind : Kind), fields) ←
    match ← readField claim "kind" Json.string? with
    | "captures" =>
      pure (.captures (← readPlay game claim) (← readRounds), ["sequence", "repeat_from", "rounds"])
    | "escapes" => pure (.escapes (← readPlay game claim), ["sequence", "repeat_from"])
    | "shortest" => pure (.shortest (← readRounds), ["rounds"])
    | "at-least" => pure (.atLeast (← readRounds), ["rounds"])
    | "impossible" => pure (.impossible, [])
    | _ => throw (.malformed "the claim's kind is not known")

  -- A claim may have `checks_needed` (from format 2 on) or `fewest_checks`, but not both.
  let givesNumber := version > 1 && (claim.field? "checks_needed").isSome
  let aboutChecks := if givesNumber then "checks_needed" else "fewest_checks"
  expect (claim.hasOnly ("kind" :: aboutChecks :: fields ++ since 3 version ["within"]))
    "the claim has a field that is not checked"
  let fewest ← readField claim "fewest_checks" Json.bool? (default := some false)
  let checksNeeded ← readField claim "checks_needed" (Json.between? 1 game.checks)
    (default := some (if fewest then game.checks else 0))
  let within ←
    readField claim "within" (fun json => (json.between? 1 maxRounds).map some)
      (default := some none)
  expect (within.isNone || checksNeeded > 0) "within needs fewest_checks or checks_needed"
  expect (!game.deadEndsCatch || checksNeeded ≠ 1)
    "with dead ends that catch, nothing is claimed of no checks"
  return { kind, checksNeeded, within }

structure ProofFile where
  version : Nat
  game : GameFile
  claim : Claim
  evidence : Json

def readProof (bytes : ByteArray) : Result ProofFile := do
  let file ← (Json.parse bytes).mapError fun cause => .malformed s!"it is not JSON: {cause}"
  let formats := [("bunny-proof/1", 1), ("bunny-proof/2", 2), ("bunny-proof/3", 3)]
  let version ← readField file "format" (word? formats)
  expect (file.hasOnly ["format", "game", "claim", "evidence"]) "it has a field that is not checked"
  let game ← readGame version (file.get "game")
  let claim ← readClaim version game (file.get "claim")
  return { version, game, claim, evidence := ← readField file "evidence" some }

end Bunny
