import Bunny.Statement.Soundness
import Bunny.Statement.Wording

/-!
# The program

`checker FILE...` prints a verdict for each file, and the statement of each that it accepts.

`checker --serve` answers requests until its input ends. A request is a line with a number, and then
a proof of so many bytes. The answer is the same report as for a file, with tabs between its lines.

The exit code is that of `bunny check`. It is 0 only if a proof was checked, and all were accepted.
-/

open Bunny

/-- A game and a claim, with the proof that the claim holds. -/
structure Proved where
  game : GameFile
  claim : Claim
  holds : claim.Holds game

def checkBytes (bytes : ByteArray) : Result Proved := do
  let file ← readProof bytes
  match accepted : check file.game file.claim file.evidence file.version with
  | .ok () => return ⟨file.game, file.claim, check_sound accepted⟩
  | .error stop => throw stop

/-- The verdict, and then the statement or the cause. -/
def report : Result Proved → List String
  | .ok proved => "proved" :: Wording.statement proved.game proved.claim
  | .error (.refuted obligation) => ["refuted", obligation]
  | .error (.malformed cause) => ["malformed", cause]
  | .error (.unknown cause) => ["unknown", cause]

/-- For several files, a malformed one counts first, then a refuted one, then an unknown one. -/
def exitCode (results : List (Result Unit)) : UInt32 :=
  if results.isEmpty || results.any (· matches .error (.malformed _)) then 2
  else if results.any (· matches .error (.refuted _)) then 1
  else if results.any (· matches .error (.unknown _)) then 3
  else 0

def checkFiles (paths : List String) : IO UInt32 := do
  IO.println s!"The checker of bunnyproof in Lean {Lean.versionString}"
  let results ← paths.mapM fun (path : String) => do
    let result ← try checkBytes <$> IO.FS.readBinFile path
      catch _ => pure (.error (.malformed "it cannot be read"))
    IO.println s!"{path.quote}: {"\n  ".intercalate (report result)}"
    return discard result
  return exitCode results

def answerRequests : IO UInt32 := do
  let input ← IO.getStdin
  let output ← IO.getStdout
  let mut results := []
  repeat
    let line ← input.getLine
    if line.isEmpty then break
    let some size := line.trimAscii.toNat?
      | IO.eprintln "A request begins with the size of its proof in bytes."
        return 2
    let bytes ← if size = 0 then pure .empty else input.read size.toUSize
    let result := checkBytes bytes
    output.putStrLn ("\t".intercalate (report result))
    output.flush
    results := discard result :: results
  return exitCode results

def main : List String → IO UInt32
  | [] => do
    IO.eprintln "Nothing was checked. Name the proof files: checker FILE..."
    return 2
  | ["--serve"] => answerRequests
  | paths => checkFiles paths
