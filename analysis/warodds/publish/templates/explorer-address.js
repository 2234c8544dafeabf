// Reading and writing the address. Each part of a link is either used, or refused with its reason.

const SIDES = ["1.", "2."];
const PAGE_KEYS = ["game", "roster", "question", "compare", "at-least"];
const SWITCH = { kind: "yes-no", values: ["no", "yes"] };
const MOST_LISTED = 12;

function partsOf(address) {
  return address.split("&").filter(Boolean).map((raw) => {
    const [[key, value] = [raw, ""]] = new URLSearchParams(raw);
    const typed = raw.includes("=") ? value : null;
    const side = SIDES.findIndex((prefix) => key.startsWith(prefix));
    return {
      text: typed === null ? key : `${key}=${typed}`,
      pageKey: called(key, PAGE_KEYS, (each) => [each])[0],
      name: side < 0 ? key : key.slice(SIDES[side].length),
      side: Math.max(side, 0),
      typed,
    };
  });
}

function listing(choices) {
  const isRange = choices.length > 3 && choices.every((each, place) => each === String(Number(choices[0]) + place));
  if (isRange) return `${choices[0]}..${choices.at(-1)}`;
  return choices.length > MOST_LISTED + 1 ? `${choices.slice(0, MOST_LISTED).join(", ")} (+${choices.length - MOST_LISTED})` : choices.join(", ");
}

const choose = (choices) => say(words.choose, listing([...new Set(choices)]));
const isAmong = (typed, names) => called(typed ?? "", names, (each) => [each]).length > 0;

function firstOf([first, ...others]) {
  others.forEach((part) => (part.why = words.twice));
  return first;
}

const partFor = (parts, key) => firstOf(parts.filter((part) => part.pageKey === key));
const inputCalled = (topic, name) => called(name, [...topic.inputs, ...topic.fixed], (input) => [input.name, ...input.aliases])[0];

// Those of `things` that a part names, or all of them. Their own keys come before their other names.
function narrowed(things, part, otherNames, whyNot) {
  if (!part) return things;
  const found = [(each) => [each.key], otherNames].flatMap((names) => called(part.typed ?? "", things, names));
  if (!found.length) part.why = `${whyNot(part.typed)} ${choose(things.map((each) => each.key))}`;
  return found.length ? found : things;
}

function readGame(parts) {
  const rosters = narrowed(games, partFor(parts, "game"), (game) => [game.name, game.shortName, game.roster], () => words.noSuchGame);
  const whyNot = (typed) => (isAmong(typed, games.flatMap((game) => [game.key, game.roster, game.source])) ? words.ofAnotherGame : words.noSuchRoster);
  return narrowed(rosters, partFor(parts, "roster"), (game) => [game.roster, game.source], whyNot)[0];
}

function whyNoQuestion(game, typed) {
  if (isAmong(typed, game.questions)) return words.questionElsewhere;
  const other = games.find((each) => isAmong(typed, each.topics.flatMap((topic) => [topic.key, topic.question])));
  return other ? say(words.belongsTo, { owner: other.title, part: `game=${other.key}` }) : words.noSuchQuestion;
}

// One question may be several topics, as `hit` is with and without overwatch. A link picks one by stating what it
// fixes, or else by giving inputs that only it has.
function readTopic(game, part, given) {
  const topics = narrowed(game.topics, part, (topic) => [topic.question], (typed) => whyNoQuestion(game, typed));
  if (!part || part.why) return topics[0];
  const taken = (topic, inputs) => inputs.filter((input) =>
    given.some(({ name, typed }) => inputCalled(topic, name) === input && placeOf(input, typed) >= 0)).length;
  const possible = topics.filter((topic, place) => place === 0 || taken(topic, topic.fixed) === topic.fixed.length);
  const ahead = (one, other, inputs) => taken(other, other[inputs]) - taken(one, one[inputs]);
  return possible.sort((one, other) => ahead(one, other, "fixed") || ahead(one, other, "inputs"))[0];
}

