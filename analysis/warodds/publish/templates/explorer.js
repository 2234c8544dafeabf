"use strict";
// This script knows no rule. It finds a cell in the engine's tables, and shows it.

const byId = (id) => document.getElementById(id);
const { games, distributions } = JSON.parse(byId("tables").textContent);
const words = JSON.parse(byId("words").textContent);
const language = document.documentElement.lang;
const SECOND = "2.";
let state;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const say = (message, value) => message.replace(/[{]\w+[}]/, () => value);

// Figures

function decimal(number, places, signDisplay = "auto") {
  const nudged = number * (1 + 2e-8); // stored chances are rounded, and a half must still round up
  return nudged.toLocaleString(language, { minimumFractionDigits: places, maximumFractionDigits: places, signDisplay });
}

function percent(chance) {
  if (chance === 0 || chance === 1) return `${chance * 100}%`;
  if (chance < 0.001) return `<${decimal(0.1, 1)}%`;
  return chance > 0.999 ? `>${decimal(99.9, 1)}%` : `${decimal(chance * 100, 1)}%`;
}

function atLeast(chances, code) {
  if (!chances.slice(0, code).some(Boolean)) return 1;
  return Math.min(chances.slice(code).reduce((sum, chance) => sum + chance, 0), 1 - 1e-8);
}

function answerFor(choices) {
  const cell = state.topic.inputs.reduce((place, input, index) => place * input.values.length + choices[index], 0);
  const answer = state.topic.answers[state.topic.cells[cell]];
  if (!answer) return null;
  const [chance, fraction, ...places] = answer;
  return { chance, fraction, distributions: places.map((place) => distributions[place]) };
}

// The address

function readAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const unknown = new Set(asked.keys());
  const place = (key, values, otherwise) => {
    const typed = asked.get(key); // in an address, a bare + reads as a space
    const found = values.includes(typed) ? values.indexOf(typed) : values.findIndex((value) => value.replaceAll("+", " ") === typed);
    if (found >= 0) unknown.delete(key);
    return found >= 0 ? found : otherwise;
  };
  const game = games[place("game", games.map((each) => each.key), 0)];
  const topic = game.topics[place("question", game.topics.map((each) => each.key), 0)];
  const first = topic.inputs.map((input) => place(input.name, input.values, input.start));
  const second = topic.inputs.map((input, index) => place(SECOND + input.name, input.values, first[index]));
  const comparing = place("compare", ["no", "yes"], 0) === 1;
  state = { game, topic, situations: comparing ? [first, second] : [first], atLeast: place("at-least", ["no", "yes"], 0) === 1 };
  return [...unknown].map((key) => `${key}=${asked.get(key)}`);
}

function writeAddress() {
  const [first, second] = state.situations;
  const address = new URLSearchParams({ game: state.game.key, question: state.topic.key });
  state.topic.inputs.forEach((input, index) => address.set(input.name, input.values[first[index]]));
  if (second) address.set("compare", "yes");
  state.topic.inputs.forEach((input, index) => {
    if (second && second[index] !== first[index]) address.set(SECOND + input.name, input.values[second[index]]);
  });
  if (state.atLeast) address.set("at-least", "yes");
  history.replaceState(null, "", `#${address}`);
}

// Controls

function fill(select, labels, chosen) {
  select.replaceChildren(...labels.map((label) => element("option", {}, label)));
  select.selectedIndex = chosen;
  return select;
}

function control(input, index, choices, side) {
  const made = input.isYesNo
    ? element("input", { type: "checkbox", checked: choices[index] === 1 })
    : fill(element("select", {}), input.labels, choices[index]);
  made.id = `input-${side + 1}-${input.name}`;
  if (state.situations.length > 1) made.setAttribute("aria-label", `${input.title}, ${say(words.situation, side + 1)}`);
  made.onchange = () => change(() => (choices[index] = input.isYesNo ? Number(made.checked) : made.selectedIndex));
  return element("label", {}, made);
}

function showInputs() {
  document.body.classList.toggle("comparing", state.situations.length > 1);
  const rows = state.topic.inputs.map((input, index) => {
    const title = element("label", { htmlFor: `input-1-${input.name}` }, input.title);
    const controls = state.situations.map((choices, side) => control(input, index, choices, side));
    return element("div", { className: "input" }, title, ...controls);
  });
  byId("inputs").replaceChildren(...rows);
}

function showTopics() {
  fill(byId("topic"), state.game.topics.map((topic) => topic.title), state.game.topics.indexOf(state.topic));
}

// Answers

function headlineFigure(answer, side) {
  const name = state.situations.length > 1 ? [element("small", {}, say(words.situation, side + 1))] : [];
  const detail = !answer ? words.cannot : answer.fraction ? say(words.exactly, answer.fraction) : "\u00a0";
  return element("div", {}, ...name, element("strong", {}, answer ? percent(answer.chance) : "-"), element("small", {}, detail));
}

