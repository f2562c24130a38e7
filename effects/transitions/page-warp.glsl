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

vec2 distort(vec2 p) {
    // x runs from the hinge at 0 to the free edge at 1, and y from -0.5 to 0.5 along the hinge.
    vec2 size = vec2(spanOf(direction), spanOf(direction + 0.5 * PI));
    vec2 q = rotate(p, PI - direction) / size + vec2(0.5, 0.0);
    float lift = bend * sin(PI * progress);
    // One corner leads, so the free edge is a curve.
    float lead = (q.y + 0.5) * (q.y + 0.5) - 0.33;
    float s = (q.x + 0.02 * turned()) / max(1.0 - turned() - 0.3 * lift * lead, 1e-4);
    if (flutter > 0.0) {
        // A wave runs out from the hinge, aslant. Its troughs are farther away, and so smaller.
        float sway = flutter * sin(PI * progress), free = clamp(s, 0.0, 1.5);
        float phase = TAU * (1.25 * free + 0.3 * q.y - 1.1 * turned());
        s += sway * free * 0.085 * sin(phase);
        q.y = q.y * (1.0 + sway * free * 0.16 * (1.0 + cos(phase))) + sway * free * 0.1 * cos(phase);
    }
    // Bending away, the page is foreshortened and narrows towards that edge.
    float far = min(s, 2.0);
    q = vec2(s * mix(1.0, far * far, 0.6 * lift), q.y * (1.0 + 0.75 * lift * far * far));
    return rotate((q - vec2(0.5, 0.0)) * size, direction - PI);
}
