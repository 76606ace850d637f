// Shows what picture.py describes, and reports the room it has, the theme, and the reader's gestures.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}
const shape = (tag, more) => set(document.createElementNS("http://www.w3.org/2000/svg", tag), more);

// A blob's address would be simpler, but the browser fetches that from another process.
function base64({ buffer, byteOffset, byteLength }) {
  const [bytes, size] = [new Uint8Array(buffer, byteOffset, byteLength), 8192];
  const part = (_, n) => String.fromCharCode.apply(null, bytes.subarray(n * size, (n + 1) * size));
  return btoa(Array.from({ length: Math.ceil(byteLength / size) }, part).join(""));
}

// Keys typed in a widget are not for the notebook, where "dd" deletes the cell. And a double click
// on an answer is one answer.
function guardPanels(signal) {
  const keys = (event) => {
    const { target, key, ctrlKey, metaKey, shiftKey } = event;
    if (!target.closest?.(".twothirds-panel")) return;
    if (ARROWS[key]?.[0] && target.matches(".widget-toggle-button") && !target.closest(".jp-Deck")) {
      event.stopImmediatePropagation(); // every picture listens, and one step is enough
      return target[key === "ArrowLeft" ? "previousSibling" : "nextSibling"]?.focus();
    }
    const leaving = /Escape|Page/.test(key) || (key in ARROWS && target.matches("button, .twothirds-panel"));
    const command = ctrlKey || metaKey || (shiftKey && key === "Enter");
    target.toggleAttribute("data-lm-suppress-shortcuts", !leaving && !command);
  };
  const clicks = (event) => {
    const once = event.target.closest?.(".twothirds-panel :is(.mod-primary, .twothirds-once)");
    if (once && event.detail > 1) event.stopPropagation();
  };
  const holdFocus = ({ target }) => target.closest?.(".twothirds-panel")?.setAttribute("tabindex", -1);
  addEventListener("pointerdown", holdFocus, { capture: true, signal });
  addEventListener("keydown", keys, { capture: true, signal });
  addEventListener("click", clicks, { capture: true, signal });
}

// One request is in flight at a time. Of those that wait, only the newest of each kind is kept.
function courier(model, hear) {
  const waiting = new Map();
  let busy = false;
  function next() {
    const [kind, request] = waiting.entries().next().value ?? [];
    busy = waiting.delete(kind);
    if (busy) model.send(request);
  }
  model.on("msg:custom", (reply) => (next(), hear(reply, busy)));
  return (request, kind = Object.keys(request)[0]) => (waiting.set(kind, request), busy || next());
}

