// The page of a verdict.

$("word").textContent = $("word").className = data.word;
$("word").hidden = false;
if (!data.hunt) {
  for (const id of ["transport", "diagram-panel", "stepping"]) $(id).hidden = true;
  $("board-panel").classList.add("alone");
}

const ending = ["The start.", "There is no sequence to step through."];
new Stage().show(
  data.hunt ? sceneOf(data.hunt) : { hunt: new Hunt(), frames: 1, walk: [], ending },
);
