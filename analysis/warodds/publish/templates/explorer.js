// This script knows no rule. It finds a cell in the engine's tables, and shows it.

const byId = (id) => document.getElementById(id);
const { games, distributions } = JSON.parse(byId("tables").textContent);
const words = JSON.parse(byId("words").textContent);
const language = document.documentElement.lang;
const lastAsked = new Map(); // each game's question
let histories; // one for each situation
let state;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// It takes the value of a lone placeholder, or those of several by name.
const say = (message, values) => message.replace(/[{](\w+)[}]/g, (_, name) => (typeof values === "object" ? values[name] : values));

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

const placeFor = (choices, topic = state.topic) => topic.inputs.reduce((place, input, index) => place * input.values.length + choices[index], 0);
const cellFor = (choices, topic = state.topic) => topic.cells[placeFor(choices, topic)];
const differsAt = (index) => state.situations.some((choices) => choices[index] !== state.situations[0][index]);
const reasonFor = (choices) => state.topic.reasons[-1 - cellFor(choices)];

function answerFor(choices) {
  const answer = state.topic.answers[cellFor(choices)];
  if (!answer) return null;
  const [chance, fraction, ...rest] = answer;
  const places = rest.splice(0, state.topic.outcomes.length);
  return { chance, fraction, distributions: places.map((place) => distributions[place]), stated: rest };
}

// For each value of the narrowed input, whether it can arise with the other choices: a unit has only its own weapons.
const allowedBy = (topic, choices) => topic.inputs[topic.narrowed].values.map((_, place) =>
  cellFor(choices.map((choice, index) => (index === topic.narrowed ? place : choice)), topic) >= 0);

function narrow(topic, choices) {
  if (topic.narrowed === null) return;
  const allowed = allowedBy(topic, choices);
  if (!allowed[choices[topic.narrowed]] && allowed.includes(true)) choices[topic.narrowed] = allowed.indexOf(true);
}

// Answers

const situationName = (side) => (state.situations.length > 1 ? [element("small", {}, say(words.situation, side + 1))] : []);

function headlineFigure(answer, side) {
  const stated = (answer?.stated ?? []).map((line) => element("small", { className: "stated" }, line));
  const detail = !answer ? words.cannot : answer.fraction ? say(words.exactly, answer.fraction) : "\u00a0";
  const figure = !answer ? "-" : state.topic.isMean ? decimal(answer.chance, 2) : percent(answer.chance);
  const odds = element("div", { className: "figure" }, element("strong", {}, figure), " ", element("small", {}, detail));
  return element("div", {}, ...situationName(side), odds, ...stated, ...briefAccount(state.situations[side], side));
}

function comparison([first, second]) {
  if (!first || !second) return [];
  const gap = second.chance - first.chance;
  const worded = state.topic.isMean ? say(words.change, decimal(gap, 2, "exceptZero")) : say(words.difference, decimal(gap * 100, 1, "exceptZero"));
  return [element("small", {}, state.topic.inputs.some((_, index) => differsAt(index)) ? worded : words.same)];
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
    const label = withNames(outcome.labels?.[code] ?? String(code));
    const figures = sides.map((chances) => chances && (cumulative ? atLeast(chances, code) : chances[code] ?? 0));
    return chanceRow(cumulative ? say(words.orMore, label) : label, figures);
  });
  const mean = (chances) => chances.reduce((sum, chance, code) => sum + chance * code, 0);
  const means = sides.map((chances) => element("td", {}, chances ? say(words.average, decimal(mean(chances), 2)) : ""));
  const footer = outcome.labels ? [] : [element("tfoot", {}, element("tr", {}, element("td", {}), ...means))];
  return table(`outcome-${outcome.name}`, withNames(outcome.title), rows, ...footer);
}

const ofSituation = (side, line) => `${say(words.situation, side + 1)} \u2013 ${line}`;

function showReasons() {
  const reasons = state.situations.map(reasonFor);
  const isShared = reasons.every((reason) => reason === reasons[0]);
  const lines = isShared ? [reasons[0]] : reasons.map((reason, side) => reason && ofSituation(side, reason));
  byId("reasons").replaceChildren(...lines.filter(Boolean).map((line) => element("p", {}, line)));
}

