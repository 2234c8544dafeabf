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

// Newer browsers unfold a link's target unaided, and unfold for print by the style sheet. This is for older ones.
function unfold(anchor) {
  const target = document.getElementById(anchor.slice(1)), fold = target?.closest("details");
  if (!fold || fold.open) return;
  fold.open = true;
  target.scrollIntoView();
}

function unfoldForPrint() {
  const folded = document.querySelectorAll("details:not([open])");
  for (const fold of folded) fold.open = true;
  addEventListener("afterprint", () => folded.forEach(fold => { fold.open = false; }), { once: true });
}

document.querySelectorAll(".wide table").forEach(makeSortable);
addEventListener("click", event => unfold(event.target.closest("a")?.hash ?? ""));
addEventListener("beforeprint", unfoldForPrint);
unfold(location.hash);
