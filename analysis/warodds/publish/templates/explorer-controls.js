// The menus and ticks. A browser cuts a long choice short, so each menu lies unseen over its choice as text that wraps.

function showChoice(select) {
  select.previousElementSibling.textContent = select.selectedOptions[0]?.text ?? "";
}

function fill(select, labels, chosen) {
  select.replaceChildren(...labels.map((label) => element("option", {}, label)));
  select.selectedIndex = chosen;
}

function control(input, index, choices, side) {
  const isYesNo = input.kind === "yes-no" && input.values.length > 1;
  const made = isYesNo ? element("input", { type: "checkbox", checked: input.values[choices[index]] === "yes" }) : element("select", {});
  made.id = `input-${side + 1}-${input.name}`;
  if (state.situations.length > 1) made.ariaLabel = `${input.title}, ${say(words.situation, side + 1)}`;
  made.onchange = () => change(() => {
    choices[index] = isYesNo ? input.values.indexOf(made.checked ? "yes" : "no") : made.selectedIndex;
    histories[side].push(setting(state.game, input, choices[index]));
    narrow(state.topic, choices);
  });
  if (isYesNo) return element("label", {}, made);
  fill(made, input.labels, choices[index]);
  return element("div", {}, element("span", { className: "menu" }, element("span", { ariaHidden: "true" }), made));
}

function showInputs() {
  document.body.classList.toggle("comparing", state.situations.length > 1);
  const rows = state.topic.inputs.map((input, index) => {
    const title = element("div", {}, element("label", { htmlFor: `input-1-${input.name}` }, input.title), " ", element("mark", {}, words.differs));
    const controls = state.situations.map((choices, side) => control(input, index, choices, side));
    return element("div", { className: "input" }, title, ...controls);
  });
  byId("inputs").replaceChildren(...rows);
  byId("held").textContent = state.topic.held;
}

function showTopics() {
  fill(byId("topic"), state.game.topics.map((topic) => topic.title), state.game.topics.indexOf(state.topic));
}

function showNarrowed() {
  const { topic } = state;
  if (topic.narrowed === null) return;
  state.situations.forEach((choices, side) => {
    const select = byId(`input-${side + 1}-${topic.inputs[topic.narrowed].name}`);
    allowedBy(topic, choices).forEach((isAllowed, place) => Object.assign(select.options[place], { hidden: !isAllowed, disabled: !isAllowed }));
    select.selectedIndex = choices[topic.narrowed];
  });
}

function showChoices() {
  showNarrowed();
  document.querySelectorAll("select").forEach(showChoice);
  [...byId("inputs").children].forEach((row, index) => row.classList.toggle("differs", differsAt(index)));
}

// Where the clipboard is closed to a page, the older command may still work. Failing that, the text is shown selected.
async function copy(text, status) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const shown = element("code", {}, text);
    status.replaceChildren(words.notCopied, " ", shown);
    getSelection().selectAllChildren(shown);
    if (!document.execCommand("copy")) return;
  }
  status.replaceChildren(words.copied);
}
