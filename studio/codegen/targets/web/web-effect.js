const VERTEX_SHADER = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }`;
const NAMES = Object.keys({ ...DEFAULTS, ...KEYFRAMES }).filter(name => !Object.hasOwn(TOTALS, name));
const FITS = ["cover", "contain", "fill"];
const OWNER = Symbol.for("smoothstep.effect");  // the effect that is using a canvas

const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const clamp = (x, low, high) => Math.min(Math.max(x, low), high);

{{player}}

/** Any CSS colour as sRGB and alpha, from 0 to 1. */
function parseColor(text) {
    if (!CSS.supports("color", text)) return [];
    const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    context.fillStyle = text;
    context.fillRect(0, 0, 1, 1);
    return Array.from(context.getImageData(0, 0, 1, 1).data, level => level / 255);
}

/** A value in the form that the shaders take. Null or undefined gives the default. */
function checkedValue(name, value) {
    if (!NAMES.includes(name)) throw new TypeError(`There is no value "${name}". There are: ${NAMES.join(", ")}.`);
    if (value == null) return structuredClone(DEFAULTS[name]);
    const isColor = COLORS.includes(name), count = (KEYFRAMES[name] ?? [DEFAULTS[name]].flat()).length;
    const parts = typeof value !== "string" ? [value].flat() : isColor ? parseColor(value) : value.match(/[^\s,]+/g) ?? [];
    const numbers = isColor && parts.length === 3 ? [...parts.map(Number), 1] : parts.map(Number);
    if (numbers.length !== count || !numbers.every(Number.isFinite)) {
        const wanted = isColor ? "a colour" : count > 1 ? `${count} numbers` : "a number";
        throw new TypeError(`"${name}" must be ${wanted}, not ${JSON.stringify(value)}.`);
    }
    return count > 1 ? numbers : numbers[0];
}

/** An object whose assignments go through `check`. Deleting a key assigns undefined. */
function watched(target, check) {
    const set = (_, name, value) => {
        const checked = check(name, value);
        return checked === undefined ? delete target[name] : Reflect.set(target, name, checked);
    };
    return new Proxy(target, { set, deleteProperty: set });
}

/** One picture, which loads itself and is fitted to the canvas as `object-fit` would. */
class Picture {
    #listening = new AbortController();
    #scratch = document.createElement("canvas");

    constructor(source, onChange) {
        if (typeof source === "string" || source instanceof URL) {
            source = Object.assign(new Image(), { crossOrigin: "anonymous", src: source });
        }
        if (!(source.width >= 0)) throw new TypeError("A picture is a URL, an <img>, a <video>, a <canvas> or an ImageBitmap.");
        // A picture that is only drawn here may never come into view.
        if (source.loading === "lazy") source.loading = "eager";
        if (source.localName === "video") source.preload = "auto";
        this.source = source;
        for (const event of ["load", "error", "loadeddata", "seeked", "play"]) {
            source.addEventListener?.(event, onChange, { signal: this.#listening.signal });
        }
    }

    get isLoading() { return this.source.complete === false; }

    get isPlaying() { return this.source.paused === false; }

    async load() {
        const { source } = this;
        const failure = () => new Error(`Could not load ${(source.currentSrc || source.src).slice(0, 200)}.`);
        if (source.localName === "img") await source.decode().catch(() => { throw failure(); });
        if (source.localName !== "video" || source.readyState >= source.HAVE_CURRENT_DATA) return;
        if (source.error) throw failure();
        await new Promise((resolve, reject) => {
            source.addEventListener("loadeddata", resolve, { once: true });
            source.addEventListener("error", () => reject(failure()), { once: true, capture: true });
        });
    }

    /** Fills the bound texture, unless it holds this already. What has not loaded is clear. */
    upload(gl, sampler, fit) {
        const { source } = this;
        const isWaiting = this.isLoading || source.readyState < source.HAVE_CURRENT_DATA;
        const ownWidth = isWaiting ? 0 : source.naturalWidth ?? source.videoWidth ?? source.width;
        const ownHeight = source.naturalHeight ?? source.videoHeight ?? source.height;
        const isTable = ownWidth && fit === "table";
        const [width, height] = isTable ? [ownWidth, ownHeight] : [gl.drawingBufferWidth, gl.drawingBufferHeight];
        const isStill = source.localName === "img" || source instanceof ImageBitmap;
        const state = [source.currentSrc, ownWidth, width, height, fit].join();
        if (isStill && sampler.picture === this && sampler.state === state) return;

        const context = Object.assign(this.#scratch, { width, height }).getContext("2d");
        if (ownWidth && ownHeight) {
            const scale = (fit === "cover" ? Math.max : Math.min)(width / ownWidth, height / ownHeight);
            const [w, h] = fit === "fill" ? [width, height] : [ownWidth * scale, ownHeight * scale];
            context.imageSmoothingQuality = "high";
            context.drawImage(source, (width - w) / 2, (height - h) / 2, w, h);
        }
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, this.#scratch);
        Object.assign(sampler, { picture: this, state });
        if (isStill) this.#scratch.width = 0;
    }

    release() { this.#listening.abort(); }
}

/** A linked program, with a place for each uniform and a texture for each sampler. */
function createPass(gl, fragmentShader) {
    const program = gl.createProgram(), uniforms = [], samplers = [];
    for (const [kind, code] of [[gl.VERTEX_SHADER, VERTEX_SHADER], [gl.FRAGMENT_SHADER, fragmentShader]]) {
        const shader = gl.createShader(kind);
        gl.shaderSource(shader, code);
        gl.compileShader(shader);
        if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
        gl.attachShader(program, shader);
        gl.deleteShader(shader);  // it goes when the program does
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
    for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); i++) {
        const { name, type } = gl.getActiveUniform(program, i), location = gl.getUniformLocation(program, name);
        if (type !== gl.SAMPLER_2D) {
            uniforms.push({ name, location });
            continue;
        }
        const texture = gl.createTexture();
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
        samplers.push({ name: name.replace(/Texture$/, ""), location, texture });
    }
    return { program, uniforms, samplers };
}

class {{type}} {
    time = 0;
    onframe = null;

    #duration;
    #fit;
    #passes;
    #run = null;  // the playback in progress
    #drawRequest = 0;
    #lifetime = new AbortController();
    #blank = new Picture(document.createElement("canvas"));
    #loaded = new Map();  // a Picture for each name
    #held = structuredClone(DEFAULTS);

    #values = watched(this.#held, (name, value) => {
        const checked = checkedValue(name, value);
        if (name === "progress" && checked !== undefined) this.pause();
        this.#requestDraw();
        return checked;
    });

    #pictures = watched({}, (name, source) => {
        if (!PICTURES.includes(name)) throw new TypeError(`There is no picture "${name}". There are: ${PICTURES.join(", ")}.`);
        if (source !== this.#pictures[name]) this.#setPicture(name, source);
        return source;
    });

    constructor(canvas, pictures = {}, options = {}) {
        this.canvas = canvas;
        this.gl = canvas.getContext("webgl2", { antialias: false, depth: false, preserveDrawingBuffer: true });
        if (!this.gl || this.gl.isContextLost()) throw new Error("WebGL 2 is not available on this canvas.");
        this.#setUp();
        this.duration = options.duration ?? DESIGN.duration;
        this.loop = options.loop ?? DESIGN.loop;
        this.fit = options.fit ?? "cover";
        this.respectReducedMotion = options.respectReducedMotion ?? true;
        this.values = options.values;
        this.pictures = pictures;
        for (const [name, url] of Object.entries(MAPS)) this.#setPicture(name, url);

        const { signal } = this.#lifetime;
        canvas[OWNER] = this;
        canvas.addEventListener("webglcontextlost", event => event.preventDefault(), { signal });
        canvas.addEventListener("webglcontextrestored", () => { this.#setUp(); this.draw(); }, { signal });
        if (options.resize ?? true) this.#followSize(options.maxPixelRatio ?? Infinity);
    }

    get values() { return this.#values; }
    set values(values) {
        const given = { ...values };
        for (const name of new Set([...NAMES, ...Object.keys(given)])) this.#values[name] = given[name];
    }

    get pictures() { return this.#pictures; }
    set pictures(pictures) {
        const given = { ...pictures };
        for (const name of new Set([...PICTURES, ...Object.keys(given)])) this.#pictures[name] = given[name];
    }

    get duration() { return this.#duration; }
    set duration(seconds) {
        if (!(seconds > 0 && seconds < Infinity)) throw new RangeError(`The duration must be over 0 seconds, not ${seconds}.`);
        this.time *= seconds / (this.#duration ?? seconds);
        this.#duration = Number(seconds);
    }

    get fit() { return this.#fit; }
    set fit(fit) {
        if (!FITS.includes(fit)) throw new RangeError(`The fit must be one of ${FITS.join(", ")}, not "${fit}".`);
        this.#fit = fit;
        this.#requestDraw();
    }

    get ready() { return Promise.all(this.#loads()).then(() => this.draw()); }

    get playing() { return this.#run !== null; }

    play(from = 0) {
        delete this.#held.progress;
        return this.#start(from, 1);
    }

    resume() { return this.#start(this.#takeOver(), 1); }

    reverse() {
        const isHeld = "progress" in this.#held;
        return this.#start(this.#takeOver() || (isHeld ? 0 : this.duration), -1);
    }

    pause() {
        this.#run?.resolve();
        this.#run = null;
    }

    followScroll(element = this.canvas, range = "cover") {
        if (!["cover", "contain"].includes(range)) throw new RangeError(`The range must be cover or contain, not "${range}".`);
        const following = new AbortController(), { signal } = following;
        const follow = () => {
            const { top, height } = element.getBoundingClientRect(), spare = innerHeight - height;
            const [start, end] = range === "cover" ? [innerHeight, -height] : [Math.max(spare, 0), Math.min(spare, 0)];
            const share = clamp((start - top) / Math.max(start - end, 1), 0, 1);
            this.time = (this.#avoidsMotion ? Math.round(share) : share) * this.duration;
            this.#requestDraw();
        };
        this.pause();
        delete this.#held.progress;
        addEventListener("scroll", follow, { signal, capture: true, passive: true });
        addEventListener("resize", follow, { signal });
        this.#lifetime.signal.addEventListener("abort", () => following.abort(), { signal });
        follow();
        return () => following.abort();
    }

    valuesAt(seconds) {
        // Keyframes repeat with a loop. Time and running totals go on, so that nothing jumps.
        const time = seconds * DESIGN.duration / this.duration;
        const loops = this.loop && time ? Math.ceil(time / DESIGN.duration) - 1 : 0;
        const values = { time };
        for (const [name, tracks] of Object.entries(KEYFRAMES)) {
            const numbers = tracks.map(track => valueAt(track, time - loops * DESIGN.duration));
            values[name] = numbers.length > 1 ? numbers : numbers[0];
        }
        for (const [name, { speed, perLoop }] of Object.entries(TOTALS)) {
            values[name] = speed in this.#held ? this.#held[speed] * time : values[name] + loops * perLoop;
        }
        return { ...values, ...this.#held };
    }

    draw(time = this.time) {
        this.time = time;
        cancelAnimationFrame(this.#drawRequest);
        this.#drawRequest = 0;
        const { gl } = this, size = [gl.drawingBufferWidth, gl.drawingBufferHeight];
        if (this.#lifetime.signal.aborted || gl.isContextLost()) return;
        const values = { viewport: size, ...this.valuesAt(time) };
        gl.viewport(0, 0, ...size);
        this.#passes.forEach(({ program, uniforms, samplers }, index) => {
            gl.useProgram(program);
            for (const { name, location } of uniforms) {
                const numbers = [values[name]].flat();
                gl[`uniform${numbers.length}fv`](location, numbers);
            }
            samplers.forEach((sampler, unit) => {
                gl.activeTexture(gl.TEXTURE0 + unit);
                gl.bindTexture(gl.TEXTURE_2D, sampler.texture);
                gl.uniform1i(sampler.location, unit);
                const name = `${index}.${sampler.name}`, map = this.#loaded.get(name);
                if (map) map.upload(gl, sampler, TABLES.includes(name) ? "table" : "cover");
                else if (index > 0) gl.copyTexImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 0, 0, ...size, 0);
                else (this.#loaded.get(sampler.name) ?? this.#blank).upload(gl, sampler, this.fit);
            });
            gl.clear(gl.COLOR_BUFFER_BIT);
            gl.drawArrays(gl.TRIANGLES, 0, 3);
        });
        if (!this.playing && [...this.#loaded.values()].some(picture => picture.isPlaying)) this.#requestDraw();
        this.onframe?.();
    }

    destroy() {
        const { gl, canvas } = this;
        if (this.#lifetime.signal.aborted) return;
        this.#lifetime.abort();
        this.pause();
        this.#loaded.forEach(picture => picture.release());
        this.#loaded.clear();
        for (const { program, samplers } of this.#passes) {
            gl.deleteProgram(program);
            samplers.forEach(({ texture }) => gl.deleteTexture(texture));
        }
        // A browser has few contexts, but one that is given back cannot be had again, and React's
        // strict mode starts a second effect on the same canvas at once.
        queueMicrotask(() => {
            if (canvas[OWNER] === this && !canvas.isConnected) gl.getExtension("WEBGL_lose_context")?.loseContext();
        });
    }

    get #avoidsMotion() { return this.respectReducedMotion && prefersReducedMotion(); }

    #setUp() {
        const { gl } = this;
        gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
        gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
        this.#passes = SHADERS.map(code => createPass(gl, code));
    }

    #setPicture(name, source) {
        const picture = source && new Picture(source, () => this.#requestDraw());
        this.#loaded.get(name)?.release();
        if (picture) this.#loaded.set(name, picture);
        else this.#loaded.delete(name);
        this.#requestDraw();
    }

    #loads() { return Array.from(this.#loaded.values(), picture => picture.load()); }

    /** The last frame stays while an image loads, which asks again when it is done. */
    #requestDraw() {
        this.#drawRequest ||= requestAnimationFrame(() => {
            this.#drawRequest = 0;
            if (![...this.#loaded.values()].some(picture => picture.isLoading)) this.draw();
        });
    }

    /** Lets go of a held progress, and returns the time at which the easing first gets that far. */
    #takeOver() {
        const { progress } = this.#held;
        if (progress === undefined) return this.time;
        delete this.#held.progress;
        let step = 0;
        while (step < 1000 && valueAt(KEYFRAMES.progress[0], DESIGN.duration * step / 1000) < progress) step++;
        return this.duration * step / 1000;
    }

    #start(from, direction) {
        this.pause();
        this.time = from;
        if (this.#lifetime.signal.aborted) return Promise.resolve();
        return new Promise((resolve, reject) => {
            const run = this.#run = { resolve };
            this.#animate(run, direction).catch(error => {
                reject(error);
                if (this.#run === run) this.pause();
            });
        });
    }

    async #animate(run, direction) {
        const nextFrame = () => new Promise(requestAnimationFrame);
        await Promise.allSettled(this.#loads());
        for (let now = await nextFrame(), last = now; this.#run === run; last = now, now = await nextFrame()) {
            const end = direction > 0 ? this.duration : 0;
            let time = this.time + direction * (now - last) / 1000;
            if (!this.loop) time = this.#avoidsMotion ? end : clamp(time, 0, this.duration);
            const isOver = this.loop ? this.#avoidsMotion : time === end;
            if (isOver) this.#run = null;
            this.draw(time);
            if (isOver) run.resolve();
        }
    }

    /** Keeps the canvas's pixels matched to its size on the screen. */
    #followSize(maxPixelRatio) {
        const { canvas } = this, { signal } = this.#lifetime;
        let box;
        const resize = () => {
            if (!box?.width || !box.height) return;
            const style = getComputedStyle(canvas), ratio = Math.min(devicePixelRatio, maxPixelRatio);
            // A canvas that CSS does not size would grow with its own pixels, without end.
            if (!/\b(size|strict)\b/.test(style.contain)) {
                if (style.aspectRatio.startsWith("auto")) canvas.style.aspectRatio = `${canvas.width} / ${canvas.height}`;
                canvas.style.containIntrinsicSize = `${canvas.width}px ${canvas.height}px`;
                canvas.style.contain = "size";
            }
            canvas.width = Math.max(Math.round(box.width * ratio), 1);
            canvas.height = Math.max(Math.round(box.height * ratio), 1);
            this.draw();
        };
        const followDensity = () => {
            matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followDensity, { signal, once: true });
            resize();
        };
        const observer = new ResizeObserver(([entry]) => { box = entry.contentRect; resize(); });
        observer.observe(canvas);
        signal.addEventListener("abort", () => observer.disconnect());
        followDensity();
    }
}
