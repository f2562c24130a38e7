// Only type-checked, with React and without it.
import { BlurEffect } from "./blur.js";
import CircularRevealEffect from "./reveal.js";

const canvas = document.createElement("canvas");
const reveal = new CircularRevealEffect(canvas, { from: new Image(), to: "b.jpg" }, { fit: "contain" });
reveal.values.glowColor = "#00ff00";
reveal.values.progress = reveal.values.softness / 2;
reveal.values = { softness: 0.2 };
await reveal.reverse();
await document.querySelector("circular-reveal-effect")?.next();
delete new BlurEffect(canvas, { source: canvas }).values.radius;

// @ts-expect-error
reveal.values.softnes = 0.3;
// @ts-expect-error
reveal.values.center = 0.3;
// @ts-expect-error
new BlurEffect(canvas, { from: "a.jpg" });
// @ts-expect-error
document.querySelector("blur-effect")?.next();
