// title = "Spin"
// description = "The picture whirls about a point, and the new one comes to rest."
// # The old picture turns through the first half of the angle and the new one through the second.
// # Both come closer meanwhile, so that less of their reflections shows in the corners.
// kind = "transition"
// family = "moves"
// keywords = "rotate roll twirl turn"
// order = 5
// poster = 0.62
// duration = 0.7
// easing = "cubic-bezier(0.7,0,0.25,1)"
// uses = ["motion"]
// opaque = []
// presets."Spin left" = { turn = -180 }
// presets."Full spin" = { turn = 360, zoom = 1.6 }
//
// [params.center]
// type = "point"
// default = [0.5, 0.5]
// label = "Centre"
// help = "What it turns about."
//
// [params.turn]
// type = "float"
// default = 180
// min = -720
// max = 720
// unit = "degrees"
// help = "How far it turns in all, clockwise."
//
// [params.zoom]
// type = "float"
// default = 1.35
// min = 1
// max = 3
// help = "How much closer it is in the middle."
//
// [params.motion_blur]
// default = 1.5

vec2 pivot() { return clamp(center, -0.5 * frame, 0.5 * frame); }

vec4 sharp(vec2 p) {
    float swell = sin(PI * progress);
    vec2 arm = (p - pivot()) / mix(1.0, zoom, swell * swell);
    vec4 old = from(mirrored(pivot() + rotate(arm, -radians(turn) * progress)));
    vec4 next = to(mirrored(pivot() + rotate(arm, radians(turn) * (1.0 - progress))));
    return mix(old, next, smoothstep(0.4, 0.6, progress));
}

// A turn by the tangent of half its angle takes no sine or cosine, which each tap would pay for.
vec2 trail(vec2 p, float t) {
    float slope = 0.5 * t * shutter() * radians(turn);
    slope *= 1.0 + slope * slope / 3.0;
    vec2 arm = p - pivot();
    return p + (vec2(-arm.y, arm.x) - slope * arm) * (2.0 * slope / (1.0 + slope * slope));
}

vec4 transition(vec2 p) { return moving(p); }
