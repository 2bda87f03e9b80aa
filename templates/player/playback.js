// The clock: play, pause, seek and glide. It knows nothing of the page.

import { clamp, counted, endStep, film, filmSeconds, firstStep, lastStep, mix, stepAt, timeOf } from "./tracks.js";

export const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Playback {
  step = firstStep;
  playing = false;
  /** Out of view, a film that is playing waits. */
  inView = false;
  loops = film.loops;
  rate = 1;
  /** Runs on past the last step, through the hold. */
  seconds = 0;
  /** @type {{ to: number, from: number, elapsed: number, length: number } | undefined} */
  glide = undefined;
  /** @type {number | undefined} */
  lastTick = undefined;
  requested = false;

  /** @param {() => boolean} draw Shows the current state; false asks for another call. */
  constructor(draw) {
    this.draw = draw;
  }

  /** The whole step that is shown, or is being glided to. */
  get current() {
    return counted(this.glide?.to ?? this.step);
  }

  get running() {
    return this.playing && this.inView;
  }

  play() {
    const step = this.glide?.to ?? this.step;
    if (step >= endStep) this.seconds = 0;
    else if (this.glide) this.seconds = timeOf(step);
    [this.playing, this.glide] = [true, undefined];
    this.refresh();
  }

  /** It comes to rest on the step that the counter shows, and never between two. */
  pause() {
    if (this.step > firstStep) this.glideTo(this.step > lastStep ? endStep : this.current);
    this.playing = false;
    this.refresh();
  }

  /** Where it is, or is gliding to: a whole step, or the end. */
  get place() {
    return (this.glide?.to ?? this.step) > lastStep ? "end" : this.current;
  }

  /** @param {number} step */
  seek(step) {
    [this.step, this.seconds, this.playing, this.glide] = [step, timeOf(step), false, undefined];
    this.refresh();
  }

  /** @param {number} to */
  glideTo(to) {
    if (calm.matches || !this.inView) return this.seek(to);
    const gap = Math.abs(timeOf(to) - timeOf(this.step));
    // One step keeps the film's own timing; a long way is hurried.
    const length = clamp(gap / this.rate, 0.2, to === endStep && this.step >= lastStep ? 4 : 0.9);
    [this.glide, this.playing] = [{ from: this.step, to, elapsed: 0, length }, false];
    this.refresh();
  }

  /** @param {number} direction */
  nudge(direction) {
    const wanted = this.current + direction;
    this.glideTo(wanted > lastStep ? endStep : Math.max(wanted, firstStep));
  }

  refresh() {
    if (this.requested) return;
    this.requested = true;
    requestAnimationFrame(now => {
      this.requested = false;
      // A tab that was hidden carries on where it was.
      this.advance(Math.min((now - (this.lastTick ?? now)) / 1000, 0.25));
      const moving = this.running || this.glide;
      this.lastTick = moving ? now : undefined;
      if (!this.draw() || moving) this.refresh();
    });
  }

  /** @param {number} elapsed */
  advance(elapsed) {
    const { glide } = this;
    if (glide) {
      glide.elapsed += elapsed;
      this.step = mix(glide.from, glide.to, glide.elapsed / glide.length);
      if (glide.elapsed >= glide.length) [this.step, this.glide] = [glide.to, undefined];
      this.seconds = timeOf(this.step);
    } else if (this.running) {
      this.seconds += elapsed * this.rate;
      if (!this.loops && this.seconds >= filmSeconds) this.playing = false;
      else if (this.step === endStep && this.seconds >= filmSeconds + film.hold) this.seconds = 0;
      this.step = stepAt(this.seconds);
    }
  }
}
