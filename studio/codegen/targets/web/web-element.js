const ELEMENT_STYLE = `
:host { display: block; position: relative; overflow: hidden; isolation: isolate; aspect-ratio: ${DESIGN.width} / ${DESIGN.height}; }
:host([hidden]) { display: none; }
canvas { position: absolute; inset: 0; z-index: -1; width: 100%; height: 100%; pointer-events: none; }
{{style}}
`;
const OWN_ATTRIBUTES = ["duration", "fit", "paused", "scroll-range"{{own_attributes}}];
const WITH_ATTRIBUTES = [{{with_attributes}}];  // of the values
const attributeFor = name => name.replace(/[A-Z]/g, letter => `-${letter.toLowerCase()}`);

/** WebGL cannot read another site's image unless it was fetched with CORS, so that goes by its URL. */
function pictureIn(child) {
    const picture = child?.matches("img, video, canvas") ? child : child?.querySelector("img, video, canvas");
    const url = picture?.localName === "img" && !picture.crossOrigin ? picture.currentSrc || picture.src : "";
    return url.startsWith("http") && new URL(url).origin !== location.origin ? url : picture;
}

// There is no HTMLElement on a server, where a framework may import this too.
class {{type}}Element extends (globalThis.HTMLElement ?? Object) {
    static observedAttributes = [...OWN_ATTRIBUTES, ...WITH_ATTRIBUTES.map(attributeFor)];

    #effect = null;
    #values = {};
    #stopScrolling;
    #slot = document.createElement("slot");
    #children = new MutationObserver(() => this.#update());
    // A browser has few WebGL contexts, so it holds one only while it is near the screen.
    #visibility = new IntersectionObserver(entries => entries.at(-1).isIntersecting ? this.#start() : this.#stop(), { rootMargin: "25%" });

    constructor() {
        super();
        const sheet = new CSSStyleSheet(), root = this.attachShadow({ mode: "open", slotAssignment: "manual" });
        sheet.replaceSync(ELEMENT_STYLE);
        root.adoptedStyleSheets = [sheet];
        root.append(this.#slot);
        // An image may be given another address, and these events do not bubble.
        for (const event of ["load", "error"]) this.addEventListener(event, () => this.#update(), { capture: true });
    }

    get effect() { return this.#effect; }

    get values() { return this.#values; }
    set values(values) {
        for (const [name, value] of Object.entries(values ?? {})) checkedValue(name, value);
        this.#values = { ...values };
        this.#update();
    }

    get paused() { return this.hasAttribute("paused"); }
    set paused(paused) { this.toggleAttribute("paused", Boolean(paused)); }

    connectedCallback() {
        this.#children.observe(this, { childList: true, subtree: true });
        this.#visibility.observe(this);
        // A property that was set before this class was defined would hide its setter.
        for (const name of ["values", "paused", "index"].filter(name => Object.hasOwn(this, name))) {
            const value = this[name];
            delete this[name];
            this[name] = value;
        }
        this.#update();
    }

    disconnectedCallback() {
        this.#children.disconnect();
        this.#visibility.disconnect();
        this.#stop();
    }

    {{behaviour}}

    #start() {
        if (this.#effect) return;
        const canvas = this.shadowRoot.appendChild(document.createElement("canvas"));
        canvas.ariaHidden = "true";
        try {
            this.#effect = new {{type}}(canvas);
            for (const event of ["webglcontextlost", "webglcontextrestored"]) canvas.addEventListener(event, () => this.#update());
        } catch (error) {  // the children show as they are
            canvas.remove();
            console.warn(error);
        }
        this.#update();
    }

    #stop() {
        this.#effect?.canvas.remove();
        this.#effect?.destroy();
        this.#effect = null;
        this.#slot.className = "";
        this.#update();
    }

    #update() {
        const effect = this.#effect, range = this.getAttribute("scroll-range");
        this.#stopScrolling?.();
        this.#show();
        if (!effect) return;
        const attributes = WITH_ATTRIBUTES.map(name => [name, this.getAttribute(attributeFor(name))]);
        effect.values = { ...Object.fromEntries(attributes), ...this.#values };
        effect.duration = this.getAttribute("duration") ?? DESIGN.duration;
        effect.fit = this.getAttribute("fit") ?? "cover";
        if (range !== null) this.#stopScrolling = effect.followScroll(range === "contain" ? this.parentElement ?? this.parentNode.host : this, range || "cover");
    }

    /** Hides the children if the canvas can show them. They stay for screen readers and clicks. */
    async #cover(effect) {
        const isDrawn = await effect.ready.then(() => !effect.gl.isContextLost(), error => console.warn(error));
        if (effect === this.#effect) this.#slot.className = isDrawn ? "drawn" : "";
        return isDrawn;
    }
}

if (globalThis.customElements && !customElements.get("{{tag}}")) customElements.define("{{tag}}", {{type}}Element);
