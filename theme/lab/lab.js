// Start each lab on the page, and redraw it whole after every change, so that no part can fall out of date.
{
  const lab = ((globalThis.Slopebook ??= {}).lab ??= {});
  // Screen readers hear the summary once the changes pause for this many milliseconds.
  const PAUSE = 500;

  /** Each of `lab.views` sets itself up from an App, and returns a function that draws a state and words it. */
  class App {
    width = 640;
    // About the last thing that the student tried; the next change clears it.
    complaint = "";

    constructor(root) {
      root.append(root.querySelector("template").content.cloneNode(true));
      this.root = root;
      this.config = JSON.parse(root.dataset.config);
      this.parts = Object.fromEntries(
        [...root.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]),
      );
      this.view = this.config.view;
      this.store = new lab.Store(lab.fromPreset(this.config, this.config.sets[this.config.start]), () => {
        this.complaint = "";
        this.render();
      });
      this.views = Object.fromEntries(Object.entries(lab.views).map(([name, view]) => [name, view(this)]));
      this.points = lab.points(this);
      this.pointer = lab.pointer(this, this.points);
      this.editor = lab.editor(this);
      this.share = lab.share(this);
      this.presets = this.config.sets.map((preset) => this.addPreset(preset));
      this.parts.views.addEventListener("change", ({ target }) => {
        this.view = target.value;
        this.store.changed();
      });
      this.render();
      lab.restore(this);
      // This also wakes a lab that starts hidden. Drawing waits a frame, as it changes the size being observed.
      new ResizeObserver(() => requestAnimationFrame(() => this.resize())).observe(this.parts.stage);
    }

    get state() {
      return this.store.state;
    }

    get height() {
      return Math.round(lab.clamp(this.width * 0.54, 270, 440));
    }

    number = (value, digits = this.config.digits) => (value ? Slopebook.numbers.format(value, digits) : null);

    resize() {
      const width = this.parts.stage.clientWidth;
      if (!width || width === this.width) return;
      this.width = width;
      this.render();
    }

    addPreset(preset) {
      const button = Slopebook.dom.element("button", { type: "button" }, preset.title);
      this.parts.presets.append(button);
      button.addEventListener("click", () => {
        if (this.view === "guess") this.view = "fit";
        this.store.edit(lab.fromPreset(this.config, preset));
      });
      return button;
    }

    /** Axes and titles for a state. The view adds its marks to the scene, and any handles or grips to drag. */
    draw(state, share = 1, left = undefined) {
      const { parts } = this;
      const { fit, frame, names } = state;
      const plot = new lab.Plot(parts.plot, frame, this.width, Math.round(this.height * share), left);
      for (const axis of "xy") parts[`${axis}-title`].textContent = names[axis].heading + lab.labels(frame[axis]).note;
      parts.origin.textContent = lab.origin(state);
      parts.credit.textContent = lab.credit(state);
      parts.plot.ariaLabel = `Scatterplot of ${names.y.label} against ${names.x.label}`;
      const [xs, ys] = fit ? [plot.x.pixels(fit.x), plot.y.pixels(fit.y)] : [[], []];
      this.scene = { state, plot, xs, ys, handles: [], grips: [] };
      return this.scene;
    }

    render() {
      const { parts, view } = this;
      const { element } = Slopebook.dom;
      const playing = view === "guess";
      for (const panel of this.root.querySelectorAll("[data-view]")) panel.hidden = panel.dataset.view !== view;
      parts.views.querySelector(`[value=${view}]`).checked = true;
      parts.tools.hidden = parts.editor.hidden = playing;
      Object.assign(parts.plot, playing ? { role: "img", tabIndex: -1 } : { role: "application", tabIndex: 0 });

      const { headline, values, words, aside } = this.views[view](this.state);
      const { state, plot, xs, ys } = this.scene;
      if (state.selected !== null) plot.ring(xs[state.selected], ys[state.selected]);
      this.presets.forEach(
        (button, i) => (button.ariaPressed = String(state.preset === this.config.sets[i] && !state.edited)),
      );
      this.pointer.render(this.scene);
      this.editor.render(this.state);
      this.share.render(this.state);
      const point = this.points.render(state);

      const caution = lab.caution(state);
      parts.blank.hidden = Boolean(state.fit);
      parts.blank.textContent = state.fit ? "" : caution;
      const editing = parts.editor.contains(document.activeElement);
      parts.notice.textContent = (!editing && this.complaint) || (state.fit ? caution : "");
      parts.problem.textContent = (editing && this.complaint) || (state.problem ? caution : "");
      parts.headline.textContent = headline;
      parts.values.replaceChildren(...Object.entries(values).map(([name, value]) => App.entry(name, value)));
      parts.words.replaceChildren(...words.filter(Boolean).map((sentence) => element("p", {}, sentence)));
      const listed = Object.entries(values).flatMap(([name, value]) => (value ? `${name} ${value}.` : []));
      this.announce(
        [this.complaint, point, caution, `${headline}.`, ...listed, aside, ...words].filter(Boolean).join(" "),
      );
    }

    static entry(name, value) {
      const { element } = Slopebook.dom;
      return element("div", {}, element("dt", {}, name), element("dd", {}, value ?? "–"));
    }

    /** Nothing is said on arrival, or on a redraw that changes nothing. */
    announce(text) {
      if (text === (this.announced ??= text)) return;
      this.announced = text;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => (this.parts.spoken.textContent = text), PAUSE);
    }
  }

  document.addEventListener("DOMContentLoaded", () => {
    for (const root of document.querySelectorAll("section.lab:has(> template)")) new App(root).resize();
  });
}
