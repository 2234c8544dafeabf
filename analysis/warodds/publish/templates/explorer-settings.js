// A situation outlasts the question. Its history holds each value that was set, or else shown, with the latest last.

const setting = (game, input, place, wasSet = true) => ({ game: game.name, input, place, value: input.values[place], wasSet });
const isAkin = (one, other) => one.name === other.name || one.role === other.role;
const latestFirst = (game, history) => history.filter((each) => each.game === game.name).reverse();

// Each input takes the latest value that it offers: one that was set, before one that was only shown.
function choicesFor(game, topic, history) {
  return topic.inputs.map((input) => {
    const suitable = latestFirst(game, history).filter((each) => isAkin(each.input, input) && input.values.includes(each.value));
    const latest = suitable.find((each) => each.wasSet) ?? suitable[0];
    return latest ? input.values.indexOf(latest.value) : input.start;
  });
}

// The inputs that would show another value than they last did, with that earlier setting.
function swapsIn(game, topic, choices, history) {
  return topic.inputs.flatMap((input, index) => {
    const was = latestFirst(game, history).find((each) => each.input.name === input.name);
    return was && was.value !== input.values[choices[index]] ? [{ was, now: setting(game, input, choices[index]) }] : [];
  });
}

// What was set in the question before, and has no input in this one.
function droppedFrom(before, choices, game, topic, history) {
  const shown = before.inputs.map((input, index) => setting(game, input, choices[index]));
  const wasSet = (one) => latestFirst(game, history).some((each) => each.wasSet && isAkin(each.input, one.input) && each.value === one.value);
  const isOff = (one) => one.input.kind === "yes-no" && one.value === "no";
  return shown.filter((one) => wasSet(one) && !isOff(one) && !topic.inputs.some((input) => isAkin(input, one.input)));
}
