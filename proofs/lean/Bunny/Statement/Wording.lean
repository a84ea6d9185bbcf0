import Bunny.Statement.Meaning

/-!
# The statement in words

This part is trusted: it says in words what `Claim.Holds` says of a game and a claim. It shortens
nothing, and calls no board by a name.
-/

namespace Bunny.Wording

/-- One character of a name. Whatever is not plain ASCII is written as its code, such as `\u{e9}`.
So is a quote, which would end the name, and a space, so that no name reads as a sentence. The
reader of JSON has already doubled each backslash. -/
def character (char : Char) : String :=
  if '!' ≤ char ∧ char ≤ '~' ∧ char ≠ '"' then char.toString
  else "\\u{" ++ String.ofList (Nat.toDigits 16 char.toNat) ++ "}"

/-- A space is kept after a comma, as in the name of a pair. -/
def quoted (text : String) : String :=
  let escaped := String.join (text.toList.map character)
  "\"" ++ escaped.replace ",\\u{20}" ", " ++ "\""

def name (names : Array Label) (index : Nat) : String :=
  match names[index]? with
  | some (.number value) => toString value
  | some (.text value) => quoted value
  | none => "?"

def names (all : Array Label) (indices : List Nat) : String :=
  if indices.isEmpty then "none" else ", ".intercalate (indices.map (name all))

def counted (count : Nat) (noun : String) : String :=
  if count = 1 then s!"1 {noun}" else s!"{count} {noun}s"

def between (least most : Rat) : String :=
  if least = most then s!"exactly {least}" else s!"at least {least} and at most {most}"

variable (game : GameFile)

/-- What the bunny moves between. -/
def place : String := if game.holeOf.isSome then "state" else "hole"

def kind : Kind → String
  | .captures _ rounds =>
    s!"The sequence guarantees capture, and its worst case is {counted rounds "round"}."
  | .escapes _ => "The sequence does not guarantee capture."
  | .shortest rounds =>
    s!"The shortest sequence that guarantees capture has {counted rounds "round"}."
  | .atLeast rounds => s!"No sequence guarantees capture in fewer than {counted rounds "round"}."
  | .impossible => "No sequence guarantees capture, not even an endless one."
  | .duelMean least most =>
    s!"With best play on both sides, the mean round of capture is {between least most}."
  | .duelChance round least most =>
    s!"With best play on both sides, the chance of capture by round {round} is \
      {between least most}."

def coins : Kind → List String
  | .duelMean .. | .duelChance .. =>
    ["Coins: both sides may toss them. Each may know the other's plan, but sees none of its \
      tosses, checks or moves."]
  | _ => []

def tooFewChecks (needed : Nat) (within : Option Nat) : List String :=
  let checks :=
    if game.huntersWalk then counted needed "hunter" else s!"{counted needed "check"} a round"
  let when := match within with
    | none => ", not even an endless one"
    | some rounds => s!" within {counted rounds "round"}"
  if needed = 0 then [] else [s!"With fewer than {checks}, no sequence guarantees capture{when}."]

def hunter : String :=
  if game.huntersWalk then
    s!"Hunter: {counted game.checks "walking hunter"}. Each starts anywhere, checks its hole in \
      every round, and between rounds stays or takes one of the moves. Hunters may share a hole."
  else s!"Hunter: up to {counted game.checks "check"} a round, in any holes."

def bunny : String := Id.run do
  let isEverywhere := game.start.mergeSort.eraseReps == List.range game.arcs.size
  let start :=
    if isEverywhere then s!"any {place game}"
    else s!"one of the {place game}s ({names game.stateNames game.start})"
  let move := match game.jump with
    | none => "take one of the moves"
    | some lengths => s!"jump to a {place game} whose distance along the moves is one of {lengths}"
  let duty := if game.bunny == .stay then "may stay put, or" else "must"
  let stuck :=
    if game.deadEndsCatch then "Where it can neither move nor stay put, it is caught in that round"
    else "Where it cannot, it stays"
  let mut words := s!"Bunny: it starts in {start}. After each miss it {duty} {move}. {stuck}."
  if game.stayAt ≠ [] then
    words := s!"{words} It may also stay put in the holes ({names game.holeNames game.stayAt})."
  if game.bunny == .flee then
    words := s!"{words} It flees: of those choices, it takes one that ends farthest from the \
      nearest check of that round, counting moves in either direction."
  return words

def poison : List String :=
  if game.poison = 0 then []
  else [s!"Poison: a bunny is also caught if it lands in a hole that was checked in the last \
    {counted game.poison "round"}, the current one included."]

def holes : String := s!"Holes: {names game.holeNames (List.range game.holes)}."

def hiddenStates : List String :=
  game.holeOf.toList.map fun table =>
    let states := table.toList.zipIdx.map fun (hole, state) =>
      s!"{name game.stateNames state} in {names game.holeNames hole.toList}"
    s!"States, each in the hole whose check catches it: {"; ".intercalate states}."

def moves : String :=
  let arrows := game.arcs.toList.zipIdx.map fun (targets, source) =>
    s!"{name game.stateNames source} -> {names game.stateNames targets}"
  s!"Moves: {"; ".intercalate arrows}."

def round : List Nat → String
  | [hole] => name game.holeNames hole
  | checks => "{" ++ ", ".intercalate (checks.map (name game.holeNames)) ++ "}"

def sequence : Kind → List String
  | .captures play _ | .escapes play =>
    let rounds := ", ".intercalate ((play.first ++ play.cycle).map (round game))
    if play.cycle.isEmpty then [s!"Sequence: {rounds}."]
    else [s!"Sequence, repeated for ever from round {play.first.length + 1}: {rounds}."]
  | .shortest _ | .atLeast _ | .impossible | .duelMean .. | .duelChance .. => []

/-- The lines of the statement: the claim, the rules, the board, and the claim's sequence. -/
def statement (claim : Claim) : List String :=
  [kind claim.kind] ++ tooFewChecks game claim.checksNeeded claim.within ++
    [hunter game, bunny game] ++ coins claim.kind ++ poison game ++
    [holes game] ++ hiddenStates game ++ [moves game] ++ sequence game claim.kind

end Bunny.Wording
