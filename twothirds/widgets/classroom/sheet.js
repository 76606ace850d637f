// Draws the view that sheet.py describes. Cells go in as text nodes, so they never become markup.

const ROLES = { ANSWER: "answers", NAME: "names", ROUND: "rounds", GROUP: "groups" };
const KEY = { ...ROLES, HEADING: "headings", TITLE: "titles", SUM: "sums", DOUBT: "not counted" };
const MENUS = { sheet: "Sheet", encoding: "Alphabet" };

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function menu(ariaLabel, options, value, pick) {
  const items = options.map(([key, text]) => new Option(text, key, false, key === value));
  return make("select", { ariaLabel, onchange: (event) => pick(event.target.value) }, ...items);
}

function heading({ index, letter, role }, send) {
  const options = Object.entries({ OTHER: "not used", ...ROLES });
  const pick = (chosen) => send({ column: index, role: chosen });
  return make("th", { scope: "col" }, letter, menu(`Column ${letter} holds`, options, role, pick));
}

function line({ number, counts, cells }, above, send) {
  const onchange = (event) => send({ row: number, counts: event.target.checked });
  const ariaLabel = `Count row ${number}`;
  const tick = make("input", { type: "checkbox", checked: counts, ariaLabel, onchange });
  return make(
    "tr",
    { className: above && above.number < number - 1 ? "after-gap" : "" },
    make("th", { scope: "row" }, make("label", {}, `${number}`, tick)),
    ...cells.map(([text, role]) => {
      const title = `${text} (${KEY[role] ?? "not used"})`;
      return make("td", text || role === "DOUBT" ? { className: role, title } : {}, text);
    }),
  );
}

function toolbar({ menus, rows, hidden }, send) {
  const used = new Set(rows.flatMap((row) => row.cells.map(([text, role]) => text && role)));
  const unseen = Object.entries(hidden).filter(([, count]) => count);
  return [
    ...menus.map(({ key, options, value }) => {
      const pick = (chosen) => send({ [key]: chosen });
      return make("label", {}, MENUS[key], menu(MENUS[key], options, value, pick));
    }),
    make("i", {}, "Key:"),
    ...Object.entries(KEY)
      .filter(([role]) => used.has(role))
      .map(([className, text]) => make("span", { className }, text)),
    ...unseen.map(([things, n]) => make("i", {}, `${n.toLocaleString("en")} ${things} not shown`)),
  ];
}

function acceptDrops(panel, model, signal) {
  const handle = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    panel.classList.toggle("twothirds-dropping", event.type === "dragover");
    const [file] = event.dataTransfer.files;
    // One byte over the limit is enough to be told that the file is too large.
    const content = file?.slice(0, model.get("most_bytes") + 1).arrayBuffer();
    content?.then((bytes) => model.send({ dropped: true }, undefined, [bytes]));
  };
  for (const type of ["dragover", "dragleave", "drop"]) {
    panel.addEventListener(type, handle, { signal });
  }
}

function render({ model, el }) {
  const send = (change) => model.send(change);
  const [bar, frame] = [make("header", {}), make("section", { tabIndex: 0, ariaLabel: "Sheet" })];
  el.classList.add("twothirds-sheet");
  el.append(bar, frame);
  // Space and the arrow keys are for the ticks and menus here, not for the notebook or the slides.
  el.addEventListener("keydown", (event) => event.stopPropagation());

  function draw() {
    const view = model.get("view");
    const focused = el.contains(document.activeElement) && document.activeElement.ariaLabel;
    const control = (name) => el.querySelector(`:is(input, select)[aria-label="${name}"]`);
    if (!view.rows) return frame.replaceChildren(), bar.replaceChildren();
    const top = view.columns.map((column) => heading(column, send));
    const lines = view.rows.map((row, n) => line(row, view.rows[n - 1], send));
    const head = make("thead", {}, make("tr", {}, make("th", {}, "counts"), ...top));
    bar.replaceChildren(...toolbar(view, send));
    frame.replaceChildren(make("table", {}, head, make("tbody", {}, ...lines)));
    control(focused)?.focus({ preventScroll: true });
    const asked = control(`Count row ${view.asked[0]}`)?.closest("tr");
    const hidden = () => asked.offsetTop + asked.offsetHeight > frame.clientHeight;
    if (asked) requestAnimationFrame(() => frame.scrollTo(0, hidden() ? asked.offsetTop - 100 : 0));
  }
  model.on("change:view", draw);
  draw();

  // The element joins its panel only some time after this returns.
  const leaving = new AbortController();
  const waiting = setInterval(() => {
    const panel = el.closest(".twothirds-panel");
    if (panel) clearInterval(waiting), acceptDrops(panel, model, leaving.signal);
  }, 100);
  return () => (clearInterval(waiting), leaving.abort());
}

export default { render };
