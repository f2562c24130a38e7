attributeChangedCallback() { this.#update(); }

#show() {
    const effect = this.#effect;
    this.#slot.assign(...Array.from(this.childNodes).filter(node => "assignedSlot" in node));
    if (!effect) return;
    for (const name of PICTURES) effect.pictures[name] = pictureIn(this.firstElementChild);
    this.#cover(effect);
    if (this.paused || this.hasAttribute("scroll-range")) effect.pause();
    else if (!effect.playing) effect.resume();
}
