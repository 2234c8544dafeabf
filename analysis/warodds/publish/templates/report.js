"use strict";

const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

// A figure's cell has its number as a key. One that holds no number goes last, whichever way the column runs.
function compare(first, second, direction) {
  const [a, b] = [first.dataset.key, second.dataset.key];
  if (a === undefined) return direction * collator.compare(first.textContent, second.textContent);
  return a && b ? direction * (a - b) : !a - !b;
}

// Each press moves on: ascending, descending, and then the order that the table came in.
function sortBy(heading, rows) {
  const order = { ascending: "descending", descending: null, none: "ascending" }[heading.getAttribute("aria-sort") ?? "none"];
  const column = heading.cellIndex, sorted = [...rows];
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  if (order) {
    heading.setAttribute("aria-sort", order);
    sorted.sort((a, b) => compare(a.cells[column], b.cells[column], order === "ascending" ? 1 : -1));
  }
  heading.closest("table").tBodies[0].append(...sorted);
}

function makeSortable(table) {
  const rows = [...table.tBodies[0].rows];
  if (rows.length < 2) return;
  for (const heading of [...table.tHead.rows[0].cells].filter(cell => cell.textContent)) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    heading.addEventListener("click", () => sortBy(heading, rows));
  }
}

async function unpacked(link, type) {
  const bytes = Uint8Array.from(atob(link.dataset.packed), letter => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Blob([await new Response(stream).arrayBuffer()], { type });
}

// At twice the size that a screen gives it. The page would be ten times as large if it held the PNG files too.
async function drawn(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const scale = Math.min(2, 8000 / Math.max(image.width, image.height)), canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [image.width * scale, image.height * scale];
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise(done => canvas.toBlob(done));
}

async function download(event) {
  const link = event.target.closest(".downloads a");
  if (!link) return;
  event.preventDefault();
  const svg = link.parentElement.querySelector("[download$='.svg']");
  const content = await (link.dataset.packed ? unpacked(link, "") : unpacked(svg, "image/svg+xml").then(drawn));
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: link.download }).click();
}

document.querySelectorAll(".wide table").forEach(makeSortable);
addEventListener("click", download);

// A browser restores the position before the style sheet has changed the page, so each step in history keeps its own.
addEventListener("click", event => event.target.closest("a[href^='#']") && history.replaceState({ top: scrollY }, ""));
addEventListener("hashchange", () => history.state && scrollTo(history.state));
