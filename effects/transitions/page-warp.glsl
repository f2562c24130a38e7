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

// The host calls `distort` several times a pixel, so what they share is worked out once.
vec2 outwards = -heading(direction);
vec2 aside = vec2(-outwards.y, outwards.x);
vec2 extent = vec2(dot(frame, abs(outwards)), dot(frame, abs(aside)));
mat2 ontoPage = mat2(outwards / extent.x, aside / extent.y);
mat2 ontoFrame = mat2(outwards * extent.x, aside * extent.y);
float lift = bend * sin(PI * progress);
float sway = flutter * sin(PI * progress);
vec2 start = vec2(0.5 + 0.02 * turned(), 0.75 - 1.1 * turned());  // of the page, and of the wave
float remaining = 1.0 - turned() + 0.024 * lift;

vec2 distort(vec2 p) {
    // s runs from the hinge at 0 to the free edge at 1, and y from -0.5 to 0.5 along the hinge.
    vec2 q = p * ontoPage;
    // One corner leads, so the free edge is a curve.
    float s = (q.x + start.x) / max(remaining - 0.3 * lift * (q.y * q.y + q.y), 1e-4);
    float far = min(s, 2.0), depth = far * far;
    // A wave runs out from the hinge. It is made of parabolas, which are quicker than a sine.
    float phase = fract(1.25 * far + start.y) - 0.5;
    float crest = sway * far * phase * (0.5 - abs(phase));
    // Bending away, the page is foreshortened and narrows towards that edge.
    float across = s * (1.0 - 0.6 * lift + 0.6 * lift * depth) - 0.5;
    float down = q.y * (1.0 + 0.75 * lift * depth + 2.4 * crest) + 2.0 * crest;
    return ontoFrame * vec2(across, down);
}
