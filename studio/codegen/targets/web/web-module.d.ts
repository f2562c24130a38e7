{{about}}

/** A URL, or something that is or will be loaded. Another site's picture needs CORS. */
export type Picture = string | URL | HTMLImageElement | HTMLVideoElement | HTMLCanvasElement | OffscreenCanvas | ImageBitmap;

/** Any CSS colour, or sRGB and perhaps alpha from 0 to 1. It reads back as four numbers. */
export type Color = string | [number, number, number] | [number, number, number, number];

/** How a picture is fitted to the canvas, as with `object-fit`. */
export type Fit = "cover" | "contain" | "fill";

/**
 * As in CSS view timelines. `cover` runs from an element entering the window to its leaving.
 * `contain` runs while it is wholly inside the window, or fills it.
 */
export type ScrollRange = "cover" | "contain";

/** One that is left out is clear. */
export interface Pictures {
    {{pictures}}
}

export interface Values {
    {{values}}
}

export interface Options {
    values?: Partial<Values>;
    /** Seconds, over which the design is stretched. Default: {{duration}}. */
    duration?: number;
    /** Default: {{loop}}. */
    loop?: boolean;
    /** Default: "cover". */
    fit?: Fit;
    /** Keep the canvas's pixels matched to its size on the screen. Default: true. */
    resize?: boolean;
    /** The most pixels to draw for a CSS pixel, each way. Default: as many as the screen has. */
    maxPixelRatio?: number;
    /** With reduced motion, playing goes straight to the end, and a loop stays still. Default: true. */
    respectReducedMotion?: boolean;
}

/** Draws the design on a canvas, and again whenever a value, a picture or the size changes. */
export class {{type}} {
    /** Throws if there is no WebGL 2. */
    constructor(canvas: HTMLCanvasElement, pictures?: Pictures, options?: Options);

    readonly canvas: HTMLCanvasElement;
    /** Change one, or assign them all: those left out go back to the design's. A wrong one throws. */
    get values(): Values;
    set values(values: Partial<Values> | undefined);
    pictures: Pictures;
    duration: number;
    loop: boolean;
    fit: Fit;
    respectReducedMotion: boolean;
    /** Seconds. It goes on past the duration while looping. */
    time: number;
    readonly playing: boolean;
    /** Fulfils once the present pictures are loaded and drawn. Rejects if one fails, which is drawn as clear. */
    readonly ready: Promise<void>;
    /** Called after each frame is drawn. */
    onframe: (() => void) | null;

    /** Plays from a time, once the pictures have loaded. Fulfils at the end, or when it is stopped. */
    play(from?: number): Promise<void>;
    /** Plays on from where it is. */
    resume(): Promise<void>;
    /** Plays backwards from where it is, or from the end if it is at the start. */
    reverse(): Promise<void>;
    pause(): void;
    /** Draws one frame now, by its time in seconds. */
    draw(time?: number): void;
    /** Plays as an element, by default the canvas, scrolls through the window. Returns what stops that. */
    followScroll(element?: Element, range?: ScrollRange): () => void;
    /** The values at a time, with keyframes and easing worked out. */
    valuesAt(time: number): Required<Values> & { time: number };
    /** Stops, and frees all that it holds. A canvas that has left the document gives up its context too. */
    destroy(): void;
}

export default {{type}};

/** The attributes of `<{{tag}}>`. */
export interface TagAttributes {
    duration?: number | string;
    fit?: Fit;
    paused?: boolean;
    /** Plays with scrolling: its own with `cover`, and with `contain` its parent's, as for a sticky element. */
    "scroll-range"?: ScrollRange;
    {{attributes}}
}

/** {{element_summary}} */
export class {{type}}Element extends HTMLElement {
    /** Null while the element is far from the screen, or where there is no WebGL 2. */
    readonly effect: {{type}} | null;
    /** Assign a whole object. These take the place of the attributes. */
    values: Partial<Values>;
    paused: boolean;
    {{members}}
}

declare global {
    interface HTMLElementTagNameMap {
        "{{tag}}": {{type}}Element;
    }
}

declare module "react" {
    namespace JSX {
        interface IntrinsicElements {
            // @ts-ignore: without React there are no such types, and nothing needs this.
            "{{tag}}": DetailedHTMLProps<HTMLAttributes<{{type}}Element>, {{type}}Element> & TagAttributes & {
                values?: Partial<Values>;
                {{events}}
            };
        }
    }
}
