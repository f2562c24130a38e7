import { StrictMode, useEffect, useRef, useState } from "react";
import { createRoot } from "react-dom/client";
import { CircularRevealEffect } from "./reveal.js";

function Carousel() {
  const [index, setIndex] = useState(0);
  const [changes, setChanges] = useState(0);
  return (
    <>
      <circular-reveal-effect
        index={index}
        duration={0.2}
        values={{ glowColor: "lime", center: [0.2, 0.5] }}
        onslidechange={() => setChanges(count => count + 1)}
        style={{ width: 192 }}
      >
        {["Red", "Green", "Blue"].map(name => <img key={name} src={`/${name.toLowerCase()}.png`} alt={name} />)}
      </circular-reveal-effect>
      <button onClick={() => setIndex(index - 1)}>Previous</button>
      <button onClick={() => setIndex(index + 1)}>Next</button>
      <output>{changes}</output>
    </>
  );
}

function Reveal() {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const effect = new CircularRevealEffect(canvas.current!, { from: "/red.png", to: "/blue.png" }, { duration: 0.1 });
    effect.play().then(() => effect.time && (effect.canvas.id = "played"));
    return () => effect.destroy();
  }, []);
  return <canvas ref={canvas} />;
}

createRoot(document.getElementById("root")!).render(<StrictMode><Carousel /><Reveal /></StrictMode>);
