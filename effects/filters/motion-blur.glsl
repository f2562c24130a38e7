// title = "Motion blur"
// description = "A streak along a line, out from a point, or round it."
// # Each pixel is the average of the picture along the path that it would travel while a shutter
// # is open. Only the path differs between the three kinds.
// # The `streak` library does the averaging, in three short passes.
// kind = "filter"
// family = "looks"
// keywords = "directional radial zoom spin streak speed smear"
// uses = ["streak"]
// edges = "repeat"
// opaque = []
// steady = true
// presets."Zoom burst" = { motion = "zoom", amount = 0.14 }
// presets."Spin blur" = { motion = "spin", amount = 0.1 }
//
// [params.motion]
// type = "choice"
// default = "directional"
// choices = ["directional", "zoom", "spin"]
// help = "How the picture moves."
//
// [params.amount]
// type = "float"
// default = 0.05
// min = 0
// max = 0.5
// unit = "height"
// animate = [0, 0.07, 0]
// help = "The length of the streak. A zoom or a spin has this length at half a height from the centre."
//
// [params.angle]
// type = "angle"
// default = 0
// when = { motion = ["directional"] }
// help = "The line of the streak, clockwise from rightwards."
//
// [params.center]
// type = "point"
// default = [0.5, 0.5]
// label = "Centre"
// when = { motion = ["zoom", "spin"] }
// help = "The point that stays sharp."

vec4 sharp(vec2 p) { return source(p); }

vec2 trail(vec2 p, float t) {
    if (motion == ZOOM) return center + (p - center) * exp(2.0 * amount * t);
    if (motion == SPIN) return center + rotate(p - center, 2.0 * amount * t);
    return p + amount * t * heading(angle);
}

vec4 apply(vec2 p) {
#ifdef SS_STUDIO
    // The passes have coarse pixels, so a streak of only a pixel or two fades back to the picture.
    float travel = motion == DIRECTIONAL ? amount : 2.0 * amount * distance(p, center);
    return mix(source(), streakedThrice(p), smoothstep(0.5, 5.0, travel / pixel));
#else
    return streaked(p);
#endif
}