function whyNoUnit(game, typed) {
  if (isAmong(typed, game.units)) return words.unitNotOffered;
  const other = games.find((each) => isAmong(typed, each.units));
  return other ? say(words.belongsTo, { owner: other.title, part: `game=${other.key}` }) : say(words.noSuchUnit, game.source);
}

function whyNoValue(game, input, typed) {
  if (typed === null || !typed.trim()) return words.noValue;
  if (input.kind === "unit") return whyNoUnit(game, typed);
  return /,|\.\.|^\s*all\s*$/i.test(typed) ? words.oneValue : words.noSuchValue;
}

function whyNoInput(topic, name) {
  if (isAmong(name, topic.idle)) return words.changesNothing;
  const why = isAmong(name, topic.elsewhere) ? words.inputElsewhere : words.noSuchInput;
  return `${why} ${choose(topic.inputs.map((input) => `${input.name} (${input.title})`))}`;
}

function readPlace(game, input, part) {
  const place = part ? placeOf(input, part.typed) : -1;
  if (part && place < 0) Object.assign(part, { input, why: `${whyNoValue(game, input, part.typed)} ${choose(input.values)}` });
  return place;
}

function readSettings(game, topic, given) {
  const inputs = given.map((part) => inputCalled(topic, part.name));
  given.filter((_, index) => !inputs[index]).forEach((part) => (part.why = whyNoInput(topic, part.name)));
  return [...new Set(inputs)].filter(Boolean).flatMap((input) => {
    const place = readPlace(game, input, firstOf(given.filter((_, index) => inputs[index] === input)));
    return place >= 0 && topic.inputs.includes(input) ? [setting(game, input, place)] : [];
  });
}

// What does not fit the game or question that is shown in its place may be right for the one that the link meant.
function blameFirstFault(parts) {
  const lost = parts.find((part) => ["game", "roster", "question"].includes(part.pageKey) && part.why && part.why !== words.twice);
  const rests = (part) => !part.pageKey || (part.pageKey === "question" && part !== lost);
  if (lost) parts.filter((part) => rests(part) && part.why && part.why !== words.twice).forEach((part) => (part.why = say(words.restsOn, lost.text)));
}

function readAddress() {
  const parts = partsOf(location.hash.slice(1));
  const given = parts.filter((part) => !part.pageKey);
  const game = readGame(parts);
  const topic = readTopic(game, partFor(parts, "question"), given);
  const [compare, atLeast] = ["compare", "at-least"].map((key) => SWITCH.values[readPlace(game, SWITCH, partFor(parts, key))]);
  const sides = SIDES.map((_, side) => given.filter((part) => part.side === side));
  const [first, second] = sides.map((own) => readSettings(game, topic, own));
  blameFirstFault(PAGE_KEYS.flatMap((key) => parts.filter((part) => part.pageKey === key)).concat(given));
  const comparing = compare ? compare === "yes" : sides[1].some((part) => !part.why);
  if (!comparing) sides[1].forEach((part) => (part.why ??= words.notComparing));
  const refusals = parts.filter((part) => part.why);
  return { game, topic, settings: comparing ? [first, [...first, ...second]] : [first], atLeast: atLeast === "yes", refusals };
}

function writeAddress() {
  const [first, second] = state.situations;
  const address = new URLSearchParams({ game: state.game.key, question: state.topic.key });
  state.topic.inputs.forEach((input, index) => {
    const isTaken = called(input.name, PAGE_KEYS, (each) => [each]).length > 0; // a game may call an input `compare`
    address.set((isTaken ? SIDES[0] : "") + input.name, input.values[first[index]]);
  });
  if (second) address.set("compare", "yes");
  state.topic.inputs.forEach((input, index) => {
    if (second && second[index] !== first[index]) address.set(SIDES[1] + input.name, input.values[second[index]]);
  });
  if (state.atLeast) address.set("at-least", "yes");
  history.replaceState(null, "", `#${address}`);
}