function render({ model, el }) {
  const [image, stage, tip] = [new Image(), shape("svg", {}), document.createElement("output")];
  const [marks, areas, handles] = [shape("g", {}), shape("g", {}), shape("g", {})];
  const leaving = new AbortController();
  let [held, pointing, shown, keystrokes] = [null, false, 0, 0];
  el.classList.add("twothirds-picture");
  stage.append(marks, areas, handles);
  el.append(set(image, { alt: "" }), stage, tip);
  guardPanels(leaving.signal);

  const send = courier(model, (reply, busy) => {
    if ("tip" in reply) tip.textContent = pointing && !held ? reply.tip : "";
    if (!busy) placeHandles();
  });
  const place = ({ clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(stage.getScreenCTM().inverse());

  function newHandle() {
    const knob = shape("g", { class: "twothirds-handle", tabindex: 0, role: "slider" });
    knob.append(shape("circle", { r: 22 }), shape("circle", { r: 11 }), shape("path", {}));
    knob.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    knob.onpointerdown = (event) => {
      const { x, y } = place(event); // neighbours' grips overlap, so take the nearest
      const gap = ({ about }) => Math.hypot(about.at[0] - x, about.at[1] - y);
      held = [...handles.children].reduce((best, other) => (gap(other) < gap(best) ? other : best), knob);
      held.setPointerCapture(event.pointerId);
    };
    knob.ongotpointercapture = () => knob.focus({ preventScroll: true });
    knob.onlostpointercapture = () => ((held = null), send({ released: true }));
    knob.onpointermove = (event) => {
      if (held !== knob) return;
      const [{ x, y }, { name, box }] = [place(event), knob.about];
      const at = [x, y].map((value, n) => Math.min(Math.max(value, box[n]), box[n + 2]));
      moveKnob(knob, at);
      send({ drag: name, at });
    };
    knob.onkeydown = (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      const by = ARROWS[event.key].map((step) => step * (event.shiftKey ? 10 : 1));
      send({ nudge: knob.about.name, by }, keystrokes++);
    };
    return knob;
  }

  const moveKnob = (knob, at) =>
    set(knob, { transform: `translate(${at}) scale(${model.get("scene").ratio})` });

  function placeHandles() {
    const wanted = model.get("scene").handles ?? [];
    while (handles.children.length > wanted.length) handles.lastChild.remove();
    wanted.forEach((about, n) => {
      const knob = handles.children[n] ?? handles.appendChild(newHandle());
      if (knob === held) return;
      const [left, top, right, bottom] = (knob.about = about).box;
      const across = left < right ? "M-3-4l-4 4 4 4M3-4l4 4-4 4" : "";
      set(knob.lastChild, { d: across + (top < bottom ? "M-4-3l4-4 4 4M-4 3l4 4 4-4" : "") });
      set(knob, { "aria-label": about.name, "aria-valuetext": about.says, color: about.colour });
      moveKnob(knob, about.at);
    });
  }

  const show = (jpeg) => (image.src = `data:image/jpeg;base64,${base64(jpeg)}`);

  function glide({ path, from, colour, width, after }) {
    const mark = shape("polyline", { points: path, stroke: colour, "stroke-width": width });
    const translate = [`${from[0]}px ${from[1]}px`, "0 0"];
    const timing = { duration: 450, delay: 1000 * after, easing: "ease-out", fill: "backwards" };
    return marks.appendChild(mark).animate({ translate, opacity: [0, 1, 1, 1] }, timing).finished;
  }

  async function draw(_, scene = null) {
    const [{ size, ratio }, turn] = [model.get("scene"), ++shown];
    if (!size) return;
    set(stage, { viewBox: `0 0 ${size}`, preserveAspectRatio: "xMinYMin" });
    el.style.setProperty("--height", `${size[1] / ratio}px`);
    marks.replaceChildren();
    areas.replaceChildren(...model.get("scene").areas.map((area) => shape("rect", area)));
    placeHandles();
    if (scene?.before && matchMedia("(prefers-reduced-motion: no-preference)").matches) {
      show(scene.before);
      await Promise.allSettled(scene.marks.map(glide));
    }
    if (turn !== shown) return; // the reader has moved on
    show(model.get("value"));
    image.decode().finally(() => turn === shown && marks.replaceChildren()).catch(() => {});
  }
  model.on("change:scene", () => draw(null, model.get("scene")));
  draw();

  stage.onpointermove = stage.onpointerdown = (event) => {
    const [{ x, y }, { left, top, width }] = [place(event), el.getBoundingClientRect()];
    const [across, down] = [event.clientX - left, event.clientY - top];
    const side = across > width / 2 ? "calc(-100% - 14px)" : "14px";
    Object.assign(tip.style, { left: `${across}px`, top: `${down}px`, translate: `${side} -100%` });
    pointing = event.target === stage;
    pointing ? send({ hover: [x, y] }) : (tip.textContent = event.target.dataset.press ?? "");
  };
  areas.onclick = ({ target, detail }) => {
    tip.replaceChildren(); // or it would hide the result
    const buttons = [...el.closest(".twothirds-panel").querySelectorAll("button")];
    if (detail < 2) buttons.find((button) => button.textContent === target.dataset.press)?.click();
  };
  stage.onpointerleave = () => ((pointing = false), tip.replaceChildren());

  let room = 0;
  function report() {
    room = el.clientWidth || room; // JupyterLab hides the page while it changes the theme
    const dark = document.body.dataset.jpThemeLight === "false";
    if (room) send({ screen: [room, devicePixelRatio], dark });
  }
  const observers = [new ResizeObserver(report), new MutationObserver(report)];
  observers[0].observe(el);
  observers[1].observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  return () => (observers.forEach((observer) => observer.disconnect()), leaving.abort());
}

export default { render };
