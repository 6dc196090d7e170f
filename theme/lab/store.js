// One lab's state, with undo. A state is never changed in place, so an old one can simply be put back.
{
  const lab = ((globalThis.Slopebook ??= {}).lab ??= {});
  const MOST_UNDOS = 200;

  /** The state for values `x` and `y`. `preset` is the dataset that they began as, or null for a student's own. */
  function fresh(x, y, names, preset, at) {
    const fit = lab.fit(x, y);
    at ??= fit && lab.middle(fit.x);
    return {
      ...{ x, y, fit, names, preset, at, frame: lab.frame(fit, at) },
      ...{ edited: false, dropped: preset?.dropped ?? 0, selected: null },
      // The student's own line; the lists as typed, and what is wrong with them.
      ...{ line: null, lists: null, problem: null },
    };
  }

  /** The author's marker is kept for any preset with the same x variable. */
  function fromPreset(config, preset) {
    const { rational } = Slopebook.numbers;
    const alike = preset.names.x.heading === config.sets[config.start].names.x.heading;
    const at = alike && config.at !== null ? rational(config.at) : null;
    return fresh(preset.x.map(rational), preset.y.map(rational), preset.names, preset, at);
  }

  /** Names for data that came with headings only. */
  function plainNames(headings) {
    const [x, y] = headings
      .map((text) => text.slice(0, 80))
      .map((label) => ({ label, unit: "", change: "", step: `for each increase of 1 in ${label}`, heading: label }));
    return { x, y };
  }

  class Store {
    past = [];
    future = [];
    gesture = null;
    dragging = false;

    constructor(state, changed) {
      Object.assign(this, { state, changed });
    }

    /** A change that is not worth an undo of its own. */
    set(changes) {
      const state = { ...this.state, ...changes };
      if (changes.x) state.fit = lab.fit(state.x, state.y);
      state.at ??= state.fit?.line && lab.middle(state.fit.x);
      // The axes must not slide under the pointer.
      if (!this.dragging || !state.frame) state.frame = lab.frame(state.fit, state.at, state.frame);
      this.state = state;
      this.changed();
    }

    /** A change that can be undone. A run of changes in one `gesture`, such as a drag, is undone as one. */
    edit(changes, gesture = null) {
      if (!gesture || gesture !== this.gesture) this.past = [...this.past.slice(1 - MOST_UNDOS), this.state];
      this.gesture = gesture;
      this.future = [];
      this.set(changes);
    }

    editPoints(changes, gesture) {
      this.edit({ ...changes, edited: true, lists: null, problem: null }, gesture);
    }

    travel(from, to) {
      if (!from.length) return;
      to.push(this.state);
      this.state = from.pop();
      this.gesture = null;
      this.changed();
    }

    undo() {
      this.travel(this.past, this.future);
    }

    redo() {
      this.travel(this.future, this.past);
    }
  }

  Object.assign(lab, { Store, fresh, fromPreset, plainNames });
}
