/** The slide that is shown or on its way. Setting it plays the transition. */
index: number;
/** Each fulfils once the slide is in place, after a `slidechange` event. */
next(): Promise<void>;
previous(): Promise<void>;
/** Any whole number wraps round the slides. By default, a lower one plays backwards. */
goTo(index: number, isBackwards?: boolean): Promise<void>;
