// The form holds the question, as texts by name. The address holds the same texts, after its #.

import { $ } from "./dom.js";
import { drawingAsDot, parseDrawing, showDrawing } from "./drawing.js";

// With these limits, the address fits every browser.
const MOST_BYTES_IN_A_FILE = 250_000;
const MOST_CHARACTERS_IN_AN_ADDRESS = 900_000;
const DRAWING_FILE = "drawing.dot";

const form = $("question");
const fields = form.elements;

function filledFields() {
  return [...new FormData(form)].filter(([, value]) => value !== "");
}

export function addressOfForm() {
  const address = `#${new URLSearchParams(filledFields())}`;
  return address.length <= MOST_CHARACTERS_IN_AN_ADDRESS ? address : "#board=";
}

// The question for Python, to which a drawing is a file like any other.
export function questionOfForm() {
  const { source, holes, edges, arcs, ...question } = Object.fromEntries(filledFields());
  const dot = source === "drawing" && drawingAsDot();
  return dot ? { ...question, file: DRAWING_FILE, data: toBase64(new TextEncoder().encode(dot)) } : question;
}

// Returns the names in the address that the form cannot hold. To leave one out in silence would be
// to answer another question than the link asks.
export function fillForm(address) {
  const entries = [...new URLSearchParams(address.slice(1))];
  const given = Object.fromEntries(entries);
  form.reset();
  for (const hidden of form.querySelectorAll("[type=hidden]")) hidden.value = "";
  const isKnown = {
    ask: [...$("asks").children].some((button) => button.value === given.ask),
    ...(parseDrawing(given) ? {} : { holes: false, edges: false, arcs: false }),
  };
  for (const [name, value] of entries) {
    const isField = form.querySelector(`[name="${CSS.escape(name)}"]`) !== null;
    if (isField && isKnown[name] !== false) fields[name].value = value;
  }
  showForm();
  const held = new FormData(form);
  const lines = (text) => text.replace(/\r\n?/g, "\n");
  const lost = entries.filter(([name, value]) => lines(held.get(name) ?? "") !== lines(value));
  return lost.map(([name]) => name);
}

// Bring the parts of the form that follow from its fields up to date.
export function showForm() {
  for (const part of form.querySelectorAll("[data-source]")) {
    part.hidden = part.disabled = part.dataset.source !== fields.source.value;
  }
  for (const button of $("asks").children) button.ariaPressed = String(button.value === fields.ask.value);
  const kind = kindOf(fields.board.value);
  $("kinds").value = [...$("kinds").options].find((option) => kindOf(option.value) === kind)?.value ?? "";
  $("file-name").textContent = fields.file.value || "No file is open.";
  $("rules-summary").textContent = rulesInBrief();
  showDrawing();
}

function kindOf(boardName) {
  return boardName.trim().toLowerCase().split(":")[0].replace(/^\d+$/, "path");
}

function rulesInBrief() {
  const chosen = [...$("rules").querySelectorAll("[name]")].filter((field) => field.value);
  const words = chosen.map((field) => {
    const label = field.labels[0].firstChild.textContent.trim();
    return `${label}: ${field.selectedOptions?.[0].text ?? field.value}`;
  });
  return words.join(" · ") || "the usual ones";
}

// Of a file that is too large, only the name is kept. Python then gives the command for it.
export async function openFile(file) {
  const fits = file.size <= MOST_BYTES_IN_A_FILE;
  fields.data.value = fits ? toBase64(new Uint8Array(await file.arrayBuffer())) : "too-large";
  fields.file.value = file.name;
  fields.source.value = "file";
}

// The alphabet for addresses, without padding.
function toBase64(bytes) {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromBase64(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}
