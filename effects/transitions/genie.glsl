// title = "Genie"
// description = "The picture pours into a point, as a window does into a dock."
// # First the sides bend into a funnel, whose width is a smoothstep of the distance from the
// # point. Then the picture slides down it, its near end first.
// kind = "distortion"
// family = "depth"
// keywords = "minimise dock suck funnel lamp"
// order = 3
// duration = 0.7
// easing = "cubic-bezier(0.3,0.1,0.7,0.9)"
// role = "transition"
// presets."Genie to the corner" = { target = [0.92, 1] }
// presets."Genie to the top" = { target = [0.5, 0] }
//
// [params.target]
// type = "point"
// default = [0.5, 1]
// help = "Where it pours to."
//
// [params.neck]
// type = "float"
// default = 0.05
// min = 0.01
// max = 0.5
// help = "The width of the funnel's mouth, as a share of the picture's."

vec2 distort(vec2 p) {
    vec2 mouth = clamp(target, -0.5 * frame, 0.5 * frame);
    float bend = smoothstep(0.0, 0.5, progress), drain = ease(SMOOTHSTEP, 0.75 * (progress - 0.2) / 0.8) / 0.84375;
    // The top and the bottom. Whichever is nearer to the mouth is drawn in with the bend.
    vec2 nearness = 1.0 - abs(vec2(-0.5, 0.5) - mouth.y) / (0.5 + abs(mouth.y));
    vec2 ends = mix(vec2(-0.5, 0.5), mouth.yy, max(bend * nearness, drain));
    float funnel = bend * (1.0 - smoothstep(0.0, 0.5 + abs(mouth.y), abs(p.y - mouth.y)));
    vec2 size = vec2(mix(1.0, neck, funnel), max(ends.y - ends.x, 1e-7));
    return (p - vec2(mouth.x * funnel, 0.5 * (ends.x + ends.y))) / size;
}