function showAnswers() {
  [showChoices, showReasons, showAccounts, showCommands, showProfiles, showNotes].forEach((step) => step());
  const answers = state.situations.map(answerFor);
  byId("headline").querySelector("h2").textContent = withNames(state.topic.headline);
  byId("figures").replaceChildren(...answers.map(headlineFigure), ...comparison(answers));
  const events = [];
  const tables = [];
  state.topic.outcomes.forEach((outcome, index) => {
    const sides = answers.map((answer) => answer && answer.distributions[index]);
    if (outcome.isEvent) events.push(chanceRow(withNames(outcome.title), sides.map((chances) => chances && (chances[1] ?? 0))));
    else tables.push(outcomeTable(outcome, sides));
  });
  if (events.length) tables.unshift(table("events", "", events));
  byId("outcomes").replaceChildren(...(answers.some(Boolean) ? tables : []));
  byId("at-least").parentElement.style.display = state.topic.outcomes.some((each) => each.isOrdered && !each.isEvent) ? "" : "none";
}

// Changes. A control that has the focus is never rebuilt, so that the keyboard keeps its place.

function change(edit, ...redraws) {
  byId("swaps").replaceChildren();
  byId("copied").replaceChildren();
  edit();
  byId("stale").hidden = true;
  [...redraws, showAnswers, writeAddress].forEach((step) => step());
}

function open(game, topic) {
  const situations = histories.map((history) => choicesFor(game, topic, history));
  situations.forEach((choices, side) => {
    const wasSet = histories[side].some((each) => each.wasSet && each.input === topic.inputs[topic.narrowed]);
    if (state.topic || !wasSet) narrow(topic, choices); // a link is shown as it is, with its reason
  });
  showSwaps(game, topic, situations);
  Object.assign(state, { game, topic, situations });
  lastAsked.set(game.name, topic.key);
  histories.forEach((history, side) => history.push(...topic.inputs.map((input, index) => setting(game, input, situations[side][index], false))));
}

// Not every value can carry over: a tank makes no air strike. The page then says which it changed or left aside.
function showSwaps(game, topic, situations) {
  const label = ({ input, place }) => input.labels[place];
  const lines = situations.map((choices, side) => {
    const earlier = state.game?.name === game.name && state.situations[side];
    const dropped = earlier ? droppedFrom(state.topic, earlier, game, topic, histories[side]) : [];
    return [
      ...swapsIn(game, topic, choices, histories[side]).map(({ was, now }) => say(words.swapped, { input: now.input.title, was: label(was), now: label(now) })),
      ...dropped.map((each) => say(words.dropped, { input: each.input.title, value: label(each) })),
    ];
  });
  const isShared = (line) => lines.every((own) => own.includes(line));
  const told = lines.flatMap((own, side) => own.map((line) => (isShared(line) ? line : ofSituation(side, line))));
  byId("swaps").replaceChildren(...[...new Set(told)].map((line) => element("p", {}, line)));
}

function showRefusals(refusals) {
  const instead = ({ input, side }) => {
    const index = state.topic.inputs.indexOf(input);
    return index < 0 || !state.situations[side] ? "" : ` ${say(words.instead, input.labels[state.situations[side][index]])}`;
  };
  const items = refusals.map((part) => element("li", {}, element("code", {}, part.text), `: ${part.why}${instead(part)}`));
  byId("stale").hidden = !items.length;
  byId("stale").querySelector("ul").replaceChildren(...items);
}

function start() {
  const link = readAddress();
  state = { atLeast: link.atLeast };
  histories = link.settings;
  open(link.game, link.topic);
  showRefusals(link.refusals);
  byId("copied").replaceChildren();
  fill(byId("game"), games.map((game) => game.title), games.indexOf(state.game));
  byId("compare").checked = state.situations.length > 1;
  byId("at-least").checked = state.atLeast;
  [showTopics, showInputs, showAnswers].forEach((step) => step());
}

byId("game").onchange = ({ target }) => {
  const game = games[target.selectedIndex];
  const topic = game.topics.find((each) => each.key === lastAsked.get(game.name)) ?? game.topics[0];
  change(() => open(game, topic), showTopics, showInputs);
};
byId("topic").onchange = ({ target }) => change(() => open(state.game, state.game.topics[target.selectedIndex]), showInputs);
byId("at-least").onchange = ({ target }) => change(() => (state.atLeast = target.checked));
byId("compare").onchange = ({ target }) => {
  const [first] = histories;
  histories = target.checked ? [first, [...first]] : [first];
  change(() => open(state.game, state.topic), showInputs);
};
byId("copy-link").onclick = () => {
  writeAddress();
  copy(location.href, byId("copied"));
};
byId("stale").querySelector("button").onclick = () => (byId("stale").hidden = true);
// The headline and the warning stay in view, and a control that takes the focus must not be left under either.
const heights = new ResizeObserver((entries) => entries.forEach(({ target }) => document.documentElement.style.setProperty(`--${target.id}`, `${target.offsetHeight}px`)));
["headline", "stale"].forEach((id) => heights.observe(byId(id)));
addEventListener("hashchange", start);
start();
