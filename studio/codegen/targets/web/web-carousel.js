#wanted = 0;  // any whole number, which wraps round the slides
#shown = 0;
#isBackwards = false;
#turning = null;  // a promise, while slides are changing
#timer;
#interval = 0;  // the seconds that the timer was set for

get index() { return this.#wrapped(this.#wanted); }
set index(index) { this.goTo(index); }

next() { return this.goTo(this.#wrapped(this.index + 1), false); }

previous() { return this.goTo(this.#wrapped(this.index - 1), true); }

goTo(index, isBackwards = index < this.#wanted) {
    this.#wanted = Math.trunc(index) || 0;
    this.#isBackwards = isBackwards;
    if (!this.#effect) this.#shown = this.#wanted;
    this.#countDown(0);
    return this.#turning ??= this.#turn().finally(() => {
        this.#turning = null;
        this.#update();
    });
}

attributeChangedCallback(name, _, value) {
    if (name === "index") this.goTo(Number(value));
    else this.#update();
}

#wrapped(index) {
    const count = this.childElementCount || 1;
    return (index % count + count) % count;
}

#slideAt(index) { return this.children[this.#wrapped(index)]; }

/** A change that is asked for meanwhile waits for this one, and only the latest is played. */
async #turn() {
    await null;  // so that a second call straight after the first is seen
    while (this.#effect && this.#wrapped(this.#shown) !== this.index) {
        const effect = this.#effect, target = this.#wanted, isBackwards = this.#isBackwards;
        const [current, next] = [this.#shown, target].map(index => pictureIn(this.#slideAt(index)));
        effect.pictures = isBackwards ? { from: next, to: current } : { from: current, to: next };
        effect.time = isBackwards ? effect.duration : 0;
        if (await this.#cover(effect)) await (isBackwards ? effect.reverse() : effect.play());
        this.#shown = target;
    }
    this.#shown = this.#wanted;
}

#show() {
    if (this.#turning) return;
    const effect = this.#effect, slide = this.#slideAt(this.#shown), [before] = this.#slot.assignedElements();
    this.#slot.assign(...slide ? [slide] : []);
    if (before && slide && slide !== before) this.dispatchEvent(new Event("slidechange", { bubbles: true }));
    if (effect) {
        // The next slide is ready for `progress` or scrolling to bring in.
        effect.pictures = { from: pictureIn(slide), to: pictureIn(this.#slideAt(this.#shown + 1)) };
        effect.time = 0;
        this.#cover(effect);
    }
    this.#schedule();
}

/** The wait goes on through other changes, since a framework may set `values` at each render. */
#schedule() {
    const seconds = this.#effect && !this.paused ? Number(this.getAttribute("interval")) : 0;
    if (seconds !== this.#interval) this.#countDown(seconds);
}

#countDown(seconds) {
    const isHeld = () => document.hidden || prefersReducedMotion() || this.matches(":focus-within");
    clearTimeout(this.#timer);
    this.#interval = seconds;
    if (seconds > 0) this.#timer = setTimeout(() => isHeld() ? this.#countDown(seconds) : this.next(), 1000 * seconds);
}
