// What a player has set outlasts the question: each input takes the latest setting that suits it.

const setting = (game, input, place) => ({ game: game.name, input, value: input.values[place] });

// The aircraft that attacks in a strike is the target of flak: the same units, under another name.
function changesRole(from, to, topic) {
  if (from.kind !== "unit" || JSON.stringify(from.values) !== JSON.stringify(to.values)) return false;
  const namesake = topic.inputs.find((input) => input.name === from.name);
  return !namesake?.values.some((value) => from.values.includes(value));
}

function choicesFor(game, topic, made) {
  const latestFirst = made.filter((each) => each.game === game.name).reverse();
  return topic.inputs.map((input) => {
    const suits = (each) => input.values.includes(each.value) && (each.input.name === input.name || changesRole(each.input, input, topic));
    const latest = latestFirst.find(suits);
    return latest ? input.values.indexOf(latest.value) : input.start;
  });
}
