#wanted = 0;  // any whole number, which wraps round the slides
#shown = 0;
#isBackwards = false;
#turning = null;  // a promise, while slides are changing
#timer;

get index() { return this.#wrapped(this.#wanted); }
set index(index) { this.goTo(index); }

next() { return this.goTo(this.#wrapped(this.index + 1), false); }

previous() { return this.goTo(this.#wrapped(this.index - 1), true); }

goTo(index, isBackwards = index < this.#wanted) {
    this.#wanted = Math.trunc(index) || 0;
    this.#isBackwards = isBackwards;
    if (!this.#effect) this.#shown = this.#wanted;
    clearTimeout(this.#timer);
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

#schedule() {
    const seconds = Number(this.getAttribute("interval"));
    clearTimeout(this.#timer);
    if (!(seconds > 0) || !this.#effect || this.paused) return;
    const isHeld = () => document.hidden || prefersReducedMotion() || this.matches(":focus-within");
    this.#timer = setTimeout(() => isHeld() ? this.#schedule() : this.next(), 1000 * seconds);
}
