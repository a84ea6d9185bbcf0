// The page of a verdict.

$("word").textContent = data.word;
$("word").className = data.word;
$("word").hidden = false;
if (!data.hunt) {
  for (const id of ["transport", "diagram-panel", "stepping"]) $(id).hidden = true;
  $("board-panel").classList.add("alone");
}

const walks = data.hunt?.walks ?? [];
$("escapes").append(...walks.map((_, at) => new Option(`Escape ${at + 1}`)));
$("escapes").hidden = walks.length < 2;

function chosenScene() {
  if (data.hunt) return new Replay(data.hunt, walks[$("escapes").selectedIndex]);
  const ending = ["The start.", "There is no sequence to step through."];
  return { hunt: new Hunt(), frames: 1, walk: [], ending };
}

function describeState() {
  const chosen = $("escapes").selectedIndex;
  return { escape: chosen > 0 ? String(chosen + 1) : "", ...stage.settings(0) };
}

function restoreState(settings) {
  const chosen = Number(settings.get("escape")) - 1;
  $("escapes").selectedIndex = walks[chosen] ? chosen : 0;
  stage.restore(settings, chosenScene(), 0);
}

const address = new Address(describeState, restoreState);
const stage = new Stage(() => address.save());
$("escapes").addEventListener("change", () => {
  stage.show(chosenScene());
  stage.follow();
});
address.read();
