// title = "Page warp"
// description = "The page billows and peels away, by distortion alone."
// kind = "distortion"
// role = "transition"
// family = "depth"
// keywords = "peel bend paper"
// collection = "challenges"
// order = 5
// uses = ["page"]
// opaque = []
// duration = 0.9
// easing = "ease-in-out-sine"
// presets."Silk" = { flutter = 1, bend = 0.3 }
// presets."Stiff page" = { flutter = 0, bend = 0.8 }
// presets."Lift away" = { direction = 270 }
//
// # Each pixel only chooses where to read the page, as SwiftUI's distortionEffect allows. The
// # page is squeezed towards its hinge, narrows as it bends away, and carries a wave.
//
// [params.direction]
// type = "angle"
// default = 180
// help = "Where the page goes, clockwise from rightwards."
//
// [params.bend]
// type = "float"
// default = 0.6
// min = 0
// max = 1
// help = "How much the page bends as it peels."
//
// [params.flutter]
// type = "float"
// default = 0.7
// min = 0
// max = 1
// optional = true
// help = "How much it billows, as thin paper does in the air."

// A sine of so many turns, made of parabolas, which are far quicker.
float wave(float turns) {
    float x = fract(turns + 0.5) - 0.5;
    return 8.0 * x * (1.0 - 2.0 * abs(x));
}

// The host calls `distort` several times a pixel, so what they share is worked out once.
vec2 outwards = -heading(direction);
vec2 aside = vec2(-outwards.y, outwards.x);
vec2 extent = vec2(dot(frame, abs(outwards)), dot(frame, abs(aside)));
vec2 perExtent = 1.0 / extent;
float aloft = sin(PI * progress);

vec2 distort(vec2 p) {
    // x runs from the hinge at 0 to the free edge at 1, and y from -0.5 to 0.5 along the hinge.
    vec2 q = vec2(dot(p, outwards), dot(p, aside)) * perExtent + vec2(0.5, 0.0);
    float lift = bend * aloft;
    // One corner leads, so the free edge is a curve.
    float lead = (q.y + 0.5) * (q.y + 0.5) - 0.33;
    float s = (q.x + 0.02 * turned()) / max(1.0 - turned() - 0.3 * lift * lead, 1e-4);
    // A wave runs out from the hinge, aslant. It lifts the paper, and bunches it up.
    float free = min(s, 1.5), sway = flutter * aloft * free;
    float crest = sway * wave(1.25 * free + 0.3 * q.y - 1.1 * turned() + 0.25);
    s += 0.05 * crest;
    q.y += 0.16 * q.y * (sway + crest) + 0.1 * crest;
    // Bending away, the page is foreshortened and narrows towards that edge.
    float far = min(s, 2.0);
    q = vec2(s * mix(1.0, far * far, 0.6 * lift) - 0.5, q.y * (1.0 + 0.75 * lift * far * far)) * extent;
    return q.x * outwards + q.y * aside;
}
