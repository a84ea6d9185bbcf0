// Shows a reply from Python. All of its words are the library's, and all are shown as text.

import { $, element } from "./dom.js";
import { showPage } from "./frame.js";

export function showAnswer(reply) {
  $("answer").ariaBusy = "false";
  $("word").textContent = reply.word ?? "";
  $("word").className = reply.word ?? "";
  $("sentence").textContent = reply.error ? "No answer yet: see the message above." : capitalized(reply.sentence);
  $("verdict").parentElement.hidden = !$("sentence").textContent;
  $("about").textContent = reply.about ?? "";
  $("notice").textContent = reply.notice ?? "";
  $("figures").replaceChildren(...(reply.figures ?? []).map(figure));
  $("facts").replaceChildren(...(reply.facts ?? []).flatMap(factRow));
  showPage(reply.page ?? null, reply.isGame);
  $("game-keys").hidden = !reply.isGame;
  showError(reply.error);
  showCommand(reply.command);
  $("explanation").hidden = !reply.canExplain;
  $("paragraphs").replaceChildren();
  $("download-proof").hidden = !reply.hasProof;
  $("download-board").hidden = !reply.hasFile;
  $("use-sequence").hidden = !reply.sequence;
}

export function showCommand(command) {
  $("command-part").hidden = !command;
  $("command").textContent = command ?? "";
}

export function showExplanation(paragraphs) {
  const parts = ({ heading, text }) => [...(heading ? [element("h3", heading)] : []), element("p", text)];
  $("paragraphs").replaceChildren(...paragraphs.flatMap(parts));
}

function capitalized(text = "") {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function factRow({ label, text, is_for_copying: isCode }) {
  return [element("dt", label), element("dd", isCode ? element("code", text) : text)];
}

function figure([label, value]) {
  return element("div", element("dt", label), element("dd", value));
}

// An error stands under the part of the form that it is about, with its place in the text marked.
function showError(error) {
  for (const box of document.querySelectorAll(".error")) box.replaceChildren();
  for (const field of $("question").elements) field.ariaInvalid = null;
  if (!error) return;
  const box = $(`${error.part}-error`);
  box.append(capitalized(error.cause));
  if (error.place) {
    const [before, at, after] = error.place;
    box.append(element("code", before, element("mark", at), after));
  }
  const field = $("question").elements[error.field];
  if (field) field.ariaInvalid = "true";
  if (error.part === "rules") $("rules").open = true;
}
