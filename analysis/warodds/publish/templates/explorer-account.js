// What stands behind an answer: each unit's weapons and special rules, and the command that gives the same figure.

function partsFor(choices) {
  const { topic } = state;
  const account = cellFor(choices) >= 0 ? topic.accounts[topic.accountCells[placeFor(choices)]] : [];
  return (account ?? []).map((place) => {
    const [who, weapons, applied, notApplied] = topic.parts[place];
    return { who, weapons, applied, notApplied };
  });
}

// The unit that an input names. Two of one name are told apart by what they do.
function unitName(who, choices) {
  const units = state.topic.inputs.flatMap((input, index) => (input.kind === "unit" ? [[input.name, input.labels[choices[index]]]] : []));
  const name = new Map(units).get(who);
  const isShared = units.filter(([, each]) => each === name).length > 1;
  return isShared && words.roles[who] ? say(words.roles[who], name) : name;
}

// A title with the names of the units that it speaks of, in either situation.
const withNames = (title) => title.replace(/[{](\w+)[}]/g, (whole, who) =>
  [...new Set(state.situations.map((choices) => unitName(who, choices) ?? whole))].join(" / "));

// Weapons or rules, marked where the other situation has an answer without them.
function marked(part, kind, side) {
  const other = state.situations[1 - side];
  const isCompared = other && cellFor(other) >= 0;
  const others = isCompared ? partsFor(other).find((each) => each.who === part.who)?.[kind] ?? [] : part[kind];
  return part[kind].map((name) => element(others.includes(name) ? "span" : "mark", {}, name));
}

const joined = (nodes, between) => nodes.flatMap((node, place) => (place ? [between, node] : [node]));

// For the headline, which stays in view.
function briefAccount(choices, side) {
  return [["weapons", words.weapon], ["applied", words.applied]].flatMap(([kind, title]) => {
    const own = partsFor(choices).map((part) => joined(marked(part, kind, side), ", ")).filter((names) => names.length);
    return own.length ? [element("small", { className: kind }, `${title}: `, ...joined(own, kind === "weapons" ? ` ${words.against} ` : ", ").flat())] : [];
  });
}

function accountOf(choices, side) {
  const texts = new Map(state.game.rules);
  const entries = partsFor(choices).flatMap((part) => {
    const lists = [["weapons", words.weapon], ["applied", words.applied], ["notApplied", words.notApplied]].filter(([kind]) => part[kind].length);
    return [element("h3", {}, unitName(part.who, choices)), ...lists.map(([kind, title]) => {
      const text = (name) => (kind !== "weapons" && texts.get(name) ? [`: ${texts.get(name)}`] : []);
      const items = marked(part, kind, side).map((name) => element("dd", {}, name, ...text(name.textContent)));
      return element("dl", { className: kind }, element("dt", {}, title), ...items);
    })];
  });
  return element("div", {}, ...(entries.length ? situationName(side) : []), ...entries);
}

function showAccounts() {
  const accounts = state.situations.map(accountOf);
  byId("account").hidden = !accounts.some((each) => each.children.length);
  byId("account").lastElementChild.replaceChildren(...accounts);
}

function showCommands() {
  const { command, inputs } = state.topic;
  const entries = state.situations.flatMap((choices, side) => {
    if (!command.start || cellFor(choices) < 0) return [];
    const text = [command.start, ...inputs.map((input, index) => input.flags[choices[index]])].join(" ");
    const status = element("span", { role: "status" });
    const button = element("button", { type: "button", onclick: () => copy(text, status) }, words.copyCommand);
    const parts = joined(text.split(" ").map((word) => element("span", {}, word)), " "); // a line must not break at a flag's hyphen
    return [element("div", {}, ...situationName(side), element("code", { className: "command" }, ...parts), button, " ", status)];
  });
  byId("command").hidden = command.start !== "" && !entries.length;
  byId("commands").replaceChildren(...entries, ...(command.note ? [element("p", {}, command.note)] : []));
}

function showProfiles() {
  const chosen = state.situations.flatMap((choices) => state.topic.inputs.flatMap((input, index) => (input.kind === "unit" ? [input.values[choices[index]]] : [])));
  const profiles = new Map(state.game.profiles);
  const entries = [...new Set(chosen)].filter((name) => profiles.has(name)).flatMap((name) => [
    element("dt", {}, name),
    ...profiles.get(name).map((line) => element("dd", {}, line)),
  ]);
  byId("profiles").hidden = !entries.length;
  byId("profiles").lastElementChild.replaceChildren(...entries);
}

function showNotes() {
  const { game, topic } = state;
  byId("roster").textContent = topic.usesRoster ? say(words.roster, game.source) : words.noRoster;
  byId("rulings").hidden = !topic.rulings.length;
  byId("rulings").lastElementChild.replaceChildren(...topic.rulings.map((line) => element("li", {}, line)));
  byId("note").textContent = `${topic.usesRoster ? game.note : ""} ${topic.houseRules}`;
}
