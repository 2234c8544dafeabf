// Which name or value a link means. The words and patterns are those that the command line reads by.

const spellings = JSON.parse(document.getElementById("spellings").textContent);
const WHOLE_NUMBER = new RegExp(`^(?:${spellings.wholeNumber})$`);
const INVISIBLE = new RegExp(spellings.invisible, "gu");
const SPACES = new RegExp(spellings.spaces, "gu");

const tidy = (text) => text.normalize("NFC").replace(INVISIBLE, "").replace(SPACES, " ").trim();
const anyCase = (text) => text.toLowerCase().toUpperCase(); // both ways, so that ß is ss
const barePlus = (text) => text.replaceAll("+", " "); // in an address, a bare + reads as a space

// From strict to loose, so that two names which differ only slightly can each be had.
const READINGS = [
  (text) => text,
  barePlus,
  (text) => anyCase(barePlus(text)),
  (text) => anyCase(tidy(text)),
  (text) => anyCase(tidy(barePlus(text))),
  (text) => anyCase(tidy(barePlus(text))).replaceAll("_", "-"),
];

// Those of `things` that answer to `typed`, by the strictest reading that finds any.
function called(typed, things, namesOf) {
  for (const read of READINGS) {
    const wanted = read(typed);
    const found = things.filter((thing) => namesOf(thing).some((name) => read(name) === wanted));
    if (found.length) return found;
  }
  return [];
}

function asNumber(typed, kind) {
  const whole = WHOLE_NUMBER.exec(typed.trim());
  if (whole) return String(Number(whole[1]));
  return kind === "length" && /^[\d.e-]+$/i.test(typed.trim()) ? String(Number(typed)) : typed;
}

// The place of a value among an input's, or -1. `typed` is null for a name alone, which like a flag alone is yes.
function placeOf(input, typed) {
  const isYesNo = input.kind === "yes-no";
  const text = typed ?? (isYesNo ? "yes" : "");
  const meant = ["number", "length"].includes(input.kind) ? asNumber(text, input.kind) : text;
  return input.values.indexOf(called(meant, input.values, (value) => (isYesNo ? spellings[value] : [value]))[0]);
}
