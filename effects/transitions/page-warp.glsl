// title = "Page warp"
// description = "The page bends and peels away, by distortion alone."
// kind = "distortion"
// role = "transition"
// family = "depth"
// keywords = "peel bend paper"
// collection = "challenges"
// order = 5
// opaque = []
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

vec2 distort(vec2 p) {
    // x runs from the hinge at 0 to the free edge at 1, and y from -0.5 to 0.5 along the hinge.
    vec2 size = vec2(spanOf(direction), spanOf(direction + 0.5 * PI));
    vec2 q = rotate(p, PI - direction) / size + vec2(0.5, 0.0);
    float lift = bend * sin(PI * progress);
    // One corner leads, so the free edge is a curve.
    float lead = (q.y + 0.5) * (q.y + 0.5) - 0.33;
    float s = (q.x + 0.02 * progress) / max(1.0 - progress - 0.3 * lift * lead, 1e-4);
    // Bending away, the page is foreshortened and narrows towards that edge.
    float far = min(s, 2.0);
    q = vec2(s * mix(1.0, far * far, 0.6 * lift), q.y * (1.0 + 0.75 * lift * far * far));
    return rotate((q - vec2(0.5, 0.0)) * size, direction - PI);
}