function chanceRow(label, chances) {
  const cells = chances.map((chance) => {
    const cell = element("td", {}, chance === null ? "-" : percent(chance));
    cell.style.setProperty("--chance", chance ?? 0);
    return cell;
  });
  return element("tr", {}, element("th", { scope: "row" }, label), ...cells);
}

function table(id, caption, rows, ...footer) {
  const names = state.situations.map((_, side) => element("th", { scope: "col" }, say(words.situation, side + 1)));
  const head = names.length > 1 ? [element("thead", {}, element("tr", {}, element("td", {}), ...names))] : [];
  const captions = caption ? [element("caption", {}, caption)] : [];
  return element("table", { id }, ...captions, ...head, element("tbody", {}, ...rows), ...footer);
}

function outcomeTable(outcome, sides) {
  const cumulative = state.atLeast && outcome.isOrdered;
  const codes = [...Array(Math.max(...sides.map((chances) => chances?.length ?? 0))).keys()];
  const rows = codes.filter((code) => sides.some((chances) => chances?.[code])).map((code) => {
    const label = outcome.labels?.[code] ?? String(code);
    const figures = sides.map((chances) => chances && (cumulative ? atLeast(chances, code) : chances[code] ?? 0));
    return chanceRow(cumulative ? say(words.orMore, label) : label, figures);
  });
  const mean = (chances) => chances.reduce((sum, chance, code) => sum + chance * code, 0);
  const means = sides.map((chances) => element("td", {}, chances ? say(words.average, decimal(mean(chances), 2)) : ""));
  const footer = outcome.labels ? [] : [element("tfoot", {}, element("tr", {}, element("td", {}), ...means))];
  return table(`outcome-${outcome.name}`, outcome.title, rows, ...footer);
}

function showProfiles() {
  const chosen = state.situations.flatMap((choices) => state.topic.inputs.map((input, index) => input.values[choices[index]]));
  const profiles = new Map(state.game.profiles);
  const entries = [...new Set(chosen)].filter((name) => profiles.has(name)).flatMap((name) => [
    element("dt", {}, name),
    ...profiles.get(name).map((line) => element("dd", {}, line)),
  ]);
  byId("profiles").replaceChildren(...entries);
}

function showAnswers() {
  showProfiles();
  const answers = state.situations.map(answerFor);
  const gap = answers[0] && answers[1] && decimal((answers[1].chance - answers[0].chance) * 100, 1, "exceptZero");
  byId("headline").firstElementChild.textContent = state.topic.headline;
  byId("figures").replaceChildren(...answers.map(headlineFigure), ...(gap ? [element("small", {}, say(words.difference, gap))] : []));
  const events = [];
  const tables = [];
  state.topic.outcomes.forEach((outcome, index) => {
    const sides = answers.map((answer) => answer && answer.distributions[index]);
    if (outcome.isEvent) events.push(chanceRow(outcome.title, sides.map((chances) => chances && (chances[1] ?? 0))));
    else tables.push(outcomeTable(outcome, sides));
  });
  if (events.length) tables.unshift(table("events", "", events));
  byId("outcomes").replaceChildren(...(answers.some(Boolean) ? tables : []));
  byId("at-least").parentElement.style.display = state.topic.outcomes.some((each) => each.isOrdered && !each.isEvent) ? "" : "none";
  byId("note").textContent = `${state.game.note} ${state.topic.note}`;
}

// Changes. A control that has the focus is never rebuilt, so that the keyboard keeps its place.

function change(edit, ...redraws) {
  edit();
  byId("stale").hidden = true;
  [...redraws, showAnswers, writeAddress].forEach((step) => step());
}

function open(topic) {
  state.topic = topic;
  state.situations = state.situations.map(() => topic.inputs.map((input) => input.start));
}

function start() {
  const unknown = readAddress();
  byId("stale").hidden = !unknown.length;
  byId("stale").lastElementChild.textContent = unknown.join(", ");
  fill(byId("game"), games.map((game) => game.title), games.indexOf(state.game));
  byId("compare").checked = state.situations.length > 1;
  byId("at-least").checked = state.atLeast;
  [showTopics, showInputs, showAnswers].forEach((step) => step());
}

byId("game").onchange = ({ target }) => change(() => open((state.game = games[target.selectedIndex]).topics[0]), showTopics, showInputs);
byId("topic").onchange = ({ target }) => change(() => open(state.game.topics[target.selectedIndex]), showInputs);
byId("at-least").onchange = ({ target }) => change(() => (state.atLeast = target.checked));
byId("compare").onchange = ({ target }) => {
  const [first] = state.situations;
  change(() => (state.situations = target.checked ? [first, [...first]] : [first]), showInputs);
};
addEventListener("hashchange", start);
start();
