// title = "Liquid"
// description = "Each picture flows along the shapes of the other."
// # A blurred map of both pictures' brightness steers the flow. Each picture is read further
// # along it as it fades, and the bright parts of the new one arrive first.
// kind = "transition"
// family = "elements"
// keywords = "morph melt warp displace fluid water"
// order = 3
// duration = 1.2
// easing = "smoothstep"
// uses = ["mirror"]
// opaque = []
// passes.relief = { draw = "levels", shrink = 4, blur = { smoothness = 1 } }
// presets."Melt" = { angle = 90, swirl = 0.1, amount = 0.5 }
// presets."Ripple through" = { smoothness = 0.008, amount = 0.15 }
//
// [params.amount]
// type = "float"
// default = 0.3
// min = 0
// max = 1
// unit = "height"
// help = "How far the pictures flow."
//
// [params.angle]
// type = "angle"
// default = 340
// help = "The main direction of the flow, clockwise from rightwards."
//
// [params.swirl]
// type = "float"
// default = 0.5
// min = 0
// max = 1
// help = "How much brightness turns the flow aside."
//
// [params.smoothness]
// type = "float"
// default = 0.02
// min = 0.005
// max = 0.06
// unit = "height"
// help = "How large the shapes that it follows are."

// A clear picture has no shapes, so the other's count for it.
vec4 levels(vec2 p) {
    vec4 old = from(p), next = to(p);
    vec2 light = sqrt(vec2(old.g, next.g));
    return vec4(light + light.yx * (1.0 - vec2(old.a, next.a)), 0.0, 1.0);
}

vec2 flow(float level) { return amount * (0.2 + level) * heading(angle + swirl * TAU * (level - 0.5)); }

vec4 transition(vec2 p) {
    vec2 level = min(relief(p).xy, 1.0);
    float share = smoothstep(0.0, 0.45, progress - 0.55 * (0.5 + 0.5 * level.x - 0.5 * level.y));
    vec2 gone = mix(vec2(progress, 1.0 - progress), vec2(share, 1.0 - share), 0.5);
    vec4 old = from(mirrored(p - gone.x * flow(level.y)));
    return mix(old, to(mirrored(p + gone.y * flow(level.x))), share);
}
