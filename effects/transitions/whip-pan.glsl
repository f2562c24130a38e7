// title = "Whip pan"
// description = "The camera whips aside, and is all streak in the middle."
// # Each picture goes on as its own reflection, so the camera can travel several frames. The two
// # dissolve at full speed, where the streak hides the join.
// kind = "transition"
// family = "moves"
// keywords = "swish swoosh fast camera blur"
// order = 4
// poster = 0.34
// duration = 0.5
// easing = "cubic-bezier(0.75,0,0.25,1)"
// uses = ["motion"]
// opaque = []
// presets."Whip up" = { angle = 270 }
// presets."Long whip" = { frames = 3, motion_blur = 1.5 }
//
// [params.angle]
// type = "angle"
// default = 180
// help = "The direction of travel, clockwise from rightwards."
//
// [params.frames]
// type = "float"
// default = 1.6
// min = 0.2
// max = 4
// label = "Distance"
// help = "How far it travels. 1 is once across the frame."
//
// [params.motion_blur]
// default = 2

vec2 travel() { return heading(angle) * spanOf(angle) * frames; }

vec4 sharp(vec2 p) {
    vec2 q = p - progress * travel();
    // The new picture shows first on the side that it comes from.
    float share = smoothstep(0.3, 0.7, progress + 0.3 * (0.5 - along(p, angle)));
    return mix(from(mirrored(q)), to(mirrored(q + travel())), share);
}

vec2 trail(vec2 p, float t) { return p + t * shutter() * travel(); }

vec4 transition(vec2 p) { return moving(p); }
