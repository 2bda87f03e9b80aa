// The buttons, the scrubber and the list of moves.

import { endStep, film, find, firstStep } from "./tracks.js";

export class Controls {
  scrubber = find("#scrubber", HTMLInputElement);
  rate = find("#rate", HTMLSelectElement);
  list = document.querySelector("ol");
  moves = [...(this.list?.querySelectorAll("button") ?? [])];
  listed = -1;

  /**
   * @param {import("./playback.js").Playback} playback
   * @param {import("./picture.js").Picture} picture
   */
  constructor(playback, picture) {
    this.playback = playback;
    this.picture = picture;
    /** @type {(selector: string, action: () => void) => void} */
    const onPress = (selector, action) =>
      find(selector, HTMLButtonElement).addEventListener("click", () => this.act(action));
    /** @type {Record<string, () => void>} */
    this.keys = {
      " ": () => (playback.playing ? playback.pause() : playback.play()),
      ArrowLeft: () => playback.nudge(-1),
      ArrowRight: () => playback.nudge(1),
      PageUp: () => playback.nudge(-1),
      PageDown: () => playback.nudge(1),
      Home: () => playback.seek(firstStep),
      End: () => playback.seek(endStep),
      f: () =>
        document.fullscreenElement
          ? document.exitFullscreen()
          : document.fullscreenEnabled && document.documentElement.requestFullscreen(),
    };
    onPress("#play", this.keys[" "]);
    onPress("#back", this.keys.ArrowLeft);
    onPress("#on", this.keys.ArrowRight);
    onPress("#full", this.keys.f);
    onPress("#loop", () => (playback.loops = !playback.loops));
    onPress("#link", () => this.share());
    find("#full", HTMLButtonElement).style.display = document.fullscreenEnabled ? "" : "none";
    // A page that is given as srcdoc has no address.
    if (location.protocol === "about:") find("#link", HTMLButtonElement).style.display = "none";
    find("#count", HTMLSpanElement).style.minWidth = `${2 * `${film.counter.last}`.length + 1}ch`;
    this.scrubber.addEventListener("input", () => this.act(() => playback.seek(this.scrubber.valueAsNumber)));
    this.rate.addEventListener("change", () => (playback.rate = Number(this.rate.value)));
    this.list?.addEventListener("click", event => {
      const index = this.moves.findIndex(move => event.composedPath().includes(move));
      if (index >= 0) this.act(() => playback.glideTo(index + 1));
    });
  }

  /**
   * Does what the viewer asked, and announces the step that it leads to.
   * @param {() => void} action
   */
  act(action) {
    action();
    this.update();
    if (!this.playback.playing && !this.picture.tally) find("#spoken", HTMLDivElement).textContent = this.words();
  }

  words() {
    const { current } = this.playback;
    // The caption of a paused animation names the next move.
    const made = this.moves[current - 1]?.lastChild?.textContent?.trim();
    return `Step ${current} of ${film.counter.last}. ${made ?? this.picture.caption(current)}`;
  }

  /** @param {number} rate */
  setRate(rate) {
    if (![...this.rate.options].some(option => Number(option.value) === rate))
      this.rate.add(new Option(`${rate}×`, `${rate}`));
    [this.playback.rate, this.rate.value] = [rate, `${rate}`];
  }

  update() {
    const { current, running, loops } = this.playback;
    const [first, last] = film.steps;
    find("#play", HTMLButtonElement).ariaLabel = running ? "Pause" : "Play";
    find("#loop", HTMLButtonElement).ariaPressed = `${loops}`;
    if (current === this.listed) return;
    find("#count", HTMLSpanElement).textContent = `${current} / ${film.counter.last}`;
    this.scrubber.valueAsNumber = current;
    this.scrubber.ariaValueText = this.words();
    this.scrubber.style.setProperty("--done", `${(100 * (current - first)) / (last - first || 1)}%`);
    this.markMove(current);
    this.listed = current;
  }

  /** @param {number} step */
  markMove(step) {
    // The list is one stop for the Tab key; the arrow keys then step through it.
    const [before, now] = [this.listed, step].map(listed => this.moves[Math.max(listed - 1, 0)]);
    if (!this.list || !now) return;
    [before.ariaCurrent, before.tabIndex] = [null, -1];
    [now.ariaCurrent, now.tabIndex] = [step > 0 ? "step" : null, 0];
    if (document.activeElement === before && document.hasFocus()) now.focus({ preventScroll: true });
    // In a frame the list can't be scrolled by hand, so it always follows.
    if (!this.list.matches(":hover") || this.playback.playing || parent !== window) this.centreMove(step);
  }

  /** @param {number} step */
  centreMove(step) {
    const now = this.moves[Math.max(step - 1, 0)];
    // scrollIntoView would scroll the page around an iframe too.
    this.list?.scrollTo(
      now.offsetLeft - (this.list.clientWidth - now.offsetWidth) / 2,
      now.offsetTop - (this.list.clientHeight - now.offsetHeight) / 2,
    );
  }

  async share() {
    const options = new URLSearchParams(location.hash.slice(1));
    options.set("step", `${this.playback.place}`);
    const [label, field] = [find("#share", HTMLLabelElement), find("#share input", HTMLInputElement)];
    field.value = `${location.href.split("#")[0]}#${options}`;
    // A frame may be denied the clipboard; the link is then shown, ready to copy by hand.
    const copied = await navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    );
    find("#share span", HTMLSpanElement).textContent = find("#spoken", HTMLDivElement).textContent = copied
      ? "Link copied"
      : "Copy this link";
    label.hidden = false;
    field.onblur = () => (label.hidden = true);
    if (copied) setTimeout(() => (label.hidden = document.activeElement !== field), 2000);
    else field.select();
  }
}
