// Runs Python away from the page. It gets one request at a time, and answers with events, of which
// the last has a `reply`.

import { loadPyodide } from "./pyodide/pyodide.mjs";

// For each module that can be imported, the address of its wheel.
let wheels;

async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} could not be fetched (${response.status})`);
  return response;
}

async function start() {
  wheels = await (await fetched("wheels.json")).json();
  const [python, answers] = await Promise.all([
    loadPyodide({ packages: [wheels.bunnyproof, wheels.lark].map(absolute), stdout: () => {} }),
    fetched("answers.zip").then((response) => response.arrayBuffer()),
  ]);
  python.unpackArchive(answers, "zip", { extractDir: python.pyimport("site").getsitepackages()[0] });
  return { python, respond: python.pyimport("playground.answers").respond };
}

function absolute(address) {
  return new URL(address, location).href;
}

async function install(python, module) {
  if (module === "highs") {
    const { default: loadHighs } = await import("./highs/highs.mjs");
    python.registerJsModule("highs", await loadHighs());
  } else if (module in wheels) {
    await python.loadPackage(absolute(wheels[module]), { messageCallback: () => {} });
  } else {
    throw new Error(`the playground has no module ${module}`);
  }
}

// Python names a module that it misses. Once that is installed, the question is asked again.
async function replyTo(request) {
  const { python, respond } = await started;
  const installed = new Set();
  for (;;) {
    postMessage({ loading: null });
    const reply = JSON.parse(respond(JSON.stringify(request), (event) => postMessage(JSON.parse(event))));
    if (!reply.needs) return reply;
    if (installed.has(reply.needs)) throw new Error(`${reply.needs} could not be fetched`);
    installed.add(reply.needs);
    postMessage({ loading: reply.needs });
    await install(python, reply.needs);
  }
}

const started = start();
// A failure to start is reported to whoever asks next.
started.catch(() => {});

onmessage = async ({ data: request }) => {
  try {
    postMessage({ reply: await replyTo(request) });
  } catch (error) {
    console.error(error);
    // Python's message is a traceback, whose last line names the cause.
    postMessage({ failure: String(error.message ?? error).trim().split("\n").at(-1) });
  }
};
