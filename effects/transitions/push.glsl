// title = "Push"
// description = "The new picture pushes the old one out."
// # Both pictures move by the same amount, and a straight seam parts them. At a slant their
// # corners would leave gaps, so each goes on as its own reflection.
// kind = "transition"
// family = "moves"
// keywords = "slide swipe shove scroll carousel"
// order = 1
// duration = 0.7
// easing = "cubic-bezier(0.65,0,0.2,1)"
// uses = ["motion"]
// opaque = []
// presets."Push up" = { angle = 270 }
// presets."Push right" = { angle = 0 }
// presets."Crisp push" = { motion_blur = 0 }
//
// [params.angle]
// type = "angle"
// default = 180
// help = "The direction of travel, clockwise from rightwards."

vec2 travel() { return heading(angle) * spanOf(angle); }

vec4 sharp(vec2 p) {
    float ahead = (along(p, angle) - progress) * spanOf(angle);
    vec2 q = p - progress * travel();
    return mix(to(mirrored(q + travel())), from(mirrored(q)), pixelArea(ahead, heading(angle) * pixel));
}

vec2 trail(vec2 p, float t) { return p + t * shutter() * travel(); }

vec4 transition(vec2 p) { return moving(p); }
