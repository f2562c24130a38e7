attributeChangedCallback() { this.#update(); }

#show() {
    const effect = this.#effect;
    this.#slot.assign(...Array.from(this.childNodes).filter(node => "assignedSlot" in node));
    if (!effect) return;
    const picture = pictureIn(this.firstElementChild);
    for (const name of PICTURES) effect.pictures[name] = picture;
    this.#cover(effect);
    // An image or a video asks to be drawn when it changes, but a canvas cannot.
    const isStill = !DESIGN.moves && picture?.localName !== "canvas";
    if (isStill || this.paused || this.hasAttribute("scroll-range")) effect.pause();
    else if (!effect.playing) effect.resume();
}
