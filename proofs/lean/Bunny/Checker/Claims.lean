import Bunny.Deadline
import Bunny.Statement.Reader
import Bunny.Checker.Bounds
import Bunny.Checker.Captures
import Bunny.Checker.Duel
import Bunny.Checker.Escapes

/-!
# Which obligations each kind of claim has
-/

namespace Bunny.Checker

variable {file : GameFile} (board : Board file.variant) {version : Nat} {evidence : Json}

/-- The fields of the evidence that are read. Any other would go unchecked. -/
def evidenceFields (file : GameFile) (claim : Claim) : List String :=
  let hunters := if file.huntersWalk then ["hunters"] else []
  let own := match claim.kind with
    | .captures .. => hunters
    | .escapes _ => "walk" :: "loop_start" :: hunters
    | .shortest _ => "sequence" :: "bound" :: hunters
    | .atLeast _ | .impossible => ["bound"]
    | .duelMean .. | .duelChance .. => ["hunter", "bunny"]
  if claim.checksNeeded = 0 then own else "fewer_checks" :: own

/-- The evidence for a bound. Leaving it out is giving `{}`. -/
def boundIn (evidence : Json) (key : String) : Json := (evidence.field? key).getD (.object [])

def checkKind (version : Nat) (evidence : Json) : Kind → Result Unit
  | .captures play rounds => checkCaptures board file.checks play rounds evidence
  | .escapes play => checkEscapes board file.checks play evidence
  | .shortest rounds => do
    let sequence ← given (file.rounds? (evidence.get "sequence"))
    checkCaptures board file.checks ⟨sequence, []⟩ rounds evidence
    checkBound board version file.checks (some rounds) (boundIn evidence "bound")
  | .atLeast rounds => checkBound board version file.checks (some rounds) (boundIn evidence "bound")
  | .impossible => checkBound board version file.checks none (boundIn evidence "bound")
  | .duelMean least most => checkDuel board (.mean most) (.mean least) evidence
  | .duelChance round least most =>
    checkDuel board (.chance round least) (.chance round most) evidence

include board in
/-- A board is finite, so a sequence that catches every bunny does so by some round. -/
theorem neverWon_of_survives {k : Nat} (survives : ∀ n, Survives file.variant k n) :
    file.variant.NeverWon k := by
  have never (n : Nat) := (survives n).not_winnable board
  refine ⟨never, fun checks allowed catches => ?_⟩
  obtain ⟨n, within⟩ := catches.within (fun a => ⟨board.moves a, fun _ => board.mem_moves⟩)
    board.start fun _ => board.mem_start.2
  exact never n ⟨checks, allowed n, within⟩

theorem checkKind_sound {kind : Kind} (accepted : checkKind board version evidence kind = .ok ()) :
    kind.Holds file.variant file.checks := by
  cases kind with
  | captures => exact checkCaptures_sound board accepted
  | escapes => exact checkEscapes_sound board accepted
  | shortest rounds =>
    simp only [checkKind, bind_eq_ok, exists_unit] at accepted
    obtain ⟨_, _, captures, bound⟩ := accepted
    obtain ⟨allowed, long, catches, _⟩ := checkCaptures_sound board captures
    exact ⟨⟨_, allowed rounds long, catches⟩,
      fun n fewer => (checkBound_sound board bound n fewer).not_winnable board⟩
  | atLeast => exact fun n fewer => (checkBound_sound board accepted n fewer).not_winnable board
  | impossible =>
    exact neverWon_of_survives board fun n => checkBound_sound board accepted n trivial
  | duelMean => exact (checkDuel_sound board accepted).symm
  | duelChance => exact (checkDuel_sound board accepted).imp_right fun ⟨_, hides⟩ => hides

def checkClaim (version : Nat) (claim : Claim) (evidence : Json) : Result Unit := do
  requireFields evidence [] (evidenceFields file claim)
  checkKind board version evidence claim.kind
  if claim.checksNeeded = 0 then pure ()
  else
    checkBound board version (claim.checksNeeded - 1) (claim.within.map (· + 1))
      (boundIn evidence "fewer_checks")

theorem checkClaim_sound {claim : Claim}
    (accepted : checkClaim board version claim evidence = .ok ()) :
    claim.Holds file := by
  simp only [checkClaim, bind_eq_ok, exists_unit] at accepted
  obtain ⟨_, kind, fewer⟩ := accepted
  refine ⟨checkKind_sound board kind, fun k lt => ?_⟩
  rw [if_neg (by omega)] at fewer
  have survives (n : Nat) (short : Fewer n (claim.within.map (· + 1))) :
      Survives file.variant k n :=
    (checkBound_sound board fewer n short).fewer_checks board (by omega)
  generalize claim.within = within at survives
  cases within with
  | none => exact neverWon_of_survives board fun n => survives n trivial
  | some limit => exact fun n le => (survives n (Nat.lt_succ_of_le le)).not_winnable board

end Bunny.Checker
