import Bunny.Checker.Duel.Hunter
import Bunny.Checker.Duel.Patches
import Bunny.Checker.Duel.Walks

/-!
# The duel: a rule for each side
-/

namespace Bunny.Checker

variable {file : GameFile} (board : Board file.variant)

def checkBunny (housed : board.Housed) (goal : Goal) (evidence : Json) : Result Unit :=
  if (evidence.get "rule").string? = some "walks" then
    Walks.check board housed file.checks goal evidence
  else do
    require ((evidence.get "rule").string? = some "patches") "evidence"
    Patches.check board file.checks goal evidence

def checkDuel (hunter bunny : Goal) (evidence : Json) : Result Unit :=
  if housed : board.Housed then do
    requireFields evidence ["hunter", "bunny"]
    checkHunter board hunter (evidence.get "hunter")
    checkBunny board housed bunny (evidence.get "bunny")
  else .error (.malformed "in a duel, every state is in a hole")

theorem checkDuel_sound {hunter bunny : Goal} {evidence : Json}
    (accepted : checkDuel board hunter bunny evidence = .ok ()) :
    file.variant.HunterEnsures file.checks hunter.ofHunter ∧
      ∃ terms, file.variant.BunnyEnsures file.checks (bunny.ofBunny terms) := by
  unfold checkDuel at accepted
  split at accepted
  case isFalse => cases accepted
  rename_i housed
  simp only [bind_eq_ok, exists_unit, checkBunny] at accepted
  obtain ⟨_, hunts, hides⟩ := accepted
  refine ⟨checkHunter_sound board housed hunts, ?_⟩
  split at hides
  · exact Walks.check_sound board hides
  · exact (bind_eq_ok.1 hides).elim fun _ h => Patches.check_sound board housed h.2

end Bunny.Checker
