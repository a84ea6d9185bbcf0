// Shows a page that the library has made, in a frame that is as tall as the page.

import { $, element } from "./dom.js";

let shownPage = null;

// The old page stays until the new one has loaded, so that typing causes no flicker.
export function showPage(page, isGame) {
  if (page === shownPage) return;
  shownPage = page;
  $("stage").querySelector(".loading")?.remove();
  if (!page) {
    $("stage").replaceChildren();
    return;
  }
  const frame = element("iframe");
  frame.title = isGame ? "The game" : "The board, round by round";
  frame.className = "loading";
  frame.height = innerHeight;
  // The link must come before the page's own policy, which would forbid it.
  frame.srcdoc = page
    .replace("<html", isGame ? "<html" : '<html class="stepper"')
    .replace("<head>", '<head><link rel="stylesheet" href="frame.css">');
  frame.addEventListener("load", () => reveal(frame), { once: true });
  $("stage").append(frame);
}

function reveal(frame) {
  frame.previousElementSibling?.remove();
  frame.className = "";
  // The page fits its board to the window's height. That must be the visitor's window, for the
  // frame's height depends on the board's.
  Object.defineProperty(frame.contentWindow, "innerHeight", { get: () => innerHeight });
  const { body } = frame.contentDocument;
  const fit = () => (frame.height = Math.ceil(body.getBoundingClientRect().height));
  fit();
  new frame.contentWindow.ResizeObserver(() => requestAnimationFrame(fit)).observe(body);
}
